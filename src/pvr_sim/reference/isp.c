#include "pvr_sim/reference/isp.h"

#include "pvr_sim/core/tile.h"

#define WHOLE_TILE (1 << 29)

static int32_t top(double value)
{
    return fp_lg(value) + 1;
}

static int32_t to_grid(double value, int32_t exponent)
{
    return (int32_t)(fp_cut(value, 20) * fp_power_of_two(-exponent));
}

struct sim_edge sim_setup_edge(const uint32_t *a, const uint32_t *b, double det, double x0,
                               double y0)
{
    double xa = fp_load(a[0]), ya = fp_load(a[1]), xb = fp_load(b[0]), yb = fp_load(b[1]);
    double dx = fp_sub(xa, xb), dy = fp_sub(ya, yb);
    if (dx == 0 && dy == 0)
        return (struct sim_edge){ .start = WHOLE_TILE };
    double sign = det < 0 ? 1 : -1;
    double k = fp_sub(fp_mul(xb, ya), fp_mul(xa, yb));
    double f = sign * fp_cut(fp_add(fp_sub(fp_mul(dx, y0), fp_mul(dy, x0)), k), 20);
    int32_t p = sim_max(top(dx), top(dy));
    if (top(f) >= p + 8)
        return (struct sim_edge){ .start = f > 0 ? WHOLE_TILE : -WHOLE_TILE };

    int32_t unit = p - 21;
    double start = f * fp_power_of_two(-unit);
    return (struct sim_edge){
        .start = 2 * (int32_t)floor(start) + (floor(start) != start),
        .per_column = 2 * to_grid(sign * -dy, unit),
        .per_row = 2 * to_grid(sign * dx, unit),
        .zero = 128 << sim_max(0, top(f) - p - 5),
    };
}

static uint32_t accepted_columns(const struct sim_edge *edge, uint32_t row)
{
    int32_t value = edge->start + (int32_t)row * edge->per_row;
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
    int32_t g = sim_max(top(z0), sim_max(top(a), top(b)) + 5) - 26;
    return (struct sim_depth_plane){ to_grid(a, g), to_grid(b, g), to_grid(z0, g), g };
}

static int32_t negative_depth_key(int32_t e, int32_t m)
{
    return INT32_MIN + ((sim_min(sim_max(e, -122), 128) + 122) << 20) + (m + (1 << 19));
}

int32_t sim_depth_key(const struct sim_depth_plane *plane, uint32_t column, uint32_t row)
{
    int32_t t = plane->start + (int32_t)column * plane->per_column + (int32_t)row * plane->per_row;
    if (t < 0)
        return negative_depth_key(plane->exponent + 26, t >> 10);
    return (int32_t)sim_bits((float)fp_result(t * fp_power_of_two(plane->exponent))) & ~31;
}

int32_t sim_background_depth(uint32_t isp_backgnd_d)
{
    uint32_t fraction = SIM_FIELD(isp_backgnd_d, 0, 23);
    int32_t field = sim_min((int32_t)SIM_FIELD(isp_backgnd_d, 23, 8), 254);
    if (!(isp_backgnd_d >> 31)) {
        int32_t dropped = sim_max(5, 130 - field);
        return dropped > 23 ? 0 : (field << 23 | (int32_t)fraction) >> dropped << dropped;
    }
    int32_t e = sim_max(field - 126, 6);
    int32_t t = (int32_t)((1U << 23 | fraction) >> 4 << 6 >> sim_min(126 + e - field, 31));
    return t ? negative_depth_key(e, -t >> 10) : 0;
}

float sim_depth_value(int32_t key)
{
    if (key >= 0)
        return sim_float((uint32_t)key);
    int32_t m = (key & 0xFFFFF) - (1 << 19);
    return (float)fp_result(m * fp_power_of_two((int32_t)SIM_FIELD(key, 20, 11) - 122 - 16));
}

static bool is_culled(const struct sim_frame *frame, enum sim_cull_mode mode, double det)
{
    return (mode != SIM_CULL_NONE &&
            fabs(det) <= fabs(fp_load(SIM_REGISTER(frame, FPU_CULL_VAL)))) ||
           (mode == SIM_CULL_CCW && det < 0) || (mode == SIM_CULL_CW && det > 0);
}

/* Rows of the tile that the corners allow. The chip starts a row early from a tile's last row. */
static void find_row_range(const struct sim_parameters *parameters, uint32_t corners,
                           uint32_t tile_y, int32_t *first, int32_t *end)
{
    double low = 4096, high = -2;
    for (uint32_t i = 0; i < corners; i++) {
        double y = fmin(fmax(fp_load(parameters->corners[i][1]), -2), 4096);
        low = fmin(low, y);
        high = fmax(high, y);
    }
    int32_t first_row = (int32_t)floor(low);
    int32_t last_row = ((int32_t)floor(2 * high) + 1) >> 1;
    *first = sim_max(first_row - ((first_row & 31) == 31) - (int32_t)tile_y, 0);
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

    struct sim_triangle triangle =
        sim_setup_triangle(parameters.corners, SIM_REGISTER(frame, FPU_PERP_VAL));
    footprint->culled = is_culled(frame, ISP_CULL_MODE(footprint->isp), triangle.det);
    if (footprint->culled && !even_if_culled)
        return;

    double centre = SIM_REGISTER(frame, HALF_OFFSET) & 1 ? 0.5 : 0;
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
