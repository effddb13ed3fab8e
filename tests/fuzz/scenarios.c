/* A scenario file. What parses can be run, and what does not is refused by name. */
#include "run/scenarios.h"

#include "fuzz.h"

void fuzz_make_seeds(void)
{
    static const char text[] =
        "program = game # it\r\nstrict\nallow = vram-leak\n[title]\nframes: 60\n"
        "golden = \"g 1\"\nat = 1,3-9\n[b]\nargs = 'a b' c\\ d\nheap-limit = 1M\n";
    fuzz_seed(text, sizeof text - 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct scenarios scenarios;
    struct failure failure = { "" };
    bool parsed = scenarios_parse(&scenarios, "input", data, size, &failure);
    EXPECT(parsed ? scenarios.list.count > 0 : !strncmp(failure.message, "input", 5));
    for (size_t i = 0; parsed && i < scenarios.list.count; i++) {
        const struct scenario *scenario = &scenarios.list.items[i];
        EXPECT(*scenario->name && *scenario->words.items[0]);
        EXPECT(!scenario->words.items[scenario->words.count - 1]);
        EXPECT(scenario->options.headless && !scenario->options.watch);
    }
    scenarios_free(&scenarios);
    return 0;
}
