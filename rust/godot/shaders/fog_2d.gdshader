// On a raised map, a pixel belongs to the first cell that is met on the way down from the highest.
shader_type canvas_item;
render_mode unshaded;
#include "common.gdshaderinc"
#include "fog.gdshaderinc"


uniform vec2 height_range;
uniform vec2 lowest_lift;
uniform vec2 highest_lift;
uniform int samples;
// Set only on a y-sorted map, where the fog has an instance for each cell.
uniform bool is_by_cells;
uniform mat4 global_to_axes;
varying vec2 point;

void vertex() {
	point = VERTEX;
	if (is_by_cells) {
		// The vertices at the foot of the cliff are made for the longest cliff that there can be.
		float share = 1.0 - INSTANCE_CUSTOM.w / max(height_range.y - height_range.x, 0.001);
		VERTEX -= UV.x * share * (lowest_lift - highest_lift);
		point = (global_to_axes * MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
	}
}

void fragment() {
	int state = 0;
	for (int index = 0; index <= samples && state == 0; index++) {
		float share = float(index) / float(max(samples, 1));
		float height = mix(height_range.y, height_range.x, share);
		float margin = samples > 0 ? 0.001 : ENDLESS;
		vec2 flat_point = point - mix(highest_lift, lowest_lift, share);
		state = state_at(flat_point, height - margin, height + margin);
	}
	COLOR *= color_of(state);
}
