/* The window's CPU time for one frame of programs/thousand.c, on each page. */
#include "../inspect/recording.h"

#include "capture/capture.h"
#include "inspector/module.h"

#include <stdio.h>
#include <time.h>

#define FRAMES 130U
#define WARM_UP 10U

static double cpu_ms(void)
{
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

/* The part that the window cannot avoid: playing the records, which renders the scene. */
static void measure_playing(void)
{
    struct failure failure;
    struct capture *capture = capture_open("thousand.pvrcap", &failure);
    struct player *player = capture ? player_create(1, &failure) : NULL;
    assert_succeeds(player);
    double start = 0;
    for (uint32_t frame = 1; frame <= FRAMES; frame++) {
        assert_succeeds(tape_play(capture_tape(capture), player, frame, 0, &failure));
        start = frame == WARM_UP ? cpu_ms() : start;
    }
    printf("no window            %5.2f ms\n", (cpu_ms() - start) / (FRAMES - WARM_UP));
    player_destroy(player);
    capture_close(capture);
}

static void measure(const char *page, uint32_t width, uint32_t height)
{
    struct failure failure;
    struct window_options options = {
        .page = page, .width = width, .height = height, .scale = 1, .offscreen = !getenv("DISPLAY")
    };
    struct capture *capture = capture_open("thousand.pvrcap", &failure);
    struct window *window = capture ? pvrsim_window_module.open(&options, &failure) : NULL;
    assert_succeeds(window);
    double start = 0;
    struct record record;
    for (uint32_t frames = 0; tape_next(capture_tape(capture), &record, &failure) == TAPE_RECORD;) {
        window_feed(window, &record);
        if (record.type != RECORD_PRESENT)
            continue;
        window_release_frame(window, 0);
        window_update(window, 0);
        start = ++frames == WARM_UP ? cpu_ms() : start;
    }
    printf("%-9s %4ux%-4u  %5.2f ms\n", page, width, height,
           (cpu_ms() - start) / (FRAMES - WARM_UP));
    window_close(window);
    capture_close(capture);
}

int main(void)
{
    static const char *const pages[] = { "frame", "textures", "vram", "palette", "cost" };
    if (shell_enter_scratch(NULL) || record_program("inspector", "thousand", FRAMES))
        return 1;
    measure_playing();
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        measure(pages[i], 1280, 720);
        measure(pages[i], 1920, 1080);
    }
    return shell_leave_scratch(NULL);
}
