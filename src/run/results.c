#include "run/results.h"

#include "capture/frame_dump.h"
#include "check/diagnostic.h"
#include "cost/cost.h"
#include "support/text.h"

void results_init(struct results *results, const struct run_options *options, const char *subject)
{
    *results = (struct results){ .options = options, .subject = subject, .on_page = options->html };
    results->ended = results->main = results->last = &results->first;
}

void results_forget_goldens(struct results *results)
{
    while (results->goldens.count > 0) {
        struct golden_result *result = &results->goldens.items[--results->goldens.count];
        golden_free(&result->golden);
        suspects_free(&result->suspects);
        for (size_t role = 0; role < GOLDEN_ROLES; role++) {
            free(result->pictures[role].bytes);
            free(result->close_ups[role].bytes);
        }
    }
    results->pictured[false] = results->pictured[true] = 0;
}

void results_free(struct results *results)
{
    world_clear(&results->first.world);
    for (struct process *process = results->first.next, *next; process; process = next) {
        next = process->next;
        world_clear(&process->world);
        free(process);
    }
    results_forget_goldens(results);
    free(results->goldens.items);
    picture_free(&results->screen);
    for (size_t i = 0; i < results->errors.count; i++)
        free(results->errors.items[i]);
    free(results->errors.items);
}

struct process *results_add_process(struct results *results, enum process_role role)
{
    struct process *process = results->main;
    if (role != PROCESS_MAIN || process->world.begin.program) {
        if (!(process = calloc(1, sizeof *process)))
            return NULL;
        results->last = results->last->next = process;
    }
    if (role == PROCESS_MAIN) {
        for (struct process *old = &results->first; results->latest_only && old; old = old->next) {
            if (!old->open) {
                world_clear(&old->world);
                old->slowest = (struct frame_cost){ 0 };
            }
        }
        picture_free(&results->screen);
        results->main = process;
    }
    process->role = role;
    process->open = true;
    return process;
}

bool results_apply(struct process *process, const struct record *record, struct failure *failure)
{
    const struct world *world = &process->world;
    if (!world_apply(&process->world, record, failure))
        return false;
    if (record->type == RECORD_COST && world->clocks > process->slowest.clocks)
        process->slowest = (struct frame_cost){ world->frames + 1, world->clocks };
    return true;
}

const struct world *results_world(const struct results *results)
{
    return &results->main->world;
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

void results_note_error(struct results *results, const char *message)
{
    char *copy = strdup(message);
    if (!copy || !ARRAY_PUSH(&results->errors, copy)) {
        free(copy);
        results->error_lost = true;
    }
}

void results_error(struct results *results, const char *message)
{
    text_print(stderr, "pvrsim: ", message, "\n");
    results_note_error(results, message);
}

void results_miss_output(struct results *results, const char *path, const char *why)
{
    struct failure failure;
    failure_format(&failure, "%s was not written: %s", path, why);
    if (results_broke_off(results))
        text_print(stderr, "pvrsim: ", failure.message, "\n");
    else
        results_error(results, failure.message);
}

bool results_process_failed(const struct results *results, const struct process *process)
{
    const struct world *world = &process->world;
    if (results->replayed)
        return false;
    if (!world->ended)
        return world->begin.program && process->role != PROCESS_ASIDE;
    return ending_is_bad(&world->end);
}

void results_end(struct results *results, int interrupt)
{
    results->ended = results->main;
    const struct process *process = &results->first;
    while (process && !results_process_failed(results, process))
        process = process->next;
    if (process && !interrupt)
        results->ended = process;
    results->ending = ending_of(&results->ended->world, interrupt);
}

bool results_ended_badly(const struct results *results)
{
    return results->ending.kind != ENDING_INTERRUPTED &&
           results_process_failed(results, results->ended);
}

bool results_broke_off(const struct results *results)
{
    return results_ended_badly(results) || results->ending.kind == ENDING_INTERRUPTED;
}

const char *results_process_name(const struct results *results, const struct process *process)
{
    const char *program = process->world.begin.program;
    if (results->replayed)
        return "the recorded run";
    return process->is_subject || !program ? results->subject : program;
}

bool results_checked(const struct results *results)
{
    bool checked = results_world(results)->begin.checked && !results->options->no_check;
    for (const struct process *process = &results->first; process; process = process->next)
        checked &= process->world.begin.checked || !process->world.begin.program ||
                   process->role == PROCESS_ASIDE;
    return checked;
}

bool results_stores_unchecked(const struct results *results)
{
    bool unchecked = false;
    for (const struct process *process = &results->first; process; process = process->next)
        unchecked |= process->world.begin.stores_unchecked;
    return unchecked && results_checked(results);
}

bool results_next_finding(const struct results *results, struct finding_cursor *cursor)
{
    if (!cursor->world)
        cursor->process = &results->first;
    for (; cursor->process; cursor->process = cursor->process->next, cursor->next = 0) {
        cursor->world = &cursor->process->world;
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
    for (struct finding_cursor at = { 0 }; results_next_finding(results, &at);)
        count += at.finding->severity == severity;
    return count;
}

bool results_finding_fails(const struct results *results, const struct finding *finding)
{
    return finding->severity >= (results->options->strict ? FINDING_WARNING : FINDING_ERROR);
}

struct site results_look_up_site(void *world, uint32_t site)
{
    return world_site(world, site);
}

void results_print_finding(FILE *stream, const struct world *world, const struct finding *finding,
                           bool color)
{
    diagnostic_print(stream, finding, results_look_up_site, (void *)world, color);
}

struct record_usage results_usage(const struct results *results)
{
    struct record_usage peak = results_world(results)->usage;
    for (const struct process *process = &results->first; process; process = process->next) {
        const struct record_usage *usage = &process->world.usage;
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

struct frame_cost results_slowest_frame(const struct results *results)
{
    struct frame_cost slowest = { 0 };
    for (const struct process *process = &results->first; process; process = process->next)
        if (process->slowest.clocks > slowest.clocks)
            slowest = process->slowest;
    return slowest;
}

struct phrase results_describe_slowest(const struct results *results)
{
    struct frame_cost slowest = results_slowest_frame(results);
    if (!slowest.frame)
        return (struct phrase){ "" };
    return phrase_format("slowest render: frame %u, %s. " COST_CAVEAT, slowest.frame,
                         cost_describe(slowest.clocks).text);
}

static void require(struct requirements *list, const char *name, bool met, struct phrase message)
{
    list->items[list->count++] =
        (struct requirement){ .name = name, .met = met, .message = message };
}

/* A run in which too little ran has shown nothing. A crash says that better. */
static void require_frames(struct requirements *list, const struct results *results)
{
    if (results_broke_off(results) || results->errors.count > 0)
        return;
    if (results->replayed && !results->presented) {
        require(list, "frames", false, phrase_format("the capture holds no complete frame"));
        return;
    }
    if (!results_world(results)->begin.program) {
        require(
            list, "start", false,
            phrase_format("%.80s never started the simulator; was it built with `pvrsim make` or "
                          "`pvrsim cc`, and given pvrsim's environment?",
                          results->subject));
        return;
    }
    uint32_t wanted = results->options->frames;
    for (const struct process *process = &results->first; process; process = process->next) {
        uint32_t made = process->world.frames;
        if (process->role == PROCESS_MAIN && process->world.begin.program && made < wanted) {
            require(list, "frames", false,
                    phrase_format("%.80s ended after %u frame%s, but --frames asks for %u; "
                                  "--max-frames allows an early end",
                                  results_process_name(results, process), made, text_plural(made),
                                  wanted));
            return;
        }
    }
}

static void require_replay(struct requirements *list, const struct results *results)
{
    uint32_t count = results->replay_differences;
    if (count > 0)
        require(list, "replay", false,
                phrase_format("%u %s from the hash that was recorded, the first in frame %u", count,
                              count == 1 ? "picture differs" : "pictures differ",
                              results->replay_first_difference));
    else if (results->replayed && results->presented && results->errors.count == 0 &&
             !frame_dump_made(results_world(results)))
        require(list, "replay", true,
                phrase_format("every picture has the hash that was recorded"));
}

static void require_bytes(struct requirements *list, struct requirement budget, const char *what)
{
    uint32_t limit = (uint32_t)budget.limit, peak = (uint32_t)budget.peak;
    budget.met = peak <= limit;
    budget.message = phrase_format("peak %s use of %u bytes is %s %s the budget of %u", what, peak,
                                   text_size(budget.met ? limit - peak : peak - limit).text,
                                   budget.met ? "under" : "over", limit);
    if (limit > 0)
        list->items[list->count++] = budget;
}

/* A live program's estimates come from its checks. */
static void require_render_time(struct requirements *list, const struct results *results)
{
    double limit = results->options->render_budget;
    if (limit == 0 || !results_world(results)->begin.program)
        return;
    struct frame_cost slowest = results_slowest_frame(results);
    double peak = cost_render_ms(slowest.clocks).estimate;
    struct requirement budget = { "render-budget", peak <= limit, .budget = "render",
                                  .limit = limit, .peak = peak };
    if (!results->replayed && !results_checked(results)) {
        budget.met = false;
        budget.message = phrase_format("--render-budget needs the checks, and they were off");
    } else if (slowest.frame) {
        budget.message = phrase_format(
            "frame %u renders in %s, and the estimate is %s the budget of %g ms", slowest.frame,
            cost_describe(slowest.clocks).text, budget.met ? "within" : "over", limit);
    } else {
        budget.message = phrase_format("the chip rendered nothing");
    }
    list->items[list->count++] = budget;
}

struct requirements results_requirements(const struct results *results)
{
    const struct run_options *options = results->options;
    struct record_usage usage = results_usage(results);
    struct requirements list = { 0 };
    require_frames(&list, results);
    require_replay(&list, results);
    require_bytes(&list,
                  (struct requirement){ "vram-budget", .budget = "vram",
                                        .limit = options->vram_budget, .peak = usage.heap_peak },
                  "VRAM");
    require_bytes(&list,
                  (struct requirement){ "vertex-budget", .budget = "vertex",
                                        .limit = options->vertex_budget,
                                        .peak = usage.vertex_peak },
                  "vertex-buffer");
    require_render_time(&list, results);
    return list;
}

static bool anything_fails(const struct results *results)
{
    bool fails = results->ending.kind == ENDING_INTERRUPTED;
    for (struct finding_cursor at = { 0 }; results_next_finding(results, &at);)
        fails |= results_finding_fails(results, at.finding);
    for (size_t i = 0; i < results->goldens.count; i++)
        fails |= golden_fails(&results->goldens.items[i].golden);
    struct requirements requirements = results_requirements(results);
    for (size_t i = 0; i < requirements.count; i++)
        fails |= !requirements.items[i].met;
    return fails;
}

enum exit_status results_exit_status(const struct results *results)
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
