#include "encode_options.h"

#include "arguments.h"
#include "support/array.h"

#include <strings.h>

#define MAX_BUMP_HEIGHT 1024

enum {
    OPTION_RESIZE = OPTION_OWN,
    OPTION_PAD,
    OPTION_FLIP,
    OPTION_WRAP,
    OPTION_MIP_SHIFT,
    OPTION_KEEP_HIDDEN,
    OPTION_DITHER,
    OPTION_HEIGHT_MAP,
    OPTION_COLORS,
    OPTION_PALETTE_FORMAT,
    OPTION_GBIX,
    OPTION_QUIET,
};

const char encode_usage[] =
    "Usage: pvrsim encode IMAGE -o OUT.dt [--format NAME] [--vq] [--mipmap] [OPTIONS]\n\n"
    "Turns a PNG, JPEG, TGA or BMP, or another texture file, into a texture file.\n\n"
    "  -o, --output FILE   a .dt, .pvr, .tex (or .dtex) or .kmg\n"
    "  -f, --format NAME   rgb565, argb1555, argb4444, yuv422, bump, pal4 or pal8;\n"
    "                      by default the first of the three RGB formats that holds its alpha\n"
    "  --vq                compress to 2 bits a texel, or less with a palette\n"
    "  --codebook N|small  the same, with fewer than 256 codebook entries\n"
    "  --mipmap            add mip levels; the texture must be square\n"
    "  --linear, --stride  rows in place of twiddling: any height, and widths in steps of 32\n"
    "  --dither[=0..1]     Floyd-Steinberg, at full or less strength\n"
    "  --quiet             print nothing but errors\n"
    "\nSize:\n"
    "  --resize nearest|up|down|WxH\n"
    "                      scale to a size that the console can use; --size WxH is the same\n"
    "  --pad               extend the right and bottom edges to one instead\n"
    "  --flip              turn it upside down, for OpenGL's texture coordinates\n"
    "\nFiltering:\n"
    "  --wrap              the texture repeats, so filter across its edges\n"
    "  --mip-shift         centre mip levels where the chip's bilinear filter samples them\n"
    "  --keep-hidden       keep the colour of transparent texels\n"
    "\nPalettes (written to OUT.dt.pal, or OUT.pvp for a .pvr):\n"
    "  --colors N          use at most N entries\n"
    "  --palette-format NAME\n"
    "                      argb8888 (the default), argb1555, rgb565 or argb4444\n"
    "  --palette FILE      use this .pal or .pvp\n"
    "\nOther:\n"
    "  --height-map[=N]    with bump: brightness is height, white N texels above black (2);\n"
    "                      otherwise the picture is a normal map, unless it is all grey\n"
    "  --gbix N|none       a .pvr's global index (0), or no GBIX chunk\n";

static bool read_fraction(const char *name, float high, float *value, struct failure *failure)
{
    char *end;
    *value = strtof(optarg, &end);
    return (end != optarg && !*end && *value >= 0 && *value <= high) ||
           FAIL(failure, "--%s takes a number from 0 to %g, not \"%s\"", name, high, optarg);
}

static bool set_fit(struct encode_options *options, enum encode_fit fit, struct failure *failure)
{
    bool agrees = options->fit == ENCODE_FIT_REFUSE ||
                  (options->fit == ENCODE_FIT_PAD) == (fit == ENCODE_FIT_PAD);
    options->fit = fit;
    return agrees || FAIL(failure, "--pad and --resize cannot be used together");
}

static bool read_resize(struct encode_options *options, struct txfile_shape *shape,
                        struct failure *failure)
{
    static const struct {
        const char *name;
        enum encode_fit fit;
    } modes[] = {
        { "nearest", ENCODE_FIT_NEAREST },
        { "near", ENCODE_FIT_NEAREST },
        { "up", ENCODE_FIT_UP },
        { "down", ENCODE_FIT_DOWN },
    };
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (!strcasecmp(optarg, modes[i].name))
            return set_fit(options, modes[i].fit, failure);
    if (arguments_size("resize", optarg, shape, failure))
        return set_fit(options, ENCODE_FIT_EXACT, failure);
    return FAIL(failure, "--resize takes nearest, up, down or a size such as 256x128, not \"%s\"",
                optarg);
}

static bool read_palette_format(enum texel_palette_format *format, struct failure *failure)
{
    for (*format = 0; *format <= TEXEL_PALETTE_ARGB8888; ++*format)
        if (!strcasecmp(optarg, texel_palette_format_name(*format)))
            return true;
    return FAIL(failure,
                "--palette-format takes argb8888, argb1555, rgb565 or argb4444, not \"%s\"",
                optarg);
}

static bool take_option(struct encode_request *request, struct shape_arguments *arguments,
                        int option, struct failure *failure)
{
    struct encode_options *options = &request->options;
    bool *flag = option == OPTION_HELP          ? &request->help
                 : option == OPTION_QUIET       ? &request->quiet
                 : option == OPTION_FLIP        ? &options->flip
                 : option == OPTION_WRAP        ? &options->wrap
                 : option == OPTION_MIP_SHIFT   ? &options->mip_shift
                 : option == OPTION_KEEP_HIDDEN ? &options->keep_hidden
                                                : NULL;
    if (flag)
        return *flag = true;
    switch (option) {
    case OPTION_OUTPUT:
        request->output = optarg;
        return true;
    case OPTION_FORMAT:
        arguments->has_format = false;
        return !strcasecmp(optarg, "auto") || arguments_take_shape(arguments, option, failure);
    case OPTION_CODEBOOK:
        arguments->shape.vq = true;
        arguments->shape.codebook_entries = ENCODE_SMALL_CODEBOOK;
        return !strcasecmp(optarg, "small") || arguments_take_shape(arguments, option, failure);
    case OPTION_SIZE:
        return arguments_take_shape(arguments, option, failure) &&
               set_fit(options, ENCODE_FIT_EXACT, failure);
    case OPTION_RESIZE:
        return read_resize(options, &arguments->shape, failure);
    case OPTION_PAD:
        return set_fit(options, ENCODE_FIT_PAD, failure);
    case OPTION_DITHER:
        options->dither = 1;
        return !optarg || read_fraction("dither", 1, &options->dither, failure);
    case OPTION_HEIGHT_MAP:
        options->bump_height = ENCODE_USUAL_BUMP_HEIGHT;
        return !optarg ||
               read_fraction("height-map", MAX_BUMP_HEIGHT, &options->bump_height, failure);
    case OPTION_COLORS:
        return arguments_number("colors", optarg, 1, 256, &options->colors, failure);
    case OPTION_PALETTE_FORMAT:
        request->has_palette_format = true;
        return read_palette_format(&options->palette_format, failure);
    case OPTION_GBIX:
        request->has_global_index = true;
        options->omit_global_index = !strcasecmp(optarg, "none");
        return options->omit_global_index ||
               arguments_number("gbix", optarg, 0, UINT32_MAX, &options->global_index, failure);
    default:
        return arguments_take_shape(arguments, option, failure);
    }
}

static bool choose_container(struct encode_request *request, struct failure *failure)
{
    static const struct {
        const char *extension;
        enum txfile_container container;
    } kinds[] = {
        { ".dt", TXFILE_DT },     { ".pvr", TXFILE_PVR }, { ".tex", TXFILE_DTEX },
        { ".dtex", TXFILE_DTEX }, { ".kmg", TXFILE_KMG },
    };
    const char *extension = strrchr(request->output, '.');
    for (size_t i = 0; extension && i < COUNT_OF(kinds); i++) {
        request->options.container = kinds[i].container;
        if (!strcasecmp(extension, kinds[i].extension))
            return true;
    }
    return FAIL(failure, "%s: the output's name must end in .dt, .pvr, .tex, .dtex or .kmg",
                request->output);
}

/* An option that would do nothing is a misunderstanding, so it is refused. */
static bool check_agreement(const struct encode_request *request, struct failure *failure)
{
    const struct encode_options *options = &request->options;
    enum texel_format format = options->shape.format;
    if ((options->colors || request->has_palette_format || request->palette_path) &&
        !txfile_is_paletted(format))
        return FAIL(failure, "--colors, --palette and --palette-format need --format pal4 or pal8");
    if (format == TEXEL_PAL4 && options->colors > 16)
        return FAIL(failure, "pal4 has at most 16 colours, not %u", options->colors);
    if (request->palette_path && request->has_palette_format)
        return FAIL(failure, "--palette has a format of its own, so --palette-format cannot apply");
    if (options->bump_height > 0 && format != TEXEL_BUMP)
        return FAIL(failure, "--height-map needs --format bump");
    if (options->mip_shift && !options->shape.mipmapped)
        return FAIL(failure, "--mip-shift needs --mipmap");
    if (request->has_global_index && options->container != TXFILE_PVR)
        return FAIL(failure, "--gbix is only for a .pvr");
    return true;
}

bool encode_request_parse(struct encode_request *request, int argc, char **argv,
                          struct failure *failure)
{
    static const struct option known[] = {
        SHAPE_OPTIONS,
        { "output", required_argument, NULL, OPTION_OUTPUT },
        { "resize", required_argument, NULL, OPTION_RESIZE },
        { "pad", no_argument, NULL, OPTION_PAD },
        { "flip", no_argument, NULL, OPTION_FLIP },
        { "wrap", no_argument, NULL, OPTION_WRAP },
        { "mip-shift", no_argument, NULL, OPTION_MIP_SHIFT },
        { "keep-hidden", no_argument, NULL, OPTION_KEEP_HIDDEN },
        { "dither", optional_argument, NULL, OPTION_DITHER },
        { "height-map", optional_argument, NULL, OPTION_HEIGHT_MAP },
        { "colors", required_argument, NULL, OPTION_COLORS },
        { "palette-format", required_argument, NULL, OPTION_PALETTE_FORMAT },
        { "gbix", required_argument, NULL, OPTION_GBIX },
        { "quiet", no_argument, NULL, OPTION_QUIET },
        { 0 },
    };
    struct shape_arguments arguments = { 0 };
    *request = (struct encode_request){ .options.palette_format = TEXEL_PALETTE_ARGB8888 };
    for (int option; (option = arguments_next(argc, argv, ":hf:o:", known, failure)) != -1;)
        if (!take_option(request, &arguments, option, failure))
            return false;
    if (request->help)
        return true;
    if (argc - optind > 1)
        return FAIL(failure, "encode takes one picture, but got \"%s\" and \"%s\"", argv[optind],
                    argv[optind + 1]);
    if (optind == argc || !request->output)
        return FAIL(failure, "encode takes a picture and an output: pvrsim encode IMAGE -o OUT.dt");

    request->input = argv[optind];
    request->has_format = arguments.has_format;
    request->palette_path = arguments.palette_path;
    request->options.shape = arguments.shape;
    if (!arguments.has_format)
        request->options.shape.format = TEXEL_RGB565;
    return choose_container(request, failure) && check_agreement(request, failure);
}
