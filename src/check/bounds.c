/* Whether the memory that a render fetched from was the texture's own, and had been written. */
#include "check/alpha.h"
#include "check/sample.h"
#include "pvr_sim/scene_store.h"

/* The cells that a texture may read. */
struct bounds {
    uint32_t first, end;
    const uint64_t *written; /* NULL if that is not known */
};

bool bounds_judge_header(struct sample *sample)
{
    const struct compiled *compiled = &sample->use->compiled;
    if (compiled->bad_size || !sample->memory->running)
        return compiled->bad_size; /* which was reported when it was compiled */
    bool null = compiled->known ? compiled->base < POINTER_NULL_AREA : sample->base == 0;
    if (null && memory_judge_null(sample->memory, sample->site, "this polygon's texture"))
        return true;
    bool elsewhere = compiled->in_main_memory;
    if (!null && !elsewhere && compiled->base % 8 == 0)
        return false;

    /* What a host pointer masks to differs from run to run, so it is no part of the finding. */
    if (!report_open(sample->report, RULE_NOT_A_TEXTURE_ADDRESS, FINDING_ERROR, sample->site,
                     ((struct subject){ compiled->site, "" })))
        return true;
    report_about(sample->report, sample->set->first_draw, elsewhere ? FINDING_NONE : sample->base);
    if (null || elsewhere)
        report_message(sample->report,
                       "this polygon's texture is %s, so unrelated video memory is drawn",
                       null ? "NULL" : "in main memory");
    else
        report_message(sample->report,
                       "%s was given an address %u bytes higher, but the chip takes only "
                       "multiples of 8",
                       describe_sample(sample).text, (uint32_t)(compiled->base % 8));
    note_compiled(sample->report, sample->use, sample->site);
    report_help(sample->report, "upload the texture to a block from pvr_mem_malloc(), and give the "
                                "context that pointer");
    return true;
}

static bool lies_under_lists(const struct sample *sample, const struct cell_span *span)
{
    uint32_t from = 64 * span->index + bits_lowest(span->cells);
    uint32_t end = 64 * span->index + bits_highest(span->cells) + 1;
    return sim_scene_overlaps(sample->scene, (struct sim_byte_range){ 2 * from, 2 * (end - from) });
}

/* A texture in the driver's own buffers is left to judge_unowned(). */
bool bounds_judge_lists(struct sample *sample)
{
    const struct cell_span *span = sample->data.items, *last = span + sample->data.count - 1;
    if (!sample->set->over_lists || sample->first_offset < sample->memory->layout.heap_base ||
        last->index < span->index)
        return false;
    while (span <= last && !lies_under_lists(sample, span))
        span++;
    if (span > last)
        return false;
    if (REPORT_SAMPLE(sample, RULE_SAMPLE_INVALID_MEMORY, FINDING_ERROR,
                      "the tile accelerator has written vertices or object lists into %s",
                      describe_sample(sample).text))
        report_help(
            sample->report,
            "keep TA_ISP_BASE, TA_OL_BASE and their limits away from textures; those count in the "
            "32-bit view, so an offset there is twice as far into texture memory");
    return true;
}

bool bounds_judge_freed_since(struct sample *sample)
{
    const struct block *block = sample->use->block;
    if (!block || block->live)
        return false;
    const struct block *successor = memory_live_block_at(sample->memory, sample->first_offset);
    const struct finish_facts *finish = &sample->draws->finish;
    bool inside_scene = successor && successor->allocated_at > block->freed_at &&
                        (!finish->scene || successor->allocated_at <= finish->block_changes);
    if (!inside_scene) {
        flight_report_free(sample->report, block, sample->site);
    } else if (REPORT_ON(sample->report, RULE_TEXTURE_IN_FLIGHT, FINDING_ERROR, block->free_site,
                         subject_of_block(block),
                         "%s is freed and its memory given out again, while a polygon of the same "
                         "scene still needs it",
                         describe_block(block).text)) {
        report_about(sample->report, sample->set->first_draw, block->offset);
        report_note(sample->report, sample->site, "the polygon was sent here");
        report_note(sample->report, successor->site, "the memory was allocated again here");
        report_help(sample->report, "put the free off until the scene has rendered");
    }
    return true;
}

bool bounds_judge_stale(struct sample *sample)
{
    const struct block *block = sample->block;
    const struct compiled *compiled = &sample->use->compiled;
    if (block && !block->live) {
        if (REPORT_SAMPLE(sample, RULE_SAMPLE_INVALID_MEMORY, FINDING_ERROR,
                          "%s is drawn after it was freed", describe_sample(sample).text)) {
            note_life(sample->report, block);
            report_help(sample->report, "keep the block for as long as it is drawn");
        }
        return true;
    }
    /* A sub-block may be declared after its header, in a pool that was there all along. */
    if (!block || block->sub || sample->draws->headers->hand_made || !compiled->had_block ||
        compiled->block_changes >= block->allocated_at)
        return false;
    if (REPORT_SAMPLE(sample, RULE_SAMPLE_INVALID_MEMORY, FINDING_ERROR,
                      "this header was compiled for a block that has been freed, and now shows %s",
                      describe_block(block).text)) {
        note_compiled(sample->report, sample->use, sample->site);
        report_note(sample->report, block->site, "the present block was allocated here");
        report_help(sample->report,
                    "compile the header again whenever its texture is allocated again");
    }
    return true;
}

static uint64_t bad_cells(struct bounds bounds, const struct cell_span *span)
{
    uint64_t good = bits_of_range(span->index, bounds.first, bounds.end);
    return span->cells & ~(bounds.written ? good & bounds.written[span->index] : good);
}

static bool is_inside(struct bounds bounds, uint32_t cell)
{
    return cell >= bounds.first && cell < bounds.end;
}

static bool is_sound(const struct sample *sample, struct bounds bounds, uint32_t texel)
{
    uint32_t cell = sample_cell_of(sample, texel);
    return sample_fetched(sample, texel) && is_inside(bounds, cell) &&
           (!bounds.written || bits_test(bounds.written, cell));
}

/* Whether the filter can have reached it from a sound texel beside it. */
static bool is_fringe(const struct sample *sample, struct bounds bounds, uint32_t texel)
{
    const struct texel_layout *layout = sample->layout;
    uint32_t level, x, y;
    if (!sample->set->texture.bilinear || !texel_position(layout, texel, &level, &x, &y))
        return false;
    uint32_t width = texel_level_width(layout, level), height = texel_level_height(layout, level);
    for (uint32_t i = 0; i < 9; i++) {
        uint32_t right = i % 3 - 1, down = i / 3 - 1;
        /* Past the end of a stride's row lies the start of the next. */
        if (is_sound(sample, bounds,
                     texel_number(layout, level, (x + right) % width, (y + down) % height)) ||
            (sample->set->texture.strided &&
             is_sound(sample, bounds, texel + right + down * layout->pitch)))
            return true;
    }
    return false;
}

/* The first texel that is not a mere fringe, or else the first fringe. */
static struct bad_texel find_bad_texel(const struct sample *sample, struct bounds bounds)
{
    struct bad_texel bad = { 0 };
    for (size_t i = 0; i < sample->data.count; i++) {
        const struct cell_span *span = &sample->data.items[i];
        FOR_EACH_BIT (bit, bad_cells(bounds, span)) {
            uint32_t cell = 64 * span->index + bit, first = sample_first_texel_in(sample, cell);
            for (uint32_t texel = first; texel < first + (1U << sample->log2_per_cell); texel++) {
                if (!sample_fetched(sample, texel))
                    continue;
                bool inside = is_inside(bounds, cell), fringe = is_fringe(sample, bounds, texel);
                if (!fringe || (!bad.outside && !bad.unwritten))
                    bad = (struct bad_texel){ !inside, inside, !fringe, texel };
                if (!fringe)
                    return bad;
            }
        }
    }
    return bad;
}

/* Reading past the block is the graver mistake, wherever the first unwritten texel lies. */
static struct bad_texel judge_texels(const struct sample *sample, struct bounds bounds)
{
    struct bad_texel bad = find_bad_texel(sample, bounds);
    if (bad.unwritten && bad.beyond_fringe) {
        struct bad_texel outside =
            find_bad_texel(sample, (struct bounds){ bounds.first, bounds.end, NULL });
        if (outside.beyond_fringe)
            return outside;
    }
    return bad;
}

/* The pointer may be that of a larger block, whose start has gone to the present one. */
static void note_blocks(const struct sample *sample, struct bad_texel bad)
{
    const struct block *former =
        memory_block_at(sample->memory, 2 * sample_cell_of(sample, bad.number));
    note_life(sample->report, sample->block);
    if (former && !former->live && former->offset == sample->block->offset)
        report_note(sample->report, former->free_site,
                    "%s had that address until it was freed here", describe_block(former).text);
}

static void report_missing_level(const struct sample *sample, struct bad_texel bad)
{
    const struct texel_layout *layout = sample->layout;
    if (!REPORT_SAMPLE(sample, RULE_MIPMAP_LAYOUT, FINDING_ERROR, "%s is mipmapped, but %s %s",
                       describe_sample(sample).text, describe_texel(layout, bad.number).text,
                       bad.outside ? "lies outside its block" : "was never written"))
        return;
    note_blocks(sample, bad);
    uint32_t largest = sample_cell_of(sample, texel_level_first(layout->log2_width));
    report_help(sample->report,
                "upload a chain of %u bytes, smallest level first and the largest at byte %u, as "
                "`pvrsim encode --mipmap` makes; or turn mipmapping off",
                texel_storage_bytes(layout), 2 * largest - sample->base);
}

/* Whether under half of the block has been written, and not just its start. */
static bool is_sparse(const struct memory *memory, const struct block *block)
{
    uint32_t first = block->offset / 2, end = block_end(block) / 2, cells = 0;
    for (uint32_t word = first / 64; 64 * word < end; word++)
        cells +=
            __builtin_popcountll(memory->written.words[word] & bits_of_range(word, first, end));
    return 4 * cells < block->size &&
           2 * cells > memory_written_run(memory, block->offset, block_end(block));
}

/* Drawing a little on what pvr_init cleared, such as text, is a way to work. */
static bool counts_on_zeros(const struct sample *sample)
{
    const struct block *block = sample->block;
    if (!block->fresh || !ranges_first(&sample->memory->writers, block->offset, block_end(block)))
        return false;
    uint32_t color = texel_decode(&sample->set->texture.image, sample->bad_texel.number);
    return (alpha_matters(sample->set->list, sample->set->tsp) &&
            alpha_kind(color) == ALPHA_ZERO) ||
           is_sparse(sample->memory, block);
}

static void report_unwritten(const struct sample *sample, struct bad_texel bad)
{
    bool meant = counts_on_zeros(sample);
    if (!REPORT_SAMPLE(sample, RULE_SAMPLE_INVALID_MEMORY, meant ? FINDING_NOTE : FINDING_WARNING,
                       "%s of %s is drawn, but nothing has written it",
                       describe_texel(sample->layout, bad.number).text,
                       describe_sample(sample).text))
        return;
    note_life(sample->report, sample->block);
    report_help(sample->report, "%s",
                sample->block->fresh
                    ? "write all that is drawn; this block holds zeros only because it is the "
                      "first to use its memory"
                    : "upload all that is drawn; a new block holds what its last owner left");
}

static void report_bad_texel(const struct sample *sample, struct bad_texel bad)
{
    const struct block *block = sample->block;
    if (bad.outside) {
        if (!REPORT_SAMPLE(sample, RULE_SAMPLE_INVALID_MEMORY, FINDING_ERROR,
                           "%s of %s lies outside its block of %u bytes",
                           describe_texel(sample->layout, bad.number).text,
                           describe_sample(sample).text, block->size))
            return;
        note_blocks(sample, bad);
        report_help(sample->report,
                    "the header's size and format take %u bytes; allocate that many, or "
                    "keep the coordinates inside the image",
                    texel_storage_bytes(sample->layout));
    } else if (block->view32_site) {
        if (!REPORT_SAMPLE(sample, RULE_NOT_A_TEXTURE_ADDRESS, FINDING_ERROR,
                           "%s was written through the 32-bit window, where that offset is another "
                           "place",
                           describe_sample(sample).text))
            return;
        report_note(sample->report, block->view32_site - 1, "written here");
        report_help(sample->report, "write through the pointer that pvr_mem_malloc() returned");
    } else {
        report_unwritten(sample, bad);
    }
}

static bool judge_codebook(const struct sample *sample, const uint64_t *written)
{
    /* Codebooks and indices may be separate sub-blocks of one pool. */
    const struct block *block = sample->block;
    const struct block *pool = blocks_at(&sample->memory->blocks, false, block->offset);
    const struct block *own =
        block->sub ? memory_live_block_at(sample->memory, sample->base) : NULL;
    if (own && own != block && pool && pool->live && own->offset == sample->base)
        block = pool;

    struct bounds bounds = { block->offset / 2, (block_end(block) + 1) / 2, written };
    for (size_t i = 0; i < sample->codebook.count; i++) {
        const struct cell_span *span = &sample->codebook.items[i];
        uint64_t bad = bad_cells(bounds, span);
        if (!bad)
            continue;
        uint32_t cell = 64 * span->index + bits_lowest(bad);
        bool inside = is_inside(bounds, cell);
        if (REPORT_SAMPLE(sample, inside ? RULE_SAMPLE_INVALID_MEMORY : RULE_VQ_MISMATCH,
                          inside ? FINDING_WARNING : FINDING_ERROR,
                          "an index of %s picks codebook entry %u, which %s",
                          describe_sample(sample).text, (cell - sample->base / 2) % VRAM_CELLS / 4,
                          inside ? "was never written" : "lies outside its block")) {
            note_life(sample->report, block);
            report_help(sample->report,
                        "indices start 2048 bytes after the base; a short codebook holds "
                        "the last entries, and moves the base back by what it lacks");
        }
        return true;
    }
    return false;
}

static bool judge_unowned(const struct sample *sample)
{
    bool in_driver_buffers = sample->first_offset < 2 * sample->memory->layout.frame_buffer;
    if (!sample->memory->running ||
        (!in_driver_buffers && !memory_in_heap(sample->memory, sample->first_offset)))
        return false;
    if (REPORT_SAMPLE(sample, RULE_SAMPLE_INVALID_MEMORY, FINDING_ERROR, "%s is read from %s",
                      describe_sample(sample).text,
                      in_driver_buffers ? "the vertex buffers or the tiles' lists"
                                        : "memory that is in no block")) {
        note_compiled(sample->report, sample->use, sample->site);
        report_help(sample->report,
                    "draw from a block of pvr_mem_malloc(), or declare this memory with "
                    "pvrsim_sub_alloc()");
    }
    return true;
}

bool bounds_judge_texels(struct sample *sample)
{
    const struct block *block = sample->block;
    if (!block)
        return judge_unowned(sample);

    /* Without hooks, a store of the value that was there already leaves no trace. */
    bool known = memory_stores_hooked(sample->memory) || block->view32_site;
    struct bounds bounds = { block->offset / 2, (block_end(block) + 1) / 2,
                             known ? sample->memory->written.words : NULL };
    sample->bad_texel = judge_texels(sample, bounds);
    if (!sample->bad_texel.beyond_fringe)
        return judge_codebook(sample, bounds.written);
    if (sample->layout->mipmapped && !block->view32_site)
        report_missing_level(sample, sample->bad_texel);
    else
        report_bad_texel(sample, sample->bad_texel);
    return true;
}

bool bounds_judge_fringe(struct sample *sample)
{
    struct bad_texel bad = sample->bad_texel;
    if (!bad.outside && !bad.unwritten)
        return false;
    if (REPORT_SAMPLE(sample, RULE_EDGE_BLEED, FINDING_WARNING,
                      "filtering mixes in %s of %s, which is beside the image and %s",
                      describe_texel(sample->layout, bad.number).text, describe_sample(sample).text,
                      bad.outside ? "outside its block" : "was never written")) {
        note_life(sample->report, sample->block);
        report_help(sample->report, HOW_TO_PAD);
    }
    return true;
}
