/*
 * Vector quantisation. A block is the texels that one index stands for: eight bytes of the
 * uncompressed texture, whatever their format, order and mip level.
 */
#include "txfile/encode/cluster.h"
#include "txfile/encode/job.h"
#include "txfile/encode/texels.h"

#include <stdlib.h>
#include <string.h>

#define ENTRY_BYTES 8U
#define MAX_BLOCK_TEXELS 16U

/* Levels this many times narrower than the largest count for more: each texel is seen larger. */
#define WEIGHTED_REDUCTION 32U

struct compressor {
    struct encode_job *job;
    struct texel_coder coder;
    uint32_t block_texels, block_count, channels;
    uint8_t *entries, *indices; /* the two parts of the job's `vram` */
    uint32_t first_index;       /* a short codebook is the end of a full one */
};

/* The texels in order of number. Those that no level has repeat the nearest that one has. */
static uint32_t *gather_colors(const struct compressor *compressor)
{
    const struct encode_job *job = compressor->job;
    const struct texel_layout *layout = &job->texture.layout;
    uint32_t total = compressor->block_count * compressor->block_texels;
    uint32_t *colors = calloc(total, sizeof *colors);
    if (!colors)
        return NULL;
    for (uint32_t level = 0; level < job->level_count; level++) {
        const struct picture *picture = &job->levels[level];
        struct numbering numbering;
        numbering_init(&numbering, job, level);
        for (uint32_t y = 0; y < picture->height; y++)
            for (uint32_t x = 0; x < picture->width; x++)
                colors[numbering_at(&numbering, x, y)] = picture->argb[y * picture->width + x];
    }
    if (layout->mipmapped) {
        for (uint32_t number = 0; number < texel_level_first(0); number++)
            colors[number] = colors[texel_level_first(0)];
        for (uint32_t number = texel_count(layout); number < total; number++)
            colors[number] = colors[number - 1];
    }
    return colors;
}

static uint32_t block_weight(const struct compressor *compressor, uint32_t block)
{
    uint32_t weight = 1;
    if (compressor->job->texture.layout.mipmapped)
        for (uint32_t log2 = 0; WEIGHTED_REDUCTION << log2 <= compressor->job->texture.width;
             log2++)
            weight <<= block * compressor->block_texels < texel_level_first(log2 + 1);
    return weight;
}

/* Where in a block the texel to the right of the first is. */
static uint32_t partner_offset(const struct compressor *compressor)
{
    return compressor->job->texture.layout.linear ? 1 : 2;
}

static void code_yuv_block(const struct compressor *compressor, const struct color *colors,
                           uint16_t *texels, uint32_t *shown)
{
    uint32_t partner = partner_offset(compressor);
    for (uint32_t row = 0; row < 2; row++) {
        uint32_t left = row * (3 - partner);
        struct color pair[2] = { colors[left], colors[left + partner] };
        uint16_t coded[2];
        color_pair_to_yuv(pair, coded);
        for (uint32_t i = 0; i < 2; i++) {
            texels[left + i * partner] = coded[i];
            shown[left + i * partner] = color_from_yuv(coded, i);
        }
    }
}

/* Dithering carries each texel's error to the next, so that the block's mean colour is right. */
static void code_block(struct compressor *compressor, struct color *colors, uint16_t *texels,
                       uint32_t *shown)
{
    if (compressor->coder.format == TEXEL_YUV422) {
        code_yuv_block(compressor, colors, texels, shown);
        return;
    }
    float dither = compressor->coder.format == TEXEL_BUMP ? 0 : compressor->job->options->dither;
    float error[ALPHA] = { 0 };
    for (uint32_t i = 0; i < compressor->block_texels; i++) {
        for (uint32_t c = 0; c < ALPHA; c++)
            colors[i].channels[c] = clamp_channel(colors[i].channels[c] + error[c]);
        texels[i] = texel_code(&compressor->coder, &colors[i], &shown[i]);
        for (uint32_t c = 0; c < ALPHA; c++)
            error[c] = dither * (colors[i].channels[c] - (float)channel_of(shown[i], c));
    }
}

static void block_to_point(const struct compressor *compressor, const uint32_t *colors,
                           int16_t *point)
{
    for (uint32_t i = 0; i < compressor->block_texels; i++)
        color_to_point(colors[i], compressor->channels, point + i * compressor->channels);
}

static void snap_block(void *context, uint32_t cluster, const float *ideal, int16_t *code)
{
    struct compressor *compressor = context;
    struct color colors[MAX_BLOCK_TEXELS] = { 0 };
    uint16_t texels[MAX_BLOCK_TEXELS] = { 0 };
    uint32_t shown[MAX_BLOCK_TEXELS] = { 0 };
    for (uint32_t i = 0; i < compressor->block_texels; i++)
        colors[i] = color_from_point(ideal + i * compressor->channels, compressor->channels);
    code_block(compressor, colors, texels, shown);
    block_to_point(compressor, shown, code);

    uint8_t *entry = compressor->entries + ENTRY_BYTES * cluster;
    memset(entry, 0, ENTRY_BYTES);
    for (uint32_t i = 0; i < compressor->block_texels; i++)
        store_texel(entry, texel_format_bits(compressor->coder.format), i, texels[i]);
}

/* Only the codebook's colours are ever seen, so the palette is fitted to those. */
static bool choose_palette(const struct compressor *compressor, const struct clustering *clustering)
{
    struct encode_job *job = compressor->job;
    struct histogram histogram;
    uint32_t most = clustering->book->count * compressor->block_texels;
    bool chosen = histogram_create(&histogram, most, most);
    if (chosen) {
        for (uint32_t cluster = 0; cluster < clustering->book->count; cluster++) {
            float mean[CODEBOOK_MAX_DIMENSIONS];
            uint32_t weight = (uint32_t)clustering->weights[cluster];
            clustering_mean(clustering, cluster, mean);
            for (uint32_t i = 0; weight && i < compressor->block_texels; i++) {
                struct color color =
                    color_from_point(mean + i * compressor->channels, compressor->channels);
                histogram_add(&histogram, color_round(&color), weight);
            }
        }
        chosen = palette_choose(&job->palette, &histogram, job_color_limit(job), NULL);
    }
    histogram_free(&histogram);
    return chosen;
}

/* Clusters the blocks from `first` on, into the first `wanted` entries. */
static bool cluster_blocks(struct compressor *compressor, uint32_t *colors, uint32_t first,
                           uint32_t wanted)
{
    struct encode_job *job = compressor->job;
    struct points points;
    struct clustering *clustering = NULL;
    if (points_create(&points, compressor->block_texels * compressor->channels,
                      compressor->block_count)) {
        /* A block's colours are not needed again, so its point's number takes their place. */
        for (uint32_t block = first; block < compressor->block_count; block++) {
            uint32_t *block_colors = colors + block * compressor->block_texels;
            int16_t point[CODEBOOK_MAX_DIMENSIONS];
            block_to_point(compressor, block_colors, point);
            *block_colors = points_add(&points, point, block_weight(compressor, block));
        }
        clustering = cluster_points(&points, wanted, &job->options->progress);
    }
    bool lacks_palette = texel_is_paletted(compressor->coder.format) && job->palette.count == 0;
    bool clustered = clustering && (!lacks_palette || choose_palette(compressor, clustering));
    if (clustered) {
        clustering_settle(clustering, snap_block, compressor);
        for (uint32_t block = first; block < compressor->block_count; block++) {
            uint32_t point = colors[block * compressor->block_texels];
            compressor->indices[block] =
                (uint8_t)(compressor->first_index + points.clusters[point]);
        }
    }
    clustering_destroy(clustering);
    points_free(&points);
    return clustered;
}

/* The 1x1 level of a YUV texture is RGB565, so its block can share an entry with no other. */
static void reserve_last_entry(struct compressor *compressor, uint32_t argb)
{
    uint32_t last = compressor->job->texture.codebook_entries - 1;
    struct color color = color_from_argb(argb);
    uint32_t shown;
    store_texel(compressor->entries + ENTRY_BYTES * last, 16, texel_level_first(0),
                texel_code(&compressor->coder, &color, &shown));
    compressor->indices[0] = (uint8_t)(compressor->first_index + last);
}

static bool approximate(struct compressor *compressor)
{
    const struct txfile_texture *texture = &compressor->job->texture;
    uint32_t *colors = gather_colors(compressor);
    if (!colors)
        return false;
    memset(compressor->entries, 0, texture->vram_bytes);
    bool reserved = texture->layout.format == TEXEL_YUV422 && texture->layout.mipmapped;
    if (reserved)
        reserve_last_entry(compressor, colors[0]);
    bool done = cluster_blocks(compressor, colors, reserved, texture->codebook_entries - reserved);
    free(colors);
    return done;
}

/* True if the codebook has room for every distinct block. */
static bool list_blocks(const struct compressor *compressor, const uint8_t *texels)
{
    uint32_t used = 0;
    for (uint32_t block = 0; block < compressor->block_count; block++, texels += ENTRY_BYTES) {
        uint32_t entry = 0;
        while (entry < used &&
               memcmp(compressor->entries + ENTRY_BYTES * entry, texels, ENTRY_BYTES) != 0)
            entry++;
        if (entry == compressor->job->texture.codebook_entries)
            return false;
        if (entry == used)
            memcpy(compressor->entries + ENTRY_BYTES * used++, texels, ENTRY_BYTES);
        compressor->indices[block] = (uint8_t)(compressor->first_index + entry);
    }
    return true;
}

/* Clustering sees only colours, and two indices may have the same one. */
static bool keep_indices(struct compressor *compressor, bool *kept, struct failure *failure)
{
    uint8_t *texels = calloc(compressor->block_count, ENTRY_BYTES);
    bool quantized =
        texels ? job_quantize(compressor->job, texels, failure) : FAIL(failure, "out of memory");
    *kept = quantized && list_blocks(compressor, texels);
    free(texels);
    return quantized;
}

bool job_compress(struct encode_job *job, struct failure *failure)
{
    const struct txfile_texture *texture = &job->texture;
    uint32_t codebook_bytes = ENTRY_BYTES * texture->codebook_entries;
    struct compressor compressor = {
        .job = job,
        .block_texels = texel_per_code(texture->layout.format),
        .block_count = texture->vram_bytes - codebook_bytes,
        .channels = job->transparent ? CHANNELS : ALPHA,
        .entries = job->vram,
        .indices = job->vram + codebook_bytes,
        .first_index = 256 - texture->codebook_entries,
    };
    texel_coder_init(&compressor.coder, texture->layout.format, &job->palette);
    if (job->indices) {
        bool kept;
        if (!keep_indices(&compressor, &kept, failure))
            return false;
        if (kept)
            return true;
        free(job->indices);
        job->indices = NULL;
    }
    return approximate(&compressor) || FAIL(failure, "out of memory");
}
