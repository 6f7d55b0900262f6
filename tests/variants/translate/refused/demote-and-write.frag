#version 460
// has no demote
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) buffer B { uint value; };
void main() { if (gl_FragCoord.x > 1) demote; value = 1; }
