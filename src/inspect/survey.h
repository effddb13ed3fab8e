/* What a whole run did with each block and texture, found by rendering all of it again. */
#ifndef INSPECT_SURVEY_H
#define INSPECT_SURVEY_H

#include "capture/tape.h"
#include "inspect/catalog.h"
#include "inspect/plane.h"
#include "support/table.h"

/* Past these, further blocks and textures are left out, and `incomplete` is set. */
#define INSPECT_SURVEY_BLOCKS (1U << 18)
#define INSPECT_SURVEY_TEXELS (64U << 20)

#define SURVEY_NO_TEXTURE SIZE_MAX

/* A block from its allocation to its release, or what one line uploads to one part of a pool. */
struct surveyed_block {
    struct surveyed_block_key {
        uint32_t offset, size, site;
        uint32_t frame; /* of the allocation, which for a part is the pool's */
        enum {
            SURVEY_BLOCK,
            SURVEY_SUB_BLOCK,
            SURVEY_PART
        } kind;
    } key;
    struct phrase name;
    bool named;                       /* by the program or a file, and not after a line */
    uint32_t first_frame, last_frame; /* at whose end it was there; 0 if at none */
    uint32_t used_bytes;              /* up to the end of the last texture or target in it */
    bool divided, pool;               /* its sub-blocks, or its parts, stand for it */
    bool rendered_to;
};

/* One content in one layout, however often and wherever it was loaded. */
struct surveyed_texture {
    struct surveyed_texture_key {
        uint64_t layout, content; /* the key of its reading at address 0, and a hash */
    } key;
    size_t first_copy;
    uint32_t bytes;
    bool changes; /* it is loaded or rendered over, so no one picture stands for it */

    struct picture picture;            /* the largest level */
    struct inspect_point content_size; /* as inspect_content_size() gives it */
    uint32_t entries;                  /* of the palette, that its texels use */
    uint64_t *fetched;                 /* a bit for each texel number */
    uint32_t levels;                   /* a bit for each that was fetched from */
    float least_step; /* texels from pixel to pixel, where it was largest on screen */
    bool alpha_read;
};

/* A texture in one place: one reading of one block. */
struct surveyed_copy {
    struct surveyed_copy_key {
        uint64_t reading, block;
    } key;
    size_t texture; /* SURVEY_NO_TEXTURE once it has changed */
    uint32_t address;
    uint32_t frame; /* the first that drew it */
    uint32_t scene; /* the last in which its bytes were looked at */
};

/* Zeroed, it is empty. */
struct inspect_survey {
    TABLE(struct surveyed_block) blocks;
    TABLE(struct surveyed_texture) textures;
    TABLE(struct surveyed_copy) copies;
    bool has_palettes; /* some draw used one, in this format: */
    enum texel_palette_format palette_format;
    bool incomplete;

    /* Only for making the above. */
    struct player *player;
    struct sim_observation *observation;
    struct inspect_catalog catalog;
    size_t texels;
    uint32_t scene;
};

/* Takes frames in order. The tape must then be wound again. */
bool inspect_survey_frame(struct inspect_survey *survey, struct tape *tape, uint32_t frame,
                          struct failure *failure);
void inspect_survey_free(struct inspect_survey *survey);

#endif
