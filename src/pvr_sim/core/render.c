#include "pvr_sim/core/render.h"

#include "pvr_sim/core/observation.h"
#include "pvr_sim/core/workers.h"
#include "pvr_sim/kernels/float_mode.h"

struct sim_renderer *sim_renderer_create(const struct sim_kernels *kernels)
{
    struct sim_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer)
        return NULL;
    renderer->kernels = kernels;
    if (sim_renderer_set_threads(renderer, 1) != PVRSIM_OK) {
        sim_renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

void sim_renderer_destroy(struct sim_renderer *renderer)
{
    if (!renderer)
        return;
    sim_workers_destroy(renderer->workers);
    for (uint32_t i = 0; i < SIM_MAX_THREADS; i++)
        sim_tile_destroy(renderer->tiles[i]);
    sim_frame_free(&renderer->frame);
    sim_texture_cache_free(&renderer->cache);
    free(renderer->finished.items);
    free(renderer);
}

pvrsim_result sim_renderer_set_threads(struct sim_renderer *renderer, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!renderer->tiles[i])
            renderer->tiles[i] = sim_tile_create(renderer->kernels);
        if (!renderer->tiles[i])
            return PVRSIM_ERROR_HOST_MEMORY;
    }
    struct sim_workers *workers = sim_workers_create(count);
    if (!workers)
        return PVRSIM_ERROR_HOST_MEMORY;
    sim_workers_destroy(renderer->workers);
    renderer->workers = workers;
    renderer->thread_count = count;
    return PVRSIM_OK;
}

uint64_t sim_path_count(const pvrsim_device *device, enum sim_path path)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < SIM_MAX_THREADS && device->renderer->tiles[i]; i++)
        count += device->renderer->tiles[i]->paths[path];
    return count;
}

const struct sim_region *sim_written_region(const struct sim_tile *tile)
{
    const struct sim_region *region = tile->region;
    if (!region->write_out)
        return NULL;
    if (region->keep_z && !tile->shaded_any)
        return region[-1].write_out ? NULL : region - 1;
    return region;
}

struct job {
    /* Threads contend for this cache line, so the rest of it is what they seldom touch. */
    _Alignas(64) _Atomic uint32_t next_region;
    /* Past each thread's last region with an offset colour. */
    uint32_t offset_regions_end[SIM_MAX_THREADS];
    struct sim_renderer *renderer;
    struct sim_carry *carry;
    struct sim_output output;
    bool in_order; /* one thread takes every tile, and its buffers carry over as the chip's do */
    bool deferred; /* tiles wait in renderer->finished */
    bool met_empty_keep_z;
};

static void write_tile(struct job *job, struct sim_tile *tile, uint32_t index)
{
    const struct sim_region *place = sim_written_region(tile);
    if (job->deferred) {
        struct sim_finished_tile *finished = &job->renderer->finished.items[index];
        finished->written = place != NULL;
        if (place) {
            finished->x = place->x;
            finished->y = place->y;
            memcpy(finished->argb, tile->primary, sizeof finished->argb);
        }
    } else if (place) {
        sim_output_tile(&job->output, place->x, place->y, tile->primary);
    }

    uint32_t regions_after = (uint32_t)tile->frame->regions.count - 1 - index;
    if (!job->in_order && regions_after < 2)
        memcpy(regions_after ? job->carry->primary : job->carry->secondary, tile->primary,
               sizeof job->carry->primary);
    if (job->in_order && tile->region->write_out) {
        job->met_empty_keep_z |= !place;
        sim_tile_swap_buffers(tile);
    }
}

static void render_regions(void *argument, uint32_t worker)
{
    struct job *job = argument;
    const struct sim_frame *frame = &job->renderer->frame;
    struct sim_tile *tile = job->renderer->tiles[worker];
    struct sim_float_mode mode = sim_float_mode_save();
    sim_set_rounding(SIM_ROUND_TOWARD_ZERO);
    for (uint32_t index; (index = job->next_region++) < frame->regions.count;) {
        const struct sim_region *region = &frame->regions.items[index];
        if (!job->deferred && region->write_out)
            sim_output_prefetch(&job->output, region->x, region->y);
        sim_tile_render(tile, region);
        write_tile(job, tile, index);
        if (tile->shaded_offset)
            job->offset_regions_end[worker] = index + 1;
    }
    sim_float_mode_restore(mode);
}

/*
 * The hidden bump light outlives the frame and depends on the order of runs, which costs time to
 * follow. So only the last tile that can have set it is rendered in that order, once more.
 */
static void find_bump_light(struct job *job)
{
    struct sim_tile *tile = job->renderer->tiles[0];
    uint32_t end = 0;
    for (uint32_t i = 0; i < job->renderer->thread_count; i++)
        end = job->offset_regions_end[i] > end ? job->offset_regions_end[i] : end;
    if (!end || tile->ordered)
        return;
    struct sim_float_mode mode = sim_float_mode_save();
    sim_set_rounding(SIM_ROUND_TOWARD_ZERO);
    tile->ordered = true;
    tile->observed = false;
    sim_tile_render(tile, &tile->frame->regions.items[end - 1]);
    job->carry->bump_light = tile->bump_light;
    sim_float_mode_restore(mode);
}

/* Whether writing tiles as they finish could change a texel that a later tile reads. */
static bool textures_overlap_output(const struct sim_frame *frame, pvrsim_device *device,
                                    const struct sim_output *output)
{
    bool overlap = false;
    for (size_t i = 0; i < frame->materials.count; i++) {
        const struct sim_material *material = &frame->materials.items[i];
        if (!ISP_TEXTURE(material->isp) ||
            !sim_output_overlaps(output, sim_texture_range(&material->texture)))
            continue;
        overlap = true;
        /* The padding of a texture, or the other bank of a frame buffer, may overlap harmlessly. */
        if (output->addresses[0] & PVRSIM_VIEW_64 &&
            sim_output_overlaps(output, (struct sim_byte_range){ material->texture.image.base, 1 }))
            sim_frame_raise(frame, device, SIM_FAULT_SAMPLES_OWN_TARGET, material->first_draw,
                            material->tcw);
    }
    return overlap;
}

static bool prepare(struct job *job, pvrsim_device *device, struct sim_observation *observation)
{
    struct sim_renderer *renderer = job->renderer;
    struct sim_frame *frame = &renderer->frame;
    job->deferred = textures_overlap_output(frame, device, &job->output) ||
                    sim_output_scales_lines(&job->output) ||
                    sim_output_overlaps_itself(&job->output, frame);
    job->in_order = frame->tiles_depend || frame->regions.count < 3;
    if (job->deferred && !ARRAY_RESERVE(&renderer->finished, frame->regions.count))
        return false;
    for (uint32_t i = 0; i < renderer->thread_count; i++)
        if (!sim_tile_prepare(renderer->tiles[i], frame, observation != NULL))
            return false;
    if (renderer->kernels->fast)
        sim_texture_cache_fill(&renderer->cache, device, frame, device->tracker.view32 != NULL);
    return !observation || sim_observation_begin(observation, frame);
}

static void run(struct job *job, struct sim_observation *observation)
{
    struct sim_renderer *renderer = job->renderer;
    if (job->in_order) {
        sim_tile_load(renderer->tiles[0], job->carry);
        render_regions(job, 0);
        sim_tile_save(renderer->tiles[0], job->carry);
    } else {
        sim_workers_run(renderer->workers, render_regions, job);
    }
    if (observation) {
        for (uint32_t i = 0; i < renderer->thread_count; i++)
            sim_observation_add_tile(observation, renderer->tiles[i]);
        sim_observation_end(observation, &renderer->frame);
    }
    find_bump_light(job);
    if (job->deferred)
        sim_output_tiles(&job->output, renderer->finished.items, renderer->frame.regions.count);
}

pvrsim_result sim_render(pvrsim_device *device)
{
    struct sim_renderer *renderer = device->renderer;
    struct sim_frame *frame = &renderer->frame;
    struct sim_observation *observation = device->next_observation;
    device->next_observation = NULL;
    frame->quiet = false;
    pvrsim_result result = sim_frame_build(frame, device, SIM_NO_DRAW);
    if (result != PVRSIM_OK)
        return result;

    struct job job = { .renderer = renderer,
                       .carry = &device->carry,
                       .output = sim_output_describe(device, renderer->kernels) };
    if (!prepare(&job, device, observation)) {
        sim_frame_finish(frame);
        return PVRSIM_ERROR_HOST_MEMORY;
    }
    run(&job, observation);
    sim_frame_finish(frame);

    for (uint32_t i = 0; i < job.output.range_count; i++)
        sim_vram_rendered(device, job.output.ranges[i], job.output.view32 != NULL);
    if (job.met_empty_keep_z)
        sim_frame_raise(frame, device, SIM_FAULT_EMPTY_KEEP_Z, SIM_NO_DRAW, 0);
    device->rendered_since_reset = true;
    device->last_scaler_ctl = SIM_REGISTER(device, SCALER_CTL);
    device->interrupts |= SIM_INTERRUPT_RENDER_DONE;
    return PVRSIM_OK;
}
