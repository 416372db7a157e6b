// A texel of `cells` is 0 off the map, 1 if seen, 2 if explored and 3 if not. The levels follow one
// another down the texture, from the lowest.
uniform sampler2D cells : filter_nearest;
uniform int level_count = 1;
// The foot and the top of each cell, unless the map is flat.
uniform sampler2D slabs : filter_nearest;
uniform bool has_slabs;
const float ENDLESS = 1e9;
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

// The state of the highest cell at a point that is solid anywhere between two heights.
int state_at(vec2 point, float low, float high) {
	ivec2 column = texel_at(point);
	ivec2 size = textureSize(cells, 0) / ivec2(1, level_count);
	if (any(lessThan(column, ivec2(0))) || any(greaterThanEqual(column, size))) {
		return 0;
	}
	for (int level = level_count - 1; level >= 0; level--) {
		ivec2 texel = column + ivec2(0, level * size.y);
		int state = int(texelFetch(cells, texel, 0).r * 255.0 + 0.5);
		if (state != 0) {
			vec2 slab = has_slabs ? texelFetch(slabs, texel, 0).rg : vec2(-ENDLESS, ENDLESS);
			if (slab.x <= high && slab.y >= low) {
				return state;
			}
		}
	}
	return 0;
}

vec4 color_of(int state) {
	return state < 2 ? vec4(0.0) : to_output(state == 2 ? fog_color : unexplored_color);
}
