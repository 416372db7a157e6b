// The fog covers the screen, and finds each pixel's cell from the depth of what is drawn there. So
// the fog darkens trees and cliffs too, wherever the camera is.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_test_disabled, fog_disabled;
#include "common.gdshaderinc"
#include "fog.gdshaderinc"

uniform sampler2D depths : hint_depth_texture, filter_nearest;
uniform mat4 global_to_axes;
uniform bool has_levels;

void vertex() {
	POSITION = vec4(VERTEX.xy, 0.5, 1.0);
}

void fragment() {
	float depth = texture(depths, SCREEN_UV).r;
	// Only the Compatibility renderer has sRGB output, and its depths run from -1.
	vec3 clipped = vec3(SCREEN_UV * 2.0 - 1.0, OUTPUT_IS_SRGB ? depth * 2.0 - 1.0 : depth);
	vec4 seen = INV_PROJECTION_MATRIX * vec4(clipped, 1.0);
	mat4 view_to_axes = global_to_axes * INV_VIEW_MATRIX;
	vec3 point = (view_to_axes * vec4(seen.xyz / seen.w, 1.0)).xyz;
	// A cliff is on the line between two cells, and belongs to the cell behind it. With levels, a
	// wall belongs to the floor in front, since the top of the wall is on another storey.
	bool is_orthographic = abs(PROJECTION_MATRIX[2][3]) < 0.5;
	vec3 onward = normalize(is_orthographic ? -view_to_axes[2].xyz : point - view_to_axes[3].xyz);
	vec3 first = point + (has_levels ? -0.02 : 0.02) * onward;
	vec3 second = 2.0 * point - first;
	int state = state_at(first.xz, -ENDLESS, first.y);
	vec4 color = color_of(state != 0 ? state : state_at(second.xz, -ENDLESS, second.y));
	ALBEDO = color.rgb;
	ALPHA = depth > 0.0 ? color.a : 0.0;
}
