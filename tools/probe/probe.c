// tilewright probe: writes a platform profile from what the installed device reports.
#include "tools/common/command.h"
#include "tools/gpu/gpu.h"
#include "tools/probe/profile.h"

static tw_exit probe(tw_invocation *call) {
    tw_gpu gpu;
    tw_text out = {call->arena};
    tw_gpu_options options = {.device_name = tw_argument(call, "--device")};
    bool opened = tw_gpu_open(&gpu, &options, call->diagnostics);
    if (opened)
        tw_write_profile(gpu.physical_device, gpu.api_version, &out);
    tw_gpu_close(&gpu);
    return opened ? tw_write_result(call, out.data, out.size) : TW_EXIT_FAILED;
}

static const tw_flag flags[] = {
    {"--output", "-o", "FILE", "where to write it (default: standard output)"},
    {"--device", NULL, "NAME", "a part of the device's name (default: the fastest kind)"},
    {0},
};

const tw_subcommand tw_probe_subcommand = {
    "probe",
    "Writes a platform profile from the installed device.",
    NULL,
    flags,
    "tilewright probe -o here.yaml && tilewright explain frame.yaml -p here.yaml\n",
    probe,
};
