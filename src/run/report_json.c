#include "run/report.h"

#include "check/rule.h"
#include "cost/cost.h"
#include "support/json.h"

#define REPORT_VERSION 1

static json_t *text_or_null(const char *bytes)
{
    return bytes && *bytes ? json_text(bytes) : json_null();
}

static json_t *ending(const struct ending *ending)
{
    static const char *const kinds[] = {
        "exited", "stopped", "signaled", "panicked", "hung", "interrupted", "cut-short",
    };
    bool signaled = ending->kind == ENDING_SIGNALED || ending->kind == ENDING_INTERRUPTED;
    return json_pack("{ss so so so so si}", "kind", kinds[ending->kind], "message",
                     json_text(ending->message), "exit_code",
                     json_number_if(ending->kind == ENDING_EXITED, ending->code), "signal",
                     json_number_if(signaled, ending->code), "file", json_text(ending->place.file),
                     "line", (int)ending->place.line);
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

static json_t *slowest_frame(const struct results *results)
{
    struct frame_cost slowest = results_slowest_frame(results);
    struct cost_range ms = cost_render_ms(slowest.clocks);
    if (!slowest.frame)
        return json_null();
    return json_pack("{sI s{sf sf sf} ss}", "frame", (json_int_t)slowest.frame, "render_ms", "low",
                     ms.low, "estimate", ms.estimate, "high", ms.high, "caveat", COST_CAVEAT);
}

/* Bytes are whole numbers. */
static json_t *amount(double value)
{
    return value == (json_int_t)value ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *budgets(const struct requirements *list)
{
    json_t *array = json_array();
    for (const struct requirement *at = list->items; at < list->items + list->count; at++)
        if (at->budget)
            json_append(&array,
                        json_pack("{ss so so sb}", "name", at->budget, "limit", amount(at->limit),
                                  "peak", amount(at->peak), "passed", at->met));
    return array;
}

static json_t *unmet(const struct requirements *list)
{
    json_t *array = json_array();
    for (const struct requirement *at = list->items; at < list->items + list->count; at++)
        if (!at->met)
            json_append(&array, json_pack("{ss so}", "name", at->name, "message",
                                          json_text(at->message.text)));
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
        json_append(&array,
                    json_pack("{so sI so sI sI}", "file", json_text(suspect->file), "line",
                              (json_int_t)suspect->line, "texture", text_or_null(suspect->texture),
                              "count", (json_int_t)suspect->draws, "pixels",
                              (json_int_t)suspect->pixels));
    }
    return array;
}

static json_t *golden(const struct golden_result *result)
{
    const struct golden *golden = &result->golden;
    const struct comparison *comparison = &golden->comparison;
    bool measured = comparison->width > 0 && compare_sizes_agree(comparison);
    /* clang-format off */
    return json_pack("{sI so so ss so so so so so so so so}",
                     "frame", (json_int_t)result->id.frame,
                     "target", json_number_if(result->id.target > 0, result->id.target),
                     "path", json_text(golden->path),
                     "status", golden_status_name(golden->status),
                     "message", json_text(golden->message),
                     "pixels", json_number_if(measured, comparison->pixels),
                     "max_difference", json_number_if(measured, comparison->largest),
                     "box", box(comparison),
                     "draws", suspects(&result->suspects),
                     "expected", text_or_null(golden->saved[GOLDEN_EXPECTED]),
                     "actual", text_or_null(golden->saved[GOLDEN_ACTUAL]),
                     "diff", text_or_null(golden->saved[GOLDEN_DIFFERENCE]));
    /* clang-format on */
}

static json_t *stack(const struct world *world, uint32_t site)
{
    json_t *array = json_array();
    for (struct site place; site != SITE_UNKNOWN; site = place.caller) {
        place = world_site(world, site);
        json_append(&array,
                    json_pack("{so sI so}", "file", json_text(place.file), "line",
                              (json_int_t)place.line, "function", json_text(place.function)));
    }
    return array;
}

static json_t *finding(const struct world *world, const struct finding *finding)
{
    json_t *related = json_array();
    for (uint32_t i = 0; i < finding->related_count; i++) {
        struct site place = world_site(world, finding->related[i].site);
        json_append(&related, json_pack("{so sI so}", "file", json_text(place.file), "line",
                                        (json_int_t)place.line, "message",
                                        json_text(finding->related[i].message)));
    }
    struct site place = world_site(world, finding->site);
    /* clang-format off */
    return json_pack("{so ss so so so sI so so so so sI sI so}",
                     "rule", json_text(finding->rule),
                     "severity", finding_severity_name(finding->severity),
                     "message", json_text(finding->message),
                     "help", json_text(finding->help),
                     "file", json_text(place.file),
                     "line", (json_int_t)place.line,
                     "function", json_text(place.function),
                     "stack", stack(world, finding->site),
                     "texture", text_or_null(finding->texture),
                     "cause", text_or_null(finding->cause),
                     "frame", (json_int_t)finding->frame,
                     "count", (json_int_t)finding->count,
                     "related", related);
    /* clang-format on */
}

static json_t *replay(const struct results *results)
{
    if (!results->replayed)
        return json_null();
    return json_pack(
        "{sI so}", "differences", (json_int_t)results->replay_differences, "first_frame",
        json_number_if(results->replay_differences > 0, results->replay_first_difference));
}

static bool dump(FILE *stream, json_t *report)
{
    bool written =
        report && json_dumpf(report, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) == 0;
    json_decref(report);
    fputc('\n', stream);
    return written;
}

static bool write_part(FILE *stream, const struct results *results)
{
    struct requirements requirements = results_requirements(results);
    bool stores_checked = results_checked(results) && !results_stores_unchecked(results);
    json_t *goldens = json_array(), *findings = json_array(), *errors = json_array();
    for (size_t i = 0; i < results->goldens.count; i++)
        json_append(&goldens, golden(&results->goldens.items[i]));
    for (struct finding_cursor at = { 0 }; results_next_finding(results, &at);)
        json_append(&findings, finding(at.world, at.finding));
    for (size_t i = 0; i < results->errors.count; i++)
        json_append(&errors, json_text(results->errors.items[i]));

    /* clang-format off */
    json_t *report = json_pack("{si ss so sI sb sb so so so so so so so so so}",
                               "version", REPORT_VERSION,
                               "status", results_status_name(results),
                               "program", json_text(results->subject),
                               "frames", (json_int_t)results_world(results)->frames,
                               "checked", results_checked(results),
                               "stores_checked", stores_checked,
                               "ending", ending(&results->ending),
                               "memory", memory(results),
                               "slowest_frame", slowest_frame(results),
                               "budgets", budgets(&requirements),
                               "unmet", unmet(&requirements),
                               "replay", replay(results),
                               "goldens", goldens,
                               "findings", findings,
                               "errors", errors);
    /* clang-format on */
    return dump(stream, report);
}

static bool write_whole(FILE *stream, const struct report_whole *whole)
{
    if (!whole->scenarios)
        return fputs(whole->parts->text, stream) >= 0;
    json_t *scenarios = json_array();
    for (const struct report_part *part = whole->parts; part < whole->parts + whole->count;
         part++) {
        json_t *name = json_pack("{so}", "name", json_text(part->name));
        json_append(&scenarios, json_merge(name, json_loads(part->text, 0, NULL)));
    }
    return dump(stream, json_pack("{si ss so}", "version", REPORT_VERSION, "status", whole->status,
                                  "scenarios", scenarios));
}

const struct report_form report_json = { offsetof(struct run_options, report),
                                         "\"version\": 1,\n  \"status\": ", write_part,
                                         write_whole };
