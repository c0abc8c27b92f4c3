// Models are small on screen, so all their light is worked out at the vertices.
attribute vec4 row_x;
attribute vec4 row_y;
attribute vec4 row_z;
attribute vec4 tint;
// How far each way, and the phase.
attribute vec4 sway;
// Glow, gloss and haze.
attribute vec3 finish;
varying highp vec4 paint;
varying highp vec2 texel;
// Below 1 toward the outline of a round thing.
varying highp float cover;

void main() {
    vec4 share = traits / 255.0;
    float swing = share.x * share.x * sin(sway.w - 3.5 * share.x);
    vec4 bent = vec4(position + sway.xyz * swing, 1.0);
    vec3 at = vec3(dot(row_x, bent), dot(row_y, bent), dot(row_z, bent));
    gl_Position = projection * vec4(at, 1.0);

    // The cofactors turn a normal rightly however the model is stretched.
    vec3 facing = normalize(vec3(
        dot(cross(row_y.xyz, row_z.xyz), normal),
        dot(cross(row_z.xyz, row_x.xyz), normal),
        dot(cross(row_x.xyz, row_y.xyz), normal)));
    vec3 to_eye = normalize(eye - at);
    float head_on = dot(facing, to_eye);
    vec4 own = colour / 255.0;
    vec3 albedo = own.rgb * mix(vec3(1.0), tint.rgb, share.w);
    float rim = 1.0 - abs(head_on);
    float glint = pow(max(dot(facing, normalize(sun + to_eye)), 0.001), 14.0);
    vec3 lit = albedo * light_on(facing);
    lit = mix(lit, albedo * (0.9 + 0.25 * dot(facing, sun)), max(share.y, finish.x));
    lit += finish.y * (0.5 * glint + 0.3 * rim * rim * sky_colour);

    float haze = clamp((at.z - haze_range.x) * haze_range.y, 0.0, 1.0);
    // What glows shows from further off.
    haze = min(haze * mix(2.0 - haze, 0.4 + 0.6 * haze, max(share.y, finish.x)) + finish.z, 1.0);
    vec3 seen = mix(lit, haze_toward(-to_eye), haze);
    paint = vec4(seen * mix(1.0, falloff(gl_Position), min(4.0 * haze, 1.0)), own.a * tint.a);
    texel = uv;
    cover = mix(1.0, 0.1 + 2.6 * head_on, share.z);
}
