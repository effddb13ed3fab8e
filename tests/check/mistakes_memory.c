/* Allocating, freeing, and drawing from memory that is not the texture's. */
#include "mistakes.h"

#define MIB (1024 * 1024)

static pvr_ptr_t allocation_that_may_fail(bool fails)
{
    pvrsim_next_alloc_may_fail();
    return pvr_mem_malloc(fails ? 8 * MIB : 2048);
}

MISTAKE(allocation_too_large, "vram-exhausted", WARNING, "4194304 bytes cannot be allocated", 0)
{
    pvr_ptr_t first = pvr_mem_malloc(4 * MIB);
    if (!wrong)
        pvr_mem_free(first);
    BLAME(pvr_mem_malloc(4 * MIB));
}

MISTAKE(failure_not_announced, "vram-exhausted", WARNING, "cannot be allocated", 0)
{
    /* The mark holds for one call only. */
    allocation_that_may_fail(true);
    if (!wrong)
        pvrsim_next_alloc_may_fail();
    BLAME(pvr_mem_malloc(8 * MIB));
}

MISTAKE(null_uploaded_to, "vram-exhausted", ERROR, "destination is the NULL", 0)
{
    pvr_ptr_t block = allocation_that_may_fail(wrong);
    BLAME(pvr_txr_load(words_of(RED, 2048), block, 2048));
}

MISTAKE(null_drawn, "vram-exhausted", ERROR, "texture is the NULL", 0)
{
    pvr_ptr_t block = allocation_that_may_fail(wrong);
    if (block)
        pvr_txr_load(words_of(RED, 2048), block, 2048);
    BLAME(SCENE(OP, textured(OP, LINEAR_565, 32, 32, block)));
}

MISTAKE(null_rendered_to, "vram-exhausted", ERROR, "render target is the NULL", 0)
{
    pvr_ptr_t block = allocation_that_may_fail(wrong);
    if (BLAME(pvr_scene_begin_rtt(block, 32, 32, 32)) == 0)
        pvr_scene_finish();
}

MISTAKE(injected_failure_not_handled, "vram-exhausted", ERROR, "NULL", OWN_INIT)
{
    pvrsim_test_set(PVRSIM_TEST_FAIL_ALLOCATION, 1);
    stage_init(NULL);
    pvr_ptr_t block = pvr_mem_malloc(2048);
    if (wrong || block)
        BLAME(pvr_txr_load_ex(words_of(RED, 2048), block, 32, 32, PVR_TXRLOAD_16BPP));
}

MISTAKE(holes_too_small, "vram-fragmented", WARNING, "in one piece", 0)
{
    pvr_ptr_t blocks[6];
    for (int i = 0; i < 6; i++)
        blocks[i] = pvr_mem_malloc(MIB);
    pvr_mem_free(blocks[0]);
    pvr_mem_free(blocks[wrong ? 2 : 1]);
    BLAME(pvr_mem_malloc(2 * MIB));
}

MISTAKE(texture_of_each_frame_kept, "vram-leak", WARNING, "grown in 16 frames", 0)
{
    for (int frame = 0; frame < 18; frame++) {
        pvr_ptr_t block = BLAME(pvr_mem_malloc(128));
        pvr_txr_load(words_of(RED, 128), block, 128);
        SCENE(OP, textured(OP, LINEAR_565, 8, 8, block));
        wait_for_render();
        if (!wrong)
            pvr_mem_free(block);
    }
}

MISTAKE(undrawn_blocks_pile_up, "vram-leak", WARNING, "to 2304 bytes in 18 blocks", 0)
{
    /* The twin is a loading screen: it grows as long, and then stops. */
    for (int frame = 0; frame < (wrong ? 18 : 22); frame++) {
        if (frame < 18)
            BLAME(pvr_mem_malloc(128));
        pvr_scene_begin();
        pvr_scene_finish();
    }
}

MISTAKE(block_left_at_shutdown, "vram-leak", NOTE, "64 bytes in 1 block from", 0)
{
    pvr_ptr_t block = BLAME(pvr_mem_malloc(64));
    if (!wrong)
        pvr_mem_free(block);
    pvr_shutdown();
}

MISTAKE(freed_twice, "bad-free", ERROR, "block \"hero\" (64 bytes at", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(64);
    pvrsim_label(block, "hero");
    pvr_mem_free(block);
    BLAME(pvr_mem_free(wrong ? block : NULL));
}

MISTAKE(interior_pointer_freed, "bad-free", ERROR, "32 bytes into", 0)
{
    uint8_t *block = pvr_mem_malloc(64);
    BLAME(pvr_mem_free(wrong ? block + 32 : block));
}

MISTAKE(short_codebook_base_freed, "bad-free", ERROR, "1536 bytes before", 0)
{
    uint8_t *block = pvr_mem_malloc(1024);
    BLAME(pvr_mem_free(wrong ? block - 1536 : block));
}

MISTAKE(freed_after_reset, "bad-free", ERROR, "freed twice", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(64);
    if (wrong)
        pvr_mem_reset();
    BLAME(pvr_mem_free(block));
}

MISTAKE(main_memory_freed, "bad-free", ERROR, "not in texture memory", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(64);
    BLAME(pvr_mem_free(wrong ? words_of(0, 64) : block));
}

MISTAKE(allocated_before_init, "bad-free", ERROR, "no heap", OWN_INIT)
{
    if (!wrong)
        stage_init(NULL);
    BLAME(pvr_mem_malloc(64));
}

MISTAKE(sub_block_freed_twice, "bad-free", ERROR, "no live sub-block", 0)
{
    uint8_t *pool = pvr_mem_malloc(4096);
    pvrsim_sub_alloc(pool + 64, 64);
    pvrsim_sub_alloc(pool + 128, 64);
    pvrsim_sub_free(pool + 64);
    BLAME(pvrsim_sub_free(pool + (wrong ? 64 : 128)));
}

MISTAKE(drawn_after_free, "sample-invalid-memory", ERROR, "after it was freed", ALSO_LATE)
{
    pvr_ptr_t block = block_of(RED, 2048);
    if (wrong)
        pvr_mem_free(block);
    BLAME(SCENE(OP, textured(OP, LINEAR_565, 32, 32, block)));
}

MISTAKE(sub_block_drawn_after_free, "sample-invalid-memory", ERROR, "texture \"tile\"", 0)
{
    uint8_t *pool = pvr_mem_malloc(8192);
    pvrsim_sub_alloc(pool + 2048, 2048);
    pvrsim_label(pool + 2048, "tile");
    pvr_txr_load(words_of(RED, 2048), pool + 2048, 2048);
    if (wrong)
        pvrsim_sub_free(pool + 2048);
    BLAME(SCENE(OP, textured(OP, LINEAR_565, 32, 32, pool + 2048)));
}

MISTAKE(header_larger_than_block, "sample-invalid-memory", ERROR, "texel (0, 16) of", 0)
{
    pvr_ptr_t block = block_of(RED, wrong ? 1024 : 2048);
    block_of(GREEN, 2048);
    BLAME(SCENE(OP, textured(OP, LINEAR_565, 32, 32, block)));
}

MISTAKE(four_bit_texels_past_block, "sample-invalid-memory", ERROR, "outside its block of 480", 0)
{
    fill_palette(0, 16, RED);
    pvr_ptr_t block = block_of(0, wrong ? 480 : 512);
    BLAME(SCENE(OP, textured(OP, PVR_TXRFMT_PAL4BPP, 32, 32, block)));
}

MISTAKE(stale_header, "sample-invalid-memory", ERROR, "compiled for a block that has been", 0)
{
    pvr_ptr_t first = block_of(RED, 2048);
    pvr_poly_hdr_t header = *compiled(textured(OP, LINEAR_565, 32, 32, first));
    pvr_mem_free(first);
    pvr_ptr_t second = block_of(GREEN, 2048);
    assert_ptr_equal(first, second);
    if (!wrong)
        header = *compiled(textured(OP, LINEAR_565, 32, 32, second));
    begin(OP);
    BLAME(pvr_prim(&header, sizeof header));
    QUAD(0);
    pvr_scene_finish();
}

MISTAKE(drawn_from_no_block, "sample-invalid-memory", ERROR, "in no block", 0)
{
    uint8_t *block = block_of(RED, 2048);
    BLAME(SCENE(OP, textured(OP, LINEAR_565, 32, 32, wrong ? block + 65536 : block)));
}

MISTAKE(never_uploaded, "sample-invalid-memory", WARNING, "nothing has written it", 0)
{
    /* What the block's last owner wrote does not count, and zeros stored over zeros do. */
    pvr_mem_free(block_of(0, 2048));
    volatile uint16_t *block = pvr_mem_malloc(2048);
    for (int i = 0; !wrong && i < 1024; i++)
        block[i] = 0;
    BLAME(SCENE(OP, textured(OP, LINEAR_565, 32, 32, (pvr_ptr_t)block)));
}

MISTAKE(one_texel_never_written, "sample-invalid-memory", WARNING, "texel (5, 9) of", 0)
{
    volatile uint16_t *block = pvr_mem_malloc(2048);
    for (int i = 0; i < 1024; i++)
        if (!wrong || i != 9 * 32 + 5)
            block[i] = RED;
    BLAME(SCENE(OP, textured(OP, LINEAR_565, 32, 32, (pvr_ptr_t)block)));
}

static volatile uint16_t *dotted(volatile uint16_t *block, int step)
{
    for (int i = 0; i < 32 * 32; i += step)
        block[i] = WHITE;
    return block;
}

MISTAKE(dots_on_memory_that_init_cleared, "sample-invalid-memory", NOTE, "nothing has written", 0)
{
    void *block = (void *)dotted(pvr_mem_malloc(2048), wrong ? 7 : 1);
    BLAME(SCENE(OP, textured(OP, LINEAR_565, 32, 32, block)));
}

MISTAKE(dots_on_memory_of_an_earlier_block, "sample-invalid-memory", WARNING, "nothing has written",
        0)
{
    pvr_mem_free(block_of(RED, 2048));
    void *block = (void *)dotted(pvr_mem_malloc(2048), wrong ? 7 : 1);
    BLAME(SCENE(OP, textured(OP, LINEAR_565, 32, 32, block)));
}
