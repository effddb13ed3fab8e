/* Notes, for each draw of a scene, how things stood when the program sent it. */
#ifndef CHECK_DRAWS_H
#define CHECK_DRAWS_H

#include "check/dma.h"
#include "check/headers.h"
#include "check/registers.h"

struct draw_facts {
    uint64_t tick;
    uint64_t end_tick; /* a buffered draw: when it was surely complete; otherwise 0 */
    uint64_t block_changes;
    uint32_t stride, palette_format;
    bool palette_format_set;
    struct texture_use textures[2];
};

struct buffered_header {
    uint32_t list, words[4];
    struct draw_facts facts;
    bool changed_before;
};

/* How things stood at pvr_scene_finish. All zero until then, and for a scene made without KOS. */
struct finish_facts {
    uint32_t scene, begin_site;
    uint32_t stride;
    uint64_t block_changes;
    bool out_of_step;
    struct dma dma;
};

struct draws {
    const struct memory *memory;
    const struct registers *registers;
    struct headers *headers;
    struct watch *watch;

    /* The tile accelerator's pass, from TA_LIST_INIT to its render. */
    ARRAY(struct draw_facts) facts;
    uint32_t group;
    bool reads_destination_alpha;
    struct finish_facts finish;

    /* The buffered lists of the scene being built, which may be the next one. */
    ARRAY(struct buffered_header) buffered;
    size_t buffered_last[SIM_LIST_COUNT];
    size_t buffered_cursor;
    uint32_t sending_list; /* plus 1, while one goes to the TA */
};

/* At TA_LIST_INIT. */
void draws_begin(struct draws *draws);

/* Returns the draw's group, for the device's observer. */
uint32_t draws_add(struct draws *draws, uint32_t index, const struct sim_draw *draw);

void draws_add_buffered(struct draws *draws, uint32_t list, const uint32_t words[4]);
void draws_send_buffered(struct draws *draws, uint32_t list);
void draws_forget_buffered(struct draws *draws);

void draws_finish(struct draws *draws, uint32_t scene, uint32_t begin_site, const struct dma *dma);
void draws_release(struct draws *draws);

#endif
