#include "rig.h"

static uint32_t texel_bytes(dctex_format format)
{
    return format == DCTEX_FORMAT_R8      ? 1
           : format == DCTEX_FORMAT_RGB8  ? 3
           : format == DCTEX_FORMAT_RGBA8 ? 4
                                          : 2;
}

size_t image_size(struct image image)
{
    return (size_t)image.width * image.height * texel_bytes(image.format);
}

uint8_t *image_texel(struct image image, uint32_t x, uint32_t y)
{
    return image.bytes + (y * image.width + x) * texel_bytes(image.format);
}

struct image noise_image(dctex_format format, uint32_t width, uint32_t height, uint64_t seed)
{
    struct image image = { format, width, height, NULL };
    image.bytes = scratch(image_size(image));
    random_fill(&seed, image.bytes, image_size(image));
    return image;
}

struct image run_image(dctex_format format, uint32_t width, uint32_t height, uint64_t seed)
{
    struct image image = noise_image(format, width, height, seed);
    size_t unit = texel_bytes(format), size = image_size(image);
    for (size_t at = 0; at < size;) {
        uint32_t longest = random_below(&seed, 2) ? 6 : 300;
        size_t end = at + unit * (1 + random_below(&seed, longest));
        if (random_below(&seed, 4) > 0)
            for (size_t i = at + unit; i < end && i < size; i++)
                image.bytes[i] = image.bytes[i - unit];
        at = end;
    }
    return image;
}

struct image palette_image(uint32_t rows, uint64_t seed)
{
    return noise_image(DCTEX_FORMAT_RGBA8, 256, rows, seed);
}

void image_paste(struct image onto, struct image patch, uint32_t x, uint32_t y)
{
    for (uint32_t row = 0; row < patch.height; row++)
        memcpy(image_texel(onto, x, y + row), image_texel(patch, 0, row),
               patch.width * texel_bytes(patch.format));
}

struct image image_crop(struct image image, uint32_t x, uint32_t y, uint32_t width, uint32_t height)
{
    struct image part = { image.format, width, height, NULL };
    part.bytes = scratch(image_size(part));
    for (uint32_t row = 0; row < height; row++)
        memcpy(image_texel(part, 0, row), image_texel(image, x, y + row),
               width * texel_bytes(image.format));
    return part;
}

dctex_result replace(dctex_texture *texture, struct image image)
{
    return dctex_texture_image(texture, 0, image.format, false, image.width, image.height,
                               image.bytes);
}

dctex_result patch(dctex_texture *texture, struct image image, uint32_t x, uint32_t y)
{
    return dctex_texture_sub_image(texture, 0, x, y, image.width, image.height, image.format, false,
                                   image.bytes);
}

dctex_texture *upload(struct image image)
{
    dctex_texture *texture = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    OK(replace(texture, image));
    return texture;
}

dctex_texture *upload_palettes(struct image image)
{
    dctex_texture *texture = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    OK(dctex_texture_set_label(texture, "Palettes"));
    OK(replace(texture, image));
    return texture;
}

dctex_texture *upload_deferred(struct image image)
{
    dctex_texture *texture = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    OK(dctex_texture_set_deferred(texture, true));
    OK(replace(texture, image));
    return texture;
}

dctex_texture *create_target(uint32_t width, uint32_t height)
{
    dctex_texture *target = upload((struct image){ DCTEX_FORMAT_RGB565, width, height, NULL });
    OK(dctex_texture_set_render_target(target, true));
    return target;
}

/* Of blue, green, red and alpha. */
static const uint32_t *field_bits(dctex_format format)
{
    static const uint32_t bits[][4] = { { 5, 6, 5, 0 }, { 5, 5, 5, 1 }, { 4, 4, 4, 4 } };
    return bits[format == DCTEX_FORMAT_RGB565 ? 0 : format == DCTEX_FORMAT_ARGB1555 ? 1 : 2];
}

uint16_t narrow(dctex_format format, uint32_t argb)
{
    const uint32_t *bits = field_bits(format);
    uint32_t texel = 0;
    for (int channel = 3; channel >= 0; channel--)
        texel = texel << bits[channel] | (argb >> 8 * channel & 255) >> (8 - bits[channel]);
    return texel;
}

uint32_t widen(dctex_format format, uint16_t texel)
{
    const uint32_t *bits = field_bits(format);
    uint32_t argb = 0;
    for (uint32_t channel = 0; channel < 4; texel >>= bits[channel++]) {
        uint32_t value = bits[channel] ? (uint32_t)texel << (8 - bits[channel]) & 255 : 255;
        for (uint32_t filled = bits[channel]; filled > 0 && filled < 8; filled *= 2)
            value |= value >> filled;
        argb |= value << 8 * channel;
    }
    return argb;
}

uint32_t twiddled_index(uint32_t x, uint32_t y, uint32_t width, uint32_t height)
{
    uint32_t index = 0, place = 0;
    for (uint32_t bit = 1; bit < width || bit < height; bit *= 2) {
        if (bit < height)
            index |= (uint32_t) !!(y & bit) << place++;
        if (bit < width)
            index |= (uint32_t) !!(x & bit) << place++;
    }
    return index;
}

static uint32_t from_bytes(const uint8_t *rgb, uint32_t alpha)
{
    return alpha << 24 | rgb[0] << 16 | rgb[1] << 8 | rgb[2];
}

uint32_t stored_color(struct image image, uint32_t x, uint32_t y, struct look look)
{
    const uint8_t *texel = image_texel(image, x, y);
    uint32_t color;
    switch (image.format) {
    case DCTEX_FORMAT_R8:
        color = from_bytes(look.palette + 4 * texel[0], look.palette[4 * texel[0] + 3]);
        if (look.store == DCTEX_FORMAT_NONE)
            return color;
        break;
    case DCTEX_FORMAT_RG8:
        color = from_bytes(look.palette + 4 * texel[0], texel[1]);
        break;
    case DCTEX_FORMAT_RGB8:
    case DCTEX_FORMAT_RGBA8:
        color = from_bytes(texel, image.format == DCTEX_FORMAT_RGB8 ? 255 : texel[3]);
        break;
    default:
        return widen(image.format, texel[0] | texel[1] << 8);
    }
    return widen(look.store, narrow(look.store, color));
}

uint32_t on_screen(uint32_t argb)
{
    uint32_t weight = argb >> 24 == 255 ? 256 : argb >> 24;
    uint32_t pixel = 0xFF000000;
    for (uint32_t shift = 0; shift < 24; shift += 8)
        pixel |= (argb >> shift & 255) * weight / 256 << shift;
    if (vid_mode->pm == PM_RGB0888)
        return pixel;
    return widen(DCTEX_FORMAT_RGB565, narrow(DCTEX_FORMAT_RGB565, pixel));
}

static void expect_texel(uint32_t got, uint32_t wanted, uint32_t x, uint32_t y, const char *file,
                         int line)
{
    if (got == wanted)
        return;
    print_error("texel (%u, %u) is %08x, and should be %08x\n", x, y, got, wanted);
    _fail(file, line);
}

void rig_expect_picture(uint32_t x, uint32_t y, struct image image, struct look look,
                        const char *file, int line)
{
    const pvrsim_test_frame *frame = pvrsim_test_screen();
    REQUIRE(frame && x + image.width <= frame->width && y + image.height <= frame->height);
    for (uint32_t row = 0; row < image.height; row++)
        for (uint32_t column = 0; column < image.width; column++)
            expect_texel(frame->argb[(y + row) * frame->width + x + column],
                         on_screen(stored_color(image, column, row, look)), column, row, file,
                         line);
}

void rig_expect_ticket(dctex_ticket *ticket, struct image image, struct look look, const char *file,
                       int line)
{
    dctex_box box;
    rig_expect(DCTEX_OK, dctex_ticket_map(ticket, 0, &box), file, line);
    REQUIRE(box.width == image.width && box.height == image.height);
    dctex_format format = dctex_ticket_format(ticket);
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            const uint8_t *got =
                (const uint8_t *)box.data + y * box.bytes_per_row + x * texel_bytes(format);
            if (format == DCTEX_FORMAT_R8)
                expect_texel(*got, *image_texel(image, x, y), x, y, file, line);
            else
                expect_texel(format == DCTEX_FORMAT_RGBA8 ? from_bytes(got, got[3])
                                                          : widen(format, got[0] | got[1] << 8),
                             stored_color(image, x, y, look), x, y, file, line);
        }
    }
    rig_expect(DCTEX_OK, dctex_ticket_unmap(ticket), file, line);
}
