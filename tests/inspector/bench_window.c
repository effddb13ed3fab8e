/* CPU time for a frame of programs/thousand.c: taking its records in, and drawing each page. */
#include "../inspect/recording.h"

#include "capture/capture.h"
#include "inspector/window.h"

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

static void measure(const char *page, uint32_t width, uint32_t height)
{
    struct failure failure;
    struct window_options options = {
        .page = page, .width = width, .height = height, .scale = 1, .offscreen = !getenv("DISPLAY")
    };
    struct capture *capture = capture_open("thousand.pvrcap", &failure);
    struct window *window = capture ? window_open(&options, &failure) : NULL;
    REQUIRE_DONE(window, failure);
    double taking = 0, drawing = 0;
    struct record record;
    for (uint32_t frames = 0; tape_next(capture_tape(capture), &record, &failure) == TAPE_RECORD;) {
        double start = cpu_ms();
        window_feed(window, &record);
        double fed = cpu_ms();
        if (record.type == RECORD_PRESENT)
            window_release_frame(window, 0);
        taking += frames < WARM_UP ? 0 : fed - start;
        drawing += frames < WARM_UP ? 0 : cpu_ms() - fed;
        frames += record.type == RECORD_PRESENT;
    }
    printf("%-9s %4ux%-4u  records %5.2f ms  page %5.2f ms\n", page, width, height,
           taking / (FRAMES - WARM_UP), drawing / (FRAMES - WARM_UP));
    window_close(window);
    capture_close(capture);
}

int main(void)
{
    static const char *const pages[] = { "frame", "textures", "vram", "palette" };
    if (shell_enter_scratch(NULL) || record_program("inspector", "thousand", FRAMES)) {
        fputs(shell_output(), stderr);
        return 1;
    }
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        measure(pages[i], 1280, 720);
        measure(pages[i], 1920, 1080);
    }
    return shell_leave_scratch(NULL);
}
