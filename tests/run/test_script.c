/* The keyboard, mouse and gun in input scripts. Keys are numbered as in USB's usage tables. */
#include "harness.h"

#include "run/keys.h"
#include "run/script.h"

static struct script script;
static struct failure failure;

static bool parse(const char *text)
{
    script_free(&script);
    return script_parse(&script, "s", text, strlen(text), &failure);
}

/* The keys that are held, in hexadecimal. */
static struct phrase held(uint32_t frame)
{
    struct phrase keys = { "" };
    const struct input *input = script_play(&script, frame);
    for (uint32_t key = 0; key < INPUT_KEYS; key++)
        if (input->keyboard.held[key])
            keys = phrase_format("%s%02x", keys.text, key);
    return keys;
}

TEST(text_is_typed_a_character_a_frame)
{
    REQUIRE(parse("2 TYPE \"aAB #\\\"\\n\" # a comment\n"));
    assert_true(script_play(&script, 0)->keyboard.connected);
    static const char *const frames[] = { "",   "04",   "",     "04e1", "05e1",
                                          "2c", "20e1", "34e1", "28",   "" };
    for (uint32_t i = 0; i < COUNT_OF(frames); i++)
        assert_string_equal(held(i + 1).text, frames[i]);
}

TEST(keys_have_names)
{
    static const struct {
        const char *name;
        uint8_t key;
    } keys[] = {
        { "Q", 0x14 },     { "0", 0x27 },     { "Enter", 0x28 },       { "esc", 0x29 },
        { "space", 0x2C }, { "/", 0x38 },     { "F1", 0x3A },          { "f12", 0x45 },
        { "up", 0x52 },    { "pad_0", 0x62 }, { "KBD_KEY_DEL", 0x4C }, { "KBD_KEY_Z", 0x1D },
        { "shift", 0xE1 }, { "0x87", 0x87 },
    };
    uint8_t key;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_true(key_find(keys[i].name, &key) && key == keys[i].key);
    for (uint32_t number = 0; number < INPUT_KEYS; number++)
        assert_true(key_find(key_name(number).text, &key) && key == number);
}

TEST(the_mouse_adds_up_and_the_gun_points)
{
    REQUIRE(parse("2 mouse 5 -3\n3 mouse 1 1 -1\n3 press mouse left\n4 connect gun\n"
                  "4 gun 320 240\n4 press gun trigger\n5 release mouse left\n"));
    const struct input *input = script_play(&script, 3);
    assert_true(input->mouse.connected && !input->gun.connected && !input->keyboard.connected);
    assert_true(input->mouse.x == 6 && input->mouse.y == -2 && input->mouse.wheel == -1);
    assert_int_equal(input->mouse.buttons, INPUT_MOUSE_LEFT);
    input = script_play(&script, 5);
    assert_true(input->gun.connected && input->gun.x == 320 && input->gun.y == 240);
    assert_true(input->gun.buttons == 4 && input->mouse.buttons == 0 &&
                input->pads[0].buttons == 0);
}

TEST(changes_are_written_as_they_are_read)
{
    static const char text[] = "7 connect port 2\n7 press a port 2\n7 connect keyboard\n"
                               "7 press key enter\n7 connect mouse\n7 press mouse right\n"
                               "7 connect gun\n7 press gun b\n7 mouse -1 2\n7 gun 3 4\n";
    char written[sizeof text + 1] = "";
    FILE *stream = fmemopen(written, sizeof written, "w");
    REQUIRE(stream && parse(text));
    script_write_changes(stream, 7, &SCRIPT_IDLE, script_play(&script, 7));
    fclose(stream);
    assert_string_equal(written, text);
}

TEST(bad_lines_say_what_was_expected)
{
    static const char *const cases[][2] = {
        { "1 type hello", "text in double quotes" },
        { "1 type \"open\\\"", "a closing quote" },
        { "1 type \"caf\xc3\xa9\"", "a US keyboard" },
        { "1 type \"a\" b", "the end of the line" },
        { "1 press a \"b\"", "the end of the line" },
        { "4294967295 type \"a\"", "past the last frame" },
        { "1 press key entre", "a key (" },
        { "1 press key", "the line ends" },
        { "1 press mouse a", "left, right or side" },
        { "1 mouse 3", "a whole number" },
        { "1 press key a port 2", "only a pad has a port" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (parse(cases[i][0]) || !strstr(failure.message, cases[i][1]))
            fail_msg("\"%s\" lacks \"%s\"", failure.message, cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_typed_a_character_a_frame),
        cmocka_unit_test(keys_have_names),
        cmocka_unit_test(the_mouse_adds_up_and_the_gun_points),
        cmocka_unit_test(changes_are_written_as_they_are_read),
        cmocka_unit_test(bad_lines_say_what_was_expected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
