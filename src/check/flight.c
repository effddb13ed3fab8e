/*
 * The model renders a scene in an instant, but a console goes on reading its textures and palette
 * until the program has waited for it. Changes in that time are races.
 */
#include "check/parts.h"

#define HOW_TO_WAIT "call pvr_wait_ready() and then pvr_wait_render_done() first"

static void land(struct flight *flight)
{
    for (uint32_t word = 0; word < PAGE_MAP_WORDS; word++) {
        FOR_EACH_BIT (bit, flight->pages[word]) {
            memset(&flight->cells[(64 * word + bit) * PAGE_CELL_WORDS], 0, PAGE_CELLS / 8);
        }
        flight->pages[word] = 0;
    }
    flight->scene = 0;
    flight->textures.count = 0;
    flight->reported = false;
}

/* KOS starts no scene until the one before the last is over, so two are enough. */
struct flight *flight_begin(struct checker *checker)
{
    if (!checker->pass.scene)
        return NULL;
    struct flight *flight =
        &checker->flights[checker->flights[1].scene < checker->flights[0].scene];
    land(flight);
    flight->scene = checker->pass.scene;
    return flight;
}

/* Cells that were never written have no meaning to lose. */
static void add_spans(const struct checker *checker, struct flight *flight, const span_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        uint32_t index = list->items[i].index;
        flight->cells[index] |= list->items[i].cells & checker->writes.written[index];
        bits_set(flight->pages, index / PAGE_CELL_WORDS);
    }
}

void flight_add(struct checker *checker, struct flight *flight, const struct sample *sample)
{
    add_spans(checker, flight, &sample->data);
    add_spans(checker, flight, &sample->codebook);
    add_spans(checker, flight, &sample->palette);
    struct flight_texture texture = {
        .site = sample->site,
        .tsp = sample->set->tsp,
        .tcw = sample->set->tcw,
        .first_cell = (sample->layout->vq ? sample->base : sample->first_offset) / 2,
        .end_cell = 64 * (sample->data.items[sample->data.count - 1].index + 1),
    };
    if (!ARRAY_PUSH(&flight->textures, texture))
        report_out_of_memory(checker);
}

void flight_over(struct checker *checker, uint32_t scene)
{
    for (size_t i = 0; i < COUNT_OF(checker->flights); i++) {
        struct flight *flight = &checker->flights[i];
        if (!flight->scene || flight->scene > scene)
            continue;
        /* Stores made while it was in flight have to be found before it is forgotten. */
        for (uint32_t word = 0; word < SIM_PAGE_COUNT / 64; word++) {
            uint64_t suspect =
                stores_can_hide(checker) ? UINT64_MAX : checker->writes.stored_pages[word];
            FOR_EACH_BIT (bit, flight->pages[word] & suspect) {
                sim_vram_sync_range(checker->device, (64 * word + bit) * SIM_PAGE_BYTES,
                                    SIM_PAGE_BYTES);
            }
        }
        land(flight);
    }
}

/* The ranges are rough, so the one that starts nearest is the best guess. */
static struct flight_texture texture_at(const struct flight *flight, uint32_t cell)
{
    struct flight_texture best = { 0 };
    for (size_t i = 0; i < flight->textures.count; i++) {
        const struct flight_texture *texture = &flight->textures.items[i];
        if (cell >= texture->first_cell && cell < texture->end_cell &&
            (!best.end_cell || texture->first_cell > best.first_cell))
            best = *texture;
    }
    return best;
}

/* One upload changes many pages, and one loop many entries; each counts once for a scene. */
static bool is_news(struct flight *flight, uint32_t site)
{
    bool news = !flight->reported || flight->reported_site != site;
    flight->reported = true;
    flight->reported_site = site;
    return news;
}

static uint32_t writer_site(const struct checker *checker, uint32_t offset)
{
    const struct writer *writer = writes_writer_at(checker, offset);
    return writer ? writer->site : SITE_UNKNOWN;
}

void flight_report_texture(struct checker *checker, uint32_t offset, uint32_t draw_site,
                           uint32_t tsp, uint32_t tcw)
{
    const struct block *block = blocks_at(checker, offset);
    uint32_t site = writer_site(checker, offset);
    if (!REPORT_ON(checker, RULE_TEXTURE_IN_FLIGHT, FINDING_WARNING, site ? site : draw_site,
                   subject_of(block),
                   "%s changes while a console may still be rendering a scene that uses it",
                   describe_texture(block, tsp, tcw).text))
        return;
    report_about(checker, FINDING_NONE, offset);
    if (site)
        report_note(checker, draw_site, "that scene drew it here");
    report_help(checker, HOW_TO_WAIT ", or alternate between two textures");
}

/* The first of a flight's cells that the change alters, or UINT32_MAX. */
static uint32_t first_changed_cell(const struct flight *flight, const struct sim_change *change)
{
    uint32_t first = change->offset / 2, end = first + change->size / 2;
    for (uint32_t index = first / 64; 64 * index < end; index++) {
        FOR_EACH_BIT (bit, flight->cells[index] & bits_of_range(index, first, end)) {
            uint32_t cell = 64 * index + bit, at = 2 * (cell - first);
            if (memcmp(change->before + at, change->after + at, 2) != 0)
                return cell;
        }
    }
    return UINT32_MAX;
}

void flight_vram_changed(struct checker *checker, const struct sim_change *change)
{
    for (size_t i = 0; i < COUNT_OF(checker->flights); i++) {
        struct flight *flight = &checker->flights[i];
        if (!bits_test(flight->pages, change->offset / SIM_PAGE_BYTES))
            continue;
        uint32_t cell = first_changed_cell(flight, change);
        if (cell == UINT32_MAX)
            continue;
        if (is_news(flight, writer_site(checker, 2 * cell))) {
            struct flight_texture texture = texture_at(flight, cell);
            flight_report_texture(checker, 2 * cell, texture.site, texture.tsp, texture.tcw);
        }
        return;
    }
}

/* An entry of PALETTE_ENTRIES stands for the format. */
void flight_report_palette(struct checker *checker, uint32_t site, uint32_t entry,
                           uint32_t draw_site)
{
    if (!report_open(checker, RULE_PALETTE_IN_FLIGHT, FINDING_WARNING, site, 0))
        return;
    const char *rest = "changes while a console may still be rendering a scene that uses it";
    if (entry == PALETTE_ENTRIES)
        report_message(checker, "the palette format %s", rest);
    else
        report_message(checker, "palette entry %u %s", entry, rest);
    report_note(checker, draw_site, "that scene used it here");
    report_help(checker, HOW_TO_WAIT ", or alternate between two banks");
}

static uint32_t first_needed_cell(const struct flight *flight, uint32_t first, uint32_t end)
{
    for (uint32_t index = first / 64; flight->scene && 64 * index < end; index++) {
        uint64_t needed = flight->cells[index] & bits_of_range(index, first, end);
        if (needed)
            return 64 * index + bits_lowest(needed);
    }
    return UINT32_MAX;
}

static uint32_t site_using_entry(const struct checker *checker, const struct flight *flight,
                                 uint32_t entry)
{
    for (size_t i = 0; i < flight->textures.count; i++) {
        const struct flight_texture *used = &flight->textures.items[i];
        enum texel_format format = TCW_FORMAT(used->tcw);
        if (is_paletted(format) &&
            entry - sim_texture_describe(checker->device, used->tsp, used->tcw).palette_first <
                1U << texel_format_bits(format))
            return used->site;
    }
    return SITE_UNKNOWN;
}

void flight_palette_changes(struct checker *checker, uint32_t first_entry, uint32_t count)
{
    for (size_t i = 0; i < COUNT_OF(checker->flights); i++) {
        struct flight *flight = &checker->flights[i];
        uint32_t cell =
            first_needed_cell(flight, palette_cell(first_entry), palette_cell(first_entry + count));
        if (cell == UINT32_MAX)
            continue;
        uint32_t site = site_now(checker), entry = (cell - VRAM_CELLS) / 2;
        if (is_news(flight, site))
            flight_report_palette(checker, site, count == 1 ? entry : PALETTE_ENTRIES,
                                  site_using_entry(checker, flight, entry));
        return;
    }
}

void flight_report_free(struct checker *checker, const struct block *block, uint32_t draw_site)
{
    if (!REPORT(checker, TEXTURE_IN_FLIGHT, WARNING, block->free_site,
                "%s is freed before a scene that uses it is known to have rendered",
                describe_block(block).text))
        return;
    report_about(checker, FINDING_NONE, block->offset);
    report_note(checker, draw_site, "that scene drew it here");
    report_help(checker,
                "finish the scene, and " HOW_TO_WAIT "; or put the free off for two frames");
}

void flight_block_freed(struct checker *checker, const struct block *block)
{
    for (size_t i = 0; i < COUNT_OF(checker->flights); i++) {
        struct flight *flight = &checker->flights[i];
        uint32_t cell = first_needed_cell(flight, block->offset / 2, block_end(block) / 2);
        if (cell == UINT32_MAX)
            continue;
        if (is_news(flight, block->free_site))
            flight_report_free(checker, block, texture_at(flight, cell).site);
        return;
    }
}
