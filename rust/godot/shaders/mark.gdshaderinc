// The shapes of the marks. `style` is a value of Style in the overlay's painter.gd.

const int AREA = 0;
const int FRAME = 1;
const int STRIPES = 2;
const int OUTLINE = 3;
const int ROUTE = 4;
const int RING = 5;
const int DASHED_RING = 6;
const vec4 INK = vec4(0.07, 0.08, 0.11, 0.8);

uniform vec4 color;
uniform int style;
// The sides on which the marked area ends, and the steps to the cells before and after this cell.
varying flat vec3 cell_data;

// How much of this pixel lies beyond a line.
float beyond(float line, float value) {
	return clamp((value - line) / max(fwidth(value), 0.0001) + 0.5, 0.0, 1.0);
}

vec4 over(vec4 below, vec4 above, float share) {
	float top = above.a * share;
	float alpha = top + below.a * (1.0 - top);
	return vec4(mix(below.rgb, above.rgb, top / max(alpha, 0.0001)), alpha);
}

// The point as it would lie if the cells were regular squares or hexes.
vec2 regular(vec2 point) {
	return has_six_sides ? vec2(point.x + 0.5 * point.y, 0.866 * point.y) : point;
}

vec2 step_of(float code) {
	int whole = int(code + 0.5);
	return regular(vec2(float(whole / 5 - 2), float(whole % 5 - 2)));
}

// The distance to a line from the cell's centre to halfway along a step.
float to_half_step(vec2 point, vec2 way) {
	float share = dot(point, way) / max(dot(way, way), 0.0001);
	return length(point - way * max(share, 0.0)) + max(share - 0.5, 0.0) * 20.0;
}

// The distance to the route, which ends in an arrowhead.
float to_route(vec2 point) {
	vec2 back = step_of(cell_data.y);
	vec2 onward = step_of(cell_data.z);
	float line = min(to_half_step(point, back), to_half_step(point, onward)) - 0.07;
	if (onward != vec2(0.0) || back == vec2(0.0)) {
		return line;
	}
	vec2 ahead = -normalize(back);
	float along = dot(point, ahead);
	float aside = abs(dot(point, vec2(ahead.y, -ahead.x)));
	return min(line, max(-0.12 - along, (along + 1.5 * aside - 0.24) / 1.8));
}

// How near a point is to a corner of its cell, from 0 halfway along a side to 1.
float cornerness(vec2 point, float most) {
	float second = 0.0;
	for (int side = 0; side < 6; side++) {
		float outward = dot(point, sides[side]);
		second = outward < most - 0.0001 ? max(second, outward) : second;
	}
	return has_six_sides ? 2.0 * second / most - 1.0 : second / most;
}

vec4 mark(vec2 point) {
	float in_cell = outwardness(point, 63);
	float in_area = outwardness(point, int(cell_data.x + 0.5));
	vec2 flat_point = regular(point);
	float ring = abs(length(flat_point) - 0.42) - 0.025;
	// The share of the colour that fills this point, and the point's distance to the mark's line.
	float fill = 0.0;
	float line = 1.0;
	if (style == AREA) {
		fill = 1.0 - beyond(0.94, in_cell);
		line = 0.5 * (abs(in_area - 0.9) - 0.04);
	} else if (style == FRAME) {
		fill = 0.6 * (1.0 - beyond(0.72, in_cell));
		line = 0.5 * (abs(in_cell - 0.72) - 0.025);
	} else if (style == STRIPES) {
		fill = 1.0 - beyond(0.19, abs(fract((point.x + point.y) * 2.0 + 0.5) - 0.5));
	} else if (style == OUTLINE) {
		line = 0.5 * (abs(in_area - 0.84) - 0.04);
	} else if (style == ROUTE) {
		line = to_route(flat_point);
	} else if (style == RING) {
		line = ring;
	} else if (style == DASHED_RING) {
		float turns = atan(flat_point.y, flat_point.x + 0.0001) / TAU;
		line = max(ring, 0.2 * (abs(fract(8.0 * turns) - 0.5) - 0.3));
	} else {
		line = 0.5 * max(abs(in_cell - 0.89) - 0.06, 0.5 - cornerness(point, max(in_cell, 0.001)));
	}
	vec4 line_color = vec4(color.rgb, min(color.a * 8.0, 1.0));
	vec4 marked = vec4(color.rgb, color.a * fill);
	// A dark edge keeps a line readable on ground of any colour.
	marked = over(marked, INK, line_color.a * (1.0 - beyond(0.02, line)));
	marked = over(marked, line_color, 1.0 - beyond(0.0, line));
	return to_output(vec4(marked.rgb, style == ROUTE || in_cell <= 1.0 ? marked.a : 0.0));
}
