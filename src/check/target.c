/* Scenes that render to a texture. */
#include "check/parts.h"

static void report_refusal(struct checker *checker, const struct event *event, uint32_t site)
{
    uint32_t width = event->scene.width, stride = event->scene.stride;
    if (!event->scene.target && exhaustion_judge_null(checker, site, "the render target"))
        return;
    if (!report_open(checker, RULE_RTT_TARGET_TOO_SMALL, FINDING_ERROR, site, 0))
        return;
    const char *call = call_now(checker);
    if (!event->scene.target)
        report_message(checker, "%s begins no scene, because its target is NULL", call);
    else if (!width || !event->scene.height)
        report_message(checker, "%s begins no scene, because its size is empty", call);
    else if (stride < width)
        report_message(checker,
                       "%s begins no scene, because it renders rows of %u pixels and the "
                       "target's have %u",
                       call, width, stride);
    else
        report_message(checker, "%s begins no scene, because a stride of %u is not a multiple of 4",
                       call, stride);
    report_help(checker, "%s",
                event->scene.screen_size
                    ? "use pvr_scene_begin_rtt(), which takes a size, and check its result"
                    : "give it a stride of at least the width, and check its result");
}

static void judge_room(struct checker *checker, const struct event *event, uint32_t site)
{
    uint32_t offset = event->scene.target % PVRSIM_VRAM_SIZE;
    const struct block *block = blocks_at(checker, offset);
    /* The tile grid keeps the screen's size, and nothing is drawn beyond it. */
    uint32_t screen_rows = (checker->init.height + 31) / 32 * 32;
    uint32_t rows = event->scene.height < screen_rows ? event->scene.height : screen_rows;
    uint32_t width =
        event->scene.width < checker->init.width ? event->scene.width : checker->init.width;
    uint64_t bytes = 2 * ((uint64_t)event->scene.stride * (rows - 1) + width);
    if (block ? block->live && offset + bytes <= block_end(block)
              : !blocks_in_heap(checker, offset))
        return;
    if (!report_open(checker, RULE_RTT_TARGET_TOO_SMALL, FINDING_ERROR, site, subject_of(block)))
        return;
    report_about(checker, FINDING_NONE, offset);
    if (!block)
        report_message(checker, "the render target at 0x%06x is in no block", offset);
    else if (!block->live)
        report_message(checker, "the render target, %s, has been freed",
                       describe_block(block).text);
    else
        report_message(checker,
                       "the scene renders %u rows with a stride of %u, which is %llu bytes "
                       "past the end of %s",
                       rows, event->scene.stride,
                       (unsigned long long)(offset + bytes - block_end(block)),
                       describe_block(block).text);
    if (block)
        blocks_note_life(checker, block);
    report_help(checker, "allocate %llu bytes%s", 2ULL * event->scene.stride * rows,
                event->scene.screen_size
                    ? ", or use pvr_scene_begin_rtt(); this call always renders a whole screen"
                    : ", which is stride x height x 2");
}

void target_judge(struct checker *checker, const struct event *event)
{
    uint32_t site = site_now(checker);
    if (event->scene.refused) {
        report_refusal(checker, event, site);
    } else if (checker->init.bytes_per_pixel > 2) {
        if (REPORT(checker, RTT_FORMAT_MISMATCH, ERROR, site,
                   "the video mode has %u bytes a pixel, but KallistiOS spaces a render target's "
                   "rows for 2, and no texture format can read the result",
                   checker->init.bytes_per_pixel))
            report_help(checker, "use a PM_RGB565 video mode");
    } else if (blocks_is_main_memory(checker, event->scene.target)) {
        if (REPORT(checker, NOT_A_TEXTURE_ADDRESS, ERROR, site,
                   "the render target is in main memory, so unrelated video memory is overwritten"))
            report_help(checker, "render to a block from pvr_mem_malloc()");
    } else {
        judge_room(checker, event, site);
    }
}

static void judge_erasure(struct checker *checker, uint32_t offset, uint32_t site)
{
    const struct writer *earlier = writes_writer_at(checker, offset);
    if (!earlier || earlier->kind != WRITER_RENDER || earlier->offset != offset ||
        earlier->sampled || earlier->frame != checker->frame ||
        !checker->observation->background_pixels ||
        !REPORT(checker, RTT_NOT_PRESERVED, NOTE, site,
                "this scene starts from the background colour, and erases a picture at 0x%06x that "
                "nothing has sampled",
                offset))
        return;
    report_about(checker, FINDING_NONE, offset);
    report_note(checker, earlier->site, "that picture was rendered here");
    report_help(checker, "alternate between two targets, and draw the old one into the new one "
                         "first");
}

void target_rendered(struct checker *checker)
{
    pvrsim_surface target = pvrsim_device_render_target(checker->device);
    if (!(target.address & PVRSIM_VIEW_64) || !target.height)
        return;
    uint32_t offset = target.address % PVRSIM_VRAM_SIZE, end = offset;
    uint32_t site = checker->pass.scene ? checker->pass.target_site : site_now(checker);
    judge_erasure(checker, offset, site);

    bool narrow = target.pack_mode < PVRSIM_PACK_RGB888;
    uint32_t row_bytes = target.width * (narrow ? 2 : 4);
    for (uint32_t row = offset, y = 0; y < target.height && row < PVRSIM_VRAM_SIZE;
         y++, row += target.pitch) {
        end = row + row_bytes < PVRSIM_VRAM_SIZE ? row + row_bytes : PVRSIM_VRAM_SIZE;
        bits_set_range(checker->writes.written, row / 2, end / 2);
    }
    static const enum texel_format formats[] = { TEXEL_ARGB1555, TEXEL_RGB565, TEXEL_ARGB4444,
                                                 TEXEL_ARGB1555 };
    writes_record(checker, &(struct writer){
                               .kind = WRITER_RENDER,
                               .site = site,
                               .layout_known = narrow,
                               .offset = offset,
                               .size = end - offset,
                               .layout = { .format = formats[narrow ? target.pack_mode : 0],
                                           .linear = true,
                                           .pitch = target.pitch / 2 },
                               .frame = checker->frame,
                           });
}
