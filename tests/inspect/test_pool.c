/* Queries, the audit and blame on programs/pooled.c, built with store checks. */
#include "answer.h"

#include "capture/capture.h"
#include "inspect/blame.h"
#include "inspect/run.h"

#define SIGN "-a $(sign)"

static struct failure failure;

static int record(void **state)
{
    return shell_enter_scratch(state) ||
           shell(
               "set -e; { echo P6 64 64 255; seq 30000 | gzip | head -c 12288; } > sign.ppm\n"
               "pvrsim encode sign.ppm -o './" SIGN ".dt' --format rgb565\n"
               "pvrsim cc -o pooled \"$SOURCE\"/tests/inspect/programs/pool*.c\n"
               "pvrsim run --headless --frames 4 --pc . --capture pooled.pvrcap ./pooled '/pc/" SIGN
               ".dt'");
}

/* The name of what the line with these words loads. */
static struct phrase line_with(const char *words)
{
    assert_shell(0, "grep -nF '%s' \"$SOURCE/tests/inspect/programs/pooled.c\"", words);
    return phrase_format("pooled.c:%ld", strtol(shell_output(), NULL, 10));
}

static json_t *texture_from(const json_t *answer, const char *words)
{
    return item_with(answer, "textures", "name", line_with(words).text);
}

TEST(each_upload_is_a_texture_named_at_the_program_s_call)
{
    json_t *answer = answer_to("query pooled.pvrcap textures --frame 2");
    assert_int_equal(count_of(answer, "textures"), 5 + 1); /* and the level's block */
    double ground = number_of(texture_from(answer, "ground ="), "address");
    assert_int_equal(number_of(texture_from(answer, "ptr_t wall ="), "address") - ground, 0x1000);
    assert_string_equal(text_of(texture_from(answer, "spare ="), "known_from"), "guessed");
    assert_int_equal(number_of(texture_from(answer, "spare ="), "bytes"), 4096);
    assert_int_equal(number_of(item_with(answer, "textures", "name", SIGN ".dt"), "width"), 64);

    /* The first wall is gone once another is loaded over it. */
    answer = answer_to("query pooled.pvrcap textures");
    assert_int_equal(count_of(answer, "textures"), 5 + 1);
    assert_int_equal(number_of(texture_from(answer, "noise(4)"), "address") - ground, 0xE00);
    assert_shell(2, "pvrsim query pooled.pvrcap compare pooled.c sign.ppm");
    assert_output_has("give its address instead");
}

TEST(stores_and_stalls_are_counted_once)
{
    json_t *answer = answer_to("query pooled.pvrcap cost --frame 2");
    assert_int_equal(number_of(answer, "uploaded_bytes"), 20);
    assert_int_equal(number_of(json_object_get(answer, "uploaded_by_route"), "pointer_stores"), 20);

    /* The frame is shown as soon as it is sent, so the wait for it falls in the next. */
    answer = answer_to("query pooled.pvrcap cost --frame 3");
    assert_int_equal(number_of(answer, "stalls"), 1);
    assert_string_equal(
        phrase_format("pooled.c:%.0f", number_of(json_object_get(answer, "first_stall"), "line"))
            .text,
        line_with("pvr_wait_render_done").text);
    assert_int_equal(number_of(answer_to("query pooled.pvrcap cost"), "stalls"), 0);
}

TEST(the_timeline_agrees_with_each_frame)
{
    double estimate =
        number_of(json_object_get(answer_to("query pooled.pvrcap cost"), "render_ms"), "estimate");
    json_t *answer = answer_to("query pooled.pvrcap timeline");
    assert_int_equal(count_of(answer, "samples"), 4);
    assert_true(number_of(json_object_get(nth(answer, "samples", 3), "render_ms"), "estimate") ==
                estimate);
    assert_true(number_of(nth(answer, "samples", 1), "used_bytes") >= (1 << 20) + 65536);
}

TEST(the_audit_takes_a_pool_part_by_part_and_levels_one_at_a_time)
{
    json_t *answer = answer_to("audit pooled.pvrcap --json");
    const struct phrase names[] = {
        { "level one" }, { "level two" }, { SIGN ".dt" }, line_with("spare ="), line_with("twin =")
    };
    static const char *const kinds[] = { "unused", "unused", "vq", "unused", "duplicate" };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(text_of(item_with(answer, "advice", "texture", names[i].text), "kind"),
                            kinds[i]);
    assert_int_equal(count_of(answer, "advice"), COUNT_OF(names));
    assert_int_equal(number_of(answer, "lossless_bytes"), 65536 + 4096 + 2048);

    json_t *vq = item_with(answer, "advice", "kind", "vq");
    assert_shell(0, "pvrsim decode pooled.pvrcap --entry 0x%X -o './" SIGN ".png' && %s",
                 (uint32_t)number_of(vq, "address"), text_of(vq, "command"));
    assert_shell(0, "pvrsim info './" SIGN ".dt'");
    assert_output_has("VQ");
}

TEST(a_padded_file_keeps_its_true_size_and_its_advice_pads)
{
    assert_shell(
        0, "set -e; { echo P6 50 40 255; seq 30000 | gzip | head -c 6000; } > art.ppm\n"
           "pvrsim encode art.ppm -o art.dt --format rgb565 --pad\n"
           "pvrsim run --headless --frames 1 --pc . --capture art.pvrcap ./pooled /pc/art.dt");
    json_t *art = item_with(answer_to("query art.pvrcap textures"), "textures", "name", "art.dt");
    assert_int_equal(number_of(art, "width"), 50);
    assert_int_equal(number_of(art, "height"), 40);
    assert_int_equal(number_of(art, "bytes"), 64 * 64 * 2);

    json_t *vq = item_with(answer_to("audit art.pvrcap --json"), "advice", "kind", "vq");
    assert_int_equal(number_of(vq, "saves_bytes"), 8192 - 2048 - 1024);
    assert_shell(0, "pvrsim decode art.pvrcap --entry art.dt -o art.png && %s",
                 text_of(vq, "command"));
    assert_output_has("3072 bytes of VRAM");
    assert_output_has("Padded from 50x40");
}

TEST(what_opaque_texels_hide_is_not_blamed)
{
    static uint8_t marked[480][640];
    memset(&marked[10][110], 1, 16);
    struct capture *capture = capture_open("pooled.pvrcap", &failure);
    struct player *player = player_create(1, &failure);
    inspect_suspects suspects = { 0 };
    assert_succeeds(capture && player && tape_play(capture_tape(capture), player, 2, 2, &failure) &&
                    inspect_blame(player_device(player), player_world(player), marked[0], 640, 480,
                                  &suspects, &failure));
    REQUIRE(suspects.count == 1);
    assert_string_equal(suspects.items[0].texture.text, "\"" SIGN ".dt\", 64x64 RGB565 twiddled");
    free(suspects.items);
    player_destroy(player);
    capture_close(capture);
}

TEST(a_frame_has_the_vmu_s_screen_and_the_rumble)
{
    struct inspect_run *run = inspect_run_open("pooled.pvrcap", &failure);
    assert_succeeds(run);
    const struct feedback *feedback = &inspect_run_frame(run)->feedback;
    assert_int_equal(feedback->rumble_frame, 2);
    assert_true(feedback->screen[31] == 1ULL << 47); /* a VMU is upside down in its pad */
    assert_succeeds(inspect_run_show(run, 1, &failure));
    assert_false(inspect_run_frame(run)->has_feedback);
    inspect_run_destroy(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_upload_is_a_texture_named_at_the_program_s_call),
        cmocka_unit_test(stores_and_stalls_are_counted_once),
        cmocka_unit_test(the_timeline_agrees_with_each_frame),
        cmocka_unit_test(the_audit_takes_a_pool_part_by_part_and_levels_one_at_a_time),
        cmocka_unit_test(a_padded_file_keeps_its_true_size_and_its_advice_pads),
        cmocka_unit_test(what_opaque_texels_hide_is_not_blamed),
        cmocka_unit_test(a_frame_has_the_vmu_s_screen_and_the_rumble),
    };
    return cmocka_run_group_tests(tests, record, shell_leave_scratch);
}
