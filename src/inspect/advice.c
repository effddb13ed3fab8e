#include "inspect/advice.h"

#include "inspect/padding.h"
#include "support/bits.h"
#include "texel/twiddle.h"
#include "txfile/encode/encode.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>

#define MAX_STEM 60

const char *advice_kind_name(enum advice_kind kind)
{
    static const char *const names[] = {
        [ADVICE_UNUSED] = "unused",
        [ADVICE_OVERSIZED] = "oversized",
        [ADVICE_DUPLICATE] = "duplicate",
        [ADVICE_PADDING] = "padding",
        [ADVICE_UNUSED_LEVELS] = "unused-levels",
        [ADVICE_MINIFIED] = "minified",
        [ADVICE_UNUSED_ALPHA] = "unused-alpha",
        [ADVICE_PALETTE] = "palette",
        [ADVICE_VQ] = "vq",
    };
    return names[kind];
}

struct phrase advice_quality(const struct advice *advice)
{
    return isinf(advice->psnr) ? phrase_format("lossless") : phrase_format("%.1f dB", advice->psnr);
}

uint32_t advice_saving(uint32_t before, uint32_t after)
{
    before = (before + 31) & ~31U;
    after = (after + 31) & ~31U;
    return before > after ? before - after : 0;
}

/* One texture, while ways to store it are tried. */
struct trial {
    advice_list *list;
    const struct inspect_survey *survey;
    const struct surveyed_texture *texture;
    const struct surveyed_copy *copy;
    const struct surveyed_block *block;
    struct texel_layout layout;
    struct inspect_point size; /* with any padding that its file put round the picture */
    struct encode_options as_now;
    struct phrase stem, ending; /* of the file to write */
};

static struct advice about(const struct trial *trial, enum advice_kind kind, struct phrase text)
{
    return (struct advice){ kind, trial->block->name, text, trial->copy->address,
                            .frame = trial->copy->frame };
}

/* A texture that came from a file keeps that file's name and kind, so that the program finds it. */
static void name_files(struct trial *trial)
{
    static const enum txfile_container written[] = { TXFILE_DT, TXFILE_PVR, TXFILE_DTEX,
                                                     TXFILE_KMG };
    struct phrase name = phrase_format("%s", basename(trial->block->name.text));
    char *ending = strrchr(name.text, '.');
    for (size_t i = 0; ending && i < COUNT_OF(written); i++)
        if (!strcasecmp(ending + 1, txfile_container_name(written[i])) ||
            (written[i] == TXFILE_DTEX && !strcasecmp(ending, ".tex"))) {
            trial->as_now.container = written[i];
            trial->ending = phrase_format("%s", ending);
            *ending = '\0';
            break;
        }
    if (ending && !strcasecmp(ending, ".png"))
        *ending = '\0';
    bool usable = trial->block->named && *name.text && strlen(name.text) <= MAX_STEM;
    trial->stem = usable ? name : phrase_format("texture-%06X", trial->copy->address);
}

/* One word of a command, which is a path whatever the name holds. */
static struct phrase file_argument(struct phrase stem, const char *ending)
{
    const char *quote = "";
    for (char *letter = stem.text; *letter; letter++) {
        if (*letter == '\'' || iscntrl((unsigned char)*letter))
            *letter = '_';
        if (!isalnum((unsigned char)*letter) && !strchr("_-.", *letter))
            quote = "'";
    }
    return phrase_format("%s%s%.*s%.8s%s", quote, *stem.text == '-' ? "./" : "", MAX_STEM,
                         stem.text, ending, quote);
}

static struct phrase lower_case(const char *text)
{
    struct phrase lower = phrase_format("%s", text);
    for (char *letter = lower.text; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return lower;
}

static struct phrase command_for(const struct trial *trial, const struct encode_options *options)
{
    const struct txfile_shape *shape = &options->shape;
    return phrase_format(
        "pvrsim encode %.70s -o %.70s --format %.8s%.28s%s%s%s%.20s",
        file_argument(trial->stem, ".png").text,
        file_argument(trial->stem, trial->ending.text).text,
        lower_case(texel_format_name(shape->format)).text,
        texel_is_paletted(shape->format)
            ? phrase_format(" --palette-format %.8s",
                            lower_case(texel_palette_format_name(options->palette_format)).text)
                  .text
            : "",
        shape->vq ? " --vq" : "", shape->mipmapped ? " --mipmap" : "",
        shape->linear ? " --stride" : "",
        options->fit == ENCODE_FIT_EXACT
            ? phrase_format(" --resize %ux%u", shape->width, shape->height).text
        : options->fit == ENCODE_FIT_PAD ? " --pad"
                                         : "");
}

/* What the encoder refuses is simply not advised. False if memory runs out. */
static bool try_encoding(struct trial *trial, struct advice advice, const struct picture *picture,
                         const struct encode_options *options)
{
    struct encoded encoded;
    struct failure refusal;
    if (!encode_texture(&encoded, &(struct indexed_picture){ .picture = *picture }, options,
                        &refusal))
        return true;
    advice.saves_bytes = advice_saving(trial->texture->bytes, encoded.texture.vram_bytes);
    advice.psnr = encoded.psnr;
    advice.command = command_for(trial, options);
    encoded_free(&encoded);
    return (advice.saves_bytes < ADVICE_LEAST_SAVING && advice.kind != ADVICE_UNUSED_ALPHA) ||
           ARRAY_PUSH(trial->list, advice);
}

static bool try_cropped(struct trial *trial, struct inspect_point size,
                        const struct encode_options *options)
{
    const struct picture *whole = &trial->texture->picture;
    struct picture cropped;
    struct failure ignored;
    if (!picture_create(&cropped, size.x, size.y, &ignored))
        return false;
    for (uint32_t y = 0; y < size.y; y++)
        memcpy(cropped.argb + y * size.x, whole->argb + y * whole->width,
               size.x * sizeof *cropped.argb);
    struct phrase text = phrase_format(
        "Its picture is %ux%u, in %ux%u. Encode just that%s, and scale the UVs.", size.x, size.y,
        trial->size.x, trial->size.y,
        options->shape.linear && !trial->layout.linear ? " as rows, which filter at half the speed"
                                                       : "");
    bool done = try_encoding(trial, about(trial, ADVICE_PADDING, text), &cropped, options);
    picture_free(&cropped);
    return done;
}

static struct inspect_point within(struct inspect_point size, uint32_t width, uint32_t height)
{
    return (struct inspect_point){ size.x < width ? size.x : width,
                                   size.y < height ? size.y : height };
}

/* Padding is blank, and was never fetched. */
static bool try_padding(struct trial *trial)
{
    const struct surveyed_texture *texture = trial->texture;
    const struct picture *picture = &texture->picture;
    struct inspect_point size = texture->content_size;
    inspect_cover_fetched(&size, &trial->layout, 0, texture->fetched);
    size = within(size, trial->size.x, trial->size.y);
    uint32_t whole = trial->size.x * trial->size.y;
    uint32_t squares = 1U << (texel_padded_log2(size.x) + texel_padded_log2(size.y));
    uint32_t rows = ((size.x + 31) & ~31U) * size.y;

    /* Rows are slower and share one stride, so they have to save a good deal. */
    struct encode_options options = trial->as_now;
    options.fit = ENCODE_FIT_PAD;
    options.shape.linear |= !texel_is_paletted(trial->layout.format) && !trial->layout.vq &&
                            squares >= whole && rows < whole / 4 * 3;
    return trial->layout.mipmapped || !texture->levels ||
           (options.shape.linear ? rows : squares) >= whole ||
           try_cropped(trial, within(size, picture->width, picture->height), &options);
}

static bool try_halved(struct trial *trial, enum advice_kind kind, uint32_t times,
                       struct phrase text)
{
    struct encode_options options = trial->as_now;
    while (times &&
           (trial->size.x >> times < TEXEL_MIN_SIDE || trial->size.y >> times < TEXEL_MIN_SIDE))
        times--;
    if (options.fit == ENCODE_FIT_PAD)
        text = phrase_format("%.160s Resized, it has no padding, so scale the UVs.", text.text);
    options.fit = ENCODE_FIT_EXACT;
    options.shape.width = trial->size.x >> times;
    options.shape.height = trial->size.y >> times;
    return !times ||
           try_encoding(trial, about(trial, kind, text), &trial->texture->picture, &options);
}

static bool try_levels(struct trial *trial)
{
    const struct surveyed_texture *texture = trial->texture;
    if (!texture->levels)
        return true;
    if (!trial->layout.mipmapped) {
        float step = fminf(texture->least_step, TEXEL_MAX_SIDE);
        return !(step >= 2) || isinf(texture->least_step) ||
               try_halved(trial, ADVICE_MINIFIED, texel_log2((uint32_t)step),
                          phrase_format("It is never drawn with fewer than %.1f texels to a pixel.",
                                        step));
    }
    uint32_t largest = bits_lowest(texture->levels);
    if (largest)
        return try_halved(trial, ADVICE_UNUSED_LEVELS, largest,
                          phrase_format("No level larger than %ux%u is ever sampled.",
                                        texel_level_width(&trial->layout, largest),
                                        texel_level_width(&trial->layout, largest)));
    struct encode_options options = trial->as_now;
    options.shape.mipmapped = false;
    return texture->levels != 1 ||
           try_encoding(trial,
                        about(trial, ADVICE_UNUSED_LEVELS,
                              phrase_format("Only its largest level is ever sampled.")),
                        &texture->picture, &options);
}

static bool try_opaque(struct trial *trial)
{
    const struct picture *picture = &trial->texture->picture;
    uint32_t common = ~0U;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++)
        common &= picture->argb[i];
    bool opaque = common >> 24 == 255;
    if ((trial->layout.format != TEXEL_ARGB1555 && trial->layout.format != TEXEL_ARGB4444) ||
        !trial->texture->levels || (!opaque && trial->texture->alpha_read))
        return true;
    struct encode_options options = trial->as_now;
    options.shape.format = TEXEL_RGB565;
    struct phrase text =
        phrase_format("%s. RGB565 would keep more of the artist's colours in the same bytes.",
                      opaque ? "Every texel is opaque" : "Every draw ignores its alpha");
    return try_encoding(trial, about(trial, ADVICE_UNUSED_ALPHA, text), picture, &options);
}

/* Up to one more than a bank holds. */
static uint32_t count_colors(const struct picture *picture)
{
    struct color {
        uint32_t key;
    };
    TABLE(struct color) colors = { 0 };
    bool fits = true;
    for (size_t i = 0; fits && i < (size_t)picture->width * picture->height; i++) {
        uint32_t argb = picture->argb[i] >> 24 ? picture->argb[i] : 0;
        fits = TABLE_ADD(&colors, &argb) && colors.count <= 256;
    }
    uint32_t count = fits ? colors.count : 257;
    TABLE_RELEASE(&colors);
    return count;
}

static bool try_palette(struct trial *trial)
{
    enum texel_format format = trial->layout.format;

    /* Entries that are alike now may not always be. */
    uint32_t colors = texel_is_paletted(format) ? trial->texture->entries
                                                : count_colors(&trial->texture->picture);
    struct encode_options options = trial->as_now;
    options.shape.format = colors <= 16 ? TEXEL_PAL4 : TEXEL_PAL8;
    options.shape.linear = false;
    if (!trial->survey->has_palettes && format <= TEXEL_ARGB4444)
        options.palette_format = (enum texel_palette_format)format;
    return colors > 256 || trial->layout.vq ||
           texel_format_bits(options.shape.format) >= texel_format_bits(format) ||
           try_encoding(
               trial,
               about(trial, ADVICE_PALETTE,
                     phrase_format("It has only %s.", describe_count(colors, "colour").text)),
               &trial->texture->picture, &options);
}

static bool try_vq(struct trial *trial)
{
    struct encode_options options = trial->as_now;
    options.shape.vq = true;
    return trial->layout.vq || texel_is_paletted(trial->layout.format) ||
           trial->texture->bytes < 2 * TEXEL_CODEBOOK_BYTES ||
           try_encoding(trial, about(trial, ADVICE_VQ, phrase_format("It is not compressed.")),
                        &trial->texture->picture, &options);
}

/* Rows end with the picture, whatever height a header gives them. */
static struct inspect_point padded_size(const struct texel_layout *layout,
                                        const struct picture *picture)
{
    struct inspect_point size = { texel_level_width(layout, 0), texel_level_height(layout, 0) };
    return layout->linear && layout->pitch ? within(size, layout->pitch, picture->height) : size;
}

bool advise_encodings(advice_list *list, const struct inspect_survey *survey,
                      const struct surveyed_texture *texture)
{
    const struct surveyed_copy *copy = &survey->copies.items[texture->first_copy];
    const struct texel_layout layout = inspect_key_reading(texture->key.layout).layout;
    const struct picture *picture = &texture->picture;
    struct trial trial = { list,
                           survey,
                           texture,
                           copy,
                           &survey->blocks.items[copy->key.block],
                           layout,
                           padded_size(&layout, picture),
                           .ending = { ".dt" } };
    if (texture->changes || trial.block->rendered_to || layout.format == TEXEL_BUMP ||
        layout.format == TEXEL_RESERVED)
        return true;

    /* Rows of a legal size can be twiddled for nothing, which every other saving allows. */
    trial.as_now = (struct encode_options){
        .container = TXFILE_DT,
        .shape = { layout.format, .vq = layout.vq, .mipmapped = layout.mipmapped,
                   .linear =
                       !texel_is_legal_side(trial.size.x) || !texel_is_legal_side(trial.size.y) },
        .fit = picture->width < trial.size.x || picture->height < trial.size.y ? ENCODE_FIT_PAD
                                                                               : ENCODE_FIT_REFUSE,
        .palette_format = survey->palette_format,
    };
    name_files(&trial);
    return try_padding(&trial) && try_levels(&trial) && try_opaque(&trial) && try_palette(&trial) &&
           try_vq(&trial);
}
