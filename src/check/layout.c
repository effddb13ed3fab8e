/* Whether a header reads memory in the order that it is known to have been written in. */
#include "check/parts.h"

#define EDGE_SAMPLES 16U

static void note_writer(struct checker *checker, const struct sample *sample,
                        const struct writer *writer)
{
    report_note(checker, writer->site, "%s%s", describe_writer(writer).text,
                writer->by_twiddler ? ", which always twiddles" : "");
    headers_note(checker, sample->use, sample->site);
}

static bool judge_stride(struct checker *checker, const struct sample *sample)
{
    uint32_t now = sample->layout->pitch, sent = sample->facts->stride;
    if (!sample->set->texture.strided || (now && (!sent || sent == now)))
        return false;
    if (!now && checker->registers.stride_refused)
        return true;
    if (!now) {
        if (REPORT_SAMPLE(checker, RULE_STRIDE_CONFLICT, FINDING_ERROR, sample,
                          "%s is a stride texture, but the stride is 0",
                          describe_sample(sample).text))
            report_help(checker, "call pvr_txr_set_stride() with the length of its rows");
    } else if (REPORT_SAMPLE(checker, RULE_STRIDE_CONFLICT, FINDING_ERROR, sample,
                             "%s was sent with a stride of %u but is rendered with %u, since a "
                             "scene has only one",
                             describe_sample(sample).text, sent, now)) {
        report_note(checker, checker->registers.stride_site, "the stride was changed here");
        report_help(checker, "keep to one stride in a scene, and pad other textures to a power of "
                             "two");
    }
    return true;
}

static bool judge_rendered(struct checker *checker, const struct sample *sample,
                           const struct writer *writer)
{
    const struct texel_layout *read = sample->layout, *held = &writer->layout;
    if (read->linear && !read->vq && read->format == held->format && read->pitch == held->pitch)
        return false;
    if (!REPORT_SAMPLE(checker, RULE_RTT_FORMAT_MISMATCH, FINDING_WARNING, sample,
                       "%s is sampled %s, but was rendered as %s in rows of %u texels",
                       describe_sample(sample).text,
                       read->format != held->format || read->vq ? "in another format"
                       : !read->linear                          ? "as twiddled"
                                                                : "with another row length",
                       texel_format_name(held->format), held->pitch))
        return true;
    note_writer(checker, sample, writer);
    report_help(checker, "sample it as PVR_TXRFMT_%s | PVR_TXRFMT_NONTWIDDLED, with a %s of %u",
                texel_format_name(held->format),
                held->pitch & (held->pitch - 1) ? "stride" : "width", held->pitch);
    return true;
}

static bool judge_converted(struct checker *checker, const struct sample *sample,
                            const struct writer *writer)
{
    const struct texel_layout *read = sample->layout;
    uint32_t pitch = writer->layout.pitch;
    if (read->linear && read->pitch == pitch)
        return false;
    if (!REPORT_SAMPLE(
            checker, sample->set->texture.strided ? RULE_STRIDE_CONFLICT : RULE_TWIDDLE_MISMATCH,
            FINDING_ERROR, sample, "%s is sampled %s but was written in rows of %u texels",
            describe_sample(sample).text, read->linear ? "with another row length" : "as twiddled",
            pitch))
        return true;
    note_writer(checker, sample, writer);
    report_help(checker, "sample it as PVR_TXRFMT_NONTWIDDLED, with a %s of %u",
                pitch & (pitch - 1) ? "stride" : "width", pitch);
    return true;
}

static bool judge_compression(struct checker *checker, const struct sample *sample,
                              const struct writer *writer)
{
    if (sample->layout->vq == writer->layout.vq)
        return false;
    if (REPORT_SAMPLE(checker, RULE_VQ_MISMATCH, FINDING_ERROR, sample,
                      "%s is sampled as %s but was uploaded %s", describe_sample(sample).text,
                      sample->layout->vq ? "VQ" : "plain texels",
                      writer->layout.vq ? "as VQ" : "as plain texels")) {
        note_writer(checker, sample, writer);
        report_help(checker, "%s",
                    writer->layout.vq
                        ? "add PVR_TXRFMT_VQ_ENABLE to the polygon's format"
                        : "copy VQ data with pvr_txr_load(), or drop PVR_TXRFMT_VQ_ENABLE");
    }
    return true;
}

/* Levels may be uploaded one by one, each at its own place in the chain. */
static bool judge_levels(struct checker *checker, const struct sample *sample,
                         const struct writer *writer)
{
    const struct texel_layout *read = sample->layout, *held = &writer->layout;
    uint32_t place = writer->offset - sample->base;
    uint32_t expected = texel_level_first(held->log2_width) * texel_format_bits(held->format) / 8;
    bool is_part = held->log2_width < read->log2_width && place > expected;
    if (read->mipmapped == held->mipmapped ||
        (read->mipmapped ? !held->vq && (place == expected || is_part) : place != 0))
        return false;
    if (!report_open(checker, RULE_MIPMAP_LAYOUT, FINDING_ERROR, sample->site,
                     subject_of(sample->block)))
        return true;
    report_about(checker, sample->set->first_draw, sample->base);
    if (read->mipmapped)
        report_message(checker, "%s is mipmapped, but holds one %ux%u image at byte %u",
                       describe_sample(sample).text, 1U << held->log2_width,
                       1U << held->log2_height, place);
    else
        report_message(checker, "%s holds a mip chain, but mipmapping is off",
                       describe_sample(sample).text);
    note_writer(checker, sample, writer);
    if (read->mipmapped)
        report_help(checker,
                    "upload a chain of %u bytes, smallest level first, as `pvrsim encode "
                    "--mipmap` makes; or turn mipmapping off",
                    texel_storage_bytes(read));
    else
        report_help(checker, "set txr.mipmap in the context");
    return true;
}

/* Twiddling only moves the bits of a texel's number, so each bit can be compared by itself. */
static bool shapes_agree(const struct texel_layout *read, const struct texel_layout *held)
{
    if (read->mipmapped || held->mipmapped)
        return true;
    for (uint32_t number = 1; number < texel_count(read) && number < texel_count(held);
         number *= 2) {
        uint32_t level, x[2], y[2];
        if (texel_position(read, number, &level, &x[0], &y[0]) &&
            texel_position(held, number, &level, &x[1], &y[1]) && (x[0] != x[1] || y[0] != y[1]))
            return false;
    }
    return true;
}

static bool judge_order(struct checker *checker, const struct sample *sample,
                        const struct writer *writer)
{
    const struct texel_layout *read = sample->layout, *held = &writer->layout;
    uint32_t bits = texel_format_bits(read->format), held_bits = texel_format_bits(held->format);
    if (read->linear == held->linear && bits == held_bits && shapes_agree(read, held))
        return false;
    if (!report_open(checker, RULE_TWIDDLE_MISMATCH, FINDING_ERROR, sample->site,
                     subject_of(sample->block)))
        return true;
    report_about(checker, sample->set->first_draw, sample->base);
    note_writer(checker, sample, writer);
    struct phrase texture = describe_sample(sample);
    if (read->linear != held->linear) {
        report_message(checker, "%s is sampled as %s but was uploaded %s", texture.text,
                       read->linear ? "linear" : "twiddled", held->linear ? "linear" : "twiddled");
        report_help(checker, "%s PVR_TXRFMT_NONTWIDDLED %s the polygon's format",
                    read->linear ? "drop" : "add", read->linear ? "from" : "to");
    } else if (bits != held_bits) {
        report_message(checker, "%s has %u bits a texel but was twiddled at %u", texture.text, bits,
                       held_bits);
        report_help(checker, "upload it with PVR_TXRLOAD_%uBPP, or change the polygon's format",
                    bits);
    } else {
        report_message(checker, "%s was uploaded as %ux%u, which is twiddled in another order",
                       texture.text, 1U << held->log2_width, 1U << held->log2_height);
        report_help(checker, "give the upload and the context the same width and height");
    }
    return true;
}

bool layout_judge(struct checker *checker, const struct sample *sample)
{
    if (judge_stride(checker, sample))
        return true;
    /* A chain's base is where a lone image would wrongly be, whichever level was fetched. */
    const struct writer *writer = writes_writer_at(checker, sample->first_offset);
    const struct writer *at_base = writes_writer_at(checker, sample->base);
    bool whole = at_base && at_base->layout_known && at_base->offset == sample->base;
    if (whole && (sample->layout->vq || sample->layout->mipmapped))
        writer = at_base;
    if (!writer || !writer->layout_known)
        return false;
    if (writer->kind == WRITER_RENDER)
        return judge_rendered(checker, sample, writer);
    if (writer->kind == WRITER_CONVERTER)
        return judge_converted(checker, sample, writer);

    /* VQ indices may go through the twiddler, as an image of their own. */
    if (sample->layout->vq && !writer->layout.vq && !whole)
        return false;
    return judge_compression(checker, sample, writer) || judge_order(checker, sample, writer) ||
           judge_levels(checker, sample, writer);
}

static uint32_t difference(uint32_t first, uint32_t second)
{
    uint32_t sum = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8)
        sum += (uint32_t)abs((int32_t)(first >> shift & 255) - (int32_t)(second >> shift & 255));
    return sum;
}

/* A texture that is made to repeat is no rougher across its edge than just inside it. */
static bool has_seam(const struct sample *sample, uint32_t axis)
{
    const struct texel_layout *layout = sample->layout;
    const uint32_t sides[2] = { 1U << layout->log2_width, 1U << layout->log2_height };
    uint32_t across = 0, inside = 0;
    for (uint32_t i = 0; i < EDGE_SAMPLES; i++) {
        uint32_t along = (2 * i + 1) * sides[!axis] / (2 * EDGE_SAMPLES), colors[4];
        for (uint32_t k = 0; k < 4; k++) {
            uint32_t position = (k - 2) % sides[axis];
            colors[k] = texel_decode(&sample->set->texture.image,
                                     axis ? texel_number(layout, 0, along, position)
                                          : texel_number(layout, 0, position, along));
        }
        across += difference(colors[1], colors[2]);
        inside += difference(colors[0], colors[1]) + difference(colors[2], colors[3]);
    }
    return across > 2 * inside + 32 * EDGE_SAMPLES;
}

static bool stays_inside(const struct checker *checker, const struct sample *sample, uint32_t axis)
{
    const struct sim_draw *draw = sim_scene_draw(scene_of(checker), sample->set->first_draw);
    bool touches_edge = false;
    for (uint32_t i = 0; i < draw->primitive_count; i++) {
        struct reach reach = reach_of(checker, sample, draw->first_primitive + i);
        if (!(reach.low[axis] >= 0 && reach.high[axis] <= 1))
            return false;
        touches_edge |= reach.low[axis] == 0 || reach.high[axis] == 1;
    }
    return touches_edge;
}

void layout_judge_wrapping(struct checker *checker, const struct sample *sample)
{
    const bool wrapped[2] = { sample->set->wrapped_u, sample->set->wrapped_v };
    for (uint32_t axis = 0; axis < 2; axis++) {
        if (!wrapped[axis] || !has_seam(sample, axis) || !stays_inside(checker, sample, axis))
            continue;
        if (REPORT_SAMPLE(checker, RULE_EDGE_BLEED, FINDING_NOTE, sample,
                          "filtering mixes the %s edges of %s, which differ",
                          axis ? "top and bottom" : "left and right", describe_sample(sample).text))
            report_help(checker, "set txr.uv_clamp to PVR_UVCLAMP_UV");
        return;
    }
}
