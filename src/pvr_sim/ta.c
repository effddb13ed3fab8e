/* The TA's packet state machine. Malformed input does what it does on a console, where known. */
#include "pvr_sim/device.h"

void sim_ta_raise(pvrsim_device *device, enum sim_fault_kind kind, uint32_t value)
{
    struct sim_ta *ta = &device->ta;
    ta->scenes[ta->filling].faults |= UINT64_C(1) << kind;
    uint32_t header_origin = ta->header.valid ? ta->header.draw.origin : 0;
    sim_raise(device, &(struct sim_fault){
                          .kind = kind,
                          .draw = ta->header.valid ? ta->header.draw_index : SIM_NO_DRAW,
                          .origin = ta->origin,
                          .earlier_origin = ta->strip_vertices ? ta->strip_origin : header_origin,
                          .value = value,
                      });
}

void sim_ta_raise_once(pvrsim_device *device, enum sim_fault_kind kind, uint32_t value)
{
    uint64_t bit = UINT64_C(1) << kind;
    if (!(device->ta.raised_this_pass & bit))
        sim_ta_raise(device, kind, value);
    device->ta.raised_this_pass |= bit;
}

static void forget_input(struct sim_ta *ta)
{
    ta->awaits_second_block = false;
    ta->list = NULL;
    ta->header.valid = false;
    ta->piece.count = 0;
    ta->strip_vertices = 0;
    ta->last_was_clipped = false;
    ta->volume_unclosed = false;
}

void sim_ta_reset(struct sim_ta *ta)
{
    forget_input(ta);
    ta->strip_len = 0;
    ta->user_clip = (struct sim_box){ 0 };
    ta->volume_open = false;
    ta->locked = false;
    ta->in_pass = false;
    ta->raised_this_pass = 0;
}

void sim_ta_free(struct sim_ta *ta)
{
    sim_scene_free(&ta->scenes[0]);
    sim_scene_free(&ta->scenes[1]);
}

static void abandon_input(pvrsim_device *device)
{
    device->read_scene = NULL;
    if (device->ta.strip_vertices || device->ta.awaits_second_block)
        sim_ta_raise(device, SIM_FAULT_INIT_IN_STRIP, 0);
    forget_input(&device->ta);
}

void sim_ta_begin_pass(pvrsim_device *device)
{
    struct sim_ta *ta = &device->ta;
    abandon_input(device);
    uint32_t ol_base = SIM_REGISTER(device, TA_OL_BASE) & SIM_MASK(TA_OL_ADDRESS);
    if (ta->scenes[ta->filling].ol_base != ol_base)
        ta->filling ^= 1;

    struct sim_scene *scene = &ta->scenes[ta->filling];
    sim_scene_clear(scene);
    scene->ol_base = ol_base;
    scene->isp_base = SIM_REGISTER(device, TA_ISP_BASE) & SIM_MASK(TA_ISP_ADDRESS);
    ta->next_block = SIM_REGISTER(device, TA_NEXT_OPB_INIT) & SIM_MASK(TA_OL_ADDRESS);
    SIM_REGISTER(device, TA_ISP_CURRENT) = scene->isp_base;
    SIM_REGISTER(device, TA_NEXT_OPB) = ta->next_block / 4;

    uint32_t isp_limit = SIM_REGISTER(device, TA_ISP_LIMIT) & SIM_MASK(TA_ISP_ADDRESS);
    uint32_t ol_limit = SIM_REGISTER(device, TA_OL_LIMIT) & SIM_MASK(TA_OL_ADDRESS);
    /* The limit stops the TA only when it is reached, so one below the base is very far away. */
    if (isp_limit >= scene->isp_base || !device->as_first_release)
        scene->usage.vertex_capacity = (isp_limit - scene->isp_base) & SIM_MASK(TA_ISP_ADDRESS);
    if ((ol_limit < ta->next_block) == SIM_SETTING(device, TA_ALLOC_CTRL, OPB_MODE))
        scene->usage.pool_capacity = (uint32_t)abs((int32_t)ol_limit - (int32_t)ta->next_block);

    ta->in_pass = true;
    ta->last_block_taken = false;
    ta->raised_this_pass = 0;
    ta->clip_sent = false;
    ta->face_color_sent = false;
    sim_ta_latch_lists(device);
}

void sim_ta_continue_pass(pvrsim_device *device)
{
    struct sim_ta *ta = &device->ta;
    if (!ta->in_pass) {
        sim_ta_begin_pass(device);
        return;
    }
    abandon_input(device);
    if (ta->scenes[ta->filling].segment_count == SIM_MAX_SEGMENTS) {
        sim_ta_raise_once(device, SIM_FAULT_SCENE_TOO_LARGE, 0);
        ta->in_pass = false;
    } else {
        sim_ta_latch_lists(device);
    }
}

static void end_list(pvrsim_device *device)
{
    struct sim_ta *ta = &device->ta;
    if (!ta->list) {
        sim_ta_raise(device, SIM_FAULT_STRAY_END_OF_LIST, 0);
        if (!sim_ta_open_list(device, SIM_LIST_OPAQUE))
            return;
    }
    if (ta->volume_unclosed)
        sim_ta_raise(device, SIM_FAULT_VOLUME_LEFT_OPEN, 0);
    sim_ta_finish_list(device);
    ta->scenes[ta->filling].usage.lists_finished |= 1U << ta->list_index;
    device->interrupts |= sim_list_done_bit(ta->list_index);
    forget_input(ta);
}

static struct sim_box box_of_packet(const uint32_t *packet)
{
    return (struct sim_box){ (int32_t)PACKET_TILE_X(packet[4]), (int32_t)PACKET_TILE_Y(packet[5]),
                             (int32_t)PACKET_TILE_X(packet[6]), (int32_t)PACKET_TILE_Y(packet[7]) };
}

static void set_user_clip(pvrsim_device *device, const uint32_t *packet)
{
    struct sim_ta *ta = &device->ta;
    struct sim_box box = box_of_packet(packet);
    if (ta->strip_vertices)
        sim_ta_raise(device, SIM_FAULT_CLIP_IN_STRIP, 0);
    else if (ta->last_was_clipped && memcmp(&box, &ta->user_clip, sizeof box) != 0)
        sim_ta_raise(device, SIM_FAULT_CLIP_AFTER_POLYGON, 0);
    ta->user_clip = box;
    ta->clip_sent = true;
    ta->last_was_clipped = false;
}

/* False if the packet is discarded. */
static bool join_list(pvrsim_device *device, uint32_t pcw)
{
    struct sim_ta *ta = &device->ta;
    uint32_t named = PCW_LIST(pcw);
    if (named >= SIM_LIST_COUNT) {
        sim_ta_raise(device, SIM_FAULT_BAD_LIST, pcw);
        return false;
    }
    if (ta->list) {
        if (named != ta->list_index)
            sim_ta_raise(device, SIM_FAULT_FOREIGN_HEADER, named);
        return true;
    }
    const struct sim_scene *scene = &ta->scenes[ta->filling];
    if (scene->segments[scene->segment_count - 1].lists[named].opened)
        sim_ta_raise(device, SIM_FAULT_LIST_REOPENED, named);
    return sim_ta_open_list(device, named);
}

static bool has_offset(uint32_t pcw)
{
    return PCW_TEXTURE(pcw) && PCW_OFFSET(pcw);
}

static bool header_takes_two_blocks(const struct sim_ta *ta, uint32_t pcw)
{
    enum sim_list list = ta->list ? ta->list_index : PCW_LIST(pcw);
    return !sim_is_modifier_list(list) && PCW_COL_TYPE(pcw) == SIM_COLOR_INTENSITY &&
           (PCW_VOLUME(pcw) || has_offset(pcw));
}

/* The TA throws five bits away and rebuilds them from the PCW. */
static uint32_t rebuild_isp(uint32_t pcw, uint32_t isp, bool sprite)
{
    isp &= ~(SIM_MASK(ISP_TEXTURE) | SIM_MASK(ISP_OFFSET) | SIM_MASK(ISP_GOURAUD) |
             SIM_MASK(ISP_UV16) | SIM_MASK(ISP_CACHE_BYPASS));
    return isp | SIM_PUT(ISP_TEXTURE, PCW_TEXTURE(pcw)) | SIM_PUT(ISP_OFFSET, has_offset(pcw)) |
           SIM_PUT(ISP_GOURAUD, PCW_GOURAUD(pcw) && !sprite) |
           SIM_PUT(ISP_UV16, PCW_UV16(pcw) || sprite);
}

static void read_polygon_header(struct sim_ta *ta, const uint32_t *packet)
{
    struct sim_header *header = &ta->header;
    uint32_t pcw = packet[0];
    header->two_sets = PCW_VOLUME(pcw);
    header->color_type = PCW_COL_TYPE(pcw);
    if (header->two_sets && header->color_type == SIM_COLOR_FLOAT)
        header->color_type = SIM_COLOR_INTENSITY_KEPT;
    header->two_blocks =
        PCW_TEXTURE(pcw) && (header->two_sets || header->color_type == SIM_COLOR_FLOAT);
    header->stored_as_sent = PCW_TEXTURE(pcw) && !PCW_UV16(pcw) && !header->two_sets &&
                             header->color_type == SIM_COLOR_PACKED;
    for (uint32_t set = 0; set <= header->two_sets; set++) {
        header->draw.tsp[set] = packet[2 + 2 * set];
        header->draw.tcw[set] = PCW_TEXTURE(pcw) ? packet[3 + 2 * set] : 0;
    }
    if (header->color_type != SIM_COLOR_INTENSITY)
        return;
    bool two_colors = header_takes_two_blocks(ta, pcw);
    ta->face_colors[0] = sim_ta_pack_color(packet + (two_colors ? 8 : 4));
    if (two_colors)
        ta->face_colors[1] = sim_ta_pack_color(packet + 12);
    ta->face_color_sent = true;
}

static void set_header(struct sim_ta *ta, const uint32_t *packet, enum sim_draw_kind kind)
{
    uint32_t pcw = packet[0];
    struct sim_header *header = &ta->header;
    *header = (struct sim_header){
        .valid = true,
        .draw = { .kind = kind,
                  .list = ta->list_index,
                  .pcw = pcw,
                  .isp = rebuild_isp(pcw, packet[1], kind == SIM_DRAW_SPRITE),
                  .origin = ta->origin },
        .draw_index = SIM_NO_DRAW,
        .two_blocks = true,
    };
    struct sim_draw *draw = &header->draw;
    if (kind == SIM_DRAW_POLYGON) {
        read_polygon_header(ta, packet);
    } else if (kind == SIM_DRAW_SPRITE) {
        draw->tsp[0] = packet[2];
        draw->tcw[0] = packet[3];
        ta->face_colors[0] = packet[4];
        ta->face_colors[1] = packet[5];
        ta->face_color_sent = true;
    }
    if (kind != SIM_DRAW_VOLUME)
        header->skip = 1 + (PCW_TEXTURE(pcw) ? 2 - ISP_UV16(draw->isp) + has_offset(pcw) : 0);
    header->vertex_words = 3 + header->skip * (header->two_sets ? 2 : 1);
    header->word_count = header->two_sets ? 5 : 3;
    memcpy(header->words,
           (uint32_t[]){ draw->isp, draw->tsp[0], draw->tcw[0], draw->tsp[1], draw->tcw[1] },
           sizeof header->words);
    if (PCW_GROUP_EN(pcw))
        ta->strip_len = PCW_STRIP_LEN(pcw);
}

static void take_header(pvrsim_device *device, const uint32_t *packet)
{
    struct sim_ta *ta = &device->ta;
    if (!join_list(device, packet[0]))
        return;
    bool sprite = PCW_TYPE(packet[0]) == SIM_PACKET_SPRITE_HEADER;
    set_header(ta, packet,
               sprite                                 ? SIM_DRAW_SPRITE
               : sim_is_modifier_list(ta->list_index) ? SIM_DRAW_VOLUME
                                                      : SIM_DRAW_POLYGON);
}

/* Called for the first vertex under a header. False if there is no room for another draw. */
static bool begin_draw(pvrsim_device *device)
{
    struct sim_ta *ta = &device->ta;
    struct sim_scene *scene = &ta->scenes[ta->filling];
    struct sim_header *header = &ta->header;
    if (scene->draws.count == SIM_MAX_DRAWS) {
        sim_ta_raise_once(device, SIM_FAULT_SCENE_TOO_LARGE, 0);
        return false;
    }
    header->draw.first_primitive = (uint32_t)scene->primitives.count;
    if (!ARRAY_PUSH(&scene->draws, (struct sim_stored_draw){ .draw = header->draw })) {
        ta->out_of_memory = true;
        return false;
    }
    header->draw_index = (uint32_t)scene->draws.count - 1;
    struct sim_draw *draw = &scene->draws.items[header->draw_index].draw;
    if (device->observer.draw)
        draw->group = device->observer.draw(device->observer.user, header->draw_index, draw);

    if (PCW_USER_CLIP(draw->pcw) >= SIM_CLIP_INSIDE && !ta->clip_sent)
        sim_ta_raise(device, SIM_FAULT_CLIP_NOT_SET, 0);
    if (header->color_type == SIM_COLOR_INTENSITY_KEPT && !ta->face_color_sent)
        sim_ta_raise(device, SIM_FAULT_FACE_COLOR_NOT_SET, 0);
    if (draw->kind == SIM_DRAW_SPRITE && sim_is_modifier_list(draw->list))
        sim_ta_raise(device, SIM_FAULT_SPRITE_IN_MODIFIER_LIST, 0);
    if (draw->kind == SIM_DRAW_VOLUME) {
        ta->volume_unclosed = !sim_closes_volume(draw->isp);
        if (!ta->volume_unclosed && !PCW_VOLUME(draw->pcw))
            sim_ta_raise(device, SIM_FAULT_VOLUME_BOX_OPEN, 0);
    }
    return true;
}

static void take_vertex(pvrsim_device *device, const uint32_t *packet)
{
    const struct sim_header *header = &device->ta.header;
    if (!header->valid || (header->draw_index == SIM_NO_DRAW && !begin_draw(device)))
        return;
    if (header->draw.kind == SIM_DRAW_POLYGON)
        sim_ta_add_vertex(device, packet);
    else if (header->draw.kind == SIM_DRAW_VOLUME)
        sim_ta_add_volume_triangle(device, packet);
    else if (!sim_is_modifier_list(header->draw.list))
        sim_ta_add_sprite(device, packet);
}

static void take_packet(pvrsim_device *device, const uint32_t *packet)
{
    struct sim_ta *ta = &device->ta;
    switch (PCW_TYPE(packet[0])) {
    case SIM_PACKET_VERTEX:
        take_vertex(device, packet);
        break;
    case SIM_PACKET_USER_CLIP:
        set_user_clip(device, packet);
        break;
    case SIM_PACKET_OBJECT_LIST_SET:
        sim_ta_raise(device, SIM_FAULT_OBJECT_LIST_SET, packet[1]);
        if (ta->list || join_list(device, packet[0])) {
            struct sim_box box = box_of_packet(packet);
            sim_ta_enter_word(device, &box, packet[1]);
        }
        break;
    case SIM_PACKET_HEADER:
    case SIM_PACKET_SPRITE_HEADER:
    case SIM_PACKET_END_OF_LIST:
        if (ta->strip_vertices)
            sim_ta_raise(device, SIM_FAULT_STRIP_INTERRUPTED, packet[0]);
        else if (PCW_TYPE(packet[0]) == SIM_PACKET_END_OF_LIST)
            end_list(device);
        else
            take_header(device, packet);
        break;
    default:
        sim_ta_raise(device, SIM_FAULT_BAD_PACKET_TYPE, packet[0]);
        ta->locked = true;
        break;
    }
}

/*
 * A second block is data whatever it holds, but one that opens with a bare vertex command where a
 * coordinate or colour belongs is almost surely the next packet.
 */
static bool looks_like_next_packet(const struct sim_ta *ta)
{
    uint32_t first_word = ta->packet[8];
    return ta->header.valid &&
           (first_word & ~SIM_MASK(PCW_END_OF_STRIP)) == SIM_PUT(PCW_TYPE, SIM_PACKET_VERTEX);
}

static void take_block(pvrsim_device *device, const uint8_t *block)
{
    struct sim_ta *ta = &device->ta;
    if (ta->awaits_second_block) {
        memcpy(ta->packet + 8, block, 32);
        ta->awaits_second_block = false;
        if (looks_like_next_packet(ta)) {
            device->interrupts |= SIM_INTERRUPT_ILLEGAL_PARAMETER;
            sim_ta_raise(device, SIM_FAULT_SHORT_PACKET, ta->packet[8]);
        }
        take_packet(device, ta->packet);
        return;
    }
    memcpy(ta->packet, block, 32);
    uint32_t pcw = ta->packet[0];
    if (PCW_TYPE(pcw) == SIM_PACKET_VERTEX && ta->strip_vertices && !ta->header.two_blocks) {
        sim_ta_add_vertex(device, ta->packet);
        return;
    }
    if (PCW_TYPE(pcw) == SIM_PACKET_VERTEX) {
        /* Without a header the console reads two blocks as junk; here they draw nothing. */
        if (!ta->header.valid)
            sim_ta_raise(device, SIM_FAULT_VERTEX_WITHOUT_HEADER, pcw);
        ta->awaits_second_block = !ta->header.valid || ta->header.two_blocks;
    } else if (PCW_TYPE(pcw) == SIM_PACKET_HEADER) {
        ta->awaits_second_block = header_takes_two_blocks(ta, pcw);
    }
    if (!ta->awaits_second_block)
        take_packet(device, ta->packet);
}

pvrsim_result pvrsim_device_write_ta(pvrsim_device *device, const void *blocks, size_t size)
{
    if (!device || (!blocks && size) || size % 32)
        return PVRSIM_ERROR_ARGUMENT;
    struct sim_ta *ta = &device->ta;
    if (!ta->in_pass) {
        if (size)
            sim_ta_raise_once(device, SIM_FAULT_NO_PASS, 0);
        return PVRSIM_OK;
    }
    ta->out_of_memory = false;
    device->read_scene = NULL;
    for (size_t done = 0; done < size && !ta->locked; done += 32)
        take_block(device, (const uint8_t *)blocks + done);
    return ta->out_of_memory ? PVRSIM_ERROR_HOST_MEMORY : PVRSIM_OK;
}

const struct sim_scene *sim_device_scene(const pvrsim_device *device)
{
    return device->read_scene ? device->read_scene : &device->ta.scenes[device->ta.filling];
}

void sim_device_set_origin(pvrsim_device *device, uint32_t origin)
{
    device->ta.origin = origin;
}
