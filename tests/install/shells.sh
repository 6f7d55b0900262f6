#!/usr/bin/env bash
# shells.sh man|bash|zsh|fish|powershell BUILD: installs to a new user's ~/.local. Then it reads the
# man page, or presses Tab in that shell and sees what a stand-in for the command is given.
set -euo pipefail
way=$1 build=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset "${!XDG_@}" MANPATH ZDOTDIR
export HOME=$scratch/user TERM=xterm LC_ALL=C.UTF-8
mkdir "$HOME"
cmake --install "$build" --prefix "$HOME/.local" >/dev/null
export PATH=$HOME/.local/bin:$PATH
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

subcommands() { tilewright --help | sed -n 's/^  \([a-z]*\) .*/\1/p'; }
flags() { tilewright "$1" --help | sed -n 's/^  \(-.,\|   \) \(--[a-z-]*\) .*/\2/p'; }

if [[ $way == man ]]; then
    groff -man -ww -z "$(man -w tilewright)" 2>warnings
    MANWIDTH=80 man --warnings=w tilewright >page 2>>warnings
    [[ ! -s warnings ]] || fail "$(<warnings)"
    for name in $(subcommands); do
        sed -n "/^   tilewright $name\b/,/Examples:/p" page >section
        [[ -s section ]] || fail "the man page lacks $name"
        for flag in $(flags "$name"); do
            grep -qE -- "^ +(-., )?$flag( |$)" section || fail "the man page lacks $name $flag"
        done
        # They can be copied as they stand.
        while read -r example; do
            grep -qF -- "$example" page || fail "the man page lacks '$example'"
        done < <(tilewright "$name" --help | sed '1,/^Examples:/d')
    done
    exit
fi

# expect TYPED GIVEN: after TYPED and Tab, the command gets GIVEN, where commas end the arguments.
expect() {
    echo "tilewright $1" >>typed
    echo "$2" >>expected
}
expect 'expl' 'explain,'
expect '--vers' '--version,'
expect 'help aud' 'help,audit,'
expect 'completion z' 'completion,zsh,'
expect 'init --template d' 'init,--template,deferred,'
expect 'init --template=h' 'init,--template=hlsl,'
expect 'init -t f' 'init,-t,forward,'
expect 'init my' 'init,my folder,'
expect 'platforms app' 'platforms,apple-m1,'
expect 'compile our' 'compile,our frame.yaml,'
expect 'compile our\ f' 'compile,our frame.yaml,'
expect 'compile -q our' 'compile,-q,our frame.yaml,'
expect 'compile x -p mali-g6' 'compile,x,-p,mali-g610,'
expect 'compile x -p an' 'compile,x,-p,android,'
expect 'compile x --platform=desk' 'compile,x,--platform=desktop,'
expect 'compile x -p the' 'compile,x,-p,the phone.yaml,'
expect 'compile x -I my' 'compile,x,-I,my folder,'
expect 'compile x --cache=my' 'compile,x,--cache=my folder,'
expect 'compile x -j our' 'compile,x,-j,our,'
expect 'compile run --sch' 'compile,run,--schedule,'
expect 'compile x --set' 'compile,x,--set,'
expect 'explain x --format h' 'explain,x,--format,html,'
expect 'report x --format c' 'report,x,--format,csv,'
expect 'report x --registers van' 'report,x,--registers,vangogh,'
expect 'report x --against=old' 'report,x,--against=old.pack,'
expect 'audit x --gpu adreno-75' 'audit,x,--gpu,adreno-750,'
expect 'audit x --gpu mali-g6' 'audit,x,--gpu,mali-g6,'
expect 'run x --format B8G8R8A8_S' 'run,x,--format,B8G8R8A8_SRGB,'
expect 'run x --format D16' 'run,x,--format,D16,'
expect 'run x --set a=our' 'run,x,--set,a=our,'
expect 'run --set a=1 old' 'run,--set,a=1,old.pack,'
expect 'extract x --stage fr' 'extract,x,--stage,fragment,'
expect 'probe our' 'probe,our,'
# Every flag in --help, but for those that leave a choice without their last letter.
for name in $(subcommands); do
    all=$(flags "$name" && echo --help)
    for flag in $all; do
        (($(grep -c -- "^${flag%?}" <<<"$all") > 1)) || expect "$name ${flag%?}" "$name,$flag,"
    done
done
(($(wc -l <typed) > 100)) || fail "the flags were not found in --help"
[[ $way != powershell ]] || tilewright completion powershell >completion.ps1

mkdir -p stand-in 'work/my folder'
touch given work/{'my file','our frame.yaml','the phone.yaml',old.pack}
cat >stand-in/tilewright <<END
#!/bin/sh
echo "\$(printf '%s,' "\$@")" >>'$scratch/given'
END
chmod +x stand-in/tilewright
export PATH=$scratch/stand-in:$PATH
cd work

# Each line waits for the one before it, as a terminal holds only so much.
type_lines() {
    local line count=0 deadline=$((SECONDS + 300))
    while IFS= read -r line; do
        printf '%s\t\n' "$line"
        count=$((count + 1))
        until (($(wc -l <../given) >= count || SECONDS > deadline)); do sleep 0.01; done
    done <../typed
    echo exit
}

case $way in
bash)
    echo '. /usr/share/bash-completion/bash_completion' >~/.bashrc
    mkdir android # which must not make a folder of the platform's name
    ;;
zsh)
    # shellcheck disable=SC2016
    echo 'fpath=(~/.local/share/zsh/site-functions $fpath); autoload -U compinit; compinit -u' >~/.zshrc
    ;;
fish)
    mkdir -p ~/.local/share/fish/generated_completions # or it reads every man page
    ;;
esac
if [[ $way == powershell ]]; then
    sed -i 's/\\ /` /' ../typed
    # shellcheck disable=SC2016
    POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off pwsh -NoProfile -Command '. ../completion.ps1
        foreach ($line in Get-Content ../typed) {
            $found = try { TabExpansion2 $line $line.Length } catch { }
            if ($found.CompletionMatches.Count -eq 1) {
                $line = $line.Remove($found.ReplacementIndex) + $found.CompletionMatches[0].CompletionText
            }
            Invoke-Expression $line
        }' >../screen
else
    type_lines | SHELL=/bin/sh script --quiet --command "$way -i" /dev/null >../screen
fi
# Shells differ in how they end a folder, and in whether they end a flag with its '='.
sed 's|[/=],|,|g; s|\./||' ../given | diff ../expected - || fail "$way completed those differently"
