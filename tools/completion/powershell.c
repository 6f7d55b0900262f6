#include "tools/completion/offers.h"
#include "tools/completion/scripts.h"

// A row is a subcommand, a flag or '' for the operand, its alias, whether it takes a value, the
// words and paths to offer for that, and its help.
static const char opening[] =
    "# Written by `tilewright completion powershell`.\n"
    "Register-ArgumentCompleter -Native -CommandName tilewright, tilewright.exe -ScriptBlock {\n"
    "    param($word, $line, $cursor)\n"
    "    $rows = @(\n";

static const char closing[] =
    "    )\n"
    "    $typed = @($line.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } |\n"
    "        ForEach-Object { $_.Extent.Text })\n"
    "    $command = if ($typed.Count -gt 1) { $typed[1] } else { '' }\n"
    "    $before = $typed[-1]\n"
    "    $start = ''\n"
    "    if ($word -match '^(--[a-z-]+)=(.*)') {\n"
    "        $before, $start, $word = $Matches[1], \"$($Matches[1])=\", $Matches[2]\n"
    "    }\n"
    "    $rows = @($rows | Where-Object { $_.command -ceq $command })\n"
    "    $row = @($rows | Where-Object { $_.value -and $before -cin $_.flag, $_.alias }) +\n"
    "        @($rows | Where-Object { -not $_.flag }) | Select-Object -First 1\n"
    "    $found = @(if ($word.StartsWith('-')) {\n"
    "        $rows | Where-Object { $_.flag.StartsWith($word) } | ForEach-Object {\n"
    "            [Management.Automation.CompletionResult]::new(\n"
    "                $_.flag, $_.flag, 'ParameterName', $_.help)\n"
    "        }\n"
    "    } elseif ($row) {\n"
    "        $row.words -split ' ' | Where-Object { $_ -and $_.StartsWith($word) } |\n"
    "            ForEach-Object { $start + $_ }\n"
    "        if ($row.paths) {\n"
    "            [Management.Automation.CompletionCompleters]::CompleteFilename($word) |\n"
    "                Where-Object { $row.paths -eq 'files' -or $_.ResultType -ne 'ProviderItem' } "
    "|\n"
    "                ForEach-Object {\n"
    "                    [Management.Automation.CompletionResult]::new(\n"
    "                        $start + $_.CompletionText, $_.ListItemText, $_.ResultType, "
    "$_.ToolTip)\n"
    "                }\n"
    "        }\n"
    "    })\n"
    "    # Given nothing at all, PowerShell would offer files.\n"
    "    if ($found) { $found } else { '' }\n"
    "}\n";

static void print_row(const tw_invocation *call, const char *command, tw_flag flag, FILE *stream) {
    static const char *const paths[] = {
        [TW_OFFER_NO_PATHS] = "", [TW_OFFER_FILES] = "files", [TW_OFFER_FOLDERS] = "folders"};
    tw_offer offer = tw_offer_for(call, flag.value);
    fprintf(stream,
            "        @{command='%s'; flag='%s'; alias='%s'; value=$%s; words='%s'; paths='%s'; "
            "help='%s'}\n",
            command, flag.name, flag.alias ? flag.alias : "", flag.value ? "true" : "false",
            offer.words, paths[offer.paths], tw_escaped(call->arena, flag.help, "'", "'"));
}

void tw_print_powershell_completion(const tw_invocation *call, FILE *stream) {
    const tw_flag help = {"--help", NULL, NULL, "shows the flags and examples"};
    fputs(opening, stream);
    print_row(call, "", (tw_flag){"", NULL, "COMMAND", ""}, stream);
    print_row(call, "", (tw_flag){"--version", NULL, NULL, "the versions"}, stream);
    print_row(call, "", help, stream);
    for (const tw_subcommand *const *each = call->subcommands; *each; each++) {
        print_row(call, (*each)->name, (tw_flag){"", NULL, (*each)->operand, ""}, stream);
        print_row(call, (*each)->name, help, stream);
        for (const tw_flag *flag = (*each)->flags; flag->name; flag++)
            print_row(call, (*each)->name, *flag, stream);
    }
    fputs(closing, stream);
}
