/* Whether a header reads a file's texture as the file describes it. */
#include "check/files.h"
#include "check/order.h"
#include "check/sample.h"
#include "judge/judge.h"

struct mismatch {
    enum judge_cause cause;
    struct phrase what; /* empty for none; otherwise it follows "but that file" */
    bool only_part;     /* the header shows a part of the picture, and may mean to */
};

#define MISMATCH(cause, ...) ((struct mismatch){ JUDGE_##cause, phrase_format(__VA_ARGS__), false })
#define NO_MISMATCH ((struct mismatch){ 0 })

static bool is_near(uint32_t offset, uint32_t other)
{
    return offset - other + FILE_HEADER_BYTES <= 2 * FILE_HEADER_BYTES;
}

static struct mismatch compare_format(const struct texel_layout *read,
                                      const struct texel_layout *held)
{
    return read->format == held->format
               ? NO_MISMATCH
               : MISMATCH(PIXEL_FORMAT, "is %s", texel_format_name(held->format));
}

/* A larger header is an atlas with the file in its corner, if the block has room for one. */
static struct mismatch compare_size(const struct sample *sample, const struct texture_file *file,
                                    const struct texel_layout *held)
{
    const struct texel_layout *read = sample->layout;
    if (held->linear && read->pitch != held->pitch)
        return sample->set->texture.strided || held->pitch != texel_level_width(held, 0)
                   ? MISMATCH(STRIDE, "has rows of %u texels", held->pitch)
                   : MISMATCH(SIZE, "is %ux%u", file->width, file->height);
    bool agree = order_shapes_agree(read, held);
    bool smaller = read->log2_width < held->log2_width || read->log2_height < held->log2_height;
    if (agree && !smaller)
        return NO_MISMATCH;
    struct mismatch mismatch = MISMATCH(SIZE, "is %ux%u", file->width, file->height);
    mismatch.only_part = agree;
    return mismatch;
}

static struct mismatch compare_layout(const struct sample *sample, const struct texture_file *file,
                                      const struct texel_layout *held)
{
    const struct texel_layout *read = sample->layout;
    if (read->vq != held->vq)
        return MISMATCH(NONE, "is %s", held->vq ? "VQ" : "not VQ");
    if (read->format != held->format)
        return compare_format(read, held);
    if (read->linear != held->linear)
        return held->linear ? MISMATCH(ROWS_AS_TWIDDLED, "is in rows")
                            : MISMATCH(TWIDDLED_AS_ROWS, "is twiddled");
    if (read->mipmapped != held->mipmapped)
        return MISMATCH(NONE, "has %s", held->mipmapped ? "mipmaps" : "no mipmaps");
    return compare_size(sample, file, held);
}

static struct mismatch compare_address(const struct sample *sample, const struct writer *writer)
{
    int32_t late = (int32_t)(writer->file_offset - writer->file->lead - sample->base);
    if (late > 0 && writer->upload.offset < writer->file_offset)
        return MISMATCH(OFFSET, "was uploaded with %d bytes of its header in front", late);
    if (late < 0 && writer->file->lead)
        return MISMATCH(
            OFFSET, "needs an address %u bytes before its data, for the %s that it leaves out",
            writer->file->lead, writer->file->layout.vq ? "codebook entries" : "padding");
    return late ? MISMATCH(OFFSET, "has its texels %d bytes %s", abs(late),
                           late > 0 ? "later" : "earlier")
                : NO_MISMATCH;
}

static struct mismatch compare(const struct sample *sample, const struct writer *writer)
{
    const struct texel_layout *read = sample->layout;
    struct texel_layout held = writer->file->layout;
    held.linear &= writer->upload.transfer != TRANSFER_TWIDDLER;
    uint32_t base = writer->file_offset - writer->file->lead;
    uint32_t level =
        base + texel_level_first(read->log2_width) * texel_format_bits(held.format) / 8;

    /* One tile of an atlas, one level of a chain, or indices behind a codebook of the program's. */
    if ((!is_near(sample->base, base) && !is_near(sample->base, writer->file_offset)) ||
        (held.mipmapped && !read->mipmapped && sample->base == level))
        return read->vq == held.vq ? compare_format(read, &held) : NO_MISMATCH;
    struct mismatch mismatch = compare_layout(sample, writer->file, &held);
    return *mismatch.what.text ? mismatch : compare_address(sample, writer);
}

static void advise(struct report *report, const struct writer *writer, enum judge_cause cause)
{
    const struct texture_file *file = writer->file;
    const struct texel_layout *layout = &file->layout;
    if (cause == JUDGE_OFFSET) {
        report_help(report, "%s",
                    file->lead ? "upload the bytes after the file's header, and move the header's "
                                 "address back or the data forward"
                               : "upload exactly the bytes after the file's header");
        return;
    }
    static const char *const formats[] = { "ARGB1555", "RGB565",  "ARGB4444", "YUV422",
                                           "BUMP",     "PAL4BPP", "PAL8BPP" };
    bool linear = layout->linear && writer->upload.transfer != TRANSFER_TWIDDLER;
    bool strided = linear && layout->pitch != texel_level_width(layout, 0);
    report_help(
        report, "draw it as %ux%u PVR_TXRFMT_%s%s%s%s, with txr.mipmap %s",
        texel_level_width(layout, 0), texel_level_height(layout, 0), formats[layout->format],
        layout->vq ? " | PVR_TXRFMT_VQ_ENABLE" : "", linear ? " | PVR_TXRFMT_NONTWIDDLED" : "",
        strided ? phrase_format(" | PVR_TXRFMT_X32_STRIDE at a stride of %u", layout->pitch).text
                : "",
        layout->mipmapped ? "on" : "off");
}

bool files_judge_sample(struct sample *sample)
{
    const struct writer *writer = sample->writer;
    /* A header that wrongly asks for VQ or mipmaps reads only what lies behind the file's bytes. */
    if (!writer || !writer->file)
        writer = sample->base_writer;
    if (!writer || !writer->file || writer->file->ambiguous ||
        (sample->block && !block_holds(sample->block, writer->upload.offset)))
        return false;
    struct mismatch mismatch = compare(sample, writer);
    if (!*mismatch.what.text)
        return false;
    if (!REPORT_SAMPLE(sample, RULE_TEXTURE_FILE_MISMATCH,
                       mismatch.only_part ? FINDING_WARNING : FINDING_ERROR,
                       "%s holds the bytes of \"%s\", but that file %s",
                       describe_sample(sample).text, writer->file->name, mismatch.what.text))
        return true;
    if (mismatch.cause != JUDGE_NONE)
        report_cause(sample->report, judge_cause_name(mismatch.cause));
    note_writer(sample->report, writer);
    note_compiled(sample->report, sample->use, sample->site);
    advise(sample->report, writer, mismatch.cause);
    return true;
}
