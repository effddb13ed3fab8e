#include "kos/pvr/layout.h"

#include "kos/report.h"

#define REGION_PADDING 72U
#define REGION_WORDS 6U
#define NO_LIST SIM_MASK(REGION_LIST_EMPTY)
#define MAX_TILES_DOWN 32U

static uint64_t align_buffer(uint64_t offset)
{
    return (offset + 127) / 128 * 128;
}

static uint32_t bin_words(const pvr_init_params_t *params, uint32_t list)
{
    int words = params->opb_sizes[list];
    if (words == 0 || words == 8 || words == 16 || words == 32)
        return words;
    report_bad_call("opb_sizes[%u] is %d, where KOS asserts; use 0, 8, 16 or 32", list, words);
    return 16;
}

bool layout_plan(struct layout *layout, const pvr_init_params_t *params, const vid_mode_t *mode)
{
    *layout = (struct layout){
        .regions = { .vertex_buffer_size = params->vertex_buf_size,
                     .overflow_count = params->opb_overflow_count,
                     .width = mode->width,
                     .height = mode->height,
                     .bytes_per_pixel = vid_pmode_bpp[mode->pm & 3] },
        .tiles_across = mode->width / LAYOUT_TILE * (params->fsaa_enabled ? 2 : 1),
        .tiles_down = (mode->height + LAYOUT_TILE - 1) / LAYOUT_TILE,
    };
    struct driver_layout *regions = &layout->regions;
    uint32_t tiles = layout->tiles_across * layout->tiles_down;
    for (uint32_t list = 0; list < SIM_LIST_COUNT; list++) {
        regions->bin_words[list] = bin_words(params, list);
        layout->first_bytes += 4 * regions->bin_words[list] * tiles;
        if (regions->bin_words[list])
            layout->lists |= 1U << list;
    }

    uint64_t object_lists = align_buffer(regions->vertex_buffer_size);
    uint64_t list_bytes = layout->first_bytes * (UINT64_C(1) + regions->overflow_count);
    uint64_t region_array = align_buffer(object_lists + list_bytes) + REGION_PADDING;
    uint64_t frame_buffer = align_buffer(region_array + 4 * REGION_WORDS * (tiles + 1));
    uint64_t end = align_buffer(frame_buffer + (uint64_t)mode->width * layout->tiles_down *
                                                   LAYOUT_TILE * regions->bytes_per_pixel);
    if (end > LAYOUT_SET_BYTES || !tiles || layout->tiles_down > MAX_TILES_DOWN) {
        report_bad_call("pvr_init() cannot fit a %dx%d screen, a vertex_buf_size of %d and an "
                        "opb_overflow_count of %d in a 4 MB bank; KOS does not check",
                        mode->width, mode->height, params->vertex_buf_size,
                        params->opb_overflow_count);
        return false;
    }
    regions->object_lists = object_lists;
    regions->region_array = region_array;
    regions->frame_buffer = frame_buffer;
    regions->end = end;
    regions->heap_base = 2 * end;
    return true;
}

void layout_write(uint32_t offset, const void *bytes, size_t size)
{
    offset %= PVR_RAM_SIZE;
    struct upload upload = {
        .transfer = TRANSFER_DRIVER,
        .destination = PVR_RAM_BASE + offset,
        .requested = size,
    };
    machine_copy(native_machine(), &upload, BUS_VRAM32 + offset, bytes, size);
}

static void describe_tile(const struct layout *layout, uint32_t set, uint32_t x, uint32_t y,
                          uint32_t entry[REGION_WORDS])
{
    entry[0] = SIM_PUT(REGION_TILE_X, x) | SIM_PUT(REGION_TILE_Y, y);
    uint32_t first_block = set * LAYOUT_SET_BYTES + layout->regions.object_lists;
    for (uint32_t list = 0; list < SIM_LIST_COUNT; list++) {
        uint32_t block = 4 * layout->regions.bin_words[list];
        entry[1 + list] = block ? first_block + block * (y * layout->tiles_across + x) : NO_LIST;
        first_block += block * layout->tiles_across * layout->tiles_down;
    }
}

void layout_write_region_array(const struct layout *layout, uint32_t set, bool presort)
{
    static const uint32_t dummy[] = {
        SIM_MASK(REGION_NO_WRITE_OUT), NO_LIST, NO_LIST, NO_LIST, NO_LIST, NO_LIST
    };
    uint32_t offset = set * LAYOUT_SET_BYTES + layout->regions.region_array;
    layout_write(offset, dummy, sizeof dummy);
    offset += sizeof dummy;

    for (uint32_t x = 0; x < layout->tiles_across; x++) {
        uint32_t column[MAX_TILES_DOWN][REGION_WORDS];
        for (uint32_t y = 0; y < layout->tiles_down; y++) {
            describe_tile(layout, set, x, y, column[y]);
            if (presort)
                column[y][0] |= SIM_MASK(REGION_PRE_SORT);
            if (x + 1 == layout->tiles_across && y + 1 == layout->tiles_down)
                column[y][0] |= SIM_MASK(REGION_LAST);
        }
        layout_write(offset, column, layout->tiles_down * sizeof column[0]);
        offset += layout->tiles_down * sizeof column[0];
    }
}

void layout_begin_pass(const struct layout *layout, uint32_t set)
{
    const struct driver_layout *regions = &layout->regions;
    uint32_t base = set * LAYOUT_SET_BYTES;
    uint32_t pool = base + regions->object_lists + layout->first_bytes;
    uint32_t block_sizes = 0;
    for (uint32_t list = 0; list < SIM_LIST_COUNT; list++)
        block_sizes |= (uint32_t)__builtin_ffs(regions->bin_words[list] / 8) << 4 * list;

    chip_write(PVRSIM_REG_TA_ISP_BASE, base);
    chip_write(PVRSIM_REG_TA_ISP_LIMIT, base + regions->vertex_buffer_size);
    chip_write(PVRSIM_REG_TA_OL_BASE, base + regions->object_lists);
    chip_write(PVRSIM_REG_TA_NEXT_OPB_INIT, pool);
    chip_write(PVRSIM_REG_TA_OL_LIMIT, pool + layout->first_bytes * regions->overflow_count);
    chip_write(PVRSIM_REG_TA_GLOB_TILE_CLIP,
               (layout->tiles_down - 1) << 16 | (layout->tiles_across - 1));
    chip_write(PVRSIM_REG_TA_ALLOC_CTRL, block_sizes);
    chip_write(PVRSIM_REG_TA_LIST_INIT, PVR_TA_INIT_GO);
}
