#include "cli.h"

#include <jansson.h>
#include <unistd.h>

int cli_enter(void **state)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    return shell_enter_scratch(state) || symlink(TEST_BUILD_ROOT "/tests/cli/subject", "game");
}

int line_of(const char *mark)
{
    char line[256], wanted[64];
    snprintf(wanted, sizeof wanted, "/* at: %s */", mark);
    FILE *file = fopen(TEST_SOURCE_ROOT "/tests/cli/subject.c", "r");
    REQUIRE(file);
    int number = 1;
    while (fgets(line, sizeof line, file) && !strstr(line, wanted))
        number++;
    REQUIRE(!feof(file));
    fclose(file);
    return number;
}

const char *place_of(const char *mark, const char *rest)
{
    static char place[256];
    snprintf(place, sizeof place, "subject.c:%d%s", line_of(mark), rest);
    return place;
}

static struct picture load(const char *path)
{
    struct picture picture = { 0 };
    struct failure failure;
    if (!picture_load(&picture, path, &failure))
        fail_msg("%s", failure.message);
    REQUIRE(picture.argb);
    return picture;
}

uint32_t pixel_of(const char *path, uint32_t x, uint32_t y)
{
    struct picture picture = load(path);
    REQUIRE(x < picture.width && y < picture.height);
    uint32_t argb = picture.argb[y * picture.width + x];
    picture_free(&picture);
    return argb;
}

uint32_t frame_shown(const char *path)
{
    struct picture picture = load(path);
    REQUIRE(picture.width == 640 && picture.height == 480);
    uint32_t frame = 0;
    while (frame < 64 && picture.argb[70 * 640 + 64 + frame] == GREEN)
        frame++;
    picture_free(&picture);
    return frame;
}

const char *json_at(const char *file, const char *path)
{
    static char text[4096];
    json_error_t error;
    json_t *root = json_load_file(file, JSON_REJECT_DUPLICATES, &error);
    if (!root)
        fail_msg("%s: %s", file, error.text);

    char steps[128];
    snprintf(steps, sizeof steps, "%s", path);
    json_t *value = root;
    const char *step = strtok(steps, ".");
    for (; value && step && *step != '#'; step = strtok(NULL, "."))
        value = json_is_array(value) ? json_array_get(value, strtoul(step, NULL, 10))
                                     : json_object_get(value, step);
    if (!value)
        fail_msg("%s has no %s", file, path);
    memset(text, 0, sizeof text);
    if (step)
        snprintf(text, sizeof text, "%zu", json_array_size(value));
    else
        json_dumpb(value, text, sizeof text - 1, JSON_ENCODE_ANY | JSON_COMPACT);
    json_decref(root);
    return text;
}

void require_command(const char *name)
{
    if (shell("command -v %s", name) != 0) {
        print_message("%s is not installed\n", name);
        skip();
    }
}
