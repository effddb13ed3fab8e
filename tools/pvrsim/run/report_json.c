#include "report.h"

#include "text.h"

#include "check/rule.h"

#include <jansson.h>

#define REPORT_VERSION 1

/*
 * Jansson takes over the values it is handed and fails on a null one, so that running out of memory
 * anywhere below makes the whole document NULL.
 */

static json_t *text(const char *bytes)
{
    char *valid = NULL;
    size_t size;
    FILE *stream = open_memstream(&valid, &size);
    if (!stream)
        return NULL;
    text_write(stream, bytes, TEXT_JSON);
    json_t *value = fclose(stream) == 0 ? json_stringn(valid, size) : NULL;
    free(valid);
    return value;
}

static json_t *text_or_null(const char *bytes)
{
    return bytes ? text(bytes) : json_null();
}

static json_t *number_if(bool present, uint32_t value)
{
    return present ? json_integer(value) : json_null();
}

static void append(json_t **array, json_t *value)
{
    if (json_array_append_new(*array, value) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}

static json_t *ending(const struct ending *ending)
{
    static const char *const kinds[] = {
        "exited", "stopped", "signaled", "panicked", "hung", "interrupted", "cut-short",
    };
    bool signaled = ending->kind == ENDING_SIGNALED || ending->kind == ENDING_INTERRUPTED;
    return json_pack("{ss so so so so si}", "kind", kinds[ending->kind], "message",
                     text(ending->message), "exit_code",
                     number_if(ending->kind == ENDING_EXITED, ending->code), "signal",
                     number_if(signaled, ending->code), "file", text(ending->place.file), "line",
                     (int)ending->place.line);
}

static json_t *memory(const struct results *results)
{
    struct record_usage usage = results_usage(results);
    return json_pack(
        "{sI sI sI sI sI sI}", "peak_vram", (json_int_t)usage.heap_peak, "vram_capacity",
        (json_int_t)usage.heap_size, "driver_vram", (json_int_t)usage.driver_bytes, "largest_hole",
        (json_int_t)usage.largest_hole_at_peak, "peak_vertex_buffer", (json_int_t)usage.vertex_peak,
        "vertex_buffer_capacity", (json_int_t)usage.vertex_capacity);
}

static json_t *budgets(const struct results *results)
{
    json_t *array = json_array();
    struct budget list[RESULTS_MAX_BUDGETS];
    size_t count = results_budgets(results, list);
    for (size_t i = 0; i < count; i++)
        append(&array, json_pack("{ss sI sI sb}", "name", list[i].name, "limit",
                                 (json_int_t)list[i].limit, "peak", (json_int_t)list[i].peak,
                                 "passed", list[i].peak <= list[i].limit));
    return array;
}

static json_t *box(const struct comparison *comparison)
{
    if (comparison->pixels == 0)
        return json_null();
    return json_pack("{si si si si}", "x", (int)comparison->left, "y", (int)comparison->top,
                     "width", (int)(comparison->right - comparison->left + 1), "height",
                     (int)(comparison->bottom - comparison->top + 1));
}

static json_t *suspects(const suspect_list *list)
{
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++) {
        const struct suspect *suspect = &list->items[i];
        append(&array,
               json_pack("{so sI so sI sI}", "file", text(suspect->file), "line",
                         (json_int_t)suspect->line, "texture", text_or_null(suspect->texture),
                         "count", (json_int_t)suspect->draws, "pixels",
                         (json_int_t)suspect->pixels));
    }
    return array;
}

static json_t *golden(const struct golden_result *golden)
{
    const struct comparison *comparison = &golden->comparison;
    bool measured = comparison->width > 0 && compare_sizes_agree(comparison);
    /* clang-format off */
    return json_pack("{sI so so ss so so so so so so so so}",
                     "frame", (json_int_t)golden->frame,
                     "target", number_if(golden->target > 0, golden->target),
                     "path", text(golden->path),
                     "status", results_golden_status_name(golden->status),
                     "message", text(golden->message),
                     "pixels", number_if(measured, comparison->pixels),
                     "max_difference", number_if(measured, comparison->largest),
                     "box", box(comparison),
                     "draws", suspects(&golden->suspects),
                     "expected", text_or_null(golden->saved[GOLDEN_EXPECTED]),
                     "actual", text_or_null(golden->saved[GOLDEN_ACTUAL]),
                     "diff", text_or_null(golden->saved[GOLDEN_DIFFERENCE]));
    /* clang-format on */
}

static json_t *finding(const struct world *world, const struct finding *finding)
{
    json_t *related = json_array();
    for (uint32_t i = 0; i < finding->related_count; i++) {
        struct site place = world_site(world, finding->related[i].site);
        append(&related,
               json_pack("{so sI so}", "file", text(place.file), "line", (json_int_t)place.line,
                         "message", text(finding->related[i].message)));
    }
    struct site place = world_site(world, finding->site);
    /* clang-format off */
    return json_pack("{so ss so so so sI so sI sI so}",
                     "rule", text(finding->rule),
                     "severity", rule_severity_name(finding->severity),
                     "message", text(finding->message),
                     "help", text(finding->help),
                     "file", text(place.file),
                     "line", (json_int_t)place.line,
                     "function", text(place.function),
                     "frame", (json_int_t)finding->frame,
                     "count", (json_int_t)finding->count,
                     "related", related);
    /* clang-format on */
}

static json_t *replay(const struct results *results)
{
    if (!results->replayed)
        return json_null();
    return json_pack("{sI so}", "differences", (json_int_t)results->replay_differences,
                     "first_frame",
                     number_if(results->replay_differences > 0, results->replay_first_difference));
}

bool report_json(FILE *stream, const struct results *results)
{
    json_t *goldens = json_array(), *findings = json_array(), *errors = json_array();
    for (size_t i = 0; i < results->goldens.count; i++)
        append(&goldens, golden(&results->goldens.items[i]));
    for (struct finding_cursor at = { 0 }; results_next_finding(results, &at);)
        append(&findings, finding(at.world, at.finding));
    for (size_t i = 0; i < results->errors.count; i++)
        append(&errors, text(results->errors.items[i]));

    /* clang-format off */
    json_t *report = json_pack("{si ss so sI so so so so so so so}",
                               "version", REPORT_VERSION,
                               "status", results_status_name(results),
                               "program", text(results->subject),
                               "frames", (json_int_t)results_world(results)->frames,
                               "ending", ending(&results->ending),
                               "memory", memory(results),
                               "budgets", budgets(results),
                               "replay", replay(results),
                               "goldens", goldens,
                               "findings", findings,
                               "errors", errors);
    /* clang-format on */
    bool written = report && json_dumpf(report, stream, JSON_INDENT(2)) == 0;
    json_decref(report);
    fputc('\n', stream);
    return written;
}
