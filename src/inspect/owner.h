/*
 * Whose some bytes of VRAM are, and what they are called.
 *
 * A pool is a block that a library divides itself, as GLdc does. The heap knows nothing of its
 * parts, so each upload to it stands for one, as does a range that one line filled with stores.
 */
#ifndef INSPECT_OWNER_H
#define INSPECT_OWNER_H

#include "support/phrase.h"
#include "trace/world.h"

/* Its pointers are the world's. Zeroed, nothing is known. */
struct inspect_owner {
    const struct block *block;   /* NULL outside the heap */
    const struct upload *upload; /* that brought the bytes, or the largest level; or NULL */
    bool pooled;                 /* the bytes are one of several things in the block */
};

/* Of the bytes from `address` on, in a block that may be NULL. */
struct inspect_owner inspect_owner_of(const struct world *world, const struct block *block,
                                      uint32_t address, uint32_t bytes);

/* Whether the program has declared sub-blocks in it, which then stand for it. */
bool inspect_is_divided(const struct world *world, const struct block *block);

/* The first upload that overlaps the bytes from `offset` up to `end`, or NULL. */
const struct upload *inspect_first_upload(const struct world *world, uint32_t offset, uint32_t end);

/*
 * One line of a library allocates or draws everything, so the program's call into it says more. A
 * site that lies outside main()'s folder gives that call, and any other gives itself.
 */
uint32_t inspect_program_site(const struct world *world, uint32_t site);

/* The block's label or the name of the file that was loaded, or else "". */
const char *inspect_given_name(const struct inspect_owner *owner);

/* That, or else the line that asked for the bytes, or else the address. */
struct phrase inspect_owner_name(const struct inspect_owner *owner, const struct world *world,
                                 uint32_t address);

struct phrase inspect_block_name(const struct block *block, const struct world *world);

#endif
