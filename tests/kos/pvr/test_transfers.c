#include "draw.h"

#include <errno.h>
#include <sys/mman.h>

#define MIB (1024 * 1024)

static alignas(32) uint8_t source[2 * MIB + 32];
static const uint8_t zeros[64];

static uint8_t *start(size_t size)
{
    pvr_init_defaults();
    uint8_t *block = pvr_mem_malloc(size);
    REQUIRE(block);
    return block;
}

static int fill_source(void **state __attribute__((unused)))
{
    uint64_t seed = 1;
    random_fill(&seed, source, sizeof source);
    return 0;
}

TEST(a_load_rounds_up_to_a_word_and_loses_the_tail)
{
    uint8_t *block = start(256);
    pvr_txr_load(source, block, 60);
    assert_memory_equal(block, source, 32);
    assert_memory_equal(block + 32, zeros, 32);
    assert_findings("upload-truncated", 1);

    pvr_txr_load(source, block, 61);
    assert_memory_equal(block, source, 61);
}

TEST(a_destination_loses_its_low_bits)
{
    uint8_t *block = start(256);
    assert_ptr_equal(sq_cpy(block + 40, source, 32), block + 40);
    assert_memory_equal(block + 32, source, 32);
    assert_findings("misaligned-transfer", 1);
}

TEST(a_load_over_one_mebibyte_is_whole_and_reported)
{
    uint8_t *block = start(2 * MIB);
    sq_fast_cpy(sq_lock(block), source + 32, 2 * MIB / 32);
    sq_unlock();
    assert_memory_equal(block, source + 32, 2 * MIB);
    assert_findings(NULL, 0);

    pvr_txr_load(source, block, 2 * MIB);
    assert_memory_equal(block, source, 2 * MIB);
    assert_findings("loader-trap", 1);
}

TEST(loads_stay_inside_vram)
{
    pvr_init_defaults();
    pvr_txr_load(source, NULL, 32);
    assert_memory_equal((void *)PVR_RAM_INT_BASE, source, 32);

    uint8_t *last = (uint8_t *)PVR_RAM_INT_TOP - 32;
    pvr_txr_load(source, last, 4096);
    assert_memory_equal(last, source, 32);
    pvr_txr_load_ex(source, last, 64, 64, PVR_TXRLOAD_16BPP);
    pvr_txr_load_ex(source, NULL, 64, 64, PVR_TXRLOAD_16BPP);
    assert_memory_equal((void *)PVR_RAM_INT_BASE, source, 32);
}

TEST(fills_repeat_a_byte_a_half_or_a_word)
{
    uint32_t *words = (uint32_t *)start(256);
    sq_set(words, 0x1234, 160);
    sq_set16(words + 8, 0x123456, 32);
    pvr_sq_set32(words + 16, 0x12345678, 32, PVR_DMA_VRAM64);
    sq_clr(words + 24, 32);
    static const uint32_t expected[] = { 0x34343434, 0x34563456, 0x12345678, 0, 0x34343434, 0 };
    for (size_t i = 0; i < 8 * COUNT_OF(expected); i++)
        assert_int_equal(words[i], expected[i / 8]);
}

TEST(the_32_bit_path_interleaves_the_banks)
{
    pvr_init_defaults();
    pvr_sq_load((void *)0x700000, source, 32, PVR_DMA_VRAM32);
    assert_memory_equal((void *)(PVR_RAM_BASE + 0x700000), source, 32);
    for (size_t i = 0; i < 8; i++)
        assert_memory_equal((void *)(PVR_RAM_INT_BASE + 0x600004 + 8 * i), source + 4 * i, 4);
}

static void queue_block(uint32_t *queue, const void *block)
{
    memcpy(queue, block, 32);
    sq_flush(queue + 3);
}

TEST(the_innermost_lock_aims_the_queues)
{
    uint8_t *block = start(256);
    uint32_t *outer = sq_lock(block);
    assert_ptr_equal(outer, SQ_MASK_DEST(block));

    void *view32 = (void *)(PVR_TA_TEX_MEM_32 + 0x700000);
    queue_block(sq_lock(view32), source);
    sq_unlock();
    queue_block(outer + 8, source + 32);
    sq_unlock();

    assert_memory_equal((void *)(PVR_RAM_BASE + 0x700000), source, 32);
    assert_memory_equal(block + 32, source + 32, 32);
    assert_findings("queue-not-locked", 0);
    queue_block(outer, source);
    assert_findings("queue-not-locked", 1);
}

TEST(the_queues_reach_main_memory_across_any_boundary)
{
    const size_t window = 64 * MIB;
    uint8_t *memory = malloc(window + 128);
    REQUIRE(memory);
    uint8_t *boundary = memory + 32 + (window - (uintptr_t)(memory + 32) % window) % window;
    sq_lock(boundary - 32);
    uint32_t *queue = SQ_MASK_DEST(boundary - 32);
    queue_block(queue, source);
    queue_block(queue + 8, source + 32);
    sq_unlock();
    assert_memory_equal(boundary - 32, source, 64);

    sq_set32(boundary - 32, 0, 64);
    assert_memory_equal(boundary - 32, zeros, 64);
    free(memory);
}

TEST(a_heap_at_the_consoles_addresses_is_still_main_memory)
{
    /* The 64-bit path, the TA, and the same with other high bits. */
    static const uintptr_t places[] = { 0x04010000, 0x10010000, 0x25010000, 0x31010000 };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        uint8_t *page = mmap((void *)places[i], 4096, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
        REQUIRE(page == (void *)places[i]);
        sq_cpy(page, source, 32);
        queue_block(sq_lock(page + 32), source + 32);
        sq_unlock();
        assert_memory_equal(page, source, 64);
        munmap(page, 4096);
    }
}

/* Bit by bit, with none of the library's arithmetic. */
static uint32_t twiddled(uint32_t x, uint32_t y, uint32_t square)
{
    uint32_t number = (x / square + y / square) * square * square;
    for (uint32_t bit = 1; bit < square; bit *= 2)
        number += (y & bit) * bit + (x & bit) * bit * 2;
    return number;
}

static uint32_t texel_at(const uint8_t *bytes, uint32_t number, uint32_t bits)
{
    const uint8_t *at = bytes + number * bits / 8;
    return bits == 16 ? at[0] + 256U * at[1] : bits == 8 ? *at : number % 2 ? *at / 16U : *at % 16U;
}

static void check_twiddler(uint8_t *block, uint32_t width, uint32_t height, uint32_t depth,
                           bool invert)
{
    uint32_t bits = 2U << depth;
    pvr_txr_load_ex(source, block, width, height, depth | (invert ? PVR_TXRLOAD_INVERT_Y : 0));
    for (uint32_t y = 0; y < height; y++) {
        /* KOS's inverted rows of 8 run 6 7 4 5 2 3 0 1 below 16 bits. */
        uint32_t from = !invert ? y : bits == 16 ? height - 1 - y : height - 2 - y / 2 * 2 + y % 2;
        for (uint32_t x = 0; x < width; x++)
            assert_int_equal(texel_at(block, twiddled(x, y, width < height ? width : height), bits),
                             texel_at(source, from * width + x, bits));
    }
}

TEST(the_twiddler_makes_runs_of_squares)
{
    uint8_t *block = start(65536);
    static const uint32_t sizes[][2] = { { 8, 8 }, { 128, 128 }, { 1024, 8 }, { 16, 1024 } };
    for (uint32_t depth = PVR_TXRLOAD_4BPP; depth <= PVR_TXRLOAD_16BPP; depth++)
        for (size_t i = 0; i < COUNT_OF(sizes); i++)
            check_twiddler(block, sizes[i][0], sizes[i][1], depth, false);
    check_twiddler(block, 16, 32, PVR_TXRLOAD_16BPP, true);
    assert_findings(NULL, 0);

    check_twiddler(block, 16, 32, PVR_TXRLOAD_4BPP, true);
    check_twiddler(block, 32, 8, PVR_TXRLOAD_8BPP, true);
    assert_true(pvrsim_test_count_findings("loader-trap") > 0);
}

TEST(the_twiddler_scatters_a_bad_size_as_kos_does)
{
    const uint16_t *block = (uint16_t *)start(MIB);
    static uint16_t ones[640 * 480];
    memset(ones, 1, sizeof ones);
    pvr_txr_load_ex(ones, (void *)block, 640, 480, PVR_TXRLOAD_16BPP);
    size_t end = MIB / 2;
    while (end && !block[end - 1])
        end--;
    assert_int_equal(2 * end, 978944);
    assert_findings("bad-texture-size", 1);
}

TEST(an_image_is_twiddled_unless_it_says_that_it_is)
{
    uint8_t *block = start(256);
    kos_img_t image = { source, 16, 16, KOS_IMG_FMT(KOS_IMG_FMT_PAL8BPP, 0), 256 };
    pvr_txr_load_kimg(&image, block, PVR_TXRLOAD_16BPP);
    assert_memory_equal(block, ((uint8_t[]){ source[0], source[16], source[1], source[17] }), 4);

    image.fmt = KOS_IMG_FMT(KOS_IMG_FMT_PAL8BPP, PVR_TXRLOAD_FMT_TWIDDLED);
    static const uint32_t ways[] = { 0, PVR_TXRLOAD_SQ, PVR_TXRLOAD_DMA | PVR_TXRLOAD_NONBLOCK };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        sq_clr(block, 256);
        pvr_txr_load_kimg(&image, block, ways[i]);
        assert_memory_equal(block, source, 256);
    }
    assert_findings(NULL, 0);

    sq_clr(block, 256);
    pvr_txr_load_kimg(&image, block, PVR_TXRLOAD_DMA);
    assert_memory_equal(block, zeros, sizeof zeros);
}

TEST(dma_refuses_a_ragged_source_or_count)
{
    uint8_t *block = start(256);
    assert_int_equal(pvr_txr_load_dma(source + 8, block, 64, true, NULL, NULL), -1);
    assert_int_equal(errno, EFAULT);
    assert_int_equal(pvr_txr_load_dma(source, block, 48, true, NULL, NULL), -1);
    assert_memory_equal(block, zeros, sizeof zeros);
    assert_findings("misaligned-transfer", 1);
    assert_findings("upload-truncated", 1);
}

TEST(dma_lands_when_the_program_gives_it_time)
{
    uint8_t *block = start(256);
    assert_int_equal(pvr_txr_load_dma(source, block, 64, false, NULL, NULL), 0);
    assert_memory_equal(block, zeros, 64);
    assert_true(pvr_dma_ready());
    assert_memory_equal(block, source, 64);

    assert_int_equal(pvr_txr_load_dma(source + 64, block, 64, false, NULL, NULL), 0);
    thd_sleep(1);
    assert_memory_equal(block, source + 64, 64);
    assert_findings(NULL, 0);
}

TEST(a_busy_channel_refuses_once)
{
    uint8_t *block = start(256);
    assert_int_equal(pvr_txr_load_dma(source, block, 64, false, NULL, NULL), 0);
    assert_int_equal(pvr_txr_load_dma(source + 64, block + 64, 64, true, NULL, NULL), -1);
    assert_int_equal(errno, EINPROGRESS);
    assert_memory_equal(block + 64, zeros, 64);
    assert_findings("dma-in-flight", 1);

    assert_int_equal(pvr_txr_load_dma(source + 64, block + 64, 64, true, NULL, NULL), 0);
    assert_memory_equal(block, source, 128);
}

struct chain {
    uint8_t *block;
    size_t done, size;
};

static void send_next(void *data)
{
    struct chain *chain = data;
    if (chain->done == chain->size)
        return;
    size_t at = chain->done;
    chain->done += 32;
    assert_int_equal(pvr_txr_load_dma(source + at, chain->block + at, 32, false, send_next, chain),
                     0);
}

TEST(callbacks_may_start_the_next_transfer)
{
    struct chain chain = { start(65536), 0, 65536 };
    send_next(&chain);
    assert_memory_equal(chain.block, source, chain.size);
    assert_findings(NULL, 0);
}

TEST(the_yuv_converter_takes_queues_and_dma)
{
    uint8_t *block = start(1024);
    PVR_SET(PVR_YUV_ADDR, (uintptr_t)block & 0xFFFFFF);
    PVR_SET(PVR_YUV_CFG, 1);
    pvr_sq_load(NULL, source, 416, PVR_DMA_YUV);
    pvr_dma_yuv_conv(source + 416, 352, true, NULL, NULL);
    assert_int_equal(PVR_GET(PVR_YUV_STAT), 2);
    for (size_t i = 0; i < 2; i++) {
        const uint8_t *in = source + 384 * i;
        assert_memory_equal(block + 32 * i, ((uint8_t[]){ in[0], in[128], in[64], in[129] }), 4);
    }
    assert_findings(NULL, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRESH_TEST(a_load_rounds_up_to_a_word_and_loses_the_tail),
        FRESH_TEST(a_destination_loses_its_low_bits),
        FRESH_TEST(a_load_over_one_mebibyte_is_whole_and_reported),
        FRESH_TEST(loads_stay_inside_vram),
        FRESH_TEST(fills_repeat_a_byte_a_half_or_a_word),
        FRESH_TEST(the_32_bit_path_interleaves_the_banks),
        FRESH_TEST(the_innermost_lock_aims_the_queues),
        FRESH_TEST(the_queues_reach_main_memory_across_any_boundary),
        FRESH_TEST(a_heap_at_the_consoles_addresses_is_still_main_memory),
        FRESH_TEST(the_twiddler_makes_runs_of_squares),
        FRESH_TEST(the_twiddler_scatters_a_bad_size_as_kos_does),
        FRESH_TEST(an_image_is_twiddled_unless_it_says_that_it_is),
        FRESH_TEST(dma_refuses_a_ragged_source_or_count),
        FRESH_TEST(dma_lands_when_the_program_gives_it_time),
        FRESH_TEST(a_busy_channel_refuses_once),
        FRESH_TEST(callbacks_may_start_the_next_transfer),
        FRESH_TEST(the_yuv_converter_takes_queues_and_dma),
    };
    return cmocka_run_group_tests(tests, fill_source, NULL);
}
