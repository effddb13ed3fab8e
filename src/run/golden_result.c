#include "run/golden_result.h"

#include "support/text.h"

#include <errno.h>
#include <unistd.h>

#define CLOSE_UP_WIDTH 48U
#define CLOSE_UP_HEIGHT 27U

/* The page stays small enough to open, however many frames are compared. */
#define PAGE_FAILURES 24U
#define PAGE_PASSES 12U

/* NULL, with an error in the results, if memory runs out. */
static struct golden_result *add(struct results *results, struct golden_id id)
{
    char *path = text_path(results->options->golden, id.file, "");
    if (path &&
        ARRAY_PUSH(&results->goldens, (struct golden_result){ .id = id, .golden.path = path }))
        return &results->goldens.items[results->goldens.count - 1];
    free(path);
    results_error(results, strerror(ENOMEM));
    return NULL;
}

/* A picture that there is no memory for is left off the page. */
static void keep(struct png *png, const struct picture *picture)
{
    struct failure failure;
    picture_encode_png(picture, compare_channels(picture), &png->bytes, &png->size, &failure);
}

static uint32_t centre_span(uint32_t centre, uint32_t span, uint32_t whole)
{
    uint32_t start = centre > span / 2 ? centre - span / 2 : 0;
    return start + span > whole ? whole - span : start;
}

static void keep_close_up(struct png *png, const struct picture *picture,
                          const struct comparison *comparison)
{
    uint32_t argb[CLOSE_UP_WIDTH * CLOSE_UP_HEIGHT];
    if (picture->width < 2 * CLOSE_UP_WIDTH || picture->height < CLOSE_UP_HEIGHT ||
        comparison->pixels == 0)
        return;
    uint32_t left = centre_span(comparison->worst_x, CLOSE_UP_WIDTH, picture->width);
    uint32_t top = centre_span(comparison->worst_y, CLOSE_UP_HEIGHT, picture->height);
    for (uint32_t y = 0; y < CLOSE_UP_HEIGHT; y++)
        memcpy(argb + y * CLOSE_UP_WIDTH, picture->argb + (top + y) * picture->width + left,
               CLOSE_UP_WIDTH * sizeof *argb);
    keep(png, &(struct picture){ CLOSE_UP_WIDTH, CLOSE_UP_HEIGHT, argb });
}

static void keep_for_page(struct results *results, struct golden_result *result,
                          const struct picture *actual, const struct picture shown[GOLDEN_ROLES])
{
    bool fails = golden_fails(&result->golden);
    if (!results->on_page || results->pictured[fails]++ >= (fails ? PAGE_FAILURES : PAGE_PASSES))
        return;
    for (size_t role = 0; role < GOLDEN_ROLES; role++) {
        const struct picture *picture = role == GOLDEN_ACTUAL ? actual : &shown[role];
        if (picture->argb) {
            keep(&result->pictures[role], picture);
            keep_close_up(&result->close_ups[role], picture, &result->golden.comparison);
        }
    }
}

void golden_result_judge(struct results *results, struct golden_id id, const struct picture *actual,
                         struct holdback *holdback, uint32_t scene)
{
    const struct run_options *options = results->options;
    const struct golden_rules rules = { options->update, RESULTS_HOW_TO_UPDATE, options->tolerance,
                                        options->out };
    struct golden_result *result = add(results, id);
    if (!result)
        return;
    struct picture shown[GOLDEN_ROLES] = { 0 };
    struct failure failure;
    if (!golden_judge(&result->golden, &rules, actual, shown, &failure))
        results_error(results, failure.message);
    const struct player *player =
        result->golden.comparison.pixels > 0 ? holdback_reach(holdback, scene) : NULL;
    if (player &&
        !suspects_find(&result->suspects, player, &shown[GOLDEN_EXPECTED], actual, rules.tolerance))
        results_error(results, strerror(ENOMEM));
    keep_for_page(results, result, actual, shown);
    picture_free(&shown[GOLDEN_EXPECTED]);
    picture_free(&shown[GOLDEN_DIFFERENCE]);
}

void golden_result_miss(struct results *results, struct golden_id id, const char *why)
{
    struct golden_result *result = add(results, id);
    if (result)
        golden_conclude(&result->golden, GOLDEN_NOT_RENDERED, why);
}

void golden_result_remove(struct results *results, struct golden_id id)
{
    struct golden_result *result = add(results, id);
    if (!result)
        return;
    struct golden *golden = &result->golden;
    struct failure failure = { "removed, since the frame has no such render target" };
    bool removed = unlink(golden->path) == 0 ||
                   FAIL(&failure, "cannot remove %s: %s", golden->path, strerror(errno));
    golden_conclude(golden, removed ? GOLDEN_UPDATED : GOLDEN_ERROR, failure.message);
    if (!removed)
        results_error(results, failure.message);
}
