#include "report.h"

#include "text.h"

#include <unistd.h>

#define REPEATS_SHOWN 10U

bool report_in_color(void)
{
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(no_color && *no_color) && terminal &&
           strcmp(terminal, "dumb") != 0;
}

void report_golden(FILE *stream, const struct golden_result *golden)
{
    text_write(stream, golden->path, TEXT_TERMINAL);
    fputs(results_golden_fails(golden) ? ": error: " : ": ", stream);
    text_write(stream, golden->message, TEXT_TERMINAL);
    fputc('\n', stream);
    suspects_print(stream, &golden->suspects);
    const char *lead = "help: look at ";
    for (size_t role = 0; role < GOLDEN_ROLES; role++) {
        if (golden->saved[role]) {
            fputs(lead, stream);
            text_write(stream, golden->saved[role], TEXT_TERMINAL);
            lead = ", ";
        }
    }
    if (golden->saved[GOLDEN_ACTUAL])
        fputs("; if the new picture is right, run again with --update\n", stream);
}

/* A finding is printed when it first happens, before anyone knows how often it will. */
static void print_repeats(FILE *stream, const struct results *results)
{
    uint32_t repeated = 0;
    for (struct finding_cursor at = { 0 }; results_next_finding(results, &at);) {
        if (at.finding->count < 2 || repeated++ >= REPEATS_SHOWN)
            continue;
        struct site place = world_site(at.world, at.finding->site);
        fputs("pvrsim: ", stream);
        text_write(stream, at.finding->rule, TEXT_TERMINAL);
        if (*place.file) {
            fputs(" at ", stream);
            text_write(stream, place.file, TEXT_TERMINAL);
            fprintf(stream, ":%u", place.line);
        }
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
    struct budget budgets[RESULTS_MAX_BUDGETS];
    size_t count = results_budgets(results, budgets);
    for (size_t i = 0; i < count; i++)
        if (budgets[i].peak > budgets[i].limit)
            fprintf(stream, "pvrsim: error: %s\n", results_describe_budget(&budgets[i]).text);
}

static void print_counts(FILE *stream, const struct results *results)
{
    const struct world *world = results_world(results);
    uint32_t errors = results_count_findings(results, FINDING_ERROR);
    uint32_t warnings = results_count_findings(results, FINDING_WARNING);
    uint32_t notes = results_count_findings(results, FINDING_NOTE);
    fprintf(stream, "%u frame%s, ", world->frames, text_plural(world->frames));
    if (results->options->no_check || !world->begin.checked)
        fputs("not checked", stream);
    else
        fprintf(stream, "%u error%s, %u warning%s%s", errors, text_plural(errors), warnings,
                text_plural(warnings), warnings && results->options->strict ? " (--strict)" : "");
    if (notes > 0)
        fprintf(stream, ", %u note%s", notes, text_plural(notes));

    size_t total = results->goldens.count, matched = 0, updated = 0;
    for (size_t i = 0; i < total; i++) {
        matched += results->goldens.items[i].status == GOLDEN_MATCHED;
        updated += results->goldens.items[i].status == GOLDEN_UPDATED;
    }
    if (total > 0)
        fprintf(stream, ", %zu of %zu golden picture%s %s",
                results->options->update ? updated : matched, total, text_plural(total),
                results->options->update ? "updated" : "matched");
}

void report_summary(FILE *stream, const struct results *results)
{
    print_repeats(stream, results);
    print_usage(stream, results);
    if (results->replay_differences > 0 || (results->replayed && results->errors.count == 0))
        fprintf(stream, "pvrsim: %s%s\n", results->replay_differences ? "error: " : "",
                results_describe_replay(results).text);
    enum ending_kind kind = results->ending.kind;
    if (ending_is_bad(&results->ending) || kind == ENDING_INTERRUPTED || kind == ENDING_CUT_SHORT) {
        fputs(results_ended_badly(results) ? "pvrsim: error: " : "pvrsim: ", stream);
        text_write(stream, results->replayed ? "the recorded run" : results->subject,
                   TEXT_TERMINAL);
        fputc(' ', stream);
        text_write(stream, results->ending.message, TEXT_TERMINAL);
        fputc('\n', stream);
    }
    bool color = report_in_color();
    const char *style = results_exit_status(results) ? "\033[1;31m" : "\033[1;32m";
    fprintf(stream, "pvrsim: %s%s%s: ", color ? style : "", results_status_name(results),
            color ? "\033[0m" : "");
    print_counts(stream, results);
    fputc('\n', stream);
}
