#include "run/regression.h"

#include "run/golden_result.h"

#include <errno.h>

#define MOST_MISSES_LISTED 500U /* of the frames of --at that never came; the rest are counted */

bool regression_open(struct regression *regression, const struct run_options *options,
                     struct failure *failure)
{
    return golden_folder_list(&regression->folder, options->golden, failure);
}

static int holds_frame(const void *key, const void *item)
{
    const uint32_t *frame = key;
    const struct frame_range *range = item;
    return (*frame > range->last) - (*frame < range->first);
}

/* Whether the folder has a picture of the frame, from this target on. */
static bool has_from(const golden_folder *folder, uint32_t frame, uint32_t target)
{
    size_t place = golden_folder_seek(folder, frame, target);
    return place < folder->count && folder->items[place].frame == frame;
}

static bool is_asked_for(const struct regression *regression, const frame_ranges *at,
                         uint32_t frame)
{
    return at->count > 0
               ? bsearch(&frame, at->items, at->count, sizeof *at->items, holds_frame) != NULL
               : has_from(&regression->folder, frame, 0);
}

uint32_t regression_wants(const struct regression *regression, const struct results *results)
{
    const struct run_options *options = results->options;
    uint32_t frame = results_world(results)->frames + 1;
    uint32_t wants = options->update ? 0 : RECORD_WANT_PLAYABLE;
    bool by_folder = options->at.count == 0, may_be_last = frame >= options->frames;
    if (is_asked_for(regression, &options->at, frame) || (by_folder && may_be_last))
        wants |= RECORD_WANT_SCREEN | (options->targets ? RECORD_WANT_TARGETS : 0);
    if (by_folder && has_from(&regression->folder, frame, 1))
        wants |= RECORD_WANT_TARGETS;
    return wants;
}

static void drop_targets(target_list *targets)
{
    while (targets->count > 0)
        picture_free(&targets->items[--targets->count].picture);
}

static bool keep_target(target_list *targets, const struct record_picture *picture,
                        struct failure *failure)
{
    if (targets->count == REGRESSION_MAX_TARGETS)
        return FAIL(failure, "--targets: a frame renders to more than the limit of %u textures",
                    REGRESSION_MAX_TARGETS);
    if (!ARRAY_RESERVE(targets, targets->count + 1))
        return FAIL(failure, "%s", strerror(ENOMEM));
    struct kept_target *target = &targets->items[targets->count++];
    *target = (struct kept_target){ .scene = picture->scene };
    return results_copy_picture(&target->picture, picture, failure);
}

static void judge_targets(struct regression *regression, struct results *results, uint32_t frame)
{
    const golden_folder *folder = &regression->folder;
    uint32_t number = 1;
    for (; number <= regression->presented.count; number++) {
        const struct kept_target *target = &regression->presented.items[number - 1];
        if (results->options->targets || golden_folder_find(folder, frame, number))
            golden_result_judge(results, golden_folder_name(folder, frame, number),
                                &target->picture, &regression->holdback, target->scene);
    }
    for (size_t i = golden_folder_seek(folder, frame, number);
         i < folder->count && folder->items[i].frame == frame; i++) {
        if (results->options->update)
            golden_result_remove(results, folder->items[i]);
        else
            golden_result_miss(results, folder->items[i], "the frame did not render this target");
    }
}

/* The latest frame, if it is asked for. Without --at, a run's last frame always is. */
static void judge_frame(struct regression *regression, struct results *results, bool last)
{
    const struct world *world = results_world(results);
    const struct run_options *options = results->options;
    const golden_folder *folder = &regression->folder;
    bool by_folder = options->at.count == 0;
    if (!regression->pending ||
        !(is_asked_for(regression, &options->at, world->frames) || (by_folder && last)))
        return;
    if (by_folder || options->targets)
        judge_targets(regression, results, world->frames);
    if (!by_folder || last || golden_folder_find(folder, world->frames, 0))
        golden_result_judge(results, golden_folder_name(folder, world->frames, 0), &results->screen,
                            &regression->holdback, world->screen.scene);
}

static void miss(const struct regression *regression, struct results *results, uint32_t frame,
                 const char *why)
{
    golden_result_miss(results, golden_folder_name(&regression->folder, frame, 0), why);
}

/* The frames of --at that lie after `after`, up to `last`. */
static void miss_asked(const struct regression *regression, struct results *results, uint32_t after,
                       uint32_t last, const char *why)
{
    const frame_ranges *at = &results->options->at;
    uint32_t listed = 0;
    for (size_t i = 0; i < at->count; i++) {
        uint64_t frame = at->items[i].first > after ? at->items[i].first : after + 1ULL;
        uint64_t end = at->items[i].last < last ? at->items[i].last : last;
        for (; frame <= end && listed < MOST_MISSES_LISTED; frame++, listed++)
            miss(regression, results, (uint32_t)frame, why);
        results->goldens_unlisted += frame <= end ? end - frame + 1 : 0;
    }
}

/* A capture that was saved from the window may start late. */
static void miss_start(const struct regression *regression, struct results *results, uint32_t last)
{
    static const char why[] = "the capture starts after this frame";
    const golden_folder *folder = &regression->folder;
    if (results->options->at.count > 0)
        miss_asked(regression, results, 0, last, why);
    else
        for (size_t i = 0; i < folder->count && folder->items[i].frame <= last; i++)
            golden_result_miss(results, folder->items[i], why);
}

static void turn_frame(struct regression *regression, bool pending)
{
    target_list spare = regression->presented;
    drop_targets(&spare);
    regression->presented = regression->building;
    regression->building = spare;
    regression->pending = pending;
}

void regression_restart(struct regression *regression, struct results *results)
{
    if (results->options->at.count > 0 && !results->latest_only)
        judge_frame(regression, results, false);
    else
        results_forget_goldens(results);
    turn_frame(regression, false);
}

bool regression_take(struct regression *regression, struct results *results,
                     const struct record *record, struct failure *failure)
{
    const struct run_options *options = results->options;
    if (record->type == RECORD_PRESENT) {
        judge_frame(regression, results, false);
        turn_frame(regression, true);
    } else if (record->type == RECORD_RESUME) {
        miss_start(regression, results, record->resume.frames);
    } else if (record->type == RECORD_TARGET && record->picture.argb &&
               regression_wants(regression, results) & RECORD_WANT_TARGETS) {
        return keep_target(&regression->building, &record->picture, failure);
    }
    return options->update || holdback_add(&regression->holdback, record, failure);
}

/* Without --at, the run has one frame that it must end on, or else ends where it likes. */
static void finish_by_folder(struct regression *regression, struct results *results, bool cut_off,
                             const char *why)
{
    const struct run_options *options = results->options;
    const golden_folder *folder = &regression->folder;
    uint32_t last = results_world(results)->frames, limit = run_frame_limit(options);

    /* --max-frames is only a cap, but a picture of that frame shows that it used to be reached. */
    bool early = last < limit && (options->frames > 0 || cut_off ||
                                  (!options->update && golden_folder_find(folder, limit, 0)));
    if (!(options->update && (early || cut_off)))
        judge_frame(regression, results, !early);
    if (early || !regression->pending)
        miss(regression, results, limit ? limit : 1, why);
    else if (options->update && cut_off)
        miss(regression, results, last, "not updated from a run that failed");
    else
        results->goldens_beyond = folder->count - golden_folder_seek(folder, last, UINT32_MAX);
}

void regression_finish(struct regression *regression, struct results *results)
{
    const struct run_options *options = results->options;
    uint32_t last = results_world(results)->frames;
    struct phrase why = last > 0
                            ? phrase_format("the run ended after frame %u, before this one", last)
                            : phrase_format("the run ended before its first frame");
    bool cut_off = results_broke_off(results);
    if (options->at.count == 0) {
        finish_by_folder(regression, results, cut_off, why.text);
        return;
    }
    if (options->update && cut_off && regression->pending)
        miss_asked(regression, results, last - 1, last, "not updated from a run that failed");
    else
        judge_frame(regression, results, true);
    miss_asked(regression, results, last, UINT32_MAX, why.text);
}

void regression_free(struct regression *regression)
{
    drop_targets(&regression->building);
    drop_targets(&regression->presented);
    free(regression->building.items);
    free(regression->presented.items);
    free(regression->folder.items);
    holdback_free(&regression->holdback);
}
