/* pvrsim encode */
#include "arguments.h"
#include "describe.h"
#include "encode_options.h"

#include "../commands.h"
#include "../run/text.h"
#include "support/file.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Work that ends sooner than this shows no progress. */
#define PROGRESS_DELAY_SECONDS 0.25

struct meter {
    double start;
    bool shown;
    uint32_t percent;
};

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void show_progress(void *context, const char *stage, uint32_t percent)
{
    struct meter *meter = context;
    if (meter->shown ? percent == meter->percent
                     : seconds_now() - meter->start < PROGRESS_DELAY_SECONDS)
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

static void print_notes(const struct encode_request *request, const struct encode_source *source,
                        const struct encoded *encoded)
{
    const struct txfile_texture *texture = &encoded->texture;
    const struct picture *picture = &source->picture;
    enum texel_format format = texture->layout.format;
    if (picture->width != texture->width || picture->height != texture->height)
        printf("  %s from %ux%u\n", request->options.fit == ENCODE_FIT_PAD ? "Padded" : "Resized",
               picture->width, picture->height);
    if (request->options.bump_height > 0)
        printf("  Read as heights, white being %g texels above black\n",
               request->options.bump_height);
    if (source->indices && txfile_is_paletted(format))
        puts(encoded->kept_indices ? "  The picture's own indices are kept"
                                   : "  The picture's own indices could not be kept");
    if (encoded->dropped_alpha)
        puts("  The picture's transparency is lost: this format has no alpha");
    if (txfile_is_paletted(format) && request->options.container == TXFILE_KMG)
        puts("  KOS's kmg_to_img refuses paletted files; `pvrsim info` shows how to load this one");
}

static void print_result(const struct encode_request *request, const struct encoded *encoded,
                         const char *palette_path)
{
    text_write(stdout, request->output, TEXT_TERMINAL);
    printf(": %s; %u bytes of VRAM; ", summarize_texture(&encoded->texture).text,
           encoded->texture.vram_bytes);
    if (isinf(encoded->psnr))
        puts("PSNR infinite (lossless)");
    else
        printf("PSNR %.2f dB\n", encoded->psnr);
    if (encoded->palette.bytes) {
        printf("  %u colour%s in ", encoded->color_count, text_plural(encoded->color_count));
        text_write(stdout, palette_path, TEXT_TERMINAL);
        putchar('\n');
    }
}

/* A.PVR goes with A.PVP, and a.dt with a.dt.pal. */
static void name_palette(const struct encode_request *request, char *path, size_t size)
{
    bool sega = request->options.container == TXFILE_PVR;
    snprintf(path, size, "%s%s", request->output, sega ? "" : ".pal");
    char *last = path + strlen(path) - 1;
    if (sega)
        *last = isupper((uint8_t)*last) ? 'P' : 'p';
}

static bool encode_and_save(struct encode_request *request, const struct encode_source *source,
                            struct failure *failure)
{
    struct encode_options *options = &request->options;
    if (!request->has_format)
        options->shape.format = encode_suggest_format(&source->picture);
    if (options->shape.format == TEXEL_BUMP && options->bump_height == 0 &&
        is_grey(&source->picture))
        options->bump_height = ENCODE_USUAL_BUMP_HEIGHT;

    struct encoded encoded;
    bool done = encode_texture(&encoded, source, options, failure);
    if (options->progress.context && ((struct meter *)options->progress.context)->shown) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    if (!done)
        return FAIL(failure, "%s: %s", request->input, failure->message);

    /* A palette that the user supplied from the very same path stays as it is. */
    char palette_path[PATH_MAX + 8];
    name_palette(request, palette_path, sizeof palette_path);
    bool write_palette =
        encoded.palette.bytes && arguments_distinct(request->palette_path, palette_path, failure);
    done = file_write(request->output, encoded.file.bytes, encoded.file.size, failure) &&
           (!write_palette ||
            file_write(palette_path, encoded.palette.bytes, encoded.palette.size, failure));
    if (done && !request->quiet) {
        print_result(request, &encoded, palette_path);
        print_notes(request, source, &encoded);
    }
    encoded_free(&encoded);
    return done;
}

static bool open_palette(struct txfile_document *document, struct encode_request *request,
                         struct failure *failure)
{
    if (!request->palette_path)
        return true;
    if (!txfile_document_open(document, request->palette_path, NULL, NULL, failure))
        return false;
    request->options.palette = &document->palette;
    return document->member_count == 0 ||
           FAIL(failure, "%s: a texture, not a palette", request->palette_path);
}

int command_encode(int argc, char **argv)
{
    struct encode_request request;
    struct failure failure;
    if (!encode_request_parse(&request, argc, argv, &failure))
        return command_error("%s", failure.message);
    if (request.help)
        return fputs(encode_usage, stdout), EXIT_PASSED;

    struct meter meter = { .start = seconds_now() };
    if (isatty(STDERR_FILENO) && !request.quiet)
        request.options.progress = (struct progress){ show_progress, &meter };
    struct txfile_document palette = { 0 };
    struct encode_source source = { 0 };
    bool done = arguments_distinct(request.input, request.output, &failure) &&
                open_palette(&palette, &request, &failure) &&
                encode_source_load(&source, request.input, &failure) &&
                encode_and_save(&request, &source, &failure);
    encode_source_free(&source);
    txfile_document_close(&palette);
    return done ? EXIT_PASSED : command_error("%s", failure.message);
}
