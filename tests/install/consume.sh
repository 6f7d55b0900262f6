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
    for page in "$prefix"/share/doc/tilewright/{README,docs/*}.md; do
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

# expect_advice TEXT CMAKE_FLAG...: what CMake says on a system that has no library's headers.
expect_advice() {
    ! cmake "${@:2}" -B bare -DCMAKE_FIND_ROOT_PATH="$scratch/nothing" \
        -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY >log 2>&1 || fail "CMake found hidden headers"
    grep -F "$1" log || fail "CMake did not advise \"$1\": $(<log)"
}

# Prints the libraries that a program takes from outside a folder.
libraries_outside() {
    ldd "$2" | grep -F ' => ' | grep -vF " => $1" | awk '{print $1}' | sort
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
    "$prefix/bin/tilewright" init --template hlsl hlsl
    cmake -S hlsl -B hlsl/out -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build hlsl/out
    hlsl/out/game | grep forward
    expect_advice 'apt install libvulkan-dev libzstd-dev' -S starter -DCMAKE_PREFIX_PATH="$prefix"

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
    tarball="$scratch/from the tarball"
    mkdir "$tarball"
    tar -xzf tilewright-*.tar.gz -C "$tarball" --strip-components 1
    dpkg-deb --extract tilewright_*.deb deb
    dpkg-deb --field tilewright_*.deb Depends | grep libvulkan
    dpkg-deb --field tilewright_*.deb Recommends | grep 'cmake.*mesa-vulkan-drivers.*validation'
    for prefix in "$tarball" deb/usr; do
        "$prefix/bin/tilewright" compile "$source/examples/deferred/frame.yaml" -p android -o deferred.pack
        ls "$prefix"/include/tilewright/{tilewright,scene}.h "$prefix"/share/{tilewright/shaderlib/tw/lit.yaml,man/man1/tilewright.1} \
            "$prefix"/share/{bash-completion/completions/tilewright,fish/vendor_completions.d/tilewright.fish} \
            "$prefix"/share/doc/tilewright/licenses/{glslang-dev,Apache-2.0}
    done
    ls "$tarball"/share/{zsh/site-functions/_tilewright,doc/tilewright/licenses/libjansson4}
    # shellcheck disable=SC2016
    zsh -fc 'for folder in $fpath; do [[ ! -f deb$folder/_tilewright ]] || exit 0; done; exit 1' ||
        fail "Debian's zsh does not look where the .deb has its script"
    [[ ! -e deb/usr/lib/tilewright ]] || fail "the .deb has libraries that it should depend on"

    # The tarball needs nothing that Vulkan's loader and a driver do not bring, and hides none of it.
    driver=$(cc -print-file-name=libvulkan_lvp.so)
    libraries_outside "$tarball" "$tarball/bin/tilewright" >needed
    { libraries_outside "$tarball" "$driver" && printf '%s\n' lib{vulkan.so.1,X11.so.6,dl.so.2,pthread.so.0,rt.so.1}; } >brought
    ! grep -vxFf brought needed || fail "the tarball lacks those libraries"
    ! basename -a "$tarball"/lib*/tilewright/* | grep -xFf brought || fail "the tarball hides those libraries"
    ;;
setup)
    # As a user who lacks every package, and may not use sudo.
    mkdir bin
    cp -r "$source/scripts" .
    for program in apt-get cmake dpkg-query sudo; do
        ln -s /bin/false "bin/$program"
    done
    chmod -R a+rX .
    user=()
    ((EUID != 0)) || user=(setpriv --reuid nobody)
    ! PATH=$scratch/bin:$PATH "${user[@]}" scripts/setup 2>log || fail "scripts/setup went on"
    grep 'apt-get install .* cmake .* libshaderc-dev ' log || fail "it said: $(<log)"
    expect_advice "scripts/setup' packages" -S "$source"
    ;;
esac
