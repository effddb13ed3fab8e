#include "run/dumper.h"

#include <errno.h>

static bool keep(struct kept_dump *kept, const struct player *player, struct failure *failure)
{
    if (!kept->dump && !(kept->dump = malloc(sizeof *kept->dump)))
        return FAIL(failure, "%s", strerror(ENOMEM));
    frame_dump_take(kept->dump, player_device(player));
    kept->taken = true;
    return true;
}

bool dumper_take(struct dumper *dumper, const struct run_options *options,
                 const struct record *record, struct failure *failure)
{
    if (!dumper->player && !(dumper->player = player_create(run_threads(options), failure)))
        return false;
    if (record->type == RECORD_BEGIN) {
        dumper->building.taken = dumper->presented.taken = false;
        if (!record->begin.lists_in_vram)
            return FAIL(failure, "--dump needs the lists in video memory, which a capture of "
                                 "release 0.1.0 lacks; record the run again");
    } else if (record->type == RECORD_PRESENT) {
        struct kept_dump spare = { dumper->presented.dump, false };
        dumper->presented = dumper->building;
        dumper->building = spare;
    } else if (record->type == RECORD_RENDER && !(record->render.target.address & PVRSIM_VIEW_64) &&
               !keep(&dumper->building, dumper->player, failure)) {
        return false;
    }
    return player_apply(dumper->player, record, failure);
}

void dumper_finish(const struct dumper *dumper, struct results *results)
{
    const char *path = results->options->dump;
    struct failure failure;
    if (!dumper->presented.taken)
        results_miss_output(results, path,
                            results_world(results)->frames > 0
                                ? "the last frame was not rendered by the chip"
                                : "there was no frame");
    else if (!frame_dump_save(dumper->presented.dump, path, &failure))
        results_error(results, failure.message);
}

void dumper_free(struct dumper *dumper)
{
    player_destroy(dumper->player);
    free(dumper->building.dump);
    free(dumper->presented.dump);
}
