/* pvrsim encode */
#include "artwork.h"
#include "describe.h"
#include "encode_options.h"

#include "../commands.h"
#include "run/outputs.h"
#include "support/clock.h"
#include "support/file.h"
#include "support/text.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* Work that ends sooner than this shows no progress. */
#define PROGRESS_DELAY_SECONDS 0.25

struct meter {
    double start;
    bool shown;
    uint32_t percent;
};

static void show_progress(void *context, const char *stage, uint32_t percent)
{
    struct meter *meter = context;
    if (meter->shown ? percent == meter->percent
                     : clock_seconds() - meter->start < PROGRESS_DELAY_SECONDS)
        return;
    fprintf(stderr, "\r%s: %u%%\033[K", stage, percent);
    fflush(stderr);
    meter->shown = true;
    meter->percent = percent;
}

static bool is_grey(const struct picture *picture)
{
    for (size_t at = 0; at < (size_t)picture->width * picture->height; at++)
        if ((picture->argb[at] ^ picture->argb[at] >> 8) & 0xFFFF)
            return false;
    return true;
}

/* One input, on its way. Nothing is written until every one is encoded. */
struct conversion {
    const char *input;
    ino_t input_inode;
    struct encode_options options;
    struct encoded encoded;
    uint32_t width, height; /* of the source, */
    bool indexed;           /* which is let go once it is encoded */
    char output[PATH_MAX], palette_output[PATH_MAX];
};

struct encode_batch {
    const struct encode_request *request;
    size_t count;
    struct conversion *conversions;
    struct indexed_picture *sources;
};

static void print_notes(const struct conversion *conversion)
{
    const struct encode_options *options = &conversion->options;
    const struct encoded *encoded = &conversion->encoded;
    const struct txfile_texture *texture = &encoded->texture;
    bool paletted = texel_is_paletted(texture->layout.format);
    bool padded = options->fit == ENCODE_FIT_PAD;
    if (conversion->width != texture->width || conversion->height != texture->height)
        printf("  %s from %ux%u%s\n", padded ? "Padded" : "Resized", conversion->width,
               conversion->height,
               padded && !txfile_is_padded(texture) ? ", which a .pvr without GBIX cannot record"
                                                    : "");
    if (options->bump_height > 0)
        printf("  Read as heights, white being %g texels above black\n", options->bump_height);
    if (conversion->indexed && paletted)
        puts(encoded->kept_indices ? "  The picture's own indices are kept"
                                   : "  The picture's own indices could not be kept");
    if (encoded->dropped_alpha)
        puts("  The picture's transparency is lost: this format has no alpha");
    if (paletted && options->container == TXFILE_KMG)
        puts("  KOS's kmg_to_img refuses paletted files; `pvrsim info` shows how to load this one");
}

static void print_result(const struct conversion *conversion)
{
    const struct encoded *encoded = &conversion->encoded;
    text_write(stdout, conversion->output, TEXT_TERMINAL);
    printf(": %s; %u bytes of VRAM; ", summarize_texture(&encoded->texture).text,
           encoded->texture.vram_bytes);
    if (isinf(encoded->psnr))
        puts("PSNR infinite (lossless)");
    else
        printf("PSNR %.2f dB\n", encoded->psnr);
    if (encoded->palette.bytes) {
        printf("  %u colour%s in ", encoded->color_count, text_plural(encoded->color_count));
        text_write(stdout, conversion->palette_output, TEXT_TERMINAL);
        putchar('\n');
    }
    print_notes(conversion);
}

/* art/hero.png goes to DIR/hero.dt. */
static bool name_output(struct conversion *conversion, const struct encode_request *request,
                        struct failure *failure)
{
    const char *slash = strrchr(conversion->input, '/');
    const char *name = slash ? slash + 1 : conversion->input;
    size_t length = txfile_unwrapped_length(name);
    const char *dot = memrchr(name, '.', length), *output = request->output;
    int used = !request->to_folder
                   ? snprintf(conversion->output, PATH_MAX, "%s", output)
                   : snprintf(conversion->output, PATH_MAX, "%s%s%.*s.dt", output,
                              output[strlen(output) - 1] == '/' ? "" : "/",
                              (int)(dot && dot > name ? (size_t)(dot - name) : length), name);
    struct txfile_texture kind = { .container = request->options.container,
                                   .shares_palette = request->options.shares_palette };
    return (used < PATH_MAX && txfile_palette_path(&kind, conversion->output, 0,
                                                   conversion->palette_output, PATH_MAX)) ||
           FAIL(failure, "%s: the name is too long", output);
}

/* 0 if there is no such file. */
static ino_t inode_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_ino : 0;
}

/* The numbers save asking the disk about every pair. */
static bool spares_inputs(const struct encode_batch *batch, const char *output,
                          struct failure *failure)
{
    ino_t inode = inode_of(output);
    for (size_t i = 0; inode && i < batch->count; i++)
        if (batch->conversions[i].input_inode == inode &&
            !outputs_spare_input(output, batch->conversions[i].input, failure))
            return false;
    return true;
}

/* A romdisk and a disc ignore letter case, so names must differ in more than that. */
static bool name_outputs(const struct encode_batch *batch, struct failure *failure)
{
    char *const *inputs = batch->request->inputs.items;
    for (size_t i = 0; i < batch->count; i++) {
        batch->conversions[i].input = inputs[i];
        batch->conversions[i].input_inode = inode_of(inputs[i]);
    }
    for (size_t i = 0; i < batch->count; i++) {
        struct conversion *conversion = &batch->conversions[i];
        if (!name_output(conversion, batch->request, failure) ||
            !outputs_spare_input(conversion->output, batch->request->given.palette_path, failure) ||
            !spares_inputs(batch, conversion->output, failure) ||
            !spares_inputs(batch, conversion->palette_output, failure))
            return false;
        for (size_t j = 0; j < i; j++)
            if (!strcasecmp(batch->conversions[j].output, conversion->output))
                return FAIL(failure, "%s and %s would both go to %s", inputs[j], inputs[i],
                            conversion->output);
    }
    return true;
}

/* A texture that was padded before is padded again. */
static bool load_source(const struct encode_batch *batch, size_t i, struct encode_options *options,
                        struct failure *failure)
{
    bool padded;
    if (!artwork_load_indexed(&batch->sources[i], batch->conversions[i].input, &padded, failure))
        return false;
    if (padded && options->fit == ENCODE_FIT_REFUSE)
        options->fit = ENCODE_FIT_PAD;
    return true;
}

static bool share_palette(const struct encode_batch *batch, struct shared_palette *shared,
                          struct encode_options *options, struct failure *failure)
{
    for (size_t i = 0; i < batch->count; i++)
        if (!load_source(batch, i, options, failure))
            return false;
    size_t at_fault;
    return encode_share_palette(shared, batch->sources, batch->count, options, &at_fault,
                                failure) ||
           FAIL(failure, "%s: %s", batch->conversions[at_fault].input, failure->message);
}

static bool convert(const struct encode_batch *batch, size_t i, struct failure *failure)
{
    struct conversion *conversion = &batch->conversions[i];
    struct encode_options *options = &conversion->options;
    struct indexed_picture *source = &batch->sources[i];
    if (!source->picture.argb && !load_source(batch, i, options, failure))
        return false;
    if (!batch->request->given.has_format)
        options->shape.format = encode_suggest_format(&source->picture);
    if (options->shape.format == TEXEL_BUMP && options->bump_height == 0 &&
        is_grey(&source->picture))
        options->bump_height = ENCODE_USUAL_BUMP_HEIGHT;
    conversion->width = source->picture.width;
    conversion->height = source->picture.height;
    conversion->indexed = source->indices;
    bool encoded = encode_texture(&conversion->encoded, source, options, failure) ||
                   FAIL(failure, "%s: %s", conversion->input, failure->message);
    picture_free_indexed(source);
    return encoded;
}

static bool convert_all(const struct encode_batch *batch, const struct txfile_palette *given,
                        struct failure *failure)
{
    struct encode_options options = batch->request->options;
    struct meter meter = { .start = clock_seconds() };
    if (isatty(STDERR_FILENO) && !batch->request->quiet)
        options.progress = (struct progress){ show_progress, &meter };
    options.palette = given;
    struct shared_palette shared;
    bool done =
        given || !options.shares_palette || share_palette(batch, &shared, &options, failure);
    for (size_t i = 0; done && i < batch->count; i++) {
        batch->conversions[i].options = options;
        done = convert(batch, i, failure);
    }
    if (meter.shown)
        fputs("\r\033[K", stderr);
    return done;
}

static bool holds(const char *path, const struct encoded_file *file)
{
    uint8_t *bytes = NULL;
    size_t size;
    bool same = file_read(path, file->size, &bytes, &size, &(struct failure){ "" }) &&
                size == file->size && !memcmp(bytes, file->bytes, size);
    free(bytes);
    return same;
}

static bool is_left_sharing(const struct encode_batch *batch, const char *path)
{
    const char *name = strrchr(path, '/');
    for (size_t i = 0; i < batch->count; i++)
        if (!strcmp(strrchr(batch->conversions[i].output, '/'), name))
            return false;
    struct txfile_document document = { 0 };
    bool shares = file_holds_data(path) &&
                  txfile_document_open(&document, path, NULL, NULL, &(struct failure){ "" }) &&
                  document.member_count && document.members[0].texture.shares_palette;
    txfile_document_close(&document);
    return shares;
}

/* A new palette would give the wrong colours to the folder's other textures that use it. */
static bool spares_sharers(const struct encode_batch *batch, struct failure *failure)
{
    const struct conversion *last = &batch->conversions[batch->count - 1];
    const char *folder = batch->request->output, *palette = last->palette_output;
    if (!batch->request->options.shares_palette || !file_holds_data(palette) ||
        holds(palette, &last->encoded.palette) ||
        !outputs_spare_input(palette, batch->request->given.palette_path, failure))
        return true;
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return FAIL(failure, "%s: %s", folder, strerror(errno));
    bool spared = true;
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        if (spared && snprintf(path, sizeof path, "%s/%s", folder, entries[i]->d_name) < PATH_MAX &&
            is_left_sharing(batch, path))
            spared = FAIL(failure,
                          "%s uses %s, which would change: encode its picture too, remove it, or "
                          "keep the colours with --palette",
                          path, palette);
        free(entries[i]);
    }
    free(entries);
    return spared;
}

static bool save_all(const struct encode_batch *batch, struct failure *failure)
{
    const struct encode_request *request = batch->request;
    if (request->to_folder && !file_make_folders(request->output, failure))
        return false;
    for (size_t i = 0; i < batch->count; i++) {
        const struct conversion *conversion = &batch->conversions[i];
        const struct encoded_file *file = &conversion->encoded.file;
        const struct encoded_file *palette = &conversion->encoded.palette;
        /* A palette that the user supplied from the very same path stays as it is. */
        bool with_palette =
            palette->bytes && (!request->options.shares_palette || i + 1 == batch->count) &&
            outputs_spare_input(conversion->palette_output, request->given.palette_path, failure);
        if (!file_write(conversion->output, file->bytes, file->size, failure) ||
            (with_palette &&
             !file_write(conversion->palette_output, palette->bytes, palette->size, failure)))
            return false;
        if (!request->quiet)
            print_result(conversion);
    }
    return true;
}

static bool open_palette(struct txfile_document *document, const struct shape_arguments *given,
                         struct failure *failure)
{
    struct txfile_document_options options = { .raw_palette = given->has_palette_format
                                                                  ? &given->palette_format
                                                                  : NULL };
    return !given->palette_path ||
           (arguments_open(document, given->palette_path, &options, failure) &&
            (document->member_count == 0 ||
             FAIL(failure, "%s: a texture, not a palette", given->palette_path)));
}

int command_encode(int argc, char **argv)
{
    struct encode_request request;
    int status = encode_request_parse(&request, argc, argv);
    if (status != OPTIONS_PARSED)
        return status;

    size_t count = request.inputs.count;
    struct encode_batch batch = { &request, count, calloc(count, sizeof *batch.conversions),
                                  calloc(count, sizeof *batch.sources) };
    struct txfile_document palette = { 0 };
    struct failure failure = { "out of memory" };
    bool done = batch.conversions && batch.sources && name_outputs(&batch, &failure) &&
                open_palette(&palette, &request.given, &failure) &&
                convert_all(&batch, palette.has_palette ? &palette.palette : NULL, &failure) &&
                spares_sharers(&batch, &failure) && save_all(&batch, &failure);
    for (size_t i = 0; batch.conversions && batch.sources && i < count; i++) {
        encoded_free(&batch.conversions[i].encoded);
        picture_free_indexed(&batch.sources[i]);
    }
    free(batch.conversions);
    free(batch.sources);
    txfile_document_close(&palette);
    return done ? EXIT_PASSED : command_error("%s", failure.message);
}
