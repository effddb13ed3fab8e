/* From texels and interpolated colours to what the blend unit is given. */
#include "pvr_sim/vector/batch.h"

INLINE vu32 with_alpha_of(vu32 colors, vu32 other)
{
    return (colors & ~SIM_OPAQUE) | (other & SIM_OPAQUE);
}

INLINE vu32 decal_alpha(vu32 texels, vu32 base)
{
    vu16 alpha = up(alpha_in_both_halves(texels));
    return with_alpha_of(scale_channels(texels, same_factor(alpha)) +
                             scale_channels(base, same_factor(256 - alpha)),
                         base);
}

static void apply_environment(struct batch *batch)
{
    uint32_t tsp = batch->material->tsp, count = batch->count;
    enum sim_environment environment = TSP_ENV(tsp);
    uint32_t texel_alpha = batch->material->opaque_texels ? SIM_OPAQUE : 0;
    uint32_t base_alpha = uses_base_alpha(batch->material) ? 0 : SIM_OPAQUE;
    vu32 *colors = batch->colors;
    if (environment == SIM_ENV_DECAL) {
        for (uint32_t i = 0; texel_alpha && i < count; i++)
            colors[i] |= SIM_OPAQUE;
        return;
    }

    bool tinted = batch->flags & PLANES_ONE_TO_ONE;
    vu32 tint = splat_u(batch->tint | base_alpha);
    if (environment == SIM_ENV_DECAL_ALPHA)
        for (uint32_t i = 0; i < count; i++)
            colors[i] =
                decal_alpha(colors[i] | texel_alpha, tinted ? tint : batch->base[i] | base_alpha);
    else if (tinted)
        for (size_t i = 0; i < count; i++)
            colors[i] = modulate(colors[i] | texel_alpha, tint);
    else
        for (size_t i = 0; i < count; i++)
            colors[i] = modulate(colors[i] | texel_alpha, batch->base[i] | base_alpha);
}

INLINE vu32 apply_fog(vu32 colors, uint32_t fog_color, vu32 amounts)
{
    struct channels c = split(colors), fog = split(splat_u(fog_color));
    vu16 amount = in_both_halves(amounts), rest = 256 - amount;
    return with_alpha_of(join_products(c.blue_red * rest + fog.blue_red * amount,
                                       c.green_alpha * rest + fog.green_alpha * amount),
                         colors);
}

static void apply_table_fog(struct batch *batch, bool replaces)
{
    const struct sim_frame *frame = batch->tile->frame;
    float density = (float)sim_fog_density(SIM_REGISTER(frame, FOG_DENSITY));
    uint32_t fog_color = FOG_COL_RGB(SIM_REGISTER(frame, FOG_COL_RAM));
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        vf32 position = cut(batch->values[GROUP_TEXTURE][SIM_PLANE_W][i], SIM_PLANE_BITS) * density;
        vu32 bits =
            (vu32)min_f(max_f(position, splat_f(1)), splat_f(SIM_FOG_GREATEST)) - POWER_BITS(0);
        vu32 entries =
            look_up(&SIM_REGISTER(frame, FOG_TABLE), bits >> SIM_FOG_INDEX_SHIFT) & 0xFFFF;
        vu16 fraction = (vu16)(bits >> SIM_FOG_FRACTION_SHIFT & 255);
        vu32 fog =
            (vu32)((((vu16)entries >> 8) * (256 - fraction) + ((vu16)entries & 255) * fraction) >>
                   8);
        batch->colors[i] =
            replaces ? fog << 24 | fog_color : apply_fog(batch->colors[i], fog_color, fog);
    }
}

static void fade(struct batch *batch, bool second_pass)
{
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        vu16 fraction = in_both_halves((vu32)batch->fractions[i]);
        batch->colors[i] =
            scale_channels(batch->colors[i], same_factor(second_pass ? fraction : 256 - fraction));
    }
}

void sim_combine_colors(struct batch *batch)
{
    const struct sim_frame *frame = batch->tile->frame;
    const struct sim_material *material = batch->material;
    uint32_t tsp = material->tsp, count = batch->count;
    vu32 *colors = batch->colors;
    if (batch->flags & PLANES_BASE_VARIES)
        sim_divide_color(batch, GROUP_BASE, uses_base_alpha(material), batch->base);
    if (batch->flags & PLANES_OFFSET_VARIES)
        sim_divide_color(batch, GROUP_OFFSET, true, batch->offset);
    if (ISP_TEXTURE(material->isp))
        apply_environment(batch);
    else
        for (uint32_t i = 0; i < count; i++)
            colors[i] = batch->base[i] | (TSP_USE_ALPHA(tsp) ? 0 : SIM_OPAQUE);
    if (sim_adds_offset(material)) {
        for (uint32_t i = 0; i < count; i++)
            colors[i] = add_bytes_saturated(colors[i], batch->offset[i] & ~SIM_OPAQUE);
    }
    for (uint32_t i = 0; TSP_COLOR_CLAMP(tsp) && i < count; i++)
        colors[i] = max_bytes(min_bytes(colors[i], splat_u(SIM_REGISTER(frame, FOG_CLAMP_MAX))),
                              splat_u(SIM_REGISTER(frame, FOG_CLAMP_MIN)));

    enum sim_fog_mode fog = TSP_FOG_CTRL(tsp);
    if (fog == SIM_FOG_TABLE || fog == SIM_FOG_TABLE_2)
        apply_table_fog(batch, fog == SIM_FOG_TABLE_2);
    else if (fog == SIM_FOG_VERTEX && sim_adds_offset(material))
        for (uint32_t i = 0; i < count; i++)
            colors[i] =
                apply_fog(colors[i], SIM_REGISTER(frame, FOG_COL_VERT), batch->offset[i] >> 24);

    if (TCW_MIP(material->tcw) && TSP_FILTER(tsp) >= SIM_FILTER_TRILINEAR_A)
        fade(batch, TSP_FILTER(tsp) == SIM_FILTER_TRILINEAR_B);
}
