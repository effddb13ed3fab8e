/* The figures here were measured with KallistiOS's own allocator. */
#include "csv.h"
#include "harness.h"

#include <pvrsim/device.h>
#include <pvrsim/heap.h>

#define DEFAULT_BASE 0x27A900U

static pvrsim_heap *open_heap(uint32_t base)
{
    pvrsim_heap *heap = NULL;
    assert_int_equal(pvrsim_heap_create(base, PVRSIM_VRAM_SIZE, &heap), PVRSIM_OK);
    return heap;
}

TEST(empty_heaps_have_the_figures_of_kos)
{
    static const uint32_t rows[][3] = {
        { 0x27A900, 5789440, 5787612 }, { 0x267D00, 5866240, 5865436 },
        { 0x318500, 5143296, 5140444 }, { 0x158F00, 6975744, 6975452 },
        { 0x165000, 6926336, 6926268 }, { 0x3A6900, 4560640, 4558812 },
        { 0x2C9200, 5467648, 5464028 },
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        pvrsim_heap *heap = open_heap(rows[i][0]);
        uint32_t offset;
        assert_int_equal(pvrsim_heap_available(heap), rows[i][1]);
        assert_int_equal(pvrsim_heap_largest(heap), rows[i][2]);
        assert_int_equal(pvrsim_heap_alloc(heap, rows[i][2] + 1, &offset), PVRSIM_ERROR_VRAM_FULL);
        assert_int_equal(pvrsim_heap_alloc(heap, rows[i][2], &offset), PVRSIM_OK);
        pvrsim_heap_destroy(heap);
    }
}

TEST(a_sequence_gets_the_offsets_of_kos)
{
    enum {
        FREE = -1
    };
    static const int32_t steps[][3] = {
        { 131072, 0x27A920, 5658312 }, { 32768, 0x29A940, 5625512 }, { 2048, 0x2A2960, 5623432 },
        { 28, 0x2A3180, 5623400 },     { 29, 0x2A31A0, 5623336 },    { 0, 0x2A31E0, 5623304 },
        { FREE, 0x29A940, 5656104 },   { 8192, 0x29A940, 5647880 },  { 32768, 0x2A3200, 5615080 },
        { FREE, 0x27A920, 5746184 },   { 65536, 0x27A920, 5680616 }, { FREE, 0x2A3180, 5680648 },
        { 16, 0x2A3180, 5680616 },     { 6291456, 0, 5680616 },      { 524288, 0x2AB220, 5156296 },
    };
    pvrsim_heap *heap = open_heap(DEFAULT_BASE);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        uint32_t offset = 0;
        if (steps[i][0] == FREE) {
            assert_int_equal(pvrsim_heap_free(heap, steps[i][1]), PVRSIM_OK);
        } else {
            assert_int_equal(pvrsim_heap_alloc(heap, steps[i][0], &offset),
                             steps[i][1] ? PVRSIM_OK : PVRSIM_ERROR_VRAM_FULL);
            assert_int_equal(offset, steps[i][1]);
        }
        assert_int_equal(pvrsim_heap_available(heap), steps[i][2]);
    }
    pvrsim_heap_destroy(heap);
}

TEST(it_fills_up_where_kos_does)
{
    static const uint32_t rows[][2] = { { 2, 2783 }, { 8, 703 },  { 32, 176 },
                                        { 128, 44 }, { 512, 11 }, { 2048, 2 } };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        pvrsim_heap *heap = open_heap(DEFAULT_BASE);
        uint32_t count = 0, offset;
        while (pvrsim_heap_alloc(heap, rows[i][0] * 1024, &offset) == PVRSIM_OK)
            count++;
        assert_int_equal(count, rows[i][1]);
        pvrsim_heap_destroy(heap);
    }
}

static uint32_t allocate(pvrsim_heap *heap, uint32_t size)
{
    uint32_t offset = 0;
    assert_int_equal(pvrsim_heap_alloc(heap, size, &offset), PVRSIM_OK);
    return offset;
}

static void release(pvrsim_heap *heap, uint32_t offset)
{
    assert_int_equal(pvrsim_heap_free(heap, offset), PVRSIM_OK);
}

TEST(the_hole_freed_first_is_taken_first)
{
    const uint32_t megabyte = 1U << 20;
    pvrsim_heap *heap = open_heap(DEFAULT_BASE);
    uint32_t blocks[6], offset;
    for (uint32_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i] = allocate(heap, i == 2 || i == 4 ? megabyte / 8 : megabyte);
    release(heap, blocks[0]);
    release(heap, blocks[3]);
    assert_int_equal(allocate(heap, megabyte), blocks[0]);
    /* Had it taken the other, this would now leave two megabytes in one piece. */
    release(heap, blocks[1]);
    assert_int_equal(pvrsim_heap_alloc(heap, 2 * megabyte, &offset), PVRSIM_ERROR_VRAM_FULL);
    pvrsim_heap_destroy(heap);
}

TEST(tiny_blocks_wait_on_a_stack_until_a_large_request_merges_them)
{
    pvrsim_heap *heap = open_heap(DEFAULT_BASE);
    uint32_t blocks[12];
    for (uint32_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i] = allocate(heap, 32);
    for (uint32_t i = 0; i < 10; i++)
        release(heap, blocks[i]);
    assert_int_equal(allocate(heap, 32), blocks[9]);
    assert_int_equal(allocate(heap, 128), blocks[11] + 64);
    assert_int_equal(allocate(heap, 512), blocks[0]);
    pvrsim_heap_destroy(heap);
}

static void follow_trace(const char *path)
{
    static uint32_t offsets[4096];
    struct csv csv;
    csv_open(&csv, path);
    assert_non_null(strstr(csv.header.fields[0], "base=2599168 end=8388608"));
    REQUIRE(csv_next(&csv)); /* the names of the columns */
    pvrsim_heap *heap = open_heap(DEFAULT_BASE);
    for (uint32_t ids = 0; csv_next(&csv);) {
        REQUIRE(csv.row.count == 4 && ids + 1 < COUNT_OF(offsets));
        uint32_t operand = (uint32_t)strtol(csv.row.fields[1], NULL, 10);
        if (strcmp(csv.row.fields[0], "alloc") == 0) {
            offsets[++ids] = UINT32_MAX;
            bool fits = operand <= pvrsim_heap_largest(heap);
            assert_int_equal(pvrsim_heap_alloc(heap, operand, &offsets[ids]) == PVRSIM_OK, fits);
            assert_int_equal(offsets[ids], (uint32_t)strtol(csv.row.fields[2], NULL, 10));
        } else {
            REQUIRE(operand <= ids);
            release(heap, offsets[operand]);
        }
        assert_int_equal(pvrsim_heap_available(heap), strtol(csv.row.fields[3], NULL, 10));
    }
    pvrsim_heap_destroy(heap);
}

TEST(traces_of_kos_agree_in_every_offset_failure_and_free_figure)
{
    follow_trace("kos/heap/small.csv");
    follow_trace("kos/heap/textures.csv");
    follow_trace("kos/heap/mixed.csv");
}

/* Small heaps with odd ends fill often, and meet every case of the first growth. */
TEST(the_largest_size_is_granted_and_one_byte_more_is_not)
{
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        uint32_t base = 32 * random_below(&seed, 256), offsets[64] = { 0 }, offset;
        pvrsim_heap *heap = NULL;
        assert_int_equal(pvrsim_heap_create(base, base + 32 + random_below(&seed, 20000), &heap),
                         PVRSIM_OK);
        for (uint32_t step = round % 3 * 150; step > 0; step--) {
            uint32_t *slot = &offsets[random_below(&seed, COUNT_OF(offsets))];
            if (pvrsim_heap_free(heap, *slot) == PVRSIM_OK)
                *slot = 0;
            else
                pvrsim_heap_alloc(heap, random_below(&seed, 16U << random_below(&seed, 8)), slot);
        }
        uint32_t largest = pvrsim_heap_largest(heap);
        assert_int_equal(pvrsim_heap_alloc(heap, largest + round % 2, &offset),
                         largest && round % 2 == 0 ? PVRSIM_OK : PVRSIM_ERROR_VRAM_FULL);
        pvrsim_heap_destroy(heap);
    }
}

TEST(random_blocks_never_overlap_and_all_come_back)
{
    pvrsim_heap *heap = open_heap(DEFAULT_BASE);
    uint32_t offsets[200] = { 0 }, live = 0;
    uint64_t seed = 1;
    for (uint32_t step = 0; step < 5000; step++) {
        uint32_t *offset = &offsets[random_below(&seed, COUNT_OF(offsets))];
        if (*offset) {
            assert_int_equal(pvrsim_heap_free(heap, *offset + 1), PVRSIM_ERROR_NOT_A_BLOCK);
            assert_int_equal(pvrsim_heap_free(heap, *offset), PVRSIM_OK);
            assert_int_equal(pvrsim_heap_free(heap, *offset), PVRSIM_ERROR_NOT_A_BLOCK);
            *offset = 0;
            live--;
        } else {
            uint32_t size = random_below(&seed, 2U << random_below(&seed, 20)),
                     largest = pvrsim_heap_largest(heap);
            assert_int_equal(pvrsim_heap_alloc(heap, size, offset) == PVRSIM_OK, size <= largest);
            live += size <= largest;
        }
        uint32_t end = DEFAULT_BASE, seen = 0;
        for (uint32_t at = 0, size; pvrsim_heap_next_block(heap, at + 1, &at, &size);
             end = at + size, seen++)
            assert_true(at >= end + 4 && at + size <= PVRSIM_VRAM_SIZE);
        assert_int_equal(seen, live);
    }
    for (size_t i = 0; i < COUNT_OF(offsets); i++)
        pvrsim_heap_free(heap, offsets[i]);
    assert_int_equal(pvrsim_heap_available(heap), 5789440 - 24);
    pvrsim_heap_destroy(heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_heaps_have_the_figures_of_kos),
        cmocka_unit_test(a_sequence_gets_the_offsets_of_kos),
        cmocka_unit_test(it_fills_up_where_kos_does),
        cmocka_unit_test(the_hole_freed_first_is_taken_first),
        cmocka_unit_test(tiny_blocks_wait_on_a_stack_until_a_large_request_merges_them),
        cmocka_unit_test(traces_of_kos_agree_in_every_offset_failure_and_free_figure),
        cmocka_unit_test(the_largest_size_is_granted_and_one_byte_more_is_not),
        cmocka_unit_test(random_blocks_never_overlap_and_all_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
