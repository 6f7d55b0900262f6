#include "tools/common/html.h"

#include <string.h>

static const char shared_style[] =
    ":root { color-scheme: light dark; --ink: #1c2330; --faint: #5d6778; --line: #dde1e8;\n"
    "  --paper: #fff; --panel: #f4f6f9; --accent: #2f6fd0; --good: #1b7f4b; --bad: #c23b2e }\n"
    "@media (prefers-color-scheme: dark) { :root { --ink: #e4e8ef; --faint: #98a2b3;\n"
    "  --line: #333b49; --paper: #14181f; --panel: #1d232d; --accent: #6ea3f5; --good: #5cc48c;\n"
    "  --bad: #f08478 } }\n"
    "body { font: 14px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper);\n"
    "  max-width: 1280px; margin: 24px auto; padding: 0 24px }\n"
    "h1 { font-size: 22px; margin: 0 0 4px } h2 { font-size: 16px; margin: 28px 0 2px }\n"
    "p { margin: 0 0 8px; color: var(--faint) }\n"
    "input, button { font: inherit; margin: 6px 0; padding: 4px 10px }\n"
    ".sortable { border-collapse: collapse; width: 100% }\n"
    ".sortable th, .sortable td { padding: 4px 10px; text-align: left;\n"
    "  border-bottom: 1px solid var(--line) }\n"
    ".sortable th { position: sticky; top: 0; background: var(--panel); cursor: pointer;\n"
    "  white-space: nowrap }\n"
    ".sortable .number { text-align: right; white-space: nowrap;\n"
    "  font-variant-numeric: tabular-nums }\n"
    "[aria-sort=ascending]::after { content: ' \\2191' }\n"
    "[aria-sort=descending]::after { content: ' \\2193' }\n";

static const char shared_script[] =
    "for (const table of document.querySelectorAll('table.sortable')) {\n"
    "  const body = table.tBodies[0], rows = [...body.rows], headings = "
    "table.tHead.rows[0].cells;\n"
    "  const filter = document.createElement('input'), more = document.createElement('button');\n"
    "  const texts = new Map(rows.map(row =>\n"
    "    [row, [...row.cells].map(cell => cell.textContent).join(' ').toLowerCase()]));\n"
    "  let limit = pageRows;\n"
    "  const show = () => {\n"
    "    const words = filter.value.toLowerCase().split(' ');\n"
    "    const found = rows.filter(row => words.every(word => texts.get(row).includes(word)));\n"
    "    body.replaceChildren(...found.slice(0, limit));\n"
    "    for (const row of body.rows) row.hidden = false;\n"
    "    more.hidden = found.length <= limit;\n"
    "    more.textContent = `Show more (${limit} of ${found.length})`;\n"
    "  };\n"
    "  for (const heading of headings) {\n"
    "    heading.tabIndex = 0;\n"
    "    heading.onkeydown = event => { if (event.key == 'Enter') heading.click(); };\n"
    "    heading.onclick = () => {\n"
    "      const numeric = heading.classList.contains('number'), was = heading.ariaSort;\n"
    "      const sign = (was ? was == 'ascending' : numeric) ? -1 : 1;\n"
    "      const keys = new Map(rows.map(row => {\n"
    "        const cell = row.cells[heading.cellIndex];\n"
    "        return [row, numeric ? +(cell.dataset.value ?? cell.textContent) : "
    "cell.textContent];\n"
    "      }));\n"
    "      rows.sort((a, b) => sign * ((keys.get(a) > keys.get(b)) - (keys.get(a) < "
    "keys.get(b))));\n"
    "      for (const other of headings) other.ariaSort = null;\n"
    "      heading.ariaSort = sign < 0 ? 'descending' : 'ascending';\n"
    "      show();\n"
    "    };\n"
    "  }\n"
    "  if (rows.length <= pageRows) continue;\n"
    "  filter.placeholder = filter.ariaLabel = 'Filter';\n"
    "  filter.oninput = () => { limit = pageRows; show(); };\n"
    "  more.onclick = () => { limit *= 4; show(); };\n"
    "  table.before(filter);\n"
    "  table.after(more);\n"
    "  show();\n"
    "}\n";

const char *tw_html_escape(tw_arena *arena, const char *text) {
    static const char special[] = "&<>\"'";
    if (!strpbrk(text, special))
        return text;
    tw_text escaped = {arena};
    for (; *text; text++) {
        if (strchr(special, *text))
            tw_append(&escaped, "&#%d;", *text);
        else
            tw_append_bytes(&escaped, text, 1);
    }
    return escaped.data;
}

void tw_html_begin(tw_text *page, const char *title, const char *style) {
    title = tw_html_escape(page->arena, title);
    tw_append(page,
              "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
              "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
              "<title>%s</title>\n<style>\n%s%s</style>\n<body>\n<h1>%s</h1>\n",
              title, shared_style, style, title);
}

void tw_html_end(tw_text *page, const char *script) {
    tw_append(page, "<script>\nconst pageRows = %d;\n%s%s</script>\n</body>\n</html>\n",
              TW_HTML_ROWS, shared_script, script);
}
