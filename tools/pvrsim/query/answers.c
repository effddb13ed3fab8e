#include "answers.h"

#include "../files/artwork.h"
#include "inspect/verdict.h"
#include "support/option.h"

#include <ctype.h>
#include <strings.h>

static json_t *place(struct site site)
{
    return json_pack("{so so so}", "file", json_text(*site.file ? site.file : NULL), "line",
                     json_number_if(site.line, site.line), "function",
                     json_text(*site.function ? site.function : NULL));
}

json_t *answer_site(const struct world *world, uint32_t site)
{
    json_t *stack = json_array();
    for (uint32_t at = site; at != SITE_UNKNOWN; at = world_site(world, at).caller)
        json_append(&stack, place(world_site(world, at)));
    return json_merge(place(world_site(world, site)), json_pack("{so}", "stack", stack));
}

json_t *answer_texture_name(const struct query *query, uint64_t key)
{
    const struct inspect_catalog *catalog = &query->subject.catalog;
    if (key == INSPECT_NO_KEY)
        return json_null();
    struct inspect_reading reading = inspect_key_reading(key);
    struct inspect_texture texture = inspect_catalog_read(catalog, &reading);
    return json_text(inspect_texture_name(&texture, catalog->world).text);
}

static json_t *color(uint32_t argb)
{
    return json_sprintf("0x%08X", argb);
}

static json_t *verdict_json(const struct judge_texture *texture,
                            const struct judge_verdict *verdict)
{
    return json_pack("{ss ss ss}", "cause", judge_cause_name(verdict->cause), "message",
                     judge_describe(texture, verdict).text, "fix",
                     judge_fix(texture, verdict).text);
}

static json_t *texture_json(const struct inspect_texture *texture, const struct world *world)
{
    static const char *const origins[] = { [INSPECT_DRAWN] = "drawn",
                                           [INSPECT_RENDERED] = "rendered",
                                           [INSPECT_UPLOADED] = "uploaded",
                                           [INSPECT_GUESSED] = "guessed" };
    const struct texel_layout *layout = &texture->image.layout;
    const struct block *block = texture->owner.block;
    const struct upload *upload = texture->owner.upload;
    struct judge_texture judged = inspect_for_judge(texture, world);
    struct judge_verdict verdict = inspect_judge(texture, world);
    bool paletted = texel_is_paletted(layout->format);
    return json_pack(
        "{so si si si ss si si sb sb so sb sb so ss sb si so so so so}", "name",
        json_text(inspect_texture_name(texture, world).text), "address", texture->address, "width",
        texture->width, "height", texture->height, "format", texel_format_name(layout->format),
        "bytes", texture->bytes, "block_bytes", block ? block->size : 0, "pooled",
        texture->owner.pooled, "twiddled", !layout->linear, "stride",
        json_number_if(texture->strided, layout->pitch), "vq", layout->vq, "mipmapped",
        layout->mipmapped, "bank",
        json_number_if(paletted, texture->palette_first / inspect_bank_size(layout->format)),
        "known_from", origins[texture->origin], "render_target", texture->render_target, "uses",
        (int)texture->use_count, "last_frame",
        json_number_if(texture->last_frame && texture->last_frame != INSPECT_NONE,
                       texture->last_frame),
        "allocated_at", block ? answer_site(world, block->site) : json_null(), "loaded_at",
        upload ? answer_site(world, upload->site) : json_null(), "garbled",
        verdict.cause ? verdict_json(&judged, &verdict) : json_null());
}

json_t *answer_textures(struct query *query)
{
    const struct inspect_catalog *catalog = &query->subject.catalog;
    json_t *textures = json_array();
    for (size_t i = 0; i < catalog->textures.count; i++)
        json_append(&textures, texture_json(&catalog->textures.items[i], catalog->world));
    return json_pack("{so}", "textures", textures);
}

static json_t *draw_json(const struct query *query, uint32_t scene, uint32_t index)
{
    const struct inspect_draw *draw =
        inspect_frame_draw(inspect_run_frame(query->subject.run), scene, index);
    const struct sim_draw *sim = &draw->sim;
    bool textured = draw->texture != INSPECT_NO_KEY;
    return json_merge(json_pack("{si si ss so so si si so so so so}", "scene", scene, "draw", index,
                                "list", sim_list_name(sim->list), "texture",
                                answer_texture_name(query, draw->texture), "texture_address",
                                json_number_if(textured, inspect_key_reading(draw->texture).base),
                                "primitives", sim->primitive_count, "shaded_pixels", draw->shaded,
                                "pcw", color(sim->pcw), "isp", color(sim->isp), "tsp",
                                color(sim->tsp[0]), "tcw", color(sim->tcw[0])),
                      answer_site(query->subject.catalog.world, sim->origin));
}

json_t *answer_draws(struct query *query)
{
    const struct inspect_frame *frame = inspect_run_frame(query->subject.run);
    json_t *draws = json_array();
    for (uint32_t scene = 0; scene < frame->scenes.count; scene++)
        for (uint32_t i = 0; i < frame->scenes.items[scene].draw_count; i++)
            json_append(&draws, draw_json(query, scene, i));
    return json_pack("{so}", "draws", draws);
}

json_t *answer_blocks(struct query *query)
{
    const struct world *world = query->subject.catalog.world;
    json_t *blocks = json_array();
    for (uint32_t sub = 0; sub < 2; sub++)
        for (const struct block *block = NULL; (block = world_next_block(world, sub, block));)
            json_append(&blocks,
                        json_merge(json_pack("{so si si sb si}", "name",
                                             json_text(inspect_block_name(block, world).text),
                                             "address", block->offset, "bytes", block->size,
                                             "sub_block", block->sub, "frame", block->frame),
                                   answer_site(world, block->site)));
    return json_pack("{si si si so}", "heap_bytes", world->usage.heap_size, "used_bytes",
                     world->usage.heap_used, "largest_hole", world->usage.largest_hole, "blocks",
                     blocks);
}

json_t *answer_palette(struct query *query)
{
    const struct inspect_catalog *catalog = &query->subject.catalog;
    json_t *colors = json_array();
    for (uint32_t i = 0; i < INSPECT_PALETTE_ENTRIES; i++)
        json_append(&colors, color(texel_unpack_palette_entry(catalog->palette_format,
                                                              catalog->palette[i])));
    return json_pack("{ss so}", "format", texel_palette_format_name(catalog->palette_format),
                     "colors", colors);
}

json_t *answer_findings(struct query *query)
{
    const struct world *world = inspect_run_world(query->subject.run);
    json_t *findings = json_array();
    for (size_t i = 0; i < world->findings.count; i++) {
        const struct finding *finding = &world->findings.items[i];
        json_append(
            &findings,
            json_merge(json_pack("{so ss so so so so si si}", "rule", json_text(finding->rule),
                                 "severity", finding_severity_name(finding->severity), "message",
                                 json_text(finding->message), "help", json_text(finding->help),
                                 "texture", json_text(*finding->texture ? finding->texture : NULL),
                                 "cause", json_text(*finding->cause ? finding->cause : NULL),
                                 "frame", finding->frame, "count", finding->count),
                       answer_site(world, finding->site)));
    }
    return json_pack("{so}", "findings", findings);
}

static json_t *sample_json(const struct inspect_fragment *fragment)
{
    const struct sim_sample *sample = &fragment->sim.sample;
    json_t *texels = json_array();
    for (uint32_t i = 0; i < sample->tap_count; i++) {
        const struct sim_tap *tap = &sample->taps[i];
        const struct inspect_fetch *fetch = &fragment->fetches[i];
        json_append(&texels, json_pack("{si si si si si so so sf}", "x", tap->x, "y", tap->y,
                                       "level", sample->level, "address", fetch->location.address,
                                       "bits", fetch->bits, "entry",
                                       json_number_if(fetch->entry != INSPECT_NONE, fetch->entry),
                                       "color", color(tap->argb), "weight", tap->weight / 1024.0));
    }
    bool shaded = fragment->sim.verdict == SIM_VERDICT_DRAWN ||
                  fragment->sim.verdict == SIM_VERDICT_ALPHA_FAILED;
    return json_pack("{ss so so}", "verdict", inspect_verdict_name(&fragment->sim), "color",
                     shaded ? color(sample->shaded) : json_null(), "texels", texels);
}

json_t *answer_pixel(struct query *query)
{
    const struct inspect_frame *frame = inspect_run_frame(query->subject.run);
    const struct inspect_scene *scene = inspect_frame_scene(frame, INSPECT_SCREEN);
    struct inspect_question question = INSPECT_NO_QUESTION;
    question.pixel = true;
    if (!option_pair(query->arguments[0], ',', 0, UINT32_MAX, &question.x, &question.y)) {
        failure_format(&query->failure, "pixel takes X,Y such as 320,240, not \"%s\"",
                       query->arguments[0]);
        return NULL;
    }
    if (!inspect_frame_has_pixel(frame, question.x, question.y, &query->failure) ||
        !inspect_run_ask(query->subject.run, &question, &query->failure))
        return NULL;
    json_t *draws = json_array();
    for (size_t i = scene ? frame->study.fragments.count : 0; i-- > 0;) {
        const struct inspect_fragment *fragment = &frame->study.fragments.items[i];
        if (fragment->sim.draw < scene->draw_count)
            json_append(&draws, json_merge(draw_json(query, (uint32_t)(scene - frame->scenes.items),
                                                     fragment->sim.draw),
                                           sample_json(fragment)));
    }
    return json_pack("{si si so so}", "x", question.x, "y", question.y, "color",
                     color(frame->screen.argb[question.y * frame->screen.width + question.x]),
                     "draws", draws);
}

/* An offset or a KOS pointer, in decimal or after 0x; or else a palette entry. */
static bool read_target(const char *text, uint32_t *offset, struct failure *failure)
{
    bool entry = !strncasecmp(text, "palette:", 8);
    const char *digits = text + (entry ? 8 : 0);
    char *end;
    uint64_t number = strtoull(digits, &end, !strncasecmp(digits, "0x", 2) ? 16 : 10);
    bool pointer = number <= UINT32_MAX && (number & 0x1F800000) == 0x04000000;
    if (!isdigit((unsigned char)*digits) || *end ||
        (entry ? number >= INSPECT_PALETTE_ENTRIES : number >= PVRSIM_VRAM_SIZE && !pointer))
        return FAIL(failure,
                    "writes takes an address in video memory, such as 0x2A0000, or palette:N up to "
                    "1023, not \"%s\"",
                    text);
    *offset = entry ? PALETTE_OFFSET((uint32_t)number) : number % PVRSIM_VRAM_SIZE;
    return true;
}

json_t *answer_writes(struct query *query)
{
    struct inspect_run *run = query->subject.run;
    past_writes found = { 0 };
    uint32_t offset;
    json_t *writes = read_target(query->arguments[0], &offset, &query->failure) &&
                             tape_writers(inspect_run_tape(run), inspect_run_frame(run)->number,
                                          offset, &found, &query->failure)
                         ? json_array()
                         : NULL;
    for (size_t i = 0; i < found.count; i++)
        json_append(&writes, json_merge(json_pack("{si ss}", "frame", found.items[i].frame, "by",
                                                  describe_write(&found.items[i])),
                                        answer_site(inspect_run_world(run), found.items[i].site)));
    free(found.items);
    return json_pack("{so}", "writes", writes);
}

static json_t *comparison_json(const struct inspect_texture *texture, const struct world *world,
                               const struct picture *picture)
{
    struct judge_texture judged = inspect_for_judge(texture, world);
    struct judge_comparison comparison = judge_compare(&judged, picture);
    json_t *mistakes = json_array();
    for (uint32_t i = 0; i < comparison.step_count; i++) {
        json_append(&mistakes, verdict_json(&judged, &comparison.steps[i]));
        judged.image = comparison.steps[i].reading.image;
    }
    return json_pack("{so ss so sf sf}", "texture",
                     json_text(inspect_texture_name(texture, world).text), "cause",
                     judge_cause_name(comparison.cause), "mistakes", mistakes, "error",
                     (double)comparison.error, "mended_error", (double)comparison.mended_error);
}

json_t *answer_compare(struct query *query)
{
    const struct inspect_catalog *catalog = &query->subject.catalog;
    const struct inspect_texture *texture =
        inspect_catalog_only(catalog, query->arguments[0], &query->failure);
    struct picture picture;
    if (!texture || !artwork_load(&picture, query->arguments[1], &query->failure))
        return NULL;
    json_t *answer = comparison_json(texture, catalog->world, &picture);
    picture_free(&picture);
    return answer;
}
