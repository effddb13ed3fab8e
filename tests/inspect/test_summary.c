/* The summary's answers and its bounds, and the words that things are described in. */
#include "harness.h"

#include "inspect/summary.h"

static void add_frame(struct inspect_summary *summary, uint32_t number, uint64_t texture,
                      uint32_t heap_used)
{
    struct inspect_use uses[] = { { .texture = 1 }, { .texture = texture, .palette_first = 32 } };
    struct inspect_frame frame = { .number = number, .uses = { uses, texture ? 2 : 1, 2 } };
    assert_true(
        inspect_summary_add(summary, &frame, &(struct world){ .usage.heap_used = heap_used }));
}

TEST(last_use_is_as_of_the_frame_asked_about)
{
    struct inspect_summary summary = { 0 };
    for (uint32_t frame = 1; frame <= 20; frame++)
        add_frame(&summary, frame, frame / 5 % 2 ? 7 : 0, 0); /* in 5 to 9 and 15 to 19 */
    static const uint32_t expected[][2] = { { 4, 0 }, { 5, 5 }, { 7, 7 }, { 12, 9 }, { 20, 19 } };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        struct inspect_period period = { 0 };
        assert_int_equal(
            inspect_lifetime_as_of(&summary.lifetimes.items[1], expected[i][0], &period),
            expected[i][1] != 0);
        assert_int_equal(period.last_frame, expected[i][1]);
        assert_int_equal(period.banks, expected[i][1] ? 1U << 2 : 0);
    }
    inspect_summary_clear(&summary);
}

TEST(a_long_run_stays_within_bounds_and_keeps_its_spike)
{
    struct inspect_summary summary = { 0 };
    for (uint32_t frame = 1; frame <= 5000; frame++)
        add_frame(&summary, frame, frame % 2 ? 7 : 0, frame == 1234 ? 999 : 1);
    assert_int_equal(summary.lifetimes.items[0].periods.count, 1);
    assert_int_equal(summary.lifetimes.items[1].periods.count, INSPECT_SUMMARY_PERIODS);
    assert_int_equal(summary.stride, 8);
    assert_int_equal(summary.sample_count, 625);
    for (uint32_t i = 0; i < summary.sample_count; i++)
        assert_int_equal(summary.samples[i].heap_used, i == 1233 / 8 ? 999 : 1);

    static struct inspect_use uses[4001] = { { .texture = 1 } };
    for (uint32_t frame = 5001; frame <= 5010; frame++) {
        for (uint32_t i = 1; i < COUNT_OF(uses); i++)
            uses[i].texture = frame * 4000 + i;
        struct inspect_frame many = { .number = frame,
                                      .uses = { uses, COUNT_OF(uses), COUNT_OF(uses) } };
        assert_true(inspect_summary_add(&summary, &many, &(struct world){ 0 }));
        assert_true(summary.lifetimes.count <= INSPECT_SUMMARY_TEXTURES);
    }
    assert_int_equal(summary.lifetimes.items[0].first_frame,
                     1); /* the one in every frame is kept */
    assert_int_equal(summary.lifetimes.items[summary.lifetimes.count - 1].texture, 5011 * 4000);
    inspect_summary_clear(&summary);
}

TEST(counts_read_well)
{
    assert_string_equal(describe_count(1, "draw").text, "1 draw");
    assert_string_equal(describe_count(1234567, "byte").text, "1,234,567 bytes");
}

static const char *field(const struct inspect_word *word, const char *name)
{
    for (uint32_t i = 0; i < word->field_count; i++)
        if (!strcmp(word->fields[i].name, name))
            return word->fields[i].value;
    return "absent";
}

TEST(header_words_are_decoded)
{
    struct sim_draw draw = {
        .pcw = 0x8200000A,
        .isp = 4U << 29 | 3U << 27 | 1U << 26,
        .tsp = { 4U << 29 | 5U << 26 | 1U << 18 | 1U << 15 | 1U << 13 | 3U << 6 | 5U << 3 | 2 },
        .tcw = { 6U << 27 | 2U << 25 | 0x40000 },
    };
    struct inspect_word words[INSPECT_MAX_WORDS];
    assert_int_equal(describe_header(&draw, words), 4);
    assert_string_equal(field(&words[0], "List"), "translucent");
    assert_string_equal(field(&words[1], "Depth test"), "greater");
    assert_string_equal(field(&words[1], "Depth write"), "off");
    assert_string_equal(field(&words[1], "Culling"), "clockwise");
    assert_string_equal(field(&words[2], "Destination"), "1 - source alpha");
    assert_string_equal(field(&words[2], "Size"), "256×32");
    assert_string_equal(field(&words[2], "Wrap U, V"), "mirror, clamp");
    assert_string_equal(field(&words[2], "Filter"), "bilinear");
    assert_string_equal(field(&words[3], "Palette bank"), "2");
    assert_string_equal(field(&words[3], "Order"), "absent");
    assert_string_equal(field(&words[3], "Address"), "0x200000");
    draw.pcw |= 0xC0; /* two volumes */
    assert_int_equal(describe_header(&draw, words), 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(last_use_is_as_of_the_frame_asked_about),
        cmocka_unit_test(a_long_run_stays_within_bounds_and_keeps_its_spike),
        cmocka_unit_test(counts_read_well),
        cmocka_unit_test(header_words_are_decoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
