/* What blocks and the parts of pools are called, from made-up records. */
#include "harness.h"

#include "inspect/owner.h"

static struct world world;

static void apply(struct record record)
{
    struct failure failure;
    assert_true(world_apply(&world, &record, &failure));
}

/* The files are a stack, innermost first, and each is at the line of its place in it. */
static uint32_t add_stack(const char *const files[3])
{
    uint32_t site = SITE_UNKNOWN;
    for (uint32_t i = 3; i-- > 0;) {
        struct site place = { .file = files[i], .function = "", .line = i + 1, .caller = site };
        site = (uint32_t)world.sites.count + 1;
        apply((struct record){ RECORD_SITE, .site = { site, place } });
    }
    return site;
}

TEST(a_name_is_the_program_s_line_and_not_a_library_s)
{
    static const struct {
        const char *stack[3], *of_block, *of_part;
    } cases[] = {
        { { "main.c", "main.c", "main.c" }, "main.c:1", "main.c:1" },
        { { "gfx.c", "level.c", "main.c" }, "gfx.c:1", "level.c:2" },
        { { "/lib/dc/heap.c", "/lib/load.c", "main.c" }, "main.c:3", "main.c:3" },
        { { "/a/lib/heap.c", "/a/game/level.c", "/a/game/main.c" }, "level.c:2", "level.c:2" },
        { { "gl/dc/heap.c", "gl/texture.c", "main.c" }, "heap.c:1", "main.c:3" },
        { { "src/gfx.c", "src/level.c", "src/dc/main.c" }, "level.c:2", "level.c:2" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t site = add_stack(cases[i].stack);
        struct block block = { .site = site, .label = "" };
        struct inspect_owner part = { &block, &(struct upload){ .site = site, .name = "" }, true };
        assert_string_equal(inspect_block_name(&block, &world).text, cases[i].of_block);
        assert_string_equal(inspect_owner_name(&part, &world, 0).text, cases[i].of_part);
    }
    world_clear(&world);
}

static void store(uint32_t page, uint32_t first, uint32_t end, uint32_t site)
{
    uint8_t bits[RECORD_WRITTEN_BYTES] = { 0 };
    memset(bits + first / 16, 0xFF, (end - first) / 16);
    apply((struct record){ RECORD_WRITTEN, .written = { page, bits, site } });
}

static void assert_upload(uint32_t offset, uint32_t size, uint32_t site)
{
    const struct upload *upload = world_upload_at(&world, offset + size - 1);
    REQUIRE(upload);
    assert_int_equal(upload->offset, offset);
    assert_int_equal(upload->size, size);
    assert_int_equal(upload->site, site);
}

TEST(what_one_line_fills_with_stores_is_one_upload)
{
    apply((struct record){ RECORD_ALLOC, .block = { .offset = 0x1000, .size = 0x10000 } });
    apply((struct record){ RECORD_ALLOC, .block = { .offset = 0x20000, .size = 0x1000 } });
    apply((struct record){ RECORD_UPLOAD, .upload = { 0x20000, 0x1000, .site = 9 } });
    store(3, 0, 0x800, 1);
    store(1, 0x800, 0x1000, 1);
    store(2, 0, 0x1000, 1);
    store(3, 0x700, 0x1000, 2);
    store(5, 0, 32, 3);
    store(0x20, 0, 0x400, 4);
    assert_upload(0x1800, 0x2000, 1);
    assert_upload(0x3800, 0x800, 2);
    assert_null(world_upload_at(&world, 0x5000));
    assert_upload(0x20000, 0x1000, 9);

    apply((struct record){ RECORD_PRESENT, .picture.frame = 1 });
    store(2, 0, 0x400, 5);
    assert_upload(0x2000, 0x400, 5);
    assert_null(world_upload_at(&world, 0x1800));
    world_clear(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_the_program_s_line_and_not_a_library_s),
        cmocka_unit_test(what_one_line_fills_with_stores_is_one_upload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
