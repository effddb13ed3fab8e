/* pvrsim decode */
#include "arguments.h"
#include "describe.h"

#include "../commands.h"
#include "capture/capture.h"
#include "inspect/run.h"
#include "inspect/subject.h"
#include "run/outputs.h"
#include "support/file.h"
#include "support/number.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

#define ALL_LEVELS UINT32_MAX
#define SWATCH_COLUMNS 16U

struct decode_request {
    const char *input, *output, *entry;
    uint32_t level, frame;
    bool chip_yuv;
    struct shape_arguments reading;
};

static bool read_level(const struct option_row *row, const char *text, void *field,
                       struct failure *failure)
{
    *(uint32_t *)field = ALL_LEVELS;
    return !strcasecmp(text, "all") || option_number(row, text, field, failure);
}

static const struct option_row rows[] = {
    { "output", "FILE", "the PNG to write", OPTION_PATH(struct decode_request, output),
      .letter = 'o' },
    { "level", "N|all", "a mip level, 0 being the largest; or all of them in one picture",
      OPTION_OF(read_level, uint32_t, struct decode_request, level), 0, TEXEL_MAX_LEVELS - 1 },
    { "entry", "N|NAME|all",
      "a member of an archive or a texture of a capture, from 0;\n0x begins the address of one; "
      "with all, -o names a folder",
      OPTION_TEXT(struct decode_request, entry) },
    { "frame", "N", "the frame of a capture whose textures these are (the last)",
      OPTION_NUMBER(struct decode_request, frame), 1, UINT32_MAX },
    { "chip-yuv", NULL, "round YUV as the chip does, up to 3 levels from other tools",
      OPTION_FLAG(struct decode_request, chip_yuv) },
    { 0 },
};

static const struct syntax syntax = {
    .usage = "decode FILE -o OUT.png [--level N] [--entry N] [--palette FILE]\n"
             "decode CAPTURE --entry all -o DIR [--frame N]",
    .about = "Writes a texture as an RGBA PNG. A palette file becomes a pixel for each colour.",
    .tables = { { .rows = rows },
                { .rows = reading_rows,
                  .offset = offsetof(struct decode_request, reading),
                  .home = "info" } },
};

/* The textures to choose from: a file's members, or else those that a frame draws. */
struct decodable {
    uint32_t count;
    const struct txfile_document *document;
    const struct inspect_catalog *catalog;
    const struct inspect_texture **drawn;
};

/* One of them, open. */
struct open_entry {
    const struct inspect_texture *drawn; /* or else: */
    struct txfile_view view;
    const struct texel_layout *layout;
};

static struct phrase entry_name(const struct decodable *entries, uint32_t entry)
{
    return entries->document ? phrase_format("%s", entries->document->members[entry].texture.name)
                             : inspect_texture_name(entries->drawn[entry], entries->catalog->world);
}

static bool decode_level(const struct open_entry *entry, uint32_t level, struct picture *picture,
                         struct failure *failure)
{
    const struct inspect_texture *drawn = entry->drawn;
    return drawn ? txfile_decode_image(&drawn->image, drawn->width, drawn->height, level, picture,
                                       failure)
                 : txfile_view_decode(&entry->view, level, picture, failure);
}

/* The largest level is on the left, and the others go down the right, as pvrtex previews them. */
static bool decode_all_levels(const struct open_entry *entry, struct picture *sheet,
                              struct failure *failure)
{
    uint32_t side = texel_level_width(entry->layout, 0);
    if (!picture_create(sheet, side + side / 2, side, failure))
        return false;
    for (uint32_t level = 0; level < texel_level_count(entry->layout); level++) {
        struct picture picture;
        if (!decode_level(entry, level, &picture, failure))
            return false;
        uint32_t *corner =
            sheet->argb + (level ? (side - 2 * (side >> level)) * sheet->width + side : 0);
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
            command_error("note: %s: %s", document->path, txfile_oddity_text(oddity));
    if (texel_is_paletted(view->texture.layout.format) && view->color_count == 0)
        command_error("note: %s: %s", document->path, NO_PALETTE_TEXT);
    if (is_text_mode_damaged(document))
        command_error("note: %s: %s", document->path, text_mode_text(document));
    if (document->shape_guessed)
        command_error("note: %s: %s", document->path, FORMAT_GUESSED_TEXT);
}

static bool save(const struct picture *picture, const struct decodable *entries,
                 const struct decode_request *request, const char *path, struct failure *failure)
{
    return outputs_spare_input(path, request->input, failure) &&
           (!entries->document ||
            outputs_spare_input(path, entries->document->palette_path, failure)) &&
           picture_save_png(picture, PICTURE_RGBA, path, failure);
}

static bool write_entry(const struct decodable *entries, uint32_t number,
                        const struct decode_request *request, const char *path,
                        struct failure *failure)
{
    struct open_entry entry = { .layout = &entry.view.texture.layout };
    if (entries->document) {
        if (!txfile_view_open(&entry.view, entries->document, number, failure))
            return false;
        entry.view.yuv_by_formula = !request->chip_yuv;
    } else if (number < entries->count) {
        entry.drawn = entries->drawn[number];
        entry.layout = &entry.drawn->image.layout;
    } else {
        return FAIL(failure, "%s: there is no entry %u; the frame draws %u textures",
                    request->input, number, entries->count);
    }
    struct picture picture = { 0 };
    uint32_t level = request->level;
    bool decoded = level == ALL_LEVELS && entry.layout->mipmapped
                       ? decode_all_levels(&entry, &picture, failure)
                       : decode_level(&entry, level == ALL_LEVELS ? 0 : level, &picture, failure);
    bool written = decoded ? save(&picture, entries, request, path, failure)
                           : FAIL(failure, "%s: %s", request->input, failure->message);
    if (written && entries->document)
        print_notes(entries->document, &entry.view);
    picture_free(&picture);
    txfile_view_close(&entry.view);
    return written;
}

static bool write_swatch(const struct decodable *entries, const struct decode_request *request,
                         struct failure *failure)
{
    const struct txfile_palette *palette = &entries->document->palette;
    struct picture picture;
    if (!picture_create(&picture, SWATCH_COLUMNS,
                        (palette->count + SWATCH_COLUMNS - 1) / SWATCH_COLUMNS, failure))
        return false;
    for (uint32_t i = 0; i < palette->count; i++)
        picture.argb[i] = txfile_palette_color(palette, i);
    bool written = save(&picture, entries, request, request->output, failure);
    picture_free(&picture);
    return written;
}

/* Names come from the file, so only their harmless characters get into a path. */
static int write_all_entries(const struct decodable *entries, const struct decode_request *request)
{
    struct failure failure;
    if (!file_make_folders(request->output, &failure))
        return command_error("%s", failure.message);
    int status = EXIT_PASSED;
    for (uint32_t entry = 0; entry < entries->count; entry++) {
        struct phrase name = entry_name(entries, entry);
        for (char *letter = name.text; *letter; letter++)
            if (!isalnum((uint8_t)*letter) && *letter != '-')
                *letter = '_';
        char path[PATH_MAX + sizeof name.text];
        snprintf(path, sizeof path, "%s/%03u%s%.200s.png", request->output, entry,
                 name.text[0] ? "-" : "", name.text);
        if (!write_entry(entries, entry, request, path, &failure))
            status = command_error("%s", failure.message);
    }
    return status;
}

static bool find_entry(const struct decodable *entries, const struct decode_request *request,
                       uint32_t *entry, struct failure *failure)
{
    const char *text = request->entry;
    int64_t number = 0;
    bool address = entries->catalog && text && !strncasecmp(text, "0x", 2) &&
                   number_parse(text, 0, UINT32_MAX, &number);
    if (!address && (!text || number_parse(text, 0, UINT32_MAX, &number))) {
        *entry = (uint32_t)number;
        return true;
    }
    for (*entry = 0; *entry < entries->count; ++*entry)
        if (address ? entries->drawn[*entry]->address == number
                    : *text && !strcasecmp(entry_name(entries, *entry).text, text))
            return true;
    return FAIL(failure, "%s: no entry is called \"%s\"; `pvrsim %s` lists them", request->input,
                text, entries->document ? "info" : "query CAPTURE textures");
}

static int decode(const struct decodable *entries, const struct decode_request *request)
{
    struct failure failure;
    uint32_t entry;
    if (entries->count && request->entry && !strcasecmp(request->entry, "all"))
        return write_all_entries(entries, request);
    if (!find_entry(entries, request, &entry, &failure) ||
        !(entries->count ? write_entry(entries, entry, request, request->output, &failure)
                         : write_swatch(entries, request, &failure)))
        return command_error("%s", failure.message);
    if (entries->count > 1 && !request->entry)
        command_error("note: %s: this is the first of %u textures; see --entry", request->input,
                      entries->count);
    return EXIT_PASSED;
}

static bool list_drawn(struct decodable *entries, struct inspect_subject *subject,
                       const struct decode_request *request, struct failure *failure)
{
    if (!inspect_subject_open(subject, request->input, NULL, failure))
        return false;
    uint32_t first = inspect_run_first_frame(subject->run);
    uint32_t last = inspect_run_last_frame(subject->run);
    uint32_t frame = request->frame ? request->frame : last;
    if (last < first)
        return FAIL(failure, "%s has no frames", request->input);
    if (frame < first || frame > last)
        return FAIL(failure, "%s has frames %u to %u, not %u", request->input, first, last, frame);
    if (!inspect_run_show(subject->run, frame, failure) ||
        !inspect_subject_refresh(subject, failure))
        return false;
    const struct inspect_catalog *catalog = entries->catalog = &subject->catalog;
    entries->drawn = calloc(catalog->textures.count + 1, sizeof(const struct inspect_texture *));
    if (!entries->drawn)
        return FAIL(failure, "out of memory");
    for (size_t i = 0; i < catalog->textures.count; i++)
        if (catalog->textures.items[i].use_count)
            entries->drawn[entries->count++] = &catalog->textures.items[i];
    return entries->count || FAIL(failure, "%s: frame %u draws no texture", request->input, frame);
}

static int decode_capture(const struct decode_request *request)
{
    if (request->reading.palette_path || request->reading.has_palette_format)
        return command_error("%s is a capture, which has its own palettes", request->input);
    struct inspect_subject subject = { 0 };
    struct decodable entries = { 0 };
    struct failure failure;
    int status = list_drawn(&entries, &subject, request, &failure)
                     ? decode(&entries, request)
                     : command_error("%s", failure.message);
    free((void *)entries.drawn);
    inspect_subject_clear(&subject);
    return status;
}

int command_decode(int argc, char **argv)
{
    struct decode_request request = { 0 };
    struct operands files;
    int status = options_parse(&syntax, &request, argc, argv, &files);
    if (status != OPTIONS_PARSED)
        return status;
    if (files.count != 1 || !request.output)
        return command_error("decode takes one file and an output: pvrsim decode FILE -o OUT.png");
    request.input = files.items[0];

    struct failure failure;
    struct txfile_document_options options;
    if (!arguments_for_reading(&request.reading, &options, &failure))
        return command_error("%s", failure.message);
    if (!options.raw && capture_is_at(request.input))
        return decode_capture(&request);
    if (request.frame)
        return command_error("%s is not a capture, so it has no --frame", request.input);
    struct txfile_document document;
    if (!arguments_open(&document, request.input, &options, &failure))
        return command_error("%s", failure.message);
    status = decode(&(struct decodable){ .count = document.member_count, .document = &document },
                    &request);
    txfile_document_close(&document);
    return status;
}
