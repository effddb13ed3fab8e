/* The pictures that can be made of a texture, and where each texel is in each. */
#ifndef INSPECT_PLANE_H
#define INSPECT_PLANE_H

#include "capture/player.h"
#include "inspect/texture.h"
#include "support/picture.h"

enum inspect_plane {
    INSPECT_SAMPLED,
    INSPECT_STORED,   /* a level in the order of memory, row after row; for VQ, its index bytes */
    INSPECT_CODEBOOK, /* 16 by 16 entries */
};

enum inspect_channels {
    INSPECT_RGBA,
    INSPECT_RGB,
    INSPECT_RED,
    INSPECT_GREEN,
    INSPECT_BLUE,
    INSPECT_ALPHA,
};

enum inspect_mark {
    INSPECT_MARK_NOTHING,
    INSPECT_MARK_UNWRITTEN, /* since their block was allocated */
    INSPECT_MARK_UNFETCHED,
    INSPECT_MARK_ENTRY, /* the texels that use one palette entry stay lit, and the rest go dim */
};

#define INSPECT_UNWRITTEN_COLOR 0xFFFF3DCBU
#define INSPECT_UNFETCHED_COLOR 0xFF2F6BFFU

struct inspect_look {
    uint32_t level;
    enum inspect_channels channels;
    enum inspect_mark mark;
    const struct player *player; /* for UNWRITTEN */
    const uint64_t *fetched;     /* for UNFETCHED: a bit for each texel number, or NULL for none */
    uint32_t entry;              /* for ENTRY */
};

struct inspect_point {
    uint32_t x, y;
};

/* The texels across and down that one index byte stands for; 1 by 1 without VQ. */
struct inspect_point inspect_code_size(const struct texel_layout *layout);

struct inspect_point inspect_plane_size(const struct inspect_texture *texture,
                                        enum inspect_plane plane, uint32_t level);
struct inspect_point inspect_plane_position(const struct inspect_texture *texture,
                                            enum inspect_plane plane,
                                            const struct inspect_texel *texel);

/* The first texel of the level that comes from this point. False if none does. */
bool inspect_plane_texel(const struct inspect_texture *texture, enum inspect_plane plane,
                         uint32_t level, struct inspect_point point, struct inspect_texel *texel);

/* Replaces the picture. `marked`, which may be NULL, gets the number of points marked. */
bool inspect_plane_paint(const struct inspect_texture *texture, enum inspect_plane plane,
                         const struct inspect_look *look, struct picture *picture, uint32_t *marked,
                         struct failure *failure);

/* Replaces the picture with one of at most `side` pixels each way, without the padding. */
bool inspect_thumbnail(const struct inspect_texture *texture, uint32_t side,
                       struct picture *picture, struct failure *failure);

#endif
