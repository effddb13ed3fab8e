/* A texture to look at, whether it lies in VRAM or in a file, and the texel at each place of it. */
#ifndef INSPECT_TEXTURE_H
#define INSPECT_TEXTURE_H

#include "inspect/describe.h"
#include "inspect/owner.h"
#include "inspect/reading.h"
#include "judge/reading.h"
#include "support/picture.h"

struct inspect_file;

/* What says how to read it. */
enum inspect_origin {
    INSPECT_DRAWN,    /* the header of a draw */
    INSPECT_RENDERED, /* a render to it */
    INSPECT_UPLOADED, /* the call that loaded it */
    INSPECT_GUESSED,  /* nothing */
    INSPECT_FILE,
};

/* Its pointers last as long as the catalogue that it came from. */
struct inspect_texture {
    uint64_t key;
    enum inspect_origin origin;
    struct texel_image image;
    bool strided;            /* its pitch is the stride register's */
    uint32_t undo;           /* of enum judge_undo */
    uint32_t width, height;  /* that hold the picture; the rest of the layout is padding */
    uint32_t address, bytes; /* of its data in `image.memory` */
    uint32_t cost;           /* the size of its block, if it has that to itself; else `bytes` */

    const uint32_t *palette; /* every bank; NULL if there is none to look in */
    uint32_t palette_size, palette_first;
    uint64_t banks; /* those it was last drawn with; bit n begins at entry 16n */

    uint32_t last_frame; /* 0 if never used; INSPECT_NONE if that is forgotten */
    bool render_target;
    size_t first_use, use_count; /* among the uses of the frame shown */

    struct inspect_owner owner;
    const struct inspect_file *file;
    uint32_t member;
};

/* Its owner's, or that of its member of a file. */
struct phrase inspect_texture_name(const struct inspect_texture *texture,
                                   const struct world *world);

struct inspect_reading inspect_texture_reading(const struct inspect_texture *texture);

/* The same memory, read another way. A bank that the palette lacks becomes the first. */
struct inspect_texture inspect_texture_reread(const struct inspect_texture *texture,
                                              const struct inspect_reading *reading);
void inspect_texture_set_bank(struct inspect_texture *texture, uint32_t palette_first);

/* Where a texel is and its colour, with the reading's mistakes undone. */
uint32_t inspect_texel_number(const struct inspect_texture *texture, uint32_t level, uint32_t x,
                              uint32_t y);
uint32_t inspect_texel_color(const struct inspect_texture *texture, uint32_t number);

/* A level without its certain padding. The caller frees it. */
bool inspect_texture_picture(const struct inspect_texture *texture, uint32_t level,
                             struct picture *picture, struct failure *failure);

/* Tells it and its reading from all others, whatever its bytes are. */
uint64_t inspect_texture_identity(const struct inspect_texture *texture);

/* Changes when its reading, its bytes or its bank's colours do. */
uint64_t inspect_texture_hash(const struct inspect_texture *texture);

/* How many texels, of all levels, use each entry of the bank. */
void inspect_texture_count_entries(const struct inspect_texture *texture, uint32_t counts[256]);

struct inspect_texel {
    uint32_t level, x, y, number;
    struct texel_location location;
    uint16_t bits;
    uint32_t entry; /* of the palette, or INSPECT_NONE */
    uint32_t argb;
};

struct inspect_texel inspect_texel_at(const struct inspect_texture *texture, uint32_t level,
                                      uint32_t x, uint32_t y);

/* The first texel that this byte holds or, in VQ data, indexes. */
bool inspect_texel_at_address(const struct inspect_texture *texture, uint32_t address,
                              struct inspect_texel *texel);

#endif
