/* One encoding under way, and its stages in order. Each fails only with a message. */
#ifndef TXFILE_ENCODE_JOB_H
#define TXFILE_ENCODE_JOB_H

#include "txfile/encode/encode.h"
#include "txfile/encode/palette.h"

struct encode_job {
    const struct encode_options *options;
    struct txfile_texture texture; /* only its shape */

    /* What the texture should look like. */
    uint32_t level_count;
    struct picture levels[TEXEL_MAX_LEVELS];
    struct picture reference; /* the largest level before its alpha was narrowed */
    bool transparent;         /* anywhere */
    bool dropped_alpha;       /* the source has some, and the format none */
    uint8_t *indices;         /* of the largest level, if the source's are kept */

    struct palette palette; /* empty until one is given or chosen */
    uint8_t *vram;          /* texture.vram_bytes */
};

/* Sets `texture`, if the console and the container allow it. */
bool job_plan(struct encode_job *job, const struct picture *picture, struct failure *failure);

/* Sets `levels`, and `palette` if it is given. */
bool job_prepare(struct encode_job *job, const struct indexed_picture *source,
                 struct failure *failure);

/* The most visible colours that the next can add to a histogram. */
uint32_t job_sample_count(const struct encode_job *job);
void job_count_colors(const struct encode_job *job, struct histogram *histogram, uint32_t weight);

/* Fills `texels`, which is zeroed, with the texture as it would be without VQ. */
bool job_quantize(struct encode_job *job, uint8_t *texels, struct failure *failure);

/* Sets `vram` to a codebook and indices. */
bool job_compress(struct encode_job *job, struct failure *failure);

/* Wraps `vram` and `palette` in their containers. */
bool job_write(const struct encode_job *job, struct encoded *encoded, struct failure *failure);

void job_free(struct encode_job *job);

static inline uint32_t job_color_limit(const struct encode_job *job)
{
    uint32_t most = 1U << texel_format_bits(job->texture.layout.format);
    return job->options->colors && job->options->colors < most ? job->options->colors : most;
}

/* In every order, a texel's number is a part that depends on x plus one that depends on y. */
struct numbering {
    uint32_t columns[TEXEL_MAX_SIDE], rows[TEXEL_MAX_SIDE];
};

static inline void numbering_init(struct numbering *numbering, const struct encode_job *job,
                                  uint32_t level)
{
    const struct texel_layout *layout = &job->texture.layout;
    uint32_t first = texel_number(layout, level, 0, 0);
    for (uint32_t x = 0; x < job->levels[level].width; x++)
        numbering->columns[x] = texel_number(layout, level, x, 0) - first;
    for (uint32_t y = 0; y < job->levels[level].height; y++)
        numbering->rows[y] = texel_number(layout, level, 0, y);
}

static inline uint32_t numbering_at(const struct numbering *numbering, uint32_t x, uint32_t y)
{
    return numbering->columns[x] + numbering->rows[y];
}

/* Sets the texel with this number in data that starts out zeroed. */
static inline void store_texel(uint8_t *texels, uint32_t bits, uint32_t number, uint32_t texel)
{
    texels[number * bits / 8] |= (uint8_t)(texel << number * bits % 8);
    if (bits == 16)
        texels[2 * number + 1] = (uint8_t)(texel >> 8);
}

#endif
