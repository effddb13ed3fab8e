#include "pvr_sim/reference/planes.h"

#include <pthread.h>

#define SEGMENTS 512U
#define KAPPA 0x3F15F612U /* just under 2 - sqrt(2) */

static struct sim_plane weigh_terms(const struct sim_triangle *triangle, const double t[3])
{
    const struct sim_plane *terms = triangle->terms;
    return (struct sim_plane){
        fp_add3(fp_mul(t[0], terms[0].a), fp_mul(t[1], terms[1].a), fp_mul(t[2], terms[2].a)),
        fp_add3(fp_mul(t[0], terms[0].b), fp_mul(t[1], terms[1].b), fp_mul(t[2], terms[2].b)),
        fp_add3(fp_mul(t[0], terms[0].c), fp_mul(t[1], terms[1].c), fp_mul(t[2], terms[2].c)),
    };
}

static struct sim_plane finish_plane(const struct sim_triangle *triangle, struct sim_plane sum,
                                     double at_last_corner)
{
    if (triangle->flat)
        return (struct sim_plane){ 0, 0, fp_cut(fp_mul(at_last_corner, triangle->mean_z), 16) };
    return (struct sim_plane){ fp_cut(fp_mul(sum.a, triangle->inverse), 16),
                               fp_cut(fp_mul(sum.b, triangle->inverse), 16),
                               fp_cut(fp_mul(sum.c, triangle->inverse), 16) };
}

static double corner_value(const struct sim_attributes *corner, uint32_t plane)
{
    if (plane < SIM_PLANE_BASE)
        return fp_load(plane == SIM_PLANE_U ? corner->u : corner->v);
    uint32_t color = plane < SIM_PLANE_OFFSET ? corner->base : corner->offset;
    return (color >> 8 * ((plane - SIM_PLANE_BASE) % 4) & 255) / 256.0;
}

static double cross(double t, double w_slope, double t_slope, double w)
{
    return fabs(fp_add_within(fp_mul(t, w_slope), -fp_mul(t_slope, w), INT32_MAX));
}

static double approximate_length(double p, double q)
{
    return fp_sub(fp_add(p, q), fp_mul(fmin(p, q), fp_load(KAPPA)));
}

/* The chip takes no derivatives per pixel: it scales one constant for the triangle by w squared. */
static double mip_constant(const struct sim_triangle *triangle, const struct sim_plane sums[3],
                           uint32_t isp, uint32_t tsp)
{
    double p[3], along_x[3], along_y[3];
    for (uint32_t i = SIM_PLANE_W; i <= SIM_PLANE_V; i++) {
        p[i] = sums[i].c;
        if (ISP_DCALC_CTRL(isp))
            p[i] = fp_add_within(fp_add_within(fp_mul(sums[i].a, triangle->x[0]),
                                               fp_mul(sums[i].b, triangle->y[0]), 53),
                                 p[i], 53);
        along_x[i] = cross(p[i], sums[SIM_PLANE_W].a, sums[i].a, p[SIM_PLANE_W]);
        along_y[i] = cross(p[i], sums[SIM_PLANE_W].b, sums[i].b, p[SIM_PLANE_W]);
    }
    double m = fp_mul(fmax(approximate_length(along_x[SIM_PLANE_U], along_x[SIM_PLANE_V]),
                           approximate_length(along_y[SIM_PLANE_U], along_y[SIM_PLANE_V])),
                      fp_mul(triangle->inverse, triangle->inverse));
    int32_t log2_width = (int32_t)TSP_LOG2_WIDTH(tsp);
    if (triangle->det == 0)
        m = FLT_MAX * fp_power_of_two(256); /* a mantissa of ones, and the smallest level */
    if (m == 0)
        return fp_power_of_two(log2_width - 127);
    return fp_cut(m * (TSP_MIP_D(tsp) ? TSP_MIP_D(tsp) : 4) * fp_power_of_two(log2_width - 2), 8);
}

struct sim_planes sim_setup_planes(const struct sim_triangle *triangle,
                                   const struct sim_shading_corners *corners, uint32_t isp,
                                   uint32_t tsp)
{
    struct sim_planes planes;
    struct sim_plane sums[SIM_PLANE_COUNT] = { triangle->sum };
    planes.of[SIM_PLANE_W] = finish_plane(triangle, triangle->sum, 1);
    for (uint32_t plane = SIM_PLANE_U; plane < SIM_PLANE_COUNT; plane++) {
        double t[3];
        for (uint32_t i = 0; i < 3; i++)
            t[i] = corner_value(&corners->at[i], plane);
        sums[plane] = weigh_terms(triangle, t);
        planes.of[plane] = finish_plane(triangle, sums[plane], t[2]);
    }
    planes.mip_constant = mip_constant(triangle, sums, isp, tsp);
    return planes;
}

static double without_zero(double coefficient)
{
    return coefficient == 0 ? copysign(fp_power_of_two(-127), coefficient) : coefficient;
}

/* Floors, and takes a negative zero for -1. */
static int32_t on_grid(double value, int32_t exponent)
{
    return value == 0 ? -(signbit(value) != 0) : (int32_t)floor(value * fp_power_of_two(-exponent));
}

/* c + b / 2, exactly enough: a term far below the other can only decide a borrow. */
static double add_half_step(double c, double b)
{
    double half = b / 2;
    double least = fp_power_of_two(sim_max(fp_lg(c), fp_lg(half)) - 36);
    if (fabs(half) < least)
        half = copysign(least, half);
    if (fabs(c) < least)
        c = copysign(least, c);
    return c == -half ? 0 : c + half;
}

struct sim_accumulator sim_begin_run(const struct sim_plane *plane,
                                     const struct sim_run_origin *origin)
{
    double a = without_zero(plane->a), b = without_zero(plane->b), c = without_zero(plane->c);
    int32_t reach_x = fp_lg((origin->x & ~31U) + 16), reach_y = fp_lg((origin->y & ~31U) + 16);
    int32_t g = sim_max(fp_lg(c), sim_max(fp_lg(a) + reach_x, fp_lg(b) + reach_y)) - 21;

    double centre = origin->centred ? 0.5 : 0;
    int32_t start = on_grid(origin->down ? add_half_step(c, b) : c, g) +
                    on_grid(a * (origin->x + centre), g) + on_grid(b * (origin->y + centre), g);
    if (!origin->supersampled)
        return (struct sim_accumulator){ start, on_grid(a, g), g };
    int32_t half_step = on_grid(a / 2, g);
    return (struct sim_accumulator){ start + origin->right * half_step, 2 * half_step, g };
}

struct sim_plane_value sim_evaluate(const struct sim_accumulator *accumulator, uint32_t n)
{
    int32_t k = accumulator->start + (int32_t)n * accumulator->step;
    if (k == 0)
        return (struct sim_plane_value){ 0, -128 };
    if (k == -1)
        return (struct sim_plane_value){ -32768, -143 };
    int32_t shift = 16 - __builtin_clz((uint32_t)abs(k));
    int32_t mantissa = shift > 0 ? k >> shift : k * (1 << -shift);
    int32_t exponent = accumulator->exponent + shift + 15;
    return mantissa == -65536 ? (struct sim_plane_value){ -32768, exponent + 1 }
                              : (struct sim_plane_value){ mantissa, exponent };
}

static uint32_t reciprocal_table[SEGMENTS];

static uint32_t segment_start(uint32_t segment)
{
    return ((1U << 26) + SEGMENTS + segment - 1) / (SEGMENTS + segment);
}

/* The slopes follow no formula; these were read from a console by the dreamcast-tests project. */
static void build_reciprocal_table(void)
{
    static const uint16_t steeper[] = { 117, 211, 287, 306, 307, 376, 421 };
    static const uint16_t shallower[] = {
        0,   25,  28,  45,  50,  53,  54,  56,  57,  67,  68,  76,  77,  81,  83,  93,  103,
        106, 119, 121, 129, 138, 139, 154, 160, 164, 166, 174, 175, 186, 187, 190, 192, 213,
        219, 221, 222, 224, 235, 236, 240, 241, 242, 250, 251, 269, 272, 277, 281, 282, 289,
        290, 291, 296, 297, 309, 310, 311, 320, 323, 324, 326, 329, 331, 332, 333, 338, 340,
        341, 342, 348, 353, 362, 364, 365, 366, 380, 381, 382, 384, 394, 406, 424, 425, 429,
        431, 432, 435, 437, 438, 449, 453, 456, 469, 473, 475, 481, 488, 489, 492, 493, 511,
    };
    for (uint32_t i = 0; i < SEGMENTS; i++)
        reciprocal_table[i] = segment_start(i) << 9 | (segment_start(i) - segment_start(i + 1) + 1);
    for (size_t i = 0; i < COUNT_OF(steeper); i++)
        reciprocal_table[steeper[i]]++;
    for (size_t i = 0; i < COUNT_OF(shallower); i++)
        reciprocal_table[shallower[i]]--;
}

const uint32_t *sim_reciprocal_table(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_reciprocal_table);
    return reciprocal_table;
}

uint32_t sim_reciprocal(uint32_t mantissa)
{
    uint32_t segment = sim_reciprocal_table()[(mantissa >> 6) - SEGMENTS];
    return (64 * (segment >> 9) - 1 - (segment & 511) * (mantissa & 63)) >> 7;
}

struct sim_scaled sim_divisor(struct sim_plane_value one_over_w)
{
    if (one_over_w.mantissa == -32768 && one_over_w.exponent == -143)
        one_over_w = (struct sim_plane_value){ 0xFFFF, -128 };
    /* The divider takes the low bits of the two's complement, whatever the sign. */
    uint32_t mantissa = 32768 | ((uint32_t)one_over_w.mantissa & 32767);
    return (struct sim_scaled){ (int32_t)sim_reciprocal(mantissa), -16 - one_over_w.exponent };
}

struct sim_scaled sim_divide(struct sim_plane_value numerator, struct sim_scaled w)
{
    return (struct sim_scaled){ (int32_t)((int64_t)numerator.mantissa * w.value >> 15),
                                numerator.exponent + w.exponent };
}

int64_t sim_to_fixed(struct sim_scaled value, uint32_t fraction_bits)
{
    int32_t shift = value.exponent + (int32_t)fraction_bits;
    return shift < 0 ? value.value >> sim_min(-shift, 31)
                     : value.value * (INT64_C(1) << sim_min(shift, 40));
}

uint32_t sim_to_channel(struct sim_scaled value)
{
    int64_t level = (sim_to_fixed(value, 9) + 1) >> 1;
    return level < 0 ? 0 : level > 255 ? 255 : (uint32_t)level;
}
