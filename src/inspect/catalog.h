/* Every texture there is at one moment. */
#ifndef INSPECT_CATALOG_H
#define INSPECT_CATALOG_H

#include "inspect/dump.h"
#include "inspect/run.h"
#include "inspect/texture.h"

/* Zeroed, it is empty. */
struct inspect_catalog {
    ARRAY(struct inspect_texture) textures; /* by key: those in VRAM by address, then the files' */
    size_t vram_count;

    const uint8_t *vram;       /* NULL with only files */
    const struct world *world; /* never NULL once it is begun */
    bool has_palette;
    uint32_t palette[INSPECT_PALETTE_ENTRIES];
    enum texel_palette_format palette_format;
    uint32_t text_control;
};

static inline uint64_t inspect_file_key(uint32_t index, uint32_t member)
{
    return 1ULL << 63 | (uint64_t)index << 32 | member;
}

/* Starts it again, with a run or a dump or neither, and then takes files. False without memory. */
bool inspect_catalog_begin(struct inspect_catalog *catalog, const struct inspect_run *run,
                           const struct inspect_dump *dump);
bool inspect_catalog_add_file(struct inspect_catalog *catalog, const struct inspect_file *file,
                              uint32_t index);

/* Only takes the player's memory and palette, which is all that inspect_catalog_read() needs. */
void inspect_catalog_attach(struct inspect_catalog *catalog, const struct player *player);

/* These return NULL for none. */
const struct inspect_texture *inspect_catalog_find(const struct inspect_catalog *catalog,
                                                   uint64_t key);

/* Of several that hold the byte, the one that was used last. */
const struct inspect_texture *inspect_catalog_at(const struct inspect_catalog *catalog,
                                                 uint32_t address);

/*
 * A name in any letter case, or else part of one, or an address such as 0x2A0000. Of several, it
 * takes the one used last. `failure` may be NULL.
 */
const struct inspect_texture *inspect_catalog_named(const struct inspect_catalog *catalog,
                                                    const char *name, struct failure *failure);

/* The same, but it refuses to choose between textures at different addresses. */
const struct inspect_texture *inspect_catalog_only(const struct inspect_catalog *catalog,
                                                   const char *name, struct failure *failure);

/* Any reading of VRAM, listed or not. */
struct inspect_texture inspect_catalog_read(const struct inspect_catalog *catalog,
                                            const struct inspect_reading *reading);

#endif
