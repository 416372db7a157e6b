// On a raised map, a pixel belongs to the first cell that is met on the way down from the highest.
shader_type canvas_item;
render_mode unshaded;
#include "common.gdshaderinc"
#include "fog.gdshaderinc"

uniform sampler2D heights : filter_nearest;
uniform vec2 height_range;
uniform vec2 lowest_lift;
uniform vec2 highest_lift;
uniform int samples;
varying vec2 point;

void vertex() {
	point = VERTEX;
}

void fragment() {
	int state = 0;
	for (int index = 0; index <= samples && state == 0; index++) {
		float share = float(index) / float(max(samples, 1));
		ivec2 texel = texel_at(point - mix(highest_lift, lowest_lift, share));
		state = state_of(texel);
		float height = mix(height_range.y, height_range.x, share);
		if (samples > 0 && state != 0 && texelFetch(heights, texel, 0).r < height - 0.001) {
			state = 0;
		}
	}
	COLOR *= color_of(state);
}
