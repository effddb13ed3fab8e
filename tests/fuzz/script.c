/* An input script. What parses must play, and what is recorded of that must play the same. */
#include "run/script.h"

#include "fuzz.h"

void fuzz_make_seeds(void)
{
    static const char text[] =
        "# a comment\r\n30 press a\n\n35 RELEASE A\n40 axis joyy -128 port 2\n"
        "41 axis ltrig 255\n50 connect port 1\n60 disconnect\n"
        "70 type \"Hello #1\\n\"\n71 press key f1\n72 mouse -3 4 1\n73 press mouse left\n74 gun "
        "320 240\n";
    fuzz_seed(text, sizeof text - 1);
}

static void expect_same(const struct input *a, const struct input *b)
{
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    EXPECT(stream);
    script_write_changes(stream, 1, a, b);
    fclose(stream);
    EXPECT(length == 0);
    free(text);
    EXPECT(memcmp(&a->keyboard, &b->keyboard, sizeof a->keyboard) == 0);
    EXPECT(a->mouse.x == b->mouse.x && a->mouse.buttons == b->mouse.buttons &&
           a->gun.y == b->gun.y);
    for (uint32_t port = 0; port < INPUT_PORTS; port++)
        EXPECT(a->pads[port].buttons == b->pads[port].buttons &&
               a->pads[port].joyx == b->pads[port].joyx);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct script script = { 0 }, copy = { 0 };
    struct failure failure = { "" };
    if (!script_parse(&script, "input", data, size, &failure)) {
        EXPECT(strstr(failure.message, "input"));
        script_free(&script);
        return 0;
    }

    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    EXPECT(stream);
    script_rewind(&script);
    struct input before = SCRIPT_IDLE;
    script_write_changes(stream, 1, &before, script_play(&script, 1));
    before = script.input;
    for (size_t i = 0; i < script.events.count; i++) {
        uint32_t frame = script.events.items[i].frame;
        const struct input *after = script_play(&script, frame);
        script_write_changes(stream, frame, &before, after);
        before = *after;
    }
    fclose(stream);

    EXPECT(script_parse(&copy, "copy", text, length, &failure));
    script_rewind(&script);
    for (size_t i = 0; i < script.events.count; i++) {
        uint32_t frame = script.events.items[i].frame;
        expect_same(script_play(&script, frame), script_play(&copy, frame));
    }
    free(text);
    script_free(&copy);
    script_free(&script);
    return 0;
}
