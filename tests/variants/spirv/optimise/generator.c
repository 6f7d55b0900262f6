// A shader is grown from patterns, in which a letter stands for a type:
//
//     $u  an expression    @u  something to assign to    ~  a block    ?  a small number
//
// Every float stays a whole number below 16, so that no driver can round two forms differently.
#include "tests/variants/spirv/optimise/generator.h"

#include "support/text.h"
#include "tests/testing.h"

#include <string.h>

#define MOST_FUNCTIONS 4
#define MOST_PARAMETERS 3
#define MOST_VARIABLES 128
#define MOST_CALLS 3 // in a function
#define MOST_LOOPS 2 // one in another

typedef struct type {
    char letter;
    const char *name;
    const char *constants[6], *operations[32];
    const char *parts[8]; // each is a type's letter, and the way to it
} type;

static const type types[] = {
    {'u',
     "uint",
     {"0u", "1u", "?u", "0xFFFFFFF?u", "data[own + ?u]", "noise(?u)"},
     {"($u + $u)",
      "($u - $u)",
      "($u * $u)",
      "($u / ($u | 1u))",
      "($u % ($u | 2u))",
      "($u ^ $u)",
      "($u & $u)",
      "($u | $u)",
      "($u << ($u & 31u))",
      "($u >> ($u & 31u))",
      "(-$u)",
      "min($u, $u)",
      "max($u, $u)",
      "($b ? $u : $u)",
      "uint($i)",
      "uint($f)",
      "uint($s)",
      "uint($h)",
      "uint($b)",
      "$v[$u & 3u]",
      "$v.z",
      "$w.y",
      "$S.a",
      "$A[$u & 3u]",
      "$A[2]",
      "TABLE[$u & 3u]",
      "(@u++)",
      "atomicAdd(data[own + 7u], $u)",
      "floatBitsToUint(($f + 1.0) * 0.5)"}},
    {'i',
     "int",
     {"0", "1", "(-?)", "0x7FFFFFF?", "int(noise(?u))"},
     {"int($u)", "($i + $i)", "($i * $i)", "($i / (($i & 7) + 1))", "(($i & 255) % 7)",
      "($i >> ($i & 31))", "min($i, $i)", "max($i, $i)", "abs($i | 1)", "(-$i)", "int(-$f)",
      "int(int16_t($s))"}},
    {'b',
     "bool",
     {"true", "false", "((noise(?u) & 16u) == 0u)", "(noise(?u) < noise(?u))"},
     {"($u < $u)", "($u >= $u)", "($i <= $i)", "($i > $i)", "(($u & 3u) == 1u)", "($f < $f)",
      "($f != $f)", "($h >= $h)", "($s > $s)", "($b && $b)", "($b || $b)", "($b ^^ $b)", "(!$b)",
      "($b == $b)", "any(lessThan($w, $w))", "($S == $S)"}},
    {'f',
     "float",
     {"0.0", "1.0", "?.0", "float(noise(?u) & 15u)"},
     {"mod($f * $f + $f, 16.0)", "abs($f - $f)", "min($f, $f)", "max($f, $f)", "floor($f / 2.0)",
      "float($u & 15u)", "float($i & 15)", "float($h)", "mod(dot($x, $x), 16.0)", "$x.y",
      "$m[1][0]", "($b ? $f : $f)"}},
    {'s',
     "uint16_t",
     {"?us", "6553?us", "uint16_t(noise(?u))"},
     {"uint16_t($u)", "($s + $s)", "($s * $s)", "($s - $s)", "($s >> 3us)", "($s / 3us)"}},
    {'h', "float16_t", {"?.0hf"}, {"float16_t($f)", "min($h * $h, 15.0hf)", "abs($h - $h)"}},
    {'w',
     "uvec2",
     {"uvec2(?u, ?u)", "uvec2(noise(?u))"},
     {"uvec2($u, $u)", "$v.wy", "$v.xy", "$w.yx", "($w * $w)", "uvec2($x)"},
     {"u.x", "u[$u & 1u]", "w.yx"}},
    {'v',
     "uvec4",
     {"uvec4(?u, 0u, 1u, ?u)", "uvec4(0u)", "uvec4(1u)", "uvec4(noise(?u), ?u, own, noise(?u))"},
     {"uvec4($u)", "uvec4($w, $w)", "uvec4($u, $w, $u)", "$v.wzyx", "$v.xxzw", "$w.xyyx",
      "($v + $v)", "($v * $u)", "($v & $v)", "mix($v, $v, lessThan($v, $v))", "($b ? $v : $v)"},
     {"u.y", "u.w", "u[$u & 3u]", "w.zx", "w.zw", "v.yzwx"}},
    {'x',
     "vec3",
     {"vec3(?.0, ?.0, ?.0)"},
     {"vec3($f, $f, $f)", "vec3($v.xyz & 15u)", "mod($x * $f + $x, 16.0)", "$x.zxy",
      "vec3(mod($m * $x.xy, 16.0), $f)"},
     {"f.x", "f.z", "f[$u % 3u]"}},
    {'m',
     "mat2",
     {"mat2(?.0)", "mat2(?.0, ?.0, ?.0, ?.0)"},
     {"mat2($x.xy, $x.yz)", "transpose($m)", "mat2($f)"},
     {"f[0][1]", "f[1].y", "f[$u & 1u].x", "f[1][$u & 1u]"}},
    {'A',
     "uint[4]",
     {"TABLE", "uint[4](?u, ?u, noise(?u), ?u)"},
     {"uint[4]($u, $u, $u, $u)", "($b ? $A : $A)", "$S.r"},
     {"u[0]", "u[1]", "u[3]", "u[$u & 3u]"}},
    {'S',
     "S",
     {"S(?u, uvec4(?u), TABLE, ?us)"},
     {"S($u, $v, $A, $s)", "($b ? $S : $S)", "$T.s[1]"},
     {"u.a", "v.v", "A.r", "s.s"}},
    {'T',
     "T",
     {"T(S[2](S(?u, uvec4(?u), TABLE, 1us), S(own, uvec4(?u), TABLE, 2us)), mat2(?.0), true)"},
     {"T(S[2]($S, $S), $m, $b)"},
     {"S.s[0]", "S.s[1]", "S.s[$u & 1u]", "m.m", "b.b"}},
};

static const char prologue[] =
    "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
    "#extension GL_EXT_control_flow_attributes : require\n"
    "layout(local_size_x = 8) in;\n"
    "layout(set = 0, binding = 0) buffer Data { uint data[]; };\n"
    "#define own (gl_LocalInvocationIndex * 16u)\n"
    "#define noise(i) data[own + 8u + i]\n"
    "#define show(i, x) { uint shown = x; data[own + i] = data[own + i] * 31u + shown; }\n"
    "const uint TABLE[4] = uint[4](3u, 1u, 4u, 15u);\n"
    "struct S { uint a; uvec4 v; uint r[4]; uint16_t s; };\n"
    "struct T { S s[2]; mat2 m; bool b; };\n"
    "uint spare_u; int spare_i; bool spare_b; float spare_f; uint16_t spare_s; float16_t spare_h;\n"
    "uvec2 spare_w; uvec4 spare_v; vec3 spare_x; mat2 spare_m; uint[4] spare_A; S spare_S;\n"
    "T spare_T;\n";

typedef struct variable {
    const type *type;
    bool is_counter;
} variable;

typedef struct function {
    const type *result; // or NULL
    uint32_t count;
    const type *parameters[MOST_PARAMETERS];
    bool is_written[MOST_PARAMETERS];
} function;

typedef struct generator {
    uint64_t seed;
    bool varies;
    tw_text text;
    variable variables[MOST_VARIABLES]; // named v0, v1 and so on
    function functions[MOST_FUNCTIONS + 1];
    uint32_t variable_count, function_count;
    uint32_t calls, loops, breakables, depth, nesting;
    int statements; // left for this function
} generator;

static uint32_t below(generator *g, uint32_t bound) {
    return test_random(&g->seed, bound);
}

static const char *one_of(generator *g, const char *const *patterns, uint32_t room) {
    uint32_t count = 0;
    while (count < room && patterns[count])
        count++;
    return count ? patterns[below(g, count)] : NULL;
}
#define ONE_OF(g, patterns) one_of(g, patterns, TW_COUNT(patterns))

static const type *type_of(char letter) {
    const type *found = types;
    while (found->letter != letter)
        found++;
    return found;
}

static const type *any_type(generator *g) {
    return &types[below(g, 4) ? below(g, TW_COUNT(types)) : 0];
}

static void expand(generator *g, const char *pattern);

// A variable or a part of one. False if it finds none.
static bool put_place(generator *g, const type *wanted, bool is_written) {
    for (int attempt = 0; attempt < 12 && g->variable_count; attempt++) {
        const uint32_t index = below(g, g->variable_count);
        const type *reached = g->variables[index].type;
        const char *way[6];
        uint32_t steps = 0;
        while (steps < TW_COUNT(way) && (reached != wanted || (!steps && !below(g, 4))) &&
               (way[steps] = ONE_OF(g, reached->parts)))
            reached = type_of(*way[steps++]);
        if (reached != wanted || (is_written && g->variables[index].is_counter))
            continue;
        tw_append(&g->text, "v%u", index);
        for (uint32_t i = 0; i < steps; i++)
            expand(g, way[i] + 1);
        return true;
    }
    return false;
}

// A spare variable is read only for an `inout` or a `++`, and main() starts by setting them all.
static void put_target(generator *g, const type *wanted) {
    g->depth++;
    if (!put_place(g, wanted, true))
        tw_append(&g->text, "spare_%c", wanted->letter);
    g->depth--;
}

static void put_value(generator *g, const type *wanted);

static void put_call(generator *g, uint32_t index) {
    const function *callee = &g->functions[index];
    g->calls++;
    tw_append(&g->text, "f%u(", index);
    for (uint32_t i = 0; i < callee->count; i++) {
        tw_append(&g->text, i ? ", " : "");
        (callee->is_written[i] ? put_target : put_value)(g, callee->parameters[i]);
    }
    tw_append(&g->text, ")");
}

static void put_value(generator *g, const type *wanted) {
    const uint32_t callee = below(g, MOST_FUNCTIONS);
    g->depth++;
    if (callee < g->function_count && g->functions[callee].result == wanted &&
        g->calls < MOST_CALLS)
        put_call(g, callee);
    else if (below(g, 4) >= g->depth)
        expand(g, ONE_OF(g, wanted->operations));
    else if (g->depth > 5 || !below(g, 3) || !put_place(g, wanted, false))
        expand(g, ONE_OF(g, wanted->constants));
    g->depth--;
}

static void add_variable(generator *g, const type *of, bool is_counter) {
    assert_true(g->variable_count < MOST_VARIABLES);
    g->variables[g->variable_count++] = (variable){of, is_counter};
}

static void expand_for(generator *g, const char *pattern, const type *of) {
    char *own = tw_format(g->text.arena, "%s", pattern);
    for (char *at = own; (at = strchr(at, '#'));)
        *at = of->letter;
    expand(g, own);
}

static void put_declaration(generator *g) {
    const type *of = any_type(g);
    const uint32_t n = g->variable_count;
    tw_append(&g->text, "%s v%u", of->name, n);
    if (of->letter == 'v' && below(g, 2))
        expand(g, tw_format(g->text.arena, "; v%u.zx = $w; v%u.y = $u; v%u.w = $u;\n", n, n, n));
    else if (!below(g, 4))
        expand_for(g, tw_format(g->text.arena, "; if ($b) v%u = $#; else v%u = $#;\n", n, n), of);
    else
        expand_for(g, " = $#;\n", of);
    add_variable(g, of, false);
}

static void put_loop(generator *g) {
    static const char *const forms[] = {
        "for (uint N = 0u; N < 3u; N++) ~",
        "[[unroll]] for (uint N = 0u; N < ?u % 4u; N++) ~",
        "[[unroll]] for (uint N = 5u; N != 1u; N -= 2u) ~",
        "[[unroll]] for (uint N = 0u; N < (noise(?u) & 3u); N++) ~",
        "for (uint N = 0u; N < 3u && $b; N += 1u + ($u & 1u)) ~",
        "{ uint N = 0u; do ~ while (++N < 3u && $b); }\n",
        "{ uint N = 0u; [[unroll]] do ~ while (++N < 2u); }\n",
        "{ uint N = 0u; do ~ while (false); }\n",
        "{ uint N = 0u; while (true) { if (++N > 2u) break; ~ } }\n"};
    tw_text pattern = {g->text.arena};
    for (const char *at = ONE_OF(g, forms); *at; at++)
        tw_append(&pattern, *at == 'N' ? "v%u" : "%c",
                  *at == 'N' ? g->variable_count : (unsigned)*at);
    add_variable(g, types, true);
    g->loops++;
    g->breakables++;
    expand(g, pattern.data);
    g->breakables--;
    g->loops--;
    g->variable_count--;
}

static void put_switch(generator *g) {
    static const char *const forms[] = {
        "switch ($u & 3u) { case 0u: ~ break; case 1u: ~ case 2u: ~ break; default: ~ break; }\n",
        "switch (($i & 1) + ?) { case 1: case 2: ~ break; case 5: ~ break; }\n",
        "switch ($u % 3u) { default: ~ break; case 1u: ~ break; }\n",
        "switch ($u) { default: ~ break; }\n"};
    g->breakables++;
    expand(g, ONE_OF(g, forms));
    g->breakables--;
}

static void put_return(generator *g) {
    const type *result = g->functions[g->function_count].result;
    expand_for(g, result ? "return $#;\n" : "return;\n", result ? result : types);
}

static void put_exit(generator *g) {
    const uint32_t kind = below(g, 4);
    if (kind == 0 && g->loops)
        expand(g, "continue;\n");
    else if (kind < 3 && g->breakables)
        expand(g, "break;\n");
    else
        put_return(g);
}

static void put_statement(generator *g) {
    static const char *const plain[] = {"@# = $#;\n",          "@# = $#;\n",
                                        "@u += $u;\n",         "@v ^= $v;\n",
                                        "show(?u % 7u, $u)\n", "show(?u % 7u, $u)\n"};
    const uint32_t kind = below(g, g->nesting < 4 ? 14 : 9);
    g->statements--;
    if (kind < 2) {
        put_declaration(g);
    } else if (kind < 4 && g->function_count && g->calls < MOST_CALLS) {
        put_call(g, below(g, g->function_count));
        expand(g, ";\n");
    } else if (kind < 8) {
        expand_for(g, ONE_OF(g, plain), any_type(g));
    } else if (kind == 8) {
        expand(g, "if ($b) ");
        put_exit(g);
    } else if (kind < 11) {
        expand(g, kind == 9 ? "if ($b) ~" : "if ($b) ~ else ~");
    } else if (kind < 13 && g->loops < MOST_LOOPS) {
        put_loop(g);
    } else {
        put_switch(g);
    }
}

static void put_block(generator *g) {
    const uint32_t outer = g->variable_count;
    g->nesting++;
    tw_append(&g->text, "{\n");
    for (uint32_t n = 1 + below(g, 3); n-- && g->statements > 0;)
        put_statement(g);
    if (!below(g, 8))
        put_exit(g);
    tw_append(&g->text, "}\n");
    g->nesting--;
    g->variable_count = outer;
}

static void expand(generator *g, const char *pattern) {
    for (const char *at = pattern; *at; at++) {
        if (*at == '$' || *at == '@')
            (*at == '$' ? put_value : put_target)(g, type_of(at[1])), at++;
        else if (*at == '~')
            put_block(g);
        else if (*at == '?' && at[1] != ' ')
            tw_append(&g->text, "%u", below(g, 6));
        else
            tw_append_bytes(&g->text, at, 1);
    }
}

static void put_body(generator *g, int statements) {
    static const char *const conditions[] = {"K & 1", "K % 3 == 0 || K > 2?", "!(K >> 2 & 1)",
                                             "defined(own) && (K - ?) * 2 < 20"};
    g->calls = 0;
    for (g->statements = statements; g->statements > 0;) {
        if (!g->varies || below(g, 3)) {
            put_statement(g);
            continue;
        }
        expand(g, "#if ");
        expand(g, ONE_OF(g, conditions));
        expand(g, below(g, 2) ? "\n~#endif\n" : "\n~#elif K == 1?\n~#else\n~#endif\n");
    }
}

static void put_function(generator *g) {
    static const char *const qualifiers[] = {"", "const", "out", "inout"};
    function *made = &g->functions[g->function_count];
    const uint32_t globals = g->variable_count;
    *made = (function){below(g, 4) ? any_type(g) : NULL, below(g, MOST_PARAMETERS + 1)};
    tw_append(&g->text, "%s f%u(", made->result ? made->result->name : "void", g->function_count);
    uint32_t kinds[MOST_PARAMETERS] = {0};
    for (uint32_t i = 0; i < made->count; i++) {
        made->parameters[i] = any_type(g);
        made->is_written[i] = (kinds[i] = below(g, 4)) > 1;
        tw_append(&g->text, "%s%s %s v%u", i ? ", " : "", qualifiers[kinds[i]],
                  made->parameters[i]->name, globals + i);
    }
    tw_append(&g->text, ") {\n");
    g->calls = MOST_CALLS;
    for (uint32_t i = 0; i < made->count; i++) {
        if (kinds[i] == 2)
            expand_for(g, tw_format(g->text.arena, "v%u = $#;\n", globals + i),
                       made->parameters[i]);
        add_variable(g, made->parameters[i], kinds[i] == 1);
    }
    put_body(g, 1 + (int)below(g, 6));
    put_return(g);
    tw_append(&g->text, "}\n");
    g->variable_count = globals;
    g->function_count++;
}

const char *generate_shader(tw_arena *arena, uint64_t seed, bool varies) {
    generator g = {seed, varies, {arena}};
    tw_append(&g.text, "%s", prologue);
    for (uint32_t n = below(&g, 3); n--;) {
        const type *of = any_type(&g);
        tw_append(&g.text, "%s v%u = ", of->name, g.variable_count);
        expand(&g, ONE_OF(&g, of->constants));
        expand(&g, ";\n");
        add_variable(&g, of, false);
    }
    for (uint32_t n = below(&g, MOST_FUNCTIONS + 1); n--;)
        put_function(&g);
    tw_append(&g.text, "void main() {\n");
    for (const type *each = types; each < types + TW_COUNT(types); each++)
        expand(&g, tw_format(arena, "spare_%c = %s;\n", each->letter, each->constants[0]));
    put_declaration(&g);
    put_body(&g, 4 + (int)below(&g, 8));
    expand(&g, "show(0u, $u) show(1u, $u) show(2u, $u + spare_u)\n}\n");
    return g.text.data;
}
