// `tilewright run`: draws a pack's frame, to a file or in a window.
#include "graph/format.h"
#include "tools/common/command.h"
#include "tools/run/player.h"
#include "tools/run/sizes.h"
#include "tools/run/values.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FRAMES 100000000
#define MAX_SUPERSAMPLING 8

#define BACKENDS(X)                          \
    X(TW_BACKEND_RENDER_PASS, "render-pass") \
    X(TW_BACKEND_DYNAMIC, "dynamic") X(TW_BACKEND_LOCAL_READ, "local-read")
#define QUARTER_TURNS(X) X(0, "0") X(1, "90") X(2, "180") X(3, "270")

static const tw_flag flags[] = {
    {"--output", "-o", "IMAGE.png", "where to write the last frame's present image"},
    {"--extent", NULL, "WxH", "the output extent, upright (default: the pack's)"},
    {"--resize", NULL, "WxH@FRAME", "another extent, from a frame on; may be repeated"},
    {"--rotate", NULL, TW_CHOICES(QUARTER_TURNS),
     "draws pre-rotated, and writes the picture upright again"},
    {"--format", NULL, "FORMAT", "the swapchain's format (default: the pack's)"},
    {"--supersample", NULL, "N", "draws N times as wide and high, and shrinks the picture"},
    {"--frames", NULL, "N", "how many frames to draw (default: 1, or until the window closes)"},
    {"--set", NULL, "OPTION=V[@FRAME]", "an option's value, from a frame on; may be repeated"},
    {"--prepare", NULL, "SETTINGS", "prepares a setting, such as a=1,b=2, first; may be repeated"},
    {"--scale", NULL, "NAME=V[@FRAME]", "lowers a named scale, from a frame on"},
    {"--skip", NULL, "PASS[@FRAME]", "skips a skippable pass or group, in one frame or in all"},
    {"--turns", NULL, "NAME=N[@FRAME]", "how many turns of a repeat run, from a frame on"},
    {"--area", NULL, "PASS=X,Y,W,H[@FRAME]",
     "a pass's area, as pixels or fractions, from a frame on"},
    {"--clear", NULL, "RESOURCE=R,G,B,A[@FRAME]", "a resource's clear value, from a frame on"},
    {"--dispatch", NULL, "PASS=X,Y,Z[@FRAME]", "a compute pass's group counts, from a frame on"},
    {"--size", NULL, "RESOURCE=SIZE[@FRAME]",
     "the bytes or WxH of a resizable resource, from a frame on"},
    {"--scene", NULL, "FILE", "the scene that `draw` passes show (default: a built-in one)"},
    {"--validate", NULL, NULL, "fails on any message from the Vulkan validation layer"},
    {"--poison", NULL, NULL, "fills what the plan calls undefined with garbage"},
    {"--backend", NULL, TW_CHOICES(BACKENDS), "how to record render passes"},
    {"--async-queue", NULL, NULL, "submits passes with `queue: async` to a second queue"},
    {"--save", NULL, "RESOURCE=FILE", "writes the bytes of a resource that outlives the frame"},
    {"--dump", NULL, "DIR", "writes every image of the last frame as a PNG"},
    {"--statistics", NULL, NULL, "prints what the graph made and holds, as JSON"},
    {"--window", NULL, NULL, "shows the frame live, and reloads the pack when it changes"},
    {"--device", NULL, "NAME", "a part of the device's name (default: a GPU, if there is one)"},
    {0},
};

typedef enum setting_parts { HAS_VALUE = 1, MAY_HAVE_FRAME = 2 } setting_parts;

static bool parse_frame(const char *text, uint32_t *frame) {
    char *end = NULL;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    *frame = (uint32_t)number;
    return *text >= '0' && *text <= '9' && !*end && !errno && number <= MAX_FRAMES;
}

static bool parse_setting(char *text, unsigned parts, tw_run_setting *setting) {
    *setting = (tw_run_setting){text, NULL, TW_NONE};
    char *at = parts & MAY_HAVE_FRAME ? strrchr(text, '@') : NULL;
    if (at) {
        *at = '\0';
        if (!parse_frame(at + 1, &setting->frame))
            return false;
    }
    char *equals = strchr(text, '=');
    if (equals) {
        *equals = '\0';
        setting->value = equals + 1;
    }
    return *text && (parts & HAS_VALUE ? equals && equals[1] : !equals);
}

static bool parse_settings(tw_invocation *call, const char *flag, unsigned parts, const char *form,
                           tw_run_setting_list *list) {
    tw_strings values = tw_arguments(call, flag);
    for (uint32_t i = 0; i < values.count; i++) {
        char *text = tw_format(call->arena, "%s", values.items[i]);
        if (!parse_setting(text, parts, TW_PUSH(call->arena, list))) {
            tw_usage_error(call, "%s takes %s, not '%s'", flag, form, values.items[i]);
            return false;
        }
    }
    return true;
}

static bool check_scales(tw_invocation *call, const tw_run_setting_list *scales) {
    for (uint32_t i = 0; i < scales->count; i++) {
        char *end = NULL;
        if (!(strtod(scales->items[i].value, &end) > 0) || *end) {
            tw_usage_error(call, "--scale takes a number above 0, not '%s'",
                           scales->items[i].value);
            return false;
        }
    }
    return true;
}

static bool read_resizes(tw_invocation *call, tw_run_settings *settings) {
    tw_run_setting_list list = {0};
    if (!parse_settings(call, "--resize", MAY_HAVE_FRAME, "WxH@FRAME", &list))
        return false;
    for (uint32_t i = 0; i < list.count; i++) {
        tw_run_resize *resize = TW_PUSH(call->arena, &settings->resizes);
        resize->frame = list.items[i].frame == TW_NONE ? 0 : list.items[i].frame;
        if (!tw_parse_extent(call, "--resize", list.items[i].name, resize->extent))
            return false;
    }
    return true;
}

static bool check_turns(tw_invocation *call, const tw_run_setting_list *turns) {
    for (uint32_t i = 0, count; i < turns->count; i++) {
        if (!parse_frame(turns->items[i].value, &count)) {
            tw_usage_error(call, "--turns takes a whole number, not '%s'", turns->items[i].value);
            return false;
        }
    }
    return true;
}

static bool read_sizes(tw_invocation *call, tw_run_setting_list *sizes) {
    if (!parse_settings(call, "--size", HAS_VALUE | MAY_HAVE_FRAME, "RESOURCE=SIZE[@FRAME]", sizes))
        return false;
    for (uint32_t i = 0; i < sizes->count; i++) {
        if (!tw_parse_run_size(sizes->items[i].value, &(tw_run_size){0})) {
            tw_usage_error(call,
                           "--size takes bytes, as in 64KiB, or an extent, as in 640x360, not '%s'",
                           sizes->items[i].value);
            return false;
        }
    }
    return true;
}

static bool read_format(tw_invocation *call, VkFormat *format) {
    const char *name = tw_argument(call, "--format");
    if (!name)
        return true;
    const tw_format_info *info = tw_format_named(name);
    if (info && tw_suits_screen(info)) {
        *format = info->format;
        return true;
    }
    tw_usage_error(call,
                   "--format takes a colour format that a screen can have, such as "
                   "B8G8R8A8_UNORM, not '%s'",
                   name);
    return false;
}

static bool read_settings(tw_invocation *call, tw_run_settings *settings) {
    *settings = (tw_run_settings){.pack = call->operand,
                                  .scene = tw_argument(call, "--scene"),
                                  .picture = tw_argument(call, "--output"),
                                  .dump = tw_argument(call, "--dump"),
                                  .device = tw_argument(call, "--device"),
                                  .frames = tw_argument(call, "--window") ? 0 : 1,
                                  .supersampling = 1,
                                  .quarter_turns = TW_CHOSEN(call, "--rotate", QUARTER_TURNS),
                                  .prepared = tw_arguments(call, "--prepare"),
                                  .statistics = tw_argument(call, "--statistics"),
                                  .validate = tw_argument(call, "--validate"),
                                  .poison = tw_argument(call, "--poison"),
                                  .async_queue = tw_argument(call, "--async-queue")};
    if (tw_argument(call, "--backend"))
        settings->backend = TW_CHOSEN(call, "--backend", BACKENDS);
    unsigned timed = HAS_VALUE | MAY_HAVE_FRAME;
    return tw_extent_argument(call, "--extent", settings->extent) &&
           tw_number_argument(call, "--frames", 1, MAX_FRAMES, &settings->frames) &&
           tw_number_argument(call, "--supersample", 1, MAX_SUPERSAMPLING,
                              &settings->supersampling) &&
           parse_settings(call, "--set", timed, "OPTION=V or OPTION=V@FRAME", &settings->options) &&
           parse_settings(call, "--scale", timed, "NAME=V or NAME=V@FRAME", &settings->scales) &&
           parse_settings(call, "--turns", timed, "NAME=N or NAME=N@FRAME", &settings->turns) &&
           check_turns(call, &settings->turns) &&
           parse_settings(call, "--skip", MAY_HAVE_FRAME, "PASS or PASS@FRAME", &settings->skips) &&
           parse_settings(call, "--area", timed, "PASS=X,Y,W,H[@FRAME]", &settings->areas) &&
           parse_settings(call, "--clear", timed, "RESOURCE=R,G,B,A[@FRAME]", &settings->clears) &&
           parse_settings(call, "--dispatch", timed, "PASS=X,Y,Z[@FRAME]", &settings->dispatches) &&
           tw_check_value_flags(call, settings) &&
           parse_settings(call, "--save", HAS_VALUE, "RESOURCE=FILE", &settings->saves) &&
           check_scales(call, &settings->scales) && read_resizes(call, settings) &&
           read_sizes(call, &settings->sizes) && read_format(call, &settings->format);
}

static tw_exit run(tw_invocation *call) {
    tw_run_settings settings;
    if (!read_settings(call, &settings))
        return TW_EXIT_USAGE;
    bool writes = settings.picture || settings.dump || settings.saves.count;
    bool windowed = tw_argument(call, "--window");
    if (windowed && writes)
        return tw_usage_error(call, "--window goes with none of --output, --dump and --save");
    if (windowed && (settings.quarter_turns || settings.format || settings.resizes.count))
        return tw_usage_error(call,
                              "a window has its own rotation and format, and is resized by hand");
    if (settings.supersampling > 1 && !settings.picture)
        return tw_usage_error(call, "--supersample needs --output");
    if (windowed && settings.statistics)
        return tw_usage_error(call, "--window does not go with --statistics");
    if (!windowed && !writes && !settings.statistics)
        return tw_usage_error(call, "give --output, or one of --window, --dump and --save");

    tw_player player = {call->arena, call->diagnostics, &settings};
    bool done = windowed ? tw_run_in_window(&player) : tw_run_headless(&player);
    return done ? TW_EXIT_OK : TW_EXIT_FAILED;
}

const tw_subcommand tw_run_subcommand = {
    .name = "run",
    .summary = "Draws a pack's frame, to a PNG or in a window.",
    .operand = "PACK",
    .flags = flags,
    .examples = "tilewright run frame.pack -o frame.png --validate --poison\n"
                "tilewright run frame.pack --scene town.yaml --window\n",
    .run = run,
};
