/* Headers that disagree with their texture, palettes, and alpha. */
#include "mistakes.h"

#include "texel/twiddle.h"

#define VQ_565 (PVR_TXRFMT_RGB565 | PVR_TXRFMT_VQ_ENABLE)
#define CHAIN_BYTES 2752U /* for 32x32 at 16 bits, rounded up to 32 */

static pvr_poly_cxt_t *mipmapped(int format, int width, int height, pvr_ptr_t base)
{
    pvr_poly_cxt_t *context = textured(OP, format, width, height, base);
    context->txr.mipmap = true;
    return context;
}

static pvr_poly_cxt_t *filtered(pvr_poly_cxt_t *context)
{
    context->txr.filter = PVR_FILTER_BILINEAR;
    return context;
}

MISTAKE(context_of_screen_size, "bad-texture-size", ERROR, "the header says 128x32", 0)
{
    pvr_poly_hdr_t header;
    pvr_ptr_t block = block_of(RED, 2048);
    pvr_poly_cxt_t *context = textured(OP, LINEAR_565, wrong ? 640 : 32, wrong ? 480 : 32, block);
    BLAME(pvr_poly_compile(&header, context));
    begin(OP);
    pvr_prim(&header, sizeof header);
    QUAD(0);
    pvr_scene_finish();
}

MISTAKE(side_below_8, "bad-texture-size", ERROR, "the header says 1024x8", 0)
{
    pvr_poly_hdr_t header;
    BLAME(pvr_poly_compile(&header, textured(OP, 0, wrong ? 4 : 8, 8, block_of(RED, 128))));
}

MISTAKE(twiddling_an_odd_size, "bad-texture-size", ERROR, "a 48x40 image", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(wrong ? 48 * 40 * 2 : 8192);
    uint32_t width = wrong ? 48 : 64, height = wrong ? 40 : 64;
    BLAME(pvr_txr_load_ex(words_of(RED, 8192), block, width, height, PVR_TXRLOAD_16BPP));
}

MISTAKE(texture_in_main_memory, "not-a-texture-address", ERROR, "in main memory", 0)
{
    pvr_ptr_t block = block_of(RED, 2048);
    BLAME(SCENE(OP, textured(OP, LINEAR_565, 32, 32, wrong ? words_of(RED, 2048) : block)));
}

MISTAKE(texture_never_allocated, "not-a-texture-address", ERROR, "is NULL", 0)
{
    BLAME(SCENE(OP, textured(OP, LINEAR_565, 32, 32, wrong ? NULL : block_of(RED, 2048))));
}

MISTAKE(base_off_8_bytes, "not-a-texture-address", ERROR, "4 bytes higher", 0)
{
    uint8_t *block = block_of(RED, 4096);
    BLAME(SCENE(OP, textured(OP, LINEAR_565, 32, 32, block + (wrong ? 12 : 8))));
}

MISTAKE(written_through_other_window, "not-a-texture-address", ERROR, "32-bit window", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(2048);
    pvr_sq_load(block, words_of(RED, 2048), 2048, wrong ? PVR_DMA_VRAM32 : PVR_DMA_VRAM64);
    BLAME(SCENE(OP, textured(OP, LINEAR_565, 32, 32, block)));
}

MISTAKE(twiddled_sampled_as_linear, "twiddle-mismatch", ERROR,
        "texture \"hero\" (32x32 RGB565 at 0x", ALSO_LATE)
{
    pvr_ptr_t block = twiddled_of(RED, 32);
    pvrsim_label(block, "hero");
    BLAME(SCENE(OP, textured(OP, wrong ? LINEAR_565 : PVR_TXRFMT_RGB565, 32, 32, block)));
}

MISTAKE(twiddled_at_another_depth, "twiddle-mismatch", ERROR, "8 bits a texel but was", 0)
{
    fill_palette(0, 1, RED);
    pvr_ptr_t block = pvr_mem_malloc(2048);
    pvr_txr_load_ex(words_of(0, 2048), block, 32, 32, wrong ? PVR_TXRLOAD_16BPP : PVR_TXRLOAD_8BPP);
    BLAME(SCENE(OP, textured(OP, PVR_TXRFMT_PAL8BPP, 32, 32, block)));
}

MISTAKE(sides_swapped, "twiddle-mismatch", ERROR, "uploaded as 32x16", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(1024);
    pvr_txr_load_ex(words_of(RED, 1024), block, 32, 16, PVR_TXRLOAD_16BPP);
    BLAME(SCENE(OP, textured(OP, PVR_TXRFMT_RGB565, wrong ? 16 : 32, wrong ? 32 : 16, block)));
}

MISTAKE(twiddled_twice, "twiddle-mismatch", ERROR, "twiddled already", 0)
{
    /* The twin passes the same flag with plain rows, as many programs do. */
    static uint16_t image[32 * 32];
    for (uint32_t i = 0; i < 32 * 32; i++)
        image[wrong ? texel_twiddle(i % 32, i / 32, 5) : i] = i % 32 / 4 << 11 | i / 32 / 4;
    pvr_ptr_t block = pvr_mem_malloc(2048);
    BLAME(pvr_txr_load_ex(image, block, 32, 32, PVR_TXRLOAD_16BPP | PVR_TXRLOAD_FMT_TWIDDLED));
}

/* 64x16 texels. */
static pvr_ptr_t converted_video(void)
{
    pvr_ptr_t block = pvr_mem_malloc(64 * 16 * 2);
    PVR_SET(PVR_YUV_ADDR, (uintptr_t)block & 0xFFFFFF);
    PVR_SET(PVR_YUV_CFG, 3);
    pvr_sq_load(NULL, words_of(0x8080, 4 * 384), 4 * 384, PVR_DMA_YUV);
    return block;
}

MISTAKE(video_sampled_as_twiddled, "twiddle-mismatch", ERROR, "as twiddled", 0)
{
    int format = PVR_TXRFMT_YUV422 | (wrong ? 0 : PVR_TXRFMT_NONTWIDDLED);
    BLAME(SCENE(OP, textured(OP, format, 64, 16, converted_video())));
}

MISTAKE(vq_flag_on_plain_texels, "vq-mismatch", ERROR, "sampled as VQ", 0)
{
    pvr_ptr_t block = twiddled_of(RED, 64);
    BLAME(SCENE(OP, textured(OP, wrong ? VQ_565 : PVR_TXRFMT_RGB565, 64, 64, block)));
}

MISTAKE(vq_flag_on_small_plain_texture, "vq-mismatch", ERROR, "sampled as VQ", 0)
{
    pvr_ptr_t block = twiddled_of(RED, 32);
    BLAME(SCENE(OP, textured(OP, wrong ? VQ_565 : PVR_TXRFMT_RGB565, 32, 32, block)));
}

MISTAKE(vq_flag_missing, "vq-mismatch", ERROR, "uploaded as VQ", 0)
{
    kos_img_t image = { words_of(0, 2304), 32, 32,
                        KOS_IMG_FMT(KOS_IMG_FMT_RGB565, PVR_TXRLOAD_FMT_VQ), 2304 };
    pvr_ptr_t block = pvr_mem_malloc(2304);
    pvr_txr_load_kimg(&image, block, 0);
    BLAME(SCENE(OP, textured(OP, wrong ? PVR_TXRFMT_RGB565 : VQ_565, 32, 32, block)));
}

MISTAKE(vq_data_twiddled, "vq-mismatch", ERROR, "twiddles VQ data", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(2304);
    if (wrong)
        BLAME(pvr_txr_load_ex(words_of(0, 2304), block, 32, 32, 3 | PVR_TXRLOAD_FMT_VQ));
    else
        pvr_txr_load(words_of(0, 2304), block, 2304);
}

MISTAKE(vq_encoding_asked_for, "vq-mismatch", ERROR, "asked to compress", 0)
{
    uint32_t flags = PVR_TXRLOAD_16BPP | (wrong ? PVR_TXRLOAD_VQ_LOAD : 0);
    BLAME(pvr_txr_load_ex(words_of(0, 2048), pvr_mem_malloc(2048), 32, 32, flags));
}

MISTAKE(index_before_short_codebook, "vq-mismatch", ERROR, "codebook entry 191", 0)
{
    /* The block holds entries 192 to 255, and then the indices. */
    block_of(GREEN, 4096);
    uint8_t *block = block_of(wrong ? 0xBFBF : 0xC0C0, 512 + 256);
    BLAME(SCENE(OP, textured(OP, VQ_565, 32, 32, block - 1536)));
}

MISTAKE(mipmapped_lone_image, "mipmap-layout", ERROR, "holds one 32x32 image at byte 0", 0)
{
    pvr_ptr_t block = wrong ? twiddled_of(RED, 32) : block_of(RED, CHAIN_BYTES);
    BLAME(SCENE(OP, mipmapped(PVR_TXRFMT_RGB565, 32, 32, block)));
}

MISTAKE(chain_without_padding, "mipmap-layout", ERROR, "at byte 682", 0)
{
    uint8_t *block = block_of(RED, CHAIN_BYTES);
    pvr_txr_load_ex(words_of(RED, 2048), block + (wrong ? 682 : 688), 32, 32, PVR_TXRLOAD_16BPP);
    BLAME(SCENE(OP, mipmapped(PVR_TXRFMT_RGB565, 32, 32, block)));
}

MISTAKE(chain_outside_block, "mipmap-layout", ERROR, "32x32 level lies outside", 0)
{
    pvr_ptr_t block = block_of(RED, wrong ? 2048 : CHAIN_BYTES);
    BLAME(SCENE(OP, mipmapped(PVR_TXRFMT_RGB565, 32, 32, block)));
}

MISTAKE(small_level_never_uploaded, "mipmap-layout", ERROR, "8x8 level was never written", 0)
{
    uint8_t *block = pvr_mem_malloc(CHAIN_BYTES);
    uint32_t skipped = wrong ? 672 : 0;
    pvr_txr_load(words_of(RED, CHAIN_BYTES), block + skipped, CHAIN_BYTES - skipped);
    begin(OP);
    BLAME(SEND(mipmapped(PVR_TXRFMT_RGB565, 32, 32, block)));
    QUAD(.width = 6, .height = 6);
    pvr_scene_finish();
}

MISTAKE(linear_mipmaps, "mipmap-layout", ERROR, "only a twiddled texture", 0)
{
    pvr_ptr_t block = block_of(RED, CHAIN_BYTES);
    BLAME(SCENE(OP, mipmapped(wrong ? LINEAR_565 : PVR_TXRFMT_RGB565, 32, 32, block)));
}

MISTAKE(oblong_mipmaps, "mipmap-layout", WARNING, "not square", 0)
{
    pvr_ptr_t block = block_of(RED, CHAIN_BYTES);
    BLAME(SCENE(OP, mipmapped(PVR_TXRFMT_RGB565, 32, wrong ? 16 : 32, block)));
}

MISTAKE(filter_number_of_old_kos, "mipmap-layout", NOTE, "not filtered at all", 0)
{
    pvr_poly_cxt_t *context = textured(OP, LINEAR_565, 32, 32, block_of(RED, 2048));
    context->txr.filter = wrong ? 2 : PVR_FILTER_BILINEAR;
    BLAME(SCENE(OP, context));
}

MISTAKE(stride_never_set, "stride-conflict", ERROR, "the stride is 0", 0)
{
    if (!wrong)
        pvr_txr_set_stride(32);
    BLAME(SCENE(OP, textured(OP, STRIDE_565, 32, 32, block_of(RED, 2048))));
}

MISTAKE(two_strides_in_a_scene, "stride-conflict", ERROR, "stride of 96 but is rendered with 32", 0)
{
    pvr_ptr_t block = block_of(RED, 96 * 32 * 2);
    pvr_txr_set_stride(96);
    begin(OP);
    BLAME(DRAW(textured(OP, STRIDE_565, 32, 32, block)));
    if (!wrong) {
        pvr_scene_finish();
        wait_for_render();
        begin(OP);
    }
    pvr_txr_set_stride(32);
    SEND(textured(OP, STRIDE_565, 32, 32, block));
    QUAD(.x = 32);
    pvr_scene_finish();
}

MISTAKE(stride_unlike_videos_rows, "stride-conflict", ERROR, "rows of 64", 0)
{
    pvr_txr_set_stride(wrong ? 32 : 64);
    int format = PVR_TXRFMT_YUV422 | PVR_TXRFMT_NONTWIDDLED | PVR_TXRFMT_X32_STRIDE;
    BLAME(SCENE(OP, textured(OP, format, 64, 16, converted_video())));
}

MISTAKE(stride_flag_while_twiddled, "stride-flag-ignored", ERROR, "does nothing", 0)
{
    pvr_txr_set_stride(32);
    int format = wrong ? PVR_TXRFMT_RGB565 | PVR_TXRFMT_X32_STRIDE : STRIDE_565;
    BLAME(SCENE(OP, textured(OP, format, 32, 32, block_of(RED, 2048))));
}

MISTAKE(stride_flag_of_old_kos, "stride-flag-ignored", ERROR, "bit 21", 0)
{
    pvr_txr_set_stride(32);
    int format = wrong ? LINEAR_565 | 1 << 21 : STRIDE_565;
    BLAME(SCENE(OP, textured(OP, format, 32, 32, block_of(RED, 2048))));
}

MISTAKE(stride_off_32, "stride-flag-ignored", ERROR, "cannot be 100", 0)
{
    BLAME(pvr_txr_set_stride(wrong ? 100 : 992));
}

MISTAKE(filter_reaches_padding, "edge-bleed", WARNING, "was never written", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(2048);
    pvr_txr_load(words_of(RED, 2048), block, wrong ? 20 * 64 : 21 * 64);
    pvr_poly_cxt_t *context = filtered(textured(OP, LINEAR_565, 32, 32, block));
    context->txr.uv_clamp = PVR_UVCLAMP_UV;
    begin(OP);
    BLAME(SEND(context));
    QUAD(.height = 80, .v1 = 20.0F / 32);
    pvr_scene_finish();
}

MISTAKE(filter_reaches_past_last_row, "edge-bleed", WARNING, "outside its block", 0)
{
    pvr_ptr_t block = block_of(RED, 20 * 64);
    begin(OP);
    BLAME(SEND(filtered(textured(OP, LINEAR_565, 32, 32, block))));
    QUAD(.height = 80, .v0 = wrong ? 0 : 0.5F / 32, .v1 = (wrong ? 20 : 19.5F) / 32);
    pvr_scene_finish();
}

MISTAKE(filter_wraps_to_other_edge, "edge-bleed", NOTE, "top and bottom", 0)
{
    pvr_ptr_t block = block_of(RED, 2048);
    pvr_txr_load(words_of(GREEN, 1024), block, 1024);
    pvr_poly_cxt_t *context = filtered(textured(OP, LINEAR_565, 32, 32, block));
    context->txr.uv_clamp = wrong ? PVR_UVCLAMP_NONE : PVR_UVCLAMP_UV;
    begin(OP);
    BLAME(SEND(context));
    QUAD(.width = 128, .height = 128);
    pvr_scene_finish();
}

static pvr_poly_cxt_t *cut_out(pvr_list_t list)
{
    pvr_ptr_t block = block_of(0xFC00, 2048);
    pvr_txr_load(words_of(0, 256), block, 256);
    return textured(list, PVR_TXRFMT_ARGB1555, 32, 32, block);
}

MISTAKE(cut_out_in_opaque_list, "alpha-ignored", WARNING, "in the opaque list", 0)
{
    pvr_list_t list = wrong ? OP : PT;
    BLAME(SCENE(list, cut_out(list)));
}

MISTAKE(texture_alpha_set_to_true, "alpha-ignored", WARNING, "turns their alpha off", 0)
{
    pvr_poly_cxt_t *context = cut_out(TR);
    context->txr.alpha = wrong;
    BLAME(SCENE(TR, context));
}

MISTAKE(clear_entry_in_opaque_list, "alpha-ignored", WARNING, "PAL8", 0)
{
    pvr_set_pal_format(PVR_PAL_ARGB8888);
    pvr_set_pal_entry(0, 0x80FF0000);
    pvr_set_pal_entry(1, 0xFFFF0000);
    pvr_ptr_t block = block_of(wrong ? 0x0100 : 0x0101, 1024);
    BLAME(SCENE(OP, textured(OP, PVR_TXRFMT_PAL8BPP, 32, 32, block)));
}

MISTAKE(texture_without_any_alpha, "alpha-ignored", NOTE, "drawn solid", 0)
{
    pvr_poly_cxt_t *context = textured(OP, PVR_TXRFMT_ARGB1555, 32, 32, block_of(0x7C00, 2048));
    context->txr.alpha = wrong ? PVR_TXRALPHA_ENABLE : PVR_TXRALPHA_DISABLE;
    BLAME(SCENE(OP, context));
}

MISTAKE(vertex_alpha_in_opaque_list, "alpha-ignored", WARNING, "vertex colours", 0)
{
    pvr_list_t list = wrong ? OP : TR;
    begin(list);
    BLAME(SEND(plain(list)));
    QUAD(.argb = 0x80FFFFFF);
    pvr_scene_finish();
}

MISTAKE(vertex_alpha_switched_off, "alpha-ignored", WARNING, "under this header", 0)
{
    pvr_poly_cxt_t *context = plain(TR);
    context->gen.alpha = !wrong;
    begin(TR);
    BLAME(SEND(context));
    QUAD(.argb = 0x80FFFFFF);
    pvr_scene_finish();
}

MISTAKE(threshold_never_set, "punch-through-surprise", WARNING, "has partial alpha", 0)
{
    if (!wrong)
        PVR_SET(0x11C, 128);
    BLAME(SCENE(PT, textured(PT, PVR_TXRFMT_ARGB4444, 32, 32, block_of(0xCF00, 2048))));
}

MISTAKE(fade_in_punch_through, "punch-through-surprise", WARNING, "vertex colours", 0)
{
    pvr_list_t list = wrong ? PT : TR;
    begin(list);
    BLAME(SEND(plain(list)));
    QUAD(.argb = 0x80FFFFFF);
    pvr_scene_finish();
}

MISTAKE(depth_test_in_punch_through, "punch-through-surprise", NOTE, "depth test", 0)
{
    pvr_poly_cxt_t *context = plain(PT);
    context->depth.comparison = wrong ? PVR_DEPTHCMP_ALWAYS : PVR_DEPTHCMP_GEQUAL;
    BLAME(SCENE(PT, context));
}

MISTAKE(entry_never_set, "palette-unset", WARNING, "index 5 of the 32x32 PAL4", 0)
{
    fill_palette(16, wrong ? 5 : 6, RED);
    int format = PVR_TXRFMT_PAL4BPP | PVR_TXRFMT_4BPP_PAL(1);
    BLAME(SCENE(OP, textured(OP, format, 32, 32, block_of(0x0500, 512))));
}

MISTAKE(index_changed_in_a_later_frame, "palette-unset", WARNING, "index 5 of", ALSO_LATE)
{
    fill_palette(0, 2, RED);
    volatile uint16_t *block = block_of(0, 128 * 64);
    for (int frame = 0; frame < 3; frame++) {
        wait_for_render();
        if (frame == 2)
            block[4000] = wrong ? 5 : 1;
        begin(OP);
        BLAME(SEND(textured(OP, PVR_TXRFMT_PAL8BPP, 128, 64, (void *)block)));
        QUAD(.width = 128, .height = 64);
        pvr_scene_finish();
    }
}

MISTAKE(index_first_fetched_in_a_later_frame, "palette-unset", WARNING, "index 5 of", 0)
{
    /* Twiddled, the last word holds the last two texels of the last column. */
    fill_palette(0, 1, RED);
    volatile uint16_t *block = block_of(0, 1024);
    block[511] = 5;
    for (int frame = 0; frame < 3; frame++) {
        float width = wrong && frame == 2 ? 32 : 31;
        begin(OP);
        BLAME(SEND(textured(OP, PVR_TXRFMT_PAL8BPP, 32, 32, (void *)block)));
        QUAD(.width = width, .u1 = width / 32);
        pvr_scene_finish();
    }
}

MISTAKE(entry_made_clear_in_a_later_frame, "alpha-ignored", WARNING, "PAL4", 0)
{
    pvr_set_pal_format(PVR_PAL_ARGB4444);
    pvr_ptr_t block = block_of(0, 512);
    for (int frame = 0; frame < 2; frame++) {
        wait_for_render();
        pvr_set_pal_entry(0, wrong && frame ? 0x8F00 : 0xFF00);
        BLAME(SCENE(OP, textured(OP, PVR_TXRFMT_PAL4BPP, 32, 32, block)));
    }
}

MISTAKE(entry_of_compressed_indices_never_set, "palette-unset", WARNING, "entry 9,", 0)
{
    fill_palette(wrong ? 8 : 9, 1, RED);
    uint8_t *block = block_of(0x0202, 2048 + 128);
    memcpy(block + 16, words_of(0x0909, 16), 16);
    BLAME(SCENE(OP, textured(OP, PVR_TXRFMT_PAL8BPP | PVR_TXRFMT_VQ_ENABLE, 32, 32, block)));
}

MISTAKE(palette_format_never_set, "palette-unset", WARNING, "format was never set", 0)
{
    if (!wrong)
        pvr_set_pal_format(PVR_PAL_ARGB8888);
    pvr_set_pal_entry(0, 0xFFFF0000);
    BLAME(SCENE(OP, textured(OP, PVR_TXRFMT_PAL8BPP, 32, 32, block_of(0, 1024))));
}

MISTAKE(wide_entry_in_narrow_format, "palette-unset", WARNING, "is 0xff00ff00", 0)
{
    fill_palette(0, 1, wrong ? 0xFF00FF00 : (uint32_t)GREEN);
    BLAME(SCENE(OP, textured(OP, PVR_TXRFMT_PAL8BPP, 32, 32, block_of(0, 1024))));
}

MISTAKE(entry_past_table, "palette-unset", ERROR, "no palette entry 1024", 0)
{
    BLAME(pvr_set_pal_entry(wrong ? 1024 : 1023, RED));
}

MISTAKE(fifth_bank, "palette-bank-clobbered", ERROR, "no palette bank 4 at 8 bits", 0)
{
    fill_palette(768, 1, RED);
    int bank = wrong ? 4 : 3;
    int format = BLAME(PVR_TXRFMT_PAL8BPP | PVR_TXRFMT_8BPP_PAL(bank));
    SCENE(OP, textured(OP, format, 32, 32, block_of(0, 1024)));
}

MISTAKE(bank_shifted_by_hand, "palette-bank-clobbered", ERROR, "reserved pixel format", 0)
{
    pvr_poly_hdr_t header;
    int format = PVR_TXRFMT_PAL8BPP | (wrong ? 4 : 3) << 25;
    BLAME(pvr_poly_compile(&header, textured(OP, format, 32, 32, block_of(0, 1024))));
}

MISTAKE(linear_flag_on_indices, "palette-bank-clobbered", WARNING, "bank 2, which was never", 0)
{
    fill_palette(0, 256, RED);
    int format = PVR_TXRFMT_PAL8BPP | (wrong ? PVR_TXRFMT_NONTWIDDLED : 0);
    BLAME(SCENE(OP, textured(OP, format, 32, 32, block_of(0, 1024))));
}

MISTAKE(linear_bump_map_filtered, "linear-bump-filtered", ERROR, "bump map", 0)
{
    int format = PVR_TXRFMT_BUMP | (wrong ? PVR_TXRFMT_NONTWIDDLED : 0);
    BLAME(SCENE(OP, filtered(textured(OP, format, 32, 32, block_of(0, 2048)))));
}

MISTAKE(scrolled_for_too_long, "large-uv", WARNING, "with a v of 2100", 0)
{
    float start = wrong ? 2100 : 2000;
    begin(OP);
    BLAME(SEND(textured(OP, LINEAR_565, 32, 32, block_of(RED, 2048))));
    QUAD(.v0 = start, .v1 = start + 1);
    pvr_scene_finish();
}

MISTAKE(second_trilinear_pass_alone, "trilinear-pass-missing", WARNING, "first, so it is black", 0)
{
    pvr_ptr_t chain = block_of(WHITE, 2752);
    pvr_scene_begin();
    for (int pass = wrong; pass < 2; pass++) {
        pvr_list_begin(pass ? TR : OP);
        pvr_poly_cxt_t *context = textured(pass ? TR : OP, PVR_TXRFMT_RGB565, 32, 32, chain);
        context->txr.mipmap = true;
        context->txr.filter = pass ? PVR_FILTER_TRILINEAR2 : PVR_FILTER_TRILINEAR1;
        context->blend.src = PVR_BLEND_ONE;
        context->blend.dst = pass ? PVR_BLEND_ONE : PVR_BLEND_ZERO;
        BLAME(DRAW(context));
    }
    pvr_scene_finish();
}

/* In memory, the texel beside the last corner is the first of the second row past the end. */
MISTAKE(filter_at_the_corner_of_a_stride, "edge-bleed", WARNING, "outside its block", 0)
{
    pvr_txr_set_stride(96);
    pvr_poly_cxt_t *context = textured(OP, STRIDE_565, 128, 64, block_of(RED, 96 * 48 * 2));
    context->txr.filter = PVR_FILTER_BILINEAR;
    context->txr.uv_clamp = PVR_UVCLAMP_UV;
    float inset = wrong ? 0 : 0.5F;
    begin(OP);
    BLAME(SEND(context));
    QUAD(.width = 192, .height = 96, .u1 = (96 - inset) / 128, .v1 = (48 - inset) / 64);
    pvr_scene_finish();
}
