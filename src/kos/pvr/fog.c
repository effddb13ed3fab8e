/*
 * The fog table: 129 opacities at depths that halve every 16 steps, farthest first. KOS works from
 * tables of rounded decimals, so the same roundings are made here to give the same bytes.
 */
#include "kos/pvr/driver.h"
#include "kos/report.h"

#include <kos/dbglog.h>
#include <math.h>

#define STEPS 128U
#define FAR_DEPTH 260.0F

/* The table is scaled by the fog colour's alpha, so it is clear until a colour has been set. */
static float opacity;

void fog_reset(void)
{
    opacity = 0;
}

static float rounded(double value, double scale)
{
    return (float)(nearbyint(value * scale) / scale);
}

/* As a fraction of the far depth. */
static double step_depth(uint32_t step)
{
    return 16.0 / ((16 + step % 16) << step / 16);
}

static uint8_t to_byte(float value)
{
    return value > 0 && value < 0x1p31F ? (uint8_t)(uint32_t)value : 0;
}

static void write_table(const uint8_t levels[STEPS + 1])
{
    for (uint32_t i = 0; i < STEPS; i++)
        chip_write(PVRSIM_REG_FOG_TABLE + 4 * i, levels[i] << 8 | levels[i + 1]);
}

/* e^-|x|, drawn as straight lines between 256 points from 0 to 10. */
static float decay(float x)
{
    float position = fabsf(x) * 25.6F;
    if (!(position < 255))
        return 0.0006595F;
    float point = floorf(position);
    float before = (float)exp(-point / 25.6), after = (float)exp(-(point + 1) / 25.6);
    return before + (position - point) * (after - before);
}

static void write_exponential_table(float density, bool squared)
{
    uint8_t levels[STEPS + 1];
    for (uint32_t i = 0; i <= STEPS; i++) {
        float depth = rounded(FAR_DEPTH * step_depth(i), 1e3);
        float thickness = squared ? depth * depth * (density * density) : depth * density;
        levels[i] = to_byte(opacity * 255 * (1 - decay(thickness)));
    }
    pvr_fog_far_depth(FAR_DEPTH);
    write_table(levels);
}

void pvr_fog_table_exp(float density)
{
    NATIVE_CALL();
    write_exponential_table(density, false);
}

void pvr_fog_table_exp2(float density)
{
    NATIVE_CALL();
    write_exponential_table(density, true);
}

void pvr_fog_table_linear(float start, float end)
{
    NATIVE_CALL();
    float near = fabsf(start), far = fabsf(end);
    if (!(near < far)) {
        dbglog(DBG_DEBUG, "pvr_fog_table_linear: the start is not nearer than the end\n");
        return;
    }
    /* KOS squeezes the whole curve, in whole steps, into the entries beyond the start. */
    uint32_t foggy = STEPS - (uint32_t)(near / far * STEPS);
    uint8_t levels[STEPS + 1] = { to_byte(255 * opacity) };
    for (uint32_t i = 0; i < foggy; i++)
        levels[1 + i] = to_byte(rounded(step_depth(1 + i * (STEPS / foggy)), 1e5) * 255 * opacity);
    pvr_fog_far_depth(far);
    write_table(levels);
}

void pvr_fog_table_custom(float *table)
{
    NATIVE_CALL();
    uint8_t levels[STEPS + 1];
    for (uint32_t i = 0; i <= STEPS; i++) {
        if (table[i] < 0 || table[i] > 1)
            table[i] = table[i] > 1;
        levels[i] = to_byte(opacity * 255 * table[i]);
    }
    write_table(levels);
}

void pvr_fog_far_depth(float depth)
{
    NATIVE_CALL();
    /* FOG_DENSITY is the 8 leading bits of the magnitude over a signed exponent. */
    uint32_t bits = sim_bits(depth);
    uint32_t leading = depth != 0 || signbit(depth) ? 0x80 | (bits >> 16 & 0x7F) : 0;
    chip_write(PVRSIM_REG_FOG_DENSITY,
               SIM_PUT(FOG_DENSITY_MANTISSA, leading) |
                   SIM_PUT(FOG_DENSITY_EXPONENT, FLOAT_EXPONENT(bits) - 127));
}

void pvr_fog_table_color(float a, float r, float g, float b)
{
    NATIVE_CALL();
    opacity = a;
    chip_write(PVRSIM_REG_FOG_COL_RAM, PVR_PACK_COLOR(a, r, g, b));
}

void pvr_fog_vertex_color(float a, float r, float g, float b)
{
    NATIVE_CALL();
    report_bad_call("pvr_fog_vertex_color() only asserts in KOS; write the colour with "
                    "PVR_SET(PVR_FOG_VERTEX_COLOR, ...)");
    chip_write(PVRSIM_REG_FOG_COL_VERT, PVR_PACK_COLOR(a, r, g, b));
}
