/* Stores each piece's parameters, and enters it in the tiles of its bounding box. */
#include "pvr_sim/device.h"

static struct sim_box unite(struct sim_box a, struct sim_box b)
{
    return (struct sim_box){ sim_min(a.left, b.left), sim_min(a.top, b.top),
                             sim_max(a.right, b.right), sim_max(a.bottom, b.bottom) };
}

static struct sim_box intersect(struct sim_box a, struct sim_box b)
{
    return (struct sim_box){ sim_max(a.left, b.left), sim_max(a.top, b.top),
                             sim_min(a.right, b.right), sim_min(a.bottom, b.bottom) };
}

static bool is_empty(struct sim_box box)
{
    return box.left > box.right || box.top > box.bottom;
}

static bool holds(struct sim_box box, int32_t x, int32_t y)
{
    return (x >= box.left) & (x <= box.right) & (y >= box.top) & (y <= box.bottom);
}

static struct sim_box grid_box(const struct sim_object_list *list)
{
    return (struct sim_box){ 0, 0, (int32_t)list->tiles_across - 1, (int32_t)list->tiles_down - 1 };
}

static struct sim_box vertex_box(const struct sim_piece *piece, uint32_t i)
{
    return (struct sim_box){ piece->tile_x[i], piece->tile_y[i], piece->tile_x[i],
                             piece->tile_y[i] };
}

/* False once the scene has all that the model will hold. */
static bool count_binned(pvrsim_device *device, uint32_t count)
{
    struct sim_scene *scene = &device->ta.scenes[device->ta.filling];
    if (scene->binned >= SIM_MAX_BINNED) {
        sim_ta_raise_once(device, SIM_FAULT_SCENE_TOO_LARGE, 0);
        return false;
    }
    scene->binned += count;
    return true;
}

void sim_ta_enter_word(pvrsim_device *device, const struct sim_box *box, uint32_t word)
{
    struct sim_object_list *list = device->ta.list;
    struct sim_box tiles = intersect(*box, grid_box(list));
    for (int32_t y = tiles.top; y <= tiles.bottom; y++)
        for (int32_t x = tiles.left; x <= tiles.right && count_binned(device, 1); x++)
            sim_ta_add_entry(device, &list->bins[y * list->tiles_across + x], word);
}

static struct sim_box apply_volume_box(struct sim_ta *ta, struct sim_box box)
{
    bool is_volume = ta->header.draw.kind == SIM_DRAW_VOLUME;
    if (!is_volume && !ta->volume_open)
        return box;
    ta->volume_box = ta->volume_open ? unite(ta->volume_box, box) : box;
    ta->volume_open = is_volume && !PCW_VOLUME(ta->header.draw.pcw);
    return ta->volume_open ? box : intersect(ta->volume_box, grid_box(ta->list));
}

/* A piece on its way into the bins. */
struct placement {
    struct sim_box box;
    struct sim_box triangles[SIM_MAX_PIECE_VERTICES - 2];
    bool in_one_tile; /* and then `triangles` is not filled */
    uint32_t primitive_count;
    uint32_t first_primitive;
    uint32_t words;
    uint32_t entry; /* for an object list, without a strip's mask */
};

static void find_boxes(struct sim_ta *ta, struct placement *placement)
{
    const struct sim_piece *piece = &ta->piece;
    struct sim_box box = vertex_box(piece, 0);
    uint32_t elsewhere = ta->volume_open;
    for (uint32_t i = 1; i < piece->count; i++)
        elsewhere |= (uint32_t)((piece->tile_x[i] ^ box.left) | (piece->tile_y[i] ^ box.top));
    placement->in_one_tile = !elsewhere;
    for (uint32_t i = 0; elsewhere && i + 2 < piece->count; i++) {
        placement->triangles[i] =
            unite(unite(vertex_box(piece, i), vertex_box(piece, i + 1)), vertex_box(piece, i + 2));
        box = unite(box, placement->triangles[i]);
    }
    placement->primitive_count = ta->header.draw.kind == SIM_DRAW_SPRITE ? 1 : piece->count - 2;
    placement->box = apply_volume_box(ta, intersect(box, grid_box(ta->list)));
}

/* Returns how many of the words are written: the one at the limit still is. */
static uint32_t claim_vertex_buffer(pvrsim_device *device, uint32_t words)
{
    struct sim_scene *scene = &device->ta.scenes[device->ta.filling];
    struct sim_usage *usage = &scene->usage;
    uint32_t used = usage->vertex_bytes, capacity = usage->vertex_capacity;
    if (used < UINT32_MAX / 2)
        usage->vertex_bytes += 4 * words;
    bool fits = usage->vertex_bytes <= capacity;
    SIM_REGISTER(device, TA_ISP_CURRENT) =
        (scene->isp_base + (fits ? usage->vertex_bytes : capacity)) & SIM_MASK(TA_ISP_ADDRESS);
    if (fits)
        return words;
    device->interrupts |= SIM_INTERRUPT_VERTEX_BUFFER_FULL;
    sim_ta_raise_once(device, SIM_FAULT_VERTEX_BUFFER_FULL, 0);
    return used < capacity && !device->as_first_release ? (capacity - used) / 4 + 1 : 0;
}

static void add_primitives(struct sim_ta *ta, struct placement *placement, uint32_t start)
{
    struct sim_scene *scene = &ta->scenes[ta->filling];
    const struct sim_header *header = &ta->header;
    uint32_t offset = (scene->isp_base & ~SIM_MASK(PARAM_BASE_ADDRESS)) / 4 + start;
    struct sim_primitive primitive = {
        .parameters = start,
        .tag = SIM_PUT(TAG_OFFSET, offset),
        .draw = header->draw_index,
        .skip = (uint8_t)header->skip,
        .shadow = header->draw.kind != SIM_DRAW_VOLUME && PCW_SHADOW(header->draw.pcw),
        .quad = header->draw.kind == SIM_DRAW_SPRITE,
        .list = (uint8_t)ta->list_index,
        .first_tile = UINT16_MAX,
    };
    placement->entry = SIM_PUT(ENTRY_OFFSET, offset) | SIM_PUT(ENTRY_SKIP, primitive.skip) |
                       SIM_PUT(ENTRY_SHADOW, primitive.shadow);
    if (placement->primitive_count == 1)
        placement->entry |=
            SIM_PUT(ENTRY_TYPE, primitive.quad ? SIM_ENTRY_QUADS : SIM_ENTRY_TRIANGLES);

    placement->first_primitive = (uint32_t)scene->primitives.count;
    for (uint32_t i = 0; i < placement->primitive_count; i++, primitive.tag++)
        scene->primitives.items[placement->first_primitive + i] = primitive;
    scene->primitives.count += placement->primitive_count;
    scene->draws.items[header->draw_index].draw.primitive_count += placement->primitive_count;
}

/* False if the piece is dropped. One that the limit cuts short is not. */
static bool store_parameters(pvrsim_device *device, struct placement *placement, bool single_tile)
{
    struct sim_ta *ta = &device->ta;
    struct sim_scene *scene = &ta->scenes[ta->filling];
    const struct sim_header *header = &ta->header;
    uint32_t start = (uint32_t)scene->parameters.count;
    uint32_t vertex_words = ta->piece.count * header->vertex_words;
    placement->words = header->word_count + vertex_words;
    if (!ARRAY_RESERVE(&scene->parameters, start + placement->words + SIM_PARAMETER_SLACK) ||
        !ARRAY_RESERVE(&scene->primitives, scene->primitives.count + placement->primitive_count)) {
        ta->out_of_memory = true;
        return false;
    }
    uint32_t written = claim_vertex_buffer(device, placement->words);
    if (!written)
        return false;

    uint32_t *words = scene->parameters.items + start;
    memcpy(words + 1, header->words + 1, sizeof header->words - sizeof *words);
    words[0] = header->words[0] | SIM_PUT(ISP_CACHE_BYPASS, single_tile);
    memcpy(words + header->word_count, ta->piece.words, 4 * vertex_words);
    scene->parameters.count += placement->words;
    if (!device->as_first_release)
        sim_vram_put_words(device, scene->isp_base + 4 * start, words, written);
    add_primitives(ta, placement, start);
    return true;
}

static void enter_in_tile(pvrsim_device *device, const struct placement *placement, int32_t x,
                          int32_t y)
{
    struct sim_ta *ta = &device->ta;
    struct sim_bin *bin = &ta->list->bins[y * ta->list->tiles_across + x];
    uint32_t count = placement->primitive_count, first = placement->first_primitive;
    if (!count_binned(device, count))
        return;
    if (!ARRAY_RESERVE(&bin->primitives, bin->primitives.count + count)) {
        ta->out_of_memory = true;
        return;
    }
    struct sim_primitive *primitives = &ta->scenes[ta->filling].primitives.items[first];
    uint32_t *next = bin->primitives.items + bin->primitives.count;
    uint32_t entry = placement->entry;
    uint16_t tile = (uint16_t)(y * SIM_GRID_WIDTH + x);
    bool takes_all = count == 1 || placement->in_one_tile;
    for (uint32_t i = 0; i < count; i++) {
        if (!takes_all && !holds(placement->triangles[i], x, y))
            continue;
        *next++ = first + i;
        entry |= sim_triangle_bit(i);
        primitives[i].first_tile =
            tile < primitives[i].first_tile ? tile : primitives[i].first_tile;
    }
    bin->primitives.count = (size_t)(next - bin->primitives.items);
    if (count == 1)
        sim_ta_add_member(device, bin, placement->entry, placement->words);
    else
        sim_ta_add_entry(device, bin, entry);
}

void sim_ta_store_piece(pvrsim_device *device)
{
    struct sim_ta *ta = &device->ta;
    struct placement placement;
    find_boxes(ta, &placement);
    struct sim_box box = placement.box;
    bool single_tile = box.left == box.right && box.top == box.bottom;

    enum sim_clip_mode clip = PCW_USER_CLIP(ta->header.draw.pcw);
    if (clip == SIM_CLIP_INSIDE)
        box = intersect(box, ta->user_clip);
    if (is_empty(box) || (clip == SIM_CLIP_OUTSIDE && holds(ta->user_clip, box.left, box.top) &&
                          holds(ta->user_clip, box.right, box.bottom))) {
        ta->last_was_clipped = false;
        return;
    }
    ta->last_was_clipped =
        clip >= SIM_CLIP_INSIDE && ISP_DEPTH_MODE(ta->header.draw.isp) != SIM_DEPTH_NEVER;
    if (!store_parameters(device, &placement, single_tile) || clip == SIM_CLIP_RESERVED)
        return;
    for (int32_t y = box.top; y <= box.bottom; y++)
        for (int32_t x = box.left; x <= box.right; x++)
            if (clip != SIM_CLIP_OUTSIDE || !holds(ta->user_clip, x, y))
                enter_in_tile(device, &placement, x, y);
}
