/*
 * Coverage. Unless an edge is very nearly horizontal, the chip's test comes down to one biased
 * comparison, so each edge accepts a prefix or a suffix of a row, found here by division.
 */
#include "pvr_sim/reference/isp.h"
#include "pvr_sim/vector/kernels.h"
#include "pvr_sim/vector/setup.h"

/* Edges turned so that values grow to the right; `flipped` ones accept where they are negative. */
struct edges {
    qi32 start, per_column, per_row, flipped;
    qf32 columns_per_unit;
};

/* A primitive between setup and rows. */
struct outline {
    struct edges edges;
    uint32_t edge_count;
};

/* The edges run from a to b, with dx = xa - xb. False if one needs the reference's full rule. */
INLINE bool set_up_edges(qf32 dx, qf32 dy, qf32 k, float det, qf32 x0, qf32 y0, struct edges *edges)
{
    qi32 size = q_max_i(q_exponent(dx), q_exponent(dy));
    qi32 is_point = size == 0;
    if (q_bits(~is_point & (size < FLOAT_FIELD(-80))))
        return false;
    qi32 sign = (qi32)q_splat(det < 0 ? 0.0F : -0.0F);
    qf32 scale = (qf32)((((FLOAT_FIELD(20) - size) + FLOAT_FIELD(0)) & ~is_point) ^ sign);
    qi32 per_column = 2 * q_truncate(q_cut(-dy, 20) * scale);
    qi32 per_row = 2 * q_truncate(q_cut(dx, 20) * scale);

    /* Beyond 2^28 an edge takes the whole tile or none of it, as a start of that size does too. */
    qf32 f = q_cut(q_add(q_sub(dx * y0, dy * x0), k), 20);
    qf32 scaled = q_max(q_min(f * scale, q_splat(0x1p28F)), q_splat(-0x1p28F));
    qi32 whole = q_truncate(scaled);
    qi32 inexact = (q_float(whole) != scaled) | ((whole == 0) & (f != 0));
    qi32 start = 2 * whole + (inexact & ((((qi32)f ^ sign) >> 31) | 1));
    qi32 zero = 128 + ((q_abs(scaled) >= 0x1p26F) & 128) + ((q_abs(scaled) >= 0x1p27F) & 256);

    qi32 flipped = per_column >> 31, level = per_column == 0;
    qi32 slope = (per_column ^ flipped) - flipped;
    if (q_bits(~level & (slope <= 2 * zero) & (q_abs(scaled) < 0x1p28F)))
        return false;
    qi32 top_left = (per_column > 0) | (level & (per_row > 0)) | is_point;
    *edges = (struct edges){
        .start = ((start & ~is_point) + (zero ^ ~top_left)) ^ flipped,
        .per_column = slope,
        .per_row = (per_row ^ flipped) - flipped,
        .flipped = flipped,
        .columns_per_unit = -1 / q_max(q_float(slope), q_splat(0x1p-6F)),
    };
    return true;
}

/* The columns that an edge accepts in each of these rows. */
INLINE vu32 accepted_columns(const struct edges *edges, uint32_t edge, vi32 rows)
{
    vi32 value = splat(edges->start[edge]) + rows * splat(edges->per_row[edge]);
    vf32 estimate =
        multiply_add(to_float(value), splat_f(edges->columns_per_unit[edge]), splat_f(0.5F));
    vi32 first = truncate_to_int(min_f(max_f(estimate, splat_f(0)), splat_f(31)));
    vi32 one_short = (value + first * splat(edges->per_column[edge])) >> 31;
    /* -2^first has the bits from `first` up. */
    vu32 columns = (vu32)truncate_to_int((vf32)((first << 23) + (FLOAT_SIGN | FLOAT_FIELD(0))));
    return (columns + (columns & (vu32)one_short)) ^ (vu32)splat(edges->flipped[edge]);
}

INLINE void find_rows(const struct outline *outline, uint32_t edge_count,
                      struct sim_footprint *footprint)
{
    uint32_t first = footprint->first_row, end = footprint->end_row;
    uint32_t wanted = (uint32_t)((UINT64_C(1) << end) - (UINT64_C(1) << first)), filled = 0;
    vu32 any = { 0 };
    for (uint32_t row = first; row < end; row += LANES) {
        uint32_t from = row < SIM_TILE - LANES ? row : SIM_TILE - LANES;
        vu32 columns = (vu32)lanes_of(wanted, from);
#pragma GCC unroll 4
        for (uint32_t edge = 0; edge < edge_count; edge++)
            columns &= accepted_columns(&outline->edges, edge, LANE_NUMBERS + (int32_t)from);
        store(footprint->covered.rows + from, columns);
        filled |= (lane_bits(columns == 0) ^ ALL_LANE_BITS) << from;
        any |= columns;
    }
    qi32 half;
#if LANES == 8
    half = (qi32)(PICK(any, 0, 1, 2, 3) | PICK(any, 4, 5, 6, 7));
#else
    half = (qi32)any;
#endif
    half |= PICK(half, 2, 3, 0, 1);
    footprint->columns = (uint32_t)(half[0] | half[1]);
    footprint->first_row = filled ? (uint32_t)__builtin_ctz(filled) : 0;
    footprint->end_row = filled ? 32 - (uint32_t)__builtin_clz(filled) : 0;
}

INLINE bool set_up_depth(const struct triangle *t, qf32 x0, qf32 y0, struct sim_depth_plane *depth)
{
    qf32 at_first = q_add3(SPREAD(t->sums, 0) * x0, SPREAD(t->sums, 1) * y0, SPREAD(t->sums, 2));
    qf32 plane = MIX(t->sums, at_first, 0, 1, 6, 7) * (1 / SPREAD(t->sums, 3));
    qi32 tops = (q_exponent(plane) >> 23) + (qi32){ 5, 5, 0, 0 };
    tops = q_max_i(tops, PICK(tops, 2, 3, 0, 1));
    tops = q_max_i(tops, PICK(tops, 1, 0, 3, 2));
    if (tops[0] < 40 || tops[0] > 230)
        return false;
    qi32 exponent = tops - 126 - 26;
    qi32 fixed = q_truncate(q_cut(plane, 20) * (qf32)((127 - exponent) << 23));
    fixed = MIX(fixed, exponent, 0, 1, 2, 7);
    memcpy(depth, &fixed, sizeof *depth);
    return true;
}

/* The offset of 64 keeps the sums positive, where truncating is flooring. */
INLINE void limit_rows(qf32 y, int32_t tile_y, struct sim_footprint *footprint)
{
    y = q_min(q_max(y, q_splat(-2)), q_splat(4096));
    qf32 low = q_min(y, PICK(y, 2, 3, 0, 1)), high = q_max(y, PICK(y, 2, 3, 0, 1));
    int32_t first = q_truncate(q_min(low, PICK(low, 1, 0, 3, 2)) + 64)[0] - 64 - tile_y;
    int32_t end = q_truncate(q_max(high, PICK(high, 1, 0, 3, 2)) + 64.5F)[0] - 63 - tile_y;
    footprint->first_row = (uint32_t)sim_min(sim_max(first - ((first & 31) == 31), 0), SIM_TILE);
    footprint->end_row = (uint32_t)sim_min(sim_max(end, (int32_t)footprint->first_row), SIM_TILE);
}

/* False leaves the primitive to the reference. */
INLINE bool set_up(const struct sim_tile *tile, qf32 x0, qf32 y0, struct sim_footprint *footprint,
                   struct outline *outline)
{
    const struct sim_frame *frame = tile->frame;
    const struct sim_primitive *primitive = sim_frame_primitive(frame, footprint->primitive);
    struct sim_parameters parameters = sim_frame_parameters(frame, primitive);
    footprint->isp = parameters.header[0];
    struct triangle t;
    if (!set_up_triangle(&parameters, &t))
        return false;

    float det = t.sums[3];
    qf32 y = t.y, dx = -t.dx, dy = t.dy, k = -t.e;
    if (primitive->quad) {
        qf32 fourth = q_load(parameters.corners[3]);
        if (q_bits(q_exponent(fourth) >= TAME_LIMIT) & 3)
            return false;
        qf32 x = MIX(t.x, fourth, 0, 1, 2, 4);
        y = MIX(t.y, fourth, 0, 1, 2, 5);
        qf32 xb = PICK(x, 1, 2, 3, 0), yb = PICK(y, 1, 2, 3, 0);
        dx = q_sub(x, xb);
        dy = q_sub(y, yb);
        k = q_sub(xb * y, x * yb);
    }
    enum sim_cull_mode mode = ISP_CULL_MODE(footprint->isp);
    footprint->culled =
        mode != SIM_CULL_NONE && (is_within(det, SIM_REGISTER(frame, FPU_CULL_VAL)) ||
                                  mode == (det < 0 ? SIM_CULL_CCW : SIM_CULL_CW));
    footprint->first_row = 0;
    footprint->end_row = footprint->culled ? 0 : SIM_TILE;
    outline->edge_count = primitive->quad ? 4 : 3;
    if (footprint->culled)
        return true;
    if (!sim_is_modifier_list(primitive->list))
        limit_rows(y, (int32_t)tile->region->y, footprint);
    return !is_within(det, SIM_REGISTER(frame, FPU_PERP_VAL)) &&
           set_up_depth(&t, x0, y0, &footprint->depth) &&
           set_up_edges(dx, dy, k, det, x0, y0, &outline->edges);
}

void vector_cover(const struct sim_tile *tile, const uint32_t *primitives, uint32_t count,
                  struct sim_footprint *footprints)
{
    float centre = SIM_REGISTER(tile->frame, HALF_OFFSET) & 1 ? 0.5F : 0;
    qf32 x0 = q_splat((float)tile->region->x + centre),
         y0 = q_splat((float)tile->region->y + centre);

    /* Setup is a long chain of dependent steps, which a loop of its own lets overlap. */
    struct outline outlines[SIM_FOOTPRINT_BATCH];
    for (uint32_t i = 0; i < count; i++) {
        footprints[i].primitive = primitives[i];
        if (!set_up(tile, x0, y0, &footprints[i], &outlines[i])) {
            sim_cover(tile, primitives[i], false, &footprints[i]);
            outlines[i].edge_count = 0;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (outlines[i].edge_count == 3)
            find_rows(&outlines[i], 3, &footprints[i]);
        else if (outlines[i].edge_count == 4)
            find_rows(&outlines[i], 4, &footprints[i]);
    }
}
