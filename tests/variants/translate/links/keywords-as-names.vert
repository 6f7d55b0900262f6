#version 460
layout(binding = 0) uniform fixed_ { vec4 mix; float x; } main_;
layout(location = 0) in vec4 varying0;
layout(location = 0) out vec4 color;
void main() { color = gl_Position = main_.mix * main_.x * varying0; }
