/* pvrsim decode */
#include "arguments.h"
#include "describe.h"

#include "../commands.h"
#include "support/file.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

#define ALL_LEVELS UINT32_MAX
#define SWATCH_COLUMNS 16U

enum {
    OPTION_LEVEL = OPTION_OWN,
    OPTION_ENTRY,
    OPTION_CHIP_YUV
};

static const char usage[] =
    "Usage: pvrsim decode FILE -o OUT.png [--level N] [--entry N] [--palette FILE]\n\n"
    "Writes a texture as an RGBA PNG. A palette file becomes a pixel for each colour.\n\n"
    "  -o, --output FILE the PNG to write\n"
    "  --level N|all     a mip level, 0 being the largest; or all of them in one picture\n"
    "  --entry N|NAME|all\n"
    "                    a member of an archive, from 0; with all, -o names a folder\n"
    "  --chip-yuv        round YUV as the chip does, up to 3 levels from other "
    "tools\n" READING_HELP;

struct request {
    const char *output, *entry;
    uint32_t level;
    bool chip_yuv;
    struct shape_arguments arguments;
};

/* The largest level is on the left, and the others go down the right, as pvrtex previews them. */
static bool decode_all_levels(const struct txfile_view *view, struct picture *sheet,
                              struct failure *failure)
{
    uint32_t side = view->texture.width;
    if (!picture_create(sheet, side + side / 2, side, failure))
        return false;
    for (uint32_t level = 0; level < texel_level_count(&view->texture.layout); level++) {
        struct picture picture;
        if (!txfile_view_decode(view, level, &picture, failure))
            return false;
        uint32_t *corner =
            sheet->argb + (level ? (side - 2 * picture.height) * sheet->width + side : 0);
        for (uint32_t y = 0; y < picture.height; y++)
            memcpy(corner + y * sheet->width, picture.argb + y * picture.width,
                   picture.width * sizeof *picture.argb);
        picture_free(&picture);
    }
    return true;
}

/* Says what makes the picture other than the user may expect. */
static void print_notes(const struct txfile_document *document, const struct txfile_view *view)
{
    const uint32_t visible = 1U << TXFILE_ODD_LEVELS_SHIFTED | 1U << TXFILE_ODD_UNTWIDDLED_VQ |
                             1U << TXFILE_ODD_CODE_RANGE | 1U << TXFILE_ODD_PALETTE_RANGE;
    for (enum txfile_oddity oddity = 0; oddity < TXFILE_ODDITY_COUNT; oddity++)
        if ((view->texture.oddities & visible) >> oddity & 1)
            fprintf(stderr, "pvrsim: note: %s: %s\n", document->path, txfile_oddity_text(oddity));
    if (txfile_is_paletted(view->texture.layout.format) && view->color_count == 0)
        fprintf(stderr, "pvrsim: note: %s: %s\n", document->path, NO_PALETTE_TEXT);
    if (document->shape_guessed)
        fprintf(stderr, "pvrsim: note: %s: %s\n", document->path, FORMAT_GUESSED_TEXT);
}

static bool write_entry(const struct txfile_document *document, uint32_t entry,
                        const struct request *request, const char *path, struct failure *failure)
{
    struct txfile_view view;
    struct picture picture = { 0 };
    if (!txfile_view_open(&view, document, entry, failure))
        return false;
    view.yuv_by_formula = !request->chip_yuv;
    uint32_t level = request->level;
    bool decoded =
        level == ALL_LEVELS && view.texture.layout.mipmapped
            ? decode_all_levels(&view, &picture, failure)
            : txfile_view_decode(&view, level == ALL_LEVELS ? 0 : level, &picture, failure);
    bool written = decoded ? picture_save_png(&picture, PICTURE_RGBA, path, failure)
                           : FAIL(failure, "%s: %s", document->path, failure->message);
    if (written)
        print_notes(document, &view);
    picture_free(&picture);
    txfile_view_close(&view);
    return written;
}

static bool write_swatch(const struct txfile_palette *palette, const char *path,
                         struct failure *failure)
{
    struct picture picture;
    if (!picture_create(&picture, SWATCH_COLUMNS,
                        (palette->count + SWATCH_COLUMNS - 1) / SWATCH_COLUMNS, failure))
        return false;
    for (uint32_t i = 0; i < palette->count; i++)
        picture.argb[i] = txfile_palette_color(palette, i);
    bool written = picture_save_png(&picture, PICTURE_RGBA, path, failure);
    picture_free(&picture);
    return written;
}

/* Names come from the file, so only their harmless characters get into a path. */
static int write_all_entries(const struct txfile_document *document, const struct request *request)
{
    struct failure failure;
    if (!file_make_folders(request->output, &failure))
        return command_error("%s", failure.message);
    int status = EXIT_PASSED;
    for (uint32_t entry = 0; entry < document->member_count; entry++) {
        struct txfile_texture texture = document->members[entry].texture;
        for (char *letter = texture.name; *letter; letter++)
            if (!isalnum((uint8_t)*letter) && *letter != '-')
                *letter = '_';
        char path[PATH_MAX + 64];
        snprintf(path, sizeof path, "%s/%03u%s%s.png", request->output, entry,
                 texture.name[0] ? "-" : "", texture.name);
        if (!write_entry(document, entry, request, path, &failure))
            status = command_error("%s", failure.message);
    }
    return status;
}

static bool find_entry(const struct txfile_document *document, const char *text, uint32_t *entry,
                       struct failure *failure)
{
    *entry = 0;
    if (!text || arguments_number("entry", text, 0, UINT32_MAX, entry, failure))
        return true;
    for (*entry = 0; *entry < document->member_count; ++*entry)
        if (*text && !strcasecmp(document->members[*entry].texture.name, text))
            return true;
    return FAIL(failure, "%s: no entry is called \"%s\"; `pvrsim info` lists them", document->path,
                text);
}

static int decode(const struct txfile_document *document, const struct request *request)
{
    struct failure failure;
    uint32_t entry;
    if (document->member_count && request->entry && !strcasecmp(request->entry, "all"))
        return write_all_entries(document, request);
    if (!arguments_distinct(document->path, request->output, &failure) ||
        !arguments_distinct(document->palette_path, request->output, &failure) ||
        !find_entry(document, request->entry, &entry, &failure) ||
        !(document->member_count ? write_entry(document, entry, request, request->output, &failure)
                                 : write_swatch(&document->palette, request->output, &failure)))
        return command_error("%s", failure.message);
    if (document->member_count > 1 && !request->entry)
        fprintf(stderr, "pvrsim: note: %s: this is the first of %u textures; see --entry\n",
                document->path, document->member_count);
    return EXIT_PASSED;
}

static bool take_option(struct request *request, int option, struct failure *failure)
{
    switch (option) {
    case OPTION_OUTPUT:
        request->output = optarg;
        return true;
    case OPTION_ENTRY:
        request->entry = optarg;
        return true;
    case OPTION_CHIP_YUV:
        request->chip_yuv = true;
        return true;
    case OPTION_LEVEL:
        request->level = ALL_LEVELS;
        return !strcasecmp(optarg, "all") ||
               arguments_number("level", optarg, 0, TEXEL_MAX_LEVELS - 1, &request->level, failure);
    default:
        return arguments_take_shape(&request->arguments, option, failure);
    }
}

int command_decode(int argc, char **argv)
{
    static const struct option known[] = {
        SHAPE_OPTIONS,
        { "output", required_argument, NULL, OPTION_OUTPUT },
        { "level", required_argument, NULL, OPTION_LEVEL },
        { "entry", required_argument, NULL, OPTION_ENTRY },
        { "chip-yuv", no_argument, NULL, OPTION_CHIP_YUV },
        { 0 },
    };
    struct request request = { 0 };
    struct failure failure;
    for (int option; (option = arguments_next(argc, argv, ":hf:o:", known, &failure)) != -1;) {
        if (option == OPTION_HELP)
            return fputs(usage, stdout), EXIT_PASSED;
        if (!take_option(&request, option, &failure))
            return command_error("%s", failure.message);
    }
    if (argc - optind != 1 || !request.output)
        return command_error("decode takes one file and an output: pvrsim decode FILE -o OUT.png");

    struct txfile_document_options options;
    struct txfile_document document;
    if (!arguments_for_reading(&request.arguments, &options, &failure) ||
        !arguments_open(&document, argv[optind], &options, &failure))
        return command_error("%s", failure.message);
    int status = decode(&document, &request);
    txfile_document_close(&document);
    return status;
}
