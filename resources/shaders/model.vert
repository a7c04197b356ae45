#version 330 core

in vec3 vertexPosition;
in vec3 normal;
in vec2 uv;
in vec4 colorAndGlow;
in float opacity;
// Per instance: the rows of its transform, relative to the eye, and its tint and opacity.
in vec4 row0;
in vec4 row1;
in vec4 row2;
in vec4 tint;

uniform mat4 clipFromWorld;
uniform vec3 towardsSun;
uniform vec2 ambientAndSun;
uniform vec3 focus;
uniform float haze;

out vec4 color;
out vec2 textureUv;
out vec2 fromFocus;

void main() {
    mat3x4 transform = mat3x4(row0, row1, row2);
    vec3 world = vec4(vertexPosition, 1.0) * transform;
    vec3 facing = normalize(vec4(normal, 0.0) * transform);
    float light = ambientAndSun.x + ambientAndSun.y * max(dot(facing, towardsSun), 0.0);
    color = vec4(colorAndGlow.rgb * tint.rgb * mix(light, 1.0, colorAndGlow.a), tint.a * opacity);
    textureUv = uv;
    fromFocus = (world - focus).xz / haze;
    gl_Position = clipFromWorld * vec4(world, 1.0);
}
