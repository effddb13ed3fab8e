#include "inspect/audit.h"

#include <math.h>

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static bool try_texture(struct inspect_audit *audit)
{
    size_t first = audit->advice.count;
    if (!advise_encodings(&audit->advice, &audit->survey,
                          &audit->survey.textures.items[audit->tried.count]))
        return false;
    struct audit_saving best = { 0 };
    for (size_t i = first; i < audit->advice.count; i++) {
        const struct advice *advice = &audit->advice.items[i];
        best.bytes = larger(best.bytes, advice->saves_bytes);
        if (isinf(advice->psnr))
            best.lossless_bytes = larger(best.lossless_bytes, advice->saves_bytes);
    }
    return ARRAY_PUSH(&audit->tried, best);
}

/* What is worked out once all textures have been tried. */
struct reckoning {
    struct inspect_audit *audit;
    struct audit_saving *changes; /* to the total at each frame, modulo 2^32 */

    /* For each content, the copy that later ones could share. */
    TABLE(struct {
        uint64_t key;
        const struct surveyed_copy *copy;
    })
    originals;

    /* A block's address may have been read in several ways, and counts once. */
    TABLE(struct { uint64_t key; }) counted;
};

/* A saving counts only while its block is there, so one level's does not add to the next's. */
static void count(struct reckoning *reckoning, const struct surveyed_block *block,
                  struct audit_saving saving)
{
    uint32_t first_frame = reckoning->audit->first_frame;
    struct audit_saving *from = &reckoning->changes[block->first_frame - first_frame];
    struct audit_saving *to = &reckoning->changes[block->last_frame + 1 - first_frame];
    from->bytes += saving.bytes;
    from->lossless_bytes += saving.lossless_bytes;
    to->bytes -= saving.bytes;
    to->lossless_bytes -= saving.lossless_bytes;
}

static bool give_lossless(struct reckoning *reckoning, const struct surveyed_block *block,
                          struct advice advice)
{
    if (advice.saves_bytes < ADVICE_LEAST_SAVING)
        return true;
    advice.texture = block->name;
    advice.psnr = INFINITY;
    count(reckoning, block, (struct audit_saving){ advice.saves_bytes, advice.saves_bytes });
    return ARRAY_PUSH(&reckoning->audit->advice, advice);
}

static bool reckon_block(struct reckoning *reckoning, const struct surveyed_block *block)
{
    struct advice advice = {
        .kind = block->used_bytes ? ADVICE_OVERSIZED : ADVICE_UNUSED,
        .text = block->used_bytes
                    ? phrase_format("Only the first %u of its %u bytes are ever drawn.",
                                    block->used_bytes, block->key.size)
                    : phrase_format("Nothing draws from it or renders to it, from frame %u to %u.",
                                    block->first_frame, block->last_frame),
        .address = block->key.offset,
        .frame = block->last_frame,
        .saves_bytes = advice_saving(block->key.size, block->used_bytes),
    };
    return block->divided || block->pool || !block->last_frame ||
           give_lossless(reckoning, block, advice);
}

static bool reckon_copy(struct reckoning *reckoning, const struct surveyed_copy *copy)
{
    const struct inspect_survey *survey = &reckoning->audit->survey;
    const struct surveyed_block *block = &survey->blocks.items[copy->key.block];
    if (copy->texture == SURVEY_NO_TEXTURE || block->rendered_to || !block->last_frame)
        return true;
    const struct surveyed_texture *texture = &survey->textures.items[copy->texture];
    uint64_t place = copy->key.block << 32 | copy->address;
    if (texture->changes || TABLE_FIND(&reckoning->counted, &place))
        return true;
    __auto_type original = TABLE_ADD(&reckoning->originals, &texture->key.content);
    if (!original || !TABLE_ADD(&reckoning->counted, &place))
        return false;

    const struct surveyed_block *home =
        original->copy ? &survey->blocks.items[original->copy->key.block] : NULL;
    if (!home || home->last_frame < block->first_frame || block->last_frame < home->first_frame ||
        original->copy->address == copy->address) {
        original->copy = copy;
        count(reckoning, block, reckoning->audit->tried.items[copy->texture]);
        return true;
    }
    struct advice advice = {
        .kind = ADVICE_DUPLICATE,
        .text = phrase_format("It holds the same bytes as %.160s, at 0x%06X.", home->name.text,
                              original->copy->address),
        .address = copy->address,
        .frame = copy->frame,
        .saves_bytes = advice_saving(texture->bytes, 0),
    };
    return give_lossless(reckoning, block, advice);
}

static bool reckon(struct inspect_audit *audit)
{
    const struct inspect_survey *survey = &audit->survey;
    struct reckoning reckoning = { audit, .changes = calloc(audit->frames_read + 1,
                                                            sizeof *reckoning.changes) };
    bool done = reckoning.changes;
    for (size_t i = 0; i < survey->blocks.count && done; i++)
        done = reckon_block(&reckoning, &survey->blocks.items[i]);
    for (size_t i = 0; i < survey->copies.count && done; i++)
        done = reckon_copy(&reckoning, &survey->copies.items[i]);
    struct audit_saving now = { 0 }, *total = &audit->total;
    for (uint32_t i = 0; i < audit->frames_read && done; i++) {
        now.bytes += reckoning.changes[i].bytes;
        now.lossless_bytes += reckoning.changes[i].lossless_bytes;
        *total = (struct audit_saving){ larger(total->bytes, now.bytes),
                                        larger(total->lossless_bytes, now.lossless_bytes) };
    }
    free(reckoning.changes);
    TABLE_RELEASE(&reckoning.originals);
    TABLE_RELEASE(&reckoning.counted);
    return done;
}

static int compare_subjects(const struct advice *a, const struct advice *b)
{
    if (a->saves_bytes != b->saves_bytes)
        return a->saves_bytes > b->saves_bytes ? -1 : 1;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return strcmp(a->texture.text, b->texture.text);
}

static int compare_advice(const void *left, const void *right)
{
    const struct advice *a = left, *b = right;
    int order = compare_subjects(a, b);
    return order ? order : (a->frame > b->frame) - (a->frame < b->frame);
}

/* What holds for a block that is made again and again is said once. */
static void put_in_order(advice_list *list)
{
    if (!list->count)
        return;
    qsort(list->items, list->count, sizeof *list->items, compare_advice);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++)
        if (compare_subjects(&list->items[kept - 1], &list->items[i]) != 0)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

bool inspect_audit_step(struct inspect_audit *audit, struct tape *tape, struct failure *failure)
{
    if (!audit->first_frame) {
        audit->first_frame = tape_first_frame(tape);
        audit->last_frame = tape_last_frame(tape);
    }
    if (audit->first_frame + audit->frames_read <= audit->last_frame)
        return inspect_survey_frame(&audit->survey, tape, audit->first_frame + audit->frames_read++,
                                    failure);
    if (audit->tried.count < audit->survey.textures.count)
        return try_texture(audit) || FAIL(failure, "out of memory");
    audit->done = audit->done || reckon(audit);
    put_in_order(&audit->advice);
    return audit->done || FAIL(failure, "out of memory");
}

struct phrase inspect_audit_summary(const struct inspect_audit *audit)
{
    struct phrase frames = describe_count(audit->frames_read, "frame");
    const char *limit = audit->survey.incomplete ? " There was too much to look at it all." : "";
    if (!audit->total.bytes)
        return phrase_format("Nothing to save, going by %.32s.%s", frames.text, limit);
    return phrase_format(
        "The best advice for each texture saves %.32s, or %.32s without loss, going by %.32s.%s",
        text_size(audit->total.bytes).text, text_size(audit->total.lossless_bytes).text,
        frames.text, limit);
}

void inspect_audit_free(struct inspect_audit *audit)
{
    inspect_survey_free(&audit->survey);
    free(audit->tried.items);
    free(audit->advice.items);
    *audit = (struct inspect_audit){ 0 };
}
