#!/usr/bin/env bash
# consume.sh WAY SOURCE BUILD: uses Tilewright from outside its tree, in folders with spaces.
set -euo pipefail
way=$1 source=$2 build=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

install_and_move() {
    cmake --install "$build" --prefix "$scratch/first" >/dev/null
    prefix="$scratch/moved here"
    mv first "$prefix"
}

check_guide_links() {
    local page link
    for page in "$prefix"/share/doc/tilewright/{README,docs/{tutorial,building,runtime,scene,scene-files}}.md; do
        while read -r link; do
            [[ $link == http* || -e $(dirname "$page")/$link ]] || fail "$page links to $link"
        done < <(grep -oP '\]\(\K[^)#]+' "$page")
    done
}

commit_source() {
    mkdir repository
    tar -C "$source" --exclude=.git --exclude='./build*' -cf - . | tar -C repository -xf -
    git -C repository init --quiet --initial-branch main
    git -C repository add --all
    git -C repository -c user.name=test -c user.email=test@example.invalid commit --quiet -m source
}

# consume LANGUAGE GENERATOR [CMAKE_FLAG]...
consume() {
    local game="$scratch/my $1 game"
    "$build/tilewright" init "$game" >/dev/null
    cp "$source/tests/install/consumer/CMakeLists.txt" "$game"
    mkdir "$game/more shaders"
    echo '#define GAIN 1.0' >"$game/more shaders/gain.glsl"
    sed -i 's/^#include <tw.*/&\n#include <gain.glsl>/; s/TW_READ(hdr)/GAIN * &/' "$game/tonemap.frag"
    sed -i 's/^#include "frame_pack.h"/&\n#include "frame.h"\n#include "phone.h"/' "$game/main.c"
    [[ $1 == C ]] || mv "$game/main.c" "$game/main.cpp"

    cmake -S "$game" -B "$game/out" -G "$2" -DLANGUAGE="$1" "${@:3}"
    cmake --build "$game/out" --parallel 2
    [[ $("$game/out/game") == "A pack for mali-g76:"*tonemap* ]] || fail "the game didn't open its pack"
    [[ -s "$game/out/assets/a phone.pack" ]] || fail "there is no second pack"

    cmake --build "$game/out" >log
    ! grep -E 'Compiling|Building|Linking|Generating' log || fail "a second build did something"

    cp "$game/out/game" before
    sleep 1
    echo '#define GAIN 2.0' >"$game/more shaders/gain.glsl"
    cmake --build "$game/out" | tee log
    ! cmp -s before "$game/out/game" || fail "editing an include didn't rebuild the game"
    grep -A2 'a phone.pack: ' log | grep ' 0 compiled' || fail "the shards left work to do"
}

case $way in
find_package)
    install_and_move
    check_guide_links
    consume C Ninja -DCMAKE_PREFIX_PATH="$prefix"
    consume CXX "Unix Makefiles" -DCMAKE_PREFIX_PATH="$prefix"
    "$prefix/bin/tilewright" init starter
    cmake -S starter -B starter/out -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build starter/out
    starter/out/game

    flags=$(PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name tilewright.pc)") \
        pkg-config --cflags --libs tilewright)
    # pkg-config escapes the spaces in its flags, which xargs understands.
    xargs cc -o plain -Istarter/out/game.packs starter/main.c starter/out/game.packs/frame_pack.c \
        <<<"$flags"
    ./plain
    ;;
fetch_content)
    commit_source
    consume CXX Ninja -DREPOSITORY="file://$scratch/repository" \
        -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DTILEWRIGHT_WERROR=ON
    ;;
cross)
    commit_source
    consume C "Unix Makefiles" -DREPOSITORY="file://$scratch/repository" \
        -DCMAKE_SYSTEM_NAME=Linux -DTILEWRIGHT_EXECUTABLE="$build/tilewright"
    ! grep -iE 'shaderc|glslang|yaml|jansson|CXX_COMPILER' "my C game/out/CMakeCache.txt" ||
        fail "the runtime alone looked for the compiler's tools"
    ;;
packages)
    cpack --config "$build/CPackConfig.cmake" -B .
    mkdir unpacked
    tar -xzf tilewright-*.tar.gz -C unpacked --strip-components 1
    dpkg-deb --extract tilewright_*.deb unpacked
    dpkg-deb --field tilewright_*.deb Depends | grep libvulkan
    for command in unpacked/bin/tilewright unpacked/usr/bin/tilewright; do
        $command compile "$source/examples/deferred/frame.yaml" -p android -o deferred.pack
    done
    ls unpacked/usr/include/tilewright/{tilewright,scene}.h unpacked/share/tilewright/shaderlib/tw/*
    ;;
esac
