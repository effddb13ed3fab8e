/* Files that are cut short, corrupted or lying, and rare kinds put together from the layouts. */
#include "fixtures.h"
#include "txfile/formats.h"
#include "txfile/gzip.h"

#include <zlib.h>

/* The best that run-length coding can do, 512 bytes from 3, is the most a file may expand. */
#define MOST_EXPANSION 171U

struct file {
    uint8_t bytes[8192];
    size_t size;
};

static void append(struct file *file, const void *bytes, size_t size)
{
    REQUIRE(file->size + size <= sizeof file->bytes);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static void append_texture(struct file *file, enum txfile_container container,
                           struct txfile_shape shape)
{
    struct indexed_picture source = scene(shape.linear ? 96 : 16, 16);
    struct encoded encoded = encode_or_fail(
        &source, &(struct encode_options){
                     .container = container, .shape = shape, .omit_global_index = file->size });
    append(file, encoded.file.bytes, encoded.file.size);
    if (container == TXFILE_PVR && encoded.palette.bytes)
        append(file, encoded.palette.bytes, encoded.palette.size);
    encoded_free(&encoded);
    picture_free_indexed(&source);
}

static void append_archive(struct file *file)
{
    static const uint8_t header[12] = { 'P', 'V', 'M', 'H', 64, 0, 0, 0, 8, 1, 2, 0 };
    static const uint8_t first[30] = "\0\0first", second[] = "\1\0twenty-eight letters exactly";
    append(file, header, sizeof header);
    append(file, first, sizeof first);
    append(file, second, sizeof second - 1);
    append_texture(file, TXFILE_PVR, (struct txfile_shape){ .format = TEXEL_PAL4 });
    append_texture(file, TXFILE_PVR, (struct txfile_shape){ .mipmapped = true });
}

#define SPECIMENS 9U

static void make_specimen(struct file *file, uint32_t number)
{
    static const struct {
        enum txfile_container container;
        struct txfile_shape shape;
    } kinds[SPECIMENS - 1] = {
        { TXFILE_PVR, { .mipmapped = true } },
        { TXFILE_PVR, { .vq = true, .codebook_entries = 16 } },
        { TXFILE_PVR, { .format = TEXEL_YUV422, .linear = true } },
        { TXFILE_DT,
          { .format = TEXEL_PAL4, .vq = true, .mipmapped = true, .codebook_entries = 9 } },
        { TXFILE_DT, { .vq = true, .linear = true } },
        { TXFILE_DTEX, { .format = TEXEL_PAL8, .mipmapped = true } },
        { TXFILE_DTEX, { .linear = true } },
        { TXFILE_KMG, { .format = TEXEL_BUMP } },
    };
    file->size = 0;
    if (number < COUNT_OF(kinds))
        append_texture(file, kinds[number].container, kinds[number].shape);
    else
        append_archive(file);
}

/* Uses all that opens, from memory of the exact size, so that a sanitizer sees any overrun. */
static bool use_all(const struct file *file, size_t size, struct txfile_error *error)
{
    uint8_t *bytes = malloc(size + !size);
    REQUIRE(bytes);
    memcpy(bytes, file->bytes, size);
    struct txfile_reader reader;
    bool whole = txfile_open(&reader, bytes, size, error);
    for (uint32_t left = whole ? reader.count : 0; left > 0; left--) {
        struct txfile_texture texture;
        if (!txfile_next(&reader, &texture, error)) {
            whole = false;
            continue;
        }
        assert_true(texture.data_offset + texture.data_size <= size);
        assert_true(texture.vram_bytes <= MOST_EXPANSION * size);
        uint8_t *unpacked = malloc(texture.vram_bytes);
        REQUIRE(unpacked);
        txfile_unpack(&texture, unpacked);
        txfile_check_indices(&texture, unpacked, 3);
        free(unpacked);
        struct txfile_palette palette;
        if (texture.palette_chunk &&
            txfile_parse_palette(&palette, texture.palette_chunk, texture.palette_chunk_size, NULL))
            txfile_palette_color(&palette, palette.count - 1);
    }
    free(bytes);
    return whole;
}

TEST(a_file_cut_anywhere_says_what_is_missing)
{
    for (uint32_t number = 0; number < SPECIMENS; number++) {
        struct file file;
        struct txfile_texture last;
        struct txfile_error error;
        make_specimen(&file, number);
        REQUIRE(txfile_parse(&last, file.bytes, file.size, number == SPECIMENS - 1, NULL));
        for (size_t size = 0; size <= file.size; size++) {
            bool whole = use_all(&file, size, &error);
            if (whole != (size >= last.data_offset + last.data_size))
                fail_msg("specimen %u, cut at %zu of %zu", number, size, file.size);
            if (!whole && size >= 4 && !strstr(error.message, "missing"))
                fail_msg("specimen %u, cut at %zu: %s", number, size, error.message);
        }
    }
}

TEST(no_header_claims_more_than_its_file_holds)
{
    uint64_t seed = 3;
    for (uint32_t number = 0; number < SPECIMENS; number++) {
        struct file sound;
        uint32_t opened = 0, trials = 2000;
        make_specimen(&sound, number);
        for (uint32_t trial = 0; trial < trials; trial++) {
            static const uint8_t likely[] = { 0, 1, 2, 4, 5, 6, 8, 9, 14, 16, 32, 128, 255 };
            struct file file = sound;
            struct txfile_error error;
            for (uint32_t changes = 1 + random_below(&seed, 3); changes > 0; changes--)
                file.bytes[random_below(&seed, number == SPECIMENS - 1 ? 96 : 32)] =
                    trial % 2 ? (uint8_t)random_next(&seed)
                              : likely[random_below(&seed, COUNT_OF(likely))];
            opened += use_all(&file, file.size, &error);
        }
        assert_in_range(opened, 1, trials - 1);
    }
}

static void append_pvrt(struct file *file, uint32_t pixel, uint32_t layout, uint32_t width,
                        uint32_t height, uint32_t payload)
{
    uint8_t header[16] = { 'P', 'V', 'R', 'T', [8] = (uint8_t)pixel, (uint8_t)layout };
    store32(header + 4, payload + 8);
    store16(header + 12, width);
    store16(header + 14, height);
    append(file, header, sizeof header);
}

static void expect_refusal(const struct file *file, enum txfile_problem problem, const char *part)
{
    struct txfile_error error;
    assert_false(use_all(file, file->size, &error));
    if (error.problem != problem || !strstr(error.message, part))
        fail_msg("\"%s\" (%d) lacks \"%s\"", error.message, error.problem, part);
}

TEST(impossible_headers_name_their_fault)
{
    static const struct {
        uint32_t pixel, layout, width, height;
        enum txfile_problem problem;
        const char *message;
    } cases[] = {
        { 1, 0x09, 65535, 65535, TXFILE_DAMAGED, "65535x65535" },
        { 1, 0x01, 4096, 4096, TXFILE_DAMAGED, "33554432 bytes of texel data are missing" },
        { 1, 0x01, 0, 8, TXFILE_DAMAGED, "0x8" },
        { 1, 0x02, 16, 8, TXFILE_DAMAGED, "must be square" },
        { 1, 0x03, 8, 8, TXFILE_DAMAGED, "the codebook and indices are missing" },
        { 1, 0x0C, 32, 32, TXFILE_FOREIGN, "layout 0x0C" },
        { 1, 0x30, 32, 32, TXFILE_FOREIGN, "layout 0x30" },
        { 9, 0x01, 32, 32, TXFILE_FOREIGN, "pixel code 9" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct file file = { .size = 0 };
        append_pvrt(&file, cases[i].pixel, cases[i].layout, cases[i].width, cases[i].height, 0);
        expect_refusal(&file, cases[i].problem, cases[i].message);
    }
}

TEST(runs_must_cover_the_texture)
{
    struct file file = { .size = 4 };
    append_pvrt(&file, 1, 0x09, 32, 16, 1024);
    append(&file, "\x1F\x00\xFF", 3);
    expect_refusal(&file, TXFILE_DAMAGED, "512 are missing");

    append(&file, "\x00\xF8\xFF", 3);
    struct txfile_texture texture;
    uint8_t texels[1024];
    REQUIRE(txfile_parse(&texture, file.bytes, file.size, 0, NULL));
    txfile_unpack(&texture, texels);
    assert_memory_equal(texels + 510, "\x1F\x00\x00\xF8", 4);
}

TEST(rgb555_and_narrow_rows_are_converted)
{
    struct file file = { .size = 0 };
    struct txfile_texture texture;
    uint8_t texels[128];
    append_pvrt(&file, 5, 0x01, 8, 8, 128);
    file.size += 128;
    REQUIRE(txfile_parse(&texture, file.bytes, file.size, 0, NULL));
    txfile_unpack(&texture, texels);
    assert_int_equal(texture.layout.format, TEXEL_ARGB1555);
    assert_int_equal(load16(texels + 126), 0x8000);

    file.size = 0;
    append_pvrt(&file, 1, 0x09, 3, 2, 12);
    append(&file, "aabbccddeeff", 12);
    REQUIRE(txfile_parse(&texture, file.bytes, file.size, 0, NULL));
    txfile_unpack(&texture, texels);
    assert_int_equal(texture.vram_bytes, 32);
    assert_memory_equal(texels, "aabbccccccccccccddeeffffffffffff", 32);
}

TEST(archives_give_names_and_palettes_and_survive_a_bad_member)
{
    struct file file = { .size = 0 };
    struct txfile_texture texture;
    struct txfile_error error;
    append_archive(&file);
    REQUIRE(txfile_parse(&texture, file.bytes, file.size, 0, NULL));
    assert_string_equal(texture.name, "first");
    assert_memory_equal(texture.palette_chunk, "PVPL", 4);

    file.bytes[texture.data_offset - 7] = 0x30;
    assert_false(txfile_parse(&texture, file.bytes, file.size, 0, NULL));
    REQUIRE(txfile_parse(&texture, file.bytes, file.size, 1, NULL));
    assert_string_equal(texture.name, "twenty-eight letters exactly");
    assert_false(txfile_parse(&texture, file.bytes, file.size, 2, &error));
    assert_int_equal(error.problem, TXFILE_NO_SUCH_ENTRY);
}

TEST(dt_files_may_be_joined)
{
    struct file file = { .size = 0 };
    struct txfile_texture texture;
    append_texture(&file, TXFILE_DT, (struct txfile_shape){ .mipmapped = true });
    append_texture(&file, TXFILE_DT, (struct txfile_shape){ .format = TEXEL_YUV422 });
    REQUIRE(txfile_parse(&texture, file.bytes, file.size, 1, NULL));
    assert_int_equal(texture.layout.format, TEXEL_YUV422);
    assert_int_equal(texture.data_offset, 32 + 704 + 32);
}

TEST(indices_outside_the_codebook_or_palette_are_found)
{
    struct txfile_texture texture;
    uint8_t data[16 + 8] = { 0 };
    struct txfile_shape shape = { TEXEL_PAL8, 8, 8, .vq = true, .codebook_entries = 2 };
    memset(data + 16, 255, 8);
    data[15] = 7;
    REQUIRE(txfile_parse_raw(&texture, data, sizeof data, &shape, NULL));
    assert_int_equal(txfile_check_indices(&texture, data, 8), 0);
    assert_int_equal(txfile_check_indices(&texture, data, 7), 1U << TXFILE_ODD_PALETTE_RANGE);
    data[23] = 253;
    assert_int_equal(txfile_check_indices(&texture, data, 8), 1U << TXFILE_ODD_CODE_RANGE);
}

TEST(palettes_must_hold_what_they_claim)
{
    struct txfile_palette palette;
    struct txfile_error error;
    assert_false(txfile_parse_palette(&palette, "DPAL\2\0\0\0abcdefg", 15, &error));
    assert_non_null(strstr(error.message, "1 are missing"));
    assert_false(txfile_parse_palette(&palette,
                                      "DPAL\1\0\0\x40"
                                      "abcd",
                                      12, &error));
    assert_non_null(strstr(error.message, "claims 1073741825 colours"));
}

TEST(gzip_stops_at_the_limit_and_reports_damage)
{
    static uint8_t zeros[1 << 20];
    uint8_t packed[4096];
    z_stream stream = {
        .next_in = zeros, .avail_in = sizeof zeros, .next_out = packed, .avail_out = sizeof packed
    };
    REQUIRE(deflateInit2(&stream, 9, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY) == Z_OK);
    REQUIRE(deflate(&stream, Z_FINISH) == Z_STREAM_END);
    deflateEnd(&stream);

    struct failure failure;
    uint8_t *bytes;
    size_t size, length = stream.total_out;
    REQUIRE(txfile_gunzip(packed, length, sizeof zeros, &bytes, &size, &failure));
    assert_int_equal(size, sizeof zeros);
    free(bytes);
    assert_false(txfile_gunzip(packed, length, sizeof zeros - 1, &bytes, &size, &failure));
    assert_non_null(strstr(failure.message, "limit"));
    assert_false(txfile_gunzip(packed, length - 1, sizeof zeros, &bytes, &size, &failure));
    assert_non_null(strstr(failure.message, "cut short"));
    packed[length - 5] ^= 1;
    assert_false(txfile_gunzip(packed, length, sizeof zeros, &bytes, &size, &failure));
    assert_non_null(strstr(failure.message, "cannot unpack"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_anywhere_says_what_is_missing),
        cmocka_unit_test(no_header_claims_more_than_its_file_holds),
        cmocka_unit_test(impossible_headers_name_their_fault),
        cmocka_unit_test(runs_must_cover_the_texture),
        cmocka_unit_test(rgb555_and_narrow_rows_are_converted),
        cmocka_unit_test(archives_give_names_and_palettes_and_survive_a_bad_member),
        cmocka_unit_test(dt_files_may_be_joined),
        cmocka_unit_test(indices_outside_the_codebook_or_palette_are_found),
        cmocka_unit_test(palettes_must_hold_what_they_claim),
        cmocka_unit_test(gzip_stops_at_the_limit_and_reports_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
