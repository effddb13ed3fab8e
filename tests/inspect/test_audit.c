/* `pvrsim audit` on programs/waste.c. */
#include "answer.h"

#include "support/phrase.h"

static int record(void **state)
{
    return shell_enter_scratch(state) || record_program("inspect", "waste", 3);
}

TEST(each_waste_is_named_with_its_saving_and_nothing_else_is)
{
    /* VQ takes 2,048 bytes and one for every four texels. A chain of 32x32 takes 2,752. */
    static const struct {
        const char *texture, *kind;
        uint32_t saves;
    } expected[] = {
        { "unused $(name)", "unused", 100000 },
        { "padding", "vq", 32768 - 2048 - 4096 },
        { "padding", "padding", 32768 - 8192 },
        { "never top", "unused-levels", 10944 - 2752 },
        { "only top", "vq", 10944 - 3424 },
        { "never top", "vq", 10944 - 3424 },
        { "vq", "vq", 8192 - 2048 - 1024 },
        { "oversized", "oversized", 3008 },
        { "only top", "unused-levels", 10944 - 8192 },
        { "duplicate", "duplicate", 2048 },
        { "minified", "minified", 2048 - 128 },
        { "palette", "palette", 2048 - 512 },
        { "opaque", "unused-alpha", 0 },
    };
    json_t *answer = answer_to("audit waste.pvrcap --json"),
           *list = json_object_get(answer, "advice");
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const json_t *advice = json_array_get(list, i);
        assert_string_equal(text_of(advice, "texture"), expected[i].texture);
        assert_string_equal(text_of(advice, "kind"), expected[i].kind);
        assert_int_equal(number_of(advice, "saves_bytes"), expected[i].saves);
    }
    assert_int_equal(json_array_size(list), COUNT_OF(expected));
    assert_int_equal(number_of(answer, "saves_bytes"),
                     100000 + 26624 + 8192 + 7520 + 5120 + 3008 + 2048 + 1920 + 1536);
}

TEST(each_command_gives_the_size_and_quality_that_were_promised)
{
    json_t *textures = json_incref(answer_to("query waste.pvrcap textures"));
    json_t *list = json_object_get(answer_to("audit waste.pvrcap --json"), "advice"), *advice;
    uint32_t followed = 0;
    for (size_t i = 0; (advice = json_array_get(list, i)); i++) {
        const char *name = text_of(advice, "texture"), *command = text_of(advice, "command");
        if (!strcmp(command, "null") || !strcmp(text_of(advice, "kind"), "padding"))
            continue;
        assert_shell(0, "pvrsim decode waste.pvrcap --entry '%s' -o '%s.png' && %s", name, name,
                     command);
        const char *size = strstr(shell_output(), " bytes of VRAM");
        REQUIRE(size);
        while (size[-1] != ' ')
            size--;
        uint32_t before = number_of(item_with(textures, "textures", "name", name), "block_bytes");
        assert_int_equal(before - (strtoul(size, NULL, 10) + 31) / 32 * 32,
                         number_of(advice, "saves_bytes"));
        assert_output_has(json_is_true(json_object_get(advice, "lossless"))
                              ? "lossless"
                              : phrase_format("%.2f dB", number_of(advice, "psnr")).text);
        followed++;
    }
    assert_int_equal(followed, 9);
    json_decref(textures);
}

TEST(a_frame_dump_s_textures_are_audited_without_blocks)
{
    assert_shell(1, "pvrsim run --headless --frames 1 --strict --dump waste.pvrdmp ./waste");
    json_t *answer = answer_to("audit waste.pvrdmp --json");
    assert_int_equal(number_of(item_with(answer, "advice", "kind", "duplicate"), "saves_bytes"),
                     2048);
    assert_int_equal(number_of(nth(answer, "advice", 0), "saves_bytes"), 32768 - 2048 - 4096);
}

TEST(the_text_gives_the_same_advice)
{
    assert_shell(0, "pvrsim audit waste.pvrcap");
    assert_output_has("97.7 KB  unused         unused $(name)");
    assert_output_has("Its picture is 60x60, in 128x128.");
    assert_output_has(
        "pvrsim encode palette.png -o palette.dt --format pal4 --palette-format rgb565"
        "  # lossless");
    assert_output_has("going by 3 frames.");
    assert_shell(2, "pvrsim audit waste");
    assert_output_has("waste");
    assert_shell(2, "pvrsim audit");
    assert_output_has("needs one capture");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_waste_is_named_with_its_saving_and_nothing_else_is),
        cmocka_unit_test(each_command_gives_the_size_and_quality_that_were_promised),
        cmocka_unit_test(a_frame_dump_s_textures_are_audited_without_blocks),
        cmocka_unit_test(the_text_gives_the_same_advice),
    };
    return cmocka_run_group_tests(tests, record, shell_leave_scratch);
}
