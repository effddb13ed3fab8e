#include "capture/checkpoint.h"

#include "pvr_sim/state.h"

#define MIN_FRAMES 3U
#define MAX_FRAMES 120U

static const uint8_t zero_page[SIM_PAGE_BYTES];

void checkpoint_maker_clear(struct checkpoint_maker *maker)
{
    free(maker->base);
    memset(maker, 0, sizeof *maker);
}

bool checkpoint_due(const struct checkpoint_maker *maker, const struct player *player,
                    uint64_t work)
{
    const struct player_progress *progress = player_progress(player);
    uint32_t frames = player_world(player)->frames - maker->frames;
    return progress->settled && frames >= MIN_FRAMES &&
           (frames >= MAX_FRAMES || progress->work - maker->work >= work);
}

/* A `base` of NULL is all zeros. */
static bool page_differs(const uint8_t *image, const uint8_t *base, uint32_t page)
{
    size_t offset = page * SIM_PAGE_BYTES;
    return memcmp(image + offset, base ? base + offset : zero_page, SIM_PAGE_BYTES) != 0;
}

static bool encode_pages(const uint8_t *image, const uint8_t *base, record_buffer *records)
{
    for (uint32_t page = 0, first = 0; page <= SIM_PAGE_COUNT; page++) {
        if (page < SIM_PAGE_COUNT && page_differs(image, base, page))
            continue;
        uint32_t offset = first * SIM_PAGE_BYTES, size = (page - first) * SIM_PAGE_BYTES;
        if (size && !record_encode(records, &(struct record){
                                                .type = RECORD_MEMORY,
                                                .memory = { offset, size, image + offset },
                                            }))
            return false;
        first = page + 1;
    }
    return true;
}

/* A new base pays once repeating the pages that have settled has cost half as much. */
static bool needs_new_base(struct checkpoint_maker *maker, const uint8_t *image)
{
    uint32_t used_pages = 0;
    for (uint32_t page = 0; page < SIM_PAGE_COUNT; page++) {
        used_pages += page_differs(image, NULL, page);
        if (!page_differs(image, maker->base, page))
            continue;
        const void *bytes = image + page * SIM_PAGE_BYTES;
        uint64_t hash = record_hash_picture(bytes, SIM_PAGE_BYTES / sizeof(uint32_t), 1);
        maker->repeated_pages += hash == maker->page_hashes[page];
        maker->page_hashes[page] = hash;
    }
    return !maker->base || maker->repeated_pages > used_pages / 2;
}

bool checkpoint_begin(struct checkpoint_maker *maker, const struct player *player,
                      const uint8_t *image, record_buffer *base)
{
    const struct world *world = player_world(player);
    maker->frames = world->frames;
    maker->work = player_progress(player)->work;
    if (!needs_new_base(maker, image))
        return true;

    if (!record_encode(base, &(struct record){ .type = RECORD_BEGIN, .begin = world->begin }) ||
        !encode_pages(image, NULL, base) ||
        (!maker->base && !(maker->base = malloc(PVRSIM_VRAM_SIZE))))
        return false;
    memcpy(maker->base, image, PVRSIM_VRAM_SIZE);
    maker->repeated_pages = 0;
    return true;
}

static bool encode_world(const struct world *world, record_buffer *records)
{
    bool ok = true;
#define ADD(...) (ok = ok && record_encode(records, &(struct record){ __VA_ARGS__ }))
    for (uint32_t i = 0; i < world->sites.count; i++)
        ADD(.type = RECORD_SITE, .site = { i + 1, world->sites.items[i] });
    for (size_t i = 0; i < world->findings.count; i++)
        ADD(.type = RECORD_FINDING, .finding = world->findings.items[i]);
    ADD(.type = RECORD_USAGE, .usage = world->usage);
    ADD(.type = RECORD_LAYOUT, .layout = world->layout);
    for (int sub = 0; sub < 2; sub++)
        for (const struct block *block = NULL; (block = world_next_block(world, sub, block));)
            ADD(.type = RECORD_ALLOC, .block = *block);
    for (const struct upload *upload = NULL; (upload = world_next_upload(world, upload));)
        ADD(.type = RECORD_UPLOAD, .upload = *upload);
#undef ADD
    return ok;
}

static bool encode_written(const struct written_map *map, record_buffer *records)
{
    for (uint32_t page = 0; page < SIM_PAGE_COUNT; page++) {
        struct record record = { .type = RECORD_WRITTEN,
                                 .written = { .page = page, .bits = map->pages[page] } };
        if (memcmp(map->pages[page], zero_page, RECORD_WRITTEN_BYTES) != 0 &&
            !record_encode(records, &record))
            return false;
    }
    return true;
}

bool checkpoint_encode_memory(const struct checkpoint_maker *maker, const uint8_t *image,
                              record_buffer *records)
{
    return encode_pages(image, maker->base, records);
}

bool checkpoint_encode_state(const struct player *player, record_buffer *records)
{
    const struct world *world = player_world(player);
    uint32_t state[SIM_STATE_WORDS];
    sim_state_save(player_device(player), state);
    return encode_world(world, records) &&
           encode_written(player_progress(player)->written, records) &&
           record_encode(records, &(struct record){
                                      .type = RECORD_RESUME,
                                      .resume = { world->frames, world->scenes, state },
                                  });
}
