/* Lists, packets and vertices. */
#include "mistakes.h"

#include <math.h>

#define QUAD_BYTES 76 /* untextured, as the TA stores it */

static void init_with_vertex_bytes(int bytes)
{
    pvr_init_params_t params = stage_params();
    params.vertex_buf_size = bytes;
    stage_init(&params);
}

static void send_clip(uint32_t last_tile)
{
    pvr_poly_hdr_t clip = { .cmd = PVR_CMD_USERCLIP };
    clip.end_x = clip.end_y = last_tile;
    pvr_prim(&clip, sizeof clip);
}

static pvr_poly_cxt_t *clipped(void)
{
    pvr_poly_cxt_t *context = plain(OP);
    context->gen.clip_mode = PVR_USERCLIP_INSIDE;
    return context;
}

static const pvr_sprite_col_t sprite = {
    .flags = PVR_CMD_VERTEX_EOL, .ay = 32, .az = 1, .bz = 1, .cx = 32, .cz = 1, .dx = 32, .dy = 32
};

static const pvr_sprite_hdr_t *sprite_header(pvr_list_t list)
{
    static pvr_sprite_hdr_t header;
    pvr_sprite_cxt_t context;
    pvr_sprite_cxt_col(&context, list);
    pvr_sprite_compile(&header, &context);
    header.argb = 0xFFFFFFFF;
    return &header;
}

static const pvr_modifier_vol_t volume = {
    .flags = PVR_CMD_VERTEX_EOL, .az = 2, .bx = 32, .bz = 2, .cy = 32, .cz = 2
};

MISTAKE(too_many_vertices, "vertex-buffer-overflow", ERROR,
        "needs 7660 bytes of vertex buffer and has 4096", OWN_INIT | ALSO_LATE)
{
    init_with_vertex_bytes(wrong ? 4096 : 16384);
    begin(OP);
    SEND(plain(OP));
    for (int i = 0; i < 100; i++)
        BLAME(QUAD(.x = 3.0F * i, .width = 2));
    pvr_scene_finish();
}

MISTAKE(no_room_for_background, "vertex-buffer-overflow", ERROR, "the background", OWN_INIT)
{
    init_with_vertex_bytes(wrong ? 32 * QUAD_BYTES : 4096);
    begin(OP);
    SEND(plain(OP));
    for (int i = 0; i < 32; i++)
        QUAD(.x = 3.0F * i, .width = 2);
    BLAME(pvr_scene_finish());
}

MISTAKE(vertex_buffer_nearly_full, "vertex-buffer-overflow", NOTE, "takes 3708 of", OWN_INIT)
{
    init_with_vertex_bytes(4096);
    begin(OP);
    SEND(plain(OP));
    for (int i = 0; i < (wrong ? 48 : 47); i++)
        QUAD(.x = 3.0F * i, .width = 2);
    BLAME(pvr_scene_finish());
}

MISTAKE(buffered_list_outgrows_its_half, "vertex-buffer-overflow", ERROR, "the 512 bytes", OWN_INIT)
{
    static alignas(32) uint8_t buffer[2048];
    pvr_init_params_t params = stage_params();
    params.dma_enabled = true;
    stage_init(&params);
    pvr_set_vertbuf(OP, buffer, wrong ? 1024 : 2048);
    begin(OP);
    SEND(plain(OP));
    for (int i = 0; i < 6; i++)
        BLAME(QUAD(.x = 32.0F * i));
    pvr_scene_finish();
}

MISTAKE(no_overflow_blocks, "object-list-overflow", ERROR, "tile at (64, 32), with 20", OWN_INIT)
{
    pvr_init_params_t params = stage_params();
    params.opb_overflow_count = wrong ? 0 : 1;
    stage_init(&params);
    begin(OP);
    SEND(plain(OP));
    for (int i = 0; i < 20; i++)
        BLAME(QUAD(.x = 70, .y = 40, .z = 1.0F + i, .width = 8, .height = 8));
    pvr_scene_finish();
}

MISTAKE(punch_through_with_defaults, "list-not-enabled", ERROR, "punch-through",
        OWN_INIT | ALSO_LATE)
{
    if (wrong)
        pvr_init_defaults();
    else
        stage_init(NULL);
    SCENE(OP, plain(OP));
    pvr_scene_begin();
    BLAME(pvr_list_begin(PT));
    DRAW(plain(PT));
    pvr_scene_finish();
}

MISTAKE(first_header_of_other_list, "list-mismatch", ERROR, "for PVR_LIST_OP_POLY", ALSO_LATE)
{
    SCENE(OP, plain(OP));
    begin(TR);
    BLAME(SEND(plain(wrong ? OP : TR)));
    QUAD(0);
    pvr_scene_finish();
}

MISTAKE(first_header_of_closed_list, "list-mismatch", ERROR, "first header of the translucent", 0)
{
    begin(OP);
    DRAW(plain(OP));
    pvr_list_begin(TR);
    BLAME(SEND(plain(wrong ? OP : TR)));
    QUAD(.z = 2);
    pvr_scene_finish();
}

MISTAKE(unused_header_opens_other_list, "list-mismatch", ERROR, "first header", 0)
{
    begin(TR);
    BLAME(SEND(plain(wrong ? OP : TR)));
    DRAW(plain(TR));
    pvr_scene_finish();
}

MISTAKE(later_header_of_other_list, "list-mismatch", WARNING, "join the list that is open", 0)
{
    begin(TR);
    DRAW(plain(TR));
    BLAME(SEND(plain(wrong ? OP : TR)));
    QUAD(.x = 32);
    pvr_scene_finish();
}

MISTAKE(list_begun_again, "list-reopened", ERROR, "opaque list is begun again", 0)
{
    begin(OP);
    DRAW(plain(OP));
    pvr_list_begin(TR);
    BLAME(pvr_list_begin(wrong ? OP : PT));
    SEND(plain(wrong ? OP : PT));
    QUAD(.x = 32);
    pvr_scene_finish();
}

MISTAKE(direct_list_begun_again_with_buffering, "list-reopened", ERROR, "a second time", OWN_INIT)
{
    pvr_init_params_t params = stage_params();
    params.dma_enabled = true;
    stage_init(&params);
    begin(OP);
    DRAW(plain(OP));
    pvr_list_finish();
    BLAME(pvr_list_begin(wrong ? OP : TR));
    SEND(plain(wrong ? OP : TR));
    QUAD(.x = 32);
    pvr_scene_finish();
}

MISTAKE(last_vertex_not_flagged, "unterminated-strip", ERROR, "no last vertex", ALSO_LATE)
{
    pvr_vertex_t *corners = corners_of((struct quad){ 0 });
    corners[3].flags = wrong ? PVR_CMD_VERTEX : PVR_CMD_VERTEX_EOL;
    begin(OP);
    SEND(plain(OP));
    BLAME(pvr_prim(corners, sizeof *corners));
    pvr_prim(corners + 1, 3 * sizeof *corners);
    pvr_scene_finish();
}

MISTAKE(strip_of_two, "unterminated-strip", ERROR, "after two vertices", 0)
{
    const pvr_vertex_t *corners = corners_of((struct quad){ 0 });
    begin(OP);
    DRAW(plain(OP));
    BLAME(pvr_prim(corners + (wrong ? 2 : 1), (wrong ? 2 : 3) * sizeof *corners));
    pvr_scene_finish();
}

MISTAKE(clip_inside_strip, "unterminated-strip", WARNING, "inside a strip", 0)
{
    pvr_poly_hdr_t clip = { .cmd = PVR_CMD_USERCLIP };
    const pvr_vertex_t *corners = corners_of((struct quad){ 0 });
    size_t before = wrong ? 2 : 4;
    begin(OP);
    SEND(plain(OP));
    pvr_prim(corners, before * sizeof *corners);
    BLAME(pvr_prim(&clip, sizeof clip));
    pvr_prim(corners + before, (4 - before) * sizeof *corners);
    pvr_scene_finish();
}

MISTAKE(prim_outside_list, "malformed-stream", ERROR, "no list open", 0)
{
    pvr_scene_begin();
    if (!wrong)
        pvr_list_begin(OP);
    BLAME(DRAW(plain(OP)));
    pvr_scene_finish();
}

MISTAKE(header_of_earlier_list_relied_on, "malformed-stream", ERROR, "before any header", 0)
{
    begin(OP);
    DRAW(plain(OP));
    pvr_list_begin(TR);
    if (!wrong)
        SEND(plain(TR));
    BLAME(QUAD(.x = 32));
    pvr_scene_finish();
}

MISTAKE(undefined_command, "malformed-stream", ERROR, "undefined command", 0)
{
    pvr_vertex_t *corners = corners_of((struct quad){ 0 });
    corners[0].flags = wrong ? 0xC0000000 : PVR_CMD_VERTEX;
    begin(OP);
    SEND(plain(OP));
    BLAME(pvr_prim(corners, 4 * sizeof *corners));
    pvr_scene_finish();
}

MISTAKE(vertex_flags_left_zero, "malformed-stream", ERROR, "no vertex command", 0)
{
    pvr_vertex_t *corners = corners_of((struct quad){ 0 });
    corners[1].flags = wrong ? 0 : PVR_CMD_VERTEX;
    begin(OP);
    SEND(plain(OP));
    BLAME(pvr_prim(corners, 4 * sizeof *corners));
    pvr_scene_finish();
}

MISTAKE(polygon_vertices_under_sprite_header, "malformed-stream", ERROR, "half as long", 0)
{
    begin(OP);
    pvr_prim(sprite_header(OP), 32);
    BLAME(wrong ? QUAD(0) : pvr_prim(&sprite, sizeof sprite));
    pvr_scene_finish();
}

MISTAKE(sprite_under_polygon_header, "malformed-stream", ERROR, "longer than its header", 0)
{
    pvr_sprite_col_t lower = sprite;
    lower.by = lower.cy = 8;
    begin(OP);
    pvr_prim(wrong ? compiled(plain(OP)) : sprite_header(OP), 32);
    BLAME(pvr_prim(&lower, sizeof lower));
    pvr_scene_finish();
}

MISTAKE(sprite_in_modifier_list, "malformed-stream", ERROR, "modifier list", 0)
{
    pvr_list_t list = wrong ? PVR_LIST_OP_MOD : OP;
    begin(list);
    pvr_prim(sprite_header(list), 32);
    BLAME(pvr_prim(&sprite, sizeof sprite));
    pvr_scene_finish();
}

MISTAKE(stray_end_of_list, "malformed-stream", ERROR, "no list open", 0)
{
    begin(OP);
    DRAW(plain(OP));
    pvr_list_finish();
    if (wrong)
        BLAME(pvr_send_to_ta(words_of(0, 32)));
    pvr_scene_finish();
}

MISTAKE(volume_never_closed, "malformed-stream", WARNING, "still open", 0)
{
    pvr_mod_hdr_t header;
    pvr_mod_compile(&header, PVR_LIST_OP_MOD,
                    wrong ? PVR_MODIFIER_OTHER_POLY : PVR_MODIFIER_INCLUDE_LAST_POLY,
                    PVR_CULLING_NONE);
    begin(PVR_LIST_OP_MOD);
    pvr_prim(&header, sizeof header);
    pvr_prim(&volume, sizeof volume);
    BLAME(pvr_list_finish());
    pvr_scene_finish();
}

MISTAKE(closing_triangle_without_its_bit, "malformed-stream", WARNING, "bit 6", 0)
{
    pvr_mod_hdr_t header;
    pvr_mod_compile(&header, PVR_LIST_OP_MOD, PVR_MODIFIER_INCLUDE_LAST_POLY, PVR_CULLING_NONE);
    header.cmd &= wrong ? ~PVR_TA_CMD_MODIFIERMODE : ~0U;
    begin(PVR_LIST_OP_MOD);
    pvr_prim(&header, sizeof header);
    BLAME(pvr_prim(&volume, sizeof volume));
    pvr_scene_finish();
}

MISTAKE(position_not_a_number, "bad-vertex", ERROR, "NaN for its x", 0)
{
    begin(OP);
    DRAW(plain(OP));
    BLAME(QUAD(.x = wrong ? NAN : 32));
    pvr_scene_finish();
}

MISTAKE(coordinate_infinite, "bad-vertex", ERROR, "an infinity for its v", 0)
{
    /* An untextured polygon does not use its coordinates. */
    pvr_ptr_t block = block_of(RED, 2048);
    begin(OP);
    SEND(wrong ? textured(OP, LINEAR_565, 32, 32, block) : plain(OP));
    BLAME(QUAD(.v1 = INFINITY));
    pvr_scene_finish();
}

MISTAKE(behind_the_viewer, "bad-vertex", WARNING, "a z of -1", 0)
{
    begin(OP);
    SEND(plain(OP));
    BLAME(QUAD(.z = wrong ? -1 : 1));
    pvr_scene_finish();
}

MISTAKE(behind_the_background, "bad-vertex", WARNING, "hidden by the background", 0)
{
    if (!wrong)
        pvr_set_zclip(0);
    begin(OP);
    BLAME(SEND(plain(OP)));
    QUAD(.z = 0.00001F);
    pvr_scene_finish();
}

MISTAKE(coordinate_beyond_what_is_known, "inexact-result", NOTE, "so large or small", 0)
{
    begin(OP);
    BLAME(SEND(plain(OP)));
    QUAD(.z = wrong ? 1e30F : 1e3F);
    pvr_scene_finish();
}

MISTAKE(clip_rectangle_of_earlier_scene, "tile-clip-hazard", WARNING, "sent no rectangle", 0)
{
    for (int frame = 0; frame < 2; frame++) {
        begin(OP);
        if (!wrong || frame == 0)
            send_clip(3);
        SEND(clipped());
        BLAME(QUAD(0));
        pvr_scene_finish();
    }
}

MISTAKE(clip_straight_after_polygon, "tile-clip-hazard", WARNING, "straight after", 0)
{
    pvr_poly_hdr_t clip = { .cmd = PVR_CMD_USERCLIP };
    begin(OP);
    send_clip(3);
    DRAW(clipped());
    if (!wrong) {
        pvr_poly_cxt_t *never = clipped();
        never->depth.comparison = PVR_DEPTHCMP_NEVER;
        DRAW(never);
    }
    BLAME(pvr_prim(&clip, sizeof clip));
    pvr_scene_finish();
}

static void send_large_clipped_polygon(bool followed)
{
    QUAD(.width = 320, .height = 240);
    pvr_poly_cxt_t *never = clipped();
    never->depth.comparison = PVR_DEPTHCMP_NEVER;
    if (followed)
        DRAW(never);
}

MISTAKE(clip_mode_straight_after_polygon, "tile-clip-hazard", WARNING, "changes the clip mode", 0)
{
    begin(OP);
    send_clip(3);
    SEND(clipped());
    send_large_clipped_polygon(!wrong);
    BLAME(SEND(plain(OP)));
    QUAD(.z = 2);
    pvr_scene_finish();
}

MISTAKE(list_ends_straight_after_clipped_polygon, "tile-clip-hazard", NOTE, "the list ends", 0)
{
    begin(OP);
    send_clip(3);
    BLAME(SEND(clipped()));
    send_large_clipped_polygon(!wrong);
    pvr_scene_finish();
}

MISTAKE(wait_between_two_polygons, "wait-inside-scene", WARNING, "can only time out", ALSO_LATE)
{
    begin(OP);
    DRAW(plain(OP));
    if (!wrong)
        pvr_scene_finish();
    BLAME(pvr_wait_ready());
    if (wrong)
        pvr_scene_finish();
}

/* The twin takes its colour from the second buffer, and so has no use for its own. */
MISTAKE(alpha_0_without_the_second_buffer, "nothing-visible", NOTE, "alpha of 0", 0)
{
    begin(TR);
    pvr_poly_cxt_t *context = plain(TR);
    context->blend.dst_enable = true;
    DRAW(context);
    context = plain(TR);
    context->blend.src_enable = !wrong;
    BLAME(SEND(context));
    QUAD(.z = 2, .argb = 0x00FFFFFF);
    pvr_scene_finish();
}

MISTAKE(cheap_shadow_not_enabled, "shadow-mismatch", ERROR, "cheap-shadow", 0)
{
    pvr_set_shadow_scale(!wrong, 0.5F);
    pvr_poly_cxt_t *context = plain(OP);
    context->fmt.modifier = true;
    BLAME(SCENE(OP, context));
}

MISTAKE(face_colour_never_sent, "face-color-unset", WARNING, "face colour", 0)
{
    pvr_poly_cxt_t *context = plain(OP);
    begin(OP);
    context->fmt.color = PVR_CLRFMT_INTENSITY;
    pvr_poly_hdr_t *header = compiled(context);
    header->a = header->r = 1;
    if (!wrong)
        pvr_prim(header, sizeof *header);
    context->fmt.color = PVR_CLRFMT_INTENSITY_PREV;
    SEND(context);
    BLAME(QUAD(.argb = 0x3F800000));
    pvr_scene_finish();
}

MISTAKE(wound_the_wrong_way, "nothing-visible", NOTE, "culled", 0)
{
    begin(OP);
    BLAME(SEND(plain(OP)));
    QUAD(.x = 40, .width = wrong ? -32 : 32);
    pvr_scene_finish();
}

MISTAKE(same_depth_as_backdrop, "nothing-visible", NOTE, "loses the tie", 0)
{
    begin(OP);
    SEND(plain(OP));
    QUAD(.width = 64, .height = 64);
    BLAME(SEND(plain(OP)));
    QUAD(.z = wrong ? 1 : 2);
    pvr_scene_finish();
}

MISTAKE(colour_without_alpha, "nothing-visible", NOTE, "alpha of 0", 0)
{
    /* The twin fades in. */
    for (uint32_t frame = 0; frame < 2; frame++) {
        begin(TR);
        BLAME(SEND(plain(TR)));
        QUAD(.argb = 0xFF0000 | (wrong ? 0 : frame << 24));
        pvr_scene_finish();
    }
}
