/* Finds texels and palette entries that a render read, and that changed after their polygon. */
#include "check/sample.h"

/* Texels to look at for one fetch set, when only their places can tell which primitive has them. */
#define MAX_VISITS (1U << 27)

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
    return draw->list == sample->set->list && sim_draw_texture_count(draw) > sample->side &&
           draw->tsp[sample->side] == sample->set->tsp &&
           draw->tcw[sample->side] == sample->set->tcw;
}

static void list_boxes(struct sample *sample)
{
    sample->boxes_known = true;
    sample->boxes.count = sample->visits = 0;
    for (uint32_t i = sample->set->first_draw; i < sample->draws->facts.count; i++) {
        const struct sim_draw *draw = sim_scene_draw(sample->scene, i);
        if (draw->group != sample->set->group)
            break;
        for (uint32_t k = 0; same_set(sample, draw) && k < draw->primitive_count; k++) {
            struct uv_box box = uv_box_of(sample->scene, draw, k, sample->side);
            box.draw = i;
            uv_box_find_texels(&box, sample->layout, sample->set->tsp);
            if (!ARRAY_PUSH(&sample->boxes, box)) {
                report_out_of_memory(sample->report);
                return;
            }
        }
    }
}

/* Of a buffered draw, only the times of its header and of the next one are known. */
static bool sent_before(const struct sample *sample, const struct uv_box *box,
                        const struct snapshot *snapshot, bool if_unsure)
{
    const struct draw_facts *facts = &sample->draws->facts.items[box->draw];
    if (!snapshot || facts->tick > snapshot->tick)
        return false;
    if (!facts->end_tick)
        return box->primitive < snapshot->primitives;
    return if_unsure || facts->end_tick <= snapshot->tick ||
           box->primitive == sim_scene_draw(sample->scene, box->draw)->first_primitive;
}

/* The set's primitives are in the order they were sent, so this is how many came before. */
static size_t count_before(const struct sample *sample, const struct snapshot *snapshot,
                           bool if_unsure)
{
    size_t low = 0, high = sample->boxes.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sent_before(sample, &sample->boxes.items[middle], snapshot, if_unsure))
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
        difference->end_cell = 64 * index + bits_highest(cells) + 1;
    }
    return difference->end_cell;
}

/* A cell may hold several texels, of which only some were fetched and only some changed. */
static bool changes_texel(struct sample *sample, const struct difference *difference, uint32_t cell,
                          const struct uv_box *box)
{
    uint32_t at = cell % PAGE_CELLS * 2;
    uint32_t changed = (difference->before[at] ^ difference->after[at]) |
                       (difference->before[at + 1] ^ difference->after[at + 1]) << 8;
    uint32_t count = 1U << sample->log2_per_cell, first = sample_first_texel_in(sample, cell);
    uint32_t bits = sample->layout->vq ? 8 : 16 / count;
    for (uint32_t i = 0; i < count; i++, sample->visits++) {
        uint32_t own = changed >> i * (16 / bits) / count * bits & ((1U << bits) - 1);
        if (own && sample_fetched(sample, first + i) &&
            (!box || uv_box_holds(box, sample->layout, sample->set->tsp, first + i)))
            return true;
    }
    return false;
}

/* Renders run in order, so what one of them writes is never a race. */
static bool is_rendered(const struct sample *sample, uint32_t cell)
{
    const struct writer *writer =
        cell < VRAM_CELLS ? memory_writer_at(sample->memory, 2 * cell) : NULL;
    return writer && writer->kind == WRITER_RENDER;
}

/* Without a box, any fetched texel will do. */
static uint32_t find_cell(struct sample *sample, const struct difference *difference,
                          const struct uv_box *box)
{
    uint32_t first = difference->first_cell, end = difference->end_cell;
    if (box) {
        uint32_t low = sample->data_cell + (box->first_texel >> sample->log2_per_cell);
        uint32_t high = sample->data_cell + (box->last_texel >> sample->log2_per_cell) + 1;
        first = low > first ? low : first;
        end = high < end ? high : end;
    }
    for (uint32_t index = first / 64; first < end && 64 * index < end; index++) {
        FOR_EACH_BIT (bit, difference->cells[index % PAGE_CELL_WORDS] &
                               bits_of_range(index, first, end)) {
            uint32_t cell = 64 * index + bit;
            if ((difference->list != &sample->data ||
                 changes_texel(sample, difference, cell, box)) &&
                !is_rendered(sample, cell))
                return cell;
        }
    }
    return NO_CELL;
}

static uint32_t find_entry(struct sample *sample, const struct difference *difference,
                           const struct uv_box *box)
{
    const struct sim_fetch_set *set = sample->set;
    uint32_t first =
        box->first_texel / 64 > set->first_word ? box->first_texel / 64 : set->first_word;
    for (uint32_t word = first; word < set->end_word && word <= box->last_texel / 64; word++) {
        FOR_EACH_BIT (bit, set->texels[word] &
                               bits_of_range(word, box->first_texel, box->last_texel + 1)) {
            uint32_t texel = 64 * word + bit;
            uint32_t entry = set->texture.palette_first + texel_read(&set->texture.image, texel);
            sample->visits++;
            if (difference->cells[entry / 32] >> entry % 32 * 2 & 3 &&
                uv_box_holds(box, sample->layout, sample->set->tsp, texel))
                return palette_cell(entry);
        }
    }
    return NO_CELL;
}

/* Looks among the primitives that were sent between two snapshots. */
static struct change find_victim(struct sample *sample, const struct difference *difference,
                                 const struct snapshot *previous, const struct snapshot *snapshot)
{
    if (!sample->boxes_known)
        list_boxes(sample);
    const struct uv_box *boxes = sample->boxes.items;
    size_t first = count_before(sample, previous, true);
    size_t end = count_before(sample, snapshot, false);
    bool all = end - first == sample->boxes.count || difference->list == &sample->codebook;
    for (size_t i = first; i < end; i++) {
        if (sample->visits > MAX_VISITS) {
            report_incomplete(sample->report, sample->site,
                              "this texture changes too often within one scene to be followed");
            break;
        }
        uint32_t cell = difference->list == &sample->data
                            ? find_cell(sample, difference, all ? NULL : &boxes[i])
                        : all ? find_cell(sample, difference, NULL)
                              : find_entry(sample, difference, &boxes[i]);
        if (cell != NO_CELL || all)
            return (struct change){ cell != NO_CELL, false, cell, boxes[i].draw };
    }
    return (struct change){ 0 };
}

static const struct snapshot *numbered(const struct sample *sample, uint32_t number)
{
    return number ? &sample->draws->watch->snapshots.items[number - 1] : NULL;
}

/* The spans from `first` to `end` are those of one page. */
static struct change judge_page(struct sample *sample, const span_list *list, size_t first,
                                size_t end)
{
    uint32_t page = list->items[first].index / PAGE_CELL_WORDS;
    const struct snapshot *snapshot = numbered(sample, sample->draws->watch->first[page]);
    const struct snapshot *late = snapshot, *previous = NULL;
    while (late && !watch_follows_finish(sample->draws->watch, late->tick))
        late = numbered(sample, late->next);
    const uint8_t *at_finish = late ? late->bytes : memory_page(sample->memory, page);

    struct difference difference;
    for (; snapshot != late; previous = snapshot, snapshot = numbered(sample, snapshot->next)) {
        if (snapshot->tick < sample->facts->tick ||
            !find_difference(list, first, end, snapshot, at_finish, &difference))
            continue;
        struct change change = find_victim(sample, &difference, previous, snapshot);
        if (change.found)
            return change;
    }
    if (!late ||
        !find_difference(list, first, end, late, memory_page(sample->memory, page), &difference))
        return (struct change){ 0 };
    uint32_t cell = find_cell(sample, &difference, NULL);
    return (struct change){ cell != NO_CELL, true, cell, sample->set->first_draw };
}

/* One inside the scene if there is any, or else one after its finish. */
static struct change find_change(struct sample *sample, const span_list *list)
{
    struct change found = { 0 };
    for (size_t first = 0, end = 0; first < list->count; first = end) {
        uint32_t page = list->items[first].index / PAGE_CELL_WORDS;
        while (end < list->count && list->items[end].index / PAGE_CELL_WORDS == page)
            end++;
        struct change change = judge_page(sample, list, first, end);
        if (change.found && !change.after_finish)
            return change;
        if (!found.found)
            found = change;
    }
    return found;
}

static uint32_t site_of_draw(const struct sample *sample, uint32_t draw)
{
    return sim_scene_draw(sample->scene, draw)->origin;
}

bool changes_judge_texture(struct sample *sample)
{
    if (!sample->draws->watch->snapshots.count)
        return false;
    struct change change = find_change(sample, &sample->data);
    if (!change.found)
        change = find_change(sample, &sample->codebook);
    if (!change.found)
        return false;
    uint32_t draw_site = site_of_draw(sample, change.draw);
    if (change.after_finish) {
        flight_report_texture(
            sample->memory, 2 * change.cell,
            (struct drawn_texture){ draw_site, sample->set->tsp, sample->set->tcw });
        return true;
    }

    const struct writer *writer = memory_writer_at(sample->memory, 2 * change.cell);
    uint32_t site = writer && writer->upload.site ? writer->upload.site : draw_site;
    const struct block *block = sample->use->block;
    struct subject subject = subject_of_texture(sample->memory, block, sample->set->tcw);
    if (!REPORT_ON(sample->report, RULE_TEXTURE_IN_FLIGHT, FINDING_ERROR, site, subject,
                   "%s is overwritten after a polygon of the same scene has used it, so that "
                   "polygon shows the new texels",
                   describe_texture(subject.name, sample->set->tsp, sample->set->tcw).text))
        return true;
    report_about(sample->report, change.draw, 2 * change.cell);
    if (site != draw_site)
        report_note(sample->report, draw_site,
                    "the polygon was sent here, but is not drawn until the "
                    "scene is finished");
    if (block && !block->live)
        report_note(sample->report, block->free_site,
                    "its block was freed here, and then used again");
    report_help(sample->report,
                "give each image of a scene its own memory, and free or reuse it only "
                "after the scene has rendered");
    return true;
}

static bool judge_palette_format(const struct sample *sample)
{
    uint32_t format = registers_palette_format(sample->draws->registers);
    const struct registers *registers = sample->draws->registers;
    if (!sample->facts->palette_format_set || sample->facts->palette_format == format)
        return false;
    if (watch_follows_finish(sample->draws->watch, registers->palette_format_tick)) {
        flight_report_palette(sample->report, registers->palette_format_site, PALETTE_ENTRIES,
                              sample->site);
    } else if (REPORT(sample->report, PALETTE_IN_FLIGHT, ERROR, registers->palette_format_site,
                      "the palette format changes from %s to %s after a polygon of the same scene "
                      "has used it",
                      texel_palette_format_name(sample->facts->palette_format),
                      texel_palette_format_name(format))) {
        report_about(sample->report, sample->set->first_draw, sample->base);
        report_note(sample->report, sample->site, "the polygon was sent here");
        report_help(sample->report, "use one format for all the banks of a scene");
    }
    return true;
}

bool changes_judge_palette(struct sample *sample)
{
    if (!sample->palette.count)
        return false;
    if (judge_palette_format(sample))
        return true;
    if (!sample->draws->watch->snapshots.count)
        return false;
    struct change change = find_change(sample, &sample->palette);
    if (!change.found)
        return false;
    uint32_t entry = (change.cell - VRAM_CELLS) / 2, draw_site = site_of_draw(sample, change.draw);
    uint32_t site = sample->draws->registers->entry_sites[entry];
    if (change.after_finish) {
        flight_report_palette(sample->report, site, entry, draw_site);
    } else if (REPORT(sample->report, PALETTE_IN_FLIGHT, ERROR, site,
                      "palette entry %u changes after a polygon of the same scene has used it, so "
                      "that polygon gets the new colour",
                      entry)) {
        report_about(sample->report, change.draw, sample->base);
        report_note(sample->report, draw_site, "%s was drawn here", describe_sample(sample).text);
        report_help(sample->report, "give each palette of a scene its own bank; there are 4 of 256 "
                                    "colours, or 64 of 16");
    }
    return true;
}

bool changes_judge_dma(struct sample *sample)
{
    const struct dma *dma = &sample->draws->finish.dma;
    uint32_t first = dma->upload.offset / 2, end = first + dma->upload.size / 2;
    for (size_t i = 0; dma->running && i < sample->data.count; i++) {
        const struct cell_span *span = &sample->data.items[i];
        if (!(span->cells & bits_of_range(span->index, first, end)))
            continue;
        if (REPORT_SAMPLE(sample, RULE_DMA_IN_FLIGHT, FINDING_ERROR,
                          "%s is rendered while a transfer to it may still be running",
                          describe_sample(sample).text))
            dma_explain(dma, sample->site);
        return true;
    }
    return false;
}
