#include "arguments.h"

#include "support/array.h"

#include <ctype.h>
#include <strings.h>
#include <sys/stat.h>

int arguments_next(int argc, char **argv, const char *letters, const struct option *options,
                   struct failure *failure)
{
    opterr = 0;
    int option = getopt_long(argc, argv, letters, options, NULL);
    if (option != ':' && option != '?')
        return option;
    const char *word = argv[optind - 1];
    if (option == ':')
        failure_format(failure, "%s needs a value", word);
    else if (optopt && optopt < OPTION_VQ)
        failure_format(failure, "%s has no option -%c; `pvrsim %s --help` lists them", argv[0],
                       optopt, argv[0]);
    else
        failure_format(failure, "%s has no option %s; `pvrsim %s --help` lists them", argv[0], word,
                       argv[0]);
    return '?';
}

/* Digits only: strtoull alone would take "-1" for a huge number. */
static bool read_number(const char **text, uint32_t low, uint32_t high, uint32_t *number)
{
    char *end;
    if (!isdigit((uint8_t) * *text))
        return false;
    unsigned long long value = strtoull(*text, &end, 10);
    *text = end;
    *number = (uint32_t)value;
    return value >= low && value <= high;
}

bool arguments_number(const char *name, const char *text, uint32_t low, uint32_t high,
                      uint32_t *number, struct failure *failure)
{
    const char *rest = text;
    return (read_number(&rest, low, high, number) && !*rest) ||
           FAIL(failure, "--%s takes a whole number from %u to %u, not \"%s\"", name, low, high,
                text);
}

bool arguments_size(const char *name, const char *text, struct txfile_shape *shape,
                    struct failure *failure)
{
    const char *rest = text;
    return (read_number(&rest, 1, TXFILE_MAX_SIDE, &shape->width) &&
            tolower((uint8_t)*rest++) == 'x' &&
            read_number(&rest, 1, TXFILE_MAX_SIDE, &shape->height) && !*rest) ||
           FAIL(failure, "--%s takes a size such as 256x128, not \"%s\"", name, text);
}

/* The other spellings are those of KOS, pvrtex and texconv. */
static bool read_format(const char *text, enum texel_format *format, struct failure *failure)
{
    static const char *const others[TEXEL_RESERVED] = {
        [TEXEL_ARGB1555] = "1555", [TEXEL_RGB565] = "565",   [TEXEL_ARGB4444] = "4444",
        [TEXEL_YUV422] = "yuv",    [TEXEL_BUMP] = "bumpmap", [TEXEL_PAL4] = "pal4bpp",
        [TEXEL_PAL8] = "pal8bpp",
    };
    for (*format = 0; *format < TEXEL_RESERVED; ++*format)
        if (!strcasecmp(text, texel_format_name(*format)) || !strcasecmp(text, others[*format]))
            return true;
    return FAIL(failure,
                "--format takes rgb565, argb1555, argb4444, yuv422, bump, pal4 or pal8, not \"%s\"",
                text);
}

bool arguments_take_shape(struct shape_arguments *arguments, int option, struct failure *failure)
{
    struct txfile_shape *shape = &arguments->shape;
    arguments->has_layout |= option != OPTION_FORMAT && option != OPTION_PALETTE;
    switch (option) {
    case OPTION_FORMAT:
        arguments->has_format = true;
        return read_format(optarg, &shape->format, failure);
    case OPTION_SIZE:
        return arguments_size("size", optarg, shape, failure);
    case OPTION_CODEBOOK:
        shape->vq = true;
        return arguments_number("codebook", optarg, 1, 256, &shape->codebook_entries, failure);
    case OPTION_VQ:
        shape->vq = true;
        return true;
    case OPTION_MIPMAP:
        shape->mipmapped = true;
        return true;
    case OPTION_LINEAR:
        shape->linear = true;
        return true;
    case OPTION_PALETTE:
        arguments->palette_path = optarg;
        return true;
    default:
        return false; /* arguments_next() has said why */
    }
}

bool arguments_for_reading(const struct shape_arguments *arguments,
                           struct txfile_document_options *options, struct failure *failure)
{
    *options = (struct txfile_document_options){
        .palette_path = arguments->palette_path,
        .raw = arguments->has_format ? &arguments->shape : NULL,
    };
    return arguments->has_format || !arguments->has_layout ||
           FAIL(failure, "--size, --vq, --mipmap and --linear describe data without a header, and "
                         "need --format too");
}

bool arguments_open(struct txfile_document *document, const char *path,
                    const struct txfile_document_options *options, struct failure *failure)
{
    enum txfile_problem problem;
    if (txfile_document_open(document, path, options, &problem, failure))
        return true;
    if (problem != TXFILE_UNRECOGNIZED)
        return false;
    return FAIL(failure, "%s; %s", failure->message,
                options->raw ? "use --size WxH" : "if it is bare texels, give --format and --size");
}

bool arguments_distinct(const char *input, const char *output, struct failure *failure)
{
    struct stat from, to;
    return !input || stat(input, &from) != 0 || stat(output, &to) != 0 || !S_ISREG(to.st_mode) ||
           from.st_dev != to.st_dev || from.st_ino != to.st_ino ||
           FAIL(failure, "%s is an input, so it cannot be the output too", output);
}
