/* A frame dump as a run of one frame, so that all that reads a capture can read it. */
#include "capture/frame_dump.h"

#include "capture/player.h"
#include "pvr_sim/surface.h"

struct encoder {
    record_buffer *records;
    struct player *player;
    struct failure *failure;
};

static bool encode(const struct encoder *encoder, const struct record *record)
{
    return record_encode(encoder->records, record) || FAIL(encoder->failure, "out of memory");
}

static bool add(const struct encoder *encoder, struct record record)
{
    return player_apply(encoder->player, &record, encoder->failure) && encode(encoder, &record);
}

/* A write to one of these is an order. What it reads back as is not state. */
static bool is_trigger(uint32_t offset)
{
    return offset == PVRSIM_REG_SOFTRESET || offset == PVRSIM_REG_STARTRENDER ||
           offset == PVRSIM_REG_TA_LIST_INIT || offset == PVRSIM_REG_TA_LIST_CONT;
}

static bool add_state(const struct encoder *encoder, const struct frame_dump *dump,
                      const char *name)
{
    struct record_begin begin = { name, FRAME_DUMP_VERSION, .lists_in_vram = true };
    if (!add(encoder, (struct record){ RECORD_BEGIN, .begin = begin }) ||
        !add(encoder,
             (struct record){ RECORD_MEMORY, .memory = { 0, PVRSIM_VRAM_SIZE, dump->vram } }))
        return false;
    const pvrsim_device *device = player_device(encoder->player);
    for (uint32_t offset = 0; offset < PVRSIM_REGISTER_SPACE; offset += 4) {
        uint32_t value = dump->registers[offset / 4];
        if (!is_trigger(offset) && value != pvrsim_device_read_register(device, offset) &&
            !add(encoder,
                 (struct record){ RECORD_REGISTER, .reg = { .offset = offset, .value = value } }))
            return false;
    }
    return true;
}

static bool add_picture(const struct encoder *encoder, enum record_type type,
                        pvrsim_surface surface)
{
    struct record record = { type, .picture = { .frame = 1, .scene = 1, .surface = surface } };
    if (!player_apply(encoder->player, &record, encoder->failure))
        return false;
    record.picture.hash =
        (type == RECORD_PRESENT ? player_screen : player_target)(encoder->player)->hash;
    return encode(encoder, &record);
}

/*
 * The display's registers still show the frame before, so the picture is what the render writes.
 * Some drivers clip a pixel past the end of a line, and a display takes no notice of alpha.
 */
static pvrsim_surface as_displayed(pvrsim_surface target)
{
    uint32_t line = target.pitch / sim_pack_bytes(target.pack_mode);
    if (line > 0 && line < target.width)
        target.width = line;
    if (target.pack_mode == PVRSIM_PACK_ARGB1555)
        target.pack_mode = PVRSIM_PACK_KRGB0555;
    if (target.pack_mode == PVRSIM_PACK_ARGB8888)
        target.pack_mode = PVRSIM_PACK_KRGB0888;
    return target;
}

static bool add_frame(const struct encoder *encoder)
{
    pvrsim_surface target = pvrsim_device_render_target(player_device(encoder->player));
    return add(encoder, (struct record){ RECORD_RENDER, .render = { 1, SITE_UNKNOWN, target } }) &&
           (!(target.address & PVRSIM_VIEW_64) || add_picture(encoder, RECORD_TARGET, target)) &&
           add_picture(encoder, RECORD_PRESENT, as_displayed(target)) &&
           add(encoder,
               (struct record){ RECORD_END, .end = { RECORD_ENDING_STOPPED, .message = "" } });
}

bool frame_dump_encode(const struct frame_dump *dump, const char *path, record_buffer *records,
                       struct failure *failure)
{
    struct encoder encoder = { records, player_create(1, failure), failure };
    bool encoded =
        encoder.player && add_state(&encoder, dump, basename(path)) && add_frame(&encoder);
    player_destroy(encoder.player);
    return encoded || FAIL(failure, "%s cannot be drawn: %s", path, failure->message);
}
