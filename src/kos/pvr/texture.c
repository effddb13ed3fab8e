/* Texture uploads, the stride and the palette. */
#include "kos/pvr/driver.h"
#include "kos/pvr/queue.h"
#include "kos/pvr/twiddler.h"
#include "kos/report.h"
#include "native/address_map.h"
#include "texel/twiddle.h"

#define PALETTE_ENTRIES 1024U

void pvr_txr_load(const void *src, pvr_ptr_t dst, size_t count)
{
    NATIVE_CALL();
    queue_load_texture(&(struct upload){
        .destination = (uintptr_t)dst,
        .source = (uintptr_t)src,
        .requested = count,
    });
}

void pvr_txr_load_ex(const void *src, pvr_ptr_t dst, uint32_t w, uint32_t h, uint32_t flags)
{
    NATIVE_CALL();
    twiddler_load(&(struct upload){
        .destination = (uintptr_t)dst,
        .source = (uintptr_t)src,
        .width = w,
        .height = h,
        .flags = flags,
    });
}

static enum texel_format image_format(const kos_img_t *image)
{
    switch (image->fmt & KOS_IMG_FMT_MASK) {
    case KOS_IMG_FMT_ARGB1555:
        return TEXEL_ARGB1555;
    case KOS_IMG_FMT_RGB565:
        return TEXEL_RGB565;
    case KOS_IMG_FMT_ARGB4444:
        return TEXEL_ARGB4444;
    case KOS_IMG_FMT_PAL4BPP:
        return TEXEL_PAL4;
    case KOS_IMG_FMT_PAL8BPP:
        return TEXEL_PAL8;
    default:
        return TEXEL_RESERVED;
    }
}

/*
 * An image does not say whether it has mipmaps, and the caller's flags may only mean "do not
 * twiddle". So the layout is known when the image itself names it and its size agrees.
 */
static void describe_prepared_image(struct upload *upload, const kos_img_t *image)
{
    uint32_t own = KOS_IMG_FMT_D(image->fmt);
    struct texel_layout *layout = &upload->layout;
    layout->log2_width = texel_log2(image->w);
    layout->log2_height = texel_log2(image->h);
    layout->vq = own & PVR_TXRLOAD_FMT_VQ;
    upload->layout_known = own & (PVR_TXRLOAD_FMT_VQ | PVR_TXRLOAD_FMT_TWIDDLED) &&
                           texel_storage_bytes(layout) == image->byte_count;
    upload->format_known = upload->layout_known;
}

static void load_prepared_image(struct upload *upload, const kos_img_t *image, uint32_t flags)
{
    if (flags & PVR_TXRLOAD_INVERT_Y) {
        report_bad_call("pvr_txr_load_kimg() cannot invert a twiddled or VQ image; KOS asserts");
        return;
    }
    describe_prepared_image(upload, image);
    upload->requested = image->byte_count;
    if (flags & PVR_TXRLOAD_DMA) {
        /* KOS has this flag backwards: setting it makes the transfer block. */
        dma_load_texture(upload, flags & PVR_TXRLOAD_NONBLOCK);
    } else if (flags & PVR_TXRLOAD_SQ) {
        queue_load_texture(upload);
    } else {
        uint32_t address = address_map_to_bus(upload->destination);
        bool memory = machine_aim(native_machine(), upload, address, 0);
        upload->transfer = TRANSFER_MEMCPY;
        machine_copy(native_machine(), upload, memory ? address : BUS_NOWHERE, image->data,
                     image->byte_count);
    }
}

void pvr_txr_load_kimg(const kos_img_t *img, pvr_ptr_t dst, uint32_t flags)
{
    NATIVE_CALL();
    enum texel_format format = image_format(img);
    if (format == TEXEL_RESERVED) {
        report_bad_call("pvr_txr_load_kimg() takes 16-bit RGB and paletted images, and this "
                        "one has format %u; KOS asserts",
                        img->fmt & KOS_IMG_FMT_MASK);
        return;
    }
    struct upload upload = {
        .destination = (uintptr_t)dst,
        .source = (uintptr_t)img->data,
        .width = img->w,
        .height = img->h,
        .flags = (flags & ~PVR_TXRLOAD_FMT_MASK) | (texel_log2(texel_format_bits(format)) - 1),
        .from_kimg = true,
        .format_known = true,
        .layout.format = format,
    };
    if (!texel_is_legal_side(img->w) || !texel_is_legal_side(img->h)) {
        /* KOS asserts. The twiddler's rule for sizes names the cause. */
        upload.transfer = TRANSFER_TWIDDLER;
        machine_copy(native_machine(), &upload, BUS_NOWHERE, NULL, 0);
    } else if ((flags | KOS_IMG_FMT_D(img->fmt)) &
               (PVR_TXRLOAD_FMT_VQ | PVR_TXRLOAD_FMT_TWIDDLED)) {
        load_prepared_image(&upload, img, flags);
    } else {
        twiddler_load(&upload);
    }
}

void pvr_txr_set_stride(size_t texture_width)
{
    NATIVE_CALL();
    SEND_EVENT(EVENT_STRIDE, .value = texture_width > UINT32_MAX ? UINT32_MAX : texture_width);
    uint32_t others = chip_read(PVR_TEXTURE_MODULO) & ~PVR_TXR_STRIDE_MULT;
    chip_write(PVR_TEXTURE_MODULO, others | FIELD_PREP(PVR_TXR_STRIDE_MULT, texture_width / 32));
}

size_t pvr_txr_get_stride(void)
{
    NATIVE_CALL();
    return 32 * (chip_read(PVR_TEXTURE_MODULO) & PVR_TXR_STRIDE_MULT);
}

void pvr_set_pal_format(pvr_palfmt_t format)
{
    NATIVE_CALL();
    chip_write(PVRSIM_REG_PAL_RAM_CTRL, format);
}

void pvr_set_pal_entry(uint32_t index, uint32_t value)
{
    NATIVE_CALL();
    if (index < PALETTE_ENTRIES)
        chip_write(PVRSIM_REG_PALETTE_RAM + 4 * index, value);
    else
        SEND_EVENT(EVENT_PALETTE_INDEX, .value = index);
}
