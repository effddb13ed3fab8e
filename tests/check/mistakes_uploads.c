/* Transfers, library calls and stores that write video memory. */
#include "mistakes.h"

#include <unistd.h>

#define MIB (1024 * 1024)

MISTAKE(four_bytes_a_texel, "upload-overrun", ERROR, "4096 bytes, which is 2048 past the end", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(2048);
    pvr_mem_malloc(4096);
    BLAME(pvr_txr_load(words_of(RED, 4096), block, wrong ? 4096 : 2048));
}

MISTAKE(wrong_depth_flag, "upload-overrun", ERROR, "pvr_txr_load_ex writes 2048 bytes", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(1024);
    uint32_t depth = wrong ? PVR_TXRLOAD_16BPP : PVR_TXRLOAD_8BPP;
    BLAME(pvr_txr_load_ex(words_of(0, 2048), block, 32, 32, depth));
}

MISTAKE(count_rounded_but_not_block, "upload-overrun", ERROR, "28 past the end", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(wrong ? 100 : 128);
    BLAME(pvr_txr_load(words_of(RED, 128), block, 128));
}

MISTAKE(store_loop_one_too_long, "upload-overrun", ERROR, "at byte 2048 of", 0)
{
    volatile uint16_t *block = pvr_mem_malloc(2048);
    pvr_mem_malloc(2048);
    for (int i = 0; i < (wrong ? 1025 : 1024); i++)
        BLAME(block[i] = RED);
}

MISTAKE(store_to_freed_block, "upload-overrun", ERROR, "has been freed", 0)
{
    volatile uint32_t *block = pvr_mem_malloc(2048);
    if (wrong)
        pvr_mem_free((pvr_ptr_t)block);
    BLAME(block[7] = 1);
}

MISTAKE(memcpy_past_block, "upload-overrun", ERROR, "memcpy writes 68 bytes", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(64);
    BLAME(memcpy(block, words_of(RED, 68), wrong ? 68 : 64));
}

MISTAKE(upload_past_sub_block, "upload-overrun", ERROR, "the sub-block of 64 bytes", 0)
{
    uint8_t *pool = pvr_mem_malloc(4096);
    pvrsim_sub_alloc(pool, 64);
    pvrsim_sub_alloc(pool + 64, 64);
    BLAME(pvr_txr_load(words_of(RED, 96), pool, wrong ? 96 : 64));
}

MISTAKE(store_past_sub_block, "upload-overrun", ERROR, "the sub-block of 64 bytes", 0)
{
    volatile uint16_t *pool = pvr_mem_malloc(4096);
    pvrsim_sub_alloc((void *)pool, 64);
    BLAME(pool[wrong ? 32 : 31] = RED);
}

MISTAKE(upload_to_driver_buffers, "upload-overrun", ERROR, "vertex buffers", 0)
{
    pvr_ptr_t block = wrong ? (pvr_ptr_t)(PVR_RAM_INT_BASE + 4096) : pvr_mem_malloc(64);
    BLAME(pvr_txr_load(words_of(RED, 64), block, 64));
}

MISTAKE(dma_past_block, "upload-overrun", ERROR, "pvr_txr_load_dma writes", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(64);
    BLAME(pvr_txr_load_dma(words_of(RED, 96), block, wrong ? 96 : 64, false, NULL, NULL));
    pvr_dma_ready();
}

MISTAKE(mip_chain_not_rounded, "upload-truncated", ERROR, "drops the last 16", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(192);
    BLAME(pvr_txr_load(words_of(RED, 192), block, wrong ? 176 : 192));
}

MISTAKE(dma_count_not_rounded, "upload-truncated", ERROR, "copies nothing", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(192);
    BLAME(pvr_txr_load_dma(words_of(RED, 192), block, wrong ? 176 : 192, true, NULL, NULL));
}

MISTAKE(prim_given_a_pointers_size, "upload-truncated", ERROR, "pvr_prim is given 8 bytes", 0)
{
    begin(OP);
    BLAME(pvr_prim(compiled(plain(OP)), wrong ? 8 : 32));
    QUAD(0);
    pvr_scene_finish();
}

MISTAKE(destination_off_a_block, "misaligned-transfer", ERROR, "lands 16 bytes early", 0)
{
    uint8_t *block = pvr_mem_malloc(256);
    BLAME(sq_cpy(block + (wrong ? 48 : 64), words_of(RED, 64), 64));
}

MISTAKE(queue_source_off_a_word, "misaligned-transfer", ERROR, "not aligned to 4", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(64);
    BLAME(pvr_txr_load((uint8_t *)words_of(RED, 68) + (wrong ? 2 : 4), block, 64));
}

MISTAKE(dma_source_from_malloc, "misaligned-transfer", ERROR, "not aligned to 32", 0)
{
    const uint8_t *source = (uint8_t *)words_of(RED, 96) + (wrong ? 8 : 32);
    pvr_ptr_t block = pvr_mem_malloc(64);
    BLAME(pvr_txr_load_dma(source, block, 64, true, NULL, NULL));
}

MISTAKE(prim_data_off_8_bytes, "misaligned-transfer", ERROR, "not aligned to 8", 0)
{
    uint8_t *copy = (uint8_t *)words_of(0, 64) + (wrong ? 4 : 8);
    memcpy(copy, compiled(plain(OP)), 32);
    begin(OP);
    BLAME(pvr_prim(copy, 32));
    QUAD(0);
    pvr_scene_finish();
}

MISTAKE(byte_stores, "narrow-vram-access", ERROR, "a single byte", 0)
{
    uint8_t *block = pvr_mem_malloc(1024);
    for (int i = 0; wrong && i < 1024; i++)
        BLAME(block[i] = (uint8_t)i);
    for (int i = 0; !wrong && i < 512; i++)
        ((uint16_t *)block)[i] = (uint16_t)i;
}

MISTAKE(byte_store_to_frame_buffer, "narrow-vram-access", ERROR, "to video memory", 0)
{
    if (wrong)
        BLAME(((volatile uint8_t *)vram_s)[10] = 1);
    else
        vram_s[5] = 1;
}

MISTAKE(wide_store, "narrow-vram-access", WARNING, "64-bit", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(64);
    if (wrong)
        BLAME(*(volatile uint64_t *)block = 1);
    else
        *(volatile uint32_t *)block = 1;
}

MISTAKE(memcpy_of_ragged_length, "narrow-vram-access", ERROR, "not a multiple of 4", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(64);
    BLAME(memcpy(block, words_of(RED, 64), wrong ? 62 : 60));
}

MISTAKE(short_memcpy, "narrow-vram-access", ERROR, "so short", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(64);
    BLAME(memcpy(block, words_of(RED, 64), wrong ? 8 : 12));
}

MISTAKE(memmove_from_odd_address, "narrow-vram-access", ERROR, "odd address", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(64);
    BLAME(memmove(block, (uint8_t *)words_of(RED, 68) + (wrong ? 1 : 4), 64));
}

MISTAKE(memcpy_aligned_to_2, "narrow-vram-access", WARNING, "may store", 0)
{
    uint8_t *block = pvr_mem_malloc(128);
    BLAME(memcpy(block + (wrong ? 2 : 4), words_of(RED, 64), 64));
}

static FILE *file_of(size_t bytes)
{
    FILE *file = tmpfile();
    REQUIRE(file);
    assert_int_equal(fwrite(words_of(RED, bytes), 1, bytes, file), bytes);
    rewind(file);
    return file;
}

/* Both ask for more than the block holds, and only what the file has is judged. */
MISTAKE(fread_of_ragged_file, "narrow-vram-access", ERROR, "fread of 63 bytes", 0)
{
    FILE *file = file_of(wrong ? 63 : 64);
    uint16_t *block = pvr_mem_malloc(64);
    size_t items = BLAME(fread(block, 2, 4096, file));
    assert_int_equal(items, wrong ? 31 : 32);
    assert_int_equal(block[30], RED);
    fclose(file);
}

MISTAKE(read_of_ragged_file, "narrow-vram-access", ERROR, "read of 62 bytes", 0)
{
    FILE *file = file_of(wrong ? 62 : 64);
    uint16_t *block = pvr_mem_malloc(64);
    ssize_t bytes = BLAME(read(fileno(file), block, 4096));
    assert_int_equal(bytes, wrong ? 62 : 64);
    assert_int_equal(block[30], RED);
    fclose(file);
}

MISTAKE(memset_changes_bytes, "narrow-vram-access", WARNING, "memset", 0)
{
    uint16_t *block = pvr_mem_malloc(64);
    if (wrong)
        BLAME(memset(block, 0xFF, 64));
    else
        pvr_sq_set32(block, 0xFFFFFFFF, 64, PVR_DMA_VRAM64);
    assert_int_equal(block[31], 0xFFFF);
}

MISTAKE(memset_changes_nothing, "narrow-vram-access", NOTE, "hold the value already", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(2048);
    if (wrong)
        BLAME(memset(block, 0, 2048));
    else
        pvr_sq_set32(block, 0, 2048, PVR_DMA_VRAM64);
    SCENE(OP, textured(OP, LINEAR_565, 32, 32, block));
}

MISTAKE(flush_without_lock, "queue-not-locked", WARNING, "no lock", 0)
{
    uint32_t *queue = sq_lock(pvr_mem_malloc(32));
    if (wrong)
        sq_unlock();
    BLAME(sq_flush(queue));
    if (!wrong)
        sq_unlock();
}

MISTAKE(upload_to_main_memory, "not-a-texture-address", ERROR, "in main memory", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(64);
    void *image = words_of(RED, 64);
    BLAME(pvr_txr_load(wrong ? block : image, wrong ? image : block, 64));
}

MISTAKE(dma_to_the_c_heap, "not-a-texture-address", ERROR, "in main memory", 0)
{
    void *main_memory = aligned_alloc(32, 64), *block = wrong ? main_memory : pvr_mem_malloc(64);
    BLAME(pvr_txr_load_dma(words_of(RED, 64), block, 64, true, NULL, NULL));
    free(main_memory);
}

MISTAKE(inverted_indices, "loader-trap", WARNING, "INVERT_Y", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(2048);
    uint32_t depth = wrong ? PVR_TXRLOAD_8BPP : PVR_TXRLOAD_16BPP;
    BLAME(pvr_txr_load_ex(words_of(0, 2048), block, 32, 32, depth | PVR_TXRLOAD_INVERT_Y));
}

MISTAKE(over_a_mebibyte_at_once, "loader-trap", WARNING, "after the first MiB", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(2 * MIB);
    BLAME(pvr_txr_load(words_of(0, 0), block, wrong ? MIB + 32 : MIB));
}

MISTAKE(call_that_only_asserts, "bad-call", ERROR, "pvr_list_flush", 0)
{
    begin(OP);
    BLAME(wrong ? pvr_list_flush(OP) : pvr_list_finish());
    pvr_scene_finish();
}

MISTAKE(loop_that_fills_bytes, "narrow-vram-access", WARNING, "this loop fills bytes", 0)
{
    volatile uint8_t *block = pvr_mem_malloc(128);
    for (int i = 0; wrong && i < 128; i++)
        BLAME(block[i] = 0xFF);
    *(volatile uint16_t *)block = RED;
}

MISTAKE(loop_that_stores_different_bytes, "narrow-vram-access", ERROR, "a single byte", 0)
{
    volatile uint8_t *block = pvr_mem_malloc(128);
    for (int i = 0; wrong && i < 128; i++)
        BLAME(block[i] = i < 127 ? 0xFF : 0);
}
