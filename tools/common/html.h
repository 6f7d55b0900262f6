// What the HTML pages share: escaping, the look, and tables that sort and filter.
#ifndef TW_TOOLS_COMMON_HTML_H
#define TW_TOOLS_COMMON_HTML_H

#include "support/text.h"

// Safe between tags and in a quoted attribute.
const char *tw_html_escape(tw_arena *arena, const char *text);

// Starts a page that loads nothing from elsewhere, up to its heading. `style` is more CSS; it can
// use the colours --ink, --faint, --line, --paper, --panel, --accent, --good and --bad.
void tw_html_begin(tw_text *page, const char *title, const char *style);

// Ends it. `script` is more JavaScript. Each <table class=sortable>, with a <thead> and a <tbody>,
// sorts by a click on a heading (by `data-value` where cells have it). One of more than
// TW_HTML_ROWS rows gets a filter and shows that many at a time: write the others as <tr hidden>.
void tw_html_end(tw_text *page, const char *script);

#define TW_HTML_ROWS 50

#endif
