/* An input script. What parses must play, and what is recorded of that must play the same. */
#include "run/script.h"

#include "fuzz.h"

void fuzz_make_seeds(void)
{
    static const char text[] =
        "# a comment\r\n30 press a\n\n35 RELEASE A\n40 axis joyy -128 port 2\n"
        "41 axis ltrig 255\n50 connect port 1\n60 disconnect\n";
    fuzz_seed(text, sizeof text - 1);
}

static void expect_same(const struct script_pads *a, const struct script_pads *b)
{
    for (uint32_t port = 0; port < SCRIPT_PORTS; port++) {
        const struct script_pad *left = &a->ports[port], *right = &b->ports[port];
        EXPECT(left->connected == right->connected);
        EXPECT(!left->connected || (left->buttons == right->buttons &&
                                    memcmp(left->axes, right->axes, sizeof left->axes) == 0));
    }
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
    struct script_pads before = script_idle_pads();
    for (size_t i = 0; i < script.events.count; i++) {
        uint32_t frame = script.events.items[i].frame;
        const struct script_pads *after = script_play(&script, frame);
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
