/* Rendering to textures. */
#include "mistakes.h"

static void fill_and_finish(float side)
{
    pvr_list_begin(OP);
    SEND(plain(OP));
    QUAD(.width = side, .height = side);
    pvr_scene_finish();
}

static pvr_ptr_t rendered(uint32_t side)
{
    pvr_ptr_t target = pvr_mem_malloc(2 * side * side);
    assert_int_equal(pvr_scene_begin_rtt(target, side, side, side), 0);
    fill_and_finish(8);
    return target;
}

MISTAKE(old_call_renders_a_whole_screen, "rtt-target-too-small", ERROR, "renders 256 rows", 0)
{
    uint32_t width = 512, height = 128;
    pvr_ptr_t target = pvr_mem_malloc(512 * (wrong ? 128 : 256) * 2);
    BLAME(pvr_scene_begin_txr(target, &width, &height));
    fill_and_finish(8);
}

MISTAKE(old_call_refuses_narrow_target, "rtt-target-too-small", ERROR, "rows of 320 pixels", 0)
{
    uint32_t width = wrong ? 256 : 512, height = 256;
    pvr_ptr_t target = pvr_mem_malloc(512 * 256 * 2);
    SCENE(OP, plain(OP));
    BLAME(pvr_scene_begin_txr(target, &width, &height));
    fill_and_finish(8);
}

MISTAKE(target_of_one_byte_a_pixel, "rtt-target-too-small", ERROR, "1024 bytes past the end", 0)
{
    pvr_ptr_t target = pvr_mem_malloc(wrong ? 1024 : 2048);
    BLAME(pvr_scene_begin_rtt(target, 32, 32, 32));
    fill_and_finish(8);
}

MISTAKE(target_stride_off_4, "rtt-target-too-small", ERROR, "not a multiple of 4", 0)
{
    if (BLAME(pvr_scene_begin_rtt(pvr_mem_malloc(2048), 30, 30, wrong ? 30 : 32)) == 0)
        fill_and_finish(8);
}

MISTAKE(target_freed, "rtt-target-too-small", ERROR, "has been freed", 0)
{
    pvr_ptr_t target = pvr_mem_malloc(2048);
    if (wrong)
        pvr_mem_free(target);
    BLAME(pvr_scene_begin_rtt(target, 32, 32, 32));
    fill_and_finish(8);
}

MISTAKE(target_in_main_memory, "not-a-texture-address", ERROR, "render target", 0)
{
    BLAME(pvr_scene_begin_rtt(wrong ? words_of(0, 2048) : pvr_mem_malloc(2048), 32, 32, 32));
    fill_and_finish(8);
}

MISTAKE(target_in_32_bit_mode, "rtt-format-mismatch", ERROR, "4 bytes a pixel", OWN_INIT)
{
    vid_set_mode(DM_320x240, wrong ? PM_RGB0888 : PM_RGB565);
    pvr_init_defaults();
    BLAME(pvr_scene_begin_rtt(pvr_mem_malloc(4096), 32, 32, 32));
    fill_and_finish(8);
}

MISTAKE(target_sampled_as_twiddled, "rtt-format-mismatch", WARNING, "as twiddled", ALSO_LATE)
{
    pvr_ptr_t target = rendered(32);
    BLAME(SCENE(OP, textured(OP, wrong ? PVR_TXRFMT_RGB565 : LINEAR_565, 32, 32, target)));
}

MISTAKE(target_sampled_with_alpha, "rtt-format-mismatch", WARNING, "in another format", 0)
{
    pvr_ptr_t target = rendered(32);
    int format = wrong ? PVR_TXRFMT_ARGB1555 | PVR_TXRFMT_NONTWIDDLED : LINEAR_565;
    BLAME(SCENE(OP, textured(OP, format, 32, 32, target)));
}

MISTAKE(target_sampled_at_other_pitch, "rtt-format-mismatch", WARNING, "another row length", 0)
{
    pvr_ptr_t target = rendered(64);
    BLAME(SCENE(OP, textured(OP, LINEAR_565, wrong ? 32 : 64, 64, target)));
}

MISTAKE(second_pass_expects_the_first, "rtt-not-preserved", NOTE, "erases a picture", ALSO_LATE)
{
    pvr_ptr_t target = rendered(32);
    BLAME(pvr_scene_begin_rtt(target, 32, 32, 32));
    fill_and_finish(wrong ? 16 : 32);
}

MISTAKE(feedback_in_one_target, "samples-own-target", WARNING, "renders to", 0)
{
    pvr_ptr_t source = rendered(32), target = wrong ? source : pvr_mem_malloc(2048);
    pvr_scene_begin_rtt(target, 32, 32, 32);
    pvr_list_begin(OP);
    BLAME(DRAW(textured(OP, LINEAR_565, 32, 32, source)));
    pvr_scene_finish();
}

MISTAKE(target_read_at_once, "read-in-flight", WARNING, "old texels", ALSO_LATE)
{
    static uint16_t copy[32 * 32];
    pvr_ptr_t target = rendered(32);
    pvr_wait_ready();
    if (!wrong)
        pvr_wait_render_done();
    BLAME(memcpy(copy, target, sizeof copy));
}

MISTAKE(target_copied_within_vram, "read-in-flight", WARNING, "old texels", 0)
{
    pvr_ptr_t other = block_of(RED, 2048), target = rendered(32);
    BLAME(pvr_txr_load(wrong ? target : other, pvr_mem_malloc(2048), 2048));
}

MISTAKE(target_loaded_through_a_pointer, "read-in-flight", WARNING, "old texels", ALSO_LATE)
{
    volatile uint16_t *neighbor = block_of(RED, 32), *target = rendered(32);
    pvr_wait_ready();
    if (!wrong) {
        REQUIRE(*neighbor == RED);
        pvr_wait_render_done();
    }
    BLAME((void)target[0]);
}

MISTAKE(texture_under_the_vertices, "sample-invalid-memory", ERROR, "has written vertices", 0)
{
    /* Only the first half of the texture is drawn. The 32-bit view counts half as fast. */
    uint8_t *block = block_of(WHITE, 8192);
    uint32_t vertices = ((uintptr_t)block + (wrong ? 0 : 4096)) % PVR_RAM_SIZE / 2;
    PVR_SET(PVR_TA_VERTBUF_START, vertices);
    PVR_SET(PVR_TA_VERTBUF_END, vertices + 1024);
    PVR_SET(PVR_TA_INIT, PVR_TA_INIT_GO);
    begin(OP);
    BLAME(SEND(textured(OP, LINEAR_565, 64, 64, block)));
    QUAD(.v1 = 0.5F);
    pvr_scene_finish();
}
