#include "capture/player.h"

#include "capture/frame_dump.h"
#include "pvr_sim/scan_out.h"
#include "pvr_sim/scene.h"
#include "pvr_sim/state.h"
#include "support/bytes.h"

#define BLOCK_BYTES 32U
#define PARAM_BASE_MASK 0xF00000U

/* Shares of `work`. */
#define PACKETS_PER_UNIT 32U
#define MEMORY_BYTES_PER_UNIT 4096U
#define PIXELS_PER_UNIT 4096U

struct kept_picture {
    bool present;
    struct record_picture picture;
    ARRAY(uint32_t) pixels;
};

struct player {
    uint32_t threads;
    uint8_t *vram;
    pvrsim_device *device;
    struct world world;
    struct written_map written;

    struct kept_picture screen, target;
    bool picture_matches;

    struct player_progress progress;
    bool geometry_waits;
    uint32_t geometry_base; /* the vertex buffer that it went to */
};

static bool check(pvrsim_result result, struct failure *failure)
{
    return result == PVRSIM_OK || FAIL(failure, "%s", pvrsim_result_message(result));
}

static bool create_device(struct player *player, pvrsim_device **device, struct failure *failure)
{
    if (!check(pvrsim_device_create(player->vram, device), failure))
        return false;
    /* If the threads cannot be had, one draws the same picture. */
    pvrsim_device_set_threads(*device, player->threads);
    return true;
}

static void start_afresh(struct player *player)
{
    player->screen.present = player->target.present = player->geometry_waits = false;
    player->picture_matches = true;
    player->progress = (struct player_progress){ .settled = true, .written = &player->written };
}

struct player *player_create(uint32_t threads, struct failure *failure)
{
    struct player *player = calloc(1, sizeof *player);
    if (player)
        player->vram = calloc(1, PVRSIM_VRAM_SIZE);
    if (!player || !player->vram) {
        failure_format(failure, "out of memory");
    } else {
        player->threads = threads;
        start_afresh(player);
        if (create_device(player, &player->device, failure))
            return player;
    }
    player_destroy(player);
    return NULL;
}

void player_destroy(struct player *player)
{
    if (!player)
        return;
    pvrsim_device_destroy(player->device);
    world_clear(&player->world);
    free(player->screen.pixels.items);
    free(player->target.pixels.items);
    free(player->vram);
    free(player);
}

static bool begin(struct player *player, struct failure *failure)
{
    if (player->progress.records == 0)
        return true;
    pvrsim_device *device;
    if (!create_device(player, &device, failure))
        return false;
    pvrsim_device_destroy(player->device);
    player->device = device;
    memset(player->vram, 0, PVRSIM_VRAM_SIZE);
    memset(&player->written, 0, sizeof player->written);
    start_afresh(player);
    return true;
}

static uint32_t buffer_base(const struct player *player, uint32_t offset)
{
    return pvrsim_device_read_register(player->device, offset) & PARAM_BASE_MASK;
}

static bool feed_packets(struct player *player, const uint8_t *bytes, uint32_t count,
                         struct failure *failure)
{
    player->geometry_waits = true;
    player->geometry_base = buffer_base(player, PVRSIM_REG_TA_ISP_BASE);
    player->progress.settled = false;
    player->progress.work += count / PACKETS_PER_UNIT;
    for (; count; count--, bytes += RECORD_PACKET_BYTES) {
        sim_device_set_origin(player->device, bytes_get32(bytes));
        if (!check(pvrsim_device_write_ta(player->device, bytes + sizeof(uint32_t), BLOCK_BYTES),
                   failure))
            return false;
    }
    return true;
}

static uint64_t scene_work(const struct sim_scene *scene)
{
    struct sim_usage usage = sim_scene_usage(scene);
    uint64_t work = usage.tiles_across * usage.tiles_down;
    for (uint32_t y = 0; y < usage.tiles_down; y++)
        for (uint32_t x = 0; x < usage.tiles_across; x++)
            for (enum sim_list list = 0; list < SIM_LIST_COUNT; list++)
                work += sim_scene_tile_entries(scene, list, x, y);
    return work;
}

static bool render(struct player *player, struct failure *failure)
{
    struct player_progress *progress = &player->progress;
    pvrsim_surface target = pvrsim_device_render_target(player->device);
    if (target.address & PVRSIM_VIEW_64) {
        written_render(&player->written, &target);
    } else if (target.address != progress->frame_buffers[0].address ||
               !progress->frame_buffers[0].width) {
        progress->frame_buffers[1] = progress->frame_buffers[0];
        progress->frame_buffers[0] = target;
    }

    /* A render of geometry that was rendered before may well be followed by another. */
    progress->settled = player->geometry_waits &&
                        player->geometry_base == buffer_base(player, PVRSIM_REG_PARAM_BASE);
    player->geometry_waits &= !progress->settled;
    progress->lists[1] = progress->lists[0];
    progress->lists[0] = sim_scene_extents(sim_device_scene(player->device));
    progress->work += scene_work(sim_device_scene(player->device));
    return check(pvrsim_device_write_register(player->device, PVRSIM_REG_STARTRENDER, ~0U),
                 failure);
}

static bool take_picture(struct player *player, struct kept_picture *kept,
                         const struct record_picture *recorded, struct failure *failure)
{
    const pvrsim_surface *surface = &recorded->surface;
    size_t count = (size_t)surface->width * surface->height;
    if (!ARRAY_RESERVE(&kept->pixels, count + 1))
        return FAIL(failure, "out of memory");
    kept->picture.argb = kept->pixels.items;
    if (!check(sim_scan_read(player->device, surface, recorded->effects, kept->pixels.items),
               failure))
        return false;
    kept->present = true;
    kept->picture = *recorded;
    kept->picture.argb = kept->pixels.items;
    kept->picture.hash = record_hash_picture(kept->pixels.items, surface->width, surface->height);
    player->picture_matches = kept->picture.hash == recorded->hash;
    player->progress.work += count / PIXELS_PER_UNIT;
    return true;
}

static bool apply_to_device(struct player *player, const struct record *record,
                            struct failure *failure)
{
    switch (record->type) {
    case RECORD_BEGIN:
        if (!begin(player, failure))
            return false;
        if (!record->begin.lists_in_vram)
            sim_device_act_as_first_release(player->device);
        if (frame_dump_made(&player->world))
            written_set(&player->written, 0, PVRSIM_VRAM_SIZE, true);
        return true;
    case RECORD_ALLOC:
        written_set(&player->written, record->block.offset, record->block.size, false);
        return true;
    case RECORD_UPLOAD:
        if (record->upload.transfer != TRANSFER_STORES)
            written_set(&player->written, record->upload.offset, record->upload.size, true);
        return true;
    case RECORD_WRITTEN:
        for (uint32_t i = 0; i < RECORD_WRITTEN_BYTES; i++)
            player->written.pages[record->written.page][i] |= record->written.bits[i];
        return true;
    case RECORD_MEMORY:
        memcpy(player->vram + record->memory.offset, record->memory.bytes, record->memory.size);
        player->progress.work += record->memory.size / MEMORY_BYTES_PER_UNIT;
        return true;
    case RECORD_REGISTER:
        return check(
            pvrsim_device_write_register(player->device, record->reg.offset, record->reg.value),
            failure);
    case RECORD_PACKETS:
        return feed_packets(player, record->packets.bytes, record->packets.count, failure);
    case RECORD_RENDER:
        return render(player, failure);
    case RECORD_TARGET:
        return take_picture(player, &player->target, &record->picture, failure);
    case RECORD_PRESENT:
        return take_picture(player, &player->screen, &record->picture, failure);
    case RECORD_RESUME:
        sim_state_restore(player->device, record->resume.state);
        return true;
    default:
        return true;
    }
}

bool player_apply(struct player *player, const struct record *record, struct failure *failure)
{
    if (!world_apply(&player->world, record, failure) || !apply_to_device(player, record, failure))
        return false;
    player->progress.records++;
    return true;
}

pvrsim_device *player_device(const struct player *player)
{
    return player->device;
}

const struct world *player_world(const struct player *player)
{
    return &player->world;
}

const uint8_t *player_vram(const struct player *player)
{
    return player->vram;
}

const struct record_picture *player_screen(const struct player *player)
{
    return player->screen.present ? &player->screen.picture : NULL;
}

const struct record_picture *player_target(const struct player *player)
{
    return player->target.present ? &player->target.picture : NULL;
}

bool player_picture_matches(const struct player *player)
{
    return player->picture_matches;
}

bool player_written(const struct player *player, uint32_t offset)
{
    return offset < player->world.layout.heap_base || written_get(&player->written, offset);
}

const struct player_progress *player_progress(const struct player *player)
{
    return &player->progress;
}
