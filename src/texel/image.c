#include "texel/image.h"

#include "texel/text_control.h"

static uint32_t wrap(const struct texel_image *image, uint32_t address)
{
    return image->wraps ? address & (image->memory_size - 1) : address;
}

static uint8_t read_byte(const struct texel_image *image, uint32_t address)
{
    return address < image->memory_size ? image->memory[address] : 0;
}

struct texel_location texel_locate(const struct texel_image *image, uint32_t number)
{
    struct texel_location location = { 0 };
    uint32_t bits = texel_format_bits(image->layout.format);
    uint32_t bit_offset = number * bits;
    if (image->layout.vq) {
        uint32_t bank = (image->text_control & TEXEL_BANK_MASK)
                        << (TEXEL_BANK_ADDRESS_SHIFT - TEXEL_BANK_SHIFT);
        uint32_t index_swap = (image->text_control & TEXEL_SWAP_INDICES) != 0;
        uint32_t index = ((image->base + bit_offset / 64) ^ bank) + TEXEL_CODEBOOK_BYTES;
        location.index_address = wrap(image, index ^ index_swap);
        location.code = read_byte(image, location.index_address);
        bit_offset = location.code * 64 + bit_offset % 64;
    }
    uint32_t byte_swap = bits < 16 && image->text_control & TEXEL_SWAP_TEXELS;
    location.address = wrap(image, (image->base + bit_offset / 8) ^ byte_swap);
    location.shift = bit_offset % 8;
    return location;
}

uint16_t texel_read(const struct texel_image *image, uint32_t number)
{
    struct texel_location location = texel_locate(image, number);
    uint32_t first = read_byte(image, location.address);
    if (image->layout.format == TEXEL_PAL4)
        return first >> location.shift & 15;
    if (image->layout.format == TEXEL_PAL8)
        return first;
    uint32_t second = read_byte(image, location.address + 1);
    return image->text_control & TEXEL_SWAP_TEXELS ? first << 8 | second : second << 8 | first;
}

static uint32_t decode_yuv(const struct texel_image *image, uint32_t number, uint16_t texel)
{
    if (image->layout.mipmapped && number == texel_level_first(0))
        return texel_unpack(TEXEL_RGB565, texel);
    uint32_t x_bit = image->layout.linear ? 1 : 2;
    return texel_yuv_to_argb(texel >> 8, texel_read(image, number & ~x_bit) & 255,
                             texel_read(image, number | x_bit) & 255);
}

uint32_t texel_decode_index(const struct texel_image *image, uint32_t index)
{
    if (!image->palette)
        return 0xFF000000 | index * (image->layout.format == TEXEL_PAL4 ? 0x111111U : 0x010101U);
    return texel_unpack_palette_entry(image->palette_format, image->palette[index]);
}

uint32_t texel_decode(const struct texel_image *image, uint32_t number)
{
    enum texel_format format = image->layout.format;
    uint16_t texel = texel_read(image, number);
    switch (format) {
    case TEXEL_PAL4:
    case TEXEL_PAL8:
        return texel_decode_index(image, texel);
    case TEXEL_YUV422:
        return decode_yuv(image, number, texel);
    case TEXEL_BUMP:
        return 0xFF000000 | texel;
    default:
        return texel_unpack(format, texel) & (image->zero_fill ? texel_stored_bits(format) : ~0U);
    }
}
