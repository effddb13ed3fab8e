#include "encode_options.h"

#include "artwork.h"

#include "../commands.h"

#include <strings.h>
#include <sys/stat.h>

#define MAX_BUMP_HEIGHT 1024
#define QUOTE(text) #text
#define QUOTE_VALUE(macro) QUOTE(macro)

static bool read_format(const struct option_row *row, const char *text, void *field,
                        struct failure *failure)
{
    ((struct encode_request *)field)->given.has_format = false;
    return !strcasecmp(text, "auto") || arguments_format(row, text, field, failure);
}

static bool read_codebook(const struct option_row *row, const char *text, void *field,
                          struct failure *failure)
{
    struct txfile_shape *shape = &((struct encode_request *)field)->given.shape;
    shape->vq = true;
    shape->codebook_entries = ENCODE_SMALL_CODEBOOK;
    return !strcasecmp(text, "small") || arguments_codebook(row, text, field, failure);
}

static bool read_resize(const struct option_row *row, const char *text, void *field,
                        struct failure *failure)
{
    enum encode_fit *fit = &((struct encode_request *)field)->options.fit;
    *fit = !strcasecmp(text, "nearest") || !strcasecmp(text, "near") ? ENCODE_FIT_NEAREST
           : !strcasecmp(text, "up")                                 ? ENCODE_FIT_UP
           : !strcasecmp(text, "down")                               ? ENCODE_FIT_DOWN
                                                                     : ENCODE_FIT_EXACT;
    return *fit != ENCODE_FIT_EXACT || arguments_size(row, text, field, failure) ||
           option_refuse("nearest, up, down or a size such as 256x128", text, failure);
}

static bool read_global_index(const struct option_row *row, const char *text, void *field,
                              struct failure *failure)
{
    struct encode_request *request = field;
    request->has_global_index = true;
    request->options.omit_global_index = !strcasecmp(text, "none");
    return request->options.omit_global_index ||
           option_number(row, text, &request->options.global_index, failure);
}

#define FLAG(member) OPTION_FLAG(struct encode_request, member)

static const struct option_row rows[] = {
    { "output", "FILE",
      "a .dt, .pvr, .tex (or .dtex) or .kmg; or a folder, for a .dt of each picture",
      OPTION_PATH(struct encode_request, output), .letter = 'o' },
    { "format", "NAME",
      FORMAT_NAMES ";\nby default the first of the three RGB formats that holds its alpha",
      .read = read_format, .letter = 'f' },
    { "vq", NULL, "compress to 2 bits a texel, or less with a palette", FLAG(given.shape.vq) },
    { "codebook", "N|small", "the same, with fewer than 256 codebook entries",
      .read = read_codebook },
    { "mipmap", NULL, "add mip levels; the texture must be square", FLAG(given.shape.mipmapped) },
    { "linear", NULL, "rows in place of twiddling: any height, and widths in steps of 32",
      FLAG(given.shape.linear), .alias = "stride" },
    { "dither", "0..1", "Floyd-Steinberg, at full or less strength",
      OPTION_REAL(struct encode_request, options.dither), 0, 1, .implied = "1" },
    { "quiet", NULL, "print nothing but errors", FLAG(quiet) },

    { .help = "Size" },
    { "resize", "nearest|up|down|WxH", "scale to a size that the console can use",
      .read = read_resize, .alias = "size" },
    { "pad", NULL, "extend the right and bottom edges to one instead, and note the true size",
      FLAG(pad) },
    { "flip", NULL, "turn it upside down, for OpenGL's texture coordinates", FLAG(options.flip) },

    { .help = "Filtering" },
    { "wrap", NULL, "the texture repeats, so filter across its edges", FLAG(options.wrap) },
    { "mip-shift", NULL, "centre mip levels where the chip's bilinear filter samples them",
      FLAG(options.mip_shift) },
    { "keep-hidden", NULL, "keep the colour of transparent texels", FLAG(options.keep_hidden) },

    { .help = "Palettes (written to OUT.dt.pal, or OUT.pvp for a .pvr)" },
    { "shared-palette", NULL,
      "fit one to all the pictures, and write it to DIR/" TXFILE_SHARED_PALETTE,
      FLAG(options.shares_palette) },
    { "colors", "N", "use at most N entries", OPTION_NUMBER(struct encode_request, options.colors),
      1, 256 },
    { "palette-format", "NAME", PALETTE_FORMAT_NAMES "; by default the first",
      .read = arguments_palette_format },
    { "palette", "FILE", "use this .pal or .pvp, or with --palette-format these bare colours",
      OPTION_PATH(struct encode_request, given.palette_path) },

    { .help = "Other" },
    { "height-map", "N",
      "with bump: brightness is height, white N texels above black (2);\n"
      "otherwise the picture is a normal map, unless it is all grey",
      OPTION_REAL(struct encode_request, options.bump_height), 0, MAX_BUMP_HEIGHT,
      .implied = QUOTE_VALUE(ENCODE_USUAL_BUMP_HEIGHT) },
    { "gbix", "N|none", "a .pvr's global index (0), or no GBIX chunk", .read = read_global_index,
      .high = UINT32_MAX },
    { 0 },
};

static const struct syntax syntax = {
    .usage = "encode IMAGE -o OUT.dt [--format NAME] [--vq] [--mipmap] [OPTIONS]\n"
             "encode IMAGE... -o DIR [--format pal8 --shared-palette] [OPTIONS]",
    .about = "Makes a texture file of another, or of a picture:\n" ARTWORK_FORMATS ".",
    .tables = { { .rows = rows } },
};

static bool choose_container(struct encode_request *request, struct failure *failure)
{
    static const struct {
        const char *extension;
        enum txfile_container container;
    } kinds[] = {
        { ".dt", TXFILE_DT },     { ".pvr", TXFILE_PVR }, { ".tex", TXFILE_DTEX },
        { ".dtex", TXFILE_DTEX }, { ".kmg", TXFILE_KMG },
    };
    const char *output = request->output, *extension = strrchr(output, '.');
    bool several = request->inputs.count > 1 || request->options.shares_palette;
    for (size_t i = 0; extension && i < COUNT_OF(kinds); i++) {
        request->options.container = kinds[i].container;
        if (!strcasecmp(extension, kinds[i].extension))
            return !several ||
                   FAIL(
                       failure,
                       "%s holds one picture; with several, or --shared-palette, -o names a folder",
                       output);
    }
    struct stat status;
    request->options.container = TXFILE_DT;
    request->to_folder = several || output[strlen(output) - 1] == '/' ||
                         (stat(output, &status) == 0 && S_ISDIR(status.st_mode));
    return request->to_folder ||
           FAIL(failure, "%s: the output's name must end in .dt, .pvr, .tex, .dtex, .kmg or /",
                output);
}

/* An option that would do nothing is a misunderstanding, so it is refused. */
static bool check_agreement(const struct encode_request *request, struct failure *failure)
{
    const struct encode_options *options = &request->options;
    const struct shape_arguments *given = &request->given;
    enum texel_format format = options->shape.format;
    if (request->pad && options->fit != ENCODE_FIT_REFUSE)
        return FAIL(failure, "--pad and --resize cannot be used together");
    if ((options->colors || given->has_palette_format || given->palette_path ||
         options->shares_palette) &&
        !texel_is_paletted(format))
        return FAIL(failure, "--colors, --palette, --palette-format and --shared-palette need "
                             "--format pal4 or pal8");
    if (format == TEXEL_PAL4 && options->colors > 16)
        return FAIL(failure, "pal4 has at most 16 colours, not %u", options->colors);
    if (options->bump_height > 0 && format != TEXEL_BUMP)
        return FAIL(failure, "--height-map needs --format bump");
    if (options->mip_shift && !options->shape.mipmapped)
        return FAIL(failure, "--mip-shift needs --mipmap");
    if (request->has_global_index && options->container != TXFILE_PVR)
        return FAIL(failure, "--gbix is only for a .pvr");
    return true;
}

int encode_request_parse(struct encode_request *request, int argc, char **argv)
{
    *request = (struct encode_request){ .given.palette_format = TEXEL_PALETTE_ARGB8888 };
    int status = options_parse(&syntax, request, argc, argv, &request->inputs);
    if (status != OPTIONS_PARSED)
        return status;
    if (request->inputs.count == 0 || !request->output)
        return command_error("encode takes a picture and an output: pvrsim encode IMAGE -o OUT.dt");
    if (request->inputs.count > ENCODE_MAX_PICTURES)
        return command_error("encode takes at most %u pictures at once", ENCODE_MAX_PICTURES);

    struct encode_options *options = &request->options;
    options->shape = request->given.shape;
    options->palette_format = request->given.palette_format;
    if (!request->given.has_format)
        options->shape.format = TEXEL_RGB565;
    struct failure failure;
    if (!choose_container(request, &failure) || !check_agreement(request, &failure))
        return command_error("%s", failure.message);
    if (request->pad)
        options->fit = ENCODE_FIT_PAD;
    return OPTIONS_PARSED;
}
