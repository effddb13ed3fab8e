#include "check/buffers.h"

#include "check/describe.h"
#include "pvr_sim/scan_out.h"
#include "pvr_sim/surface.h"

#define BACKGROUND_BYTES 60U
#define TILE_PIXELS 32U

static void judge_vertices(struct buffers *buffers, const struct sim_usage *usage)
{
    struct report *report = buffers->memory->report;
    uint64_t needed =
        (uint64_t)usage->vertex_bytes + (buffers->memory->running ? BACKGROUND_BYTES : 0);
    uint32_t capacity = usage->vertex_capacity;
    if (needed > capacity) {
        if (!REPORT(report, VERTEX_BUFFER_OVERFLOW, ERROR,
                    buffers->vertices_full ? buffers->vertices_full_site : report_site(report),
                    "the scene needs %llu bytes of vertex buffer and has %u, so %s",
                    (unsigned long long)needed, capacity,
                    buffers->vertices_full
                        ? "what is sent from here on is lost and a console may hang"
                        : "the background overwrites the tiles' lists"))
            return;
    } else if (10 * needed <= 9 * (uint64_t)capacity ||
               !REPORT(report, VERTEX_BUFFER_OVERFLOW, NOTE, report_site(report),
                       "the scene takes %llu of the vertex buffer's %u bytes",
                       (unsigned long long)needed, capacity)) {
        return;
    }
    report_note(report, buffers->memory->init_site, "the buffer was sized here");
    report_help(report, "raise vertex_buf_size, which is reserved twice; or send longer strips, "
                        "or cull before sending");
}

static void report_lists(struct buffers *buffers, const struct sim_usage *usage)
{
    struct report *report = buffers->memory->report;
    struct {
        uint32_t list, x, y, entries;
    } busiest = { 0 };
    uint32_t first_blocks = 0, tiles = usage->tiles_across * usage->tiles_down;
    for (uint32_t list = 0; list < SIM_LIST_COUNT; list++) {
        first_blocks += 4 * buffers->memory->layout.bin_words[list] * tiles;
        for (uint32_t tile = 0; tile < tiles; tile++) {
            uint32_t x = tile % usage->tiles_across, y = tile / usage->tiles_across;
            uint32_t entries =
                sim_scene_tile_entries(sim_device_scene(buffers->memory->device), list, x, y);
            if (entries > busiest.entries)
                busiest = (__typeof__(busiest)){ list, x, y, entries };
        }
    }
    report_message(report,
                   "the tiles' lists need %u spare bytes and have %u; the busiest is the %s list "
                   "of the tile at (%u, %u), with %u entries",
                   usage->pool_bytes, usage->pool_capacity, sim_list_name(busiest.list),
                   32 * busiest.x, 32 * busiest.y, busiest.entries);
    report_note(report, buffers->memory->init_site, "opb_overflow_count was set to %u here",
                buffers->memory->layout.overflow_count);
    /* The chip calls the pool full two blocks before it is. */
    report_help(report, "raise opb_overflow_count to %u, or raise opb_sizes[%s]",
                first_blocks ? (usage->pool_bytes + 256) / first_blocks + 1 : 1,
                describe_list_constant(busiest.list));
}

void buffers_judge(struct buffers *buffers)
{
    struct report *report = buffers->memory->report;
    if (buffers->judged)
        return;
    buffers->judged = true;
    struct sim_usage usage = sim_scene_usage(sim_device_scene(buffers->memory->device));
    if (usage.vertex_bytes)
        judge_vertices(buffers, &usage);
    if (buffers->lists_full && report_open(report, RULE_OBJECT_LIST_OVERFLOW, FINDING_ERROR,
                                           buffers->lists_full_site, NO_SUBJECT))
        report_lists(buffers, &usage);
}

bool buffers_take_fault(struct buffers *buffers, const struct sim_fault *fault)
{
    if (fault->kind == SIM_FAULT_VERTEX_BUFFER_FULL && !buffers->vertices_full) {
        buffers->vertices_full = true;
        buffers->vertices_full_site = fault->origin;
    } else if (fault->kind == SIM_FAULT_OBJECT_LISTS_FULL && !buffers->lists_full) {
        buffers->lists_full = true;
        buffers->lists_full_site = fault->origin;
    }
    return fault->kind == SIM_FAULT_VERTEX_BUFFER_FULL ||
           fault->kind == SIM_FAULT_OBJECT_LISTS_FULL;
}

/* The count of rows wraps round in its register, so the device sees only what follows from that. */
void buffers_judge_height(const struct memory *memory)
{
    struct report *report = memory->report;
    bool too_tall = memory->layout.height > SIM_GRID_HEIGHT * TILE_PIXELS;
    report_silence(report, SILENCE_MODE_TOO_TALL, false);
    if (too_tall && REPORT(report, BAD_TILE_GRID, ERROR, memory->init_site,
                           "a video mode of %u lines is too tall for the tile accelerator, so "
                           "tiles lose their geometry",
                           memory->layout.height))
        report_help(report, "use a mode of at most 480 lines");
    report_silence(report, SILENCE_MODE_TOO_TALL, too_tall);
}

void buffers_judge_mode(const struct memory *memory, uint32_t site)
{
    const struct driver_layout *layout = &memory->layout;
    pvrsim_surface target = pvrsim_device_render_target(memory->device);
    if (!target.height || target.address % (PVRSIM_VRAM_SIZE / 2) != layout->frame_buffer ||
        target.address & PVRSIM_VIEW_64)
        return;
    uint32_t row_bytes = target.width * sim_pack_bytes(target.pack_mode);
    uint32_t bytes = target.pitch * (target.height - 1) + row_bytes,
             room = layout->end - layout->frame_buffer;
    /* KOS goes on rendering at the old size, so the new one shows only in what is scanned out. */
    pvrsim_surface shown = sim_scan_out(memory->device).surface;
    bool covered = shown.pitch == target.pitch && shown.height <= layout->height;
    if ((bytes <= room && covered) ||
        !report_open(memory->report, RULE_MODE_AFTER_INIT, FINDING_ERROR, site, NO_SUBJECT))
        return;
    if (bytes > room)
        report_message(memory->report,
                       "in this video mode a render writes %u bytes to a frame buffer of %u, and "
                       "so overwrites the textures behind it",
                       bytes, room);
    else
        report_message(memory->report,
                       "this video mode has %ux%u pixels, but scenes still cover only the tiles of "
                       "the old one",
                       shown.width, shown.height);
    report_note(memory->report, memory->init_site,
                "the buffers were laid out here, for %ux%u pixels of %u bytes", layout->width,
                layout->height, layout->bytes_per_pixel);
    report_help(memory->report,
                "call pvr_shutdown() before vid_set_mode(), and pvr_init() after it");
}
