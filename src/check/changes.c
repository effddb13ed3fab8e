/* Finds texels and palette entries that a render read, and that changed after their polygon. */
#include "check/parts.h"

#include <math.h>

#define MAX_TEXELS 2048U /* enough to tell whether a primitive is concerned */

/* The time from one snapshot of a page to the next. */
struct period {
    const struct snapshot *previous, *snapshot;
};

struct texel_list {
    uint32_t count;
    uint32_t numbers[MAX_TEXELS];
};

struct change {
    bool found, after_finish;
    uint32_t cell;
    uint32_t draw;
};

static bool same_set(const struct sample *sample, const struct sim_draw *draw)
{
    return draw->group == sample->set->group && draw->list == sample->set->list &&
           texture_count(draw) > sample->slot && draw->tsp[sample->slot] == sample->set->tsp &&
           draw->tcw[sample->slot] == sample->set->tcw;
}

static void list_reaches(struct checker *checker, struct sample *sample)
{
    sample->reaches_known = true;
    sample->reaches.count = 0;
    for (uint32_t i = sample->set->first_draw; i < checker->pass.draws.count; i++) {
        const struct sim_draw *draw = sim_scene_draw(scene_of(checker), i);
        if (draw->group != sample->set->group)
            break;
        for (uint32_t k = 0; same_set(sample, draw) && k < draw->primitive_count; k++) {
            if (!ARRAY_PUSH(&sample->reaches,
                            footprint_reach(checker, draw->first_primitive + k, sample->slot))) {
                report_out_of_memory(checker);
                return;
            }
        }
    }
}

static bool sent_before(const struct checker *checker, const struct reach *reach,
                        const struct snapshot *snapshot)
{
    const struct draw_facts *facts = &checker->pass.draws.items[reach->draw];
    if (!snapshot || facts->tick > snapshot->tick)
        return false;
    if (!facts->end_tick)
        return reach->primitive < snapshot->primitives;
    return facts->end_tick <= snapshot->tick ||
           reach->primitive == sim_scene_draw(scene_of(checker), reach->draw)->first_primitive;
}

/* The set's primitives are in the order they were sent, so this is how many came before. */
static size_t count_before(const struct checker *checker, const struct sample *sample,
                           const struct snapshot *snapshot)
{
    size_t low = 0, high = sample->reaches.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sent_before(checker, &sample->reaches.items[middle], snapshot))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool spans(float low, float high, uint32_t side, bool repeats, uint32_t coordinate)
{
    float first = floorf(low * (float)side + 0.01F);
    float last = fmaxf(first, ceilf(high * (float)side - 0.01F) - 1);
    if (first >= 0 && last < (float)side)
        return (float)coordinate >= first && (float)coordinate <= last;
    if (!repeats || !(last - first < (float)side && fabsf(first) < 0x1p24F))
        return true;
    return (float)((coordinate - (uint32_t)(int32_t)first) % side) <= last - first;
}

static const struct reach *find_reach(const struct sample *sample, size_t first, size_t end,
                                      const struct texel_list *texels)
{
    const struct texel_layout *layout = sample->layout;
    uint32_t tsp = sample->set->tsp;
    bool repeats_u = !TSP_CLAMP_U(tsp) && !TSP_FLIP_U(tsp);
    bool repeats_v = !TSP_CLAMP_V(tsp) && !TSP_FLIP_V(tsp);

    /* Neighbours tell the same story, so a spread of them is enough when there are many. */
    uint32_t step = 1 + (uint32_t)((end - first) * texels->count / 16384);
    for (uint32_t i = 0; i < texels->count; i += step) {
        uint32_t level, x, y;
        if (!texel_position(layout, texels->numbers[i], &level, &x, &y))
            continue;
        for (size_t k = first; k < end; k++) {
            const struct reach *reach = &sample->reaches.items[k];
            if (spans(reach->low[0], reach->high[0], texel_level_width(layout, level), repeats_u,
                      x) &&
                spans(reach->low[1], reach->high[1], texel_level_height(layout, level), repeats_v,
                      y))
                return reach;
        }
    }
    return NULL;
}

static uint32_t cell_value(const uint8_t *page, uint32_t cell)
{
    return page[cell % PAGE_CELLS * 2] | page[cell % PAGE_CELLS * 2 + 1] << 8;
}

/* The fetched texels of a cell whose own bits are among `changed`. */
static void list_texels_of_cell(const struct sample *sample, uint32_t cell, uint32_t changed,
                                struct texel_list *texels)
{
    uint32_t count = 1U << sample->log2_per_cell, first = footprint_first_texel_in(sample, cell);
    for (uint32_t i = 0; i < count && texels->count < MAX_TEXELS; i++) {
        uint32_t bits = sample->layout->vq
                            ? changed >> 2 * i / count * 8 & 0xFF
                            : changed >> 16 / count * i & 0xFFFFU >> (16 - 16 / count);
        if (bits && footprint_fetched(sample, first + i))
            texels->numbers[texels->count++] = first + i;
    }
}

static void list_texels_of_entries(const struct sample *sample, const uint64_t *cells,
                                   struct texel_list *texels)
{
    const struct sim_fetch_set *set = sample->set;
    for (uint32_t word = set->first_word; word < set->end_word; word++) {
        FOR_EACH_BIT(bit, set->texels[word])
        {
            uint32_t number = 64 * word + bit;
            uint32_t entry = set->texture.palette_first + texel_read(&set->texture.image, number);
            if (bits_test(cells, 2 * entry) || bits_test(cells, 2 * entry + 1))
                texels->numbers[texels->count++] = number;
            if (texels->count == MAX_TEXELS)
                return;
        }
    }
}

static bool is_rendered(const struct checker *checker, uint32_t cell)
{
    const struct writer *writer = cell < VRAM_CELLS ? writes_writer_at(checker, 2 * cell) : NULL;
    return writer && writer->kind == WRITER_RENDER;
}

/* Part of a list of spans, all in one page. */
struct page_spans {
    const span_list *list;
    size_t first, end;
};

/* Fills in the cells that had a meaning at the snapshot and differ `now`. Returns the first. */
static uint32_t find_cells(const struct checker *checker, const struct sample *sample,
                           struct page_spans part, const struct snapshot *snapshot,
                           const uint8_t *now, uint64_t *cells, struct texel_list *texels)
{
    uint32_t first = UINT32_MAX;
    for (size_t i = part.first; i < part.end; i++) {
        const struct span *span = &part.list->items[i];
        uint32_t word = span->index % PAGE_CELL_WORDS;
        if (memcmp(snapshot->bytes + 128 * word, now + 128 * word, 128) == 0)
            continue;
        FOR_EACH_BIT(bit, span->cells & snapshot->written[word])
        {
            uint32_t cell = 64 * span->index + bit, listed = texels->count;
            uint32_t changed = cell_value(snapshot->bytes, cell) ^ cell_value(now, cell);
            if (!changed || is_rendered(checker, cell))
                continue;
            if (part.list == &sample->data)
                list_texels_of_cell(sample, cell, changed, texels);
            if (part.list != &sample->data || texels->count > listed) {
                bits_set(cells, cell % PAGE_CELLS);
                first = cell < first ? cell : first;
            }
        }
    }
    return first;
}

/* A draw that was sent in the period and reads the changed cells, or SIM_NO_DRAW. */
static uint32_t find_draw(struct checker *checker, struct sample *sample, const span_list *list,
                          struct period period, const uint64_t *cells, struct texel_list *texels)
{
    if (!sample->reaches_known)
        list_reaches(checker, sample);
    size_t first = count_before(checker, sample, period.previous);
    size_t end = count_before(checker, sample, period.snapshot);
    if (first >= end)
        return SIM_NO_DRAW;
    if (end - first == sample->reaches.count || list == &sample->codebook)
        return sample->reaches.items[first].draw;
    if (list == &sample->palette)
        list_texels_of_entries(sample, cells, texels);
    const struct reach *reach = find_reach(sample, first, end, texels);
    return reach ? reach->draw : SIM_NO_DRAW;
}

static const struct snapshot *numbered(const struct checker *checker, uint32_t number)
{
    return number ? &checker->watch.snapshots.items[number - 1] : NULL;
}

static bool follows_finish(const struct checker *checker, uint64_t tick)
{
    return checker->pass.finish_tick && tick >= checker->pass.finish_tick;
}

static struct change judge_page(struct checker *checker, struct sample *sample,
                                struct page_spans part, uint32_t page)
{
    const struct snapshot *first = numbered(checker, checker->watch.first[page]), *late = first;
    while (late && !follows_finish(checker, late->tick))
        late = numbered(checker, late->next);
    const uint8_t *at_finish = late ? late->bytes : page_bytes(checker, page);

    struct texel_list texels;
    for (struct period period = { NULL, first }; period.snapshot;
         period = (struct period){ period.snapshot, numbered(checker, period.snapshot->next) }) {
        if (period.snapshot->tick < sample->facts->tick)
            continue;
        bool after_finish = period.snapshot == late;
        uint64_t cells[PAGE_CELL_WORDS] = { 0 };
        texels.count = 0;
        uint32_t cell =
            find_cells(checker, sample, part, period.snapshot,
                       after_finish ? page_bytes(checker, page) : at_finish, cells, &texels);
        if (after_finish)
            return (struct change){ cell != UINT32_MAX, true, cell, sample->set->first_draw };
        if (cell == UINT32_MAX)
            continue;
        uint32_t draw = find_draw(checker, sample, part.list, period, cells, &texels);
        if (draw != SIM_NO_DRAW)
            return (struct change){ true, false, cell, draw };
    }
    return (struct change){ 0 };
}

/* One inside the scene if there is any, or else one after its finish. */
static struct change find_change(struct checker *checker, struct sample *sample,
                                 const span_list *list)
{
    struct change found = { 0 };
    struct page_spans part = { .list = list };
    for (; checker->watch.snapshots.count && part.first < list->count; part.first = part.end) {
        uint32_t page = list->items[part.first].index / PAGE_CELL_WORDS;
        while (part.end < list->count && list->items[part.end].index / PAGE_CELL_WORDS == page)
            part.end++;
        struct change change = judge_page(checker, sample, part, page);
        if (change.found && !change.after_finish)
            return change;
        if (!found.found)
            found = change;
    }
    return found;
}

static uint32_t site_of_draw(const struct checker *checker, uint32_t draw)
{
    return sim_scene_draw(scene_of(checker), draw)->origin;
}

bool changes_judge_texture(struct checker *checker, struct sample *sample)
{
    struct change change = find_change(checker, sample, &sample->data);
    if (!change.found)
        change = find_change(checker, sample, &sample->codebook);
    if (!change.found)
        return false;
    uint32_t draw_site = site_of_draw(checker, change.draw);
    if (change.after_finish) {
        flight_report_texture(checker, 2 * change.cell, draw_site, sample->set->tsp,
                              sample->set->tcw);
        return true;
    }

    const struct writer *writer = writes_writer_at(checker, 2 * change.cell);
    uint32_t site = writer && writer->site ? writer->site : draw_site;
    const struct block *block = sample->use->block;
    if (!REPORT_ON(checker, RULE_TEXTURE_IN_FLIGHT, FINDING_ERROR, site, subject_of(block),
                   "%s is overwritten after a polygon of the same scene has used it, so that "
                   "polygon shows the new texels",
                   describe_texture(block, sample->set->tsp, sample->set->tcw).text))
        return true;
    report_about(checker, change.draw, 2 * change.cell);
    if (site != draw_site)
        report_note(checker, draw_site,
                    "the polygon was sent here, but is not drawn until the "
                    "scene is finished");
    if (block && !block->live)
        report_note(checker, block->free_site, "its block was freed here, and then used again");
    report_help(checker, "give each image of a scene its own memory, and free or reuse it only "
                         "after the scene has rendered");
    return true;
}

static bool judge_palette_format(struct checker *checker, const struct sample *sample)
{
    uint32_t format = registers_palette_format(checker);
    const struct registers *registers = &checker->registers;
    if (!sample->facts->palette_format_set || sample->facts->palette_format == format)
        return false;
    if (follows_finish(checker, registers->palette_format_tick)) {
        flight_report_palette(checker, registers->palette_format_site, PALETTE_ENTRIES,
                              sample->site);
    } else if (REPORT(checker, PALETTE_IN_FLIGHT, ERROR, registers->palette_format_site,
                      "the palette format changes from %s to %s after a polygon of the same scene "
                      "has used it",
                      texel_palette_format_name(sample->facts->palette_format),
                      texel_palette_format_name(format))) {
        report_about(checker, sample->set->first_draw, sample->base);
        report_note(checker, sample->site, "the polygon was sent here");
        report_help(checker, "use one format for all the banks of a scene");
    }
    return true;
}

bool changes_judge_palette(struct checker *checker, struct sample *sample)
{
    if (judge_palette_format(checker, sample))
        return true;
    struct change change = find_change(checker, sample, &sample->palette);
    if (!change.found)
        return false;
    uint32_t entry = (change.cell - VRAM_CELLS) / 2, draw_site = site_of_draw(checker, change.draw);
    uint32_t site = checker->registers.entry_sites[entry];
    if (change.after_finish) {
        flight_report_palette(checker, site, entry, draw_site);
    } else if (REPORT(checker, PALETTE_IN_FLIGHT, ERROR, site,
                      "palette entry %u changes after a polygon of the same scene has used it, so "
                      "that polygon gets the new colour",
                      entry)) {
        report_about(checker, change.draw, sample->base);
        report_note(checker, draw_site, "%s was drawn here", describe_sample(sample).text);
        report_help(checker, "give each palette of a scene its own bank; there are 4 of 256 "
                             "colours, or 64 of 16");
    }
    return true;
}
