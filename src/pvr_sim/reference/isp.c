/*
 * The ISP (image synthesis processor), which decides what is visible before anything is shaded.
 *
 * The console takes a tile's primitives in turn. For each it sets up the edges and the depth plane
 * afresh at the tile's first pixel, as integers on a grid whose unit is a power of two that suits
 * their size. It then steps them a whole row of 32 pixels at a time. Nothing clips to the bounding
 * box's columns, so a sliver can cover pixels beyond its ends.
 *
 * The model steps the same integers, a pixel at a time. The rules for ties were fitted to a
 * console's pixels; nobody knows the circuit that gives them.
 */
#include "pvr_sim/reference/isp.h"

#include "pvr_sim/kernels/tile.h"

/* An edge's start for "all of the tile": beyond any true one, which is doubled for its odd bit. */
#define WHOLE_TILE (2 << (SIM_EDGE_STEP_BITS + SIM_EDGE_FAR_GAP - 1))

#define GREATEST_NEGATIVE_EXPONENT (FP_GREATEST_EXPONENT + 1)

/* The background's depth has no finer step than 2^-20, however small it is. */
#define BACKGROUND_FINEST_STEP (-20)

/* The exponent of the power of two above the magnitude. */
static int32_t top(double value)
{
    return fp_lg(value) + 1;
}

/* In units of 2^exponent, toward zero. */
static int32_t to_grid(double value, int32_t exponent)
{
    assert(top(value) <= exponent + SIM_DEPTH_GRID_BITS);
    return (int32_t)(fp_cut(value, SIM_ISP_BITS) * fp_power_of_two(-exponent));
}

struct sim_edge sim_setup_edge(const uint32_t *a, const uint32_t *b, double det, double x0,
                               double y0)
{
    double xa = fp_load(a[0]), ya = fp_load(a[1]), xb = fp_load(b[0]), yb = fp_load(b[1]);
    double dx = fp_sub(xa, xb), dy = fp_sub(ya, yb);
    /* So a triangle that has shrunk to a point paints a bar across the tile. */
    if (dx == 0 && dy == 0)
        return (struct sim_edge){ .start = WHOLE_TILE };

    /* The winding turns the edge's equation so that it is positive inside. */
    double sign = det < 0 ? 1 : -1;
    double at_origin = fp_sub(fp_mul(xb, ya), fp_mul(xa, yb));
    double at_first_pixel =
        sign * fp_cut(fp_add(fp_sub(fp_mul(dx, y0), fp_mul(dy, x0)), at_origin), SIM_ISP_BITS);
    int32_t step_top = sim_max(top(dx), top(dy)), gap = top(at_first_pixel) - step_top;
    if (gap >= SIM_EDGE_FAR_GAP)
        return (struct sim_edge){ .start = at_first_pixel > 0 ? WHOLE_TILE : -WHOLE_TILE };

    /* Everything is doubled, to leave a bit that says whether the start lost a fraction. */
    int32_t unit = step_top - SIM_EDGE_STEP_BITS;
    double start = at_first_pixel * fp_power_of_two(-unit);
    return (struct sim_edge){
        .start = 2 * (int32_t)floor(start) + (floor(start) != start),
        .per_column = 2 * to_grid(sign * -dy, unit),
        .per_row = 2 * to_grid(sign * dx, unit),
        .zero = SIM_EDGE_ZERO << sim_max(0, gap - SIM_EDGE_ZERO_GAP),
    };
}

/*
 * A pixel on the edge is inside unless its right-hand neighbour is clearly outside. For all but
 * the most nearly horizontal edges, that comes to the usual top-left rule.
 */
static uint32_t accepted_columns(const struct sim_edge *edge, uint32_t row)
{
    assert(row < SIM_TILE);
    int32_t value = edge->start + (int32_t)row * edge->per_row;
    /* A row that starts on the edge gets one answer for all its pixels. */
    if (abs(value) <= edge->zero) {
        bool inside =
            abs(edge->per_column) <= edge->zero ? edge->per_row > 0 : edge->per_column > 0;
        return inside ? UINT32_MAX : 0;
    }
    uint32_t columns = 0;
    for (uint32_t i = 0; i < SIM_TILE; i++, value += edge->per_column) {
        bool inside = abs(value) > edge->zero ? value > 0
                      : i == SIM_TILE - 1     ? edge->per_column > 0
                                              : value + edge->per_column >= -edge->zero;
        columns |= (uint32_t)inside << i;
    }
    return columns;
}

/* Even a level polygon goes through this, and so need not store the z that it was given. */
struct sim_depth_plane sim_setup_depth(const struct sim_triangle *triangle, double x0, double y0)
{
    const struct sim_plane *sum = &triangle->sum;
    double a = 0, b = 0, z0 = triangle->mean_z;
    if (!triangle->flat) {
        a = fp_mul(sum->a, triangle->inverse);
        b = fp_mul(sum->b, triangle->inverse);
        z0 = fp_mul(fp_add3(fp_mul(sum->a, x0), fp_mul(sum->b, y0), sum->c), triangle->inverse);
    }
    if (a == 0 && b == 0 && z0 == 0)
        return (struct sim_depth_plane){ 0 };
    int32_t unit = sim_max(top(z0), sim_max(top(a), top(b)) + SIM_LOG2_TILE) - SIM_DEPTH_GRID_BITS;
    return (struct sim_depth_plane){ to_grid(a, unit), to_grid(b, unit), to_grid(z0, unit), unit };
}

/* `value` is on a grid of SIM_DEPTH_GRID_BITS below 2^exponent. It is never normalised. */
static int32_t negative_depth_key(int32_t value, int32_t exponent)
{
    assert(value < 0 && value >> SIM_NEGATIVE_DROPPED_BITS >= -SIM_NEGATIVE_VALUE_BIAS);
    exponent = sim_min(sim_max(exponent, -SIM_NEGATIVE_EXPONENT_BIAS), GREATEST_NEGATIVE_EXPONENT);
    return INT32_MIN + ((exponent + SIM_NEGATIVE_EXPONENT_BIAS) << SIM_NEGATIVE_VALUE_BITS) +
           ((value >> SIM_NEGATIVE_DROPPED_BITS) + SIM_NEGATIVE_VALUE_BIAS);
}

int32_t sim_depth_key(const struct sim_depth_plane *plane, uint32_t column, uint32_t row)
{
    assert(column < SIM_TILE && row < SIM_TILE);
    int32_t value =
        plane->start + (int32_t)column * plane->per_column + (int32_t)row * plane->per_row;
    if (value < 0)
        return negative_depth_key(value, plane->exponent + SIM_DEPTH_GRID_BITS);
    float depth = (float)fp_result(value * fp_power_of_two(plane->exponent));
    return (int32_t)sim_bits(depth) & -(1 << SIM_DEPTH_DROPPED_BITS);
}

/* As if a plane of this depth went through a grid that cannot get finer than a certain one. */
int32_t sim_background_depth(uint32_t isp_backgnd_d)
{
    const int32_t fraction_bits = FP_BITS - 1;
    int32_t fraction = (int32_t)FLOAT_FRACTION(isp_backgnd_d);
    int32_t exponent =
        sim_min((int32_t)FLOAT_EXPONENT(isp_backgnd_d) - FP_BIAS, FP_GREATEST_EXPONENT);
    if (!FLOAT_SIGN(isp_backgnd_d)) {
        int32_t dropped =
            sim_max(SIM_DEPTH_DROPPED_BITS, BACKGROUND_FINEST_STEP - (exponent - fraction_bits));
        int32_t bits = (exponent + FP_BIAS) << fraction_bits | fraction;
        return dropped > fraction_bits ? 0 : bits >> dropped << dropped;
    }
    int32_t own_top = exponent + 1;
    int32_t grid_top = sim_max(own_top, BACKGROUND_FINEST_STEP + SIM_DEPTH_GRID_BITS);
    int32_t kept = (1 << fraction_bits | fraction) >> (FP_BITS - SIM_ISP_BITS);
    int32_t value = kept << (SIM_DEPTH_GRID_BITS - SIM_ISP_BITS) >> sim_min(grid_top - own_top, 31);
    return value ? negative_depth_key(-value, grid_top) : 0;
}

float sim_depth_value(int32_t key)
{
    if (key >= 0)
        return sim_float((uint32_t)key);
    int32_t value = (key & ((1 << SIM_NEGATIVE_VALUE_BITS) - 1)) - SIM_NEGATIVE_VALUE_BIAS;
    int32_t exponent = ((key & INT32_MAX) >> SIM_NEGATIVE_VALUE_BITS) - SIM_NEGATIVE_EXPONENT_BIAS;
    return (float)fp_result(
        value * fp_power_of_two(exponent - SIM_DEPTH_GRID_BITS + SIM_NEGATIVE_DROPPED_BITS));
}

/* Every mode but the first also drops what is small: under KOS, a quad of one pixel. */
static bool is_culled(const struct sim_frame *frame, enum sim_cull_mode mode, double det)
{
    return (mode != SIM_CULL_NONE &&
            fabs(det) <= fabs(fp_load(SIM_REGISTER(frame, FPU_CULL_VAL)))) ||
           (mode == SIM_CULL_CCW && det < 0) || (mode == SIM_CULL_CW && det > 0);
}

/*
 * Rows of the tile that the corners allow. If the top corner is in a tile's last row, the chip
 * starts a row early; nobody knows why.
 */
static void find_row_range(const struct sim_parameters *parameters, uint32_t corners,
                           uint32_t tile_y, int32_t *first, int32_t *end)
{
    double low = SIM_GREATEST_ROW, high = SIM_LEAST_ROW;
    for (uint32_t i = 0; i < corners; i++) {
        double y = fmin(fmax(fp_load(parameters->corners[i][1]), SIM_LEAST_ROW), SIM_GREATEST_ROW);
        low = fmin(low, y);
        high = fmax(high, y);
    }
    int32_t first_row = (int32_t)floor(low);
    int32_t last_row = ((int32_t)floor(2 * high) + 1) >> 1; /* the nearest, and exactly so */
    bool early = (uint32_t)first_row % SIM_TILE == SIM_TILE - 1;
    *first = sim_max(first_row - early - (int32_t)tile_y, 0);
    *end = sim_min(last_row + 1 - (int32_t)tile_y, SIM_TILE);
}

void sim_cover(const struct sim_tile *tile, uint32_t primitive, bool even_if_culled,
               struct sim_footprint *footprint)
{
    const struct sim_frame *frame = tile->frame;
    const struct sim_primitive *stored = sim_frame_primitive(frame, primitive);
    struct sim_parameters parameters = sim_frame_parameters(frame, stored);
    uint32_t corners = stored->quad ? 4 : 3;
    *footprint = (struct sim_footprint){ .primitive = primitive, .isp = parameters.header[0] };
    for (uint32_t i = 0; i < corners; i++)
        if (!fp_is_finite(parameters.corners[i][0]) || !fp_is_finite(parameters.corners[i][1]))
            return;

    /* A sprite's fourth corner only shapes its outline. */
    struct sim_triangle triangle =
        sim_setup_triangle(parameters.corners, SIM_REGISTER(frame, FPU_PERP_VAL));
    footprint->culled = is_culled(frame, ISP_CULL_MODE(footprint->isp), triangle.det);
    if (footprint->culled && !even_if_culled)
        return;

    double centre = SIM_SETTING(frame, HALF_OFFSET, ISP) ? 0.5 : 0;
    double x0 = tile->region->x + centre, y0 = tile->region->y + centre;
    footprint->depth = sim_setup_depth(&triangle, x0, y0);
    struct sim_edge edges[4];
    for (uint32_t i = 0; i < corners; i++)
        edges[i] = sim_setup_edge(parameters.corners[i], parameters.corners[(i + 1) % corners],
                                  triangle.det, x0, y0);

    int32_t first = 0, end = SIM_TILE;
    if (!sim_is_modifier_list(stored->list))
        find_row_range(&parameters, corners, tile->region->y, &first, &end);
    for (int32_t row = first; row < end; row++) {
        uint32_t columns = UINT32_MAX;
        for (uint32_t i = 0; i < corners && columns; i++)
            columns &= accepted_columns(&edges[i], (uint32_t)row);
        if (!columns)
            continue;
        if (!footprint->columns)
            footprint->first_row = (uint32_t)row;
        footprint->end_row = (uint32_t)row + 1;
        footprint->covered.rows[row] = columns;
        footprint->columns |= columns;
    }
}
