#include "regression.h"

#include "golden.h"

#include <errno.h>

static bool is_asked_for(const struct regression *regression, const struct run_options *options,
                         uint32_t frame)
{
    return regression->next_at < options->at.count &&
           options->at.items[regression->next_at] == frame;
}

/* Without --at, any frame may turn out to be the last. */
static bool may_be_judged(const struct regression *regression, const struct results *results)
{
    return results->options->at.count == 0 ||
           is_asked_for(regression, results->options, results_world(results)->frames + 1);
}

uint32_t regression_wants(const struct regression *regression, const struct results *results)
{
    const struct run_options *options = results->options;
    uint32_t wants = options->update ? 0 : RECORD_WANT_PLAYABLE;
    if (may_be_judged(regression, results))
        wants |= RECORD_WANT_SCREEN | (options->targets ? RECORD_WANT_TARGETS : 0);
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

static void judge_frame(struct regression *regression, struct results *results)
{
    const struct world *world = results_world(results);
    const struct run_options *options = results->options;
    struct golden_id id = { world->frames, 1 };
    for (; id.target <= regression->presented.count; id.target++) {
        const struct kept_target *target = &regression->presented.items[id.target - 1];
        golden_judge(results, id, &target->picture, &regression->backlog, target->scene);
    }
    for (; options->targets && golden_exists(options, id); id.target++) {
        if (options->update)
            golden_remove(results, id);
        else
            golden_miss(results, id, "the frame did not render this target");
    }
    id.target = 0;
    golden_judge(results, id, &results->screen, &regression->backlog, world->screen.scene);
}

static void end_frame(struct regression *regression, struct results *results)
{
    const struct run_options *options = results->options;
    uint32_t frame = results_world(results)->frames;
    target_list spare = regression->presented;
    drop_targets(&spare);
    regression->presented = regression->building;
    regression->building = spare;
    if (is_asked_for(regression, options, frame)) {
        judge_frame(regression, results);
        regression->next_at++;
    }
}

/* A capture that was saved from the window may start late. */
static void skip_to(struct regression *regression, struct results *results, uint32_t frame)
{
    const struct run_options *options = results->options;
    for (; regression->next_at < options->at.count; regression->next_at++) {
        uint32_t wanted = options->at.items[regression->next_at];
        if (wanted >= frame)
            break;
        golden_miss(results, (struct golden_id){ wanted, 0 },
                    "the capture starts after this frame");
    }
}

bool regression_take(struct regression *regression, struct results *results,
                     const struct record *record, struct failure *failure)
{
    const struct run_options *options = results->options;
    if (!options->update && !backlog_add(&regression->backlog, record, failure))
        return false;
    if (record->type == RECORD_BEGIN) {
        regression->next_at = 0;
        drop_targets(&regression->building);
    } else if (record->type == RECORD_RESUME) {
        skip_to(regression, results, record->resume.frames + 1);
    } else if (record->type == RECORD_PRESENT) {
        end_frame(regression, results);
    } else if (record->type == RECORD_TARGET && record->picture.argb && options->targets &&
               may_be_judged(regression, results)) {
        return keep_target(&regression->building, &record->picture, failure);
    }
    return true;
}

void regression_finish(struct regression *regression, struct results *results)
{
    const struct run_options *options = results->options;
    uint32_t last = results_world(results)->frames;
    char why[96] = "the run ended before its first frame";
    if (last > 0)
        snprintf(why, sizeof why, "the run ended after frame %u, before this one", last);

    if (options->at.count > 0) {
        for (size_t i = regression->next_at; i < options->at.count; i++)
            golden_miss(results, (struct golden_id){ options->at.items[i], 0 }, why);
        return;
    }
    /*
     * --frames is only a ceiling for a program that ends by itself, but a golden picture of that
     * frame shows that it used to be reached.
     */
    struct golden_id ceiling = { options->frames ? options->frames : 1, 0 };
    bool cut_off = results_ended_badly(results) || results->ending.kind == ENDING_INTERRUPTED;
    if (!results->screen.argb ||
        (last < options->frames &&
         (cut_off || (!options->update && golden_exists(options, ceiling)))))
        golden_miss(results, ceiling, why);
    else if (options->update && cut_off)
        golden_miss(results, (struct golden_id){ last, 0 }, "not updated from a run that failed");
    else
        judge_frame(regression, results);
}

void regression_free(struct regression *regression)
{
    drop_targets(&regression->building);
    drop_targets(&regression->presented);
    free(regression->building.items);
    free(regression->presented.items);
    backlog_free(&regression->backlog);
}
