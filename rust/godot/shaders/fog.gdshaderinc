// A texel of `cells` is 0 off the map, 1 if seen, 2 if explored and 3 if not.
uniform sampler2D cells : filter_nearest;
uniform vec4 fog_color;
uniform vec4 unexplored_color;
uniform vec2 texel_along;
uniform vec2 texel_across;
uniform vec2 texel_origin;

ivec2 texel_at(vec2 point) {
	vec2 center = round(point);
	if (has_six_sides) {
		for (int corner = 0; corner < 4; corner++) {
			vec2 other = floor(point) + vec2(float(corner & 1), float(corner >> 1));
			if (outwardness(point - other, 63) <= 1.0) {
				center = other;
			}
		}
	}
	return ivec2(floor(texel_origin + center.x * texel_along + center.y * texel_across));
}

int state_of(ivec2 texel) {
	if (any(lessThan(texel, ivec2(0))) || any(greaterThanEqual(texel, textureSize(cells, 0)))) {
		return 0;
	}
	return int(texelFetch(cells, texel, 0).r * 255.0 + 0.5);
}

vec4 color_of(int state) {
	return state < 2 ? vec4(0.0) : to_output(state == 2 ? fog_color : unexplored_color);
}
