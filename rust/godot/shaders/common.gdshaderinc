// Every shader works along the grid's own two axes, where a cell's centre is a pair of whole numbers
// on every tile shape.

// The outward normal of each side of a cell, scaled so that its dot product with a point on that
// side is 1.
uniform vec2 sides[6];
uniform bool has_six_sides;
// Godot converts this grey wherever it blends in linear light.
uniform vec4 grey : source_color = vec4(0.5);

// 0 at a cell's centre and 1 on its edge, by the sides that have a bit in the mask.
float outwardness(vec2 point, int mask) {
	float most = 0.0;
	for (int side = 0; side < 6; side++) {
		most = max(most, dot(point, sides[side]) * float((mask >> side) & 1));
	}
	return most;
}

// Takes a colour in sRGB to the colour to draw. A translucent colour looks lighter when it is
// blended in linear light, so it is changed to look the same on ground of middling brightness.
vec4 to_output(vec4 given) {
	if (grey.r > 0.4 || given.a <= 0.0) {
		return given;
	}
	float ground = 0.45;
	vec3 blended = mix(vec3(ground), given.rgb, given.a);
	float gain = pow(dot(blended, vec3(0.25, 0.55, 0.2)) / ground, 1.2);
	vec3 wanted = pow(blended, vec3(2.2));
	float below = pow(ground, 2.2);
	// Some renderers cannot draw a colour that is brighter than white.
	float least = (max(wanted.r, max(wanted.g, wanted.b)) - below) / (1.0 - below);
	float alpha = clamp(max(1.0 - (1.0 - given.a) * gain, least), 0.0001, 1.0);
	vec3 light = wanted - (1.0 - alpha) * below;
	return vec4(max(light / alpha, 0.0), alpha);
}
