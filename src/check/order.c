#include "check/order.h"

#include "check/sample.h"

static void note_both_ends(const struct sample *sample, const struct writer *writer)
{
    note_writer(sample->report, writer);
    note_compiled(sample->report, sample->use, sample->site);
}

bool order_judge_stride(struct sample *sample)
{
    uint32_t now = sample->layout->pitch, sent = sample->facts->stride;
    if (!sample->set->texture.strided || (now && (!sent || sent == now)))
        return false;
    /* A change after the finish was reported as it was made. */
    if (sample->draws->finish.scene && sent && sent == sample->draws->finish.stride)
        return true;
    if (!now) {
        if (REPORT_SAMPLE(sample, RULE_STRIDE_CONFLICT, FINDING_ERROR,
                          "%s is a stride texture, but the stride is 0",
                          describe_sample(sample).text))
            report_help(sample->report, "call pvr_txr_set_stride() with the length of its rows");
    } else if (REPORT_SAMPLE(sample, RULE_STRIDE_CONFLICT, FINDING_ERROR,
                             "%s was sent with a stride of %u but is rendered with %u, since a "
                             "scene has only one",
                             describe_sample(sample).text, sent, now)) {
        report_note(sample->report, sample->draws->registers->stride_site,
                    "the stride was changed here");
        report_help(sample->report,
                    "keep to one stride in a scene, and pad other textures to a power of "
                    "two");
    }
    return true;
}

static bool judge_rendered(const struct sample *sample, const struct writer *writer)
{
    const struct texel_layout *read = sample->layout, *held = &writer->upload.layout;
    if (read->linear && !read->vq && read->format == held->format && read->pitch == held->pitch)
        return false;
    if (!REPORT_SAMPLE(sample, RULE_RTT_FORMAT_MISMATCH, FINDING_WARNING,
                       "%s is sampled %s, but was rendered as %s in rows of %u texels",
                       describe_sample(sample).text,
                       read->format != held->format || read->vq ? "in another format"
                       : !read->linear                          ? "as twiddled"
                                                                : "with another row length",
                       texel_format_name(held->format), held->pitch))
        return true;
    note_both_ends(sample, writer);
    report_help(sample->report,
                "sample it as PVR_TXRFMT_%s | PVR_TXRFMT_NONTWIDDLED, with a %s of %u",
                texel_format_name(held->format),
                held->pitch & (held->pitch - 1) ? "stride" : "width", held->pitch);
    return true;
}

static bool judge_converted(const struct sample *sample, const struct writer *writer)
{
    const struct texel_layout *read = sample->layout;
    uint32_t pitch = writer->upload.layout.pitch;
    if (read->linear && read->pitch == pitch)
        return false;
    if (!REPORT_SAMPLE(sample,
                       sample->set->texture.strided ? RULE_STRIDE_CONFLICT : RULE_TWIDDLE_MISMATCH,
                       FINDING_ERROR, "%s is sampled %s but was written in rows of %u texels",
                       describe_sample(sample).text,
                       read->linear ? "with another row length" : "as twiddled", pitch))
        return true;
    note_both_ends(sample, writer);
    report_help(sample->report, "sample it as PVR_TXRFMT_NONTWIDDLED, with a %s of %u",
                pitch & (pitch - 1) ? "stride" : "width", pitch);
    return true;
}

static bool judge_compression(const struct sample *sample, const struct writer *writer)
{
    if (sample->layout->vq == writer->upload.layout.vq)
        return false;
    if (REPORT_SAMPLE(sample, RULE_VQ_MISMATCH, FINDING_ERROR,
                      "%s is sampled as %s but was uploaded %s", describe_sample(sample).text,
                      sample->layout->vq ? "VQ" : "plain texels",
                      writer->upload.layout.vq ? "as VQ" : "as plain texels")) {
        note_both_ends(sample, writer);
        report_help(sample->report, "%s",
                    writer->upload.layout.vq
                        ? "add PVR_TXRFMT_VQ_ENABLE to the polygon's format"
                        : "copy VQ data with pvr_txr_load(), or drop PVR_TXRFMT_VQ_ENABLE");
    }
    return true;
}

/* Levels may be uploaded one by one, each at its own place in the chain. */
static bool judge_levels(const struct sample *sample, const struct writer *writer)
{
    const struct texel_layout *read = sample->layout, *held = &writer->upload.layout;
    if (read->mipmapped == held->mipmapped)
        return false;
    uint32_t place = writer->upload.offset - sample->base;
    uint32_t expected = texel_level_first(held->log2_width) * texel_format_bits(held->format) / 8;
    bool is_part = held->log2_width < read->log2_width && place > expected;
    if (read->mipmapped ? !held->vq && (place == expected || is_part) : place != 0)
        return false;
    if (!report_open_sample(sample, RULE_MIPMAP_LAYOUT, FINDING_ERROR))
        return true;
    if (read->mipmapped)
        report_message(sample->report, "%s is mipmapped, but holds one %ux%u image at byte %u",
                       describe_sample(sample).text, 1U << held->log2_width,
                       1U << held->log2_height, place);
    else
        report_message(sample->report, "%s holds a mip chain, but mipmapping is off",
                       describe_sample(sample).text);
    note_both_ends(sample, writer);
    if (read->mipmapped)
        report_help(sample->report,
                    "upload a chain of %u bytes, smallest level first, as `pvrsim encode "
                    "--mipmap` makes; or turn mipmapping off",
                    texel_storage_bytes(read));
    else
        report_help(sample->report, "set txr.mipmap in the context");
    return true;
}

/* Twiddling only moves the bits of a texel's number, so each bit can be compared by itself. */
bool order_shapes_agree(const struct texel_layout *read, const struct texel_layout *held)
{
    if (read->mipmapped || held->mipmapped ||
        (read->log2_width == held->log2_width && read->log2_height == held->log2_height &&
         read->linear == held->linear && (!read->linear || read->pitch == held->pitch)))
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

static bool judge_order(const struct sample *sample, const struct writer *writer)
{
    const struct texel_layout *read = sample->layout, *held = &writer->upload.layout;
    uint32_t bits = texel_format_bits(read->format), held_bits = texel_format_bits(held->format);
    if (read->linear == held->linear && bits == held_bits && order_shapes_agree(read, held))
        return false;
    if (!report_open_sample(sample, RULE_TWIDDLE_MISMATCH, FINDING_ERROR))
        return true;
    note_both_ends(sample, writer);
    struct phrase texture = describe_sample(sample);
    if (read->linear != held->linear) {
        report_message(sample->report, "%s is sampled as %s but was uploaded %s", texture.text,
                       read->linear ? "linear" : "twiddled", held->linear ? "linear" : "twiddled");
        report_help(sample->report, "%s PVR_TXRFMT_NONTWIDDLED %s the polygon's format",
                    read->linear ? "drop" : "add", read->linear ? "from" : "to");
    } else if (bits != held_bits) {
        report_message(sample->report, "%s has %u bits a texel but was twiddled at %u",
                       texture.text, bits, held_bits);
        report_help(sample->report,
                    "upload it with PVR_TXRLOAD_%uBPP, or change the polygon's format", bits);
    } else {
        report_message(sample->report,
                       "%s was uploaded as %ux%u, which is twiddled in another order", texture.text,
                       1U << held->log2_width, 1U << held->log2_height);
        report_help(sample->report, "give the upload and the context the same width and height");
    }
    return true;
}

bool order_judge_writer(struct sample *sample)
{
    /* A chain's base is where a lone image would wrongly be, whichever level was fetched. */
    const struct writer *writer = sample->writer;
    const struct writer *at_base = sample->base_writer;
    bool whole = at_base && at_base->upload.layout_known && at_base->upload.offset == sample->base;
    if (whole && (sample->layout->vq || sample->layout->mipmapped))
        writer = at_base;
    if (!writer || !writer->upload.layout_known)
        return false;
    if (writer->kind == WRITER_RENDER)
        return judge_rendered(sample, writer);
    if (writer->upload.transfer == TRANSFER_YUV)
        return judge_converted(sample, writer);

    /* VQ indices may go through the twiddler, as an image of their own. */
    if (sample->layout->vq && !writer->upload.layout.vq && !whole)
        return false;
    return judge_compression(sample, writer) || judge_order(sample, writer) ||
           judge_levels(sample, writer);
}
