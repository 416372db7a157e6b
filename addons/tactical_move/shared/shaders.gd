@tool
extends RefCounted
## The overlays' shaders. They are text in a script, so that every export that has the scripts has
## them too.
##
## All of them work along the grid's own two axes, where a cell's centre is a pair of whole numbers
## on every tile shape.

## How a marked cell is drawn.
enum Style { AREA, RING, SPOT, OUTLINE }

## Each of `sides` is the outward normal of one side of a cell, scaled so that its dot product with
## a point on that side is 1.
const SIDES := """
uniform vec2 sides[6];

// 0 at a cell's centre and 1 on its edge, by those sides that have a bit in the mask.
float outwardness(vec2 point, int mask) {
	float most = 0.0;
	for (int side = 0; side < 6; side++) {
		most = max(most, dot(point, sides[side]) * float((mask >> side) & 1));
	}
	return most;
}
"""

const MARK := (
	SIDES
	+ """
uniform vec4 color : source_color;
uniform vec4 line_color : source_color;
uniform int style;
varying flat float outer_sides;

void vertex() {
	outer_sides = INSTANCE_CUSTOM.x;
}

// How much of this pixel lies beyond a line.
float beyond(float line, float value) {
	return clamp((value - line) / max(fwidth(value), 0.0001) + 0.5, 0.0, 1.0);
}

vec4 mark(vec2 point, int outer) {
	float out_in_cell = outwardness(point, 63);
	float border = beyond(0.9, outwardness(point, outer));
	float inside = 1.0 - beyond(0.72, out_in_cell);
	float ring = inside * beyond(0.62, out_in_cell);
	float spot = 1.0 - beyond(0.14, out_in_cell);
	float fill[4] = {1.0 - beyond(0.9, out_in_cell), 0.6 * inside, 0.0, 0.0};
	// A light rim tells a marked cell from terrain of the same colour, such as water.
	float rim = 0.55 * fill[0] * beyond(0.83, out_in_cell);
	float line[4] = {max(border, rim), ring, max(spot, border), border};
	vec4 filled = vec4(color.rgb, color.a * fill[style]);
	return mix(filled, line_color, line[style]);
}
"""
)

const MARK_2D := (
	"shader_type canvas_item;\nrender_mode unshaded;"
	+ MARK
	+ """
void fragment() {
	COLOR *= mark(UV, int(outer_sides + 0.5));
}
"""
)

const MARK_3D := (
	"shader_type spatial;\nrender_mode unshaded, cull_disabled, depth_draw_never, fog_disabled;"
	+ MARK
	+ """
void fragment() {
	vec4 marked = mark(UV, int(outer_sides + 0.5));
	ALBEDO = marked.rgb;
	ALPHA = marked.a;
}
"""
)

## A texel of `cells` is 0 off the map, 1 if seen, 2 if explored and 3 if not.
const FOG := (
	SIDES
	+ """
uniform sampler2D cells : filter_nearest;
uniform vec4 fog_color : source_color;
uniform vec4 unexplored_color : source_color;
uniform bool has_six_sides;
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
	return state < 2 ? vec4(0.0) : (state == 2 ? fog_color : unexplored_color);
}
"""
)

## On a raised map, a pixel belongs to the first cell that is met on the way down from the highest.
const FOG_2D := (
	"shader_type canvas_item;\nrender_mode unshaded;"
	+ FOG
	+ """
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
"""
)

## It covers the screen, and finds each pixel's cell from the depth of what is drawn there. So it
## darkens trees and cliffs too, wherever the camera is.
const FOG_3D := (
	"shader_type spatial;\nrender_mode unshaded, cull_disabled, depth_test_disabled, fog_disabled;"
	+ FOG
	+ """
uniform sampler2D depths : hint_depth_texture, filter_nearest;
uniform mat4 global_to_axes;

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
	// A cliff is on the line between two cells, and belongs to the one behind it.
	vec3 onward = normalize(point - view_to_axes[3].xyz);
	int state = state_of(texel_at((point + 0.02 * onward).xz));
	vec4 color = color_of(state != 0 ? state : state_of(texel_at((point - 0.02 * onward).xz)));
	ALBEDO = color.rgb;
	ALPHA = depth > 0.0 ? color.a : 0.0;
}
"""
)
