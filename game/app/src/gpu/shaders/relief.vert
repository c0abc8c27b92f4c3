// The place in the texture, and that in the light map.
varying highp vec4 texels;
// The light with no shadow, and how much the map's shadow counts.
varying highp vec4 paint;

void main() {
    gl_Position = projection * vec4(position, 1.0);
    // A wall takes its light from the water before it, and not from inside its own block.
    texels = vec4(uv, (position.xy + 0.1 * normal.xy) * mapping.xy + mapping.zw);
    paint = vec4(colour.rgb / 64.0 * light_on(normal) * falloff(gl_Position), traits.x / 255.0);
}
