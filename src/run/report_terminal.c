#include "run/report.h"

#include "support/text.h"

#include <inttypes.h>
#include <unistd.h>

#define REPEATS_SHOWN 10U
#define GOLDENS_SHOWN 20U

bool report_in_color(void)
{
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(no_color && *no_color) && terminal &&
           strcmp(terminal, "dumb") != 0;
}

void report_golden(FILE *stream, const struct golden_result *result)
{
    golden_print(stream, &result->golden);
    suspects_print(stream, &result->suspects);
    golden_print_help(stream, &result->golden, RESULTS_HOW_TO_UPDATE);
}

static void print_goldens(FILE *stream, const struct results *results)
{
    size_t shown = 0;
    for (size_t i = 0; i < results->goldens.count; i++) {
        enum golden_status status = results->goldens.items[i].golden.status;
        if (status != GOLDEN_MATCHED && status != GOLDEN_ERROR && shown++ < GOLDENS_SHOWN)
            report_golden(stream, &results->goldens.items[i]);
    }
    if (shown > GOLDENS_SHOWN)
        fputs("pvrsim: further golden pictures are only counted here; --report lists more\n",
              stream);
    if (results->goldens_beyond > 0)
        fprintf(stream, "pvrsim: note: the run ended before %zu picture%s of the golden folder\n",
                results->goldens_beyond, text_plural(results->goldens_beyond));
}

/* A finding is printed when it first happens, before anyone knows how often it will. */
static void print_repeats(FILE *stream, const struct results *results)
{
    uint32_t repeated = 0;
    for (struct finding_cursor at = { 0 }; results_next_finding(results, &at);) {
        if (at.finding->count < 2 || repeated++ >= REPEATS_SHOWN)
            continue;
        struct site place = world_site(at.world, at.finding->site);
        text_print(stream, "pvrsim: ", at.finding->rule, "");
        if (*place.file) {
            text_print(stream, " at ", place.file, "");
            fprintf(stream, ":%u", place.line);
        }
        if (*at.finding->texture)
            text_print(stream, ", about ", at.finding->texture, ",");
        fprintf(stream, " happened %u times, first in frame %u\n", at.finding->count,
                at.finding->frame);
    }
    if (repeated > REPEATS_SHOWN)
        fprintf(stream, "pvrsim: %u more were repeated; --report has the counts\n",
                repeated - REPEATS_SHOWN);
}

static void print_usage(FILE *stream, const struct results *results)
{
    struct record_usage usage = results_usage(results);
    if (usage.heap_size > 0)
        fprintf(stream,
                "pvrsim: peak VRAM %s of %s (largest hole %s), peak vertex buffer %s of %s\n",
                text_size(usage.heap_peak).text, text_size(usage.heap_size).text,
                text_size(usage.largest_hole_at_peak).text, text_size(usage.vertex_peak).text,
                text_size(usage.vertex_capacity).text);
    struct phrase slowest = results_describe_slowest(results);
    if (*slowest.text)
        fprintf(stream, "pvrsim: %s\n", slowest.text);
}

static void print_requirements(FILE *stream, const struct results *results)
{
    struct requirements list = results_requirements(results);
    for (const struct requirement *at = list.items; at < list.items + list.count; at++)
        if (!at->met || !at->budget)
            text_print(stream, at->met ? "pvrsim: " : "pvrsim: error: ", at->message.text, "\n");
}

static void print_ending(FILE *stream, const struct results *results, const struct process *process,
                         const struct ending *ending)
{
    bool failed = results_process_failed(results, process) && ending->kind != ENDING_INTERRUPTED;
    text_print(stream,
               failed ? "pvrsim: error: " : "pvrsim: ", results_process_name(results, process),
               " ");
    text_print(stream, "", ending->message,
               failed && ending->kind == ENDING_CUT_SHORT
                   ? ": it was killed, or a debugger ended it at a crash\n"
                   : "\n");
}

static void print_endings(FILE *stream, const struct results *results)
{
    const struct world *world = &results->ended->world;
    if (results->ending.kind == ENDING_INTERRUPTED || !world->ended || ending_is_bad(&world->end))
        print_ending(stream, results, results->ended, &results->ending);
    for (const struct process *process = &results->first; process; process = process->next) {
        if (process != results->ended && results_process_failed(results, process)) {
            struct ending ending = ending_of(&process->world, 0);
            print_ending(stream, results, process, &ending);
        }
    }
}

static void print_counts(FILE *stream, const struct results *results)
{
    const struct world *world = results_world(results);
    uint32_t errors = results_count_findings(results, FINDING_ERROR);
    uint32_t warnings = results_count_findings(results, FINDING_WARNING);
    uint32_t notes = results_count_findings(results, FINDING_NOTE);
    fprintf(stream, "%u frame%s, ", world->frames, text_plural(world->frames));
    if (!results_checked(results) && errors + warnings == 0)
        fputs("not checked", stream);
    else
        fprintf(stream, "%u error%s, %u warning%s%s", errors, text_plural(errors), warnings,
                text_plural(warnings), warnings && results->options->strict ? " (--strict)" : "");
    if (notes > 0)
        fprintf(stream, ", %u note%s", notes, text_plural(notes));
    if (results_stores_unchecked(results))
        fputs(", stores not checked", stream);

    uint64_t total = results->goldens.count + results->goldens_unlisted, good = 0;
    for (size_t i = 0; i < results->goldens.count; i++)
        good += !golden_fails(&results->goldens.items[i].golden);
    if (total > 0)
        fprintf(stream, ", %" PRIu64 " of %" PRIu64 " golden picture%s %s", good, total,
                text_plural(total), results->options->update ? "updated" : "matched");
}

void report_verdict(FILE *stream, const char *status)
{
    bool color = report_in_color();
    const char *style = strcmp(status, "passed") ? "\033[1;31m" : "\033[1;32m";
    fprintf(stream, "pvrsim: %s%s%s: ", color ? style : "", status, color ? "\033[0m" : "");
}

void report_summary(FILE *stream, const struct results *results)
{
    print_goldens(stream, results);
    print_repeats(stream, results);
    print_usage(stream, results);
    if (results_stores_unchecked(results))
        fputs("pvrsim: note: the program was " RESULTS_STORES_UNCHECKED "\n", stream);
    print_requirements(stream, results);
    print_endings(stream, results);
    report_verdict(stream, results_status_name(results));
    print_counts(stream, results);
    fputc('\n', stream);
}
