#include "arguments.h"

#include <strings.h>

const struct option_row reading_rows[] = {
    { "palette", "FILE", "a .pal or .pvp, in place of the one found beside the file",
      OPTION_PATH(struct shape_arguments, palette_path) },
    { .help = "For data without a header" },
    { "format", "NAME", FORMAT_NAMES, .read = arguments_format, .letter = 'f' },
    { "size", "WxH", "needed unless it is a square that fills the file exactly",
      .read = arguments_size },
    { "vq", NULL, "compressed", OPTION_FLAG(struct shape_arguments, shape.vq) },
    { "codebook", "N", "the same, with fewer than 256 entries", .read = arguments_codebook },
    { "mipmap", NULL, "with mipmaps", OPTION_FLAG(struct shape_arguments, shape.mipmapped) },
    { "linear", NULL, "in rows, not twiddled", OPTION_FLAG(struct shape_arguments, shape.linear),
      .alias = "stride" },
    { "palette-format", "NAME", "of a palette: " PALETTE_FORMAT_NAMES,
      .read = arguments_palette_format },
    { 0 },
};

/* The other spellings are those of KOS, pvrtex and texconv. */
bool arguments_format(const struct option_row *row, const char *text, void *field,
                      struct failure *failure)
{
    static const char *const others[TEXEL_RESERVED] = {
        [TEXEL_ARGB1555] = "1555", [TEXEL_RGB565] = "565",   [TEXEL_ARGB4444] = "4444",
        [TEXEL_YUV422] = "yuv",    [TEXEL_BUMP] = "bumpmap", [TEXEL_PAL4] = "pal4bpp",
        [TEXEL_PAL8] = "pal8bpp",
    };
    (void)row;
    struct shape_arguments *arguments = field;
    enum texel_format *format = &arguments->shape.format;
    arguments->has_format = true;
    for (*format = 0; *format < TEXEL_RESERVED; ++*format)
        if (!strcasecmp(text, texel_format_name(*format)) || !strcasecmp(text, others[*format]))
            return true;
    return option_refuse(FORMAT_NAMES, text, failure);
}

bool arguments_palette_format(const struct option_row *row, const char *text, void *field,
                              struct failure *failure)
{
    (void)row;
    struct shape_arguments *arguments = field;
    enum texel_palette_format *format = &arguments->palette_format;
    arguments->has_palette_format = true;
    for (*format = 0; *format <= TEXEL_PALETTE_ARGB8888; ++*format)
        if (!strcasecmp(text, texel_palette_format_name(*format)))
            return true;
    return option_refuse(PALETTE_FORMAT_NAMES, text, failure);
}

bool arguments_size(const struct option_row *row, const char *text, void *field,
                    struct failure *failure)
{
    (void)row;
    struct txfile_shape *shape = &((struct shape_arguments *)field)->shape;
    return option_pair(text, 'x', 1, TXFILE_MAX_SIDE, &shape->width, &shape->height) ||
           option_refuse("a size such as 256x128", text, failure);
}

bool arguments_codebook(const struct option_row *row, const char *text, void *field,
                        struct failure *failure)
{
    (void)row;
    struct txfile_shape *shape = &((struct shape_arguments *)field)->shape;
    shape->vq = true;
    return option_number(&(struct option_row){ .low = 1, .high = 256 }, text,
                         &shape->codebook_entries, failure);
}

bool arguments_for_reading(const struct shape_arguments *arguments,
                           struct txfile_document_options *options, struct failure *failure)
{
    const struct txfile_shape *shape = &arguments->shape;
    *options = (struct txfile_document_options){
        .palette_path = arguments->palette_path,
        .raw = arguments->has_format ? shape : NULL,
        .raw_palette = arguments->has_palette_format ? &arguments->palette_format : NULL,
    };
    return arguments->has_format ||
           !(shape->width || shape->vq || shape->mipmapped || shape->linear) ||
           FAIL(failure, "--size, --vq, --mipmap and --linear describe data without a header, and "
                         "need --format too");
}

bool arguments_open(struct txfile_document *document, const char *path,
                    const struct txfile_document_options *options, struct failure *failure)
{
    enum txfile_problem problem;
    if (txfile_document_open(document, path, options, &problem, failure)) {
        const struct txfile_palette *palette = &document->palette;
        if (!options->raw_palette || !document->has_palette ||
            palette->format == *options->raw_palette)
            return true;
        failure_format(failure, "%s says that it is %s, so --palette-format cannot apply",
                       document->palette_path ? document->palette_path : path,
                       texel_palette_format_name(palette->format));
        txfile_document_close(document);
        return false;
    }
    if (problem != TXFILE_UNRECOGNIZED)
        return false;
    return FAIL(failure, "%s; %s", failure->message,
                options->raw ? "use --size WxH"
                             : "if it is bare texels, give --format and --size, or for bare "
                               "colours --palette-format");
}
