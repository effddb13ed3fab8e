#include "check/targets.h"

#include "check/describe.h"

static void report_refusal(const struct memory *memory, const struct event *event, uint32_t site)
{
    uint32_t width = event->scene.width, stride = event->scene.stride;
    if (!event->scene.target && memory_judge_null(memory, site, "the render target"))
        return;
    if (!report_open(memory->report, RULE_RTT_TARGET_TOO_SMALL, FINDING_ERROR, site, NO_SUBJECT))
        return;
    const char *call = report_call(memory->report);
    if (!event->scene.target)
        report_message(memory->report, "%s begins no scene, because its target is NULL", call);
    else if (!width || !event->scene.height)
        report_message(memory->report, "%s begins no scene, because its size is empty", call);
    else if (stride < width)
        report_message(memory->report,
                       "%s begins no scene, because it renders rows of %u pixels and the "
                       "target's have %u",
                       call, width, stride);
    else
        report_message(memory->report,
                       "%s begins no scene, because a stride of %u is not a multiple of 4", call,
                       stride);
    report_help(memory->report, "%s",
                event->scene.screen_size
                    ? "use pvr_scene_begin_rtt(), which takes a size, and check its result"
                    : "give it a stride of at least the width, and check its result");
}

/* The tile grid keeps the screen's size, and nothing is drawn beyond it. */
static uint32_t rows_of(const struct memory *memory, const struct event *event)
{
    uint32_t screen_rows = (memory->layout.height + 31) / 32 * 32;
    return event->scene.height < screen_rows ? event->scene.height : screen_rows;
}

static uint64_t bytes_of(const struct memory *memory, const struct event *event)
{
    uint32_t width =
        event->scene.width < memory->layout.width ? event->scene.width : memory->layout.width;
    return 2 * ((uint64_t)event->scene.stride * (rows_of(memory, event) - 1) + width);
}

static void judge_room(const struct memory *memory, const struct event *event, uint32_t site)
{
    uint32_t offset = event->scene.target % PVRSIM_VRAM_SIZE;
    const struct block *block = memory_block_at(memory, offset);
    uint32_t rows = rows_of(memory, event);
    uint64_t bytes = bytes_of(memory, event);
    if (block ? block->live && offset + bytes <= block_end(block) : !memory_in_heap(memory, offset))
        return;
    if (!report_open(memory->report, RULE_RTT_TARGET_TOO_SMALL, FINDING_ERROR, site,
                     subject_of_block(block)))
        return;
    report_about(memory->report, FINDING_NONE, offset);
    if (!block)
        report_message(memory->report, "the render target at 0x%06x is in no block", offset);
    else if (!block->live)
        report_message(memory->report, "the render target, %s, has been freed",
                       describe_block(block).text);
    else
        report_message(memory->report,
                       "the scene renders %u rows with a stride of %u, which is %llu bytes "
                       "past the end of %s",
                       rows, event->scene.stride,
                       (unsigned long long)(offset + bytes - block_end(block)),
                       describe_block(block).text);
    if (block)
        note_life(memory->report, block);
    report_help(memory->report, "allocate %llu bytes%s", 2ULL * event->scene.stride * rows,
                event->scene.screen_size
                    ? ", or use pvr_scene_begin_rtt(); this call always renders a whole screen"
                    : ", which is stride x height x 2");
}

static void judge_target(const struct memory *memory, const struct event *event)
{
    uint32_t site = report_site(memory->report);
    if (event->scene.refused) {
        report_refusal(memory, event, site);
    } else if (memory->layout.bytes_per_pixel > 2) {
        if (REPORT(memory->report, RTT_FORMAT_MISMATCH, ERROR, site,
                   "the video mode has %u bytes a pixel, but KallistiOS spaces a render target's "
                   "rows for 2, and no texture format can read the result",
                   memory->layout.bytes_per_pixel))
            report_help(memory->report, "use a PM_RGB565 video mode");
    } else if (memory_is_main(memory, event->scene.target)) {
        if (REPORT(memory->report, NOT_A_TEXTURE_ADDRESS, ERROR, site,
                   "the render target is in main memory, so unrelated video memory is overwritten"))
            report_help(memory->report, "render to a block from pvr_mem_malloc()");
    } else {
        judge_room(memory, event, site);
    }
}

void targets_begin_scene(struct targets *targets, const struct event *event)
{
    const struct memory *memory = targets->memory;
    if (event->scene.to_texture)
        judge_target(memory, event);
    if (event->scene.refused)
        return;
    uint32_t offset = event->scene.target % PVRSIM_VRAM_SIZE;
    uint64_t end = event->scene.to_texture ? offset + bytes_of(memory, event) : offset;
    targets->open = (struct target){ 0, report_site(memory->report), offset,
                                     end < PVRSIM_VRAM_SIZE ? end : PVRSIM_VRAM_SIZE };
}

static void watch_flights(const struct targets *targets, bool watched)
{
    const struct checker_host *host = targets->memory->host;
    for (size_t i = 0; i < MAX_FLIGHTS; i++) {
        const struct target *target = &targets->in_flight[i];
        if (target->scene)
            host->watch_loads(host->user, target->offset, target->end - target->offset, watched);
    }
}

void targets_finish_scene(struct targets *targets, uint32_t scene)
{
    watch_flights(targets, false);
    targets->open.scene = scene;
    targets->in_flight[scene % MAX_FLIGHTS] = targets->open;
    watch_flights(targets, true);
}

void targets_end_flight(struct targets *targets, uint32_t scene)
{
    /* The two may share pages. */
    watch_flights(targets, false);
    for (size_t i = 0; i < MAX_FLIGHTS; i++)
        if (targets->in_flight[i].scene <= scene)
            targets->in_flight[i].scene = 0;
    watch_flights(targets, true);
}

void targets_judge_read(const struct targets *targets, uint32_t address, size_t size)
{
    struct report *report = targets->memory->report;
    uint32_t offset = address % PVRSIM_VRAM_SIZE;
    for (size_t i = 0; address & PVRSIM_VIEW_64 && size && i < MAX_FLIGHTS; i++) {
        const struct target *target = &targets->in_flight[i];
        if (!target->scene || target->offset == target->end || offset >= target->end ||
            offset + size <= target->offset)
            continue;
        const struct block *block = memory_block_at(targets->memory, target->offset);
        if (!report_open_once(report, RULE_READ_IN_FLIGHT, FINDING_WARNING, report_site(report),
                              subject_of_block(block)))
            continue;
        report_message(report,
                       "%s is read while a console may still be rendering to it, so the old texels "
                       "may come back",
                       block ? describe_block(block).text : "a render target");
        report_about(report, FINDING_NONE, target->offset);
        report_note(report, target->site, "that scene was begun here");
        report_help(report, HOW_TO_WAIT);
    }
}

static void judge_erasure(const struct memory *memory, uint32_t offset, uint32_t site)
{
    const struct writer *earlier = memory_writer_at(memory, offset);
    if (!earlier || earlier->kind != WRITER_RENDER || earlier->upload.offset != offset ||
        earlier->sampled || earlier->upload.frame != report_frame(memory->report) ||
        !REPORT(memory->report, RTT_NOT_PRESERVED, NOTE, site,
                "this scene starts from the background colour, and erases a picture at 0x%06x that "
                "nothing has sampled",
                offset))
        return;
    report_about(memory->report, FINDING_NONE, offset);
    report_note(memory->report, earlier->upload.site, "that picture was rendered here");
    report_help(memory->report,
                "alternate between two targets, and draw the old one into the new one "
                "first");
}

void targets_rendered(struct memory *memory, uint32_t site, bool shows_background)
{
    static const enum texel_format formats[] = { TEXEL_ARGB1555, TEXEL_RGB565, TEXEL_ARGB4444,
                                                 TEXEL_ARGB1555 };
    pvrsim_surface target = pvrsim_device_render_target(memory->device);
    if (!(target.address & PVRSIM_VIEW_64) || !target.height)
        return;
    uint32_t offset = target.address % PVRSIM_VRAM_SIZE;
    if (shows_background)
        judge_erasure(memory, offset, site);

    bool narrow = target.pack_mode < PVRSIM_PACK_RGB888;
    struct upload picture = {
        .offset = offset,
        .size = written_render(&memory->written, &target) - offset,
        .site = site,
        .frame = report_frame(memory->report),
        .layout_known = narrow,
        .layout = { .format = formats[narrow ? target.pack_mode : 0],
                    .linear = true,
                    .pitch = target.pitch / 2 },
    };
    memory_set_writer(memory, offset, picture.size,
                      &(struct writer){ .kind = WRITER_RENDER, .upload = picture });
}
