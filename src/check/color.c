/* The palette entries that a render read, and alpha that does not have the effect it should. */
#include "check/parts.h"

#define TCW_LINEAR_BIT (1U << 26)
#define TCW_STRIDE_BIT (1U << 25)

enum alpha_kind {
    ALPHA_ZERO = 1,
    ALPHA_PARTIAL = 2,
    ALPHA_FULL = 4,
};

static uint32_t alpha_kind(uint32_t argb)
{
    return argb >> 24 == 0 ? ALPHA_ZERO : argb >> 24 == 255 ? ALPHA_FULL : ALPHA_PARTIAL;
}

static bool is_entry_written(const struct checker *checker, uint32_t entry)
{
    return bits_test(checker->writes.written, palette_cell(entry));
}

static bool is_bank_written(const struct checker *checker, uint32_t first, uint32_t size)
{
    for (uint32_t entry = first; entry < first + size; entry++)
        if (is_entry_written(checker, entry))
            return true;
    return false;
}

/* A header cannot tell a layout flag from a bank number, but the banks that were filled can. */
static bool judge_layout_flags(struct checker *checker, const struct sample *sample, uint32_t size)
{
    uint32_t tcw = sample->set->tcw, first = sample->set->texture.palette_first;
    uint32_t flags = tcw & (TCW_LINEAR_BIT | (registers_stride(checker) ? TCW_STRIDE_BIT : 0));
    uint32_t meant = sim_texture_describe(checker->device, 0, tcw & ~flags).palette_first;
    if (!flags || is_bank_written(checker, first, size) || !is_bank_written(checker, meant, size))
        return false;
    const char *flag = flags & TCW_LINEAR_BIT ? "PVR_TXRFMT_NONTWIDDLED" : "PVR_TXRFMT_X32_STRIDE";
    if (REPORT_SAMPLE(checker, RULE_PALETTE_BANK_CLOBBERED, FINDING_WARNING, sample,
                      "%s uses palette bank %u, which was never written; %s would turn bank %u "
                      "into that one",
                      describe_sample(sample).text, first / size, flag, meant / size))
        report_help(checker, "paletted textures are always twiddled: twiddle the indices, and drop "
                             "the flag");
    return true;
}

static bool judge_entry(struct checker *checker, const struct sample *sample, uint32_t index)
{
    uint32_t first = sample->set->texture.palette_first, entry = first + index;
    uint32_t format = sample->set->texture.image.palette_format,
             value = checker->registers.palette[entry];
    if (!is_entry_written(checker, entry)) {
        if (REPORT_SAMPLE(checker, RULE_PALETTE_UNSET, FINDING_WARNING, sample,
                          "index %u of %s picks palette entry %u, which was never set", index,
                          describe_sample(sample).text, entry))
            report_help(checker, "this bank starts at entry %u; fill it with pvr_set_pal_entry()",
                        first);
        return true;
    }
    /* A 16-bit colour that went through a signed type is still what was meant. */
    if (format == TEXEL_PALETTE_ARGB8888 || value <= UINT16_MAX || value >= 0xFFFF8000U)
        return false;
    if (REPORT_SAMPLE(checker, RULE_PALETTE_UNSET, FINDING_WARNING, sample,
                      "palette entry %u is 0x%08x, but the format is %s, which reads only 16 bits",
                      entry, value, texel_palette_format_name(format))) {
        report_note(checker, checker->registers.entry_sites[entry], "the entry was set here");
        report_note(checker, checker->registers.palette_format_site, "the format was set here");
        report_help(checker, "call pvr_set_pal_format(PVR_PAL_ARGB8888), or pack the colours");
    }
    return true;
}

bool color_judge_palette(struct checker *checker, struct sample *sample)
{
    uint32_t size = 1U << texel_format_bits(sample->layout->format);
    if (judge_layout_flags(checker, sample, size))
        return true;
    if (!checker->registers.palette_format_set) {
        if (REPORT_SAMPLE(checker, RULE_PALETTE_UNSET, FINDING_WARNING, sample,
                          "%s is drawn, but the palette format was never set and may be whatever "
                          "the last program left",
                          describe_sample(sample).text))
            report_help(checker, "call pvr_set_pal_format() once, after pvr_init()");
        return true;
    }
    const uint64_t *values = footprint_values(checker, sample);
    for (uint32_t word = 0; word < COUNT_OF(sample->values); word++) {
        FOR_EACH_BIT (bit, values[word]) {
            if (judge_entry(checker, sample, 64 * word + bit))
                return true;
        }
    }
    return false;
}

static uint32_t texel_alpha_kinds(const struct checker *checker, struct sample *sample)
{
    const struct texel_image *image = &sample->set->texture.image;
    enum texel_format format = image->layout.format;
    bool paletted = is_paletted(format);
    if (paletted ? image->palette_format == TEXEL_PALETTE_RGB565
                 : format != TEXEL_ARGB1555 && format != TEXEL_ARGB4444)
        return ALPHA_FULL;
    const uint64_t *values = footprint_values(checker, sample);
    uint32_t kinds = 0;
    for (uint32_t word = 0; word < COUNT_OF(sample->values); word++) {
        FOR_EACH_BIT (bit, values[word]) {
            uint32_t value = 64 * word + bit;
            kinds |= alpha_kind(
                paletted ? texel_unpack_palette_entry(image->palette_format, image->palette[value])
                         : texel_unpack(format, value << 8));
        }
    }
    return kinds;
}

static bool is_source_alpha(uint32_t factor)
{
    return factor == SIM_BLEND_SOURCE_ALPHA || factor == SIM_BLEND_INVERSE_SOURCE_ALPHA;
}

static bool depends_on_alpha(enum sim_list list, uint32_t tsp)
{
    return list == SIM_LIST_PUNCH_THROUGH ||
           (list == SIM_LIST_TRANSLUCENT &&
            (is_source_alpha(TSP_SRC_INSTR(tsp)) || is_source_alpha(TSP_DST_INSTR(tsp))));
}

static void explain_threshold(struct checker *checker)
{
    report_help(checker, "set the threshold once with PVR_SET(0x11c, 128), or fade in the "
                         "translucent list");
}

void color_judge_texel_alpha(struct checker *checker, struct sample *sample)
{
    uint32_t tsp = sample->set->tsp;
    enum sim_list list = sample->set->list;
    bool off = TSP_IGNORE_TEX_A(tsp), decal = TSP_ENV(tsp) == SIM_ENV_DECAL_ALPHA;
    if (list == SIM_LIST_PUNCH_THROUGH && !off) {
        if (!checker->registers.threshold_set && !decal &&
            texel_alpha_kinds(checker, sample) & ALPHA_PARTIAL &&
            REPORT_SAMPLE(checker, RULE_PUNCH_THROUGH_SURPRISE, FINDING_WARNING, sample,
                          "%s has partial alpha, but the punch-through threshold was never set, so "
                          "only full alpha is likely to be drawn",
                          describe_sample(sample).text))
            explain_threshold(checker);
        return;
    }
    bool opaque = list == SIM_LIST_OPAQUE;
    if (checker->pass.reads_destination_alpha ||
        (opaque ? off || decal : !off || !depends_on_alpha(list, tsp)))
        return;
    uint32_t kinds = texel_alpha_kinds(checker, sample);
    /* Data whose alpha is 0 throughout more likely has no alpha at all. */
    if (kinds == ALPHA_FULL || (kinds == ALPHA_ZERO && !opaque) ||
        !REPORT_SAMPLE(checker, RULE_ALPHA_IGNORED,
                       kinds == ALPHA_ZERO ? FINDING_NOTE : FINDING_WARNING, sample,
                       "%s has transparent texels, which are drawn solid %s",
                       describe_sample(sample).text,
                       opaque ? "in the opaque list" : "because the header turns their alpha off"))
        return;
    report_help(checker, "%s",
                opaque ? "use the punch-through list for cut-outs or the translucent list for "
                         "blending; if solid is meant, set txr.alpha to PVR_TXRALPHA_DISABLE"
                       : "set txr.alpha to PVR_TXRALPHA_ENABLE, which is 0; true turns alpha off");
}

static uint32_t vertex_alpha_kinds(const struct checker *checker, const struct sim_draw *draw,
                                   uint32_t primitive)
{
    struct sim_shape shape = sim_scene_shape(scene_of(checker), primitive);
    uint32_t kinds = 0;
    /* Flat shading takes the third corner's colour. */
    for (uint32_t i = ISP_GOURAUD(draw->isp) ? 0 : 2; i < 3; i++)
        kinds |= alpha_kind(shape.corners[i].base[0]);
    return kinds;
}

static bool passes_vertex_alpha(const struct sim_draw *draw)
{
    return TSP_USE_ALPHA(draw->tsp[0]) &&
           (!ISP_TEXTURE(draw->isp) || TSP_ENV(draw->tsp[0]) >= SIM_ENV_DECAL_ALPHA);
}

bool color_is_transparent(const struct checker *checker, const struct sim_draw *draw)
{
    uint32_t tsp = draw->tsp[0];
    bool fades =
        draw->list == SIM_LIST_PUNCH_THROUGH ||
        (draw->list == SIM_LIST_TRANSLUCENT && TSP_SRC_INSTR(tsp) == SIM_BLEND_SOURCE_ALPHA &&
         TSP_DST_INSTR(tsp) != SIM_BLEND_ZERO);
    if (!fades || !passes_vertex_alpha(draw) || PCW_VOLUME(draw->pcw))
        return false;
    for (uint32_t i = 0; i < draw->primitive_count; i++)
        if (vertex_alpha_kinds(checker, draw, draw->first_primitive + i) != ALPHA_ZERO)
            return false;
    return true;
}

/* A draw's first and last primitives stand for it. Alpha 0 is taken for a colour without alpha. */
void color_judge_vertex_alpha(struct checker *checker, uint32_t index)
{
    const struct sim_draw *draw = sim_scene_draw(scene_of(checker), index);
    bool opaque = draw->list == SIM_LIST_OPAQUE, passes = passes_vertex_alpha(draw);
    bool thresholded =
        draw->list == SIM_LIST_PUNCH_THROUGH && passes && !checker->registers.threshold_set;
    bool ignored = !checker->pass.reads_destination_alpha &&
                   (opaque || (!passes && depends_on_alpha(draw->list, draw->tsp[0])));
    if ((!thresholded && !ignored) || !draw->primitive_count)
        return;
    uint32_t kinds =
        vertex_alpha_kinds(checker, draw, draw->first_primitive) |
        vertex_alpha_kinds(checker, draw, draw->first_primitive + draw->primitive_count - 1);
    if (!(kinds & ALPHA_PARTIAL))
        return;
    if (thresholded) {
        if (!REPORT(checker, PUNCH_THROUGH_SURPRISE, WARNING, draw->origin,
                    "the vertex colours have partial alpha, but the punch-through threshold was "
                    "never set, so nothing is likely to be drawn"))
            return;
        report_about(checker, index, FINDING_NONE);
        explain_threshold(checker);
    } else if (REPORT(checker, ALPHA_IGNORED, WARNING, draw->origin,
                      "the vertex colours have partial alpha, which has no effect %s",
                      opaque ? "in the opaque list" : "under this header")) {
        report_about(checker, index, FINDING_NONE);
        report_help(checker, "%s",
                    opaque ? "use the translucent list, or give the colours an alpha of 255"
                           : "set gen.alpha, and with a texture use PVR_TXRENV_MODULATEALPHA");
    }
}
