#include "check/contents.h"

#include <ctype.h>

#define MAX_KEPT 65536U  /* of views or verdicts; then they are worked out again */
#define FREE_CHANGES 4U  /* after these, each look waits twice as long as the last */
#define MAX_WAIT_LOG2 8U /* in scenes */
#define SETTLED_SCENES 8U
#define TINY_BYTES 128U /* too few for the judge, and to know a file by */

/* A block of its own may hold more than the header says, such as mip levels or a larger image. */
static uint32_t end_of(const struct sample *sample)
{
    const struct block *block = sample->block;
    uint32_t size = texel_storage_bytes(sample->layout), end = sample->base + size;
    bool own = block && block->offset == sample->base && block->size <= 4 * size;
    return own || (block && block_end(block) < end) ? block_end(block) : end;
}

/* The bytes from the base on that were written for this texture. */
static struct judge_texture texture_of(const struct sample *sample)
{
    uint32_t anchor = texture_anchor(sample->set->tcw);
    uint32_t end = end_of(sample);
    uint32_t run = anchor >= sample->base ? memory_written_run(sample->memory, anchor, end) : 0;
    return (struct judge_texture){ sample->set->texture.image, sample->set->texture.strided,
                                   run ? anchor - sample->base + run : 0 };
}

static uint64_t hash_palette(const struct sample *sample)
{
    return sample->bank ? sample->bank->hash : 0;
}

static uint64_t generation_of(const struct sample *sample)
{
    uint64_t sum = hash_palette(sample);
    uint32_t end = end_of(sample);
    for (uint32_t page = sample->base / SIM_PAGE_BYTES;
         page < SIM_PAGE_COUNT && page * SIM_PAGE_BYTES < end; page++)
        sum += sim_vram_generation(sample->memory->device, page);
    return sum;
}

static uint32_t judge_once(struct contents *contents, const struct sample *sample, uint32_t shape)
{
    struct judge_texture texture = texture_of(sample);
    uint64_t reading =
        hash_word(hash_palette(sample), (uint64_t)shape << 32 | texel_tcw(sample->layout));
    uint64_t key = hash_bytes(reading, sample->memory->vram + sample->base, texture.bytes);
    size_t known = contents->verdicts.count;
    struct content_verdict *kept = TABLE_ADD(&contents->verdicts, &key);
    if (!kept) {
        report_out_of_memory(sample->report);
        return 0;
    }
    if (contents->verdicts.count > known && texture.bytes)
        kept->verdict = judge_bytes(&texture);
    return (uint32_t)(kept - contents->verdicts.items) + 1;
}

/* Whether the view is to be looked at now. One that changes and then rests always is. */
static bool is_due(struct content_view *view, uint64_t generation, uint32_t scene)
{
    if (generation != view->generation) {
        view->generation = generation;
        view->last_change = scene;
        view->verdict = 0;
    } else if (scene - view->last_change >= SETTLED_SCENES) {
        view->changes = view->next_look = 0;
    }
    if (view->verdict || scene < view->next_look)
        return false;
    uint32_t late = ++view->changes > FREE_CHANGES ? view->changes - FREE_CHANGES : 0;
    view->next_look = scene + (1U << (late < MAX_WAIT_LOG2 ? late : MAX_WAIT_LOG2));
    return true;
}

/* Nothing is guessed about what the chip made, what a file describes, or a known mistake. */
static bool needs_no_guess(const struct sample *sample)
{
    const struct writer *writer = sample->writer;
    return sample->base < sample->memory->layout.heap_base - TEXEL_CODEBOOK_BYTES ||
           (writer && (writer->file || writer->faulted || writer->kind == WRITER_RENDER ||
                       writer->upload.transfer == TRANSFER_YUV));
}

void contents_examine(struct contents *contents, struct sample *sample)
{
    if (!sample->memory->running || texel_storage_bytes(sample->layout) <= TINY_BYTES ||
        needs_no_guess(sample))
        return;
    if (contents->views.count > MAX_KEPT || contents->verdicts.count > MAX_KEPT) {
        TABLE_CLEAR(&contents->views);
        TABLE_CLEAR(&contents->verdicts);
    }
    const struct texel_layout *layout = sample->layout;
    struct content_view_key key = { sample->set->tcw, layout->pitch << 8 | layout->log2_width << 4 |
                                                          layout->log2_height };
    struct content_view *view = TABLE_ADD(&contents->views, &key);
    if (!view) {
        report_out_of_memory(sample->report);
        return;
    }
    if (is_due(view, generation_of(sample), report_scene(sample->report))) {
        /* A short codebook's base lies before its block. */
        bool leads_block = sample->block && sample->base < sample->block->offset;
        files_find_near(contents->files, leads_block ? sample->block->offset : sample->base);
        sample_find_writers(sample);
        if (needs_no_guess(sample))
            return;
        view->verdict = judge_once(contents, sample, key.shape);
    }
    if (view->verdict)
        sample->verdict = &contents->verdicts.items[view->verdict - 1].verdict;
}

bool contents_judge(struct sample *sample)
{
    if (!sample->verdict || sample->verdict->cause == JUDGE_NONE)
        return false;
    if (!report_open_sample(sample, RULE_GARBLED_TEXTURE, FINDING_WARNING))
        return true;
    struct judge_texture texture = texture_of(sample);
    report_message(sample->report, "%s is garbled: %s", describe_sample(sample).text,
                   judge_describe(&texture, sample->verdict).text);
    report_cause(sample->report, judge_cause_name(sample->verdict->cause));
    note_writer(sample->report, sample->writer);
    note_compiled(sample->report, sample->use, sample->site);
    /* A help is a clause, and not a sentence. */
    struct phrase fix = judge_fix(&texture, sample->verdict);
    report_help(sample->report, "%c%.*s", tolower(*fix.text), (int)strlen(fix.text) - 2,
                fix.text + 1);
    return true;
}

void contents_release(struct contents *contents)
{
    TABLE_RELEASE(&contents->views);
    TABLE_RELEASE(&contents->verdicts);
}
