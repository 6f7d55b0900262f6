// Antialiased shapes and lettering, for a head-up display with no textures. A shape is a distance
// that is negative inside it, in any unit, and y points down:
//
//     TwCanvas canvas = tw_canvas(pixel_size);
//     const uvec3 label[] = uvec3[](TW_M, TW_A, TW_P);
//     tw_fill(canvas, tw_box(point, vec2(8.0, 3.0), 1.0), panel);
//     tw_fill(canvas, TW_TEXT(point, label, 2.5), ink);
//     color = canvas.color; // for `blend: premultiplied`
#ifndef TW_CANVAS_GLSL
#define TW_CANVAS_GLSL

struct TwCanvas {
    vec4 color; // premultiplied
    float pixel_size;
};

TwCanvas tw_canvas(float pixel_size) {
    return TwCanvas(vec4(0.0), pixel_size);
}

// Lays `paint`, which is premultiplied, over what the canvas holds.
void tw_fill(inout TwCanvas canvas, float shape, vec4 paint) {
    paint *= clamp(0.5 - shape / canvas.pixel_size, 0.0, 1.0);
    canvas.color = paint + canvas.color * (1.0 - paint.a);
}

// A line with no width: subtract half of the width that it should have.
float tw_segment(vec2 point, vec2 from, vec2 to) {
    vec2 along = to - from;
    float share = dot(point - from, along) / max(dot(along, along), 1e-12);
    return distance(point, from + along * clamp(share, 0.0, 1.0));
}

// Centred on the origin, with corners rounded by `radius`.
float tw_box(vec2 point, vec2 half_size, float radius) {
    vec2 past = abs(point) - half_size + radius;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
}

// A glyph is twelve points on a grid 4 wide and 6 high, joined in order. Each is a hex digit of x
// and one of y, and ff lifts the pen.
#define TW_SPACE uvec3(0xffffffffu, 0xffffffffu, 0xffffffffu)
#define TW_A uvec3(0x062046ffu, 0x1434ffffu, 0xffffffffu)
#define TW_B uvec3(0x03334445u, 0x36060030u, 0x414233ffu)
#define TW_C uvec3(0x41301001u, 0x05163645u, 0xffffffffu)
#define TW_D uvec3(0x00304145u, 0x360600ffu, 0xffffffffu)
#define TW_E uvec3(0x40000646u, 0xff0333ffu, 0xffffffffu)
#define TW_F uvec3(0x400006ffu, 0x0333ffffu, 0xffffffffu)
#define TW_G uvec3(0x41301001u, 0x05163645u, 0x4323ffffu)
#define TW_H uvec3(0x0006ff40u, 0x46ff0343u, 0xffffffffu)
#define TW_I uvec3(0x1030ff20u, 0x26ff1636u, 0xffffffffu)
#define TW_J uvec3(0x40453616u, 0x05ffffffu, 0xffffffffu)
#define TW_K uvec3(0x0006ff40u, 0x1346ff03u, 0x13ffffffu)
#define TW_L uvec3(0x000646ffu, 0xffffffffu, 0xffffffffu)
#define TW_M uvec3(0x06002440u, 0x46ffffffu, 0xffffffffu)
#define TW_N uvec3(0x06004640u, 0xffffffffu, 0xffffffffu)
#define TW_O uvec3(0x10304145u, 0x36160501u, 0x10ffffffu)
#define TW_P uvec3(0x06003041u, 0x423303ffu, 0xffffffffu)
#define TW_Q uvec3(0x10304145u, 0x36160501u, 0x10ff2446u)
#define TW_R uvec3(0x06003041u, 0x423303ffu, 0x2346ffffu)
#define TW_S uvec3(0x41301001u, 0x02133344u, 0x45361605u)
#define TW_T uvec3(0x0040ff20u, 0x26ffffffu, 0xffffffffu)
#define TW_U uvec3(0x00051636u, 0x4540ffffu, 0xffffffffu)
#define TW_V uvec3(0x002640ffu, 0xffffffffu, 0xffffffffu)
#define TW_W uvec3(0x00162236u, 0x40ffffffu, 0xffffffffu)
#define TW_X uvec3(0x0046ff40u, 0x06ffffffu, 0xffffffffu)
#define TW_Y uvec3(0x002340ffu, 0x2326ffffu, 0xffffffffu)
#define TW_Z uvec3(0x00400646u, 0xffffffffu, 0xffffffffu)

// From 0 to 9.
uvec3 tw_digit(int digit) {
    const uvec3 digits[] = uvec3[](TW_O, uvec3(0x112026ffu, 0x1636ffffu, 0xffffffffu),
                                   uvec3(0x01103041u, 0x420646ffu, 0xffffffffu),
                                   uvec3(0x00402233u, 0x44453616u, 0x05ffffffu),
                                   uvec3(0x36300444u, 0xffffffffu, 0xffffffffu),
                                   uvec3(0x40000232u, 0x43453616u, 0x05ffffffu),
                                   uvec3(0x30100105u, 0x16364544u, 0x3303ffffu),
                                   uvec3(0x004016ffu, 0xffffffffu, 0xffffffffu),
                                   uvec3(0x10304142u, 0x04051636u, 0x45440210u),
                                   uvec3(0x16364541u, 0x30100102u, 0x1343ffffu));
    return digits[digit];
}

// `point` is from the glyph's centre.
float tw_glyph(vec2 point, uvec3 glyph, float height) {
    point = point * 6.0 / height + vec2(2.0, 3.0);
    float nearest = 1e3;
    uint from = 0xffu;
    for (int i = 0; i < 12; i++) {
        uint to = glyph.x >> 24;
        glyph = glyph << 8 | uvec3(glyph.yz >> 24, 0u);
        if (from != 0xffu && to != 0xffu)
            nearest = min(nearest,
                          tw_segment(point, vec2(from >> 4, from & 15u), vec2(to >> 4, to & 15u)));
        from = to;
    }
    return (nearest - 0.42) * height / 6.0;
}

// Which of a centred line's `count` glyphs is nearest to `x`. Each is as wide as it is high.
int tw_column(float x, int count, float height) {
    return clamp(int(floor(x / height + 0.5 * float(count))), 0, count - 1);
}

vec2 tw_from_column(vec2 point, int count, float height) {
    float column = float(tw_column(point.x, count, height));
    return point - vec2((column + 0.5 - 0.5 * float(count)) * height, 0.0);
}

// An array of glyphs, centred on the origin. It is a macro, to take arrays of any length.
#define TW_TEXT(point, glyphs, height)                                                             \
    tw_glyph(tw_from_column(point, glyphs.length(), height),                                       \
             glyphs[tw_column((point).x, glyphs.length(), height)], height)

#endif
