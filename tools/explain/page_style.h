// The plan page's own CSS and JavaScript.
#ifndef TW_TOOLS_EXPLAIN_PAGE_STYLE_H
#define TW_TOOLS_EXPLAIN_PAGE_STYLE_H

// clang-format off
static const char tw_plan_style[] =
    "body { padding-bottom: 110px }\n"
    ".totals, .steps { display: flex; flex-wrap: wrap; gap: 10px; margin: 10px 0 }\n"
    ".totals div, .step { background: var(--panel); border-radius: 8px; padding: 8px 12px }\n"
    ".totals b { display: block; font-size: 20px }\n"
    ".step { border: 1px solid var(--line); max-width: 100%; box-sizing: border-box }\n"
    ".step small { display: block; color: var(--faint) }\n"
    ".pass { display: inline-block; margin: 3px 3px 0 0; padding: 2px 9px; border-radius: 5px;\n"
    "  background: var(--accent); color: var(--paper); overflow-wrap: anywhere }\n"
    ".pass.out { background: none; color: var(--faint); border: 1px dashed }\n"
    ".async .pass { background: #7a5cc4; color: #fff } .step .wait { color: var(--ink) }\n"
    ".lanes { display: grid; grid-template-columns: max-content; gap: 10px; padding: 10px;\n"
    "  grid-auto-columns: minmax(180px, 1fr) } .lanes > b { align-self: center }\n"
    ".scroll { overflow: auto; max-height: 75vh; border: 1px solid var(--line) }\n"
    ".grid { border-spacing: 0; font-size: 12px; white-space: nowrap }\n"
    ".grid th { background: var(--panel); font-weight: 500; position: sticky; padding: 2px 8px }\n"
    ".grid th span { display: block; max-inline-size: 180px; overflow: hidden;\n"
    "  text-overflow: ellipsis } .grid tbody th span { margin-left: auto }\n"
    ".grid thead th { top: 0; writing-mode: vertical-rl; rotate: 180deg; text-align: left;\n"
    "  padding: 6px 0; min-width: 34px; z-index: 1 }\n"
    ".grid tbody th { left: 0; text-align: right } .grid thead .corner { left: 0; z-index: 2 }\n"
    ".grid thead .odd { background: var(--line) } .grid col.odd { background: var(--panel) }\n"
    ".grid td { text-align: center; padding: 2px; border-bottom: 1px solid var(--line) }\n"
    "i { font-style: normal; display: inline-block; min-width: 15px; border-radius: 3px;\n"
    "  color: #fff; text-align: center; margin: 0 1px }\n"
    ".tile, .none { background: #2a8c62 } .loaded, .fetched { background: #c98a12 }\n"
    ".stored { background: #d1503d } .sampled { background: #3d78d1 }\n"
    ".resolved { background: #b04f9e } .storage, .buffers { background: #7a5cc4 }\n"
    ".copied, .free { background: #7c8696 }\n"
    ".map { position: relative; height: 280px; margin: 6px 0 22px; background: var(--panel) }\n"
    ".map div { position: absolute; box-sizing: border-box; border: 1px solid var(--paper);\n"
    "  background: #3d78d1; color: #fff; font-size: 11px; padding: 0 4px; overflow: hidden }\n"
    ".map .lasting { background: #7c8696 }\n"
    ".map span { position: absolute; top: 100%; text-align: center; color: var(--faint) }\n"
    ".bars { display: grid; grid-template-columns: minmax(0, 260px) 1fr 80px; gap: 3px 10px }\n"
    ".bars > span { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }\n"
    ".bars div { display: flex } .bars i { margin: 0; border-radius: 0; min-width: 1px }\n"
    "[data-why] { cursor: help } [data-why]:hover, .pinned { outline: 2px solid var(--ink) }\n"
    "#why { position: fixed; inset: auto 0 0; z-index: 3; padding: 10px 24px; min-height: 42px;\n"
    "  background: var(--ink); color: var(--paper); white-space: pre-line }\n";

static const char tw_plan_script[] =
    "const why = document.getElementById('why'), idle = why.textContent;\n"
    "let pinned = null;\n"
    "const reason = event => event.target.closest('[data-why]');\n"
    "const tell = item => why.textContent = (item ?? pinned)?.dataset.why ?? idle;\n"
    "document.onmouseover = event => tell(reason(event));\n"
    "document.onclick = event => {\n"
    "  pinned?.classList.remove('pinned');\n"
    "  pinned = reason(event);\n"
    "  pinned?.classList.add('pinned');\n"
    "  tell(pinned);\n"
    "};\n";
// clang-format on

#endif
