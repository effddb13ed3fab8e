#include "check/draws.h"

/*
 * Draws on either side of a write go to different fetch sets, so that each is judged by what it
 * really fetched. A set costs a bitmap, so past this many the primitives' coordinates decide.
 */
#define MAX_GROUPS 16U

static void release_facts(struct draw_facts *facts)
{
    for (size_t side = 0; side < COUNT_OF(facts->textures); side++) {
        ranges_drop_item(facts->textures[side].block);
        facts->textures[side].block = NULL;
    }
}

static void note_facts(const struct draws *draws, struct draw_facts *facts)
{
    facts->tick = ++draws->watch->tick;
    facts->end_tick = 0;
    facts->block_changes = draws->memory->blocks.changes;
    facts->stride = registers_stride(draws->registers);
    facts->palette_format = registers_palette_format(draws->registers);
    facts->palette_format_set = draws->registers->palette_format_set;
    facts->textures[0] = facts->textures[1] = (struct texture_use){ 0 };
}

static void use_texture(const struct draws *draws, uint32_t tsp, uint32_t tcw,
                        struct texture_use *use)
{
    const struct memory *memory = draws->memory;
    struct block *block = memory_block_at(memory, texture_anchor(tcw));
    struct block *heap_block =
        block && block->sub ? blocks_at(&memory->blocks, false, texture_anchor(tcw)) : block;
    if (heap_block)
        heap_block->drawn_frame = report_frame(memory->report);
    use->block = block && block->live ? ranges_hold_item(block) : NULL;
    use->compiled = *headers_look_up(draws->headers, tsp, tcw);
    watch_texture(draws->watch, tsp, tcw, use->block, memory_stores_can_hide(memory));
}

void draws_add_buffered(struct draws *draws, uint32_t list, const uint32_t words[4])
{
    if (!ARRAY_PUSH(&draws->buffered, (struct buffered_header){
                                          .list = list,
                                          .words = { words[0], words[1], words[2], words[3] },
                                          .changed_before = draws->watch->changed_since_draw })) {
        report_out_of_memory(draws->memory->report);
        return;
    }
    struct draw_facts *facts = &draws->buffered.items[draws->buffered.count - 1].facts;
    note_facts(draws, facts);
    facts->end_tick = UINT64_MAX;
    draws->watch->changed_since_draw = false;
    size_t *last = &draws->buffered_last[list];
    if (*last)
        draws->buffered.items[*last - 1].facts.end_tick = facts->tick;
    *last = draws->buffered.count;
    if (PCW_TEXTURE(words[0]))
        use_texture(draws, words[2], words[3], &facts->textures[0]);
}

void draws_send_buffered(struct draws *draws, uint32_t list)
{
    draws->sending_list = list + 1;
    draws->buffered_cursor = 0;
}

void draws_forget_buffered(struct draws *draws)
{
    for (size_t i = 0; i < draws->buffered.count; i++)
        release_facts(&draws->buffered.items[i].facts);
    draws->buffered.count = draws->buffered_cursor = draws->sending_list = 0;
    memset(draws->buffered_last, 0, sizeof draws->buffered_last);
}

/* Headers that no vertex followed make no draw, and are passed over. */
static struct buffered_header *header_of(struct draws *draws, const struct sim_draw *draw)
{
    while (draws->sending_list && draws->buffered_cursor < draws->buffered.count) {
        struct buffered_header *header = &draws->buffered.items[draws->buffered_cursor++];
        if (header->list + 1 == draws->sending_list && header->words[0] == draw->pcw &&
            (!sim_draw_is_textured(draw) ||
             (header->words[2] == draw->tsp[0] && header->words[3] == draw->tcw[0])))
            return header;
    }
    return NULL;
}

static bool reads_destination_alpha(uint32_t tsp)
{
    return TSP_SRC_INSTR(tsp) >= SIM_BLEND_DESTINATION_ALPHA ||
           TSP_DST_INSTR(tsp) >= SIM_BLEND_DESTINATION_ALPHA;
}

uint32_t draws_add(struct draws *draws, uint32_t index, const struct sim_draw *draw)
{
    struct watch *watch = draws->watch;
    if (index != draws->facts.count)
        return draws->group;
    if (!ARRAY_RESERVE(&draws->facts, index + 1)) {
        report_out_of_memory(draws->memory->report);
        return draws->group;
    }
    watch_next_draw(watch);

    struct draw_facts *facts = &draws->facts.items[draws->facts.count++];
    struct buffered_header *header = header_of(draws, draw);
    if (header) {
        *facts = header->facts;
        header->facts.textures[0].block = NULL;
        watch->changed_since_draw |= header->changed_before;
    } else {
        note_facts(draws, facts);
    }
    for (uint32_t side = header != NULL; side < sim_draw_texture_count(draw); side++)
        use_texture(draws, draw->tsp[side], draw->tcw[side], &facts->textures[side]);
    draws->reads_destination_alpha |=
        reads_destination_alpha(draw->tsp[0]) || reads_destination_alpha(draw->tsp[1]);
    headers_judge_draw(draws->memory, index, draw, facts->textures,
                       registers_stride(draws->registers));

    if (watch->changed_since_draw && index && draws->group < MAX_GROUPS)
        draws->group++;
    watch->changed_since_draw = false;
    return draws->group;
}

void draws_finish(struct draws *draws, uint32_t scene, uint32_t begin_site, const struct dma *dma)
{
    draws->finish = (struct finish_facts){
        .scene = scene,
        .begin_site = begin_site,
        .stride = registers_stride(draws->registers),
        .block_changes = draws->memory->blocks.changes,
        .out_of_step = report_is_silent(draws->memory->report, SILENCE_OUT_OF_STEP),
        .dma = *dma,
    };
    draws_forget_buffered(draws);
    watch_finish(draws->watch);
}

static void forget_draws(struct draws *draws)
{
    for (size_t i = 0; i < draws->facts.count; i++)
        release_facts(&draws->facts.items[i]);
    draws->facts.count = draws->group = 0;
    draws->reads_destination_alpha = false;
    draws->finish = (struct finish_facts){ 0 };
}

void draws_begin(struct draws *draws)
{
    forget_draws(draws);

    /* When scenes render late, the next one's buffered lists are already filling. */
    watch_begin(draws->watch,
                draws->buffered.count ? draws->buffered.items[0].facts.tick : UINT64_MAX);
    for (size_t i = 0; i < draws->buffered.count; i++) {
        const uint32_t *words = draws->buffered.items[i].words;
        if (PCW_TEXTURE(words[0]))
            watch_texture_again(draws->watch, words[2], words[3]);
    }
}

void draws_release(struct draws *draws)
{
    forget_draws(draws);
    draws_forget_buffered(draws);
    free(draws->facts.items);
    free(draws->buffered.items);
}
