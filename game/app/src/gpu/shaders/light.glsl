// What the vertex shaders of models and reliefs share. The uniforms are a scene's lighting.
attribute vec3 position;
attribute vec3 normal;
attribute vec2 uv;
attribute vec4 colour;
// Flex, glow, round and tinted, each from 0 to 255.
attribute vec4 traits;
uniform mat4 projection;
uniform vec3 eye;
uniform vec3 sun;
uniform vec3 sun_colour;
uniform vec3 sky_colour;
uniform vec3 ground_colour;
uniform vec3 haze_above;
uniform vec3 haze_ahead;
uniform vec3 haze_below;
uniform vec3 glare;
uniform vec3 glare_colour;
uniform vec2 haze_range;
uniform vec4 mapping;

vec3 light_on(vec3 facing) {
    float toward = dot(facing, sun);
    vec3 ambient = mix(ground_colour, sky_colour, 0.5 + 0.5 * toward);
    return ambient + sun_colour * max(0.8 * toward + 0.2, 0.0);
}

// The water that an eye sees when it looks this way at nothing.
vec3 haze_toward(vec3 way) {
    float height = clamp(-2.6 * way.y, -1.0, 1.0);
    vec3 water = mix(haze_ahead, height > 0.0 ? haze_above : haze_below, abs(height));
    return water + glare_colour * pow(max(dot(way, glare), 0.001), 22.0);
}

// The light fails toward the corners of the picture, which draws the eye to its middle.
float falloff(vec4 on_screen) {
    vec2 from_middle = on_screen.xy / max(on_screen.w, 0.01) - vec2(-0.1, 0.2);
    return 1.03 - 0.15 * min(dot(from_middle, from_middle), 2.0);
}
