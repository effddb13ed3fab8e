#include "trace/world.h"

#include "harness.h"
#include "recording.h"

static struct failure failure;

#define APPLY(kind, ...) \
    world_apply(&world, &(struct record){ .type = RECORD_##kind, __VA_ARGS__ }, &failure)

static struct world world;

static int clear_world(void **state)
{
    (void)state;
    world_clear(&world);
    return 0;
}

static const char *label_at(uint32_t offset)
{
    const struct block *block = world_block_at(&world, offset);
    return block ? block->label : "(none)";
}

TEST(a_byte_belongs_to_its_innermost_block)
{
    assert_succeeds(APPLY(ALLOC, .block = { 1024, 1024, .label = "pool" }));
    assert_succeeds(APPLY(ALLOC, .block = { 512, 0, .label = "empty" }));
    assert_succeeds(APPLY(ALLOC, .block = { 1088, 64, .sub = true }));
    assert_succeeds(APPLY(LABEL, .block = { 1100, .sub = true, .label = "hero" }));
    assert_string_equal(label_at(512), "empty");
    assert_string_equal(label_at(1023), "(none)");
    assert_string_equal(label_at(1087), "pool");
    assert_string_equal(label_at(1151), "hero");
    assert_string_equal(label_at(2047), "pool");
    assert_string_equal(label_at(2048), "(none)");
}

TEST(freeing_a_block_takes_what_was_in_it)
{
    assert_succeeds(APPLY(ALLOC, .block = { 1024, 1024, .label = "pool" }));
    assert_succeeds(APPLY(ALLOC, .block = { 1088, 64, .sub = true }));
    assert_succeeds(APPLY(UPLOAD, .upload = { .offset = 1088, .size = 64 }));
    assert_succeeds(APPLY(FREE, .block.offset = 1056));
    assert_string_equal(label_at(1024), "pool");
    assert_non_null(world_upload_at(&world, 1100));

    assert_succeeds(APPLY(FREE, .block.offset = 1024));
    assert_string_equal(label_at(1100), "(none)");
    assert_null(world_upload_at(&world, 1100));
}

TEST(an_upload_replaces_those_it_overlaps)
{
    for (uint32_t i = 0; i < 4; i++)
        assert_succeeds(APPLY(UPLOAD, .upload = { 64 * i, 64, .frame = 1 }));
    assert_succeeds(APPLY(UPLOAD, .upload = { 96, 64, .frame = 2 }));
    assert_int_equal(count_uploads(&world), 3);
    assert_int_equal(world_upload_at(&world, 63)->frame, 1);
    assert_int_equal(world_upload_at(&world, 96)->frame, 2);
    assert_null(world_upload_at(&world, 160));
}

TEST(a_files_texture_names_a_block_that_it_fills_unless_the_program_has)
{
    assert_succeeds(APPLY(ALLOC, .block = { 1024, 1024, .label = "" }));
    assert_succeeds(APPLY(UPLOAD, .upload = { 1024, 256, TRANSFER_DMA, .site = 7 }));
    assert_succeeds(APPLY(TEXTURE_FILE, .upload = { 1024, 256, .name = "part.pvr" }));
    assert_string_equal(label_at(1024), "");
    assert_string_equal(world_upload_at(&world, 1024)->name, "part.pvr");
    assert_int_equal(world_upload_at(&world, 1024)->site, 7);

    assert_succeeds(APPLY(TEXTURE_FILE, .upload = { 1024, 1000, .name = "day.pvr" }));
    assert_succeeds(APPLY(TEXTURE_FILE, .upload = { 1024, 1000, .name = "night.pvr" }));
    assert_string_equal(label_at(1024), "night.pvr");
    assert_succeeds(APPLY(LABEL, .block = { 1024, .label = "sky" }));
    assert_succeeds(APPLY(TEXTURE_FILE, .upload = { 1024, 1000, .name = "day.pvr" }));
    assert_string_equal(label_at(1024), "sky");
}

static uint32_t live_items;

static void count_disposal(void *item)
{
    (void)item;
    live_items--;
}

/* The span covers the end of VRAM, and the edges of pages. */
TEST(ranges_agree_with_a_plain_array_and_free_each_item_once)
{
    enum {
        SPAN = 3 * 4096,
        FIRST = PVRSIM_VRAM_SIZE - SPAN
    };
    static void *expected[SPAN];
    struct ranges ranges = { 0 };
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        uint32_t at = random_below(&seed, SPAN / 8) * 8 + (round % 5 == 0);
        uint32_t size = 8 * random_below(&seed, round % 50 ? 12 : 1200);
        void *item = ranges_hold_item(expected[random_below(&seed, SPAN)]);
        if (round % 3 == 0) {
            ranges_drop_item(item);
            item = ranges_create_item(1, count_disposal);
            live_items++;
        }
        REQUIRE(ranges_set(&ranges, FIRST + at, size, item));
        ranges_drop_item(item);
        for (uint32_t i = at; i < at + size && i < SPAN; i++)
            expected[i] = item;
        for (uint32_t i = 0; round % 100 == 99 && i < SPAN; i++)
            assert_ptr_equal(ranges_at(&ranges, FIRST + i), expected[i]);
    }
    assert_null(ranges_first(&ranges, 0, FIRST));
    assert_null(ranges_at(&ranges, PVRSIM_VRAM_SIZE));
    ranges_clear(&ranges);
    assert_int_equal(live_items, 0);
}

TEST(a_repeated_finding_is_counted_once)
{
    assert_succeeds(APPLY(FINDING, .finding = { 4, "b", FINDING_ERROR, .count = 1 }));
    assert_succeeds(APPLY(FINDING, .finding = { 2, "a", FINDING_NOTE, .count = 1 }));
    assert_succeeds(APPLY(FINDING, .finding = { 4, "b", FINDING_ERROR, .count = 9 }));
    assert_int_equal(world_count_findings(&world, FINDING_ERROR), 1);
    assert_int_equal(world_finding(&world, 4)->count, 9);
    assert_string_equal(world.findings.items[0].rule, "a");
    assert_null(world_finding(&world, 3));
}

TEST(records_that_contradict_the_stream_are_refused)
{
    assert_fails_with(APPLY(SITE, .site.id = 2), "site 2 follows site 0");
    assert_fails_with(APPLY(PRESENT, .picture.frame = 2), "frame 2 follows frame 0");
    assert_int_equal(world.frames, 0);
    assert_string_equal(world_site(&world, 2).file, "");
}

TEST(renders_are_listed_for_one_frame)
{
    assert_succeeds(APPLY(RENDER, .render.scene = 1));
    assert_succeeds(APPLY(RENDER, .render.scene = 2));
    assert_succeeds(APPLY(PRESENT, .picture.frame = 1));
    assert_int_equal(world.renders.count, 2);
    assert_succeeds(APPLY(RENDER, .render.scene = 3));
    assert_int_equal(world.renders.count, 1);
    assert_succeeds(APPLY(PRESENT, .picture.frame = 2));
    assert_succeeds(APPLY(PRESENT, .picture.frame = 3));
    assert_int_equal(world.renders.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_byte_belongs_to_its_innermost_block, clear_world),
        cmocka_unit_test_teardown(freeing_a_block_takes_what_was_in_it, clear_world),
        cmocka_unit_test_teardown(an_upload_replaces_those_it_overlaps, clear_world),
        cmocka_unit_test_teardown(
            a_files_texture_names_a_block_that_it_fills_unless_the_program_has, clear_world),
        cmocka_unit_test(ranges_agree_with_a_plain_array_and_free_each_item_once),
        cmocka_unit_test_teardown(a_repeated_finding_is_counted_once, clear_world),
        cmocka_unit_test_teardown(records_that_contradict_the_stream_are_refused, clear_world),
        cmocka_unit_test_teardown(renders_are_listed_for_one_frame, clear_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
