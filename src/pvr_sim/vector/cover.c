/*
 * Coverage. The chip's test comes down to one biased comparison, so each edge accepts a prefix or a
 * suffix of a row, found here by division. An edge within 1 in 2,000 of horizontal is `shallow`,
 * and needs two corrections to that.
 */
#include "pvr_sim/reference/isp.h"
#include "pvr_sim/vector/kernels.h"
#include "pvr_sim/vector/setup.h"

/* A start this large takes the whole tile or none of it, as any larger one does. */
#define FAR_START ((float)(1 << (SIM_EDGE_STEP_BITS + SIM_EDGE_FAR_GAP - 1)))

/* From this start on, "on the edge" is twice as wide, and from twice this, four times. */
#define WIDE_START ((float)(1 << (SIM_EDGE_STEP_BITS + SIM_EDGE_ZERO_GAP)))

/* Stands for a slope of 0: even a value of -1 then puts the first column past the row's end. */
#define LEVEL_SLOPE (0.5F / SIM_TILE)

/* Biased, and turned so that values grow to the right; a `flipped` edge accepts negative ones. */
struct edge {
    vi32 start, per_column, per_row, flipped;
    vf32 columns_per_unit;
    vi32 shallow, bias, zero;
};

/* A primitive in each lane, between setup and rows. */
struct outlines {
    vf32 x0, y0; /* where the tile's first pixel is sampled */
    vi32 isp, quad, has_row_range;
    struct edge edges[4];
    qf32 depth_planes[LANES];
    vi32 rows; /* a bit for each that the row range allows */
    vi32 culled, shallow;
    vi32 unusual; /* left to the reference */
};

/*
 * As sim_setup_edge(), with dx = xa - xb. Returns the lanes whose edge is so short that the scale
 * of its grid is not a float.
 */
static vi32 set_up_edge(struct outlines *outlines, vf32 dx, vf32 dy, vf32 at_origin, vf32 det,
                        struct edge *edge)
{
    const uint32_t scaled_size = POWER_BITS(SIM_EDGE_STEP_BITS - 1);
    vi32 size = max_i(exponent_of(dx), exponent_of(dy));
    vi32 is_point = size == 0;
    vi32 sign = ~(det < 0) & SIGN_BIT;
    vf32 scale = (vf32)(((vi32)(scaled_size + POWER_BITS(0) - (vu32)size) & ~is_point) ^ sign);
    vi32 per_column = doubled(truncate_to_int(cut(-dy, SIM_ISP_BITS) * scale));
    vi32 per_row = doubled(truncate_to_int(cut(dx, SIM_ISP_BITS) * scale));

    vf32 first = cut(add(sub(dx * outlines->y0, dy * outlines->x0), at_origin), SIM_ISP_BITS);
    vf32 scaled = max_f(min_f(first * scale, splat_f(FAR_START)), splat_f(-FAR_START));
    vi32 whole = truncate_to_int(scaled);
    vi32 inexact = (to_float(whole) != scaled) | ((whole == 0) & (first != 0));
    vi32 start = doubled(whole) + (inexact & ((((vi32)first ^ sign) >> 31) | 1));
    vi32 zero = SIM_EDGE_ZERO + ((magnitude(scaled) >= WIDE_START) & SIM_EDGE_ZERO) +
                ((magnitude(scaled) >= 2 * WIDE_START) & 2 * SIM_EDGE_ZERO);

    /* A top or left edge takes all of "on the edge". A right one takes it where a step stays on. */
    vi32 flipped = per_column >> 31, level = per_column == 0;
    vi32 slope = (per_column ^ flipped) - flipped;
    vi32 top_left = (per_column > 0) | (level & (per_row > 0)) | is_point;
    vi32 bias = max_i(zero ^ ~top_left, choose_i(flipped, zero - slope, ~zero));
    *edge = (struct edge){
        .start = ((start & ~is_point) + bias) ^ flipped,
        .per_column = slope,
        .per_row = (per_row ^ flipped) - flipped,
        .flipped = flipped,
        .columns_per_unit = -1 / max_f(to_float(slope), splat_f(LEVEL_SLOPE)),
        .shallow = ~level & (slope <= 2 * zero) & (magnitude(scaled) < FAR_START),
        .bias = bias,
        .zero = zero,
    };
    outlines->shallow |= edge->shallow;
    return ~is_point & (size < POWER_BITS(SIM_EDGE_STEP_BITS - 1 - FP_GREATEST_EXPONENT));
}

/* As sim_setup_depth(). Returns the lanes whose depths are so small that the scale is no float. */
static vi32 set_up_depth(struct outlines *outlines, const struct triangles *t)
{
    vf32 a = t->sum.a * t->inverse, b = t->sum.b * t->inverse;
    vf32 z0 = add3(t->sum.a * outlines->x0, t->sum.b * outlines->y0, t->sum.c) * t->inverse;
    if (lane_bits(t->flat))
        flatten(t, mean_z(t), &a, &b, &z0);
    vi32 largest = max_i((max_i(exponent_of(a), exponent_of(b)) >> FRACTION_BITS) + SIM_LOG2_TILE,
                         exponent_of(z0) >> FRACTION_BITS);
    vi32 unit = largest - FP_BIAS + 1 - SIM_DEPTH_GRID_BITS;
    vf32 scale = (vf32)((vu32)(FP_BIAS - unit) << FRACTION_BITS);
    const vf32 fields[4] = { (vf32)truncate_to_int(cut(a, SIM_ISP_BITS) * scale),
                             (vf32)truncate_to_int(cut(b, SIM_ISP_BITS) * scale),
                             (vf32)truncate_to_int(cut(z0, SIM_ISP_BITS) * scale), (vf32)unit };
    scatter_fours(fields, outlines->depth_planes, sizeof(qf32));
    return unit < -FP_GREATEST_EXPONENT;
}

INLINE vi32 rows_from(vi32 first)
{
    return (vi32)bits_from(min_i(max_i(first, splat(0)), splat(SIM_TILE)));
}

INLINE vf32 held_to_rows(vf32 y)
{
    return min_f(max_f(y, splat_f(SIM_LEAST_ROW)), splat_f(SIM_GREATEST_ROW));
}

static vi32 row_range(vf32 low, vf32 high, int32_t tile_y)
{
    /* This keeps the sums positive, where truncating is flooring. */
    const int32_t lift = SIM_TILE, last = SIM_TILE - 1;
    vi32 first = truncate_to_int(held_to_rows(low) + (float)lift) - lift - tile_y;
    vi32 end = truncate_to_int(held_to_rows(high) + ((float)lift + 0.5F)) - lift + 1 - tile_y;
    return rows_from(first + ((first & last) == last)) & ~rows_from(end);
}

static void set_up_outlines(const struct sim_tile *tile, const struct vertices *vertices,
                            struct outlines *outlines)
{
    struct triangles t;
    sim_set_up_triangles(tile->frame, vertices, &t);
    vf32 low = min_f(min_f(t.y[0], t.y[1]), t.y[2]), high = max_f(max_f(t.y[0], t.y[1]), t.y[2]);
    vi32 unusual = set_up_depth(outlines, &t);
    outlines->shallow = splat(0);
    unusual |= set_up_edge(outlines, -t.dx[2], t.dy[2], -t.cross[2], t.det, &outlines->edges[0]);
    unusual |= set_up_edge(outlines, -t.dx[0], t.dy[0], -t.cross[0], t.det, &outlines->edges[1]);
    if (!lane_bits(outlines->quad)) {
        unusual |=
            set_up_edge(outlines, -t.dx[1], t.dy[1], -t.cross[1], t.det, &outlines->edges[2]);
    } else {
        /* A triangle among quads has its first corner again as a fourth. */
        vf32 fourth[4];
        gather_fours(vertices->at[3], fourth);
        vf32 x[3] = { t.x[2], (vf32)choose(outlines->quad, (vu32)fourth[0], (vu32)t.x[0]), t.x[0] };
        vf32 y[3] = { t.y[2], (vf32)choose(outlines->quad, (vu32)fourth[1], (vu32)t.y[0]), t.y[0] };
        t.wild |= is_wild(x[1], y[1], y[1]);
        low = min_f(low, y[1]);
        high = max_f(high, y[1]);
        for (uint32_t i = 0; i < 2; i++)
            unusual |=
                set_up_edge(outlines, sub(x[i], x[i + 1]), sub(y[i], y[i + 1]),
                            sub(x[i + 1] * y[i], x[i] * y[i + 1]), t.det, &outlines->edges[2 + i]);
    }
    vi32 mode = SIM_GET(ISP_CULL_MODE, outlines->isp);
    outlines->culled =
        (mode != SIM_CULL_NONE) & (is_within(t.det, SIM_REGISTER(tile->frame, FPU_CULL_VAL)) |
                                   (mode == SIM_CULL_CW + (t.det < 0)));
    outlines->unusual = t.wild | (unusual & ~outlines->culled);
    outlines->rows = (row_range(low, high, (int32_t)tile->region->y) | ~outlines->has_row_range) &
                     ~outlines->culled;
}

INLINE vi32 row_starts(const struct edge *edge, uint32_t lane, vi32 rows)
{
    return splat(edge->start[lane]) + rows * splat(edge->per_row[lane]);
}

/* The columns that an edge accepts in each of these rows. The estimate is right, or one short. */
INLINE vu32 accepted_columns(const struct edge *edge, uint32_t lane, vi32 rows)
{
    vi32 values = row_starts(edge, lane, rows);
    vf32 estimate =
        multiply_add(to_float(values), splat_f(edge->columns_per_unit[lane]), splat_f(0.5F));
    vi32 first = truncate_to_int(min_f(max_f(estimate, splat_f(0)), splat_f(SIM_TILE - 1)));
    vi32 one_short = (values + first * splat(edge->per_column[lane])) >> 31;
    return bits_from(first - one_short) ^ (vu32)splat(edge->flipped[lane]);
}

/*
 * The same for any edge. The last column has no neighbour to save it from a right edge, and a row
 * that starts on the edge has one answer throughout.
 */
static vu32 accepted_columns_if_shallow(const struct edge *edge, uint32_t lane, vi32 rows)
{
    vu32 columns = accepted_columns(edge, lane, rows);
    if (!edge->shallow[lane])
        return columns;
    int32_t flipped = edge->flipped[lane], zero = edge->zero[lane], slope = edge->per_column[lane];
    vi32 starts = (row_starts(edge, lane, rows) ^ flipped) - edge->bias[lane];
    if (flipped)
        columns &= (vu32)(starts - (int32_t)(SIM_TILE - 1) * slope > zero) | UINT32_MAX >> 1;
    int32_t per_row = flipped ? -edge->per_row[lane] : edge->per_row[lane];
    bool inside = slope <= zero ? per_row > 0 : !flipped;
    return choose((starts >= -zero) & (starts <= zero), splat_u(inside ? UINT32_MAX : 0), columns);
}

INLINE vu32 edge_columns(const struct edge *edge, uint32_t lane, vi32 rows, bool shallow)
{
    return shallow ? accepted_columns_if_shallow(edge, lane, rows)
                   : accepted_columns(edge, lane, rows);
}

INLINE void find_rows(const struct outlines *outlines, uint32_t lane, bool shallow,
                      struct sim_footprint *footprint)
{
    uint32_t wanted = (uint32_t)outlines->rows[lane], filled = 0;
    vu32 any = { 0 };
    for (uint32_t left = wanted; left;) {
        uint32_t row = (uint32_t)__builtin_ctz(left | 1U << (SIM_TILE - LANES));
        left &= ~(ALL_LANE_BITS << row);
        vi32 rows = LANE_NUMBERS + (int32_t)row;
        vu32 columns = (vu32)lanes_of(wanted, row);
        UNROLLED
        for (uint32_t edge = 0; edge < 3; edge++)
            columns &= edge_columns(&outlines->edges[edge], lane, rows, shallow);
        if (outlines->quad[lane])
            columns &= edge_columns(&outlines->edges[3], lane, rows, shallow);
        store(footprint->covered.rows + row, columns);
        filled |= (lane_bits(columns == 0) ^ ALL_LANE_BITS) << row;
        any |= columns;
    }
    footprint->columns = or_of_lanes(any);
    footprint->first_row = filled ? (uint32_t)__builtin_ctz(filled) : 0;
    footprint->end_row = filled ? 32 - (uint32_t)__builtin_clz(filled) : 0;
}

static void cover_lanes(struct sim_tile *tile, const uint32_t *primitives, uint32_t count,
                        struct outlines *outlines, struct sim_footprint *footprints)
{
    struct vertices vertices;
    int32_t isp[LANES], quad[LANES], list[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const struct sim_primitive *primitive =
            sim_frame_primitive(tile->frame, primitives[lane < count ? lane : 0]);
        struct sim_parameters parameters = sim_frame_parameters(tile->frame, primitive);
        locate_vertices(&parameters, lane, &vertices);
        isp[lane] = (int32_t)parameters.header[0];
        quad[lane] = primitive->quad;
        list[lane] = primitive->list;
    }
    outlines->isp = (vi32)load(isp);
    outlines->quad = load(quad) != 0;
    outlines->has_row_range =
        (load(list) != SIM_LIST_OPAQUE_MODIFIER) & (load(list) != SIM_LIST_TRANSLUCENT_MODIFIER);
    set_up_outlines(tile, &vertices, outlines);

    for (uint32_t lane = 0; lane < count; lane++) {
        struct sim_footprint *footprint = &footprints[lane];
        if (outlines->unusual[lane]) {
            tile->paths[SIM_PATH_COVER_HANDED_BACK]++;
            sim_cover(tile, primitives[lane], false, footprint);
            continue;
        }
        footprint->primitive = primitives[lane];
        footprint->isp = (uint32_t)isp[lane];
        footprint->culled = outlines->culled[lane];
        memcpy(&footprint->depth, &outlines->depth_planes[lane], sizeof footprint->depth);
        if (__builtin_expect(outlines->shallow[lane], 0)) {
            tile->paths[SIM_PATH_COVER_SHALLOW_EDGE]++;
            find_rows(outlines, lane, true, footprint);
        } else {
            find_rows(outlines, lane, false, footprint);
        }
    }
}

void sim_vector_cover(struct sim_tile *tile, const uint32_t *primitives, uint32_t count,
                      struct sim_footprint *footprints)
{
    float centre = SIM_SETTING(tile->frame, HALF_OFFSET, ISP) ? 0.5F : 0;
    tile->paths[SIM_PATH_COVER] += count;
    struct outlines outlines;
    outlines.x0 = splat_f((float)tile->region->x + centre);
    outlines.y0 = splat_f((float)tile->region->y + centre);
    for (uint32_t done = 0; done < count; done += LANES)
        cover_lanes(tile, primitives + done, count - done < LANES ? count - done : LANES, &outlines,
                    footprints + done);
}
