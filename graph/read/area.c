// An area is in pixels, unless one of its numbers can only be a fraction.
#include "graph/read/area.h"

#include "graph/read/messages.h"
#include "graph/values.h"

#include <math.h>
#include <string.h>

// Thirds that are written as decimals may add up to a little over 1.
#define SLACK 1e-4

static bool parse_fraction(tw_arena *arena, const char *text, double *value) {
    const char *slash = strchr(text, '/');
    double divisor = 1;
    if (slash && (!tw_parse_number(slash + 1, &divisor) || divisor <= 0))
        return false;
    if (!tw_parse_number(slash ? tw_copy(arena, text, (size_t)(slash - text)) : text, value))
        return false;
    *value /= divisor;
    return true;
}

static bool is_in_fractions(const tw_node *list) {
    for (uint32_t i = 0; i < 4; i++) {
        const char *text = tw_node_item(list, i)->text;
        double number = 0;
        if (strchr(text, '/') || (tw_parse_number(text, &number) && number != floor(number)))
            return true;
    }
    return false;
}

static void read_fractions(const tw_reader *reader, const tw_node *list, float *fractions) {
    for (uint32_t i = 0; i < 4; i++) {
        const tw_node *item = tw_node_item(list, i);
        double number = 0;
        if (!parse_fraction(reader->arena, item->text, &number) || number < 0 || number > 1 ||
            (i >= 2 && (float)number == 0)) {
            tw_report_expected(reader, item,
                               i < 2 ? "a fraction from 0 to 1 (an area is all pixels or all "
                                       "fractions)"
                                     : "a fraction over 0 and up to 1 (an area is all pixels or "
                                       "all fractions)");
            return;
        }
        fractions[i] = fabsf((float)number); // not -0
    }
    if (fractions[0] + fractions[2] > 1 + SLACK || fractions[1] + fractions[3] > 1 + SLACK)
        tw_report_hint(reader->diagnostics, list->at,
                       "the last two numbers are a width and a height, not edges",
                       TW_MESSAGE_FRACTIONS_OUTSIDE);
}

static void read_pixels(const tw_reader *reader, const tw_node *list, uint32_t *area) {
    for (uint32_t i = 0; i < 4; i++)
        area[i] = tw_read_integer(reader, tw_node_item(list, i), i >= 2, TW_MAX_IMAGE_SIZE, 1);
    if (!area[0] && !area[1] && area[2] == 1 && area[3] == 1 &&
        (strchr(tw_node_item(list, 2)->text, '.') || strchr(tw_node_item(list, 3)->text, '.')))
        tw_report_hint(reader->diagnostics, list->at,
                       "write `area: full` for all of the attachments", TW_MESSAGE_ONE_PIXEL_AREA);
}

void tw_read_area(const tw_reader *reader, const tw_node *node, tw_pass *pass) {
    if (!node)
        return;
    pass->has_area = true;
    pass->area_at = node->at;
    if (tw_node_is_word(node, "full"))
        pass->area_fractions[2] = pass->area_fractions[3] = 1;
    else if (tw_node_count(node) != 4)
        tw_report_expected(reader, node, "[x, y, width, height], or `full`");
    else if (is_in_fractions(node))
        read_fractions(reader, node, pass->area_fractions);
    else
        read_pixels(reader, node, pass->area);
}
