/* For --dump: follows a run's records, and keeps its latest frame as that render found the chip. */
#ifndef RUN_DUMPER_H
#define RUN_DUMPER_H

#include "capture/frame_dump.h"
#include "capture/player.h"
#include "run/results.h"

/* Zeroed, it has seen nothing. */
struct dumper {
    struct player *player;
    struct kept_dump {
        struct frame_dump *dump;
        bool taken;
    } building, presented;
};

bool dumper_take(struct dumper *dumper, const struct run_options *options,
                 const struct record *record, struct failure *failure);

/* Writes the file. What goes wrong is added to the results. */
void dumper_finish(const struct dumper *dumper, struct results *results);

void dumper_free(struct dumper *dumper);

#endif
