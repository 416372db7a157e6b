shader_type canvas_item;
render_mode unshaded;
#include "common.gdshaderinc"
#include "mark.gdshaderinc"

void vertex() {
	cell_data = INSTANCE_CUSTOM.xyz;
}

void fragment() {
	COLOR *= mark(UV - 0.5);
}
