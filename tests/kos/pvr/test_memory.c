/* The layout and heap figures were measured with KOS's own code on a 32-bit target. */
#include "draw.h"

static uint32_t offset_of(pvr_ptr_t block)
{
    return (uintptr_t)block - PVR_RAM_INT_BASE;
}

static uint32_t word_in_view32(uint32_t offset)
{
    uint32_t word;
    assert_int_equal(pvrsim_test_read_vram((void *)(PVR_RAM_BASE + offset), &word, 4), PVRSIM_OK);
    return word;
}

TEST(layouts_match_kos)
{
    static const struct {
        int mode, pixels;
        pvr_init_params_t params;
        uint32_t frame, base, available, largest;
    } rows[] = {
        /* clang-format off */
        { DM_640x480, PM_RGB565,  { { 16, 0, 16, 0,  0 }, 524288, 0, 0, 0, 3, 0 }, 0x0A7480, 0x27A900, 5789440, 5787612 },
        { DM_640x480, PM_RGB565,  { { 16, 0, 16, 0,  0 }, 524288, 0, 0, 0, 3, 1 }, 0x0A7480, 0x27A900, 5789440, 5787612 },
        { DM_640x480, PM_RGB565,  { {  0, 0, 32, 0,  0 }, 524288, 0, 0, 0, 2, 0 }, 0x09DE80, 0x267D00, 5866240, 5865436 },
        { DM_640x480, PM_RGB565,  { { 32, 0, 32, 0, 32 }, 655360, 0, 0, 0, 2, 0 }, 0x0F6280, 0x318500, 5143296, 5140444 },
        { DM_640x480, PM_RGB565,  { { 16, 0,  0, 0,  0 },  65536, 0, 0, 0, 0, 0 }, 0x016780, 0x158F00, 6975744, 6975452 },
        { DM_320x240, PM_RGB565,  { { 16, 0, 16, 0,  0 }, 524288, 0, 0, 0, 3, 0 }, 0x08A800, 0x165000, 6926336, 6926268 },
        { DM_640x480, PM_RGB0888, { { 16, 0, 16, 0,  0 }, 524288, 0, 0, 0, 3, 0 }, 0x0A7480, 0x3A6900, 4560640, 4558812 },
        { DM_640x480, PM_RGB565,  { { 16, 0, 16, 0,  0 }, 524288, 0, 1, 0, 3, 0 }, 0x0CE900, 0x2C9200, 5467648, 5464028 },
        /* clang-format on */
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        vid_set_mode(rows[i].mode, rows[i].pixels);
        assert_int_equal(pvr_init(&rows[i].params), 0);
        assert_int_equal(PVR_GET(PVR_FB_ADDR), rows[i].frame);
        assert_ptr_equal(pvr_get_front_buffer(), PVR_RAM_BASE + 2 * rows[i].frame);
        assert_ptr_equal(pvr_get_back_buffer(), PVR_RAM_BASE + 2 * rows[i].frame + 0x800000);
        assert_int_equal(pvr_mem_available(), rows[i].available);
        assert_null(pvr_mem_malloc(rows[i].largest + 1));
        assert_int_equal(offset_of(pvr_mem_malloc(rows[i].largest)), rows[i].base + 32);
        assert_int_equal(pvr_shutdown(), 0);
    }
}

TEST(blocks_are_placed_and_counted_as_by_kos)
{
    pvr_init_defaults();
    assert_int_equal(offset_of(pvr_mem_malloc(131072)), 0x27A920);
    pvr_ptr_t second = pvr_mem_malloc(32768);
    assert_int_equal(offset_of(second), 0x29A940);
    assert_int_equal(offset_of(pvr_mem_malloc(2048)), 0x2A2960);
    assert_int_equal(pvr_mem_available(), 5623432);
    pvr_mem_free(second);
    pvr_mem_free(NULL);
    assert_int_equal(offset_of(pvr_mem_malloc(8192)), 0x29A940);
    assert_findings(NULL, 0);

    pvr_mem_reset();
    assert_int_equal(pvr_mem_available(), 5789440);
}

TEST(a_bad_free_changes_nothing)
{
    pvr_init_defaults();
    uint8_t *block = pvr_mem_malloc(1024);
    size_t available = pvr_mem_available();
    pvr_mem_free(block + 32);
    pvr_mem_free(&available);
    assert_int_equal(pvr_mem_available(), available);
    assert_findings("bad-free", 2);
}

TEST(a_size_beyond_32_bits_fails)
{
    pvr_init_defaults();
    assert_null(pvr_mem_malloc(((size_t)1 << 32) + 64));
}

TEST(there_is_no_heap_outside_init)
{
    assert_int_equal(pvr_mem_available(), 0);
    assert_null(pvr_mem_malloc(32));
    assert_int_equal(pvr_shutdown(), -1);
    assert_int_equal(pvr_init_defaults(), 0);
    assert_int_equal(pvr_init_defaults(), -1);
    assert_int_equal(pvr_shutdown(), 0);
    assert_null(pvr_mem_malloc(32));
}

TEST(a_test_can_shrink_the_heap_and_fail_an_allocation)
{
    pvrsim_test_set(PVRSIM_TEST_HEAP_LIMIT, 65536);
    pvrsim_test_set(PVRSIM_TEST_FAIL_ALLOCATION, 2);
    pvr_init_defaults();
    assert_int_equal(pvr_mem_available(), 65536);
    assert_non_null(pvr_mem_malloc(32));
    assert_null(pvr_mem_malloc(32));
    assert_non_null(pvr_mem_malloc(32));
    assert_null(pvr_mem_malloc(65536));
}

TEST(init_refuses_what_cannot_work)
{
    const pvr_init_params_t huge = { .opb_sizes = { 16 }, .vertex_buf_size = 4 << 20 };
    assert_int_equal(pvr_init(&huge), -1);
    const pvr_init_params_t negative = { .opb_sizes = { 16 }, .opb_overflow_count = -1 };
    assert_int_equal(pvr_init(&negative), -1);

    vid_mode_t mode = *vid_mode;
    mode.width = 624;
    vid_set_mode_ex(&mode);
    assert_int_equal(pvr_init_defaults(), -1);
}

TEST(init_clears_both_views)
{
    volatile uint32_t *view64 = (uint32_t *)(PVR_RAM_INT_BASE + 0x700000);
    volatile uint32_t *view32 = (uint32_t *)(PVR_RAM_BASE + 0x300000);
    *view64 = 1;
    *view32 = 2;
    pvr_init_defaults();
    assert_int_equal(*view64, 0);
    assert_int_equal(*view32, 0);
}

TEST(the_region_array_goes_column_by_column_after_a_dummy)
{
    pvr_init_defaults();
    /* 512 KB of vertices, four times 38,400 bytes of bins, and 72 zero bytes. */
    const uint32_t array = 0x80000 + 4 * 38400 + 72;
    static const uint32_t entries[][7] = {
        { 0, 0x10000000, 0x80000000, 0x80000000, 0x80000000, 0x80000000, 0x80000000 },
        { 1, 0x00000000, 0x00080000, 0x80000000, 0x00084B00, 0x80000000, 0x80000000 },
        { 2, 0x00000100, 0x00080500, 0x80000000, 0x00085000, 0x80000000, 0x80000000 },
        { 300, 0x80000E4C, 0x00084AC0, 0x80000000, 0x000895C0, 0x80000000, 0x80000000 },
    };
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        for (uint32_t word = 0; word < 6; word++)
            assert_int_equal(word_in_view32(array + 24 * entries[i][0] + 4 * word),
                             entries[i][1 + word]);
    assert_int_equal(word_in_view32(0x400000 + array + 28), 0x00480000);

    pvr_set_presort_mode(true);
    assert_int_equal(word_in_view32(array + 48), 0x20000100);
    assert_int_equal(word_in_view32(0x400000 + array + 48), 0x00000100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRESH_TEST(layouts_match_kos),
        FRESH_TEST(blocks_are_placed_and_counted_as_by_kos),
        FRESH_TEST(a_bad_free_changes_nothing),
        FRESH_TEST(a_size_beyond_32_bits_fails),
        FRESH_TEST(there_is_no_heap_outside_init),
        FRESH_TEST(a_test_can_shrink_the_heap_and_fail_an_allocation),
        FRESH_TEST(init_refuses_what_cannot_work),
        FRESH_TEST(init_clears_both_views),
        FRESH_TEST(the_region_array_goes_column_by_column_after_a_dummy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
