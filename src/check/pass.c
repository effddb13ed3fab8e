/* Notes, for each draw of a scene, how things stood when the program sent it. */
#include "check/parts.h"

/*
 * Draws on either side of a write go to different fetch sets, so that each is judged by what it
 * really fetched. A set costs a bitmap, so past this many the primitives' coordinates decide.
 */
#define MAX_GROUPS 16U

static void release_facts(struct draw_facts *facts)
{
    for (size_t slot = 0; slot < COUNT_OF(facts->textures); slot++) {
        ledger_release(facts->textures[slot].block);
        facts->textures[slot].block = NULL;
    }
}

static struct draw_facts facts_now(struct checker *checker)
{
    return (struct draw_facts){
        .tick = ++checker->tick,
        .stride = registers_stride(checker),
        .palette_format = registers_palette_format(checker),
        .palette_format_set = checker->registers.palette_format_set,
    };
}

static struct texture_use use_texture(struct checker *checker, uint32_t tsp, uint32_t tcw)
{
    struct block *block = blocks_live_at(checker, texture_anchor(tcw));
    struct block *heap_block = ledger_at(&checker->blocks.heap, texture_anchor(tcw));
    if (heap_block)
        heap_block->drawn_frame = checker->frame;
    watch_texture(checker, tsp, tcw, stores_can_hide(checker));
    return (struct texture_use){ ledger_hold(block), headers_look_up(checker, tsp, tcw) };
}

void pass_buffered_header(struct checker *checker, const struct event *event)
{
    struct pass *pass = &checker->pass;
    const uint32_t *words = event->header.words;
    size_t *last = &pass->buffered_last[event->header.list];
    if (!ARRAY_PUSH(&pass->buffered,
                    (struct buffered_header){ event->header.list,
                                              { words[0], words[1], words[2], words[3] },
                                              facts_now(checker),
                                              pass->changed_since_draw })) {
        report_out_of_memory(checker);
        return;
    }
    struct draw_facts *facts = &pass->buffered.items[pass->buffered.count - 1].facts;
    facts->end_tick = UINT64_MAX;
    pass->changed_since_draw = false;
    if (*last)
        pass->buffered.items[*last - 1].facts.end_tick = facts->tick;
    *last = pass->buffered.count;
    if (PCW_TEXTURE(words[0]))
        facts->textures[0] = use_texture(checker, words[2], words[3]);
}

void pass_forget_buffered(struct checker *checker)
{
    struct pass *pass = &checker->pass;
    for (size_t i = 0; i < pass->buffered.count; i++)
        release_facts(&pass->buffered.items[i].facts);
    pass->buffered.count = pass->buffered_cursor = 0;
    memset(pass->buffered_last, 0, sizeof pass->buffered_last);
}

/* Headers that no vertex followed make no draw, and are passed over. */
static struct buffered_header *header_of(struct checker *checker, const struct sim_draw *draw)
{
    struct pass *pass = &checker->pass;
    while (checker->stream.sending_buffer && pass->buffered_cursor < pass->buffered.count) {
        struct buffered_header *header = &pass->buffered.items[pass->buffered_cursor++];
        if (header->list == checker->stream.list && header->words[0] == draw->pcw &&
            (!texture_count(draw) ||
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

uint32_t pass_draw(void *user, uint32_t index, const struct sim_draw *draw)
{
    struct checker *checker = user;
    struct pass *pass = &checker->pass;
    faults_settle(checker);
    stream_judge_opened_list(checker, draw->list, draw->origin);
    if (index != pass->draws.count)
        return pass->group;
    if (!ARRAY_RESERVE(&pass->draws, index + 1)) {
        report_out_of_memory(checker);
        return pass->group;
    }
    watch_catch_up(checker);

    struct draw_facts *facts = &pass->draws.items[pass->draws.count++];
    struct buffered_header *header = header_of(checker, draw);
    uint32_t slot = 0;
    if (header) {
        *facts = header->facts;
        header->facts.textures[0].block = NULL;
        slot = 1;
        pass->changed_since_draw |= header->changed_before;
    } else {
        *facts = facts_now(checker);
    }
    for (; slot < texture_count(draw); slot++)
        facts->textures[slot] = use_texture(checker, draw->tsp[slot], draw->tcw[slot]);
    pass->reads_destination_alpha |=
        reads_destination_alpha(draw->tsp[0]) || reads_destination_alpha(draw->tsp[1]);
    headers_judge_draw(checker, index, draw);

    if (pass->changed_since_draw && index && pass->group < MAX_GROUPS)
        pass->group++;
    pass->changed_since_draw = false;
    return pass->group;
}

void pass_finish(struct checker *checker, uint32_t scene)
{
    struct pass *pass = &checker->pass;
    const struct dma *dma = &checker->dma;
    pass->finish_tick = ++checker->tick;
    pass->scene = scene;
    pass->derailed = checker->stream.derailed;
    pass->target_site = checker->stream.begin_site;
    pass->dma_offset = dma->upload.address % PVRSIM_VRAM_SIZE;
    pass->dma_size = dma->running ? dma->upload.size : 0;
    pass_forget_buffered(checker);
    watch_finish(checker);
    buffers_judge(checker);
}

void pass_begin(struct checker *checker)
{
    struct pass *pass = &checker->pass, old = *pass;
    for (size_t i = 0; i < pass->draws.count; i++)
        release_facts(&pass->draws.items[i]);
    *pass = (struct pass){ .draws = old.draws, .buffered = old.buffered };
    pass->draws.count = 0;
    memcpy(pass->buffered_last, old.buffered_last, sizeof pass->buffered_last);
    if (!checker->running)
        checker->stream = (struct stream){ 0 };

    /* When scenes render late, the next one's buffered lists are already filling. */
    watch_forget_before(checker,
                        pass->buffered.count ? pass->buffered.items[0].facts.tick : UINT64_MAX);
    for (size_t i = 0; i < pass->buffered.count; i++) {
        const uint32_t *words = pass->buffered.items[i].words;
        if (PCW_TEXTURE(words[0]))
            watch_texture(checker, words[2], words[3], false);
    }
}
