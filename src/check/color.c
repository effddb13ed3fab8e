/* The palette entries that a render read, and alpha that does not have the effect it should. */
#include "check/alpha.h"
#include "check/sample.h"

static bool is_bank_written(const struct sample *sample, uint32_t first, uint32_t size)
{
    for (uint32_t entry = first; entry < first + size; entry++)
        if (bits_test(sample->memory->written.words, palette_cell(entry)))
            return true;
    return false;
}

/* A header cannot tell a layout flag from a bank number, but the banks that were filled can. */
static bool judge_layout_flags(const struct sample *sample, uint32_t size)
{
    uint32_t tcw = sample->set->tcw, first = sample->set->texture.palette_first;
    uint32_t flags =
        tcw & (1U << TCW_LINEAR_SHIFT |
               (registers_stride(sample->draws->registers) ? 1U << TCW_STRIDE_SEL_SHIFT : 0));
    if (!flags || is_bank_written(sample, first, size))
        return false;
    uint32_t meant = sim_texture_describe(sample->memory->device, 0, tcw & ~flags).palette_first;
    if (!is_bank_written(sample, meant, size))
        return false;
    const char *flag =
        flags & 1U << TCW_LINEAR_SHIFT ? "PVR_TXRFMT_NONTWIDDLED" : "PVR_TXRFMT_X32_STRIDE";
    if (REPORT_SAMPLE(sample, RULE_PALETTE_BANK_CLOBBERED, FINDING_WARNING,
                      "%s uses palette bank %u, which was never written; %s would turn bank %u "
                      "into that one",
                      describe_sample(sample).text, first / size, flag, meant / size))
        report_help(sample->report,
                    "paletted textures are always twiddled: twiddle the indices, and drop "
                    "the flag");
    return true;
}

static void report_entry(const struct sample *sample, uint32_t index)
{
    uint32_t first = sample->set->texture.palette_first, entry = first + index;
    uint32_t format = sample->set->texture.image.palette_format,
             value = sample->memory->palette[entry];
    if (bits_test(sample->bank->unset, index)) {
        if (REPORT_SAMPLE(sample, RULE_PALETTE_UNSET, FINDING_WARNING,
                          "index %u of %s picks palette entry %u, which was never set", index,
                          describe_sample(sample).text, entry))
            report_help(sample->report,
                        "this bank starts at entry %u; fill it with pvr_set_pal_entry()", first);
    } else if (REPORT_SAMPLE(
                   sample, RULE_PALETTE_UNSET, FINDING_WARNING,
                   "palette entry %u is 0x%08x, but the format is %s, which reads only 16 bits",
                   entry, value, texel_palette_format_name(format))) {
        report_note(sample->report, sample->draws->registers->entry_sites[entry],
                    "the entry was set here");
        report_note(sample->report, sample->draws->registers->palette_format_site,
                    "the format was set here");
        report_help(sample->report,
                    "call pvr_set_pal_format(PVR_PAL_ARGB8888), or pack the colours");
    }
}

bool color_judge_palette(struct sample *sample)
{
    if (!sample->palette.count)
        return false;
    uint32_t size = 1U << texel_format_bits(sample->layout->format);
    if (judge_layout_flags(sample, size))
        return true;
    if (!sample->draws->registers->palette_format_set) {
        if (REPORT_SAMPLE(sample, RULE_PALETTE_UNSET, FINDING_WARNING,
                          "%s is drawn, but the palette format was never set and may be whatever "
                          "the last program left",
                          describe_sample(sample).text))
            report_help(sample->report, "call pvr_set_pal_format() once, after pvr_init()");
        return true;
    }
    const uint64_t *values = sample_values(sample);
    for (uint32_t word = 0; word < VALUE_WORDS; word++) {
        uint64_t bad = values[word] & (sample->bank->unset[word] | sample->bank->too_wide[word]);
        if (bad) {
            report_entry(sample, 64 * word + bits_lowest(bad));
            return true;
        }
    }
    return false;
}

/* NULL if its texels have no alpha. */
static const struct alpha_values *alpha_values_of(const struct sample *sample)
{
    static const struct alpha_values one_bit = { .zero = { UINT64_MAX, UINT64_MAX },
                                                 .full = { [2] = UINT64_MAX, UINT64_MAX } };
    static const struct alpha_values four_bits = { .zero = { 0xFFFF },
                                                   .full = { [3] = UINT64_C(0xFFFF) << 48 } };
    return sample->bank                               ? &sample->bank->alphas
           : sample->layout->format == TEXEL_ARGB1555 ? &one_bit
           : sample->layout->format == TEXEL_ARGB4444 ? &four_bits
                                                      : NULL;
}

static uint32_t texel_alpha_kinds(struct sample *sample)
{
    const struct alpha_values *alphas = alpha_values_of(sample);
    if (!alphas)
        return ALPHA_FULL;
    const uint64_t *values = sample_values(sample);
    uint32_t kinds = 0;
    for (uint32_t word = 0; word < VALUE_WORDS; word++)
        kinds |= (values[word] & alphas->zero[word] ? ALPHA_ZERO : 0) |
                 (values[word] & alphas->full[word] ? ALPHA_FULL : 0) |
                 (values[word] & ~(alphas->zero[word] | alphas->full[word]) ? ALPHA_PARTIAL : 0);
    return kinds;
}

static bool judge_threshold(struct sample *sample)
{
    if (sample->draws->registers->threshold_set || !(texel_alpha_kinds(sample) & ALPHA_PARTIAL))
        return false;
    if (REPORT_SAMPLE(sample, RULE_PUNCH_THROUGH_SURPRISE, FINDING_WARNING,
                      "%s has partial alpha, but the punch-through threshold was never set, so "
                      "only full alpha is likely to be drawn",
                      describe_sample(sample).text))
        report_help(sample->report, HOW_TO_SET_THRESHOLD);
    return true;
}

bool color_judge_texel_alpha(struct sample *sample)
{
    uint32_t tsp = sample->set->tsp;
    enum sim_list list = sample->set->list;
    bool off = TSP_IGNORE_TEX_A(tsp), decal = TSP_ENV(tsp) == SIM_ENV_DECAL_ALPHA;
    if (list == SIM_LIST_PUNCH_THROUGH && !off)
        return !decal && judge_threshold(sample);
    bool opaque = list == SIM_LIST_OPAQUE;
    if (sample->draws->reads_destination_alpha ||
        (opaque ? off || decal : !off || !alpha_matters(list, tsp)))
        return false;
    uint32_t kinds = texel_alpha_kinds(sample);
    /* Data whose alpha is 0 throughout more likely has no alpha at all. */
    if (kinds == ALPHA_FULL || (kinds == ALPHA_ZERO && !opaque))
        return false;
    if (REPORT_SAMPLE(
            sample, RULE_ALPHA_IGNORED, kinds == ALPHA_ZERO ? FINDING_NOTE : FINDING_WARNING,
            "%s has transparent texels, which are drawn solid %s", describe_sample(sample).text,
            opaque ? "in the opaque list" : "because the header turns their alpha off"))
        report_help(sample->report, "%s",
                    opaque
                        ? "use the punch-through list for cut-outs or the translucent list for "
                          "blending; if solid is meant, set txr.alpha to PVR_TXRALPHA_DISABLE"
                        : "set txr.alpha to PVR_TXRALPHA_ENABLE, which is 0; true turns alpha off");
    return true;
}
