/*
 * Interpolation in the TSP (texture and shading processor).
 *
 * The console has a plane for 1/w, and one of attribute/w for u, v and each channel of the two
 * colours, so that colours too are right in perspective. It is handed runs of pixels along a row.
 * At a run's first pixel it evaluates each plane as an integer, and from there adds a floored step.
 * Each pixel's value is cut to 16 bits, and multiplied by w, which a table gives. So a pixel's low
 * bits depend on where its run began, and even a flat colour can lose a level on the way.
 *
 * The model multiplies the step by the pixel's number, which is the same. It sets up all eleven
 * planes whether or not they are used. This file follows a value through, from top to bottom.
 */
#include "pvr_sim/reference/planes.h"

#include <pthread.h>

#define SEGMENTS (1U << SIM_SEGMENT_BITS)
#define LEADING_ONE (1 << (SIM_PLANE_BITS - 1))

/* The chip reads the exponent of a zero as it would any other's. */
#define ZERO_EXPONENT (-FP_BIAS)

/* No accumulator gets this large: three terms of under 2^24, and 63 half steps of under 2^17. */
#define ACCUMULATOR_LIMIT (1 << 26)

/* The two values that cannot be normalised. The second is what an accumulator of -1 becomes. */
static const struct sim_plane_value zero = { 0, ZERO_EXPONENT - 1 };
static const struct sim_plane_value just_below_zero = { -LEADING_ONE,
                                                        ZERO_EXPONENT - SIM_PLANE_BITS };

/* The plane of t/w, times the determinant, from t at each corner. */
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
        return (struct sim_plane){
            0, 0, fp_cut(fp_mul(at_last_corner, triangle->mean_z), SIM_PLANE_BITS)
        };
    return (struct sim_plane){ fp_cut(fp_mul(sum.a, triangle->inverse), SIM_PLANE_BITS),
                               fp_cut(fp_mul(sum.b, triangle->inverse), SIM_PLANE_BITS),
                               fp_cut(fp_mul(sum.c, triangle->inverse), SIM_PLANE_BITS) };
}

static double corner_value(const struct sim_attributes *corner, uint32_t plane)
{
    if (plane < SIM_PLANE_BASE)
        return fp_load(plane == SIM_PLANE_U ? corner->u : corner->v);
    uint32_t color = plane < SIM_PLANE_OFFSET ? corner->base : corner->offset;
    return (color >> 8 * ((plane - SIM_PLANE_BASE) % 4) & 255) / 256.0;
}

/* The size of the numerator of (t / w)', by the quotient rule. This subtraction loses nothing. */
static double derivative(double t, double t_slope, double w, double w_slope)
{
    return fabs(fp_add_within(fp_mul(t, w_slope), -fp_mul(t_slope, w), INT32_MAX));
}

static double approximate_length(double p, double q)
{
    return fp_sub(fp_add(p, q), fp_mul(fmin(p, q), SIM_KAPPA));
}

/*
 * The chip takes no derivatives per pixel. It works out their numerators once, at the screen's
 * origin or with DCalcCtrl at the first corner, and each pixel scales the result by its w squared.
 * Only the texture's width enters it.
 */
static double mip_constant(const struct sim_triangle *triangle, const struct sim_plane sums[3],
                           uint32_t isp, uint32_t tsp)
{
    const struct sim_plane *w = &sums[SIM_PLANE_W];
    double at[3], along_x[3], along_y[3];
    for (uint32_t i = SIM_PLANE_W; i <= SIM_PLANE_V; i++) {
        at[i] = sums[i].c;
        if (ISP_DCALC_CTRL(isp))
            at[i] =
                fp_add_within(fp_add_within(fp_mul(sums[i].a, triangle->x[0]),
                                            fp_mul(sums[i].b, triangle->y[0]), SIM_MIP_LOST_GAP),
                              at[i], SIM_MIP_LOST_GAP);
        along_x[i] = derivative(at[i], sums[i].a, at[SIM_PLANE_W], w->a);
        along_y[i] = derivative(at[i], sums[i].b, at[SIM_PLANE_W], w->b);
    }
    double longest = fp_mul(fmax(approximate_length(along_x[SIM_PLANE_U], along_x[SIM_PLANE_V]),
                                 approximate_length(along_y[SIM_PLANE_U], along_y[SIM_PLANE_V])),
                            fp_mul(triangle->inverse, triangle->inverse));
    int32_t log2_width = (int32_t)TSP_LOG2_WIDTH(tsp);
    /* With no area: a mantissa of ones, so large that any w squared leaves the smallest level. */
    if (triangle->det == 0)
        longest = FLT_MAX * fp_power_of_two(2 * (FP_GREATEST_EXPONENT + 1));
    if (longest == 0)
        return fp_power_of_two(log2_width + ZERO_EXPONENT);
    double bias = (TSP_MIP_D(tsp) ? TSP_MIP_D(tsp) : SIM_MIP_D_ONE) / (double)SIM_MIP_D_ONE;
    return fp_cut(longest * bias * fp_power_of_two(log2_width), SIM_MIP_BITS);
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

/* A slope of -0 thus floors to a step of -1. Level quads of one winding have just that. */
static double without_zero(double coefficient)
{
    return coefficient == 0 ? copysign(fp_power_of_two(ZERO_EXPONENT), coefficient) : coefficient;
}

/* In units of 2^unit. It floors, and takes a negative zero for -1. */
static int32_t on_grid(double value, int32_t unit)
{
    double units = floor(value * fp_power_of_two(-unit));
    assert(fabs(units) < ACCUMULATOR_LIMIT);
    return value == 0 ? -(signbit(value) != 0) : (int32_t)units;
}

/* c + b / 2, exactly enough: a term far below the other can only decide a borrow. */
static double add_half_step(double c, double b)
{
    const int32_t widest_exact_gap = DOUBLE_FRACTION_BITS - SIM_PLANE_BITS;
    double half = b / 2;
    double least = fp_power_of_two(sim_max(fp_lg(c), fp_lg(half)) - widest_exact_gap);
    if (fabs(half) < least)
        half = copysign(least, half);
    if (fabs(c) < least)
        c = copysign(least, c);
    return c == -half ? 0 : c + half;
}

static double tile_centre(uint32_t coordinate)
{
    return coordinate - coordinate % SIM_TILE + 0.5 * SIM_TILE;
}

struct sim_accumulator sim_begin_run(const struct sim_plane *plane,
                                     const struct sim_run_origin *origin)
{
    assert(origin->supersampled || (!origin->right && !origin->down));
    double a = without_zero(plane->a), b = without_zero(plane->b), c = without_zero(plane->c);

    /* One grid serves the whole tile. It goes by exponents alone, with no product taken. */
    int32_t largest = sim_max(fp_lg(c), sim_max(fp_lg(a) + fp_lg(tile_centre(origin->x)),
                                                fp_lg(b) + fp_lg(tile_centre(origin->y))));
    int32_t unit = largest - SIM_GRID_BITS;

    /* Each term is floored by itself. */
    double centre = origin->centred ? 0.5 : 0;
    int32_t start = on_grid(origin->down ? add_half_step(c, b) : c, unit) +
                    on_grid(a * (origin->x + centre), unit) +
                    on_grid(b * (origin->y + centre), unit);
    if (!origin->supersampled)
        return (struct sim_accumulator){ start, on_grid(a, unit), unit };
    int32_t half_step = on_grid(a / 2, unit);
    return (struct sim_accumulator){ start + origin->right * half_step, 2 * half_step, unit };
}

/* The shift floors, so a negative value grows, and may carry into the next exponent. */
struct sim_plane_value sim_evaluate(const struct sim_accumulator *accumulator, uint32_t n)
{
    assert(n < SIM_TILE);
    int32_t value = accumulator->start + (int32_t)n * accumulator->step;
    assert(abs(value) < ACCUMULATOR_LIMIT);
    if (value == 0)
        return zero;
    if (value == -1)
        return just_below_zero;
    int32_t leading = fp_lg(value), shift = leading - (SIM_PLANE_BITS - 1);
    int32_t mantissa = shift > 0 ? value >> shift : value * (1 << -shift);
    int32_t exponent = accumulator->exponent + leading;
    return mantissa == -2 * LEADING_ONE ? (struct sim_plane_value){ -LEADING_ONE, exponent + 1 }
                                        : (struct sim_plane_value){ mantissa, exponent };
}

static uint32_t reciprocal_table[SEGMENTS];

/* 2^32 over the segment's first mantissa, rounded up: one bit more than a result has. */
static uint32_t segment_start(uint32_t segment)
{
    const uint32_t dividend = 1U << (2 * SIM_PLANE_BITS - SIM_ALONG_BITS);
    return (dividend + SEGMENTS + segment - 1) / (SEGMENTS + segment);
}

/*
 * Most slopes are one more than the fall to the next segment. The exceptions follow no formula; the
 * dreamcast-tests project read them from a console.
 */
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
        reciprocal_table[i] =
            segment_start(i) << SIM_SLOPE_BITS | (segment_start(i) - segment_start(i + 1) + 1);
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

/* The reciprocal of 1 is just under 1, so at z = 1 a coordinate on a texel's edge falls short. */
uint32_t sim_reciprocal(uint32_t mantissa)
{
    assert(mantissa >= LEADING_ONE && mantissa < 2 * LEADING_ONE);
    uint32_t segment = sim_reciprocal_table()[(mantissa >> SIM_ALONG_BITS) - SEGMENTS];
    uint32_t start = segment >> SIM_SLOPE_BITS, slope = segment % (1U << SIM_SLOPE_BITS);
    uint32_t along = mantissa % (1U << SIM_ALONG_BITS);
    return ((start << SIM_ALONG_BITS) - 1 - slope * along) >> (SIM_ALONG_BITS + 1);
}

struct sim_scaled sim_divisor(struct sim_plane_value one_over_w)
{
    if (one_over_w.mantissa == just_below_zero.mantissa &&
        one_over_w.exponent == just_below_zero.exponent)
        one_over_w = (struct sim_plane_value){ 2 * LEADING_ONE - 1, zero.exponent };
    /* The divider takes the low bits of the two's complement, so -1.25 divides as 1.75 does. */
    uint32_t mantissa = LEADING_ONE | (uint32_t)one_over_w.mantissa % LEADING_ONE;
    return (struct sim_scaled){ (int32_t)sim_reciprocal(mantissa),
                                -SIM_PLANE_BITS - one_over_w.exponent };
}

/* A quotient has 17 bits at most, which is why large texture coordinates lose their fractions. */
struct sim_scaled sim_divide(struct sim_plane_value numerator, struct sim_scaled w)
{
    int64_t product = (int64_t)numerator.mantissa * w.value;
    return (struct sim_scaled){ (int32_t)(product >> (SIM_PLANE_BITS - 1)),
                                numerator.exponent + w.exponent };
}

int64_t sim_to_fixed(struct sim_scaled value, uint32_t fraction_bits)
{
    /* It leaves zeros in all the bits that a texture can see, and a quotient room in 64. */
    const int32_t longest_shift = 40;
    assert(abs(value.value) <= 4 * LEADING_ONE);
    int32_t shift = value.exponent + (int32_t)fraction_bits;
    return shift < 0 ? value.value >> sim_min(-shift, 31)
                     : value.value * (INT64_C(1) << sim_min(shift, longest_shift));
}

uint32_t sim_to_channel(struct sim_scaled value)
{
    int64_t half_levels = sim_to_fixed(value, 8 + 1), level = (half_levels + 1) >> 1;
    return level < 0 ? 0 : level > 255 ? 255 : (uint32_t)level;
}
