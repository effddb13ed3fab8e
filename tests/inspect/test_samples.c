/* Guesses about the textures that real encoders wrote. It needs the reference data. */
#include "recording.h"

#include "csv.h"
#include "inspect/file.h"
#include "inspect/verdict.h"

/* Large enough to judge, and laid out as a header says, with no padding or short codebook. */
static bool is_judged(const struct inspect_texture *texture)
{
    const struct texel_layout *layout = &texture->image.layout;
    return texture->width >= 32 && texture->height >= 32 && layout->format != TEXEL_BUMP &&
           !texture->file->document.shape_guessed && !texture->image.base &&
           texture->bytes == texel_storage_bytes(layout) &&
           texture->width == 1U << layout->log2_width;
}

TEST(the_true_reading_is_usually_offered_and_never_doubted)
{
    uint32_t judged = 0, first = 0, offered = 0, doubted = 0;
    static const struct world no_world;
    struct csv manifest;
    for (csv_open(&manifest, "formats/samples/manifest.csv"); csv_next(&manifest);) {
        if (strcmp(csv_text(&manifest, "status"), "ok") != 0 || *csv_text(&manifest, "entry"))
            continue;
        struct failure failure;
        struct inspect_file *file = inspect_file_open(
            reference_data(phrase_format("formats/samples/%s", csv_text(&manifest, "file")).text),
            NULL, NULL, &failure);
        if (!file || !file->document.member_count) {
            inspect_file_close(file);
            continue;
        }
        struct inspect_texture texture = inspect_file_texture(file, 0);
        struct inspect_reading truth = inspect_texture_reading(&texture);

        /* A bare .vq does not give its format, so it may rightly be found to have another. */
        struct judge_verdict verdict = inspect_judge(&texture, &no_world);
        bool corrected = verdict.cause == JUDGE_PIXEL_FORMAT && file->document.shape_guessed &&
                         !strcmp(texel_format_name(verdict.reading.image.layout.format),
                                 csv_text(&manifest, "pixel_format"));
        if (verdict.cause && !corrected) {
            print_message("doubted %s\n", csv_text(&manifest, "file"));
            doubted++;
        }
        if (is_judged(&texture)) {
            struct judge_guesses guesses = inspect_search(&texture, &no_world);
            judged++;
            for (uint32_t i = 0; i < guesses.count; i++)
                if (inspect_reading_key(&(struct inspect_reading){
                        .layout = guesses.best[i].image.layout }) == inspect_reading_key(&truth)) {
                    first += i == 0;
                    offered++;
                }
        }
        inspect_file_close(file);
    }
    print_message("of %u: %u first, %u offered, %u doubted\n", judged, first, offered, doubted);
    assert_true(judged >= 50);
    assert_true(first >= judged * 3 / 4 && offered >= judged * 9 / 10 && doubted == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_true_reading_is_usually_offered_and_never_doubted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
