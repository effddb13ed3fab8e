/*
 * Plays the captures that $PVRSIM_BENCH_CAPTURES names, with colons between them. For each it shows
 * what a frame costs the device, and how much of the work was handed back to the reference kernels.
 */
#include "capture/capture.h"
#include "pvr_sim/core/render.h"
#include "timing.h"

#include <stdio.h>

#define SKIPPED 77 /* as Meson understands it */

struct totals {
    uint32_t frames;
    double cpu_ms, frame_ms, slowest_ms;
};

static bool play(struct tape *tape, struct player *player, struct totals *totals,
                 struct failure *failure)
{
    struct record record;
    enum tape_status status;
    while ((status = tape_next(tape, &record, failure)) == TAPE_RECORD) {
        struct timing start = timing_now();
        if (!player_apply(player, &record, failure))
            return false;
        if (record.type == RECORD_PACKETS || record.type == RECORD_RENDER)
            totals->frame_ms += timing_since(start).cpu_ms;
        if (record.type != RECORD_PRESENT)
            continue;
        if (!player_picture_matches(player))
            return FAIL(failure, "frame %u is not the picture that was recorded",
                        totals->frames + 1);
        totals->frames++;
        totals->cpu_ms += totals->frame_ms;
        totals->slowest_ms = fmax(totals->slowest_ms, totals->frame_ms);
        totals->frame_ms = 0;
    }
    return status == TAPE_END && (totals->frames || FAIL(failure, "it has no frames"));
}

static double count_paths(const pvrsim_device *device, enum sim_path first, enum sim_path last)
{
    uint64_t count = 0;
    for (enum sim_path path = first; path <= last; path++)
        count += sim_path_count(device, path);
    return (double)count;
}

static void print_row(const char *path, const struct totals *totals, const pvrsim_device *device)
{
    double primitives = (double)sim_path_count(device, SIM_PATH_COVER);
    double covered = (double)sim_path_count(device, SIM_PATH_COVER_HANDED_BACK);
    double shaded =
        count_paths(device, SIM_PATH_SHADE_SETUP_HANDED_BACK, SIM_PATH_SHADE_UV_HANDED_BACK);
    double pixels = count_paths(device, SIM_PATH_SHADE_FLAT_COLOR, SIM_PATH_SHADE_UV_HANDED_BACK);
    printf("%-32s %7u %8.2f ms %8.2f ms %9.3f%% %9.3f%%\n", basename(path), totals->frames,
           totals->cpu_ms / totals->frames, totals->slowest_ms, 100 * covered / fmax(primitives, 1),
           100 * shaded / fmax(pixels, 1));
}

static bool measure(const char *path)
{
    struct failure failure;
    struct totals totals = { 0 };
    struct capture *capture = capture_open(path, &failure);
    struct player *player = capture ? player_create(1, &failure) : NULL;
    bool played = player && play(capture_tape(capture), player, &totals, &failure);
    if (played)
        print_row(path, &totals, player_device(player));
    else
        fprintf(stderr, "%s: %s\n", path, failure.message);
    player_destroy(player);
    capture_close(capture);
    return played;
}

int main(void)
{
    char *paths = getenv("PVRSIM_BENCH_CAPTURES");
    if (!paths || !*paths) {
        puts("Set PVRSIM_BENCH_CAPTURES to the full paths of captures, with colons between them.");
        return SKIPPED;
    }
    printf("%-32s %7s %11s %11s %21s\n", "", "", "", "", "handed back");
    printf("%-32s %7s %11s %11s %10s %10s\n", "", "frames", "mean", "slowest", "primitives",
           "pixels");
    bool all_played = true;
    for (const char *path = strtok(paths, ":"); path; path = strtok(NULL, ":"))
        all_played &= measure(path);
    return !all_played;
}
