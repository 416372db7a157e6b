shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled;
#include "common.gdshaderinc"
#include "mark.gdshaderinc"

void vertex() {
	cell_data = INSTANCE_CUSTOM.xyz;
}

void fragment() {
	vec4 marked = mark(UV - 0.5);
	ALBEDO = marked.rgb;
	ALPHA = marked.a;
}
