#version 330 core

in vec4 color;
in vec2 textureUv;
in vec2 fromFocus;

uniform vec3 background;
#ifdef TEXTURED
uniform sampler2D picture;
#endif

out vec4 fragment;

void main() {
    vec4 lit = color;
#ifdef TEXTURED
    lit *= texture(picture, textureUv);
#endif
    float far = dot(fromFocus, fromFocus);
    fragment = vec4(mix(lit.rgb, background, far / (1.0 + far)), lit.a);
}
