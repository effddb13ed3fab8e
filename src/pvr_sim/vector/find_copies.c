/* Finds the footprints that are plain copies of a texture, and makes one of a quad's two. */
#include "pvr_sim/vector/batch.h"
#include "pvr_sim/vector/kernels.h"

/* What can be told without setting up its planes. */
static bool may_be_copy(const struct sim_frame *frame, uint32_t primitive)
{
    const struct sim_material *material = sim_frame_material(frame, 2 * primitive);
    return material->decoded && TSP_FILTER(material->tsp) != SIM_FILTER_BILINEAR &&
           TSP_ENV(material->tsp) != SIM_ENV_DECAL_ALPHA && !TSP_COLOR_CLAMP(material->tsp) &&
           !TSP_SRC_SELECT(material->tsp) && !sim_frame_primitive(frame, primitive)->shadow;
}

static bool describe_copy(const struct tile_planes *planes, const struct sim_footprint *footprint,
                          struct sim_copy *copy)
{
    if (!(planes->flags & PLANES_ONE_TO_ONE))
        return false;
    const struct texel_layout *layout = &planes->material->texture.image.layout;
    int32_t x = planes->first_texel[0], y = planes->first_texel[1], width = 1 << layout->log2_width;
    *copy = (struct sim_copy){ planes->material, planes->base, y * width + x };
    return x + __builtin_ctz(footprint->columns) >= 0 &&
           x + 32 - __builtin_clz(footprint->columns) <= width &&
           y + (int32_t)footprint->first_row >= 0 &&
           y + (int32_t)footprint->end_row <= 1 << layout->log2_height;
}

INLINE vu32 rows_of(const struct sim_footprint *footprint, uint32_t row)
{
    vi32 rows = LANE_NUMBERS + (int32_t)row;
    return load(footprint->covered.rows + row) &
           (vu32)((rows >= (int32_t)footprint->first_row) & (rows < (int32_t)footprint->end_row));
}

/* False if they share a pixel, which has to be blended twice. */
static bool join(struct sim_footprint *to, struct sim_footprint *from)
{
    vu32 joined[SIM_TILE / LANES], shared = { 0 };
    UNROLLED
    for (uint32_t i = 0; i < COUNT_OF(joined); i++) {
        vu32 a = rows_of(to, i * LANES), b = rows_of(from, i * LANES);
        joined[i] = a | b;
        shared |= a & b;
    }
    if (or_of_lanes(shared))
        return false;
    memcpy(to->covered.rows, joined, sizeof joined);
    to->first_row = from->first_row < to->first_row ? from->first_row : to->first_row;
    to->end_row = from->end_row > to->end_row ? from->end_row : to->end_row;
    to->columns |= from->columns;
    from->columns = from->first_row = from->end_row = 0;
    return true;
}

static bool are_alike(const struct tile_planes *a, const struct tile_planes *b,
                      const struct sim_frame *frame)
{
    return a->material == b->material && a->base == b->base &&
           a->first_texel[0] == b->first_texel[0] && a->first_texel[1] == b->first_texel[1] &&
           sim_frame_primitive(frame, a->side / 2)->draw ==
               sim_frame_primitive(frame, b->side / 2)->draw;
}

uint32_t sim_vector_find_copies(struct sim_tile *tile, struct sim_footprint *const *footprints,
                                uint32_t count, struct sim_copy *copies)
{
    assert(count <= SIM_FOOTPRINT_BATCH);
    uint32_t candidates = 0, found = 0;
    struct sim_run sides[SIM_FOOTPRINT_BATCH];
    for (uint32_t i = 0; i < count; i++) {
        sides[i].side = 2 * footprints[i]->primitive;
        candidates |= (uint32_t)may_be_copy(tile->frame, footprints[i]->primitive) << i;
    }
    if (!candidates)
        return 0;

    struct shader_memory *memory = tile->shader_memory;
    struct tile_planes *const *planes = memory->run_planes;
    sim_find_planes(tile, memory, sides, count);
    for (; candidates; candidates &= candidates - 1) {
        uint32_t i = (uint32_t)__builtin_ctz(candidates);
        if (!footprints[i]->columns || !describe_copy(planes[i], footprints[i], &copies[i]))
            continue;
        bool follows_alike =
            found << 1 >> i & 1 && are_alike(planes[i - 1], planes[i], tile->frame);
        if (follows_alike && join(footprints[i - 1], footprints[i]))
            tile->paths[SIM_PATH_COPY_JOINED]++;
        else
            found |= 1U << i;
    }
    return found;
}
