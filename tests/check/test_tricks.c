/*
 * Things that look like mistakes and are not. Each is drawn, to show that it did happen, and must
 * give no error or warning whether scenes render early or late.
 */
#include "stage.h"

#define RED_PIXEL 0xFFFF0000U
#define GREEN_PIXEL 0xFF00FF00U
#define WHITE_PIXEL 0xFFFFFFFFU
#define VQ_565 (PVR_TXRFMT_RGB565 | PVR_TXRFMT_VQ_ENABLE)

/* The trick returns the colour that it leaves at (4, 4). */
struct trick {
    uint32_t (*perform)(void);
    bool own_init;
};

static void check_trick(void **state)
{
    const struct trick *trick = *state;
    for (int late = 0; late < 2; late++) {
        stage_reset(late);
        vid_set_dithering(false);
        if (!trick->own_init)
            stage_init(NULL);
        uint32_t expected = trick->perform();
        assert_int_equal(pvrsim_test_pixel(4, 4), expected);
        pvrsim_test_finish();
        if (pvrsim_test_count_findings(NULL))
            fail_msg("rendering %s:\n%s", late ? "late" : "early", stage_findings());
    }
}

static uint32_t stride_texture_declared_larger(void)
{
    pvr_ptr_t block = block_of(RED, 320 * 240 * 2);
    pvr_txr_set_stride(320);
    begin(OP);
    SEND(textured(OP, STRIDE_565, 512, 256, block));
    QUAD(.width = 320, .height = 240, .u1 = 320.0F / 512, .v1 = 240.0F / 256);
    pvr_scene_finish();
    return RED_PIXEL;
}

static uint32_t declared_extent_passes_end_of_vram(void)
{
    pvr_mem_malloc(pvr_mem_available() - 64 * 1024);
    pvr_ptr_t block = block_of(RED, 1024 * 16 * 2);
    begin(OP);
    SEND(textured(OP, LINEAR_565, 1024, 1024, block));
    QUAD(.height = 16, .v1 = 16.0F / 1024);
    pvr_scene_finish();
    return RED_PIXEL;
}

static uint32_t short_codebook_reaching_into_neighbour(void)
{
    pvr_ptr_t neighbour = block_of(GREEN, 4096);
    uint8_t *block = block_of(0xFFFF, 32 + 256);
    pvr_txr_load(words_of(RED, 32), block, 32);
    SCENE(OP, textured(OP, VQ_565, 32, 32, block + 32 - 2048));
    pvr_txr_load(words_of(WHITE, 4096), neighbour, 4096);
    pvr_mem_free(neighbour);
    return RED_PIXEL;
}

/* Each codebook is a palette. The second base is one codebook on, so V skips that much less. */
static uint32_t codebooks_as_palettes(void)
{
    uint8_t *block = block_of(0, 3 * 2048);
    pvr_txr_load(words_of(RED, 2048), block, 2048);
    pvr_txr_load(words_of(GREEN, 2048), block + 2048, 2048);
    begin(OP);
    for (int i = 0; i < 2; i++) {
        SEND(textured(OP, VQ_565 | PVR_TXRFMT_NONTWIDDLED, 256, 1024, block + 2048 * i));
        QUAD(.x = 32.0F * i, .v0 = (i ? 0 : 32) / 1024.0F, .v1 = (i ? 32 : 64) / 1024.0F);
    }
    pvr_scene_finish();
    return RED_PIXEL;
}

static uint32_t vq_indices_through_the_twiddler(void)
{
    uint8_t *block = pvr_mem_malloc(2048 + 256);
    pvr_txr_load(words_of(RED, 2048), block, 2048);
    pvr_txr_load_ex(words_of(0x0102, 256), block + 2048, 16, 16, PVR_TXRLOAD_8BPP);
    SCENE(OP, textured(OP, VQ_565, 32, 32, block));
    return RED_PIXEL;
}

static uint32_t vq_with_palette_and_with_stride(void)
{
    pvr_ptr_t paletted = block_of(0x0101, 2048 + 128);
    uint8_t *strided = block_of(0, 2048 + 96 * 32 / 4);
    fill_palette(1, 1, RED);
    pvr_txr_set_stride(96);
    begin(OP);
    DRAW(textured(OP, PVR_TXRFMT_PAL8BPP | PVR_TXRFMT_VQ_ENABLE, 32, 32, paletted));
    SEND(textured(OP, STRIDE_565 | PVR_TXRFMT_VQ_ENABLE, 128, 32, strided));
    QUAD(.x = 32, .width = 96, .u1 = 0.75F);
    pvr_scene_finish();
    return RED_PIXEL;
}

static uint32_t frame_buffer_as_texture(void)
{
    for (int frame = 0; frame < 4; frame++) {
        pvr_wait_ready();
        begin(OP);
        if (frame < 2)
            DRAW(plain(OP));
        pvr_txr_set_stride(640);
        /* The two banks alternate every two texels; this reads one pixel of the front buffer. */
        float texel = ((uintptr_t)pvr_get_front_buffer() >> 23 & 1 ? 2.5F : 0.5F) / 1024;
        if (frame >= 2) {
            SEND(textured(OP, STRIDE_565, 1024, 256, pvr_get_front_buffer()));
            QUAD(.u0 = texel, .u1 = texel, .v1 = 8.0F / 256);
        }
        pvr_scene_finish();
    }
    return WHITE_PIXEL;
}

static uint32_t private_allocator_moves_a_texture(void)
{
    uint8_t *pool = pvr_mem_malloc(pvr_mem_available() - 65536);
    pvr_txr_load_ex(words_of(RED, 2048), pool + 8192, 32, 32, PVR_TXRLOAD_16BPP);
    SCENE(OP, textured(OP, PVR_TXRFMT_RGB565, 32, 32, pool + 8192));
    wait_for_render();
    memmove(pool + 2048, pool + 8192, 2048);
    pvr_txr_load(words_of(GREEN, 2048), pool + 8192, 2048);
    begin(OP);
    DRAW(textured(OP, PVR_TXRFMT_RGB565, 32, 32, pool + 2048));
    SEND(textured(OP, LINEAR_565, 32, 32, pool + 8192));
    QUAD(.x = 32);
    pvr_scene_finish();
    return RED_PIXEL;
}

static uint32_t declared_sub_blocks_come_and_go(void)
{
    uint8_t *pool = pvr_mem_malloc(65536);
    for (int i = 0; i < 3; i++) {
        uint8_t *sub = pool + 1024 * i;
        pvrsim_sub_alloc(sub, 2048);
        pvr_txr_load(words_of(i == 2 ? RED : GREEN, 2048), sub, 2048);
        SCENE(OP, textured(OP, LINEAR_565, 32, 32, sub));
        wait_for_render();
        if (i != 1)
            pvrsim_sub_free(sub);
    }
    pvr_mem_free(pool);
    return RED_PIXEL;
}

static uint32_t heap_never_used(void)
{
    pvr_ptr_t own = (pvr_ptr_t)(PVR_RAM_INT_BASE + 0x600000);
    pvr_txr_load(words_of(RED, 2048), own, 2048);
    SCENE(OP, textured(OP, LINEAR_565, 32, 32, own));
    return RED_PIXEL;
}

static uint32_t atlas_filled_tile_by_tile(void)
{
    uint8_t *atlas = pvr_mem_malloc(64 * 64 * 2);
    pvr_txr_load_ex(words_of(GREEN, 2048), atlas, 32, 32, PVR_TXRLOAD_16BPP);
    pvr_txr_load_ex(words_of(RED, 2048), atlas + 3 * 2048, 32, 32, PVR_TXRLOAD_16BPP);
    begin(OP);
    SEND(textured(OP, PVR_TXRFMT_RGB565, 64, 64, atlas));
    QUAD(.u0 = 0.5F, .v0 = 0.5F);
    QUAD(.x = 32, .u1 = 0.5F, .v1 = 0.5F);
    SEND(textured(OP, PVR_TXRFMT_RGB565, 16, 16, atlas + 512));
    QUAD(.x = 64);
    pvr_scene_finish();
    return RED_PIXEL;
}

static uint32_t one_image_under_many_banks(void)
{
    pvr_ptr_t block = block_of(0x0101, 1024);
    fill_palette(0, 256, GREEN);
    fill_palette(512, 2, RED);
    begin(OP);
    DRAW(textured(OP, PVR_TXRFMT_PAL8BPP | PVR_TXRFMT_8BPP_PAL(2), 32, 32, block));
    for (int bank = 0; bank < 4; bank++) {
        SEND(textured(OP, PVR_TXRFMT_PAL4BPP | PVR_TXRFMT_4BPP_PAL(bank), 32, 32, block));
        QUAD(.x = 32.0F * (bank + 1));
    }
    pvr_scene_finish();
    return RED_PIXEL;
}

static uint32_t chain_uploaded_level_by_level_and_one_used_alone(void)
{
    uint8_t *block = block_of(WHITE, 2752);
    pvr_txr_load_ex(words_of(GREEN, 128), block + 48, 8, 8, PVR_TXRLOAD_16BPP);
    pvr_txr_load_ex(words_of(RED, 512), block + 176, 16, 16, PVR_TXRLOAD_16BPP);
    pvr_txr_load_ex(words_of(GREEN, 2048), block + 688, 32, 32, PVR_TXRLOAD_16BPP);
    begin(OP);
    DRAW(textured(OP, PVR_TXRFMT_RGB565, 16, 16, block + 176));
    for (int side = 2; side <= 32; side *= 2) {
        pvr_poly_cxt_t *context = textured(OP, PVR_TXRFMT_RGB565, 32, 32, block);
        context->txr.mipmap = true;
        SEND(context);
        QUAD(.x = 32.0F + 2 * side, .width = side, .height = side);
    }
    pvr_scene_finish();
    return RED_PIXEL;
}

static uint32_t gaps_that_are_never_fetched(void)
{
    pvr_ptr_t block = pvr_mem_malloc(1024);
    pvr_txr_load(words_of(0x0503, 256), block, 256);
    fill_palette(3, 1, RED);
    fill_palette(5, 1, RED);
    begin(OP);
    SEND(textured(OP, PVR_TXRFMT_PAL8BPP, 32, 32, block));
    QUAD(.u1 = 0.5F, .v1 = 0.5F, .z = 2);
    QUAD(.z = 1);    /* all of it, hidden */
    QUAD(.x = 1000); /* all of it, off the screen */
    pvr_scene_finish();
    return RED_PIXEL;
}

static uint32_t updates_between_renders(void)
{
    pvr_ptr_t video = pvr_mem_malloc(64 * 32 * 2), indices = block_of(0, 1024);
    for (int frame = 0; frame < 3; frame++) {
        wait_for_render();
        fill_palette(0, 1, GREEN + frame);
        pvr_txr_set_stride(frame % 2 ? 32 : 64);
        pvr_txr_load(words_of(frame == 2 ? RED : frame, 4096), video, 4096);
        begin(OP);
        DRAW(textured(OP, STRIDE_565, 32, 32, video));
        SEND(textured(OP, PVR_TXRFMT_PAL8BPP, 32, 32, indices));
        QUAD(.x = 32);
        pvr_scene_finish();
    }
    return RED_PIXEL;
}

static uint32_t first_uploads_follow_the_polygon(void)
{
    pvr_mem_free(block_of(WHITE, 8192));
    pvr_ptr_t indices = pvr_mem_malloc(1024), strided = pvr_mem_malloc(2048);
    begin(OP);
    DRAW(textured(OP, PVR_TXRFMT_PAL8BPP, 32, 32, indices));
    SEND(textured(OP, STRIDE_565, 32, 32, strided));
    QUAD(.x = 32);
    pvr_sq_set32(indices, 0, 1024, PVR_DMA_VRAM64);
    pvr_txr_load(words_of(0x0101, 1024), indices, 1024);
    pvr_txr_load(words_of(GREEN, 2048), strided, 2048);
    pvr_txr_set_stride(32);
    fill_palette(1, 1, GREEN);
    fill_palette(1, 1, RED);
    pvr_scene_finish();
    return RED_PIXEL;
}

static uint32_t the_same_values_written_again(void)
{
    pvr_ptr_t block = block_of(0x0101, 1024);
    fill_palette(0, 256, RED);
    for (int frame = 0; frame < 2; frame++) {
        begin(OP);
        DRAW(textured(OP, PVR_TXRFMT_PAL8BPP, 32, 32, block));
        pvr_txr_load(words_of(0x0101, 1024), block, 1024);
        fill_palette(0, 256, RED);
        pvr_scene_finish();
        ((volatile uint32_t *)block)[3] = 0x01010101;
        fill_palette(0, 256, RED);
    }
    return RED_PIXEL;
}

static uint32_t cleared_and_restored_inside_the_scene(void)
{
    pvr_ptr_t block = block_of(RED, 2048);
    begin(OP);
    DRAW(textured(OP, LINEAR_565, 32, 32, block));
    pvr_sq_set32(block, 0, 2048, PVR_DMA_VRAM64);
    pvr_txr_load(words_of(RED, 2048), block, 2048);
    pvr_scene_finish();
    return RED_PIXEL;
}

static uint32_t updated_inside_the_scene_before_its_first_use(void)
{
    pvr_ptr_t first = block_of(GREEN, 128), second = block_of(GREEN, 128); /* in one page */
    begin(OP);
    SEND(textured(OP, LINEAR_565, 8, 8, first));
    QUAD(.x = 32);
    pvr_txr_load(words_of(RED, 128), second, 128);
    DRAW(textured(OP, LINEAR_565, 8, 8, second));
    pvr_scene_finish();
    return RED_PIXEL;
}

static uint32_t cache_allocates_until_failure(void)
{
    pvr_ptr_t blocks[16];
    size_t count = 0;
    do
        pvrsim_next_alloc_may_fail();
    while ((blocks[count] = pvr_mem_malloc(1024 * 1024)) && ++count < COUNT_OF(blocks));
    assert_in_range(count, 1, 7);
    while (count)
        pvr_mem_free(blocks[--count]);
    SCENE(OP, plain(OP));
    return WHITE_PIXEL;
}

static uint32_t frees_held_back_two_frames(void)
{
    pvr_ptr_t held[2] = { 0 };
    for (int frame = 0; frame < 20; frame++) {
        pvr_wait_ready();
        pvr_mem_free(held[frame % 2]);
        held[frame % 2] = block_of(frame == 19 ? RED : frame, 128);
        SCENE(OP, textured(OP, LINEAR_565, 8, 8, held[frame % 2]));
    }
    return RED_PIXEL;
}

static uint32_t lists_in_any_order_empty_or_unused(void)
{
    pvr_scene_begin();
    pvr_scene_finish();
    begin(PT);
    pvr_list_begin(TR);
    DRAW(plain(TR));
    pvr_list_begin(OP);
    SEND(plain(OP));
    pvr_scene_finish();
    return WHITE_PIXEL;
}

static uint32_t buffered_lists_revisited(void)
{
    static alignas(32) uint8_t buffers[2][4096];
    pvr_init_params_t params = stage_params();
    params.dma_enabled = true;
    stage_init(&params);
    pvr_set_vertbuf(OP, buffers[0], sizeof buffers[0]);
    pvr_set_vertbuf(TR, buffers[1], sizeof buffers[1]);
    pvr_ptr_t early = block_of(GREEN, 128), late = block_of(GREEN, 128);
    for (int frame = 0; frame < 3; frame++) {
        begin(TR);
        SEND(textured(TR, LINEAR_565, 8, 8, early));
        QUAD(.x = 32);
        if (frame == 0)
            pvr_txr_load(words_of(RED, 128), late, 128);
        pvr_list_begin(OP);
        DRAW(textured(OP, LINEAR_565, 8, 8, late));
        pvr_list_begin(TR);
        QUAD(.x = 64);
        pvr_scene_finish();
    }
    return RED_PIXEL;
}

static uint32_t dma_without_cache_flush_or_wait_ready(void)
{
    pvr_ptr_t block = pvr_mem_malloc(2048);
    pvr_txr_load_dma(words_of(RED, 2048), block, 2048, true, NULL, NULL);
    for (int frame = 0; frame < 3; frame++)
        SCENE(OP, textured(OP, LINEAR_565, 32, 32, block));
    return RED_PIXEL;
}

static uint32_t render_target_sampled_at_once_every_frame(void)
{
    pvr_ptr_t target = pvr_mem_malloc(64 * 64 * 2);
    for (int frame = 0; frame < 3; frame++) {
        pvr_scene_begin_rtt(target, 32, 32, 64);
        pvr_list_begin(OP);
        SEND(plain(OP));
        QUAD(.argb = frame == 2 ? GREEN_PIXEL : RED_PIXEL);
        pvr_scene_finish();
        begin(OP);
        SEND(textured(OP, LINEAR_565, 64, 64, target));
        QUAD(.u1 = 0.5F, .v1 = 0.5F);
        pvr_scene_finish();
    }
    return GREEN_PIXEL;
}

static uint32_t invisible_geometry(void)
{
    pvr_ptr_t block = block_of(RED, 2048);
    begin(OP);
    pvr_poly_cxt_t *never = textured(OP, LINEAR_565, 8, 8, NULL);
    never->depth.comparison = PVR_DEPTHCMP_NEVER;
    SEND(never);
    QUAD(.z = -1);
    SEND(textured(OP, LINEAR_565, 32, 32, block));
    QUAD(.u0 = -3, .u1 = 5, .v0 = -2, .v1 = 7);
    QUAD(.x = -5000, .y = 9000);
    pvr_vertex_t *line = corners_of((struct quad){ .x = 64 });
    line[2].y = line[3].y = line[0].y;
    pvr_prim(line, 4 * sizeof *line);
    pvr_scene_finish();
    return RED_PIXEL;
}

static uint32_t destination_alpha_as_a_mask(void)
{
    pvr_ptr_t mask = block_of(0xF000, 2048);
    pvr_txr_load(words_of(0, 1024), (uint8_t *)mask + 1024, 1024);
    begin(OP);
    DRAW(textured(OP, PVR_TXRFMT_ARGB4444 | PVR_TXRFMT_NONTWIDDLED, 32, 32, mask));
    pvr_list_begin(TR);
    pvr_poly_cxt_t *context = plain(TR);
    context->blend.src = PVR_BLEND_DESTALPHA;
    context->blend.dst = PVR_BLEND_ZERO;
    SEND(context);
    QUAD(.z = 2, .argb = RED_PIXEL);
    pvr_scene_finish();
    return RED_PIXEL;
}

static uint32_t template_header_patched_for_each_texture(void)
{
    pvr_ptr_t first = block_of(GREEN, 2048), other = block_of(WHITE, 2048);
    pvr_poly_hdr_t header = *compiled(textured(OP, LINEAR_565, 32, 32, first));
    pvr_mem_free(first);
    pvr_ptr_t blocks[2] = { other, block_of(RED, 2048) }; /* where the first one was */
    begin(OP);
    for (int i = 0; i < 2; i++) {
        header.mode3 = LINEAR_565 | to_pvr_txr_ptr(blocks[i]);
        pvr_prim(&header, sizeof header);
        QUAD(.x = i ? 0 : 32);
    }
    pvr_scene_finish();
    return RED_PIXEL;
}

static uint32_t hand_built_packets_through_the_queues(void)
{
    const uint32_t header[8] = {
        0x80840002, 0x90000000, 0x20800440, 0xDEADBEEF, ~0U, ~0U, ~0U, ~0U
    };
    const pvr_vertex_t *corners = corners_of((struct quad){ .argb = RED_PIXEL });
    PVR_SET(PVR_FOG_TABLE_COLOR, 0x123456);
    begin(OP);
    void *queue = pvr_dr_target();
    memcpy(queue, header, sizeof header);
    pvr_dr_commit(queue);
    for (int i = 0; i < 4; i++) {
        pvr_vertex_t *vertex = pvr_dr_target();
        *vertex = corners[i];
        vertex->argb0 = vertex->argb1 = vertex->oargb = 0xFFFFFFFF; /* NaN, in unused fields */
        pvr_dr_commit(vertex);
    }
    pvr_scene_finish();
    return RED_PIXEL;
}

static uint32_t twiddled_in_main_memory_first(void)
{
    static alignas(32) uint16_t staged[32 * 32];
    pvr_ptr_t block = pvr_mem_malloc(sizeof staged);
    pvr_txr_load_ex(words_of(RED, sizeof staged), staged, 32, 32, PVR_TXRLOAD_16BPP);
    pvr_txr_load(staged, block, sizeof staged - 2); /* which KOS rounds up to the whole */
    SCENE(OP, textured(OP, PVR_TXRFMT_RGB565, 32, 32, block));
    return RED_PIXEL;
}

static uint32_t shut_down_and_started_again(void)
{
    for (int level = 0; level < 2; level++) {
        if (level)
            pvr_shutdown();
        stage_init(NULL);
        SCENE(OP, textured(OP, LINEAR_565, 32, 32, block_of(level ? RED : GREEN, 2048)));
    }
    return RED_PIXEL;
}

#define ENTRY(function, own_init)                                                     \
    {                                                                                 \
        .name = #function, .test_func = check_trick, .initial_state = &(struct trick) \
        {                                                                             \
            function, own_init                                                        \
        }                                                                             \
    }
#define TRICK(function) ENTRY(function, false)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRICK(stride_texture_declared_larger),
        TRICK(declared_extent_passes_end_of_vram),
        TRICK(short_codebook_reaching_into_neighbour),
        TRICK(codebooks_as_palettes),
        TRICK(vq_indices_through_the_twiddler),
        TRICK(vq_with_palette_and_with_stride),
        TRICK(frame_buffer_as_texture),
        TRICK(private_allocator_moves_a_texture),
        TRICK(declared_sub_blocks_come_and_go),
        TRICK(heap_never_used),
        TRICK(atlas_filled_tile_by_tile),
        TRICK(one_image_under_many_banks),
        TRICK(chain_uploaded_level_by_level_and_one_used_alone),
        TRICK(gaps_that_are_never_fetched),
        TRICK(updates_between_renders),
        TRICK(first_uploads_follow_the_polygon),
        TRICK(the_same_values_written_again),
        TRICK(cleared_and_restored_inside_the_scene),
        TRICK(updated_inside_the_scene_before_its_first_use),
        TRICK(cache_allocates_until_failure),
        TRICK(frees_held_back_two_frames),
        TRICK(lists_in_any_order_empty_or_unused),
        ENTRY(buffered_lists_revisited, true),
        TRICK(dma_without_cache_flush_or_wait_ready),
        TRICK(render_target_sampled_at_once_every_frame),
        TRICK(invisible_geometry),
        TRICK(destination_alpha_as_a_mask),
        TRICK(template_header_patched_for_each_texture),
        TRICK(hand_built_packets_through_the_queues),
        TRICK(twiddled_in_main_memory_first),
        ENTRY(shut_down_and_started_again, true),
    };
    return cmocka_run_group_tests_name("tricks", tests, NULL, NULL);
}
