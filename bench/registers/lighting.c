// The figures are those that `report --registers` gives for lighting.yaml.
#include "bench/registers/registers.h"
#include "support/files.h"
#include "tools/drivers/gpus.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum form_id { LISTED, STAGED, LOOP, FIXED4, FIXED8, UNROLLED, LANES, OWN, SHARED } form_id;

static const struct {
    const char *shader, *label;
} forms[] = {
    [LISTED] = {"listed", "per-pixel list"},
    [STAGED] = {"staged", "the list, loaded in steps"},
    [LOOP] = {"loop", "plain loop"},
    [FIXED4] = {"fixed4", "LIGHTS: 4"},
    [FIXED8] = {"fixed8", "LIGHTS: 8"},
    [UNROLLED] = {"unrolled", "8 under `unroll`"},
    [LANES] = {"lanes", "4 in four lanes"},
    [OWN] = {"clustered", "clusters, each pixel's"},
    [SHARED] = {"shared", "clusters, the subgroup's"},
};

typedef enum precision { FULL, MEDIUMP, FLOAT16, PRECISION_COUNT } precision;

// A pass's name starts with one of these.
static const char *const shadows[] = {"sun", "none", "all"};

// For LIGHTS: 4 and 8 under the sun's shadow.
static const struct {
    const char *gpu;
    precision precision;
    int most_registers;
    bool quarter_fewer; // than the per-pixel list
} goals[] = {
    {"navi21", FULL, 32},       {"vega10", FULL, 32},       {"adreno-640", FULL, 9, true},
    {"adreno-640", MEDIUMP, 9}, {"adreno-640", FLOAT16, 9}, {"adreno-750", FULL, 9, true},
    {"adreno-750", MEDIUMP, 8}, {"adreno-750", FLOAT16, 8}, {"mali-g610", FLOAT16, 32},
};

static const char *const precision_names[] = {"32 bits", "mediump", "float16"};

typedef struct figures {
    json_int_t registers, waves, spills, instructions, vector_loads;
} figures;

typedef struct survey {
    tw_arena *arena;
    const char *gpu;
    bool sun_only, subgroups;
    json_t *reports[PRECISION_COUNT]; // NULL for one that the driver lacks
} survey;

static json_int_t number(json_t *stage, const char *name) {
    return json_integer_value(json_object_get(stage, name));
}

static figures figures_of(json_t *report, form_id form, const char *shadow) {
    json_t *shader = json_object_get(json_object_get(report, "shaders"), forms[form].shader);
    json_t *variants = json_object_get(shader, "variant_list");
    for (size_t i = 0; i < json_array_size(variants); i++) {
        const char *pass;
        json_t *stage;
        bench_require(!json_unpack(json_array_get(variants, i), "{s[s] s{so}}", "passes", &pass,
                                   "registers", "fragment", &stage) &&
                          number(stage, "registers"),
                      "the driver gives too few figures");
        if (strncmp(pass, shadow, strlen(shadow)) == 0)
            return (figures){number(stage, "registers"),
                             number(stage, "waves") + number(stage, "threads"),
                             number(stage, "spills"), number(stage, "instructions"),
                             number(stage, "vector_loads")};
    }
    bench_require(false, forms[form].shader);
    return (figures){0};
}

// NULL if the shaders use something that the driver lacks.
static json_t *report_on(const survey *on, precision which) {
    const char *profile =
        tw_format(on->arena, "extends: android\ntags: [%s, %s]\nfloat16: %s\nsubgroups: %s\n",
                  which == FULL ? "full" : "mobile", on->sun_only ? "sun_only" : "all_shadows",
                  which == FLOAT16 ? "true" : "false", on->subgroups ? "true" : "false");
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    bench_require(tw_write_file(&diagnostics, "profile.yaml", profile, strlen(profile)),
                  "writing profile.yaml");
    tw_diagnostics_free(&diagnostics);
    const char *command = tw_format(
        on->arena,
        "'%s' compile -q '%s' -p profile.yaml -o lighting.pack --cache cache 2>errors && "
        "'%s' report lighting.pack --registers '%s' --format json -o lighting.json 2>errors",
        TW_COMMAND, BENCH_LIGHTING, TW_COMMAND, on->gpu);
    if (!system(command))
        return json_load_file("lighting.json", 0, NULL);
    size_t size;
    const char *errors = tw_read_file(on->arena, "errors", INT32_MAX, &size);
    bench_require(errors, command);
    bench_require(strstr(errors, "[cannot-measure]"), errors);
    return NULL;
}

static void measure(survey *on) {
    on->subgroups = true;
    if (!(on->reports[FULL] = report_on(on, FULL))) {
        on->subgroups = false;
        on->reports[FULL] = report_on(on, FULL);
        bench_require(on->reports[FULL], on->gpu);
    }
    on->reports[MEDIUMP] = report_on(on, MEDIUMP);
    on->reports[FLOAT16] = report_on(on, FLOAT16);
}

static void print_rows(const survey *on, const char *shadow) {
    for (form_id form = 0; form < TW_COUNT(forms); form++) {
        if (form == SHARED && !on->subgroups)
            continue;
        printf("  %-8s %-26s", shadow, forms[form].label);
        for (precision which = 0; which < PRECISION_COUNT; which++) {
            if (!on->reports[which])
                continue;
            figures row = figures_of(on->reports[which], form, shadow);
            figures list = figures_of(on->reports[which], LISTED, shadow);
            printf("  %4lld %+4.0f%% %5lld %6lld%c", row.registers,
                   100.0 * (double)(row.registers - list.registers) / (double)list.registers,
                   row.waves, row.instructions, row.spills ? '!' : ' ');
        }
        printf("\n");
    }
}

typedef struct verdicts {
    bool no_worse, fits, scalar;
} verdicts;

// Once registers allow it, Turnip doubles a wave's width, and so runs fewer waves of more threads.
static bool is_no_worse(const char *gpu, figures ours, figures theirs) {
    const tw_mesa_gpu *phone = tw_find_mesa_gpu(gpu);
    bool may_be_wider = phone && phone->driver == &tw_turnip && ours.registers < theirs.registers;
    return ours.registers <= theirs.registers &&
           ours.waves * (may_be_wider ? 2 : 1) >= theirs.waves;
}

static void judge(const char *gpu, json_t *report, const char *shadow, verdicts *all) {
    for (form_id form = FIXED4; form <= FIXED8; form++) {
        figures ours = figures_of(report, form, shadow);
        for (form_id baseline = LISTED; baseline <= LOOP; baseline++)
            all->no_worse &= is_no_worse(gpu, ours, figures_of(report, baseline, shadow));
        all->fits &= !ours.spills;
        all->scalar &= !ours.vector_loads;
    }
    all->fits &= !figures_of(report, OWN, shadow).spills;
    all->fits &= !figures_of(report, SHARED, shadow).spills;
    all->scalar &= figures_of(report, SHARED, shadow).vector_loads <= 1; // the cluster's mask
}

static bool meets_goals(const survey *on) {
    bool met = true;
    for (size_t i = 0; i < TW_COUNT(goals); i++) {
        if (strcmp(goals[i].gpu, on->gpu) != 0)
            continue;
        json_t *report = on->reports[goals[i].precision];
        const char *name = precision_names[goals[i].precision];
        json_int_t four = figures_of(report, FIXED4, "sun").registers;
        json_int_t eight = figures_of(report, FIXED8, "sun").registers;
        json_int_t most = four > eight ? four : eight;
        met &= bench_target(
            tw_format(on->arena, "at most %d registers in %s", goals[i].most_registers, name),
            most <= goals[i].most_registers);
        if (goals[i].quarter_fewer)
            met &= bench_target(tw_format(on->arena, "25%% fewer than the list in %s", name),
                                4 * most <= 3 * figures_of(report, LISTED, "sun").registers);
    }
    return met;
}

bool bench_lighting(tw_arena *arena, const char *gpu) {
    const tw_mesa_gpu *phone = tw_find_mesa_gpu(gpu);
    survey on = {arena, gpu, .sun_only = phone && phone->driver->aarch64_only};
    measure(&on);
    printf("Lighting on %s: registers, against the list, waves or threads, instructions; ! spills\n"
           "  %-8s %-26s",
           gpu, "shadows", "lights");
    for (precision which = 0; which < PRECISION_COUNT; which++)
        if (on.reports[which])
            printf("  %23s ", precision_names[which]);
    printf("\n");
    verdicts all = {true, true, true};
    for (size_t i = 0; i < (on.sun_only ? 1 : TW_COUNT(shadows)); i++) {
        print_rows(&on, shadows[i]);
        for (precision which = 0; which < PRECISION_COUNT; which++)
            if (on.reports[which])
                judge(gpu, on.reports[which], shadows[i], &all);
    }
    bool met = bench_target("LIGHTS takes no more than the lists and the loop", all.no_worse);
    met &= bench_target("no spills", all.fits);
    if (!phone)
        met &= bench_target("no vector loads of light data", all.scalar);
    met &= meets_goals(&on);
    for (precision which = 0; which < PRECISION_COUNT; which++)
        json_decref(on.reports[which]);
    return met;
}
