#include "rig.h"

#include <stdio.h>

#define NO_LIST 0x80000000U
#define OBJECT_LISTS 0x500000U
#define BLOCK_BYTES 128U

void rig_set(struct rig *rig, uint32_t offset, uint32_t value)
{
    assert_int_equal(pvrsim_device_write_register(rig->device, offset, value), PVRSIM_OK);
}

void rig_poke(struct rig *rig, uint32_t address, const void *bytes, size_t size)
{
    assert_int_equal(pvrsim_device_write_vram(rig->device, address, bytes, size), PVRSIM_OK);
}

void rig_send(struct rig *rig, const uint32_t block[8])
{
    assert_int_equal(pvrsim_device_write_ta(rig->device, block, 32), PVRSIM_OK);
}

static void note_fault(void *user, const char *name, const char *message)
{
    struct rig *rig = user;
    size_t length = strlen(rig->faults);
    if (*message && !strstr(rig->faults, name))
        snprintf(rig->faults + length, sizeof rig->faults - length, "%s ", name);
}

static bool list_enabled(const struct rig *rig, uint32_t list)
{
    return rig->options.volumes || !sim_is_modifier_list(list);
}

static uint32_t tile_count(const struct rig *rig)
{
    return rig->options.tiles_across * rig->options.tiles_down;
}

void rig_write_region(struct rig *rig, uint32_t index, uint32_t x, uint32_t y, uint32_t flags)
{
    uint32_t entry[6] = { flags | y << 8 | x << 2 };
    uint32_t block = OBJECT_LISTS + BLOCK_BYTES * (y * rig->options.tiles_across + x);
    for (uint32_t list = 0; list < SIM_LIST_COUNT; list++) {
        entry[1 + list] = list_enabled(rig, list) ? block : NO_LIST;
        block += list_enabled(rig, list) * BLOCK_BYTES * tile_count(rig);
    }
    rig_poke(rig, RIG_REGIONS + sizeof entry * index, entry, sizeof entry);
}

static void write_regions(struct rig *rig)
{
    RIG_POKE(rig, RIG_REGIONS, REGION_NO_WRITE, NO_LIST, NO_LIST, NO_LIST, NO_LIST, NO_LIST);
    for (uint32_t i = 0; i < tile_count(rig); i++)
        rig_write_region(rig, i + 1, i / rig->options.tiles_down, i % rig->options.tiles_down,
                         (i + 1 == tile_count(rig) ? REGION_LAST : 0) |
                             (rig->options.autosort ? 0 : REGION_PRESORT));
}

static void create_device(struct rig *rig)
{
    const char *inherited = getenv("PVRSIM_KERNELS");
    char *before = strdup(inherited ? inherited : "");
    REQUIRE(before);
    setenv("PVRSIM_KERNELS", rig->options.kernels ? rig->options.kernels : before, 1);
    assert_int_equal(pvrsim_device_create(rig->vram, &rig->device), PVRSIM_OK);
    setenv("PVRSIM_KERNELS", before, 1);
    free(before);
    pvrsim_device_on_fault(rig->device, note_fault, rig);
    if (rig->options.threads)
        assert_int_equal(pvrsim_device_set_threads(rig->device, rig->options.threads), PVRSIM_OK);
}

struct rig *rig_open(struct rig_options options)
{
    struct rig *rig = calloc(1, sizeof *rig);
    REQUIRE(rig);
    rig->options = options;
    rig->options.tiles_across = options.tiles_across ? options.tiles_across : 20;
    rig->options.tiles_down = options.tiles_down ? options.tiles_down : 15;
    rig->vram = calloc(1, PVRSIM_VRAM_SIZE);
    REQUIRE(rig->vram);
    create_device(rig);

    uint32_t width = 32 * rig->options.tiles_across, height = 32 * rig->options.tiles_down;
    RIG_SET(rig, FB_W_CTRL, PVRSIM_PACK_ARGB8888);
    RIG_SET(rig, FB_W_LINESTRIDE, width / 2);
    RIG_SET(rig, FB_X_CLIP, (width - 1) << 16);
    RIG_SET(rig, FB_Y_CLIP, (height - 1) << 16);
    RIG_SET(rig, REGION_BASE, RIG_REGIONS);
    RIG_SET(rig, PARAM_BASE, 0x400000);
    RIG_SET(rig, ISP_BACKGND_T, 0x011FFE00);
    RIG_SET(rig, ISP_BACKGND_D, sim_bits(0.0001F));
    write_regions(rig);
    uint32_t z = 0x34000000, right = sim_bits(640), bottom = sim_bits(480);
    RIG_POKE(rig, RIG_BACKGROUND, 0x90800000, 0x20800440, 0, 0, bottom, z, 0, 0, 0, z, 0, right,
             bottom, z, 0);
    rig_begin(rig);
    return rig;
}

void rig_close(struct rig *rig)
{
    pvrsim_device_destroy(rig->device);
    free(rig->vram);
    free(rig);
}

void rig_begin(struct rig *rig)
{
    uint32_t lists = rig->options.volumes ? 5 : 3;
    RIG_SET(rig, TA_OL_BASE, OBJECT_LISTS);
    RIG_SET(rig, TA_NEXT_OPB_INIT, OBJECT_LISTS + lists * BLOCK_BYTES * tile_count(rig));
    RIG_SET(rig, TA_OL_LIMIT, 0x570800);
    RIG_SET(rig, TA_ISP_BASE, 0x400000);
    RIG_SET(rig, TA_ISP_LIMIT, RIG_BACKGROUND);
    RIG_SET(rig, TA_GLOB_TILE_CLIP,
            (rig->options.tiles_down - 1) << 16 | (rig->options.tiles_across - 1));
    RIG_SET(rig, TA_ALLOC_CTRL, rig->options.volumes ? 0x33333 : 0x30303);
    RIG_SET(rig, TA_LIST_INIT, 0x80000000);
    rig->lists_ended = 0;
    rig->open_list = -1;
}

static void end_open_list(struct rig *rig)
{
    if (rig->open_list < 0)
        return;
    RIG_SEND(rig, 0);
    rig->lists_ended |= 1U << rig->open_list;
    rig->open_list = -1;
}

void rig_header(struct rig *rig, uint32_t pcw, uint32_t isp, uint32_t tsp, uint32_t tcw)
{
    if (rig->open_list != (int32_t)PCW_LIST(pcw))
        end_open_list(rig);
    rig->open_list = (int32_t)PCW_LIST(pcw);
    uint32_t white = PCW_TYPE(pcw) == SIM_PACKET_SPRITE_HEADER ? UINT32_MAX : 0;
    RIG_SEND(rig, pcw, isp, tsp, tcw, white);
}

void rig_strip(struct rig *rig, const struct rig_vertex *vertices, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t block[8] = { i + 1 == count ? 0xF0000000 : 0xE0000000 };
        memcpy(block + 1, &vertices[i], sizeof vertices[i]);
        rig_send(rig, block);
    }
}

static struct rig_vertex corner_of(const struct rig_quad *quad, bool right, bool bottom)
{
    return (struct rig_vertex){
        right ? quad->x + quad->width : quad->x,
        bottom ? quad->y + quad->height : quad->y,
        quad->z,
        right ? quad->u1 : quad->u0,
        bottom ? quad->v1 : quad->v0,
        quad->argb,
        quad->offset,
    };
}

void rig_quad(struct rig *rig, struct rig_quad quad)
{
    struct rig_vertex corners[4];
    for (uint32_t i = 0; i < 4; i++)
        corners[i] = corner_of(&quad, i % 2, i / 2);
    rig_strip(rig, corners, 4);
}

static uint32_t packed_uv(float u, float v)
{
    return (sim_bits(u) & 0xFFFF0000) | sim_bits(v) >> 16;
}

void rig_sprite(struct rig *rig, struct rig_quad quad)
{
    uint32_t left = sim_bits(quad.x), right = sim_bits(quad.x + quad.width), z = sim_bits(quad.z);
    uint32_t top = sim_bits(quad.y), bottom = sim_bits(quad.y + quad.height);
    RIG_SEND(rig, 0xF0000000, left, top, z, right, top, z, right);
    RIG_SEND(rig, bottom, z, left, bottom, 0, packed_uv(quad.u0, quad.v0),
             packed_uv(quad.u1, quad.v0), packed_uv(quad.u1, quad.v1));
}

void rig_volume_sheet(struct rig *rig, enum sim_list list, uint32_t instruction,
                      struct rig_quad quad)
{
    uint32_t left = sim_bits(quad.x), right = sim_bits(quad.x + quad.width), z = sim_bits(quad.z);
    uint32_t top = sim_bits(quad.y), bottom = sim_bits(quad.y + quad.height);
    rig_header(rig, 0x80000000 | list << 24, 0, 0, 0);
    RIG_SEND(rig, 0xF0000000, left, top, z, right, top, z, left);
    RIG_SEND(rig, bottom, z);
    rig_header(rig, 0x80000000 | list << 24 | (instruction ? VOLUME : 0), instruction << 29, 0, 0);
    RIG_SEND(rig, 0xF0000000, left, bottom, z, right, top, z, right);
    RIG_SEND(rig, bottom, z);
}

void rig_end_lists(struct rig *rig)
{
    end_open_list(rig);
    for (uint32_t list = 0; list < SIM_LIST_COUNT; list++)
        if (list_enabled(rig, list) && !(rig->lists_ended >> list & 1)) {
            rig_header(rig, 0x80840012 | list << 24, 0, 0, 0);
            end_open_list(rig);
        }
}

void rig_render(struct rig *rig)
{
    rig_end_lists(rig);
    RIG_SET(rig, STARTRENDER, 0xFFFFFFFF);
}

uint32_t rig_pixel(const struct rig *rig, uint32_t x, uint32_t y)
{
    pvrsim_surface surface = pvrsim_device_render_target(rig->device);
    uint32_t bytes = surface.pack_mode < PVRSIM_PACK_RGB888    ? 2
                     : surface.pack_mode == PVRSIM_PACK_RGB888 ? 3
                                                               : 4;
    uint32_t pixel = 0;
    assert_int_equal(pvrsim_device_read_vram(rig->device,
                                             surface.address + y * surface.pitch + x * bytes,
                                             &pixel, bytes),
                     PVRSIM_OK);
    return pixel;
}
