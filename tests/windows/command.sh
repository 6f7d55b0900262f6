#!/usr/bin/env bash
# command.sh PACKAGE LIBRARIES [CHECK]...: uses the unpacked Windows package under Wine, and holds it
# to the command in build/. scripts/windows runs it, on a display and through scripts/with-wine.
set -Eeuo pipefail
shopt -s inherit_errexit
trap 'echo "${BASH_SOURCE[0]}:$LINENO: this failed: $BASH_COMMAND" >&2' ERR

source=$(realpath "$(dirname "$0")/../..") package=$1 libraries=$2/libraries
scratch=$(mktemp -d) drive=$WINEPREFIX/dosdevices/t: started=()
trap 'kill "${started[@]}" 2>/dev/null || true; rm -rf "$scratch" "$drive"' EXIT
ln -sfn "$scratch" "$drive"
export XDG_CACHE_HOME=$scratch/linux-cache GALLIVM_PERF=nopt
rm -rf "$WINEPREFIX"/drive_c/users/*/AppData/Local/tilewright
foreign='déjà 日本'

windows() { wine "$package/bin/tilewright.exe" "$@"; }
linux() { "$source/build/tilewright" "$@"; }

# refuses ID ARGUMENT...
refuses() {
    if windows "${@:2}" 2>errors; then false; fi
    grep -qF "[$1]" errors || { cat errors && false; }
}

# Waits up to a minute for a command to succeed.
eventually() {
    for _ in {1..600}; do
        if "$@" &>/dev/null; then return; fi
        sleep 0.1
    done
    "$@"
}

starter() { windows init "${1:-.}" >/dev/null; }

# is_current PACK [FOLDER]: whether it is the pack that Linux makes of the starter there now.
is_current() {
    linux compile "${2:-.}/frame.yaml" -p mali-g76 -q -o "$scratch/expected.pack"
    cmp "$1" "$scratch/expected.pack"
}

edit() { sed -i 's/^void main() {/&\n    if (gl_FragCoord.x < 1.5) discard;/' "$1"; }

# same_pack ARGUMENT...: in the current folder, with the header too.
same_pack() {
    local system
    for system in windows linux; do
        $system compile "$@" -q -o "$scratch/$system.pack" --header "$scratch/$system.h" \
            --prefix frame 2>"$scratch/$system.log" || { cat "$scratch/$system.log" && false; }
    done
    for kind in pack h log; do
        cmp "$scratch"/{windows,linux}.$kind
    done
}

check_examples() {
    local frame platform count=0
    while read -r frame; do
        for platform in desktop mali-g76 adreno-750; do
            echo "  ${frame#"$source/"} for $platform"
            (cd "${frame%/*}" && same_pack "${frame##*/}" -p $platform --no-registers)
            count=$((count + 1))
        done
    done < <(find "$source/examples" -name frame.yaml ! -path '*/templates/*' | sort)
    ((count >= 21))
    for frame in forward deferred; do
        windows init $frame --template $frame >log
        (cd $frame && same_pack frame.yaml -p android --no-registers)
    done
    (cd "$source/examples/hlsl" && same_pack frame.yaml -p apple-m1 --debug)
}

# These go to standard output, which must not gain carriage returns.
check_reports() {
    cp -R "$source/examples/deferred/." .
    linux compile frame.yaml -p mali-g76 -q -o frame.pack
    local line
    for line in 'explain frame.yaml -p mali-g76 --format '{text,json,html} 'report frame.pack' \
        'report frame.pack --format html' platforms schema; do
        # shellcheck disable=SC2086
        { linux $line >expected; windows $line | cmp - expected; }
    done
}

check_extract() {
    starter
    linux compile frame.yaml -p mali-g76 -q -o frame.pack
    local language system
    for language in spirv glsl-es msl hlsl; do
        for system in windows linux; do
            $system extract frame.pack --shader tonemap.frag --stage fragment --as $language \
                -o $system.out >log
        done
        cmp windows.out linux.out
    done
    windows compile frame.yaml -p mali-g76 -q -o NUL
    [[ ! -e NUL ]]
}

check_paths() {
    local folder=$foreign
    while ((${#folder} < 300)); do folder+="/$foreign and a long name"; done
    for folder in "$foreign" "$folder"; do
        local spelt="T:\\paths\\${folder//\//\\}"
        starter "$spelt"
        mkdir "$folder/include"
        mv "$folder/tonemap.frag" "$folder/include/ü.glsl"
        printf '#version 450\n#include <ü.glsl>\n' >"$folder/tonemap.frag"
        sed -i '/^#version/d' "$folder/include/ü.glsl"
        windows compile "$spelt\\frame.yaml" -p mali-g76 -I "$spelt\\include\\" -o "$spelt\\é.pack" \
            --cache "$spelt\\cache" | grep -F "$folder/é.pack"
        linux compile "$folder/frame.yaml" -p mali-g76 -I "$folder/include" -q -o expected
        cmp "$folder/é.pack" expected
    done >/dev/null
    starter plain
    (cd plain && windows compile T:frame.yaml -p mali-g76 -q -o '\\?\T:\paths\plain.pack')
    is_current plain.pack plain
}

check_spelling() {
    starter
    mkdir shaders
    mv scene.frag shaders/
    sed -i 's|scene.frag|Shaders\\SCENE.frag|' frame.yaml
    printf '#pragma once\nfloat once() { return 1.0; }\n' >shaders/once.glsl
    sed -i '1a #include "once.glsl"\n#include "..\\SHADERS\\Once.glsl"' shaders/scene.frag
    windows compile FRAME.YAML -p mali-g76 -q -o frame.pack
    refuses output-clash compile frame.yaml -p mali-g76 -o FRAME.yaml
    refuses output-clash compile frame.yaml -p mali-g76 -o É.pack --header é.PACK
    refuses file-exists init .
    refuses cannot-read compile "$foreign.yaml" -p mali-g76 -o frame.pack
    grep -qF "$foreign.yaml" errors
}

# A checkout with CRLF line endings gives the pack of one without.
check_line_endings() {
    local example
    for example in hlsl dungeon; do
        cp -R "$source/examples/$example" .
        (cd $example && linux compile frame.yaml -p desktop --no-registers -q -o ../expected)
        sed -i 's/$/\r/' $example/*
        (cd $example && windows compile frame.yaml -p desktop --no-registers -q -o ../crlf.pack)
        cmp crlf.pack expected
    done
}

check_cache() {
    cp -R "$source/examples/hlsl/." .
    local line=(compile frame.yaml -p mali-g71 --no-registers) shard
    windows "${line[@]}" -o cold.pack -j 8 >/dev/null
    compgen -G "$WINEPREFIX/drive_c/users/*/AppData/Local/tilewright/shaders/*.entries" >/dev/null
    windows "${line[@]}" -o warm.pack | grep -F ' 0 compiled' >/dev/null
    cmp cold.pack warm.pack
    for shard in 1 2 3; do
        windows "${line[@]}" -q --cache shared --shard $shard/3 &
        started+=($!)
    done
    for shard in "${started[@]}"; do wait "$shard"; done
    started=()
    windows "${line[@]}" -q --cache shared -o shards.pack
    cmp cold.pack shards.pack
}

check_failures() {
    starter
    windows compile frame.yaml -p mali-g76 -q -o frame.pack
    cp frame.pack before
    edit scene.frag
    refuses cannot-write compile frame.yaml -p mali-g76 -o frame.pack --header 'missing\frame.h'
    cmp frame.pack before
    [[ ! $(find . -name '*.tmp') ]]
    refuses needs-linux audit frame.pack --gpu adreno-640
    refuses needs-linux report frame.pack --registers navi21
    refuses needs-linux report frame.pack --registers mali-g610
    # glslang faults after it reports this.
    echo 'float4 main(float f : A) : SV_Target { return f > 0 ? 1 : unknown; }' >scene.hlsl
    sed -i s/scene.frag/scene.hlsl/ frame.yaml
    refuses hlsl-error compile frame.yaml -p mali-g76 -o frame.pack
    grep -q 'scene.hlsl:1:.*unknown' errors
}

check_compiler() {
    starter
    sed -i '1a #extension GL_GOOGLE_include_directive : require
            s/<\(tw.*\)>/"\1"/' ./*.frag
    mkdir "$foreign"
    cp "$libraries/glslangValidator.exe" "$foreign/"
    linux compile frame.yaml -p mali-g76 -q -o expected --compiler frag=glslangValidator 2>log
    windows compile frame.yaml -p mali-g76 -q -o named.pack --no-cache \
        --compiler "frag=\"T:\\compiler\\$foreign\\glslangValidator.exe\"" 2>log
    WINEPATH="T:\\compiler\\$foreign" windows compile frame.yaml -p mali-g76 -q -o found.pack \
        --no-cache --compiler frag=glslangValidator 2>log
    cmp named.pack expected
    cmp found.pack expected
    refuses no-compiler compile frame.yaml -p mali-g76 -o x.pack --compiler frag=glslangValidator
    sed -i '2i oops' scene.frag
    refuses compiler-failed compile frame.yaml -p mali-g76 -o x.pack \
        --compiler "frag='$foreign\\glslangValidator'"
    grep -q '^scene.frag:[23]:' errors
    [[ ! $(find "$WINEPREFIX/drive_c" -name 'tilewright-*') ]]
}

has_watched() { (($(grep -c Watching log) >= $1)); }

check_watch() {
    starter
    wine "$package/bin/tilewright.exe" compile 'T:\watch\frame.yaml' -p mali-g76 -o frame.pack \
        --watch &>log &
    started=($!)
    eventually has_watched 1
    edit scene.frag
    eventually has_watched 2
    is_current frame.pack
    mv tonemap.frag away
    eventually grep cannot-read log
    edit away
    mv away tonemap.frag
    eventually is_current frame.pack
    kill "${started[@]}"
    wait "${started[@]}" || true
    started=()
}

# follows_edits PACK FOLDER BUILD_COMMAND...
follows_edits() {
    "${@:3}" >log
    is_current "$1" "$2"
    "${@:3}" | grep 'no work to do' >log
    edit "$2/vignette.frag"
    "${@:3}" >log
    is_current "$1" "$2"
    "${@:3}" | grep 'no work to do' >log
}

# Ninja for Windows reads drive letters, blanks and other scripts in the depfile.
check_depfile() {
    starter "$foreign"
    mkdir build
    cp "$package/bin/tilewright.exe" .
    cat >build/build.ninja <<END
rule pack
  command = ..\\tilewright.exe compile "T:\\depfile\\$foreign\\frame.yaml" -p mali-g76 -o \$out --depfile frame.d
  depfile = frame.d
  deps = gcc
build T\$:/depfile/build/frame.pack: pack
END
    follows_edits build/frame.pack "$foreign" wine "$libraries/ninja.exe" -C build
}

# The host's CMake builds the starter's game from the package. It knows no drives, so the command's
# wrapper takes T: out of the depfile.
check_add_pack() {
    starter "$foreign"
    cat >tilewright <<END
#!/bin/sh
wine '$package/bin/tilewright.exe' "\$@" && sed -i 's|T:/|$scratch/|' '$PWD/build/game.packs/frame.d'
END
    chmod +x tilewright
    cmake -S "$foreign" -B build -G Ninja --toolchain "$source/cmake/windows/toolchain.cmake" \
        -DCMAKE_FIND_ROOT_PATH="$package" -DTW_vulkan_headers_INCLUDE_DIR="$libraries/../include" \
        -DTILEWRIGHT_EXECUTABLE="$PWD/tilewright" >log
    follows_edits build/game.packs/frame.pack "$foreign" cmake --build build
    wine build/game.exe | grep tonemap >log
}

# `script` gives Wine a terminal, on which it makes a console.
check_console() {
    local line="wine '$package/bin/tilewright.exe' compile '$foreign.yaml' -p desktop -o frame.pack"
    script -qc "stty cols 200 rows 50; $line" log </dev/null >/dev/null
    grep -aqF 'déjà' log
    grep -aqF '日本' log
}

# Wine's Vulkan draws with the host's driver.
check_drawing() {
    local example
    for example in deferred hlsl; do
        linux compile "$source/examples/$example/frame.yaml" -p mali-g76 --no-registers -q -o frame.pack
        for system in windows linux; do
            $system run frame.pack --extent 160x90 -o $system.png >log
        done
        cmp windows.png linux.png
    done
    windows run frame.pack --extent 160x90 --window --frames 3 | grep 'showing 160x90' >log
    WINEDLLOVERRIDES+=';vulkan-1=' refuses no-device run frame.pack -o frame.png
}

checks=("${@:3}")
((${#checks[@]})) || mapfile -t checks < <(sed -n 's/^check_\(.*\)() {$/\1/p' "$0")
for check in "${checks[@]}"; do
    echo "Under Wine: $check"
    mkdir "$scratch/$check"
    cd "$scratch/$check"
    "check_$check"
done
