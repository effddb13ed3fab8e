#include "results.h"

#include "../commands.h"
#include "text.h"

#include "check/diagnostic.h"

bool results_init(struct results *results, const struct run_options *options, const char *subject)
{
    *results = (struct results){ .options = options, .subject = subject };
    return ARRAY_PUSH(&results->worlds, (struct world){ 0 });
}

void results_free_golden(struct golden_result *golden)
{
    free(golden->path);
    free(golden->message);
    suspects_free(&golden->suspects);
    for (size_t role = 0; role < GOLDEN_ROLES; role++) {
        free(golden->saved[role]);
        free(golden->pictures[role].bytes);
        free(golden->close_ups[role].bytes);
    }
}

static void forget_goldens(struct results *results)
{
    while (results->goldens.count > 0)
        results_free_golden(&results->goldens.items[--results->goldens.count]);
    results->goldens_printed = results->pictured[false] = results->pictured[true] = 0;
}

bool results_begin_again(struct results *results)
{
    picture_free(&results->screen);
    if (!results->latest_only)
        return ARRAY_PUSH(&results->worlds, (struct world){ 0 });
    forget_goldens(results);
    return true;
}

bool results_copy_picture(struct picture *picture, const struct record_picture *source,
                          struct failure *failure)
{
    uint32_t width = source->surface.width, height = source->surface.height;
    if (!picture->argb || picture->width != width || picture->height != height) {
        picture_free(picture);
        if (!picture_create(picture, width, height, failure))
            return false;
    }
    memcpy(picture->argb, source->argb, sizeof *picture->argb * width * height);
    return true;
}

void results_free(struct results *results)
{
    for (size_t i = 0; i < results->worlds.count; i++)
        world_clear(&results->worlds.items[i]);
    free(results->worlds.items);
    forget_goldens(results);
    free(results->goldens.items);
    picture_free(&results->screen);
    for (size_t i = 0; i < results->errors.count; i++)
        free(results->errors.items[i]);
    free(results->errors.items);
}

struct world *results_world(const struct results *results)
{
    return &results->worlds.items[results->worlds.count - 1];
}

void results_error(struct results *results, const char *message)
{
    command_error("%s", message);
    char *copy = strdup(message);
    if (!copy || !ARRAY_PUSH(&results->errors, copy)) {
        free(copy);
        results->error_lost = true;
    }
}

void results_miss_output(struct results *results, const char *path, const char *why)
{
    struct failure failure;
    failure_format(&failure, "%s was not written: %s", path, why);
    if (results_ended_badly(results) || results->ending.kind == ENDING_INTERRUPTED)
        command_error("%s", failure.message);
    else
        results_error(results, failure.message);
}

bool results_next_finding(const struct results *results, struct finding_cursor *cursor)
{
    for (; cursor->world_index < results->worlds.count; cursor->world_index++, cursor->next = 0) {
        cursor->world = &results->worlds.items[cursor->world_index];
        if (cursor->next < cursor->world->findings.count) {
            cursor->finding = &cursor->world->findings.items[cursor->next++];
            return true;
        }
    }
    return false;
}

uint32_t results_count_findings(const struct results *results, enum finding_severity severity)
{
    uint32_t count = 0;
    for (size_t i = 0; i < results->worlds.count; i++)
        count += world_count_findings(&results->worlds.items[i], severity);
    return count;
}

bool results_finding_fails(const struct results *results, const struct finding *finding)
{
    return finding->severity >= (results->options->strict ? FINDING_WARNING : FINDING_ERROR);
}

static struct site look_up_site(void *world, uint32_t site)
{
    return world_site(world, site);
}

void results_print_finding(FILE *stream, const struct world *world, const struct finding *finding,
                           bool color)
{
    diagnostic_print(stream, finding, look_up_site, (void *)world, color);
}

struct record_usage results_usage(const struct results *results)
{
    struct record_usage peak = results_world(results)->usage;
    for (size_t i = 0; i < results->worlds.count; i++) {
        const struct record_usage *usage = &results->worlds.items[i].usage;
        if (usage->heap_peak > peak.heap_peak) {
            peak.heap_peak = usage->heap_peak;
            peak.heap_size = usage->heap_size;
            peak.driver_bytes = usage->driver_bytes;
            peak.largest_hole_at_peak = usage->largest_hole_at_peak;
        }
        if (usage->vertex_peak > peak.vertex_peak) {
            peak.vertex_peak = usage->vertex_peak;
            peak.vertex_capacity = usage->vertex_capacity;
        }
    }
    return peak;
}

size_t results_budgets(const struct results *results, struct budget budgets[RESULTS_MAX_BUDGETS])
{
    const struct run_options *options = results->options;
    struct record_usage usage = results_usage(results);
    size_t count = 0;
    if (options->vram_budget)
        budgets[count++] = (struct budget){ "vram", "VRAM", options->vram_budget, usage.heap_peak };
    if (options->vertex_budget)
        budgets[count++] =
            (struct budget){ "vertex", "vertex-buffer", options->vertex_budget, usage.vertex_peak };
    return count;
}

struct sentence results_describe_budget(const struct budget *budget)
{
    struct sentence said;
    bool over = budget->peak > budget->limit;
    snprintf(said.text, sizeof said.text, "peak %s use of %u bytes is %s %s the budget of %u",
             budget->what, budget->peak,
             text_size(over ? budget->peak - budget->limit : budget->limit - budget->peak).text,
             over ? "over" : "under", budget->limit);
    return said;
}

struct sentence results_describe_replay(const struct results *results)
{
    struct sentence said = { "every picture has the hash that was recorded" };
    uint32_t count = results->replay_differences;
    if (count > 0)
        snprintf(said.text, sizeof said.text,
                 "%u %s from the hash that was recorded, the first in frame %u", count,
                 count == 1 ? "picture differs" : "pictures differ",
                 results->replay_first_difference);
    return said;
}

bool results_ended_badly(const struct results *results)
{
    return !results->replayed && ending_is_bad(&results->ending);
}

bool results_golden_fails(const struct golden_result *golden)
{
    return golden->status != GOLDEN_MATCHED && golden->status != GOLDEN_UPDATED;
}

const char *results_golden_status_name(enum golden_status status)
{
    static const char *const names[] = {
        "matched", "updated", "differs", "missing", "not-rendered", "error",
    };
    return names[status];
}

static bool anything_fails(const struct results *results)
{
    bool fails = results->replay_differences > 0 || results->ending.kind == ENDING_INTERRUPTED;
    for (struct finding_cursor at = { 0 }; results_next_finding(results, &at);)
        fails |= results_finding_fails(results, at.finding);
    for (size_t i = 0; i < results->goldens.count; i++)
        fails |= results_golden_fails(&results->goldens.items[i]);
    struct budget budgets[RESULTS_MAX_BUDGETS];
    for (size_t i = results_budgets(results, budgets); i-- > 0;)
        fails |= budgets[i].peak > budgets[i].limit;
    return fails;
}

int results_exit_status(const struct results *results)
{
    if (results->errors.count > 0 || results->error_lost)
        return EXIT_USAGE;
    if (results_ended_badly(results))
        return EXIT_CRASHED;
    return anything_fails(results) ? EXIT_FAILED : EXIT_PASSED;
}

const char *results_status_name(const struct results *results)
{
    if (results_ended_badly(results))
        return results->ending.kind == ENDING_HUNG ? "hung" : "crashed";
    return results_exit_status(results) == EXIT_PASSED ? "passed" : "failed";
}
