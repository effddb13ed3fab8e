/* Finds texels and palette entries that a render read, and that changed after their polygon. */
#include "check/parts.h"

/* Texels to look at for one fetch set, when only their places can tell which primitive has them. */
#define MAX_VISITS (1U << 21)

#define NO_CELL UINT32_MAX

/* The cells of a page that a fetch set read, and that lost the meaning they had at a snapshot. */
struct difference {
    const span_list *list; /* that they are from */
    const uint8_t *before, *after;
    uint64_t cells[PAGE_CELL_WORDS];
    uint32_t first_cell, end_cell;
};

struct change {
    bool found, after_finish;
    uint32_t cell;
    uint32_t draw;
};

static bool same_set(const struct sample *sample, const struct sim_draw *draw)
{
    return draw->list == sample->set->list && texture_count(draw) > sample->slot &&
           draw->tsp[sample->slot] == sample->set->tsp &&
           draw->tcw[sample->slot] == sample->set->tcw;
}

static void list_reaches(struct checker *checker, struct sample *sample)
{
    sample->reaches_known = true;
    sample->reaches.count = sample->visits = 0;
    for (uint32_t i = sample->set->first_draw; i < checker->pass.draws.count; i++) {
        const struct sim_draw *draw = sim_scene_draw(scene_of(checker), i);
        if (draw->group != sample->set->group)
            break;
        for (uint32_t k = 0; same_set(sample, draw) && k < draw->primitive_count; k++) {
            if (!ARRAY_PUSH(&sample->reaches,
                            reach_of(checker, sample, draw->first_primitive + k))) {
                report_out_of_memory(checker);
                return;
            }
        }
    }
}

/* Of a buffered draw, only the times of its header and of the next one are known. */
static bool sent_before(const struct checker *checker, const struct reach *reach,
                        const struct snapshot *snapshot, bool if_unsure)
{
    const struct draw_facts *facts = &checker->pass.draws.items[reach->draw];
    if (!snapshot || facts->tick > snapshot->tick)
        return false;
    if (!facts->end_tick)
        return reach->primitive < snapshot->primitives;
    return if_unsure || facts->end_tick <= snapshot->tick ||
           reach->primitive == sim_scene_draw(scene_of(checker), reach->draw)->first_primitive;
}

/* The set's primitives are in the order they were sent, so this is how many came before. */
static size_t count_before(const struct checker *checker, const struct sample *sample,
                           const struct snapshot *snapshot, bool if_unsure)
{
    size_t low = 0, high = sample->reaches.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sent_before(checker, &sample->reaches.items[middle], snapshot, if_unsure))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A bit for each of 64 cells that differs. */
static uint64_t differing_cells(const uint8_t *before, const uint8_t *after)
{
    const uint64_t low_bits = 0x7FFF7FFF7FFF7FFFU;
    if (memcmp(before, after, 128) == 0)
        return 0;
    uint64_t cells = 0;
    for (uint32_t i = 0; i < 16; i++) {
        uint64_t old, now;
        memcpy(&old, before + 8 * i, sizeof old);
        memcpy(&now, after + 8 * i, sizeof now);
        uint64_t tops = ((old ^ now) | (((old ^ now) & low_bits) + low_bits)) & ~low_bits;
        cells |= tops * 0x0000200040008001U >> 60 << 4 * i;
    }
    return cells;
}

static bool find_difference(const span_list *list, size_t first, size_t end,
                            const struct snapshot *snapshot, const uint8_t *after,
                            struct difference *difference)
{
    *difference = (struct difference){ .list = list, .before = snapshot->bytes, .after = after };
    for (size_t i = first; i < end; i++) {
        uint32_t index = list->items[i].index, word = index % PAGE_CELL_WORDS;
        uint64_t cells = list->items[i].cells & snapshot->written[word] &
                         differing_cells(snapshot->bytes + 128 * word, after + 128 * word);
        if (!cells)
            continue;
        difference->cells[word] = cells;
        if (!difference->end_cell)
            difference->first_cell = 64 * index + bits_lowest(cells);
        difference->end_cell = 64 * index + 64 - __builtin_clzll(cells);
    }
    return difference->end_cell;
}

/* A cell may hold several texels, of which only some were fetched and only some changed. */
static bool changes_texel(struct sample *sample, const struct difference *difference, uint32_t cell,
                          const struct reach *reach)
{
    uint32_t at = cell % PAGE_CELLS * 2;
    uint32_t changed = (difference->before[at] ^ difference->after[at]) |
                       (difference->before[at + 1] ^ difference->after[at + 1]) << 8;
    uint32_t count = 1U << sample->log2_per_cell, first = footprint_first_texel_in(sample, cell);
    uint32_t bits = sample->layout->vq ? 8 : 16 / count;
    for (uint32_t i = 0; i < count; i++, sample->visits++) {
        uint32_t own = changed >> i * (16 / bits) / count * bits & ((1U << bits) - 1);
        if (own && footprint_fetched(sample, first + i) &&
            (!reach || reach_holds(sample, reach, first + i)))
            return true;
    }
    return false;
}

/* Renders run in order, so what one of them writes is never a race. */
static bool is_rendered(const struct checker *checker, uint32_t cell)
{
    const struct writer *writer = cell < VRAM_CELLS ? writes_writer_at(checker, 2 * cell) : NULL;
    return writer && writer->kind == WRITER_RENDER;
}

/* Without a reach, any fetched texel will do. */
static uint32_t find_cell(const struct checker *checker, struct sample *sample,
                          const struct difference *difference, const struct reach *reach)
{
    uint32_t first = difference->first_cell, end = difference->end_cell;
    if (reach) {
        uint32_t low = sample->data_cell + (reach->first_texel >> sample->log2_per_cell);
        uint32_t high = sample->data_cell + (reach->last_texel >> sample->log2_per_cell) + 1;
        first = low > first ? low : first;
        end = high < end ? high : end;
    }
    for (uint32_t index = first / 64; first < end && 64 * index < end; index++) {
        FOR_EACH_BIT (bit, difference->cells[index % PAGE_CELL_WORDS] &
                               bits_of_range(index, first, end)) {
            uint32_t cell = 64 * index + bit;
            if ((difference->list != &sample->data ||
                 changes_texel(sample, difference, cell, reach)) &&
                !is_rendered(checker, cell))
                return cell;
        }
    }
    return NO_CELL;
}

static uint32_t find_entry(struct sample *sample, const struct difference *difference,
                           const struct reach *reach)
{
    const struct sim_fetch_set *set = sample->set;
    uint32_t first =
        reach->first_texel / 64 > set->first_word ? reach->first_texel / 64 : set->first_word;
    for (uint32_t word = first; word < set->end_word && word <= reach->last_texel / 64; word++) {
        FOR_EACH_BIT (bit, set->texels[word] &
                               bits_of_range(word, reach->first_texel, reach->last_texel + 1)) {
            uint32_t texel = 64 * word + bit;
            uint32_t entry = set->texture.palette_first + texel_read(&set->texture.image, texel);
            sample->visits++;
            if (difference->cells[entry / 32] >> entry % 32 * 2 & 3 &&
                reach_holds(sample, reach, texel))
                return palette_cell(entry);
        }
    }
    return NO_CELL;
}

/* Looks among the primitives that were sent between two snapshots. */
static struct change find_victim(struct checker *checker, struct sample *sample,
                                 const struct difference *difference,
                                 const struct snapshot *previous, const struct snapshot *snapshot)
{
    if (!sample->reaches_known)
        list_reaches(checker, sample);
    const struct reach *reaches = sample->reaches.items;
    size_t first = count_before(checker, sample, previous, true);
    size_t end = count_before(checker, sample, snapshot, false);
    bool all = end - first == sample->reaches.count || difference->list == &sample->codebook;
    for (size_t i = first; i < end && sample->visits < MAX_VISITS; i++) {
        uint32_t cell = difference->list == &sample->data
                            ? find_cell(checker, sample, difference, all ? NULL : &reaches[i])
                        : all ? find_cell(checker, sample, difference, NULL)
                              : find_entry(sample, difference, &reaches[i]);
        if (cell != NO_CELL || all)
            return (struct change){ cell != NO_CELL, false, cell, reaches[i].draw };
    }
    return (struct change){ 0 };
}

static const struct snapshot *numbered(const struct checker *checker, uint32_t number)
{
    return number ? &checker->watch.snapshots.items[number - 1] : NULL;
}

static bool follows_finish(const struct checker *checker, uint64_t tick)
{
    return checker->pass.finish_tick && tick >= checker->pass.finish_tick;
}

/* The spans from `first` to `end` are those of one page. */
static struct change judge_page(struct checker *checker, struct sample *sample,
                                const span_list *list, size_t first, size_t end)
{
    uint32_t page = list->items[first].index / PAGE_CELL_WORDS;
    const struct snapshot *snapshot = numbered(checker, checker->watch.first[page]);
    const struct snapshot *late = snapshot, *previous = NULL;
    while (late && !follows_finish(checker, late->tick))
        late = numbered(checker, late->next);
    const uint8_t *at_finish = late ? late->bytes : page_bytes(checker, page);

    struct difference difference;
    for (; snapshot != late; previous = snapshot, snapshot = numbered(checker, snapshot->next)) {
        if (snapshot->tick < sample->facts->tick ||
            !find_difference(list, first, end, snapshot, at_finish, &difference))
            continue;
        struct change change = find_victim(checker, sample, &difference, previous, snapshot);
        if (change.found)
            return change;
    }
    if (!late || !find_difference(list, first, end, late, page_bytes(checker, page), &difference))
        return (struct change){ 0 };
    uint32_t cell = find_cell(checker, sample, &difference, NULL);
    return (struct change){ cell != NO_CELL, true, cell, sample->set->first_draw };
}

/* One inside the scene if there is any, or else one after its finish. */
static struct change find_change(struct checker *checker, struct sample *sample,
                                 const span_list *list)
{
    struct change found = { 0 };
    for (size_t first = 0, end = 0; checker->watch.snapshots.count && first < list->count;
         first = end) {
        uint32_t page = list->items[first].index / PAGE_CELL_WORDS;
        while (end < list->count && list->items[end].index / PAGE_CELL_WORDS == page)
            end++;
        struct change change = judge_page(checker, sample, list, first, end);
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
