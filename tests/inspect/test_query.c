/* `pvrsim query` on programs/probe.c and programs/waste.c. */
#include "answer.h"

#include "support/phrase.h"
#include "support/picture.h"

static int record(void **state)
{
    return shell_enter_scratch(state) || record_program("inspect", "probe", 5) ||
           record_program("inspect", "waste", 3);
}

/* That the line which an item names has these words. */
static void assert_line_has(const json_t *item, const char *words)
{
    assert_shell(0, "sed -n %.0fp \"$SOURCE/tests/inspect/programs/$(basename '%s')\"",
                 number_of(item, "line"), text_of(item, "file"));
    assert_output_has(words);
}

TEST(textures_and_blocks_are_as_of_the_frame)
{
    json_t *sprite =
        item_with(answer_to("query probe.pvrcap textures"), "textures", "name", "sprite");
    assert_string_equal(text_of(sprite, "format"), "PAL8");
    assert_true(number_of(sprite, "width") == 32 && number_of(sprite, "height") == 32);
    assert_true(number_of(sprite, "bytes") == 1024 && number_of(sprite, "bank") == 1);
    double address = number_of(sprite, "address");

    json_t *answer = answer_to("query probe.pvrcap BLOCKS");
    assert_int_equal(count_of(answer, "blocks"), 7);
    assert_true(number_of(item_with(answer, "blocks", "name", "sprite"), "address") == address);
    assert_int_equal(number_of(item_with(answer, "blocks", "name", "passing"), "bytes"), 131072);
    assert_int_equal(count_of(answer_to("query --frame 2 probe.pvrcap blocks"), "blocks"), 6);

    answer = answer_to("query probe.pvrcap palette");
    assert_string_equal(text_of(answer, "format"), "ARGB8888");
    assert_string_equal(json_string_value(nth(answer, "colors", 261)), "0x80000028");
}

TEST(draws_have_their_lines_and_callers)
{
    json_t *answer = answer_to("query probe.pvrcap draws");
    assert_int_equal(count_of(answer, "draws"), 1 + 8);
    assert_string_equal(text_of(nth(answer, "draws", 0), "texture"), "null");
    json_t *sprite = item_with(answer, "draws", "list", "translucent");
    assert_string_equal(text_of(sprite, "texture"), "sprite");
    assert_int_equal(number_of(sprite, "shaded_pixels"), 32 * 32);
    assert_line_has(sprite, "pvr_prim(&header");
    assert_line_has(nth(item_with(answer, "draws", "texture", "atlas"), "stack", 1), "&atlas");
}

TEST(a_pixel_lists_its_draws_last_first)
{
    json_t *answer = answer_to("query probe.pvrcap pixel 115,113");
    assert_int_equal(count_of(answer, "draws"), 5);
    json_t *texel = nth(nth(answer, "draws", 0), "texels", 0);
    assert_true(number_of(texel, "x") == 5 && number_of(texel, "y") == 3);
    assert_int_equal(number_of(texel, "entry"), 261);
    json_t *ramp = item_with(answer, "draws", "texture", "ramp");
    assert_string_equal(text_of(ramp, "verdict"), "drawn");
    assert_int_equal(number_of(nth(ramp, "texels", 0), "bits"), 13 * 256 + 15);
    assert_int_equal(count_of(answer_to("query probe.pvrcap pixel 639,479"), "draws"), 0);
}

TEST(writes_come_newest_first)
{
    json_t *texture =
        item_with(answer_to("query waste.pvrcap textures"), "textures", "name", "shuffled");
    uint32_t address = number_of(texture, "address");
    assert_string_equal(text_of(json_object_get(texture, "garbled"), "cause"), "rows-as-twiddled");
    json_t *answer = answer_to(phrase_format("query waste.pvrcap writes %u", address).text);
    assert_int_equal(count_of(answer, "writes"), 2);
    assert_string_equal(text_of(nth(answer, "writes", 0), "by"), "pointer store");
    assert_line_has(nth(answer, "writes", 1), "texture.memory, 8192");
    answer = answer_to(phrase_format("query waste.pvrcap writes 0x%X", 0xA4000002 + address).text);
    assert_int_equal(count_of(answer, "writes"), 1);
    assert_line_has(nth(answer_to("query probe.pvrcap writes palette:261"), "writes", 0),
                    "pvr_set_pal_entry");
}

TEST(a_texture_is_compared_with_a_picture)
{
    static uint32_t pixels[64 * 64];
    struct failure failure;
    for (uint32_t i = 0; i < 64 * 64; i++)
        pixels[i] = 0xFF000000 | i % 64 * 4 << 16 | i / 64 * 4 << 8;
    assert_succeeds(
        picture_save_png(&(struct picture){ 64, 64, pixels }, PICTURE_RGB, "an art.png", &failure));
    json_t *answer = answer_to("query waste.pvrcap compare shuffled 'an art.png'");
    assert_string_equal(text_of(answer, "cause"), "rows-as-twiddled");
    assert_non_null(strstr(text_of(nth(answer, "mistakes", 0), "fix"), "PVR_TXRFMT_NONTWIDDLED"));
    assert_string_equal(text_of(answer_to("query waste.pvrcap compare vq 'an art.png'"), "cause"),
                        "unrelated");
    assert_shell(0, "pvrsim decode waste.pvrcap --entry vq -o vq.png");
    assert_string_equal(text_of(answer_to("query waste.pvrcap compare vq vq.png"), "cause"),
                        "none");
}

TEST(cost_counts_every_scene_of_the_frame)
{
    json_t *answer = answer_to("query probe.pvrcap cost");

    /* KOS renders to a texture with the screen's tiles, and only clips what is written. */
    assert_int_equal(number_of(answer, "shaded_pixels"), 2 * 640 * 480 + 32 * 32);
    assert_int_equal(number_of(json_object_get(answer, "primitives_by_list"), "opaque"), 2 * 8);
    assert_int_equal(number_of(answer, "uploaded_bytes"), 0);
    assert_int_equal(number_of(item_with(answer, "textures", "texture", "ramp"), "shaded_pixels"),
                     64 * 64);
    assert_string_equal(text_of(item_with(answer, "draws", "texture", "sprite"), "slow_because"),
                        "its palette is ARGB8888");
    json_t *ms = json_object_get(answer, "render_ms");
    assert_true(number_of(ms, "estimate") > 2 * 3.1 && number_of(ms, "estimate") < 2 * 3.25);
    assert_true(number_of(ms, "low") < number_of(ms, "estimate") &&
                number_of(ms, "estimate") < number_of(ms, "high"));
    assert_int_equal(count_of(answer, "tile_clocks"), 15);

    answer = answer_to("query probe.pvrcap cost --frame 1");
    json_t *routes = json_object_get(answer, "uploaded_by_route");
    assert_int_equal(number_of(routes, "pvr_txr_load_ex"), 8192 + 1024 + 2048 + 512);
    assert_int_equal(number_of(routes, "pvr_txr_load"), 1024);
    assert_int_equal(number_of(answer, "uploaded_bytes"), 11776 + 1024);
}

TEST(bad_usage_names_its_cause)
{
    static const char *const cases[][2] = {
        { "probe.pvrcap", "needs a capture and a question" },
        { "probe.pvrcap colours", "no question is called \"colours\"" },
        { "absent.pvrcap draws", "absent.pvrcap: No such file" },
        { "probe.pvrcap draws --frame 6", "ends with frame 5" },
        { "probe.pvrcap draws 6", "goes: pvrsim query CAPTURE draws" },
        { "probe.pvrcap pixel", "pixel X,Y" },
        { "probe.pvrcap pixel 3", "such as 320,240" },
        { "probe.pvrcap pixel 640,0", "outside the 640x480 screen" },
        { "probe.pvrcap writes 0x800000", "an address in video memory" },
        { "probe.pvrcap writes palette:1024", "up to 1023" },
        { "probe.pvrcap compare sword a.png", "\"sword\"" },
        { "probe.pvrcap compare ramp absent.png", "absent.png: No such file" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_shell(2, "pvrsim query %s", cases[i][0]);
        assert_output_has(cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_and_blocks_are_as_of_the_frame),
        cmocka_unit_test(draws_have_their_lines_and_callers),
        cmocka_unit_test(a_pixel_lists_its_draws_last_first),
        cmocka_unit_test(writes_come_newest_first),
        cmocka_unit_test(a_texture_is_compared_with_a_picture),
        cmocka_unit_test(cost_counts_every_scene_of_the_frame),
        cmocka_unit_test(bad_usage_names_its_cause),
    };
    return cmocka_run_group_tests(tests, record, shell_leave_scratch);
}
