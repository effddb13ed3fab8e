/* Files from the real encoders, against the pictures that their own tools made of them. */
#include "csv.h"
#include "fixtures.h"

#include <limits.h>

#define MANIFEST "formats/samples/manifest.csv"

static const char *sample(const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "formats/samples/%s", name);
    return reference_data(path);
}

static bool has(const struct csv *row, const char *column, const char *part)
{
    return strstr(csv_text(row, column), part);
}

static struct txfile_shape shape_of_row(const struct csv *row)
{
    struct txfile_shape shape = {
        .width = csv_decimal(row, "width"),
        .height = csv_decimal(row, "height"),
        .linear = !has(row, "layout", "twiddled"),
        .vq = has(row, "layout", "vq_"),
        .mipmapped = has(row, "layout", "_mip"),
        .codebook_entries = csv_decimal(row, "codebook_entries"),
    };
    while (shape.format < TEXEL_RESERVED &&
           !has(row, "pixel_format", texel_format_name(shape.format)))
        shape.format++;
    return shape;
}

static void open_sample(struct txfile_document *document, struct txfile_view *view,
                        const char *name, uint32_t entry, const struct txfile_shape *raw)
{
    struct failure failure;
    struct txfile_document_options options = { .raw = raw };
    bool opened = txfile_document_open(document, sample(name), &options, NULL, &failure) &&
                  txfile_view_open(view, document, entry, &failure);
    if (!opened)
        print_error("%s\n", failure.message);
    REQUIRE(opened);
}

static void compare_level(const struct csv *row, const struct txfile_view *view, uint32_t level,
                          const struct picture *expected)
{
    const int tolerances[] = { (int)csv_decimal(row, "tol_b"), (int)csv_decimal(row, "tol_g"),
                               (int)csv_decimal(row, "tol_r"), (int)csv_decimal(row, "tol_a") };
    struct failure failure;
    struct picture actual;
    REQUIRE(txfile_view_decode(view, level, &actual, &failure));
    uint32_t left = level ? view->texture.width : 0;
    uint32_t top = level ? left - 2 * actual.width : 0;
    REQUIRE(left + actual.width <= expected->width && top + actual.height <= expected->height);
    for (uint32_t y = 0; y < actual.height; y++) {
        for (uint32_t x = 0; x < actual.width; x++) {
            uint32_t got = actual.argb[y * actual.width + x];
            uint32_t wanted = expected->argb[(top + y) * expected->width + left + x];
            for (uint32_t c = 0; c < 4; c++)
                if (abs(channel(got, c) - channel(wanted, c)) > tolerances[c])
                    fail_msg("%s, level %u, (%u, %u): %08X, not %08X", csv_text(row, "file"), level,
                             x, y, got, wanted);
        }
    }
    picture_free(&actual);
}

TEST(every_sample_decodes_within_its_tolerance)
{
    struct csv row;
    for (csv_open(&row, MANIFEST); csv_next(&row);) {
        struct txfile_shape shape = shape_of_row(&row);
        struct txfile_document document;
        struct txfile_view view;
        open_sample(&document, &view, csv_text(&row, "file"),
                    *csv_text(&row, "entry") ? csv_decimal(&row, "entry") : 0,
                    has(&row, "container", "raw") ? &shape : NULL);
        const struct txfile_texture *texture = &view.texture;
        assert_true(has(&row, "container", txfile_container_name(document.container)));
        assert_int_equal(texture->width, shape.width);
        assert_int_equal(texture->height, shape.height);
        assert_int_equal(texture->codebook_entries, shape.codebook_entries);
        assert_int_equal(texel_level_count(&texture->layout), csv_decimal(&row, "mip_levels"));
        if (shape.format != TEXEL_RESERVED)
            assert_int_equal(texture->layout.format, shape.format);

        /* pvrtex's .pvr files are the only sound ones with something to report. */
        if (!strcmp(csv_text(&row, "status"), "ok")) {
            bool too_long = has(&row, "producer", "pvrtex") && document.container == TXFILE_PVR;
            if ((texture->oddities & ~(1U << TXFILE_ODD_GBIX_LENGTH)) !=
                (uint32_t)too_long << TXFILE_ODD_LENGTH_TOO_LARGE)
                fail_msg("%s has oddities %X", csv_text(&row, "file"), texture->oddities);
        }
        view.yuv_by_formula = true;
        struct picture expected = load_or_fail(sample(csv_text(&row, "expected_png")));
        for (uint32_t level = 0; level < csv_decimal(&row, "expected_levels"); level++)
            compare_level(&row, &view, level, &expected);
        picture_free(&expected);
        txfile_view_close(&view);
        txfile_document_close(&document);
    }
    assert_true(row.rows_read >= 446);
}

TEST(foreign_and_damaged_samples_are_refused_by_name)
{
    static const char *const messages[][2] = {
        { "imgtec_v3", "Imagination PVR v3" },
        { "imgtec_v2", "Imagination PVR v2" },
        { "imgtec_v1", "probably an Imagination PVR v1" },
        { ".gvr", "GameCube/Wii GVR" },
        { ".svr", "PlayStation 2 SVR" },
        { "latex", "TeX source" },
        { "gba", "Game Boy Advance" },
        { "truncated", "100 bytes of VQ indices are missing" },
        { "header_only", "bytes of texel data are missing" },
        { "12x16", "12x16, but the sides of a twiddled texture must be powers of two" },
    };
    struct csv row;
    for (csv_open(&row, "formats/samples/refuse.csv"); csv_next(&row);) {
        struct txfile_document document;
        struct failure failure;
        enum txfile_problem problem;
        assert_false(txfile_document_open(&document, sample(csv_text(&row, "file")), NULL, &problem,
                                          &failure));
        bool foreign = has(&row, "kind", "foreign");
        assert_int_equal(problem, foreign ? TXFILE_FOREIGN : TXFILE_DAMAGED);
        assert_int_equal(foreign, strstr(failure.message, "not a Dreamcast texture") != NULL);
        size_t i = 0;
        while (i + 1 < COUNT_OF(messages) && !has(&row, "file", messages[i][0]))
            i++;
        if (!strstr(failure.message, messages[i][1]))
            fail_msg("\"%s\" lacks \"%s\"", failure.message, messages[i][1]);
    }
    assert_true(row.rows_read >= 11);
}

TEST(quirks_are_named)
{
    static const struct {
        const char *file;
        enum txfile_oddity oddity;
    } quirks[] = {
        { "quirks/length_payload_only.pvr", TXFILE_ODD_LENGTH_TOO_SMALL },
        { "real/kos_star.pvr", TXFILE_ODD_LENGTH_TOO_SMALL },
        { "quirks/gbix_length_12.pvr", TXFILE_ODD_GBIX_LENGTH },
        { "quirks/trailing_bytes.pvr", TXFILE_ODD_TRAILING_BYTES },
        { "pvrtex/pal8_twmip_16x16.pvr", TXFILE_ODD_LEVELS_LOST },
        { "pvrtex/pal4_tw_32x16.pvr", TXFILE_ODD_LAYOUT_CODE },
        { "pypvr/pal4_8888_twmip_16x16.PVR", TXFILE_ODD_LEVELS_SHIFTED },
        { "pypvr/pal8_8888_twmip_16x16.PVR", TXFILE_ODD_LEVELS_SHIFTED },
        { "kos/vqenc_rgb565_vqrows_32x32.kmg", TXFILE_ODD_UNTWIDDLED_VQ },
        { "puyo/argb1555_rle_lin_32x16.pvr", TXFILE_ODD_RUN_LENGTH },
        { "pypvr/yuv420_rect_48x32.PVR", TXFILE_ODD_NOT_NATIVE },
    };
    for (size_t i = 0; i < COUNT_OF(quirks); i++) {
        struct txfile_document document;
        struct txfile_view view;
        open_sample(&document, &view, quirks[i].file, 0, NULL);
        if (!(view.texture.oddities >> quirks[i].oddity & 1))
            fail_msg("%s is not %s", quirks[i].file, txfile_oddity_name(quirks[i].oddity));
        txfile_view_close(&view);
        txfile_document_close(&document);
    }
}

static struct encoded encode_like(const struct csv *row, struct indexed_picture *source)
{
    struct failure failure;
    struct encode_options options = {
        .container = has(row, "container", "dtex")  ? TXFILE_DTEX
                     : has(row, "container", "dt")  ? TXFILE_DT
                     : has(row, "container", "kmg") ? TXFILE_KMG
                                                    : TXFILE_PVR,
        .shape = shape_of_row(row),
        .fit = ENCODE_FIT_EXACT,
        .keep_hidden = true,
        .palette_format = TEXEL_PALETTE_ARGB8888,
        .omit_global_index = true,
    };
    *source = (struct indexed_picture){ 0 };
    REQUIRE(picture_load(&source->picture, sample(csv_text(row, "source_png")), &failure));
    return encode_or_fail(source, &options);
}

/* The part of a header that says what the texture is, from the tool that defines the format. */
TEST(headers_are_those_of_the_original_tools)
{
    static const struct {
        const char *producer, *container;
        size_t bytes;
    } tools[] = {
        { "pvrtex", "dt", 32 }, { "texconv", "dtex", 16 }, { "kmgenc", "kmg", 64 },
        { "vqenc", "kmg", 64 }, { "Puyo", "pvr", 16 },
    };
    uint32_t compared[COUNT_OF(tools)] = { 0 };
    struct csv row;
    for (csv_open(&row, MANIFEST); csv_next(&row);) {
        size_t i = 0;
        while (i < COUNT_OF(tools) && !(has(&row, "producer", tools[i].producer) &&
                                        !strcmp(csv_text(&row, "container"), tools[i].container)))
            i++;
        if (i == COUNT_OF(tools) || strcmp(csv_text(&row, "status"), "ok") != 0 ||
            has(&row, "layout", "_alt"))
            continue;
        struct indexed_picture source;
        struct encoded ours = encode_like(&row, &source);
        struct txfile_document theirs;
        struct txfile_view view;
        open_sample(&theirs, &view, csv_text(&row, "file"), 0, NULL);
        uint8_t *header = theirs.bytes + view.texture.data_offset - tools[i].bytes;
        /* The palettes are each tool's own choice, in length and in format. */
        if (view.color_count && theirs.container != TXFILE_DTEX) {
            size_t field = theirs.container == TXFILE_DT ? 11 : 8;
            header[field] = ours.file.bytes[field];
        }
        for (size_t at = 0; at < tools[i].bytes; at++)
            if (header[at] != ours.file.bytes[at])
                fail_msg("%s: byte %zu is %02X, and ours %02X", csv_text(&row, "file"), at,
                         header[at], ours.file.bytes[at]);
        compared[i]++;
        txfile_view_close(&view);
        txfile_document_close(&theirs);
        encoded_free(&ours);
        picture_free_indexed(&source);
    }
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        assert_int_not_equal(compared[i], 0);
}

TEST(opaque_pictures_come_out_at_least_as_well_as_from_pvrtex_and_texconv)
{
    uint32_t compared = 0;
    struct csv row;
    for (csv_open(&row, MANIFEST); csv_next(&row);) {
        if (!has(&row, "producer", "tex") || !has(&row, "container", "dt") ||
            !has(&row, "source_png", "/rgb_"))
            continue;
        struct indexed_picture source;
        struct encoded encoded = encode_like(&row, &source);
        struct picture ours = read_back(&encoded, 0);
        struct txfile_document document;
        struct txfile_view view;
        struct picture theirs;
        struct failure failure;
        open_sample(&document, &view, csv_text(&row, "file"), 0, NULL);
        REQUIRE(txfile_view_decode(&view, 0, &theirs, &failure));
        if (ours.width == source.picture.width && ours.height == source.picture.height) {
            double our_error = mean_squared_error(&source.picture, &ours);
            double their_error = mean_squared_error(&source.picture, &theirs);
            if (our_error > their_error)
                fail_msg("%s: %g against %g", csv_text(&row, "file"), our_error, their_error);
            compared++;
        }
        picture_free(&ours);
        picture_free(&theirs);
        txfile_view_close(&view);
        txfile_document_close(&document);
        encoded_free(&encoded);
        picture_free_indexed(&source);
    }
    assert_true(compared >= 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_decodes_within_its_tolerance),
        cmocka_unit_test(foreign_and_damaged_samples_are_refused_by_name),
        cmocka_unit_test(quirks_are_named),
        cmocka_unit_test(headers_are_those_of_the_original_tools),
        cmocka_unit_test(opaque_pictures_come_out_at_least_as_well_as_from_pvrtex_and_texconv),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
