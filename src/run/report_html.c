#include "run/report.h"

#include "check/rule.h"
#include "cost/cost.h"
#include "support/text.h"

#define POLICY "default-src 'none'; img-src data:; style-src 'unsafe-inline'"

/* The page's only script. The policy lets nothing run but what has its SHA-256. */
#define SLIDE "this.parentNode.style.setProperty('--at',this.value+'%')"
#define SLIDE_HASH "k0BOr3cgKbB9dF2ATDPGwQ7QRg7LuwkDs8slZz4kYIY="

/* clang-format off */
static const char head[] =
"<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
"<meta http-equiv=\"Content-Security-Policy\" "
"content=\"" POLICY "; script-src 'unsafe-hashes' 'sha256-" SLIDE_HASH "'\">\n"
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
".figure .dim { display: inline-block; font-size: 14px }\n"
".bar { height: 6px; margin: 6px 0; border-radius: 3px; background: var(--rule) }\n"
".bar div { height: 100%; min-width: 2px; border-radius: 3px; background: var(--tone) }\n"
".gallery { display: grid; gap: 0 12px;\n"
"  grid-template-columns: repeat(auto-fill, minmax(290px, 1fr)) }\n"
"figure { margin: 0; max-width: 640px } figcaption { margin: 4px 0; font-size: 13px }\n"
".shot { position: relative; background: #000 } .shot img { display: block; width: 100% }\n"
".sharp img { image-rendering: pixelated }\n"
".box { position: absolute; outline: 1px dashed #4df; outline-offset: 2px }\n"
".slider { --at: 50%; margin-top: 16px }\n"
".slider img + img { position: absolute; inset: 0; clip-path: inset(0 0 0 var(--at)) }\n"
".slider input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0;\n"
"  cursor: ew-resize }\n"
".slider::before, .slider::after { position: absolute; z-index: 1; left: var(--at);\n"
"  background: #fff; box-shadow: 0 0 3px #000; pointer-events: none }\n"
".slider::before { content: ''; top: 0; bottom: 0; width: 2px; margin-left: -1px }\n"
".slider::after { content: '\\2194'; top: 50%; width: 30px; margin: -15px; border-radius: 50%;\n"
"  color: #000; line-height: 30px; text-align: center }\n"
".slider:focus-within::after { outline: 2px solid var(--note) }\n"
".slider + figcaption { display: flex; justify-content: space-between }\n"
"section + section, table + section { margin-top: 48px } a { color: var(--note) }\n"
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

static void put_image(FILE *page, const struct png *png, const char *caption)
{
    fprintf(page, "<img alt=\"%s\" src=\"data:image/png;base64,", caption);
    put_base64(page, png->bytes, png->size);
    fputs("\">", page);
}

/* The expected picture left of a line that can be dragged, and the actual one right of it. */
static void put_slider(FILE *page, const struct png pictures[GOLDEN_ROLES])
{
    fputs("<figure><div class=\"shot sharp slider\">", page);
    put_image(page, &pictures[GOLDEN_EXPECTED], "Expected, left of the line");
    put_image(page, &pictures[GOLDEN_ACTUAL], "Actual, right of the line");
    fputs(
        "<input type=\"range\" step=\"any\" autocomplete=\"off\" aria-label=\"Expected or actual\" "
        "oninput=\"" SLIDE "\"></div>\n<figcaption><span>Expected</span>"
        "<span>Drag, or use the arrow keys</span><span>Actual</span></figcaption></figure>\n",
        page);
}

/* `outline` may be NULL. */
static void put_figure(FILE *page, const struct png *png, const char *caption, bool sharp,
                       const struct comparison *outline)
{
    if (!png->bytes)
        return;
    fprintf(page, "<figure><div class=\"shot%s\">", sharp ? " sharp" : "");
    put_image(page, png, caption);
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

static void put_slowest(FILE *page, const struct results *results)
{
    struct frame_cost slowest = results_slowest_frame(results);
    if (!slowest.frame)
        return;
    struct cost_range ms = cost_render_ms(slowest.clocks);
    fprintf(page,
            "<div class=\"card\"><div class=\"dim\">Slowest render: frame %u</div>"
            "<div class=\"figure\">%.1f ms <span class=\"dim\">%.1f to %.1f</span></div>"
            "<div class=\"dim\"><small>" COST_CAVEAT "</small></div></div>\n",
            slowest.frame, ms.estimate, ms.low, ms.high);
}

static const char *tone_of(const char *status)
{
    return strcmp(status, "passed") ? "bad" : "good";
}

static void put_title(FILE *page, const char *status, const char *title)
{
    fprintf(page, "<h1 class=\"%s\"><span class=\"badge\">%s</span>", tone_of(status), status);
    put(page, "", title, "</h1>\n");
}

static void put_overview(FILE *page, const struct results *results)
{
    const struct run_options *options = results->options;
    put_title(page, results_status_name(results),
              results->scenario ? results->scenario : results->subject);
    put(page, "<p class=\"dim\">", results_process_name(results, results->ended), " ");
    put(page, "", results->ending.message, ".</p>\n<div class=\"row\">\n");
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
        struct phrase hole =
            phrase_format("largest hole %s", text_size(usage.largest_hole_at_peak).text);
        put_meter(page, "Peak VRAM", usage.heap_peak, usage.heap_size, options->vram_budget,
                  hole.text);
        put_meter(page, "Peak vertex buffer", usage.vertex_peak, usage.vertex_capacity,
                  options->vertex_budget, "in one scene");
    }
    put_slowest(page, results);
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
    struct requirements list = results_requirements(results);
    if (list.count > 0 || results->errors.count > 0 || results_ended_badly(results))
        fputs("<h2>The run</h2>\n", page);
    if (results_ended_badly(results))
        put_check(page, true, "program", results->ending.message);
    for (size_t i = 0; i < results->errors.count; i++)
        put_check(page, true, "file", results->errors.items[i]);
    for (const struct requirement *at = list.items; at < list.items + list.count; at++)
        put_check(page, !at->met, at->budget ? "budget" : at->name, at->message.text);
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
        if (*suspect->caller_file) {
            fputs(", called from ", page);
            put_place(page, suspect->caller_file, suspect->caller_line);
        }
        put(page, "<td>", suspect->texture ? suspect->texture : "none", "");
        fprintf(page, "<td class=\"number\">%u<td class=\"number\">%u\n", suspect->draws,
                suspect->pixels);
    }
    fputs("</table>\n", page);
}

static void put_golden(FILE *page, const struct golden_result *result)
{
    const struct golden *golden = &result->golden;
    static const char *const captions[] = { "Expected", "Actual", "Difference" };
    static const char *const close_captions[] = {
        "Expected, around the largest difference",
        "Actual, around the largest difference",
        "Yellow differs by 1 level, red by 64 or more",
    };
    fprintf(page, "<article class=\"card %s\"><h3><span class=\"badge\">%s</span>Frame %u",
            golden_fails(golden) ? "bad" : "good", golden_status_name(golden->status),
            result->id.frame);
    if (result->id.target > 0)
        fprintf(page, ", render target %u", result->id.target);
    put(page, "</h3>\n<p><code class=\"dim\">", golden->path, "</code><br>");
    put(page, "", golden->message, "</p>\n");
    if (result->pictures[GOLDEN_ACTUAL].bytes) {
        fputs("<div class=\"row\">\n", page);
        for (size_t role = 0; role < GOLDEN_ROLES; role++)
            put_figure(page, &result->pictures[role], captions[role], result->id.target > 0,
                       role == GOLDEN_DIFFERENCE ? &golden->comparison : NULL);
        fputs("</div>\n", page);
    }
    if (golden->comparison.pixels > 0 && result->pictures[GOLDEN_EXPECTED].bytes &&
        result->pictures[GOLDEN_ACTUAL].bytes)
        put_slider(page, result->pictures);
    if (result->close_ups[GOLDEN_ACTUAL].bytes) {
        fputs("<div class=\"row\">\n", page);
        for (size_t role = 0; role < GOLDEN_ROLES; role++)
            put_figure(page, &result->close_ups[role], close_captions[role], true, NULL);
        fputs("</div>\n", page);
    }
    put_suspects(page, &result->suspects);
    fputs("</article>\n", page);
}

static void put_goldens(FILE *page, const struct results *results)
{
    if (results->goldens.count == 0)
        return;
    fputs("<h2>Golden pictures</h2>\n", page);
    for (size_t i = 0; i < results->goldens.count; i++)
        if (golden_fails(&results->goldens.items[i].golden))
            put_golden(page, &results->goldens.items[i]);
    fputs("<div class=\"gallery\">\n", page);
    for (size_t i = 0; i < results->goldens.count; i++)
        if (!golden_fails(&results->goldens.items[i].golden))
            put_golden(page, &results->goldens.items[i]);
    fputs("</div>\n", page);
}

static void put_finding(FILE *page, const struct world *world, const struct finding *finding)
{
    const char *severity = finding_severity_name(finding->severity);
    struct site place = world_site(world, finding->site);
    fprintf(page, "<article class=\"card %s\"><h3><span class=\"badge\">%s</span>", severity,
            severity);
    put_place(page, place.file, place.line);
    put(page, " <span class=\"dim\">", finding->rule, "");
    if (*finding->cause)
        put(page, " &middot; ", finding->cause, "");
    if (*finding->texture)
        put(page, " &middot; texture ", finding->texture, "");
    if (finding->count > 1)
        fprintf(page, " &middot; %u times, from frame %u", finding->count, finding->frame);
    else
        fprintf(page, " &middot; frame %u", finding->frame);
    put(page, "</span></h3>\n<p>", finding->message, "</p>\n");
    while (place.caller != SITE_UNKNOWN) {
        place = world_site(world, place.caller);
        fputs("<p class=\"dim\">called from ", page);
        put_place(page, place.file, place.line);
        put(page, *place.function ? " in " : "", place.function, "</p>\n");
    }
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
    if (results_stores_unchecked(results))
        fputs("<p class=\"dim\">The program was " RESULTS_STORES_UNCHECKED ".</p>\n", page);
    if (!results_next_finding(results, &(struct finding_cursor){ 0 }))
        fprintf(page, "<p class=\"dim\">%s</p>\n",
                results_checked(results) ? "None." : "The run was not checked.");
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

static bool write_part(FILE *page, const struct results *results)
{
    put_overview(page, results);
    put_checks(page, results);
    put_goldens(page, results);
    put_findings(page, results);
    return put_last_frame(page, results);
}

static void put_contents(FILE *page, const struct report_whole *whole, const char *title)
{
    put_title(page, whole->status, title);
    fputs("<table>\n", page);
    for (size_t i = 0; i < whole->count; i++) {
        const struct report_part *part = &whole->parts[i];
        fprintf(page, "<tr><td class=\"%s\"><b class=\"badge\">%s</b><a href=\"#part-%zu\">",
                tone_of(part->status), part->status, i + 1);
        put(page, "", part->name, "</a>\n");
    }
    fputs("</table>\n", page);
}

static bool write_whole(FILE *page, const struct report_whole *whole)
{
    struct phrase scenarios =
        phrase_format("%zu scenario%s", whole->count, text_plural(whole->count));
    fprintf(page, "%s<title>%s: ", head, whole->status);
    put(page, "", whole->scenarios ? scenarios.text : whole->parts->name,
        "</title>\n</head>\n<body>\n");
    if (whole->scenarios)
        put_contents(page, whole, scenarios.text);
    for (size_t i = 0; i < whole->count; i++)
        fprintf(page, "<section id=\"part-%zu\">\n%s</section>\n", i + 1, whole->parts[i].text);
    return fputs("<footer>pvrsim " PVRSIM_VERSION "</footer>\n</body>\n</html>\n", page) >= 0;
}

const struct report_form report_html = { offsetof(struct run_options, html), POLICY, write_part,
                                         write_whole };
