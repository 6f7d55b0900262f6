#!/usr/bin/env bash
# run.sh PROGRAM: runs a program that was built with ThreadSanitizer, and fails at its first report.
set -euo pipefail
export TSAN_OPTIONS="halt_on_error=1 ${TSAN_OPTIONS:-}"

# Older versions of the sanitizer can't start where the kernel randomizes 32 bits of an address.
if setarch -R true 2>/dev/null; then
    exec setarch -R "$@"
fi
exec "$@"
