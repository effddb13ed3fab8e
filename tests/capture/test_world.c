#include "capture/world.h"

#include "harness.h"
#include "recording.h"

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
    const struct record_block *block = world_block_at(&world, offset);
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
    assert_int_equal(world.uploads.count, 3);
    assert_int_equal(world_upload_at(&world, 63)->frame, 1);
    assert_int_equal(world_upload_at(&world, 96)->frame, 2);
    assert_null(world_upload_at(&world, 160));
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
        cmocka_unit_test_teardown(a_repeated_finding_is_counted_once, clear_world),
        cmocka_unit_test_teardown(records_that_contradict_the_stream_are_refused, clear_world),
        cmocka_unit_test_teardown(renders_are_listed_for_one_frame, clear_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
