/*
 * Makes a scene of the parameters that lists in VRAM name. A piece that lies where the TA stored
 * one of the same shape keeps that one's draw, whatever has been written over it since.
 */
#include "pvr_sim/core/frame.h"

/* An ISP word that asks for more attributes than the entry's skip reads on past the piece. */
#define OVERREAD_WORDS 4U

/* Pieces are put in order by one number: the draw, the offset, then the piece's own number. */
#define NUMBER_BITS 22U
#define DRAW_SHIFT (NUMBER_BITS + 21U)

static bool is_quad(const struct sim_found_piece *piece)
{
    return ENTRY_TYPE(piece->key.entry) == SIM_ENTRY_QUADS;
}

/* Appends the piece's words, and a primitive for each triangle that is enabled. */
static bool append_piece(struct sim_frame *frame, const pvrsim_device *device,
                         struct sim_found_piece *piece, uint32_t draw)
{
    struct sim_scene *scene = frame->scene;
    uint32_t entry = piece->key.entry, start = (uint32_t)scene->parameters.count;
    uint32_t last_triangle = 31 - (uint32_t)__builtin_clz(piece->triangles);
    uint32_t words = sim_piece_words(frame, entry, is_quad(piece) ? 4 : last_triangle + 3);
    if (!ARRAY_RESERVE(&scene->parameters, start + words + OVERREAD_WORDS + SIM_PARAMETER_SLACK))
        return false;
    uint32_t address = sim_piece_address(frame, ENTRY_OFFSET(entry));
    for (uint32_t i = 0; i < words + OVERREAD_WORDS; i++)
        scene->parameters.items[scene->parameters.count++] = sim_read_word(device, address + 4 * i);

    piece->first_primitive = (uint32_t)scene->primitives.count;
    for (uint32_t triangles = piece->triangles; triangles; triangles &= triangles - 1) {
        struct sim_primitive primitive = {
            .parameters = start,
            .tag = SIM_PUT(TAG_OFFSET, ENTRY_OFFSET(entry)) | (uint32_t)__builtin_ctz(triangles),
            .draw = draw,
            .skip = (uint8_t)ENTRY_SKIP(entry),
            .shadow = ENTRY_SHADOW(entry),
            .quad = is_quad(piece),
            .list = (uint8_t)piece->key.list,
            .first_tile = UINT16_MAX,
        };
        if (!ARRAY_PUSH(&scene->primitives, primitive))
            return false;
    }
    return true;
}

static void clear_slack(struct sim_scene *scene)
{
    memset(scene->parameters.items + scene->parameters.count, 0,
           SIM_PARAMETER_SLACK * sizeof *scene->parameters.items);
}

bool sim_read_background(struct sim_frame *frame, const pvrsim_device *device)
{
    uint32_t tag = SIM_REGISTER(device, ISP_BACKGND_T);
    struct sim_found_piece piece = {
        .key = { SIM_PUT(ENTRY_OFFSET, TAG_OFFSET(tag)) | SIM_PUT(ENTRY_SKIP, TAG_SKIP(tag)) |
                     SIM_PUT(ENTRY_SHADOW, TAG_SHADOW(tag)),
                 SIM_LIST_OPAQUE },
        .triangles = 1U << TAG_INDEX(tag),
    };
    frame->background = (uint32_t)frame->scene->primitives.count;
    if (!append_piece(frame, device, &piece, SIM_NO_DRAW))
        return false;
    clear_slack(frame->scene);
    return true;
}

static int compare_with_tag(const void *tag, const void *primitive)
{
    uint32_t wanted = *(const uint32_t *)tag,
             found = ((const struct sim_primitive *)primitive)->tag;
    return (wanted > found) - (wanted < found);
}

/* SIM_MAX_DRAWS if the TA stored no such piece. */
static uint32_t draw_of(const struct sim_frame *frame, const struct sim_found_piece *piece)
{
    const struct sim_scene *source = frame->source;
    if (!source || frame->source_intact || !source->primitives.count ||
        sim_piece_address(frame, 0) != (source->isp_base & SIM_MASK(PARAM_BASE_ADDRESS)))
        return SIM_MAX_DRAWS;
    uint32_t tag = SIM_PUT(TAG_OFFSET, ENTRY_OFFSET(piece->key.entry));
    const struct sim_primitive *stored = bsearch(
        &tag, source->primitives.items, source->primitives.count, sizeof *stored, compare_with_tag);
    bool same = stored && stored->skip == ENTRY_SKIP(piece->key.entry) &&
                stored->quad == is_quad(piece) && stored->list == piece->key.list;
    return same ? stored->draw : SIM_MAX_DRAWS;
}

/* Offsets grow in the order that pieces were sent. */
static bool order_pieces(struct sim_frame *frame)
{
    size_t count = frame->pieces.count;
    if (!ARRAY_RESERVE(&frame->piece_order, count + 1))
        return false;
    for (size_t i = 0; i < count; i++) {
        const struct sim_found_piece *piece = &frame->pieces.items[i];
        frame->piece_order.items[i] = (uint64_t)draw_of(frame, piece) << DRAW_SHIFT |
                                      (uint64_t)ENTRY_OFFSET(piece->key.entry) << NUMBER_BITS | i;
    }
    qsort(frame->piece_order.items, count, sizeof *frame->piece_order.items, sim_compare_keys);
    return true;
}

/* The header that would have stored this primitive. */
static struct sim_draw describe_draw(const struct sim_frame *frame, uint32_t index)
{
    const struct sim_primitive *primitive = sim_frame_primitive(frame, index);
    const uint32_t *header = frame->scene->parameters.items + primitive->parameters;
    uint32_t isp = header[0] & ~SIM_MASK(ISP_CACHE_BYPASS);
    bool volume = sim_is_modifier_list(primitive->list);
    bool two_sets = primitive->shadow && !frame->cheap_shadow && !primitive->quad;
    struct sim_draw draw = {
        .kind = volume            ? SIM_DRAW_VOLUME
                : primitive->quad ? SIM_DRAW_SPRITE
                                  : SIM_DRAW_POLYGON,
        .list = primitive->list,
        .pcw = SIM_PUT(PCW_TYPE, primitive->quad ? SIM_PACKET_SPRITE_HEADER : SIM_PACKET_HEADER) |
               SIM_PUT(PCW_LIST, primitive->list) | SIM_PUT(PCW_SHADOW, primitive->shadow) |
               SIM_PUT(PCW_VOLUME, volume ? sim_closes_volume(isp) : two_sets) |
               SIM_PUT(PCW_TEXTURE, ISP_TEXTURE(isp)) | SIM_PUT(PCW_OFFSET, ISP_OFFSET(isp)) |
               SIM_PUT(PCW_GOURAUD, ISP_GOURAUD(isp)) | SIM_PUT(PCW_UV16, ISP_UV16(isp)),
        .isp = isp,
        .first_primitive = index,
    };
    for (uint32_t set = 0; !volume && set <= two_sets; set++) {
        draw.tsp[set] = header[1 + 2 * set];
        draw.tcw[set] = ISP_TEXTURE(isp) ? header[2 + 2 * set] : 0;
    }
    return draw;
}

/* One of the TA's draws takes the control words that its first piece has now. */
static void join_own_draw(struct sim_frame *frame, uint32_t index)
{
    struct sim_draw *draw =
        &frame->scene->draws.items[sim_frame_primitive(frame, index)->draw].draw;
    if (draw->primitive_count++)
        return;
    struct sim_draw found = describe_draw(frame, index);
    draw->first_primitive = index;
    draw->isp = found.isp;
    draw->tsp[0] = found.tsp[0];
    draw->tcw[0] = found.tcw[0];
    if (sim_draw_has_two_volumes(&found)) {
        draw->tsp[1] = found.tsp[1];
        draw->tcw[1] = found.tcw[1];
    }
}

static bool same_header(const struct sim_draw *a, const struct sim_draw *b)
{
    return a->pcw == b->pcw && a->isp == b->isp && memcmp(a->tsp, b->tsp, sizeof a->tsp) == 0 &&
           memcmp(a->tcw, b->tcw, sizeof a->tcw) == 0;
}

static bool join_new_draw(struct sim_frame *frame, uint32_t index, size_t own_draws)
{
    struct sim_scene *scene = frame->scene;
    struct sim_draw found = describe_draw(frame, index);
    bool continues = scene->draws.count > own_draws &&
                     same_header(&scene->draws.items[scene->draws.count - 1].draw, &found);
    if (!continues && !ARRAY_PUSH(&scene->draws, (struct sim_stored_draw){ .draw = found }))
        return false;
    scene->draws.items[scene->draws.count - 1].draw.primitive_count++;
    scene->primitives.items[index].draw = (uint32_t)scene->draws.count - 1;
    return true;
}

/* False if memory runs out. */
#define COPY_ARRAY(to, from)             \
    (ARRAY_RESERVE(to, (from)->count) && \
     copy_bytes((to)->items, (from)->items, ((to)->count = (from)->count) * sizeof *(to)->items))

static bool copy_bytes(void *to, const void *from, size_t size)
{
    if (size)
        memcpy(to, from, size);
    return true;
}

/* The TA's draws keep their numbers; so do its primitives, if some lists still use its bins. */
static bool start_from_source(struct sim_frame *frame)
{
    struct sim_scene *scene = frame->scene;
    const struct sim_scene *source = frame->source;
    if (!source)
        return true;
    scene->usage = source->usage;
    if (!COPY_ARRAY(&scene->draws, &source->draws))
        return false;
    if (frame->source_intact)
        return COPY_ARRAY(&scene->parameters, &source->parameters) &&
               COPY_ARRAY(&scene->primitives, &source->primitives);
    for (size_t i = 0; i < scene->draws.count; i++)
        scene->draws.items[i].draw.first_primitive = scene->draws.items[i].draw.primitive_count = 0;
    return true;
}

bool sim_read_pieces(struct sim_frame *frame, pvrsim_device *device)
{
    struct sim_scene *scene = frame->scene = &frame->from_vram;
    if (!start_from_source(frame) || !order_pieces(frame))
        return false;
    size_t own_draws = scene->draws.count;
    uint32_t first = (uint32_t)scene->primitives.count;
    for (size_t i = 0; i < frame->pieces.count; i++) {
        uint64_t order = frame->piece_order.items[i];
        uint32_t draw = (uint32_t)(order >> DRAW_SHIFT);
        if (!append_piece(frame, device, &frame->pieces.items[order % (1U << NUMBER_BITS)],
                          draw < SIM_MAX_DRAWS ? draw : SIM_NO_DRAW))
            return false;
    }
    if (!frame->source)
        scene->usage.vertex_bytes =
            4 * (uint32_t)(scene->parameters.count - OVERREAD_WORDS * frame->pieces.count);
    for (uint32_t i = first; i < scene->primitives.count; i++) {
        if (sim_frame_primitive(frame, i)->draw != SIM_NO_DRAW)
            join_own_draw(frame, i);
        else if (device->read_scene && !join_new_draw(frame, i, own_draws))
            return false;
    }
    return true;
}
