#include "pvr_sim/core/frame.h"

#include "pvr_sim/reference/isp.h"

#define MIN_SORT_CACHE 64U

void sim_frame_raise(const struct sim_frame *frame, pvrsim_device *device, enum sim_fault_kind kind,
                     uint32_t draw, uint32_t value)
{
    if (frame->quiet)
        return;
    const struct sim_draw *about = sim_scene_draw(frame->scene, draw);
    sim_raise(device, &(struct sim_fault){ .kind = kind,
                                           .draw = draw,
                                           .origin = about ? about->origin : 0,
                                           .value = value });
}

static void check_registers(const struct sim_frame *frame, pvrsim_device *device)
{
    const uint32_t spans = SIM_MASK(SPAN_SORT_CFG_SPAN_SORT),
                   offsets = SIM_MASK(SPAN_SORT_CFG_OFFSET_SORT),
                   bypass = SIM_MASK(SPAN_SORT_CFG_CACHE_BYPASS);
    uint32_t span_sort = SIM_REGISTER(frame, SPAN_SORT_CFG) & (spans | offsets | bypass);
    if (span_sort == offsets || span_sort == (spans | bypass))
        sim_frame_raise(frame, device, SIM_FAULT_SPAN_SORT_HANG, SIM_NO_DRAW, span_sort);

    uint32_t sort_cache = SIM_SETTING(frame, ISP_FEED_CFG, CACHE_SIZE);
    bool autosorts = false;
    for (size_t i = 0; i < frame->regions.count; i++) {
        const struct sim_region *region = &frame->regions.items[i];
        autosorts |= !region->presort && region->lists[SIM_LIST_TRANSLUCENT].count;
    }
    if (autosorts && sort_cache < MIN_SORT_CACHE)
        sim_frame_raise(frame, device, SIM_FAULT_SORT_CACHE_TOO_SMALL, SIM_NO_DRAW, sort_cache);

    uint32_t scaler = SIM_REGISTER(frame, SCALER_CTL);
    if (device->rendered_since_reset && scaler != device->last_scaler_ctl)
        sim_frame_raise(frame, device, SIM_FAULT_SCALER_CHANGED, SIM_NO_DRAW, scaler);
    if (!SCALER_CTL_VERTICAL(scaler))
        sim_frame_raise(frame, device, SIM_FAULT_UNMEASURED_MODE, SIM_NO_DRAW, scaler);
    if (SIM_SETTING(frame, FB_W_CTRL, PACK_MODE) > PVRSIM_PACK_ARGB8888)
        sim_frame_raise(frame, device, SIM_FAULT_UNMEASURED_MODE, SIM_NO_DRAW,
                        SIM_REGISTER(frame, FB_W_CTRL));
    if (!fp_is_finite(SIM_REGISTER(frame, ISP_BACKGND_D)))
        sim_frame_raise(frame, device, SIM_FAULT_NOT_FINITE, SIM_NO_DRAW, 0);
}

static void check_draws(const struct sim_frame *frame, pvrsim_device *device)
{
    for (uint32_t i = 0; frame->source && i < frame->source->draws.count; i++) {
        const struct sim_stored_draw *stored = &frame->source->draws.items[i];
        const struct sim_draw *draw = &stored->draw;
        if (stored->flags & SIM_DRAW_NOT_FINITE)
            sim_frame_raise(frame, device, SIM_FAULT_NOT_FINITE, i, 0);
        else if (stored->flags & SIM_DRAW_EXTREME && draw->primitive_count)
            sim_frame_raise(frame, device, SIM_FAULT_EXTREME_VALUE, i, 0);

        if (sim_is_misread(frame, draw))
            sim_frame_raise(frame, device, SIM_FAULT_SHADOW_MISMATCH, i, draw->pcw);
    }
}

pvrsim_result sim_frame_build(struct sim_frame *frame, pvrsim_device *device, uint32_t draw_limit)
{
    frame->registers = device->registers;
    frame->cheap_shadow = SIM_SETTING(frame, FPU_SHAD_SCALE, INTENSITY);
    frame->background_depth = sim_background_depth(SIM_REGISTER(frame, ISP_BACKGND_D));
    frame->order_shows = false;
    frame->tiles_depend = frame->keeps_z = false;
    frame->scene = NULL;
    const uint32_t *entries = &SIM_REGISTER(frame, PALETTE_RAM);
    for (uint32_t i = 0; i < SIM_PALETTE_ENTRIES; i++)
        frame->palette[i] =
            texel_unpack_palette_entry(SIM_SETTING(frame, PAL_RAM_CTRL, FORMAT), entries[i]);

    if (!sim_read_regions(frame, device, draw_limit))
        return PVRSIM_ERROR_HOST_MEMORY;
    frame->scene_parameters = frame->scene->parameters.count;
    frame->scene_primitives = frame->scene->primitives.count;
    if (device->read_scene)
        device->read_scene = frame->scene;
    if (!sim_read_background(frame, device) || !sim_gather_materials(frame, device)) {
        sim_frame_finish(frame);
        return PVRSIM_ERROR_HOST_MEMORY;
    }
    check_registers(frame, device);
    check_draws(frame, device);
    return PVRSIM_OK;
}

void sim_frame_finish(struct sim_frame *frame)
{
    frame->scene->parameters.count = frame->scene_parameters;
    frame->scene->primitives.count = frame->scene_primitives;
}

void sim_frame_free(struct sim_frame *frame)
{
    free(frame->regions.items);
    TABLE_RELEASE(&frame->materials);
    free(frame->walked.items);
    free(frame->piece_order.items);
    TABLE_RELEASE(&frame->pieces);
    sim_scene_free(&frame->from_vram);
}
