#include "report.h"

#include "text.h"

#include "check/rule.h"

/* clang-format off */
static const char head[] =
"<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
"<meta http-equiv=\"Content-Security-Policy\" "
"content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
"<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<style>\n"
":root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1c2128; --dim: #59636e;\n"
"  --rule: #d8dde3; --good: #18743a; --bad: #c62231; --warn: #915e00; --note: #0b62c4 }\n"
"@media (prefers-color-scheme: dark) { :root { --page: #101318; --card: #1a1f27; --ink: #e4e9ef;\n"
"  --dim: #98a3b1; --rule: #303743; --good: #55c878; --bad: #ff7a80; --warn: #e3b341;\n"
"  --note: #6cb2ff } }\n"
"* { box-sizing: border-box }\n"
"body { margin: 0 auto; padding: 32px 24px; max-width: 1280px; background: var(--page);\n"
"  color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }\n"
"h1 { margin: 0; font-size: 26px } h2 { margin: 32px 0 12px; font-size: 19px }\n"
"h3 { margin: 0; font-size: 15px } p { margin: 6px 0 }\n"
"code { font: .93em ui-monospace, monospace }\n"
".dim, figcaption, th, footer { color: var(--dim); font-weight: normal }\n"
"h3 .dim { margin-left: 8px } footer { margin-top: 32px; font-size: 13px }\n"
".good { --tone: var(--good) } .bad, .error { --tone: var(--bad) }\n"
".warning { --tone: var(--warn) } .note { --tone: var(--note) }\n"
".badge { margin-right: 10px; padding: .15em .7em; border-radius: 1em; background: var(--tone);\n"
"  color: var(--card); font-size: .75em; text-transform: uppercase; vertical-align: .12em }\n"
".card { margin: 0 0 12px; padding: 14px 18px; border: 1px solid var(--rule);\n"
"  border-radius: 8px; background: var(--card) }\n"
"article.card { border-left: 4px solid var(--tone) }\n"
".row { display: grid; gap: 12px; margin-top: 16px;\n"
"  grid-template-columns: repeat(auto-fit, minmax(210px, 1fr)) }\n"
".row .card { margin: 0 } .figure { font-size: 24px; font-weight: 600 }\n"
".figure .dim { font-size: 14px }\n"
".bar { height: 6px; margin: 6px 0; border-radius: 3px; background: var(--rule) }\n"
".bar div { height: 100%; min-width: 2px; border-radius: 3px; background: var(--tone) }\n"
".gallery { display: grid; gap: 0 12px;\n"
"  grid-template-columns: repeat(auto-fill, minmax(290px, 1fr)) }\n"
"figure { margin: 0; max-width: 640px } figcaption { margin: 4px 0; font-size: 13px }\n"
".shot { position: relative; background: #000 } .shot img { display: block; width: 100% }\n"
".sharp img { image-rendering: pixelated }\n"
".box { position: absolute; outline: 1px dashed #4df; outline-offset: 2px }\n"
"table { margin-top: 12px; width: 100%; border-collapse: collapse }\n"
"th, td { padding: 5px 16px 5px 0; border-top: 1px solid var(--rule); text-align: left }\n"
".number { text-align: right; white-space: nowrap }\n"
"ul { margin: 6px 0; padding-left: 20px } .help b { color: var(--good) }\n"
"</style>\n";
/* clang-format on */

/* Writes `before` and `after` as markup, and what is between them as text. */
static void put(FILE *page, const char *before, const char *text, const char *after)
{
    fputs(before, page);
    text_write(page, text, TEXT_MARKUP);
    fputs(after, page);
}

static void put_place(FILE *page, const char *file, uint32_t line)
{
    put(page, "<code>", *file ? file : "unknown place", "");
    if (*file)
        fprintf(page, ":%u", line);
    fputs("</code>", page);
}

static void put_base64(FILE *page, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t taken = size - at < 3 ? size - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < taken; i++)
            bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            fputc(i <= taken ? digits[bits >> (18 - 6 * i) & 63] : '=', page);
    }
}

/* `outline` may be NULL. */
static void put_figure(FILE *page, const struct png *png, const char *caption, bool sharp,
                       const struct comparison *outline)
{
    if (!png->bytes)
        return;
    fprintf(page, "<figure><div class=\"shot%s\"><img alt=\"%s\" src=\"data:image/png;base64,",
            sharp ? " sharp" : "", caption);
    put_base64(page, png->bytes, png->size);
    fputs("\">", page);
    if (outline && outline->pixels > 0) {
        double across = 100.0 / outline->width, down = 100.0 / outline->height;
        fprintf(page,
                "<div class=\"box\" style=\"left:%.2f%%;top:%.2f%%;width:%.2f%%;height:%.2f%%\">"
                "</div>",
                outline->left * across, outline->top * down,
                (outline->right - outline->left + 1) * across,
                (outline->bottom - outline->top + 1) * down);
    }
    fprintf(page, "</div><figcaption>%s</figcaption></figure>\n", caption);
}

static void put_meter(FILE *page, const char *title, uint32_t used, uint32_t capacity,
                      uint32_t budget, const char *remark)
{
    bool over = used > capacity || (budget && used > budget);
    fprintf(page,
            "<div class=\"card %s\"><div class=\"dim\">%s</div><div class=\"figure\">%s "
            "<span class=\"dim\">of %s</span></div><div class=\"bar\"><div style=\"width:%.1f%%\">"
            "</div></div><div class=\"dim\">%s</div></div>\n",
            over ? "bad" : "note", title, text_size(used).text, text_size(capacity).text,
            used < capacity ? 100.0 * used / capacity : 100.0, remark);
}

static void put_overview(FILE *page, const struct results *results)
{
    const struct run_options *options = results->options;
    fprintf(page, "<h1 class=\"%s\"><span class=\"badge\">%s</span>",
            results_exit_status(results) ? "bad" : "good", results_status_name(results));
    put(page, "", results->subject, "</h1>\n");
    put(page, "<p class=\"dim\">It ", results->ending.message, ".</p>\n<div class=\"row\">\n");
    fprintf(page,
            "<div class=\"card\"><div class=\"dim\">Frames</div><div class=\"figure\">%u</div>"
            "</div>\n",
            results_world(results)->frames);
    uint32_t errors = results_count_findings(results, FINDING_ERROR);
    uint32_t warnings = results_count_findings(results, FINDING_WARNING);
    uint32_t notes = results_count_findings(results, FINDING_NOTE);
    fprintf(page,
            "<div class=\"card\"><div class=\"dim\">Findings</div><div class=\"figure\">%u error%s"
            "</div><div class=\"dim\">%u warning%s, %u note%s</div></div>\n",
            errors, text_plural(errors), warnings, text_plural(warnings), notes,
            text_plural(notes));
    struct record_usage usage = results_usage(results);
    if (usage.heap_size > 0) {
        char hole[64];
        snprintf(hole, sizeof hole, "largest hole %s", text_size(usage.largest_hole_at_peak).text);
        put_meter(page, "Peak VRAM", usage.heap_peak, usage.heap_size, options->vram_budget, hole);
        put_meter(page, "Peak vertex buffer", usage.vertex_peak, usage.vertex_capacity,
                  options->vertex_budget, "in one scene");
    }
    fputs("</div>\n", page);
}

static void put_check(FILE *page, bool fails, const char *name, const char *text)
{
    fprintf(page, "<article class=\"card %s\"><p><b class=\"badge\">%s</b>", fails ? "bad" : "good",
            name);
    put(page, "", text, "</p></article>\n");
}

static void put_checks(FILE *page, const struct results *results)
{
    struct budget budgets[RESULTS_MAX_BUDGETS];
    size_t count = results_budgets(results, budgets);
    if (count > 0 || results->errors.count > 0 || results->replayed || results_ended_badly(results))
        fputs("<h2>The run</h2>\n", page);
    if (results_ended_badly(results))
        put_check(page, true, "program", results->ending.message);
    for (size_t i = 0; i < results->errors.count; i++)
        put_check(page, true, "file", results->errors.items[i]);
    if (results->replayed)
        put_check(page, results->replay_differences, "replay",
                  results_describe_replay(results).text);
    for (size_t i = 0; i < count; i++)
        put_check(page, budgets[i].peak > budgets[i].limit, "budget",
                  results_describe_budget(&budgets[i]).text);
}

static void put_suspects(FILE *page, const suspect_list *suspects)
{
    if (suspects->count == 0)
        return;
    fputs("<table><tr><th>Drawn at<th>Texture<th class=\"number\">Draws"
          "<th class=\"number\">Differing pixels covered\n",
          page);
    for (size_t i = 0; i < suspects->count; i++) {
        const struct suspect *suspect = &suspects->items[i];
        fputs("<tr><td>", page);
        put_place(page, suspect->file, suspect->line);
        put(page, "<td>", suspect->texture ? suspect->texture : "none", "");
        fprintf(page, "<td class=\"number\">%u<td class=\"number\">%u\n", suspect->draws,
                suspect->pixels);
    }
    fputs("</table>\n", page);
}

static void put_golden(FILE *page, const struct golden_result *golden)
{
    static const char *const captions[] = { "Expected", "Actual", "Difference" };
    static const char *const close_captions[] = {
        "Expected, around the largest difference",
        "Actual, around the largest difference",
        "Yellow differs by 1 level, red by 64 or more",
    };
    fprintf(page, "<article class=\"card %s\"><h3><span class=\"badge\">%s</span>Frame %u",
            results_golden_fails(golden) ? "bad" : "good",
            results_golden_status_name(golden->status), golden->frame);
    if (golden->target > 0)
        fprintf(page, ", render target %u", golden->target);
    put(page, "</h3>\n<p><code class=\"dim\">", golden->path, "</code><br>");
    put(page, "", golden->message, "</p>\n");
    if (golden->pictures[GOLDEN_ACTUAL].bytes) {
        fputs("<div class=\"row\">\n", page);
        for (size_t role = 0; role < GOLDEN_ROLES; role++)
            put_figure(page, &golden->pictures[role], captions[role], golden->target > 0,
                       role == GOLDEN_DIFFERENCE ? &golden->comparison : NULL);
        fputs("</div>\n", page);
    }
    if (golden->close_ups[GOLDEN_ACTUAL].bytes) {
        fputs("<div class=\"row\">\n", page);
        for (size_t role = 0; role < GOLDEN_ROLES; role++)
            put_figure(page, &golden->close_ups[role], close_captions[role], true, NULL);
        fputs("</div>\n", page);
    }
    put_suspects(page, &golden->suspects);
    fputs("</article>\n", page);
}

static void put_goldens(FILE *page, const struct results *results)
{
    if (results->goldens.count == 0)
        return;
    fputs("<h2>Golden pictures</h2>\n", page);
    for (size_t i = 0; i < results->goldens.count; i++)
        if (results_golden_fails(&results->goldens.items[i]))
            put_golden(page, &results->goldens.items[i]);
    fputs("<div class=\"gallery\">\n", page);
    for (size_t i = 0; i < results->goldens.count; i++)
        if (!results_golden_fails(&results->goldens.items[i]))
            put_golden(page, &results->goldens.items[i]);
    fputs("</div>\n", page);
}

static void put_finding(FILE *page, const struct world *world, const struct finding *finding)
{
    const char *severity = rule_severity_name(finding->severity);
    struct site place = world_site(world, finding->site);
    fprintf(page, "<article class=\"card %s\"><h3><span class=\"badge\">%s</span>", severity,
            severity);
    put_place(page, place.file, place.line);
    put(page, " <span class=\"dim\">", finding->rule, "");
    if (finding->count > 1)
        fprintf(page, " &middot; %u times, from frame %u", finding->count, finding->frame);
    else
        fprintf(page, " &middot; frame %u", finding->frame);
    put(page, "</span></h3>\n<p>", finding->message, "</p>\n");
    for (uint32_t i = 0; i < finding->related_count; i++) {
        place = world_site(world, finding->related[i].site);
        fputs("<p class=\"dim\">", page);
        put_place(page, place.file, place.line);
        put(page, " ", finding->related[i].message, "</p>\n");
    }
    if (*finding->help)
        put(page, "<p class=\"help\"><b>Help:</b> ", finding->help, "</p>\n");
    fputs("</article>\n", page);
}

static void put_findings(FILE *page, const struct results *results)
{
    fputs("<h2>Findings</h2>\n", page);
    if (!results_next_finding(results, &(struct finding_cursor){ 0 })) {
        bool checked = results_world(results)->begin.checked && !results->options->no_check;
        fprintf(page, "<p class=\"dim\">%s</p>\n", checked ? "None." : "The run was not checked.");
    }
    for (int32_t severity = FINDING_ERROR; severity >= FINDING_NOTE; severity--)
        for (struct finding_cursor at = { 0 }; results_next_finding(results, &at);)
            if ((int32_t)at.finding->severity == severity)
                put_finding(page, at.world, at.finding);
}

static bool put_last_frame(FILE *page, const struct results *results)
{
    if (!results->screen.argb)
        return true;
    struct png png;
    struct failure failure;
    if (!picture_encode_png(&results->screen, PICTURE_RGB, &png.bytes, &png.size, &failure))
        return false;
    char caption[64];
    snprintf(caption, sizeof caption, "Frame %u, %ux%u", results_world(results)->frames,
             results->screen.width, results->screen.height);
    fputs("<h2>Last frame</h2>\n", page);
    put_figure(page, &png, caption, true, NULL);
    free(png.bytes);
    return true;
}

bool report_html(FILE *stream, const struct results *results)
{
    fprintf(stream, "%s<title>%s: ", head, results_status_name(results));
    put(stream, "", results->subject, "</title>\n</head>\n<body>\n");
    put_overview(stream, results);
    put_checks(stream, results);
    put_goldens(stream, results);
    put_findings(stream, results);
    bool written = put_last_frame(stream, results);
    fputs("<footer>pvrsim " PVRSIM_VERSION "</footer>\n</body>\n</html>\n", stream);
    return written;
}
