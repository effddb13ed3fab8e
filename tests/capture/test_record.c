/* The bytes here are spelt from docs/capture-format.md, and the hashes come from its Python. */
#include "capture/codec.h"
#include "trace/written.h"

#include "harness.h"
#include "recording.h"

static struct failure failure;

static void assert_encodes_as(struct record record, const uint32_t *words, size_t size)
{
    record_buffer buffer = { 0 };
    REQUIRE(record_encode(&buffer, &record));
    assert_int_equal(buffer.count, size);
    assert_memory_equal(buffer.items, words, size);

    /* Decoding loses nothing if it encodes the same again. */
    size_t position = 0;
    assert_succeeds(record_decode((const uint8_t *)words, size, &position, &record, &failure));
    assert_int_equal(position, size);
    buffer.count = 0;
    REQUIRE(record_encode(&buffer, &record));
    assert_memory_equal(buffer.items, words, size);
    free(buffer.items);
}

#define WORDS(...) (const uint32_t[]){ __VA_ARGS__ }, sizeof((const uint32_t[]){ __VA_ARGS__ })
#define RECORD(kind, ...) ((struct record){ .type = RECORD_##kind, __VA_ARGS__ })

static bool decodes(const uint32_t *words, size_t size, struct record *record)
{
    size_t position = 0;
    return record_decode((const uint8_t *)words, size, &position, record, &failure);
}

TEST(records_have_the_documented_bytes)
{
    assert_encodes_as(RECORD(BEGIN, .begin = { "game", "1", true, true, true }),
                      WORDS(1, 40, 1, 4, 0x656D6167, 0, 1, '1', 1, 1));
    assert_encodes_as(RECORD(END, .end = { RECORD_ENDING_SIGNALED, 11, 7, "" }),
                      WORDS(2, 28, 2, 11, 7, 0, 0));
    assert_encodes_as(RECORD(SITE, .site = { 3, { "a", "f", 88, 2 } }),
                      WORDS(3, 36, 3, 88, 1, 'a', 1, 'f', 2));
    assert_encodes_as(RECORD(FINDING, .finding = { 5,
                                                   "r",
                                                   FINDING_ERROR,
                                                   "m",
                                                   "h",
                                                   6,
                                                   7,
                                                   8,
                                                   1,
                                                   { { 9, "n" } },
                                                   10,
                                                   11,
                                                   12,
                                                   "t",
                                                   "c" }),
                      WORDS(4, 96, 5, 2, 6, 7, 8, 10, 11, 12, 1, 'r', 1, 'm', 1, 'h', 1, 9, 1, 'n',
                            1, 't', 1, 'c'));
    assert_encodes_as(RECORD(USAGE, .usage = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 }),
                      WORDS(5, 56, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12));
    assert_encodes_as(
        RECORD(LAYOUT, .layout = { { 1, 2, 3, 4, 5 }, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16 }),
        WORDS(6, 72, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16));
    assert_encodes_as(RECORD(ALLOC, .block = { 64, 32, true, 2, 3, "x", .named_after_file = true }),
                      WORDS(7, 40, 64, 32, 1, 2, 3, 1, 'x', 1));
    assert_encodes_as((struct record){ .type = RECORD_HEAP_RESET }, WORDS(9, 8));
    assert_encodes_as(RECORD(UPLOAD, .upload = { 64,
                                                 32,
                                                 TRANSFER_TWIDDLER,
                                                 4,
                                                 5,
                                                 true,
                                                 false,
                                                 { TEXEL_PAL8, 3, 4, true, 32, false, false },
                                                 "u",
                                                 7,
                                                 .picture_height = 9 }),
                      WORDS(11, 80, 64, 32, 3, 4, 5, 1, 0, 6, 3, 4, 1, 32, 0, 0, 1, 'u', 7, 9));
    assert_encodes_as(RECORD(MEMORY, .memory = { 16, 3, (const uint8_t *)"\1\2\3\4" }),
                      WORDS(13, 20, 16, 3, 0x030201));
    assert_encodes_as(RECORD(REGISTER, .reg = { 0x108, 2, 9 }), WORDS(14, 20, 0x108, 2, 9));
    assert_encodes_as(RECORD(RENDER, .render = { 1, 2, { 3, 4, 5, 6, PVRSIM_PACK_RGB565 } }),
                      WORDS(16, 36, 1, 2, 3, 4, 5, 6, 1));
    assert_encodes_as(
        RECORD(PRESENT, .picture = { 1, 2, 0x400000003, { 5, 6, 7, 8, 1 }, 0xA00000009, NULL, 11 }),
        WORDS(18, 60, 1, 2, 3, 4, 5, 6, 7, 8, 1, 9, 10, 0, 11));
}

TEST(a_later_release_may_add_types_and_fields)
{
    struct record record;
    assert_true(decodes(WORDS(999, 12, 1), &record));
    assert_int_equal(record.type, RECORD_UNKNOWN);
    assert_true(decodes(WORDS(14, 24, 0x108, 2, 77, 78), &record));
    assert_int_equal(record.reg.value, 2);
}

TEST(the_first_release_wrote_fewer_fields)
{
    struct record record;
    REQUIRE(decodes(WORDS(1, 32, 1, 4, 0x656D6167, 0, 1, '1'), &record));
    assert_false(record.begin.stores_unchecked);
    REQUIRE(decodes(WORDS(3, 32, 3, 88, 1, 'a', 1, 'f'), &record));
    assert_int_equal(record.site.place.caller, SITE_UNKNOWN);
    REQUIRE(decodes(WORDS(4, 68, 5, 2, 6, 7, 8, 10, 11, 12, 1, 'r', 1, 'm', 1, 'h', 0), &record));
    assert_true(!*record.finding.texture && !*record.finding.cause);
    REQUIRE(decodes(WORDS(11, 32, 64, 32, 3, 4, 5, 0), &record));
    assert_true(!*record.upload.name);
    REQUIRE(decodes(WORDS(14, 16, 0x108, 2), &record));
    assert_int_equal(record.reg.site, SITE_UNKNOWN);
}

TEST(malformed_records_are_refused)
{
    struct record record;
    assert_false(decodes(WORDS(14), &record));
    assert_false(decodes(WORDS(14, 0, 0, 0), &record));
    assert_false(decodes(WORDS(14, 20, 0, 0), &record));                    /* past the end */
    assert_false(decodes(WORDS(14, 12, 0), &record));                       /* a field short */
    assert_false(decodes(WORDS(14, 16, 0x2000, 0), &record));               /* no register */
    assert_false(decodes(WORDS(14, 16, 0x14, 0), &record));                 /* STARTRENDER */
    assert_false(decodes(WORDS(13, 20, 0x7FFFFE, 4, 0), &record));          /* outside VRAM */
    assert_false(decodes(WORDS(15, 12, 0x71C71C72), &record));              /* 36 x this wraps */
    assert_false(decodes(WORDS(2, 28, 0, 0, 0, 3, 0x61616161), &record));   /* no terminator */
    assert_false(decodes(WORDS(2, 28, 0, 0, 0, 0xFFFFFFFF, 0), &record));   /* endless text */
    assert_false(decodes(WORDS(16, 36, 1, 2, 3, 2049, 5, 6, 1), &record));  /* too wide */
    assert_false(decodes(WORDS(3, 36, 3, 88, 1, 'a', 1, 'f', 3), &record)); /* its own caller */
}

TEST(long_text_is_cut_between_characters)
{
    char label[6001] = "";
    for (size_t at = 0; at < 6000; at += 2)
        memcpy(label + at, "\xC3\xA9", 3);
    record_buffer buffer = { 0 };
    struct record record = RECORD(LABEL, .block.label = label);
    REQUIRE(record_encode(&buffer, &record));
    REQUIRE(decodes((const void *)buffer.items, buffer.count, &record));
    assert_int_equal(strlen(record.block.label), 4094);
    free(buffer.items);
}

TEST(pictures_hash_as_documented)
{
    uint32_t argb[21];
    for (uint32_t i = 0; i < 21; i++)
        argb[i] = 0xFF000000 + 0x010305 * i;
    assert_int_equal(record_hash_picture(argb, 7, 3), 0x8733A1986E8D4F56U);
    assert_int_equal(record_hash_picture(argb, 3, 7), 0x745C5CA43D96887FU);
    assert_int_equal(record_hash_picture(argb, 1, 1), 0xC202FA8EC8C69E96U);
}

TEST(the_written_map_marks_every_word_touched)
{
    static struct written_map map;
    bool expected[128] = { false };
    uint64_t seed = 1;
    for (int round = 0; round < 500; round++) {
        uint32_t offset = random_below(&seed, 256), size = random_below(&seed, 300);
        bool value = random_below(&seed, 2);
        written_set(&map, PVRSIM_VRAM_SIZE - 256 + offset, size, value);
        for (uint32_t at = offset; at < offset + size && at < 256; at++)
            expected[at / 2] = value;
        for (uint32_t at = 0; at < 256; at++)
            assert_int_equal(written_get(&map, PVRSIM_VRAM_SIZE - 256 + at), expected[at / 2]);
    }
    assert_false(written_get(&map, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_have_the_documented_bytes),
        cmocka_unit_test(a_later_release_may_add_types_and_fields),
        cmocka_unit_test(the_first_release_wrote_fewer_fields),
        cmocka_unit_test(malformed_records_are_refused),
        cmocka_unit_test(long_text_is_cut_between_characters),
        cmocka_unit_test(pictures_hash_as_documented),
        cmocka_unit_test(the_written_map_marks_every_word_touched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
