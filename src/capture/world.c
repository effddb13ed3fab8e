#include "capture/world.h"

#include <stddef.h>

/* Blocks and uploads both begin with an offset and a size, and are searched the same way. */
struct extent {
    uint32_t offset, size;
};
_Static_assert(offsetof(struct record_block, size) == offsetof(struct extent, size), "");
_Static_assert(offsetof(struct record_upload, size) == offsetof(struct extent, size), "");

struct extents {
    uint8_t *items;
    size_t *count;
    size_t item_size;
};

#define EXTENTS(array) \
    ((struct extents){ (uint8_t *)(array).items, (size_t *)&(array).count, sizeof *(array).items })

static struct extent extent_at(struct extents list, size_t index)
{
    struct extent extent;
    memcpy(&extent, list.items + index * list.item_size, sizeof extent);
    return extent;
}

/* An empty block still owns its address. */
static uint32_t extent_end(struct extent extent)
{
    return extent.offset + (extent.size ? extent.size : 1);
}

static size_t first_ending_after(struct extents list, uint32_t offset)
{
    size_t low = 0, high = *list.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (extent_end(extent_at(list, middle)) > offset)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static void *find_holder(struct extents list, uint32_t offset)
{
    size_t index = first_ending_after(list, offset);
    if (index == *list.count || extent_at(list, index).offset > offset)
        return NULL;
    return list.items + index * list.item_size;
}

/* Drops all that overlaps `range`, and puts `item` there if there is one; room is reserved. */
static void replace_range(struct extents list, struct extent range, const void *item,
                          void (*release)(void *item))
{
    size_t first = first_ending_after(list, range.offset), last = first;
    for (; last < *list.count && extent_at(list, last).offset < extent_end(range); last++)
        if (release)
            release(list.items + last * list.item_size);

    size_t rest = first + (item != NULL);
    if (rest != last)
        memmove(list.items + rest * list.item_size, list.items + last * list.item_size,
                (*list.count - last) * list.item_size);
    if (item)
        memcpy(list.items + first * list.item_size, item, list.item_size);
    *list.count = *list.count - last + rest;
}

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

static void release_block(void *block)
{
    release_strings(((struct record_block *)block)->label);
}

static void clear_range(struct world *world, struct extent range, bool sub)
{
    if (!sub)
        replace_range(EXTENTS(world->blocks), range, NULL, release_block);
    replace_range(EXTENTS(world->sub_blocks), range, NULL, release_block);
    replace_range(EXTENTS(world->uploads), range, NULL, NULL);
}

static void clear_heap(struct world *world)
{
    clear_range(world, (struct extent){ 0, PVRSIM_VRAM_SIZE }, false);
}

static struct extents blocks_of(const struct world *world, bool sub)
{
    return sub ? EXTENTS(world->sub_blocks) : EXTENTS(world->blocks);
}

static bool add_block(struct world *world, struct record_block block)
{
    bool room = block.sub ? ARRAY_RESERVE(&world->sub_blocks, world->sub_blocks.count + 1)
                          : ARRAY_RESERVE(&world->blocks, world->blocks.count + 1);
    if (!room || !copy_strings((const char **[]){ &block.label }, 1))
        return false;
    struct extent range = { block.offset, block.size };
    clear_range(world, range, block.sub);
    replace_range(blocks_of(world, block.sub), range, &block, NULL);
    return true;
}

static void free_block(struct world *world, const struct record_block *freed)
{
    const struct record_block *block = find_holder(blocks_of(world, freed->sub), freed->offset);
    if (block && block->offset == freed->offset)
        clear_range(world, (struct extent){ block->offset, block->size }, freed->sub);
}

static bool label_block(struct world *world, struct record_block label)
{
    struct record_block *block = find_holder(blocks_of(world, label.sub), label.offset);
    if (!block)
        return true;
    if (!copy_strings((const char **[]){ &label.label }, 1))
        return false;
    release_block(block);
    block->label = label.label;
    return true;
}

static bool add_upload(struct world *world, const struct record_upload *upload)
{
    if (!ARRAY_RESERVE(&world->uploads, world->uploads.count + 1))
        return false;
    replace_range(EXTENTS(world->uploads), (struct extent){ upload->offset, upload->size }, upload,
                  NULL);
    return true;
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
    const char **strings[3 + FINDING_MAX_RELATED] = { &finding.rule, &finding.message,
                                                      &finding.help };
    for (uint32_t i = 0; i < finding.related_count; i++)
        strings[3 + i] = &finding.related[i].message;
    if (!ARRAY_RESERVE(&world->findings, world->findings.count + 1) ||
        !copy_strings(strings, 3 + finding.related_count))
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
    world->presented = false;
    world->scenes = render->scene;
    return true;
}

static void present(struct world *world, const struct record_picture *picture)
{
    if (world->presented)
        world->renders.count = 0;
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
        return add_block(world, record->block);
    case RECORD_FREE:
        free_block(world, &record->block);
        return true;
    case RECORD_LABEL:
        return label_block(world, record->block);
    case RECORD_UPLOAD:
        return add_upload(world, &record->upload);
    case RECORD_RENDER:
        return add_render(world, &record->render);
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
    free(world->blocks.items);
    free(world->sub_blocks.items);
    free(world->uploads.items);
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

const struct record_block *world_block_at(const struct world *world, uint32_t offset)
{
    const struct record_block *sub_block = find_holder(blocks_of(world, true), offset);
    return sub_block ? sub_block : find_holder(blocks_of(world, false), offset);
}

const struct record_upload *world_upload_at(const struct world *world, uint32_t offset)
{
    return find_holder(EXTENTS(world->uploads), offset);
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
