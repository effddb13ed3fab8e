/* Programs that drive the chip themselves. */
#include "mistakes.h"

#define REGION_LAST 0x80000000U
#define REGION_KEEP_Z 0x40000000U
#define REGION_NO_WRITE_OUT 0x10000000U
#define NO_LIST 0x80000000U
#define END_OF_OBJECT_LIST 0xF0000000U

/* Offsets in the 32-bit view, above KOS's buffers. */
#define REGIONS 0x300000U
#define OBJECTS 0x3F0000U

static void poke(uint32_t offset, uint32_t word)
{
    ((volatile uint32_t *)PVR_RAM_BASE)[offset / 4] = word;
}

/* KOS renders one scene, which leaves the other registers as a render needs them. */
static void prepare(void)
{
    SCENE(OP, plain(OP));
    wait_for_render();
    PVR_SET(PVR_ISP_TILEMAT_ADDR, REGIONS);
}

static void write_region(uint32_t index, uint32_t control, uint32_t opaque_list)
{
    const uint32_t words[] = { control, opaque_list, NO_LIST, NO_LIST, NO_LIST, NO_LIST };
    for (uint32_t i = 0; i < COUNT_OF(words); i++)
        poke(REGIONS + sizeof words * index + 4 * i, words[i]);
}

#define START_RENDER() PVR_SET(PVR_ISP_START, PVR_ISP_START_GO)

MISTAKE(address_in_place_of_offset, "bad-register", NOTE, "0x5f8030 is a register's address", 0)
{
    BLAME(PVR_SET(wrong ? 0x005F8030 : 0x030, 0x101));
}

MISTAKE(offset_between_registers, "bad-register", ERROR, "offset 0x32", 0)
{
    BLAME(PVR_SET(wrong ? 0x032 : 0x030, 0x101));
}

MISTAKE(offset_past_the_palette, "bad-register", ERROR, "offset 0x2000", 0)
{
    BLAME(PVR_SET(wrong ? 0x2000 : 0x1FFC, 0));
}

MISTAKE(stride_changed_under_a_render, "setting-in-flight", WARNING, "the stride", ALSO_LATE)
{
    pvr_txr_set_stride(32);
    SCENE(OP, textured(OP, STRIDE_565, 32, 32, block_of(RED, 2048)));
    if (!wrong)
        wait_for_render();
    BLAME(pvr_txr_set_stride(64));
}

/* The twin's scene has no fog, so it needs no wait. */
MISTAKE(fog_changed_under_a_render, "setting-in-flight", WARNING, "fog's colour", ALSO_LATE)
{
    pvr_poly_cxt_t *context = plain(OP);
    context->gen.fog_type = wrong ? PVR_FOG_TABLE : PVR_FOG_DISABLE;
    SCENE(OP, context);
    BLAME(pvr_fog_table_color(1, 0.1F, 0.2F, 0.3F));
}

MISTAKE(threshold_changed_under_a_render, "setting-in-flight", WARNING, "threshold", ALSO_LATE)
{
    PVR_SET(0x11C, 128);
    SCENE(PT, plain(PT));
    BLAME(PVR_SET(0x11C, wrong ? 64 : 128));
}

MISTAKE(deeper_mode_after_init, "mode-after-init", ERROR, "overwrites the textures", ALSO_LATE)
{
    BLAME(vid_set_mode(DM_320x240, wrong ? PM_RGB0888 : PM_RGB555));
    SCENE(OP, plain(OP));
}

/* Its bytes would fit. */
MISTAKE(taller_mode_after_init, "mode-after-init", ERROR, "only the tiles of the old", OWN_INIT)
{
    vid_set_mode(DM_320x240, PM_RGB0888);
    pvr_init_defaults();
    vid_mode_t mode = vid_builtin[DM_320x240_VGA];
    mode.height = wrong ? 480 : 240;
    mode.pm = PM_RGB565;
    BLAME(vid_set_mode_ex(&mode));
    SCENE(OP, plain(OP));
}

MISTAKE(narrower_mode_after_init, "mode-after-init", ERROR, "has 320x240 pixels", OWN_INIT)
{
    vid_set_mode(DM_640x480, PM_RGB565);
    pvr_init_defaults();
    BLAME(vid_set_mode(wrong ? DM_320x240 : DM_640x480, PM_RGB555));
    SCENE(OP, plain(OP));
}

MISTAKE(mode_of_576_lines, "bad-tile-grid", ERROR, "576 lines is too tall", OWN_INIT)
{
    vid_mode_t mode = vid_builtin[DM_640x480_VGA];
    mode.height = wrong ? 576 : 480;
    vid_set_mode_ex(&mode);
    BLAME(pvr_init_defaults());
    SCENE(OP, plain(OP));
}

MISTAKE(grid_too_wide, "bad-tile-grid", ERROR, "64 wide", 0)
{
    if (wrong)
        PVR_SET(PVR_TILEMAT_CFG, 7 << 16 | 63);
    begin(OP);
    BLAME(DRAW(plain(OP)));
    pvr_scene_finish();
}

MISTAKE(region_array_without_end, "bad-region-array", ERROR, "no last entry", 0)
{
    prepare();
    write_region(0, REGION_NO_WRITE_OUT, NO_LIST);
    write_region(1, wrong ? 0 : REGION_LAST, NO_LIST);
    BLAME(START_RENDER());
}

MISTAKE(region_array_without_dummy, "bad-region-array", WARNING, "does not start with", 0)
{
    prepare();
    write_region(0, wrong ? 0 : REGION_NO_WRITE_OUT, NO_LIST);
    write_region(1, REGION_LAST | 1 << 2, NO_LIST);
    BLAME(START_RENDER());
}

MISTAKE(empty_region_keeps_depth, "bad-region-array", ERROR, "keeps depth", 0)
{
    prepare();
    write_region(0, REGION_NO_WRITE_OUT, NO_LIST);
    write_region(1, 0, NO_LIST);
    write_region(2, REGION_LAST | (wrong ? REGION_KEEP_Z : 0), NO_LIST);
    BLAME(START_RENDER());
}

MISTAKE(object_list_links_to_itself, "bad-object-list", ERROR, "does not end", 0)
{
    prepare();
    poke(OBJECTS, wrong ? 0xE0000000 | OBJECTS : END_OF_OBJECT_LIST);
    write_region(0, REGION_NO_WRITE_OUT, NO_LIST);
    write_region(1, REGION_LAST, OBJECTS);
    BLAME(START_RENDER());
}

MISTAKE(render_started_inside_a_list, "list-not-finished", ERROR, "not ended", 0)
{
    prepare();
    write_region(0, REGION_NO_WRITE_OUT, NO_LIST);
    write_region(1, REGION_LAST, PVR_GET(PVR_TA_OPB_START));
    PVR_SET(PVR_ISP_VERTBUF_ADDR, PVR_GET(PVR_TA_VERTBUF_START));
    pvr_send_to_ta(compiled(plain(OP)));
    if (!wrong)
        pvr_send_to_ta(words_of(0, 32));
    BLAME(START_RENDER());
}

MISTAKE(list_ended_behind_koss_back, "list-not-finished", ERROR, "not enabled has ended", OWN_INIT)
{
    /* The chip is given bins for a list that KOS does not wait for. */
    pvr_list_t list = wrong ? PT : TR;
    pvr_init_params_t params = stage_params();
    params.opb_sizes[PT] = PVR_BINSIZE_0;
    stage_init(&params);
    PVR_SET(PVR_OPB_CFG, PVR_GET(PVR_OPB_CFG) | 2 << 16);
    pvr_scene_begin();
    if (!wrong)
        pvr_list_begin(list);
    pvr_send_to_ta(compiled(plain(list)));
    if (wrong)
        pvr_send_to_ta(words_of(0, 32));
    BLAME(pvr_scene_finish());
}

MISTAKE(more_passes_than_the_model_holds, "not-supported", ERROR, "drops the rest", 0)
{
    for (uint32_t pass = 1; pass < (wrong ? 17 : 16); pass++)
        BLAME(PVR_SET(0x160, 0x80000000)); /* TA_LIST_CONT */
}

MISTAKE(span_sorter_half_on, "span-sort-hang", ERROR, "SPAN_SORT_CFG", 0)
{
    PVR_SET(PVR_SPANSORT_CFG, wrong ? 0x100 : 0x101);
    BLAME(SCENE(OP, plain(OP)));
}

MISTAKE(sort_cache_of_32, "sort-cache-too-small", ERROR, "below 64", 0)
{
    PVR_SET(PVR_UNK_0098, (wrong ? 32 : 64) << 14 | 0x408);
    BLAME(SCENE(TR, plain(TR)));
}

MISTAKE(scale_changed_between_scenes, "scaler-changed", WARNING, "SCALER_CTL", 0)
{
    if (wrong)
        SCENE(OP, plain(OP));
    PVR_SET(PVR_SCALER_CFG, 0x401);
    BLAME(SCENE(OP, plain(OP)));
}

MISTAKE(reserved_format_patched_in, "inexact-result", WARNING, "format 7", 0)
{
    pvr_poly_hdr_t *header = compiled(textured(OP, LINEAR_565, 32, 32, block_of(WHITE, 2048)));
    header->m3.pixel_mode = wrong ? 7 : 1;
    begin(OP);
    BLAME(pvr_prim(header, sizeof *header));
    QUAD(0);
    pvr_scene_finish();
}

MISTAKE(background_depth_infinite, "bad-vertex", ERROR, "background's depth", 0)
{
    pvr_set_zclip(wrong ? __builtin_inff() : 0.5F);
    pvr_scene_begin();
    BLAME(pvr_scene_finish());
}
