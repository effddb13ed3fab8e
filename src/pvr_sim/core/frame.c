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
    uint32_t span_sort = SIM_REGISTER(frame, SPAN_SORT_CFG) & 0x10101;
    if (span_sort == 0x100 || span_sort == 0x10001)
        sim_frame_raise(frame, device, SIM_FAULT_SPAN_SORT_HANG, SIM_NO_DRAW, span_sort);

    uint32_t sort_cache = SIM_FIELD(SIM_REGISTER(frame, ISP_FEED_CFG), 14, 10);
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
    if (!(scaler & 0xFFFF))
        sim_frame_raise(frame, device, SIM_FAULT_UNMEASURED_MODE, SIM_NO_DRAW, scaler);
    if ((SIM_REGISTER(frame, FB_W_CTRL) & 7) == 7)
        sim_frame_raise(frame, device, SIM_FAULT_UNMEASURED_MODE, SIM_NO_DRAW,
                        SIM_REGISTER(frame, FB_W_CTRL));
    if (SIM_FIELD(SIM_REGISTER(frame, ISP_BACKGND_D), 23, 8) == 255)
        sim_frame_raise(frame, device, SIM_FAULT_NOT_FINITE, SIM_NO_DRAW, 0);
}

static void check_draws(const struct sim_frame *frame, pvrsim_device *device)
{
    for (uint32_t i = 0; i < frame->scene->draws.count; i++) {
        const struct sim_stored_draw *stored = &frame->scene->draws.items[i];
        const struct sim_draw *draw = &stored->draw;
        if (stored->flags & SIM_DRAW_NOT_FINITE)
            sim_frame_raise(frame, device, SIM_FAULT_NOT_FINITE, i, 0);
        else if (stored->flags & SIM_DRAW_EXTREME && draw->primitive_count)
            sim_frame_raise(frame, device, SIM_FAULT_EXTREME_VALUE, i, 0);

        bool stored_two = draw->kind == SIM_DRAW_POLYGON && PCW_VOLUME(draw->pcw);
        bool read_two = PCW_SHADOW(draw->pcw) && !frame->cheap_shadow;
        if (draw->kind != SIM_DRAW_VOLUME && draw->primitive_count && stored_two != read_two)
            sim_frame_raise(frame, device, SIM_FAULT_SHADOW_MISMATCH, i, draw->pcw);
    }
}

pvrsim_result sim_frame_build(struct sim_frame *frame, pvrsim_device *device, uint32_t draw_limit)
{
    frame->registers = device->registers;
    frame->cheap_shadow = SIM_FIELD(SIM_REGISTER(frame, FPU_SHAD_SCALE), 8, 1);
    frame->background_depth = sim_background_depth(SIM_REGISTER(frame, ISP_BACKGND_D));
    frame->order_shows = false;
    frame->tiles_depend = frame->keeps_z = false;
    frame->scene = NULL;
    const uint32_t *entries = &SIM_REGISTER(frame, PALETTE_RAM);
    for (uint32_t i = 0; i < SIM_PALETTE_ENTRIES; i++)
        frame->palette[i] =
            texel_unpack_palette_entry(SIM_REGISTER(frame, PAL_RAM_CTRL) & 3, entries[i]);

    if (!sim_read_regions(frame, device, draw_limit) || !sim_gather_materials(frame, device)) {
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
    free(frame->materials.items);
    free(frame->walked.items);
    free(frame->material_table.items);
    sim_scene_free(&frame->empty_scene);
}
