/* What a whole run did, in bounded memory: when each texture was used, and how full VRAM was. */
#ifndef INSPECT_LEDGER_H
#define INSPECT_LEDGER_H

#include "inspect/frame.h"

/* Beyond these, the textures idle for longest and each one's oldest spells are forgotten. */
#define INSPECT_LEDGER_TEXTURES 16384U
#define INSPECT_LEDGER_SPELLS 128U
#define INSPECT_LEDGER_SAMPLES 1024U

/* Frames in a row that used a texture in the same way. */
struct inspect_spell {
    uint32_t first_frame, last_frame;
    uint64_t banks; /* bit n: the bank that begins at entry 16n */
    bool drawn;
    uint16_t rendered_width, rendered_height; /* 0 unless it was rendered to */
};

struct inspect_account {
    uint64_t texture;
    uint32_t first_frame;
    ARRAY(struct inspect_spell) spells; /* never empty */
};

/* The worst of `stride` frames. */
struct inspect_sample {
    uint32_t heap_used, largest_hole;
};

/* Zeroed, it is empty. */
struct inspect_ledger {
    ARRAY(struct inspect_account) accounts; /* sorted by texture */
    uint32_t first_frame, last_frame, stride, sample_count;
    struct inspect_sample samples[INSPECT_LEDGER_SAMPLES];
};

/* Takes finished frames in order. False if memory runs out. */
bool inspect_ledger_add(struct inspect_ledger *ledger, const struct inspect_frame *frame,
                        const struct record_usage *usage);
void inspect_ledger_clear(struct inspect_ledger *ledger);

/* Sums up the uses of one texture, from uses[*next] on, and moves past them. */
struct inspect_spell inspect_spell_of(const struct inspect_frame *frame, size_t *next);

/* The latest spell that rendered to it between two frames, or NULL. */
const struct inspect_spell *inspect_account_render(const struct inspect_account *account,
                                                   uint32_t first_frame, uint32_t last_frame);

/* The latest spell, cut off at `frame`. False if there was none, or it is forgotten. */
bool inspect_account_as_of(const struct inspect_account *account, uint32_t frame,
                           struct inspect_spell *spell);

#endif
