/* Phrases and notes that findings are made of. */
#ifndef CHECK_DESCRIBE_H
#define CHECK_DESCRIBE_H

#include "check/memory.h"
#include "support/phrase.h"

/* `block "hero" (8192 bytes at 0x27a920)`, or `the block of 8192 bytes at 0x27a920`. */
struct phrase describe_block(const struct block *block);

/* `texture "hero" (64x64 RGB565 at 0x27a920)`, or `the 64x64 RGB565 texture at 0x27a920`. */
struct phrase describe_texture(const char *name, uint32_t tsp, uint32_t tcw);

/* `texel (3, 7)`, with its mip level if it has one. */
struct phrase describe_texel(const struct texel_layout *layout, uint32_t number);

/* Such as "PVR_LIST_PT_POLY". */
const char *describe_list_constant(enum sim_list list);

/* Where it was freed, if it was, and where it was allocated. */
void note_life(struct report *report, const struct block *block);

/* `uploaded here by pvr_txr_load`, `rendered here`, `written here`. `writer` may be NULL. */
void note_writer(struct report *report, const struct writer *writer);

/*
 * A library that divides a pool draws all its textures from one line, so only the upload says
 * which of them this is. Nothing is noted for a texture that has a block to itself.
 */
void note_place_in_pool(const struct memory *memory, uint32_t tsp, uint32_t tcw);

#endif
