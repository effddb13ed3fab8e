#include "trace/world.h"

#define PAGE_BYTES (16 * RECORD_WRITTEN_BYTES)
#define LEAST_STORED_BYTES 64U

/* Replaces the strings with copies in one allocation, which the first of them then owns. */
static bool copy_strings(const char **strings[], size_t count)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += (*strings[i] ? strlen(*strings[i]) : 0) + 1;
    char *copy = malloc(total);
    if (!copy)
        return false;
    for (size_t i = 0; i < count; i++) {
        char *end = stpcpy(copy, *strings[i] ? *strings[i] : "");
        *strings[i] = copy;
        copy = end + 1;
    }
    return true;
}

static void release_strings(const char *first)
{
    free((void *)first);
}

/* Those that overlap a range. */
static bool drop_uploads(struct world *world, uint32_t offset, uint32_t end)
{
    for (const struct range *range; (range = ranges_first(&world->uploads, offset, end));) {
        const struct upload *upload = range->item;
        offset = range->end;
        if (!ranges_set(&world->uploads, upload->offset, upload->size, NULL))
            return false;
    }
    return true;
}

static void clear_heap(struct world *world)
{
    blocks_clear(&world->blocks);
    ranges_clear(&world->uploads);
}

static struct block *live_block_at(const struct world *world, bool sub, uint32_t offset)
{
    return blocks_first(&world->blocks, sub, offset, offset + 1);
}

static bool add_block(struct world *world, const struct block *block)
{
    return drop_uploads(world, block->offset, block_end(block)) &&
           blocks_add(&world->blocks, block);
}

static bool free_block(struct world *world, const struct block *freed)
{
    struct block *block = live_block_at(world, freed->sub, freed->offset);
    if (!block || block->offset != freed->offset)
        return true;
    blocks_free(&world->blocks, block, freed->site);
    return drop_uploads(world, block->offset, block_end(block));
}

static bool label_block(struct world *world, const struct block *label)
{
    struct block *block = live_block_at(world, label->sub, label->offset);
    return !block || blocks_label(block, label->label);
}

static bool add_upload(struct world *world, const struct upload *upload)
{
    const char *name = upload->name ? upload->name : "";
    struct upload *kept = ranges_create_item(sizeof *kept + strlen(name) + 1, NULL);
    if (!kept)
        return false;
    *kept = *upload;
    kept->name = memcpy(kept + 1, name, strlen(name) + 1);
    bool added = drop_uploads(world, kept->offset, kept->offset + kept->size) &&
                 ranges_set(&world->uploads, kept->offset, kept->size, kept);
    ranges_drop_item(kept);
    return added;
}

/* From the first word stored to the last. Empty unless most of them were. */
static struct upload stored_range(uint32_t page, const uint8_t *bits)
{
    uint32_t first = 0, end = 0, stored = 0;
    for (uint32_t i = 0; i < RECORD_WRITTEN_BYTES; i++) {
        if (!bits[i])
            continue;
        first = stored ? first : 16 * i + 2 * (uint32_t)__builtin_ctz(bits[i]);
        end = 16 * i + 2 * (32 - (uint32_t)__builtin_clz(bits[i]));
        stored += 2 * (uint32_t)__builtin_popcount(bits[i]);
    }
    bool dense = stored >= LEAST_STORED_BYTES && 2 * stored >= end - first;
    return (struct upload){ page * PAGE_BYTES + first, dense ? end - first : 0,
                            .transfer = TRANSFER_STORES };
}

static struct upload *joinable_at(const struct world *world, const struct upload *stored,
                                  uint32_t offset)
{
    struct upload *other = ranges_at(&world->uploads, offset);
    bool alike = other && other->transfer == TRANSFER_STORES && other->site == stored->site &&
                 other->frame == stored->frame;
    return alike ? other : NULL;
}

/* Stores only touch up what this frame loaded, or what a call loaded as all of their block. */
static bool outlasts_stores(const struct upload *upload, const struct block *block, uint32_t frame)
{
    return upload->frame == frame ||
           (upload->transfer != TRANSFER_STORES && block_is_filled_by(block, upload->size));
}

/* A library may twiddle straight into its pool, so what one line fills counts as an upload. */
static bool add_stores(struct world *world, struct upload stored, uint32_t site)
{
    const struct block *block = world_block_at(world, stored.offset);
    if (!stored.size || !block || site == SITE_UNKNOWN)
        return true;
    stored.site = site;
    stored.frame = world->frames + 1;
    uint32_t end = stored.offset + stored.size;
    end = end < block_end(block) ? end : block_end(block);
    for (uint32_t at = stored.offset; at < end;) {
        const struct range *range = ranges_first(&world->uploads, at, end);
        at = range ? range->end : end;
        if (!range || !outlasts_stores(range->item, block, stored.frame))
            continue;
        if (range->offset <= stored.offset)
            stored.offset = range->end;
        else
            end = range->offset;
    }
    if (end <= stored.offset)
        return true;
    stored.size = end - stored.offset;
    if (!drop_uploads(world, stored.offset, end))
        return false;

    const struct upload *after = joinable_at(world, &stored, end);
    stored.size += after ? after->size : 0;
    struct upload *before = joinable_at(world, &stored, stored.offset - 1);
    if (!before)
        return add_upload(world, &stored);
    before->size += stored.size;
    return ranges_set(&world->uploads, stored.offset, stored.size, before);
}

/* The upload keeps its own account of how and when, if there was one. */
static bool add_texture_file(struct world *world, struct upload file)
{
    const struct upload *upload = world_upload_at(world, file.offset);
    if (upload) {
        file.transfer = upload->transfer;
        file.site = upload->site;
        file.frame = upload->frame;
    }
    return add_upload(world, &file) &&
           blocks_name_after_file(&world->blocks, file.offset, file.size, file.name);
}

static bool add_site(struct world *world, struct site site)
{
    if (!ARRAY_RESERVE(&world->sites, world->sites.count + 1) ||
        !copy_strings((const char **[]){ &site.file, &site.function }, 2))
        return false;
    world->sites.items[world->sites.count++] = site;
    return true;
}

static size_t finding_index(const struct world *world, uint32_t id)
{
    size_t low = 0, high = world->findings.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (world->findings.items[middle].id >= id)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static bool add_finding(struct world *world, struct finding finding)
{
    const char **strings[5 + FINDING_MAX_RELATED] = { &finding.rule, &finding.message,
                                                      &finding.help, &finding.texture,
                                                      &finding.cause };
    for (uint32_t i = 0; i < finding.related_count; i++)
        strings[5 + i] = &finding.related[i].message;
    if (!ARRAY_RESERVE(&world->findings, world->findings.count + 1) ||
        !copy_strings(strings, 5 + finding.related_count))
        return false;

    size_t index = finding_index(world, finding.id);
    struct finding *slot = &world->findings.items[index];
    if (index < world->findings.count && slot->id == finding.id)
        release_strings(slot->rule);
    else
        memmove(slot + 1, slot, (world->findings.count++ - index) * sizeof *slot);
    *slot = finding;
    return true;
}

static bool begin_run(struct world *world, struct record_begin begin)
{
    if (!copy_strings((const char **[]){ &begin.program, &begin.version }, 2))
        return false;
    world_clear(world);
    world->begin = begin;
    return true;
}

static bool end_run(struct world *world, struct record_end end)
{
    if (!copy_strings((const char **[]){ &end.message }, 1))
        return false;
    release_strings(world->end.message);
    world->end = end;
    world->ended = true;
    return true;
}

static bool add_render(struct world *world, const struct record_render *render)
{
    size_t listed = world->presented ? 0 : world->renders.count;
    if (listed < WORLD_MAX_SCENES) {
        if (!ARRAY_RESERVE(&world->renders, listed + 1))
            return false;
        world->renders.items[listed] = *render;
        world->renders.count = listed + 1;
    }
    if (world->presented)
        world->clocks = 0;
    world->presented = false;
    world->scenes = render->scene;
    return true;
}

static void present(struct world *world, const struct record_picture *picture)
{
    if (world->presented)
        world->clocks = world->renders.count = 0;
    world->presented = true;
    world->frames = picture->frame;
    world->screen = *picture;
    world->screen.argb = NULL;
}

static bool store(struct world *world, const struct record *record)
{
    switch (record->type) {
    case RECORD_BEGIN:
        return begin_run(world, record->begin);
    case RECORD_STORES_CHECKED:
        world->begin.stores_unchecked = false;
        return true;
    case RECORD_END:
        return end_run(world, record->end);
    case RECORD_SITE:
        return add_site(world, record->site.place);
    case RECORD_FINDING:
        return add_finding(world, record->finding);
    case RECORD_USAGE:
        world->usage = record->usage;
        return true;
    case RECORD_LAYOUT:
        world->layout = record->layout;
        clear_heap(world);
        return true;
    case RECORD_HEAP_RESET:
        clear_heap(world);
        return true;
    case RECORD_ALLOC:
        return add_block(world, &record->block);
    case RECORD_FREE:
        return free_block(world, &record->block);
    case RECORD_LABEL:
        return label_block(world, &record->block);
    case RECORD_UPLOAD:
        return add_upload(world, &record->upload);
    case RECORD_WRITTEN:
        return add_stores(world, stored_range(record->written.page, record->written.bits),
                          record->written.site);
    case RECORD_TEXTURE_FILE:
        return add_texture_file(world, record->upload);
    case RECORD_RENDER:
        return add_render(world, &record->render);
    case RECORD_COST:
        world->clocks += record->clocks;
        return true;
    case RECORD_PRESENT:
        present(world, &record->picture);
        return true;
    case RECORD_RESUME:
        world->frames = record->resume.frames;
        world->scenes = record->resume.scenes;
        return true;
    default:
        return true;
    }
}

bool world_apply(struct world *world, const struct record *record, struct failure *failure)
{
    if (record->type == RECORD_SITE && record->site.id != world->sites.count + 1)
        return FAIL(failure, "site %u follows site %zu", record->site.id, world->sites.count);
    if (record->type == RECORD_PRESENT && record->picture.frame != (uint64_t)world->frames + 1)
        return FAIL(failure, "frame %u follows frame %u", record->picture.frame, world->frames);
    if (record->type == RECORD_FINDING && record->finding.id >= RECORD_MAX_FINDINGS)
        return FAIL(failure, "there are more than %u different findings", RECORD_MAX_FINDINGS);
    return store(world, record) || FAIL(failure, "out of memory");
}

void world_clear(struct world *world)
{
    clear_heap(world);
    for (size_t i = 0; i < world->findings.count; i++)
        release_strings(world->findings.items[i].rule);
    for (size_t i = 0; i < world->sites.count; i++)
        release_strings(world->sites.items[i].file);
    release_strings(world->begin.program);
    release_strings(world->end.message);
    free(world->renders.items);
    free(world->findings.items);
    free(world->sites.items);
    *world = (struct world){ 0 };
}

struct site world_site(const struct world *world, uint32_t site)
{
    if (site == SITE_UNKNOWN || site > world->sites.count)
        return (struct site){ .file = "", .function = "" };
    return world->sites.items[site - 1];
}

const struct block *world_block_at(const struct world *world, uint32_t offset)
{
    const struct block *sub_block = live_block_at(world, true, offset);
    return sub_block ? sub_block : live_block_at(world, false, offset);
}

const struct upload *world_upload_at(const struct world *world, uint32_t offset)
{
    return ranges_at(&world->uploads, offset);
}

const struct block *world_next_block(const struct world *world, bool sub, const struct block *after)
{
    return blocks_next(&world->blocks, sub, after);
}

const struct upload *world_next_upload(const struct world *world, const struct upload *after)
{
    const struct range *range =
        ranges_first(&world->uploads, after ? after->offset + after->size : 0, PVRSIM_VRAM_SIZE);
    return range ? range->item : NULL;
}

const struct finding *world_finding(const struct world *world, uint32_t id)
{
    size_t index = finding_index(world, id);
    bool found = index < world->findings.count && world->findings.items[index].id == id;
    return found ? &world->findings.items[index] : NULL;
}

uint32_t world_count_findings(const struct world *world, enum finding_severity severity)
{
    uint32_t count = 0;
    for (size_t i = 0; i < world->findings.count; i++)
        count += world->findings.items[i].severity == severity;
    return count;
}
