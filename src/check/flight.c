#include "check/flight.h"

#include "check/describe.h"

static void forget(struct flight *flight)
{
    for (uint32_t word = 0; word < PAGE_MAP_WORDS; word++) {
        FOR_EACH_BIT (bit, flight->pages[word]) {
            memset(&flight->cells[(64 * word + bit) * PAGE_CELL_WORDS], 0, PAGE_CELLS / 8);
            flight->latest_part[64 * word + bit] = 0;
        }
        flight->pages[word] = 0;
    }
    flight->scene = 0;
    flight->parts.count = 0;
}

struct flight *flights_begin(struct flights *flights, uint32_t scene)
{
    struct flight *flight = &flights->scenes[flights->scenes[1].scene < flights->scenes[0].scene];
    forget(flight);
    flight->scene = scene;
    return flight;
}

/* Cells that were never written have no meaning to lose. */
void flights_add(const struct flights *flights, struct flight *flight, struct drawn_texture texture,
                 const span_list *cells)
{
    struct flight_part *part = NULL;
    for (size_t i = 0; i < cells->count; i++) {
        const struct cell_span *span = &cells->items[i];
        uint32_t page = span->index / PAGE_CELL_WORDS;
        if (!part || part->first_cell / PAGE_CELLS != page) {
            uint32_t first = 64 * span->index + bits_lowest(span->cells);
            if (!ARRAY_PUSH(&flight->parts,
                            (struct flight_part){ texture, first, 0, flight->latest_part[page] })) {
                report_out_of_memory(flights->memory->report);
                return;
            }
            part = &flight->parts.items[flight->parts.count - 1];
            flight->latest_part[page] = flight->parts.count;
            bits_set(flight->pages, page);
        }
        part->end_cell = 64 * span->index + bits_highest(span->cells) + 1;
        flight->cells[span->index] |= span->cells & flights->memory->written.words[span->index];
    }
}

void flights_end(struct flights *flights, uint32_t scene)
{
    const struct memory *memory = flights->memory;
    for (struct flight *flight = flights->scenes; flight < flights->scenes + MAX_FLIGHTS;
         flight++) {
        if (!flight->scene || flight->scene > scene)
            continue;
        /* Stores made while it was in flight have to be found before it is forgotten. */
        bool hidden = memory_stores_can_hide(memory);
        for (uint32_t word = 0; word < SIM_PAGE_COUNT / 64; word++) {
            FOR_EACH_BIT (bit, flight->pages[word] &
                                   (hidden ? UINT64_MAX : memory->stored_pages[word])) {
                memory_sync_page(memory, 64 * word + bit);
            }
        }
        forget(flight);
    }
}

void flights_release(struct flights *flights)
{
    for (size_t i = 0; i < MAX_FLIGHTS; i++)
        free(flights->scenes[i].parts.items);
}

static const struct flight_part *part_at(const struct flight *flight, uint32_t cell)
{
    const struct flight_part *part =
        &flight->parts.items[flight->latest_part[cell / PAGE_CELLS] - 1];
    while (part->earlier && (cell < part->first_cell || cell >= part->end_cell))
        part = &flight->parts.items[part->earlier - 1];
    return part;
}

static uint32_t first_needed_cell(const struct flight *flight, uint32_t first, uint32_t end)
{
    for (uint32_t index = first / 64; flight->scene && 64 * index < end; index++) {
        uint64_t needed = flight->cells[index] & bits_of_range(index, first, end);
        if (needed)
            return 64 * index + bits_lowest(needed);
    }
    return NO_CELL;
}

void flight_report_texture(const struct memory *memory, uint32_t offset,
                           struct drawn_texture texture)
{
    struct report *report = memory->report;
    const struct writer *writer = memory_writer_at(memory, offset);
    uint32_t site = writer ? writer->upload.site : SITE_UNKNOWN;
    struct subject subject =
        subject_of_texture(memory, memory_block_at(memory, offset), texture.tcw);
    if (!report_open_once(report, RULE_TEXTURE_IN_FLIGHT, FINDING_WARNING,
                          site ? site : texture.site, subject))
        return;
    report_message(report, "%s changes while a console may still be rendering a scene that uses it",
                   describe_texture(subject.name, texture.tsp, texture.tcw).text);
    report_about(report, FINDING_NONE, offset);
    if (site)
        report_note(report, texture.site, "that scene drew it here");
    report_help(report, HOW_TO_WAIT ", or alternate between two textures");
}

/* The first of a flight's cells, from `from` on, that the change alters. */
static uint32_t first_changed_cell(const struct flight *flight, const struct sim_change *change,
                                   uint32_t from)
{
    uint32_t end = (change->offset + change->size) / 2;
    for (uint32_t index = from / 64; 64 * index < end; index++) {
        FOR_EACH_BIT (bit, flight->cells[index] & bits_of_range(index, from, end)) {
            uint32_t cell = 64 * index + bit, at = 2 * cell - change->offset;
            if (memcmp(change->before + at, change->after + at, 2) != 0)
                return cell;
        }
    }
    return NO_CELL;
}

void flights_vram_changed(const struct flights *flights, const struct sim_change *change)
{
    for (size_t i = 0; i < MAX_FLIGHTS; i++) {
        const struct flight *flight = &flights->scenes[i];
        if (!bits_test(flight->pages, change->offset / SIM_PAGE_BYTES))
            continue;
        for (uint32_t cell = change->offset / 2;
             (cell = first_changed_cell(flight, change, cell)) != NO_CELL;) {
            const struct flight_part *part = part_at(flight, cell);
            flight_report_texture(flights->memory, 2 * cell, part->texture);
            cell = part->end_cell > cell ? part->end_cell : cell + 1;
        }
    }
}

void flight_report_palette(struct report *report, uint32_t site, uint32_t entry, uint32_t draw_site)
{
    if (!report_open_once(report, RULE_PALETTE_IN_FLIGHT, FINDING_WARNING, site, NO_SUBJECT))
        return;
    const char *rest = "changes while a console may still be rendering a scene that uses it";
    if (entry == PALETTE_ENTRIES)
        report_message(report, "the palette format %s", rest);
    else
        report_message(report, "palette entry %u %s", entry, rest);
    report_note(report, draw_site, "that scene used it here");
    report_help(report, HOW_TO_WAIT ", or alternate between two banks");
}

void flights_palette_changes(const struct flights *flights, uint32_t first_entry, uint32_t count)
{
    struct report *report = flights->memory->report;
    for (size_t i = 0; i < MAX_FLIGHTS; i++) {
        const struct flight *flight = &flights->scenes[i];
        uint32_t cell =
            first_needed_cell(flight, palette_cell(first_entry), palette_cell(first_entry + count));
        if (cell != NO_CELL)
            flight_report_palette(report, report_site(report),
                                  count == 1 ? first_entry : PALETTE_ENTRIES,
                                  part_at(flight, cell)->texture.site);
    }
}

void flight_report_free(struct report *report, const struct block *block, uint32_t draw_site)
{
    /* One call that frees many blocks is one mistake. */
    if (!report_open_once(report, RULE_TEXTURE_IN_FLIGHT, FINDING_WARNING, block->free_site,
                          block->freed_with_others ? NO_SUBJECT : subject_of_block(block)))
        return;
    report_message(report, "%s is freed before a scene that uses it is known to have rendered",
                   describe_block(block).text);
    report_about(report, FINDING_NONE, block->offset);
    report_note(report, draw_site, "that scene drew it here");
    report_help(report,
                "finish the scene, and " HOW_TO_WAIT "; or put the free off for two frames");
}

void flights_block_freed(const struct flights *flights, const struct block *block)
{
    for (size_t i = 0; i < MAX_FLIGHTS; i++) {
        const struct flight *flight = &flights->scenes[i];
        uint32_t cell = first_needed_cell(flight, block->offset / 2, block_end(block) / 2);
        if (cell != NO_CELL)
            flight_report_free(flights->memory->report, block, part_at(flight, cell)->texture.site);
    }
}
