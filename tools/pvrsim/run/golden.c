#include "golden.h"

#include "report.h"
#include "text.h"

#include "support/file.h"

#include <errno.h>
#include <unistd.h>

#define CLOSE_UP_WIDTH 48U
#define CLOSE_UP_HEIGHT 27U

/* The page stays small enough to open, however many frames are compared. */
#define PAGE_FAILURES 24U
#define PAGE_PASSES 12U

#define TERMINAL_GOLDENS 20U

static struct golden_result name_golden(const struct run_options *options, struct golden_id id)
{
    struct golden_result golden = { .frame = id.frame, .target = id.target };
    int length = snprintf(golden.name, sizeof golden.name, "frame-%06u", id.frame);
    if (id.target > 0)
        snprintf(golden.name + length, sizeof golden.name - length, "-target-%u", id.target);
    golden.path = text_path(options->golden, golden.name, ".png");
    return golden;
}

/* A file that is there but cannot be reached counts, so that reading it says what is wrong. */
static bool is_there(const char *path)
{
    return access(path, F_OK) == 0 || errno != ENOENT;
}

bool golden_exists(const struct run_options *options, struct golden_id id)
{
    char *path = name_golden(options, id).path;
    bool exists = path && access(path, F_OK) == 0;
    free(path);
    return exists;
}

static void conclude(struct results *results, struct golden_result *golden,
                     enum golden_status status, const char *message)
{
    golden->status = status;
    golden->message = strdup(message);
    if (!golden->path || !golden->message || !ARRAY_PUSH(&results->goldens, *golden)) {
        results_free_golden(golden);
        results_error(results, strerror(ENOMEM));
    } else if (status == GOLDEN_ERROR) {
        results_error(results, message);
    } else if (status != GOLDEN_MATCHED && results->goldens_printed++ < TERMINAL_GOLDENS) {
        report_golden(stderr, golden);
    } else if (status != GOLDEN_MATCHED && results->goldens_printed == TERMINAL_GOLDENS + 1) {
        fputs("pvrsim: further golden pictures are only counted here; --report lists all\n",
              stderr);
    }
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
        !compare_sizes_agree(comparison))
        return;
    uint32_t left = centre_span(comparison->worst_x, CLOSE_UP_WIDTH, picture->width);
    uint32_t top = centre_span(comparison->worst_y, CLOSE_UP_HEIGHT, picture->height);
    for (uint32_t y = 0; y < CLOSE_UP_HEIGHT; y++)
        memcpy(argb + y * CLOSE_UP_WIDTH, picture->argb + (top + y) * picture->width + left,
               CLOSE_UP_WIDTH * sizeof *argb);
    keep(png, &(struct picture){ CLOSE_UP_WIDTH, CLOSE_UP_HEIGHT, argb });
}

static bool page_has_room(struct results *results, bool fails)
{
    return results->options->html &&
           results->pictured[fails]++ < (fails ? PAGE_FAILURES : PAGE_PASSES);
}

/* Leaves the pictures under --out. `expected` is NULL when there is no golden file. */
static void show_failure(struct results *results, struct golden_result *golden,
                         const struct picture *expected, const struct picture *actual)
{
    static const char *const endings[GOLDEN_ROLES] = { "-expected.png", "-actual.png",
                                                       "-diff.png" };
    const struct run_options *options = results->options;
    struct picture difference = { 0 };
    const struct picture *pictures[GOLDEN_ROLES] = { expected, actual,
                                                     expected ? &difference : NULL };
    struct failure failure;
    bool drawn =
        !expected || compare_draw(&difference, expected, actual, options->tolerance, &failure);
    bool saved = drawn && file_make_folders(options->out, &failure);
    bool on_page = drawn && page_has_room(results, true);
    for (size_t role = 0; role < GOLDEN_ROLES; role++) {
        const struct picture *picture = pictures[role];
        if (picture && saved) {
            char *path = text_path(options->out, golden->name, endings[role]);
            saved = path ? picture_save_png(picture, compare_channels(picture), path, &failure)
                         : FAIL(&failure, "%s", strerror(ENOMEM));
            if (saved)
                golden->saved[role] = path;
            else
                free(path);
        }
        if (picture && on_page)
            keep(&golden->pictures[role], picture);
        if (expected && on_page)
            keep_close_up(&golden->close_ups[role], picture, &golden->comparison);
    }
    picture_free(&difference);
    if (!saved)
        results_error(results, failure.message);
}

/* A file with the right pixels is left alone, so that version control sees only real changes. */
static void update(struct results *results, struct golden_result *golden,
                   const struct picture *actual)
{
    struct picture old = { 0 };
    struct failure failure;
    bool same = false;
    if (picture_load(&old, golden->path, &failure)) {
        struct comparison comparison = compare_pictures(&old, actual, 0);
        same = compare_matches(&comparison);
    }
    picture_free(&old);
    if (page_has_room(results, false))
        keep(&golden->pictures[GOLDEN_ACTUAL], actual);
    if (same || (file_make_folders(results->options->golden, &failure) &&
                 picture_save_png(actual, compare_channels(actual), golden->path, &failure)))
        conclude(results, golden, GOLDEN_UPDATED, same ? "already up to date" : "written");
    else
        conclude(results, golden, GOLDEN_ERROR, failure.message);
}

static void compare(struct results *results, struct golden_result *golden,
                    const struct picture *actual, struct backlog *backlog, uint32_t scene)
{
    struct picture expected = { 0 };
    struct failure failure;
    if (!picture_load(&expected, golden->path, &failure)) {
        conclude(results, golden, GOLDEN_ERROR, failure.message);
        return;
    }
    uint32_t tolerance = results->options->tolerance;
    golden->comparison = compare_pictures(&expected, actual, tolerance);
    bool matches = compare_matches(&golden->comparison);
    if (!matches) {
        const struct player *player =
            compare_sizes_agree(&golden->comparison) ? backlog_reach(backlog, scene) : NULL;
        if (player && !suspects_find(&golden->suspects, player, &expected, actual, tolerance))
            results_error(results, strerror(ENOMEM));
        show_failure(results, golden, &expected, actual);
    } else if (page_has_room(results, false)) {
        keep(&golden->pictures[GOLDEN_ACTUAL], actual);
    }
    picture_free(&expected);
    conclude(results, golden, matches ? GOLDEN_MATCHED : GOLDEN_DIFFERS,
             compare_describe(&golden->comparison).text);
}

void golden_judge(struct results *results, struct golden_id id, const struct picture *actual,
                  struct backlog *backlog, uint32_t scene)
{
    struct golden_result golden = name_golden(results->options, id);
    if (!golden.path) {
        results_error(results, strerror(ENOMEM));
    } else if (results->options->update) {
        update(results, &golden, actual);
    } else if (is_there(golden.path)) {
        compare(results, &golden, actual, backlog, scene);
    } else {
        show_failure(results, &golden, NULL, actual);
        conclude(results, &golden, GOLDEN_MISSING,
                 "the golden picture is missing; --update writes it");
    }
}

void golden_miss(struct results *results, struct golden_id id, const char *why)
{
    struct golden_result golden = name_golden(results->options, id);
    conclude(results, &golden, GOLDEN_NOT_RENDERED, why);
}

void golden_remove(struct results *results, struct golden_id id)
{
    struct golden_result golden = name_golden(results->options, id);
    struct failure failure = { "removed, since the frame has no such render target" };
    bool removed = !golden.path || unlink(golden.path) == 0 ||
                   FAIL(&failure, "cannot remove %s: %s", golden.path, strerror(errno));
    conclude(results, &golden, removed ? GOLDEN_UPDATED : GOLDEN_ERROR, failure.message);
}
