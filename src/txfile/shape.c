/* From a format and a size to a layout in video memory, and the bytes that a file must hold. */
#include "texel/twiddle.h"
#include "txfile/parse.h"

#include <stdarg.h>
#include <stdio.h>

/* Writers pad to this at most, and may count the padding in their lengths. */
#define LARGEST_ALIGNMENT 32U

void txfile_error_format(struct txfile_error *error, enum txfile_problem problem,
                         const char *format, ...)
{
    if (!error)
        return;
    error->problem = problem;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

bool txfile_need_bytes(size_t available, uint32_t needed, const char *what,
                       struct txfile_error *error)
{
    return available >= needed ||
           TXFILE_FAIL(error, TXFILE_DAMAGED,
                       "cut short: the %s needs %" PRIu32 " bytes, and %" PRIu32 " are missing",
                       what, needed, needed - (uint32_t)available);
}

static bool check_shape(const struct txfile_shape *shape, bool twiddled, struct txfile_error *error)
{
    uint32_t width = shape->width;
    uint32_t height = shape->height;
    const char *fault = NULL;
    if (shape->format >= TEXEL_RESERVED)
        return TXFILE_FAIL(error, TXFILE_DAMAGED, "pixel format 7 is reserved");
    if (shape->codebook_entries > 256)
        return TXFILE_FAIL(error, TXFILE_DAMAGED, "a codebook has at most 256 entries");
    if (width == 0 || height == 0 || width > TXFILE_MAX_SIDE || height > TXFILE_MAX_SIDE)
        fault = "the sides must be from 1 to 4096 for the file to open (the console stops at 1024)";
    else if (twiddled && !(is_power_of_two(width) && is_power_of_two(height)))
        fault = "the sides of a twiddled texture must be powers of two";
    else if (shape->mipmapped && (width != height || width > TEXEL_MAX_SIDE))
        fault = "a mipmapped texture must be square, and at most 1024 a side";
    else if (shape->linear && shape->format == TEXEL_PAL4 && (width < 2 || shape->mipmapped))
        fault = "rows of 4-bit texels must be whole bytes, at every level";
    else if (!twiddled && shape->vq && width % 32 && width != 8 && width != 16)
        fault = "the width of a linear VQ texture must be 8, 16 or a multiple of 32";
    return !fault ||
           TXFILE_FAIL(error, TXFILE_DAMAGED, "the size is %" PRIu32 "x%" PRIu32 ", but %s", width,
                       height, fault);
}

static uint32_t bytes_for(const struct txfile_texture *texture, uint32_t texels)
{
    uint32_t bytes = (texels * texel_format_bits(texture->layout.format) + 7) / 8;
    return texture->layout.vq ? 8 * texture->codebook_entries + (bytes + 7) / 8 : bytes;
}

static void set_linear_layout(struct txfile_texture *texture)
{
    struct texel_layout *layout = &texture->layout;
    layout->log2_width = texel_padded_log2(texture->width);
    layout->log2_height = texel_padded_log2(texture->height);
    layout->pitch = texture->width < 32 ? 1U << layout->log2_width : round_up(texture->width, 32);
    texture->vram_bytes = bytes_for(texture, layout->pitch * texture->height);
    texture->data_size = bytes_for(texture, texture->width * texture->height);
    if (layout->pitch != texture->width)
        texture->storage = TXFILE_STORED_NARROW_ROWS;
}

bool txfile_set_shape(struct txfile_texture *texture, const struct txfile_shape *shape,
                      struct txfile_error *error)
{
    /* The chip takes mipmapped and paletted data to be twiddled, whatever it is told. */
    bool twiddled = !shape->linear || shape->mipmapped || texel_is_paletted(shape->format);
    if (!check_shape(shape, twiddled, error))
        return false;

    texture->width = texture->picture_width = shape->width;
    texture->height = texture->picture_height = shape->height;
    texture->storage = TXFILE_STORED_AS_IS;
    texture->codebook_entries = 0;
    if (shape->vq)
        texture->codebook_entries = shape->codebook_entries ? shape->codebook_entries : 256;
    struct texel_layout *layout = &texture->layout;
    *layout = (struct texel_layout){
        .format = shape->format,
        .log2_width = texel_log2(shape->width),
        .log2_height = texel_log2(shape->height),
        .linear = !twiddled,
        .vq = shape->vq,
        .mipmapped = shape->mipmapped,
    };
    if (twiddled) {
        texture->vram_bytes = texture->data_size = bytes_for(texture, texel_count(layout));
        if (shape->linear && !shape->vq)
            texture->storage = TXFILE_STORED_UNTWIDDLED;
    } else {
        set_linear_layout(texture);
    }

    if (texture->storage != TXFILE_STORED_AS_IS)
        note_oddity(texture, TXFILE_ODD_NOT_NATIVE);
    if (!texel_is_legal_side(texel_level_width(layout, 0)) ||
        !texel_is_legal_side(texel_level_height(layout, 0)))
        note_oddity(texture, TXFILE_ODD_SIZE);
    return true;
}

bool txfile_set_data(struct txfile_texture *texture, const uint8_t *bytes, size_t size,
                     size_t offset, struct txfile_error *error)
{
    size_t available = offset < size ? size - offset : 0;
    if (available >= texture->data_size) {
        texture->data = bytes + offset;
        texture->data_offset = offset;
        return true;
    }
    const struct texel_layout *layout = &texture->layout;
    const char *part = !layout->vq                                 ? "texel data"
                       : available < 8 * texture->codebook_entries ? "the codebook and indices"
                                                                   : "VQ indices";
    return TXFILE_FAIL(error, TXFILE_DAMAGED,
                       "cut short: a %" PRIu32 "x%" PRIu32 " %s%s%s texture needs %" PRIu32
                       " bytes, and %" PRIu32 " bytes of %s are missing",
                       texture->width, texture->height, layout->mipmapped ? "mipmapped " : "",
                       layout->vq ? "VQ " : "", texel_format_name(layout->format),
                       texture->data_size, texture->data_size - (uint32_t)available, part);
}

void txfile_check_length(struct txfile_texture *texture, int64_t declared, size_t available)
{
    if (declared < texture->data_size)
        note_oddity(texture, TXFILE_ODD_LENGTH_TOO_SMALL);
    else if ((uint64_t)declared > available || declared >= texture->data_size + LARGEST_ALIGNMENT)
        note_oddity(texture, TXFILE_ODD_LENGTH_TOO_LARGE);
}

bool txfile_read_size_mark(struct txfile_texture *texture, const uint8_t *mark)
{
    uint32_t last_x = load16(mark) - SIZE_MARK_TAG, last_y = load16(mark + 2) - SIZE_MARK_TAG;
    if (last_x >= texture->width || last_y >= texture->height || !txfile_drawable(texture))
        return false;
    texture->picture_width = last_x + 1;
    texture->picture_height = last_y + 1;
    return true;
}

static bool find_square(struct txfile_shape *shape, size_t size)
{
    struct txfile_shape trial = *shape;
    for (uint32_t side = TEXEL_MIN_SIDE; side <= TEXEL_MAX_SIDE; side *= 2) {
        for (uint32_t mipmapped = shape->mipmapped; mipmapped <= 1; mipmapped++) {
            struct txfile_texture texture = { 0 };
            trial.width = trial.height = side;
            trial.mipmapped = mipmapped;
            if (txfile_set_shape(&texture, &trial, NULL) && texture.data_size == size) {
                *shape = trial;
                return true;
            }
        }
    }
    return false;
}

bool txfile_parse_raw(struct txfile_texture *texture, const void *bytes, size_t size,
                      const struct txfile_shape *shape, struct txfile_error *error)
{
    *texture = (struct txfile_texture){ .container = TXFILE_RAW };
    struct txfile_shape known = *shape;
    if (known.width == 0 && !find_square(&known, size))
        return TXFILE_FAIL(error, TXFILE_UNRECOGNIZED,
                           "no square %s%s texture has this many bytes, so its size must be given",
                           known.vq ? "VQ " : "", texel_format_name(known.format));
    if (!txfile_set_shape(texture, &known, error) ||
        !txfile_set_data(texture, bytes, size, 0, error))
        return false;
    if (size - texture->data_size >= LARGEST_ALIGNMENT)
        note_oddity(texture, TXFILE_ODD_TRAILING_BYTES);
    return true;
}
