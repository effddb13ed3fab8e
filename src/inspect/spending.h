/* What a frame's estimated time was spent on. */
#ifndef INSPECT_SPENDING_H
#define INSPECT_SPENDING_H

#include "inspect/frame.h"

struct inspect_spender {
    uint64_t texture;     /* a key, or INSPECT_NO_KEY */
    uint32_t scene, draw; /* the dearest of its draws */
    uint32_t draws;
    uint64_t primitives, shaded, clocks;
};

/* Zeroed, it is empty. Release it with free(spenders.items). */
typedef ARRAY(struct inspect_spender) inspect_spenders;

/*
 * Replaces the list with the draws of an observed frame, or with one item for each texture, the
 * dearest first. False if memory runs out.
 */
bool inspect_list_spenders(const struct inspect_frame *frame, bool by_texture,
                           inspect_spenders *spenders);

#endif
