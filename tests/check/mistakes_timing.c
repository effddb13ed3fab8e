/* Changing textures, palettes and DMA buffers while something still needs them. */
#include "mistakes.h"

#include <sys/mman.h>

static pvr_poly_cxt_t *direct(pvr_ptr_t block)
{
    return textured(OP, LINEAR_565, 32, 32, block);
}

static pvr_poly_cxt_t *indexed(pvr_ptr_t block, int bank)
{
    return textured(OP, PVR_TXRFMT_PAL8BPP | PVR_TXRFMT_8BPP_PAL(bank), 32, 32, block);
}

static void init_buffered(void)
{
    static alignas(32) uint8_t buffer[8192];
    pvr_init_params_t params = stage_params();
    params.dma_enabled = true;
    stage_init(&params);
    pvr_set_vertbuf(OP, buffer, sizeof buffer);
}

MISTAKE(one_block_for_two_images, "texture-in-flight", ERROR, "overwritten after", ALSO_LATE)
{
    pvr_ptr_t first = block_of(RED, 2048), second = wrong ? first : pvr_mem_malloc(2048);
    begin(OP);
    DRAW(direct(first));
    BLAME(pvr_txr_load(words_of(GREEN, 2048), second, 2048));
    SEND(direct(second));
    QUAD(.x = 32);
    pvr_scene_finish();
}

MISTAKE(store_to_a_fetched_texel, "texture-in-flight", ERROR, "overwritten after", ALSO_LATE)
{
    volatile uint16_t *block = block_of(RED, 2048);
    begin(OP);
    SEND(direct((pvr_ptr_t)block));
    QUAD(.u1 = 0.5F);
    BLAME(block[wrong ? 15 : 16] = GREEN);
    pvr_scene_finish();
}

MISTAKE(stores_go_on_after_the_polygon, "texture-in-flight", ERROR, "overwritten after", 0)
{
    volatile uint16_t *block = block_of(RED, 2048);
    begin(OP);
    SEND(direct((pvr_ptr_t)block));
    block[0] = GREEN;
    QUAD(0);
    BLAME(block[1] = wrong ? GREEN : RED);
    pvr_scene_finish();
}

MISTAKE(fetched_half_of_a_word_changed, "texture-in-flight", ERROR, "overwritten after", 0)
{
    /* Twiddled, a word holds texel (0, 0) below and (0, 1) above. */
    fill_palette(0, 2, RED);
    volatile uint16_t *block = block_of(0, 1024);
    begin(OP);
    SEND(indexed((pvr_ptr_t)block, 0));
    QUAD(.v1 = 1.0F / 32, .height = 1);
    BLAME(block[0] = wrong ? 0x0001 : 0x0100);
    pvr_scene_finish();
}

MISTAKE(atlas_slot_reused_under_one_header, "texture-in-flight", ERROR, "overwritten after", 0)
{
    uint8_t *atlas = block_of(WHITE, 2048);
    begin(OP);
    SEND(direct(atlas));
    for (int i = 0; i < 4; i++) {
        int slot = wrong && i == 3 ? 1 : i;
        BLAME(pvr_txr_load(words_of(RED + i, 512), atlas + 512 * slot, 512));
        QUAD(.x = 32.0F * i, .height = 8, .v0 = slot / 4.0F, .v1 = (slot + 1) / 4.0F);
    }
    pvr_scene_finish();
}

MISTAKE(slot_reused_late_in_a_long_scene, "texture-in-flight", ERROR, "overwritten after", 0)
{
    uint8_t *atlas = block_of(WHITE, 32 * 64 * 2);
    begin(OP);
    for (int i = 0; i < 64; i++) {
        int slot = wrong && i == 63 ? 40 : i;
        BLAME(pvr_txr_load(words_of(RED + i, 64), atlas + 64 * slot, 64));
        SEND(textured(OP, LINEAR_565, 32, 64, atlas));
        QUAD(.y = 2.0F * i, .height = 1, .v0 = slot / 64.0F, .v1 = (slot + 1) / 64.0F);
    }
    pvr_scene_finish();
}

MISTAKE(codebook_changed_in_scene, "texture-in-flight", ERROR, "VQ texture", 0)
{
    uint8_t *block = block_of(0, 2048 + 256);
    begin(OP);
    DRAW(textured(OP, PVR_TXRFMT_RGB565 | PVR_TXRFMT_VQ_ENABLE, 32, 32, block));
    BLAME(pvr_txr_load(words_of(RED, 32), wrong ? block : block + 32, 32));
    pvr_scene_finish();
}

MISTAKE(changed_after_buffered_polygon, "texture-in-flight", ERROR, "overwritten after",
        OWN_INIT | ALSO_LATE)
{
    init_buffered();
    pvr_ptr_t first = block_of(RED, 2048), second = wrong ? first : block_of(RED, 2048);
    SCENE(OP, plain(OP));
    begin(OP);
    DRAW(direct(first));
    BLAME(pvr_txr_load(words_of(GREEN, 2048), second, 2048));
    SEND(direct(second));
    QUAD(.x = 32);
    pvr_scene_finish();
}

MISTAKE(freed_and_allocated_in_scene, "texture-in-flight", ERROR, "given out again", ALSO_LATE)
{
    pvr_ptr_t block = block_of(RED, 2048);
    begin(OP);
    DRAW(direct(block));
    if (wrong)
        BLAME(pvr_mem_free(block));
    pvr_mem_malloc(2048);
    pvr_scene_finish();
}

MISTAKE(evicted_and_replaced_in_scene, "texture-in-flight", ERROR, "overwritten after", 0)
{
    pvr_ptr_t block = block_of(RED, 2048);
    begin(OP);
    DRAW(direct(block));
    if (wrong)
        pvr_mem_free(block);
    block = pvr_mem_malloc(2048);
    BLAME(pvr_txr_load(words_of(GREEN, 2048), block, 2048));
    SEND(direct(block));
    QUAD(.x = 32);
    pvr_scene_finish();
}

MISTAKE(only_freed_in_scene, "texture-in-flight", WARNING, "is freed before", ALSO_LATE)
{
    pvr_ptr_t block = block_of(RED, 2048), unused = block_of(RED, 2048);
    begin(OP);
    DRAW(direct(block));
    BLAME(pvr_mem_free(wrong ? block : unused));
    pvr_scene_finish();
}

MISTAKE(freed_after_finish, "texture-in-flight", WARNING, "is freed before", ALSO_LATE)
{
    pvr_ptr_t block = block_of(RED, 2048);
    SCENE(OP, direct(block));
    if (!wrong)
        wait_for_render();
    BLAME(pvr_mem_free(block));
}

MISTAKE(only_waited_until_ready, "texture-in-flight", WARNING, "may still be", ALSO_LATE)
{
    pvr_ptr_t block = block_of(RED, 2048);
    SCENE(OP, direct(block));
    pvr_wait_ready();
    if (!wrong)
        pvr_wait_render_done();
    BLAME(pvr_txr_load(words_of(GREEN, 2048), block, 2048));
}

MISTAKE(only_waited_for_render_done, "texture-in-flight", WARNING, "may still be", ALSO_LATE)
{
    volatile uint16_t *block = block_of(RED, 2048);
    SCENE(OP, direct((pvr_ptr_t)block));
    if (!wrong)
        pvr_wait_ready();
    pvr_wait_render_done();
    BLAME(block[100] = GREEN);
    wait_for_render();
}

MISTAKE(two_buffers_without_waiting, "texture-in-flight", WARNING, "may still be",
        ALSO_LATE | TWO_TEXTURES)
{
    pvr_ptr_t blocks[2] = { block_of(RED, 2048), block_of(RED, 2048) };
    for (int frame = 0; frame < 4; frame++) {
        if (!wrong)
            pvr_wait_ready();
        BLAME(pvr_txr_load(words_of(GREEN + frame, 2048), blocks[frame % 2], 2048));
        SCENE(OP, direct(blocks[frame % 2]));
    }
}

MISTAKE(bank_reused_in_scene, "palette-in-flight", ERROR, "entry 7 changes after", ALSO_LATE)
{
    pvr_ptr_t block = block_of(0x0707, 1024);
    fill_palette(0, 256, RED);
    begin(OP);
    DRAW(indexed(block, 0));
    BLAME(pvr_set_pal_entry(wrong ? 7 : 256 + 7, GREEN));
    SEND(indexed(block, !wrong));
    QUAD(.x = 32);
    pvr_scene_finish();
}

MISTAKE(entry_changed_under_one_header, "palette-in-flight", ERROR, "entry 1 changes after", 0)
{
    /* Twiddled, the first quarter of the data is the top left quarter of the picture. */
    pvr_ptr_t block = block_of(0x0202, 1024);
    pvr_txr_load(words_of(0x0101, 256), block, 256);
    fill_palette(0, 256, RED);
    begin(OP);
    SEND(indexed(block, 0));
    QUAD(.u1 = 0.5F, .v1 = 0.5F);
    BLAME(pvr_set_pal_entry(wrong ? 1 : 2, GREEN));
    QUAD(.x = 32, .u0 = 0.5F);
    pvr_scene_finish();
}

MISTAKE(palette_format_changed_in_scene, "palette-in-flight", ERROR, "from RGB565 to ARGB1555",
        ALSO_LATE)
{
    pvr_ptr_t block = block_of(0, 1024);
    fill_palette(0, 1, RED);
    begin(OP);
    DRAW(indexed(block, 0));
    BLAME(pvr_set_pal_format(wrong ? PVR_PAL_ARGB1555 : PVR_PAL_RGB565));
    pvr_scene_finish();
}

MISTAKE(palette_cycled_without_waiting, "palette-in-flight", WARNING, "entry 3 changes while",
        ALSO_LATE)
{
    pvr_ptr_t block = block_of(0x3333, 512);
    fill_palette(0, 16, RED);
    SCENE(OP, textured(OP, PVR_TXRFMT_PAL4BPP, 32, 32, block));
    if (!wrong)
        wait_for_render();
    for (uint32_t entry = 0; entry < 16; entry++)
        BLAME(pvr_set_pal_entry(entry, GREEN));
}

MISTAKE(palette_format_changed_in_flight, "palette-in-flight", WARNING, "format changes", ALSO_LATE)
{
    pvr_ptr_t block = block_of(0, 1024);
    fill_palette(0, 1, WHITE);
    SCENE(OP, indexed(block, 0));
    if (!wrong)
        wait_for_render();
    BLAME(pvr_set_pal_format(PVR_PAL_ARGB4444));
}

static void wait_for_dma_unless(bool wrong)
{
    while (!wrong && !pvr_dma_ready())
        continue;
}

MISTAKE(dma_source_changed, "dma-in-flight", ERROR, "source", 0)
{
    uint16_t *source = words_of(RED, 2048);
    pvr_ptr_t block = pvr_mem_malloc(2048);
    BLAME(pvr_txr_load_dma(source, block, 2048, false, NULL, NULL));
    wait_for_dma_unless(wrong);
    source[1000] = GREEN;
    pvr_dma_ready();
}

MISTAKE(dma_source_unmapped, "dma-in-flight", ERROR, "changed or freed", 0)
{
    void *source = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    pvr_ptr_t block = pvr_mem_malloc(4096);
    BLAME(pvr_txr_load_dma(source, block, 4096, false, NULL, NULL));
    wait_for_dma_unless(wrong);
    mprotect(source, 4096, PROT_NONE);
    pvr_dma_ready();
    munmap(source, 4096);
}

MISTAKE(dma_destination_rendered, "dma-in-flight", ERROR, "is rendered while", ALSO_LATE)
{
    pvr_ptr_t block = pvr_mem_malloc(2048);
    pvr_txr_load_dma(words_of(RED, 2048), block, 2048, false, NULL, NULL);
    wait_for_dma_unless(wrong);
    BLAME(SCENE(OP, direct(block)));
}

MISTAKE(dma_destination_freed, "dma-in-flight", ERROR, "is freed while", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(2048);
    pvr_txr_load_dma(words_of(RED, 2048), block, 2048, false, NULL, NULL);
    wait_for_dma_unless(wrong);
    BLAME(pvr_mem_free(block));
    pvr_dma_ready();
}

MISTAKE(second_dma, "dma-in-flight", ERROR, "another transfer", 0)
{
    const void *source = words_of(RED, 2048);
    pvr_ptr_t first = pvr_mem_malloc(2048), second = pvr_mem_malloc(2048);
    pvr_txr_load_dma(source, first, 2048, !wrong, NULL, NULL);
    BLAME(pvr_txr_load_dma(source, second, 2048, true, NULL, NULL));
}

MISTAKE(image_loader_returns_early, "dma-in-flight", ERROR, "is rendered while", 0)
{
    kos_img_t image = { words_of(RED, 2048), 32, 32,
                        KOS_IMG_FMT(KOS_IMG_FMT_RGB565, PVR_TXRLOAD_FMT_TWIDDLED), 2048 };
    pvr_ptr_t block = pvr_mem_malloc(2048);
    pvr_txr_load_kimg(&image, block, PVR_TXRLOAD_DMA | (wrong ? 0 : PVR_TXRLOAD_NONBLOCK));
    BLAME(SCENE(OP, textured(OP, PVR_TXRFMT_RGB565, 32, 32, block)));
}
