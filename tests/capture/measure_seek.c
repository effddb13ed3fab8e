/* Times what a viewer does to show one frame of a capture: measure_seek FILE.pvrcap. */
#include "capture/capture.h"
#include "support/clock.h"

#include <stdio.h>

/* Prime, so that the samples fall at all distances from the checkpoints. */
#define SAMPLES 61U

static bool open_frame(const char *path, uint32_t sample, struct failure *failure)
{
    struct capture *capture = capture_open(path, failure);
    struct player *player = capture ? player_create(1, failure) : NULL;
    bool ok = player;
    if (ok) {
        struct tape *tape = capture_tape(capture);
        uint64_t span = tape_last_frame(tape) - tape_first_frame(tape);
        uint32_t frame = tape_first_frame(tape) + (uint32_t)(span * sample / SAMPLES);
        ok = tape_play(tape, player, frame, 0, failure) &&
             (player_picture_matches(player) || FAIL(failure, "frame %u differs", frame));
    }
    player_destroy(player);
    capture_close(capture);
    return ok;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: measure_seek FILE.pvrcap\n", stderr);
        return 2;
    }
    double total = 0, worst = 0;
    for (uint32_t sample = 1; sample <= SAMPLES; sample++) {
        struct failure failure;
        double start = clock_seconds();
        if (!open_frame(argv[1], sample, &failure)) {
            fprintf(stderr, "%s\n", failure.message);
            return 1;
        }
        double taken = clock_seconds() - start;
        total += taken;
        worst = taken > worst ? taken : worst;
    }
    printf("%u frames, each from a closed file on one thread: mean %.0f ms, worst %.0f ms\n",
           SAMPLES, 1000 * total / SAMPLES, 1000 * worst);
    return 0;
}
