# shellcheck shell=bash
# For tests of a program in a window. Its process is $program, and its output goes to the file log.
program='' patience=1200

# await COMMAND...: tries it up to $patience times, ten a second, while the program runs.
await() {
    for _ in $(seq "$patience"); do
        "$@" && return
        kill -0 "$program" || break
        sleep 0.1
    done
    echo "Never true: $*" >&2
    cat log >&2
    exit 1
}

find_window() {
    window=$(xdotool search --onlyvisible --name Minimal)
}

write_layer_settings() {
    cat >vk_layer_settings.txt <<END
khronos_validation.enables = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
khronos_validation.report_flags = error,warn,perf
khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG
END
}

# Fails if the program does, or if the validation layer said anything.
close_cleanly() {
    xdotool windowfocus --sync "$window" key Escape
    wait "$program" || { cat log >&2 && exit 1; }
    if grep -E 'VUID|SYNC-HAZARD|UNASSIGNED|Validation (Error|Performance)' log >&2; then
        exit 1
    fi
}
