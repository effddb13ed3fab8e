/* Whether the memory that a render fetched from was the texture's own, and had been written. */
#include "check/parts.h"

/* The cells that a texture may read. */
struct bounds {
    uint32_t first, end;
    const uint64_t *written; /* NULL if that is not known */
};

struct verdict {
    bool outside, unwritten;
    bool beyond_fringe;
    uint32_t texel;
};

bool memory_judge_address(struct checker *checker, const struct sample *sample)
{
    const struct compiled *compiled = &sample->use->compiled;
    if (!checker->running)
        return false;
    bool null = compiled->key_size ? compiled->base < POINTER_NULL_AREA : sample->base == 0;
    if (null && exhaustion_judge_null(checker, sample->site, "this polygon's texture"))
        return true;
    bool elsewhere = compiled->in_main_memory;
    if (!null && !elsewhere && compiled->base % 8 == 0)
        return false;

    /* What a host pointer masks to differs from run to run, so it is no part of the finding. */
    if (!report_open(checker, RULE_NOT_A_TEXTURE_ADDRESS, FINDING_ERROR, sample->site,
                     compiled->site))
        return true;
    report_about(checker, sample->set->first_draw, elsewhere ? FINDING_NONE : sample->base);
    if (null || elsewhere)
        report_message(checker, "this polygon's texture is %s, so unrelated video memory is drawn",
                       null ? "NULL" : "in main memory");
    else
        report_message(checker,
                       "%s was given an address %u bytes higher, but the chip takes only "
                       "multiples of 8",
                       describe_sample(sample).text, (uint32_t)(compiled->base % 8));
    headers_note(checker, sample->use, sample->site);
    report_help(checker, "upload the texture to a block from pvr_mem_malloc(), and give the "
                         "context that pointer");
    return true;
}

bool memory_judge_freed_since(struct checker *checker, const struct sample *sample)
{
    const struct block *block = sample->use->block;
    if (!block || block->live)
        return false;
    const struct block *successor = blocks_live_at(checker, sample->first_offset);
    bool inside_scene =
        successor && successor->alloc_tick > block->free_tick &&
        (!checker->pass.finish_tick || successor->alloc_tick < checker->pass.finish_tick);
    if (!inside_scene) {
        flight_report_free(checker, block, sample->site);
    } else if (REPORT(checker, TEXTURE_IN_FLIGHT, ERROR, block->free_site,
                      "%s is freed and its memory given out again, while a polygon of the same "
                      "scene still needs it",
                      describe_block(block).text)) {
        report_about(checker, sample->set->first_draw, block->offset);
        report_note(checker, sample->site, "the polygon was sent here");
        report_note(checker, successor->site, "the memory was allocated again here");
        report_help(checker, "put the free off until the scene has rendered");
    }
    return true;
}

bool memory_judge_stale(struct checker *checker, const struct sample *sample)
{
    const struct block *block = sample->block;
    const struct compiled *compiled = &sample->use->compiled;
    if (block && !block->live) {
        if (REPORT_SAMPLE(checker, RULE_SAMPLE_INVALID_MEMORY, FINDING_ERROR, sample,
                          "%s is drawn after it was freed", describe_sample(sample).text)) {
            blocks_note_life(checker, block);
            report_help(checker, "keep the block for as long as it is drawn");
        }
        return true;
    }
    /* A sub-block may be declared after its header, in a pool that was there all along. */
    if (!block || block->sub || checker->headers.hand_made || !compiled->had_block ||
        compiled->tick >= block->alloc_tick)
        return false;
    if (REPORT_SAMPLE(checker, RULE_SAMPLE_INVALID_MEMORY, FINDING_ERROR, sample,
                      "this header was compiled for a block that has been freed, and now shows %s",
                      describe_block(block).text)) {
        headers_note(checker, sample->use, sample->site);
        report_note(checker, block->site, "the present block was allocated here");
        report_help(checker, "compile the header again whenever its texture is allocated again");
    }
    return true;
}

static uint64_t bad_cells(struct bounds bounds, const struct span *span)
{
    uint64_t good = bits_of_range(span->index, bounds.first, bounds.end);
    return span->cells & ~(bounds.written ? good & bounds.written[span->index] : good);
}

static bool is_inside(struct bounds bounds, uint32_t cell)
{
    return cell >= bounds.first && cell < bounds.end;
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
        uint32_t neighbour =
            texel_number(layout, level, (x + i % 3 - 1) % width, (y + i / 3 - 1) % height);
        uint32_t cell = footprint_cell_of(sample, neighbour);
        if (footprint_fetched(sample, neighbour) && is_inside(bounds, cell) &&
            (!bounds.written || bits_test(bounds.written, cell)))
            return true;
    }
    return false;
}

/* The first texel that is not a mere fringe, or else the first fringe. */
static struct verdict find_bad_texel(const struct sample *sample, struct bounds bounds)
{
    struct verdict verdict = { 0 };
    for (size_t i = 0; i < sample->data.count; i++) {
        const struct span *span = &sample->data.items[i];
        FOR_EACH_BIT (bit, bad_cells(bounds, span)) {
            uint32_t cell = 64 * span->index + bit, first = footprint_first_texel_in(sample, cell);
            for (uint32_t texel = first; texel < first + (1U << sample->log2_per_cell); texel++) {
                if (!footprint_fetched(sample, texel))
                    continue;
                bool inside = is_inside(bounds, cell), fringe = is_fringe(sample, bounds, texel);
                if (!fringe || (!verdict.outside && !verdict.unwritten))
                    verdict = (struct verdict){ !inside, inside, !fringe, texel };
                if (!fringe)
                    return verdict;
            }
        }
    }
    return verdict;
}

/* Reading past the block is the graver mistake, wherever the first unwritten texel lies. */
static struct verdict judge_texels(const struct sample *sample, struct bounds bounds)
{
    struct verdict verdict = find_bad_texel(sample, bounds);
    if (verdict.unwritten && verdict.beyond_fringe) {
        struct verdict outside =
            find_bad_texel(sample, (struct bounds){ bounds.first, bounds.end, NULL });
        if (outside.beyond_fringe)
            return outside;
    }
    return verdict;
}

static void report_fringe(struct checker *checker, const struct sample *sample,
                          struct verdict verdict)
{
    if (!REPORT_SAMPLE(checker, RULE_EDGE_BLEED, FINDING_WARNING, sample,
                       "filtering mixes in %s of %s, which is beside the image and %s",
                       describe_texel(sample->layout, verdict.texel).text,
                       describe_sample(sample).text,
                       verdict.outside ? "outside its block" : "was never written"))
        return;
    blocks_note_life(checker, sample->block);
    report_help(checker, "move the coordinates in by half a texel; or repeat the image's border in "
                         "the padding and set txr.uv_clamp");
}

static void report_missing_level(struct checker *checker, const struct sample *sample,
                                 struct verdict verdict)
{
    const struct texel_layout *layout = sample->layout;
    if (!REPORT_SAMPLE(checker, RULE_MIPMAP_LAYOUT, FINDING_ERROR, sample,
                       "%s is mipmapped, but %s %s", describe_sample(sample).text,
                       describe_texel(layout, verdict.texel).text,
                       verdict.outside ? "lies outside its block" : "was never written"))
        return;
    blocks_note_life(checker, sample->block);
    uint32_t largest = footprint_cell_of(sample, texel_level_first(layout->log2_width));
    report_help(checker,
                "upload a chain of %u bytes, smallest level first and the largest at byte %u, as "
                "`pvrsim encode --mipmap` makes; or turn mipmapping off",
                texel_storage_bytes(layout), 2 * largest - sample->base);
}

static void report_bad_texel(struct checker *checker, const struct sample *sample,
                             struct verdict verdict)
{
    const struct block *block = sample->block;
    if (verdict.outside) {
        if (!REPORT_SAMPLE(checker, RULE_SAMPLE_INVALID_MEMORY, FINDING_ERROR, sample,
                           "%s of %s lies outside its block of %u bytes",
                           describe_texel(sample->layout, verdict.texel).text,
                           describe_sample(sample).text, block->size))
            return;
        blocks_note_life(checker, block);
        report_help(checker,
                    "the header's size and format take %u bytes; allocate that many, or "
                    "keep the coordinates inside the image",
                    texel_storage_bytes(sample->layout));
    } else if (block->view32_site) {
        if (!REPORT_SAMPLE(checker, RULE_NOT_A_TEXTURE_ADDRESS, FINDING_ERROR, sample,
                           "%s was written through the 32-bit window, where that offset is another "
                           "place",
                           describe_sample(sample).text))
            return;
        report_note(checker, block->view32_site - 1, "written here");
        report_help(checker, "write through the pointer that pvr_mem_malloc() returned");
    } else if (REPORT_SAMPLE(checker, RULE_SAMPLE_INVALID_MEMORY, FINDING_WARNING, sample,
                             "%s of %s is drawn, but nothing has written it",
                             describe_texel(sample->layout, verdict.texel).text,
                             describe_sample(sample).text)) {
        blocks_note_life(checker, block);
        report_help(checker,
                    "upload all that is drawn; a new block holds what its last owner left");
    }
}

static bool judge_codebook(struct checker *checker, const struct sample *sample,
                           const uint64_t *written)
{
    /* Codebooks and indices may be separate sub-blocks of one pool. */
    const struct block *block = sample->block;
    const struct block *pool = ledger_at(&checker->blocks.heap, block->offset);
    const struct block *own = block->sub ? blocks_live_at(checker, sample->base) : NULL;
    if (own && own != block && pool && pool->live && own->offset == sample->base)
        block = pool;

    struct bounds bounds = { block->offset / 2, (block_end(block) + 1) / 2, written };
    for (size_t i = 0; i < sample->codebook.count; i++) {
        const struct span *span = &sample->codebook.items[i];
        uint64_t bad = bad_cells(bounds, span);
        if (!bad)
            continue;
        uint32_t cell = 64 * span->index + bits_lowest(bad);
        bool inside = is_inside(bounds, cell);
        if (REPORT_SAMPLE(checker, inside ? RULE_SAMPLE_INVALID_MEMORY : RULE_VQ_MISMATCH,
                          inside ? FINDING_WARNING : FINDING_ERROR, sample,
                          "an index of %s picks codebook entry %u, which %s",
                          describe_sample(sample).text, (cell - sample->base / 2) % VRAM_CELLS / 4,
                          inside ? "was never written" : "lies outside its block")) {
            blocks_note_life(checker, block);
            report_help(checker, "indices start 2048 bytes after the base; a short codebook holds "
                                 "the last entries, and moves the base back by what it lacks");
        }
        return true;
    }
    return false;
}

static bool judge_unowned(struct checker *checker, const struct sample *sample)
{
    bool in_driver_buffers = sample->first_offset < 2 * checker->init.frame_buffer;
    if (!checker->running || (!in_driver_buffers && !blocks_in_heap(checker, sample->first_offset)))
        return false;
    if (REPORT_SAMPLE(checker, RULE_SAMPLE_INVALID_MEMORY, FINDING_ERROR, sample,
                      "%s is read from %s", describe_sample(sample).text,
                      in_driver_buffers ? "the vertex buffers or the tiles' lists"
                                        : "memory that is in no block")) {
        headers_note(checker, sample->use, sample->site);
        report_help(checker, "draw from a block of pvr_mem_malloc(), or declare this memory with "
                             "pvrsim_sub_alloc()");
    }
    return true;
}

bool memory_judge(struct checker *checker, const struct sample *sample)
{
    const struct block *block = sample->block;
    if (!block)
        return judge_unowned(checker, sample);

    /* Without hooks, a store of the value that was there already leaves no trace. */
    bool known = stores_hooked(checker) || block->view32_site;
    struct bounds bounds = { block->offset / 2, (block_end(block) + 1) / 2,
                             known ? checker->writes.written : NULL };
    struct verdict verdict = judge_texels(sample, bounds);
    if (!verdict.outside && !verdict.unwritten)
        return judge_codebook(checker, sample, bounds.written);
    if (!verdict.beyond_fringe)
        report_fringe(checker, sample, verdict);
    else if (sample->layout->mipmapped && !block->view32_site)
        report_missing_level(checker, sample, verdict);
    else
        report_bad_texel(checker, sample, verdict);
    return true;
}
