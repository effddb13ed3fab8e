/* Enters pieces in tiles by their bounding boxes, and counts buffer space as the console uses it.
 */
#include "pvr_sim/device.h"

#define MAX_CONSOLE_TILES 608U
#define MAX_ARRAY_MEMBERS 16U
#define ISP_SINGLE_TILE (1U << 21)
#define ALLOC_GROWS_DOWN (1U << 20)

static uint32_t block_words(const pvrsim_device *device, enum sim_list list)
{
    uint32_t size = SIM_FIELD(SIM_REGISTER(device, TA_ALLOC_CTRL), 4 * list, 2);
    return size ? 4U << size : 0;
}

static void read_grid(const pvrsim_device *device, uint32_t *across, uint32_t *down)
{
    *across = SIM_FIELD(SIM_REGISTER(device, TA_GLOB_TILE_CLIP), 0, 6) + 1;
    *down = SIM_FIELD(SIM_REGISTER(device, TA_GLOB_TILE_CLIP), 16, 4) + 1;
}

void sim_ta_latch_lists(pvrsim_device *device)
{
    struct sim_scene *scene = &device->ta.scenes[device->ta.filling];
    struct sim_segment *segment = &scene->segments[scene->segment_count++];
    uint32_t across, down;
    read_grid(device, &across, &down);
    scene->usage.tiles_across = across;
    scene->usage.tiles_down = down;
    scene->usage.lists_finished = 0;

    uint32_t base = SIM_REGISTER(device, TA_OL_BASE) & 0xFFFFE0;
    for (enum sim_list i = 0; i < SIM_LIST_COUNT; i++) {
        segment->lists[i] = (struct sim_object_list){
            .base = base,
            .size = 4 * block_words(device, i) * across * down,
            .block_words = block_words(device, i),
            .bins = segment->lists[i].bins,
        };
        base += segment->lists[i].size;
    }
}

bool sim_ta_open_list(pvrsim_device *device, enum sim_list list)
{
    struct sim_ta *ta = &device->ta;
    struct sim_scene *scene = &ta->scenes[ta->filling];
    struct sim_object_list *objects = &scene->segments[scene->segment_count - 1].lists[list];
    if (!objects->bins)
        objects->bins = calloc(SIM_GRID_WIDTH * SIM_GRID_HEIGHT, sizeof *objects->bins);
    if (!objects->bins) {
        ta->out_of_memory = true;
        return false;
    }
    objects->block_words = block_words(device, list);
    if (!objects->block_words) {
        sim_ta_raise(device, SIM_FAULT_LIST_DISABLED, list);
        objects->block_words = 8;
    }
    read_grid(device, &objects->tiles_across, &objects->tiles_down);
    uint32_t tiles = objects->tiles_across * objects->tiles_down;
    if (objects->tiles_across == SIM_GRID_WIDTH || objects->tiles_down == SIM_GRID_HEIGHT ||
        tiles > MAX_CONSOLE_TILES)
        sim_ta_raise_once(device, SIM_FAULT_BAD_GRID, SIM_REGISTER(device, TA_GLOB_TILE_CLIP));

    for (uint32_t tile = 0; tile < tiles; tile++) {
        struct sim_bin *bin = &objects->bins[tile];
        bin->primitives.count = 0;
        bin->entries = 0;
        bin->next_word = objects->base / 4 + tile * objects->block_words;
        bin->array_format = 0;
    }
    objects->opened = true;
    objects->finished = false;
    ta->list = objects;
    ta->list_index = list;
    return true;
}

static void raise_lists_full(pvrsim_device *device)
{
    device->interrupts |= SIM_INTERRUPT_OBJECT_LISTS_FULL;
    sim_ta_raise_once(device, SIM_FAULT_OBJECT_LISTS_FULL, device->ta.list_index);
}

/* A full pool hands its last block out again. The model counts that and loses nothing. */
static uint32_t take_pool_block(pvrsim_device *device)
{
    struct sim_ta *ta = &device->ta;
    uint32_t size = 4 * ta->list->block_words;
    uint32_t limit = SIM_REGISTER(device, TA_OL_LIMIT) & 0xFFFFE0;
    uint32_t block = ta->next_block;
    ta->scenes[ta->filling].usage.pool_bytes += size;
    if (SIM_REGISTER(device, TA_ALLOC_CTRL) & ALLOC_GROWS_DOWN) {
        if (block >= limit + size)
            block = ta->next_block -= size;
        else
            raise_lists_full(device);
    } else {
        if (block + size < limit)
            ta->next_block += size;
        if (ta->next_block + size >= limit)
            raise_lists_full(device);
    }
    SIM_REGISTER(device, TA_NEXT_OPB) = ta->next_block / 4;
    return block;
}

static void count_entry(pvrsim_device *device, struct sim_bin *bin)
{
    uint32_t last = device->ta.list->block_words - 1;
    if ((bin->next_word & last) == last)
        bin->next_word = take_pool_block(device) / 4;
    bin->next_word++;
    bin->entries++;
}

static struct sim_box unite(struct sim_box a, struct sim_box b)
{
    return (struct sim_box){ a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                             a.right > b.right ? a.right : b.right,
                             a.bottom > b.bottom ? a.bottom : b.bottom };
}

static struct sim_box intersect(struct sim_box a, struct sim_box b)
{
    return (struct sim_box){ a.left > b.left ? a.left : b.left, a.top > b.top ? a.top : b.top,
                             a.right < b.right ? a.right : b.right,
                             a.bottom < b.bottom ? a.bottom : b.bottom };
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

void sim_ta_enter_word(pvrsim_device *device, const struct sim_box *box)
{
    struct sim_object_list *list = device->ta.list;
    struct sim_box tiles = intersect(*box, grid_box(list));
    for (int32_t y = tiles.top; y <= tiles.bottom; y++)
        for (int32_t x = tiles.left; x <= tiles.right; x++) {
            struct sim_bin *bin = &list->bins[y * list->tiles_across + x];
            count_entry(device, bin);
            bin->array_format = 0;
        }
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
    uint32_t start, end; /* of its words among the scene's parameters */
};

static void find_boxes(struct sim_ta *ta, struct placement *placement)
{
    const struct sim_piece *piece = &ta->piece;
    struct sim_box box = vertex_box(piece, 0);
    for (uint32_t i = 1; i < piece->count; i++)
        box = unite(box, vertex_box(piece, i));
    placement->in_one_tile = box.left == box.right && box.top == box.bottom && !ta->volume_open;
    for (uint32_t i = 0; !placement->in_one_tile && i + 2 < piece->count; i++)
        placement->triangles[i] =
            unite(unite(vertex_box(piece, i), vertex_box(piece, i + 1)), vertex_box(piece, i + 2));
    placement->primitive_count = ta->header.draw.kind == SIM_DRAW_SPRITE ? 1 : piece->count - 2;
    placement->box = apply_volume_box(ta, intersect(box, grid_box(ta->list)));
}

/* False if the piece does not fit. */
static bool claim_vertex_buffer(pvrsim_device *device, uint32_t words)
{
    struct sim_scene *scene = &device->ta.scenes[device->ta.filling];
    struct sim_usage *usage = &scene->usage;
    if (usage->vertex_bytes < UINT32_MAX / 2)
        usage->vertex_bytes += 4 * words;
    bool fits = usage->vertex_bytes <= usage->vertex_capacity;
    SIM_REGISTER(device, TA_ISP_CURRENT) =
        scene->isp_base + (fits ? usage->vertex_bytes : usage->vertex_capacity);
    if (!fits) {
        device->interrupts |= SIM_INTERRUPT_VERTEX_BUFFER_FULL;
        sim_ta_raise_once(device, SIM_FAULT_VERTEX_BUFFER_FULL, 0);
    }
    return fits;
}

static bool store_parameters(pvrsim_device *device, struct placement *placement, bool single_tile)
{
    struct sim_ta *ta = &device->ta;
    struct sim_scene *scene = &ta->scenes[ta->filling];
    const struct sim_header *header = &ta->header;
    uint32_t vertex_words = ta->piece.count * header->vertex_words;
    uint32_t offset = ((scene->isp_base & 0xFFFFF) + scene->usage.vertex_bytes) / 4;
    if (!claim_vertex_buffer(device, header->word_count + vertex_words))
        return false;

    placement->start = (uint32_t)scene->parameters.count;
    placement->end = placement->start + header->word_count + vertex_words;
    placement->first_primitive = (uint32_t)scene->primitives.count;
    if (!ARRAY_RESERVE(&scene->parameters, placement->end + SIM_PARAMETER_SLACK) ||
        !ARRAY_RESERVE(&scene->primitives, scene->primitives.count + placement->primitive_count)) {
        ta->out_of_memory = true;
        return false;
    }
    uint32_t *words = scene->parameters.items + placement->start;
    memcpy(words + 1, header->words + 1, sizeof header->words - sizeof *words);
    words[0] = header->words[0] | (single_tile ? ISP_SINGLE_TILE : 0);
    memcpy(words + header->word_count, ta->piece.words, 4 * vertex_words);
    scene->parameters.count = placement->end;

    struct sim_primitive primitive = {
        .parameters = placement->start,
        .tag = offset << 3 & 0xFFFFFF,
        .draw = header->draw_index,
        .skip = (uint8_t)header->skip,
        .shadow = header->draw.kind != SIM_DRAW_VOLUME && PCW_SHADOW(header->draw.pcw),
        .quad = header->draw.kind == SIM_DRAW_SPRITE,
        .list = (uint8_t)ta->list_index,
        .first_tile = UINT16_MAX,
    };
    for (uint32_t i = 0; i < placement->primitive_count; i++, primitive.tag++)
        scene->primitives.items[placement->first_primitive + i] = primitive;
    scene->primitives.count += placement->primitive_count;
    scene->draws.items[header->draw_index].draw.primitive_count += placement->primitive_count;
    return true;
}

/* A lone triangle or sprite that directly follows the last one of its kind shares its entry. */
static void count_piece(pvrsim_device *device, struct sim_bin *bin,
                        const struct placement *placement, const struct sim_primitive *primitive)
{
    uint32_t format = placement->primitive_count > 1
                          ? 0
                          : (placement->end - placement->start) << 5 | primitive->skip << 2 |
                                primitive->shadow << 1 | primitive->quad;
    if (format && format == bin->array_format && bin->array_count < MAX_ARRAY_MEMBERS &&
        bin->array_end == placement->start) {
        bin->array_count++;
    } else {
        count_entry(device, bin);
        bin->array_format = format;
        bin->array_count = 1;
    }
    bin->array_end = placement->end;
}

static void enter_in_tile(pvrsim_device *device, const struct placement *placement, int32_t x,
                          int32_t y)
{
    struct sim_ta *ta = &device->ta;
    struct sim_scene *scene = &ta->scenes[ta->filling];
    struct sim_bin *bin = &ta->list->bins[y * ta->list->tiles_across + x];
    struct sim_primitive *primitives = &scene->primitives.items[placement->first_primitive];
    count_piece(device, bin, placement, primitives);

    if (scene->binned >= SIM_MAX_BINNED) {
        sim_ta_raise_once(device, SIM_FAULT_SCENE_TOO_LARGE, 0);
        return;
    }
    if (!ARRAY_RESERVE(&bin->primitives, bin->primitives.count + placement->primitive_count)) {
        ta->out_of_memory = true;
        return;
    }
    uint32_t count = placement->primitive_count, first = placement->first_primitive;
    uint32_t *next = bin->primitives.items + bin->primitives.count;
    uint16_t tile = (uint16_t)(y * SIM_GRID_WIDTH + x);
    bool takes_all = count == 1 || placement->in_one_tile;
    scene->binned += count;
    for (uint32_t i = 0; i < count; i++) {
        if (!takes_all && !holds(placement->triangles[i], x, y))
            continue;
        *next++ = first + i;
        primitives[i].first_tile =
            tile < primitives[i].first_tile ? tile : primitives[i].first_tile;
    }
    bin->primitives.count = (size_t)(next - bin->primitives.items);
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
