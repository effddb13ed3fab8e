/*
 * Coverage. Unless an edge is very nearly horizontal, the chip's test comes down to one biased
 * comparison, so each edge accepts a prefix or a suffix of a row, found here by division.
 */
#include "pvr_sim/reference/isp.h"
#include "pvr_sim/vector/kernels.h"
#include "pvr_sim/vector/setup.h"

/* Turned so that values grow to the right; a `flipped` edge accepts where they are negative. */
struct edge {
    vi32 start, per_column, per_row, flipped;
    vf32 columns_per_unit;
};

/* A primitive in each lane, between setup and rows. */
struct outlines {
    vf32 x0, y0; /* where the tile's first pixel is sampled */
    vi32 isp, quad, has_row_range;
    struct edge edges[4];
    qf32 depth_planes[LANES];
    vi32 rows; /* a bit for each that the row range allows */
    vi32 culled;
    vi32 unusual; /* left to the reference */
};

/* From a to b, with dx = xa - xb. Returns the lanes that need the reference's full rule. */
static vi32 set_up_edge(const struct outlines *outlines, vf32 dx, vf32 dy, vf32 k, vf32 det,
                        struct edge *edge)
{
    vi32 size = max_i(exponent_of(dx), exponent_of(dy));
    vi32 is_point = size == 0;
    vi32 sign = ~(det < 0) & FLOAT_SIGN;
    vf32 scale =
        (vf32)(((vi32)((uint32_t)FLOAT_FIELD(20) + FLOAT_FIELD(0) - (vu32)size) & ~is_point) ^
               sign);
    vi32 per_column = doubled(truncate_to_int(cut(-dy, 20) * scale));
    vi32 per_row = doubled(truncate_to_int(cut(dx, 20) * scale));

    /* Beyond 2^28 an edge takes the whole tile or none of it, as a start of that size does too. */
    vf32 f = cut(add(sub(dx * outlines->y0, dy * outlines->x0), k), 20);
    vf32 scaled = max_f(min_f(f * scale, splat_f(0x1p28F)), splat_f(-0x1p28F));
    vi32 whole = truncate_to_int(scaled);
    vi32 inexact = (to_float(whole) != scaled) | ((whole == 0) & (f != 0));
    vi32 start = doubled(whole) + (inexact & ((((vi32)f ^ sign) >> 31) | 1));
    vi32 zero =
        128 + ((magnitude(scaled) >= 0x1p26F) & 128) + ((magnitude(scaled) >= 0x1p27F) & 256);

    vi32 flipped = per_column >> 31, level = per_column == 0;
    vi32 slope = (per_column ^ flipped) - flipped;
    vi32 top_left = (per_column > 0) | (level & (per_row > 0)) | is_point;
    *edge = (struct edge){
        .start = (vi32)((vu32)(start & ~is_point) + (vu32)(zero ^ ~top_left)) ^ flipped,
        .per_column = slope,
        .per_row = (per_row ^ flipped) - flipped,
        .flipped = flipped,
        .columns_per_unit = -1 / max_f(to_float(slope), splat_f(0x1p-6F)),
    };
    return (~is_point & (size < FLOAT_FIELD(-80))) |
           (~level & (slope <= 2 * zero) & (magnitude(scaled) < 0x1p28F));
}

static vi32 set_up_depth(struct outlines *outlines, const struct triangles *t)
{
    vf32 a = t->sum.a * t->inverse, b = t->sum.b * t->inverse;
    vf32 z0 = add3(t->sum.a * outlines->x0, t->sum.b * outlines->y0, t->sum.c) * t->inverse;
    vi32 top = max_i((max_i(exponent_of(a), exponent_of(b)) >> 23) + 5, exponent_of(z0) >> 23);
    vi32 exponent = top - 126 - 26;
    vf32 scale = (vf32)((vu32)(127 - exponent) << 23);
    const vf32 fields[4] = { (vf32)truncate_to_int(cut(a, 20) * scale),
                             (vf32)truncate_to_int(cut(b, 20) * scale),
                             (vf32)truncate_to_int(cut(z0, 20) * scale), (vf32)exponent };
    scatter_fours(fields, outlines->depth_planes, sizeof(qf32));
    return (top < 40) | (top > 230);
}

/* The bits from `first` up, for 0 to 31, are those of -2^first. */
INLINE vi32 bits_from(vi32 first)
{
    return truncate_to_int((vf32)((first << 23) + (FLOAT_SIGN | FLOAT_FIELD(0))));
}

INLINE vi32 rows_from(vi32 first)
{
    return bits_from(min_i(max_i(first, splat(0)), splat(31))) & (first < 32);
}

/* The offset of 64 keeps the sums positive, where truncating is flooring. */
static vi32 row_range(vf32 low, vf32 high, int32_t tile_y)
{
    vf32 least = splat_f(-2), most = splat_f(4096);
    vi32 first = truncate_to_int(min_f(max_f(low, least), most) + 64) - 64 - tile_y;
    vi32 end = truncate_to_int(min_f(max_f(high, least), most) + 64.5F) - 63 - tile_y;
    return rows_from(first + ((first & 31) == 31)) & ~rows_from(end);
}

static void set_up_outlines(const struct sim_tile *tile, const struct vertices *vertices,
                            struct outlines *outlines)
{
    struct triangles t;
    set_up_triangles(tile->frame, vertices, &t);
    vf32 low = min_f(min_f(t.y[0], t.y[1]), t.y[2]), high = max_f(max_f(t.y[0], t.y[1]), t.y[2]);
    vi32 unusual = t.flat | set_up_depth(outlines, &t);
    unusual |= set_up_edge(outlines, -t.dx[2], t.dy[2], -t.e[2], t.det, &outlines->edges[0]);
    unusual |= set_up_edge(outlines, -t.dx[0], t.dy[0], -t.e[0], t.det, &outlines->edges[1]);
    if (!lane_bits(outlines->quad)) {
        unusual |= set_up_edge(outlines, -t.dx[1], t.dy[1], -t.e[1], t.det, &outlines->edges[2]);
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
    vi32 mode = outlines->isp >> 27 & 3;
    outlines->culled =
        (mode != SIM_CULL_NONE) & (is_within(t.det, SIM_REGISTER(tile->frame, FPU_CULL_VAL)) |
                                   (mode == SIM_CULL_CW + (t.det < 0)));
    outlines->unusual = t.wild | (unusual & ~outlines->culled);
    outlines->rows = (row_range(low, high, (int32_t)tile->region->y) | ~outlines->has_row_range) &
                     ~outlines->culled;
}

/* The columns that an edge accepts in each of these rows. */
INLINE vu32 accepted_columns(const struct edge *edge, uint32_t lane, vi32 rows)
{
    vi32 value = splat(edge->start[lane]) + rows * splat(edge->per_row[lane]);
    vf32 estimate =
        multiply_add(to_float(value), splat_f(edge->columns_per_unit[lane]), splat_f(0.5F));
    vi32 first = truncate_to_int(min_f(max_f(estimate, splat_f(0)), splat_f(31)));
    vi32 one_short = (value + first * splat(edge->per_column[lane])) >> 31;
    vu32 columns = (vu32)bits_from(first);
    return (columns + (columns & (vu32)one_short)) ^ (vu32)splat(edge->flipped[lane]);
}

INLINE void find_rows(const struct outlines *outlines, uint32_t lane,
                      struct sim_footprint *footprint)
{
    uint32_t wanted = (uint32_t)outlines->rows[lane], filled = 0;
    vu32 any = { 0 };
    for (uint32_t left = wanted; left;) {
        uint32_t row = (uint32_t)__builtin_ctz(left | 1U << (SIM_TILE - LANES));
        left &= ~(ALL_LANE_BITS << row);
        vi32 rows = LANE_NUMBERS + (int32_t)row;
        vu32 columns = (vu32)lanes_of(wanted, row);
        UNROLLED for (uint32_t edge = 0; edge < 3; edge++) columns &=
            accepted_columns(&outlines->edges[edge], lane, rows);
        if (outlines->quad[lane])
            columns &= accepted_columns(&outlines->edges[3], lane, rows);
        store(footprint->covered.rows + row, columns);
        filled |= (lane_bits(columns == 0) ^ ALL_LANE_BITS) << row;
        any |= columns;
    }
    footprint->columns = or_of_lanes(any);
    footprint->first_row = filled ? (uint32_t)__builtin_ctz(filled) : 0;
    footprint->end_row = filled ? 32 - (uint32_t)__builtin_clz(filled) : 0;
}

static void cover_lanes(const struct sim_tile *tile, const uint32_t *primitives, uint32_t count,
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
            sim_cover(tile, primitives[lane], false, footprint);
            continue;
        }
        footprint->primitive = primitives[lane];
        footprint->isp = (uint32_t)isp[lane];
        footprint->culled = outlines->culled[lane];
        memcpy(&footprint->depth, &outlines->depth_planes[lane], sizeof footprint->depth);
        find_rows(outlines, lane, footprint);
    }
}

void vector_cover(const struct sim_tile *tile, const uint32_t *primitives, uint32_t count,
                  struct sim_footprint *footprints)
{
    float centre = SIM_REGISTER(tile->frame, HALF_OFFSET) & 1 ? 0.5F : 0;
    struct outlines outlines;
    outlines.x0 = splat_f((float)tile->region->x + centre);
    outlines.y0 = splat_f((float)tile->region->y + centre);
    for (uint32_t done = 0; done < count; done += LANES)
        cover_lanes(tile, primitives + done, count - done < LANES ? count - done : LANES, &outlines,
                    footprints + done);
}
