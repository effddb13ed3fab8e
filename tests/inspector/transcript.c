#include "transcript.h"

#include <fnmatch.h>
#include <stdio.h>

static struct transcript latest;

void transcript_set_environment(void)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("PVRSIM_SCALE");
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
    setenv("PVRSIM_TRANSCRIPT", TRANSCRIPT_PATH, 1);
}

const struct transcript *transcript_read(void)
{
    FILE *file = fopen(TRANSCRIPT_PATH, "r");
    char line[4096];
    for (latest.count = 0; file && fgets(line, sizeof line, file); latest.count++) {
        REQUIRE(latest.count < COUNT_OF(latest.items));
        struct item *item = &latest.items[latest.count];
        *item = (struct item){ 0 };
        REQUIRE(sscanf(line, "%d %d %d %d %15s %599[^\n]", &item->x, &item->y, &item->width,
                       &item->height, item->kind, item->text) >= 5);
    }
    if (file)
        fclose(file);
    return &latest;
}

const struct item *transcript_find(const char *pattern)
{
    transcript_read();
    for (const struct item *item = latest.items; item < latest.items + latest.count; item++) {
        char line[sizeof item->kind + sizeof item->text];
        snprintf(line, sizeof line, "%s %s", item->kind, item->text);
        if (fnmatch(pattern, line, 0) == 0)
            return item;
    }
    return NULL;
}

void transcript_fail(const char *complaint, const char *pattern)
{
    for (size_t i = 0; i < latest.count; i++)
        fprintf(stderr, "%s %s | ", latest.items[i].kind, latest.items[i].text);
    fail_msg("the window %s \"%s\"", complaint, pattern);
    abort();
}

const struct item *transcript_expect(const char *pattern)
{
    const struct item *item = transcript_find(pattern);
    if (!item)
        transcript_fail("does not show", pattern);
    return item;
}
