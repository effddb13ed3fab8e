/* Phrases that messages are made of. */
#ifndef CHECK_DESCRIBE_H
#define CHECK_DESCRIBE_H

#include "check/state.h"
#include "support/phrase.h"

/* `block "hero" (8192 bytes at 0x27a920)`, or `the block of 8192 bytes at 0x27a920`. */
struct phrase describe_block(const struct block *block);

/* `texture "hero" (64x64 RGB565 at 0x27a920)`, or `the 64x64 RGB565 texture at 0x27a920`. */
struct phrase describe_texture(const struct block *block, uint32_t tsp, uint32_t tcw);

struct phrase describe_sample(const struct sample *sample);

/* `texel (3, 7)`, with its mip level if it has one. */
struct phrase describe_texel(const struct texel_layout *layout, uint32_t number);

/* `uploaded here by pvr_txr_load`, `rendered here`, `written here`. */
struct phrase describe_writer(const struct writer *writer);

/* Such as "PVR_LIST_PT_POLY". */
const char *describe_list_constant(enum sim_list list);

#endif
