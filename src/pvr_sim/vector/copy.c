/*
 * Point sampling with one texel to a pixel, as most 2D drawing does. Setup has proved which texel
 * each pixel gets, so rows are copied and nothing is stepped or divided.
 */
#include "pvr_sim/kernels/marks.h"
#include "pvr_sim/vector/batch.h"
#include "pvr_sim/vector/kernels.h"

/* Copies each run's texels, or their indices, from a row of the texture, until one wraps. */
INLINE uint32_t copy_runs(struct batch *batch, const struct sim_run *runs,
                          struct tile_planes *const *planes, uint32_t count, size_t texel_bytes,
                          void *out)
{
    const struct sim_material *material = batch->material;
    const struct texel_layout *layout = &material->texture.image.layout;
    const uint8_t *texels = material->decoded;
    int32_t width = 1 << layout->log2_width, height = 1 << layout->log2_height;
    struct cursor cursor = first_cursor(batch, runs);
    const struct sim_run *run = runs;
    const struct tile_planes *own = NULL;
    int32_t first_x = 0, first_y = 0;
    for (; run < runs + count && cursor.at <= BATCH_PIXELS - SIM_TILE;
         advance(&cursor, run++), planes++) {
        if (*planes != own) {
            own = *planes;
            if (own->material != material || !(own->flags & PLANES_ONE_TO_ONE) ||
                own->base != batch->tint)
                break;
            first_x = own->first_texel[0];
            first_y = own->first_texel[1];
        }
        int32_t x = first_x + run->column, y = first_y + run->row;
        if (x < 0 || x + run->length > width || (uint32_t)y >= (uint32_t)height)
            break;
        uint32_t index = (uint32_t)(y * width + x);
        UNROLLED
        for (size_t i = 0; i < SIM_TILE * texel_bytes; i += sizeof(vu32))
            store((uint8_t *)out + cursor.at * texel_bytes + i,
                  load(texels + index * texel_bytes + i));
    }
    close_batch(batch, cursor);
    return (uint32_t)(run - runs);
}

/* The runs of a quad's two triangles follow each other in the texture, and are marked as one. */
static void mark_copies(const struct batch *batch, const struct sim_run *runs,
                        struct tile_planes *const *planes, uint32_t count)
{
    struct sim_marks *marks = batch->material->marks;
    uint32_t log2_width = batch->material->texture.image.layout.log2_width, first = 0, end = 0;
    sim_marks_count(marks, batch->pixels);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t y = (uint32_t)planes[i]->first_texel[1] + runs[i].row;
        uint32_t index = (y << log2_width) + (uint32_t)planes[i]->first_texel[0] + runs[i].column;
        if (index != end || end - first + runs[i].length > SIM_TILE) {
            if (end)
                sim_mark_texels(marks, first, end - first, 1, 0);
            first = index;
        }
        end = index + runs[i].length;
    }
    if (end)
        sim_mark_texels(marks, first, end - first, 1, 0);
}

INLINE vu32 look_up_indices(const uint32_t *palette, const uint8_t *indices)
{
    GATHER(colors, palette + indices[lane]);
    return colors;
}

static void begin_copying(struct batch *batch, const struct sim_material *material, uint32_t tint)
{
    batch->material = material;
    batch->flags = PLANES_ONE_TO_ONE;
    batch->tint = tint;
}

/* With one tint for all, it pays to shade the palette and not the pixels. */
static const uint32_t *shaded_palette(struct batch *batch)
{
    const struct sim_material *material = batch->material;
    struct shaded_palette *shaded = &batch->shaded_palette;
    if (shaded->material != material || shaded->tint != batch->tint) {
        uint32_t entries = 1U << texel_format_bits(material->texture.image.layout.format);
        memcpy(batch->colors, batch->tile->frame->palette + material->texture.palette_first,
               entries * sizeof *shaded->colors);
        batch->count = entries / LANES;
        sim_combine_colors(batch);
        memcpy(shaded->colors, batch->colors, entries * sizeof *shaded->colors);
        shaded->material = material;
        shaded->tint = batch->tint;
    }
    return shaded->colors;
}

uint32_t sim_copy_batch(struct batch *batch, const struct sim_run *runs,
                        struct tile_planes *const *planes, uint32_t count)
{
    const struct sim_material *material = planes[0]->material;
    assert(planes[0]->flags & PLANES_ONE_TO_ONE && material->decoded);
    begin_copying(batch, material, planes[0]->base);
    uint32_t taken;
    if (texel_is_paletted(material->texture.image.layout.format)) {
        const uint32_t *palette = shaded_palette(batch);
        uint8_t *indices = (uint8_t *)batch->top;
        taken = copy_runs(batch, runs, planes, count, 1, indices);
        store(indices + batch->pixels, splat_u(0));
        for (size_t i = 0; i < batch->count; i++)
            batch->colors[i] = look_up_indices(palette, indices + i * LANES);
    } else {
        taken = copy_runs(batch, runs, planes, count, sizeof(uint32_t), batch->colors);
        sim_combine_colors(batch);
    }
    if (material->marks)
        mark_copies(batch, runs, planes, taken);
    return taken;
}

/*
 * From the texture to the tile in one loop, down one strip of columns at a time. Without a palette,
 * the texels are colours that have yet to be tinted.
 */
INLINE void blend_strips(struct sim_tile *tile, const struct sim_footprint *footprint,
                         const struct sim_copy *copy, const uint32_t *palette,
                         enum sim_blend_factor source, enum sim_blend_factor destination)
{
    const struct sim_material *material = copy->material;
    const void *decoded = material->decoded;
    size_t width = (size_t)1 << material->texture.image.layout.log2_width;
    bool tinted = TSP_ENV(material->tsp) != SIM_ENV_DECAL;
    vu32 tint = splat_u(copy->tint | (uses_base_alpha(material) ? 0 : SIM_OPAQUE));
    vu32 alpha = splat_u(material->opaque_texels ? SIM_OPAQUE : 0);
    uint32_t *buffer = TSP_DST_SELECT(material->tsp) ? tile->secondary : tile->primary;
    const uint32_t first_row = footprint->first_row, *rows = footprint->covered.rows;
    const uint32_t *end = rows + footprint->end_row;

    for (uint32_t columns = footprint->columns; columns;) {
        uint32_t column = (uint32_t)__builtin_ctz(columns);
        columns &= ~(ALL_LANE_BITS << column);
        /* A lane past the row's end has no bit, and wants one that it cannot get. */
        vu32 bits = LANE_BITS << column;
        vu32 wanted = bits | ((vu32)(bits == 0) & 1);
        size_t texel = (uint32_t)(copy->first_texel + (int32_t)(first_row * width + column));
        uint32_t *pixels = buffer + first_row * SIM_TILE + column;
        for (const uint32_t *row = rows + first_row; row < end;
             row++, texel += width, pixels += SIM_TILE) {
            vu32 colors = palette ? look_up_indices(palette, (const uint8_t *)decoded + texel)
                                  : load((const uint32_t *)decoded + texel) | alpha;
            if (!palette && tinted)
                colors = modulate(colors, tint);
            blend_lanes(pixels, (splat_u(*row) & bits) == wanted, colors, source, destination);
        }
    }
}

INLINE void blend_footprint(struct sim_tile *tile, const struct sim_footprint *footprint,
                            const struct sim_copy *copy, const uint32_t *palette)
{
    uint32_t tsp = copy->material->tsp;
    enum sim_blend_factor source = TSP_SRC_INSTR(tsp), destination = TSP_DST_INSTR(tsp);
    if (source == SIM_BLEND_SOURCE_ALPHA && destination == SIM_BLEND_INVERSE_SOURCE_ALPHA)
        blend_strips(tile, footprint, copy, palette, SIM_BLEND_SOURCE_ALPHA,
                     SIM_BLEND_INVERSE_SOURCE_ALPHA);
    else
        blend_strips(tile, footprint, copy, palette, source, destination);
}

static void mark_footprint(const struct sim_footprint *footprint, const struct sim_copy *copy)
{
    uint32_t width = 1U << copy->material->texture.image.layout.log2_width;
    const uint32_t *rows = footprint->covered.rows;
    for (uint32_t row = footprint->first_row, alike; row < footprint->end_row; row += alike) {
        for (alike = 1; row + alike < footprint->end_row && rows[row + alike] == rows[row];)
            alike++;
        for (uint64_t bits = rows[row]; bits;) {
            struct sim_run run = sim_take_run(&bits, 2 * footprint->primitive, row);
            sim_marks_count(copy->material->marks, alike * run.length);
            sim_mark_texels(copy->material->marks,
                            (uint32_t)copy->first_texel + row * width + run.column, run.length,
                            alike, width);
        }
    }
}

/* A store that misses the cache holds up those behind it, so the marks are sent for first. */
static void prefetch_marks(const struct sim_footprint *footprint, const struct sim_copy *copy)
{
    uint32_t width = 1U << copy->material->texture.image.layout.log2_width;
    uint32_t first = (uint32_t)copy->first_texel + (uint32_t)__builtin_ctz(footprint->columns);
    for (uint32_t row = footprint->first_row; row < footprint->end_row; row += 1 + (width < 64))
        __builtin_prefetch(copy->material->marks->texels + (first + row * width), 1);
}

void sim_vector_shade_copy(struct sim_tile *tile, const struct sim_footprint *footprint,
                           const struct sim_copy *copy)
{
    assert(sim_footprint_is_valid(footprint) && !tile->alpha_stuck);
    if (copy->material->marks && footprint->columns)
        prefetch_marks(footprint, copy);
    if (texel_is_paletted(copy->material->texture.image.layout.format)) {
        struct batch *batch = &((struct shader_memory *)tile->shader_memory)->batch;
        batch->tile = tile;
        begin_copying(batch, copy->material, copy->tint);
        tile->paths[SIM_PATH_COPY_INDICES]++;
        blend_footprint(tile, footprint, copy, shaded_palette(batch));
    } else {
        tile->paths[SIM_PATH_COPY_COLORS]++;
        blend_footprint(tile, footprint, copy, NULL);
    }
    if (copy->material->marks)
        mark_footprint(footprint, copy);
}
