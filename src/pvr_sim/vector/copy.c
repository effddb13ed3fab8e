/*
 * Point sampling with one texel to a pixel, as most 2D drawing does. Setup has proved which texel
 * each pixel gets, so rows are copied and nothing is stepped or divided.
 */
#include "pvr_sim/core/observation.h"
#include "pvr_sim/vector/batch.h"
#include "pvr_sim/vector/kernels.h"

/* Copies each run's texels, or their indices, as a row of the texture. It stops at one that wraps.
 */
INLINE uint32_t copy_runs(struct batch *batch, const struct sim_run *runs,
                          struct slot *const *slots, uint32_t count, size_t texel_bytes, void *out)
{
    const struct sim_material *material = batch->material;
    const struct texel_layout *layout = &material->texture.image.layout;
    const uint8_t *texels = material->decoded;
    int32_t width = 1 << layout->log2_width, height = 1 << layout->log2_height;
    struct cursor cursor = first_cursor(batch, runs);
    const struct sim_run *run = runs;
    const struct slot *slot = NULL;
    int32_t first_x = 0, first_y = 0;
    for (; run < runs + count && cursor.at <= BATCH_PIXELS - SIM_TILE;
         advance(&cursor, run++), slots++) {
        if (*slots != slot) {
            slot = *slots;
            if (slot->material != material || !(slot->flags & SLOT_ONE_TO_ONE) ||
                slot->base != batch->tint)
                break;
            first_x = slot->first_texel[0];
            first_y = slot->first_texel[1];
        }
        int32_t x = first_x + run->column, y = first_y + run->row;
        if (x < 0 || x + run->length > width || (uint32_t)y >= (uint32_t)height)
            break;
        uint32_t index = (uint32_t)(y * width + x);
        UNROLLED for (size_t i = 0; i < SIM_TILE * texel_bytes; i += sizeof(vu32)) store(
            (uint8_t *)out + cursor.at * texel_bytes + i, load(texels + index * texel_bytes + i));
    }
    close_batch(batch, cursor);
    return (uint32_t)(run - runs);
}

static void mark_copies(const struct sim_material *material, const struct sim_run *runs,
                        struct slot *const *slots, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t y = (uint32_t)slots[i]->first_texel[1] + runs[i].row;
        uint32_t index = (y << material->texture.image.layout.log2_width) +
                         (uint32_t)slots[i]->first_texel[0] + runs[i].column;
        sim_mark_texels(material->marks, index, runs[i].length);
    }
}

INLINE void look_up_lanes(word *colors, const uint32_t *palette, const uint8_t *indices)
{
    UNROLLED for (uint32_t lane = 0; lane < LANES; lane++) colors[lane] = palette[indices[lane]];
}

static void look_up_indices(struct batch *batch, const uint32_t *palette, uint8_t *indices)
{
    store(indices + batch->pixels, splat_u(0));
    word *colors = (word *)batch->colors;
    for (const word *end = colors + batch->pixels; colors < end; colors += LANES, indices += LANES)
        look_up_lanes(colors, palette, indices);
}

/* Once a material and tint come twice in a row, it pays to shade the palette and not the pixels. */
static const uint32_t *shaded_palette(struct batch *batch, const uint32_t *palette)
{
    struct shaded_palette *shaded = &batch->shaded_palette;
    if (shaded->material != batch->material || shaded->tint != batch->tint) {
        shaded->material = batch->material;
        shaded->tint = batch->tint;
        shaded->ready = false;
        return NULL;
    }
    if (!shaded->ready) {
        uint32_t entries = 1U << texel_format_bits(batch->material->texture.image.layout.format);
        memcpy(batch->colors, palette, entries * sizeof *palette);
        batch->count = entries / LANES;
        combine_colors(batch);
        memcpy(shaded->colors, batch->colors, entries * sizeof *palette);
        shaded->ready = true;
    }
    return shaded->colors;
}

struct lookup {
    const uint32_t *palette; /* NULL for a texture that has none */
    bool shaded;             /* its colours are ready to blend */
};

static struct lookup begin_copying(struct batch *batch, const struct sim_material *material,
                                   uint32_t tint)
{
    batch->material = material;
    batch->flags = SLOT_ONE_TO_ONE;
    batch->tint = tint;
    if (texel_format_bits(material->texture.image.layout.format) == 16)
        return (struct lookup){ NULL, false };
    const uint32_t *palette = batch->tile->frame->palette + material->texture.palette_first;
    const uint32_t *shaded = shaded_palette(batch, palette);
    return (struct lookup){ shaded ? shaded : palette, shaded != NULL };
}

uint32_t copy_batch(struct batch *batch, const struct sim_run *runs, struct slot *const *slots,
                    uint32_t count)
{
    const struct sim_material *material = slots[0]->material;
    struct lookup lookup = begin_copying(batch, material, slots[0]->base);
    uint32_t taken;
    if (lookup.palette) {
        taken = copy_runs(batch, runs, slots, count, 1, batch->top);
        look_up_indices(batch, lookup.palette, (uint8_t *)batch->top);
    } else {
        taken = copy_runs(batch, runs, slots, count, 4, batch->colors);
    }
    if (!lookup.shaded)
        combine_colors(batch);
    if (material->marks)
        mark_copies(material, runs, slots, taken);
    return taken;
}

/* With no palette, the decoded texels are colours. */
INLINE void copy_patch(struct batch *batch, struct patch patch, int32_t first_texel,
                       const uint32_t *palette)
{
    const struct sim_material *material = batch->material;
    uint32_t width = 1U << material->texture.image.layout.log2_width;
    size_t first = (uint32_t)first_texel + patch.row * width + patch.column;
    vu32 *colors = batch->colors;
    for (uint32_t row = patch.row; row < patch.end_row; row++, first += width)
        for (size_t texel = first; texel < first + patch.across * LANES; texel += LANES, colors++)
            if (palette)
                look_up_lanes((word *)colors, palette, (const uint8_t *)material->decoded + texel);
            else
                *colors = load((const uint32_t *)material->decoded + texel);
    batch->count = (uint32_t)(colors - batch->colors);
}

static void mark_footprint(const struct sim_footprint *footprint, const struct sim_copy *copy)
{
    uint32_t log2_width = copy->material->texture.image.layout.log2_width;
    for (uint32_t row = footprint->first_row; row < footprint->end_row; row++)
        for (uint64_t bits = footprint->covered.rows[row]; bits;) {
            struct sim_run run = sim_take_run(&bits, 2 * footprint->primitive, row);
            sim_mark_texels(copy->material->marks,
                            (uint32_t)copy->first_texel + (row << log2_width) + run.column,
                            run.length);
        }
}

void vector_shade_copy(struct sim_tile *tile, const struct sim_footprint *footprint,
                       const struct sim_copy *copy)
{
    struct batch *batch = &((struct shader_memory *)tile->shader_memory)->batch;
    batch->tile = tile;
    struct lookup lookup = begin_copying(batch, copy->material, copy->tint);
    uint32_t column = (uint32_t)__builtin_ctz(footprint->columns);
    struct patch patch = {
        column, .across = (31 - (uint32_t)__builtin_clz(footprint->columns) - column) / LANES + 1
    };
    uint32_t most_rows =
        patch.across * LANES * SIM_TILE > BATCH_PIXELS ? BATCH_PIXELS / SIM_TILE : SIM_TILE;
    for (patch.row = footprint->first_row; patch.row < footprint->end_row; patch.row += most_rows) {
        patch.end_row =
            patch.row + most_rows < footprint->end_row ? patch.row + most_rows : footprint->end_row;
        if (lookup.palette)
            copy_patch(batch, patch, copy->first_texel, lookup.palette);
        else
            copy_patch(batch, patch, copy->first_texel, NULL);
        if (!lookup.shaded)
            combine_colors(batch);
        blend_patch(batch, patch, &footprint->covered);
    }
    if (copy->material->marks)
        mark_footprint(footprint, copy);
}
