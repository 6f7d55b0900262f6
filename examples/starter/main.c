// Opens the embedded pack and lists its passes. The guide in <tilewright/tilewright.h> goes on from
// here to a device, a graph and a frame loop.
#include <stdio.h>
#include <tilewright/tilewright.h>

#include "frame_pack.h"

static void print_message(void *user, tw_result result, const char *text) {
    (void)user;
    fprintf(stderr, "%s [%s]\n", text, tw_result_name(result));
}

int main(void) {
    tw_pack_desc desc = {sizeof desc, frame_pack, frame_pack_size, NULL, print_message, NULL};
    tw_pack *pack;
    if (tw_pack_open(&desc, &pack) != TW_RESULT_OK)
        return 1;
    printf("A pack for %s:", tw_pack_requirements(pack)->platform);
    for (uint32_t i = 0; i < tw_pack_count(pack, TW_ID_PASS); i++)
        printf(" %s", tw_pack_name(pack, TW_ID_PASS, tw_pack_id(pack, TW_ID_PASS, i)));
    printf("\n");
    tw_pack_close(pack);
    return 0;
}
