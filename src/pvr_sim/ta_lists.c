/*
 * The TA's object lists: a first block of words for each tile, linked to more from one pool. The
 * console holds back list words, and has written them all when the list ends. Here they all wait
 * until then.
 */
#include "pvr_sim/device.h"

#define MAX_CONSOLE_TILES 608U
#define MAX_ARRAY_MEMBERS 16U

#define LINK SIM_PUT(ENTRY_TYPE, SIM_ENTRY_LINK)

static uint32_t block_words(const pvrsim_device *device, enum sim_list list)
{
    return sim_block_words(SIM_REGISTER(device, TA_ALLOC_CTRL), list);
}

static void read_grid(const pvrsim_device *device, uint32_t *across, uint32_t *down)
{
    *across = SIM_SETTING(device, TA_GLOB_TILE_CLIP, X) + 1;
    *down = SIM_SETTING(device, TA_GLOB_TILE_CLIP, Y) + 1;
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

    uint32_t base = SIM_REGISTER(device, TA_OL_BASE) & SIM_MASK(TA_OL_ADDRESS);
    for (enum sim_list i = 0; i < SIM_LIST_COUNT; i++) {
        segment->lists[i] = (struct sim_object_list){
            .base = base,
            .size = 4 * block_words(device, i) * across * down,
            .block_words = block_words(device, i),
            .bins = segment->lists[i].bins,
            .words = segment->lists[i].words,
        };
        segment->lists[i].words.count = 0;
        base += segment->lists[i].size;
    }
}

/* Growing down, TA_NEXT_OPB stands one opaque block below the last that was taken. */
static void show_pool_pointer(pvrsim_device *device)
{
    const struct sim_ta *ta = &device->ta;
    SIM_REGISTER(device, TA_NEXT_OPB) =
        ta->next_block / 4 - (ta->list->grows_down ? block_words(device, SIM_LIST_OPAQUE) : 0);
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
    objects->words.count = 0;
    objects->grows_down = SIM_SETTING(device, TA_ALLOC_CTRL, OPB_MODE);
    objects->opened = true;
    objects->finished = false;
    ta->list = objects;
    ta->list_index = list;
    show_pool_pointer(device);
    return true;
}

static void raise_lists_full(pvrsim_device *device)
{
    device->interrupts |= SIM_INTERRUPT_OBJECT_LISTS_FULL;
    sim_ta_raise_once(device, SIM_FAULT_OBJECT_LISTS_FULL, device->ta.list_index);
}

static uint32_t list_limit(const pvrsim_device *device)
{
    return SIM_REGISTER(device, TA_OL_LIMIT) & SIM_MASK(TA_OL_ADDRESS);
}

static bool is_past_limit(const pvrsim_device *device, uint32_t address)
{
    return (address < list_limit(device)) == device->ta.list->grows_down;
}

/*
 * The error comes one block early, when the pointer moves to the last that fits. From then on it
 * stays, and every tile that asks gets that block.
 */
static uint32_t take_pool_block(pvrsim_device *device)
{
    struct sim_ta *ta = &device->ta;
    struct sim_scene *scene = &ta->scenes[ta->filling];
    int32_t size = 4 * (int32_t)ta->list->block_words, limit = (int32_t)list_limit(device);
    int32_t next = (int32_t)ta->next_block;
    bool down = ta->list->grows_down;
    uint32_t block = (uint32_t)(down ? next - size : next) & SIM_MASK(ENTRY_NEXT_BLOCK);
    int32_t room_after = down ? next - 2 * size - limit : limit - next - size;
    if (room_after > 0) {
        ta->next_block = (uint32_t)(down ? next - size : next + size);
        if (room_after <= size)
            raise_lists_full(device);
    } else {
        /* The chip says nothing of a pool that never had a second block. */
        if (ta->last_block_taken)
            sim_ta_raise_once(device, SIM_FAULT_OBJECT_LISTS_FULL, ta->list_index);
        ta->last_block_taken = true;
    }
    show_pool_pointer(device);

    bool first = scene->usage.pool_bytes == 0;
    scene->pool_start = first || block < scene->pool_start ? block : scene->pool_start;
    scene->pool_end = first || block + size > scene->pool_end ? block + size : scene->pool_end;
    scene->usage.pool_bytes += (uint32_t)size;
    return block;
}

static void add_word(struct sim_ta *ta, uint32_t address, uint32_t value)
{
    if (!ARRAY_PUSH(&ta->list->words, (struct sim_list_word){ address, value }))
        ta->out_of_memory = true;
}

/* The last word of a block is kept for its link, or for the end of the list. */
static void add_entry(pvrsim_device *device, struct sim_bin *bin, uint32_t entry)
{
    struct sim_ta *ta = &device->ta;
    uint32_t last = ta->list->block_words - 1;
    if ((bin->next_word & last) == last) {
        if (is_past_limit(device, 4 * bin->next_word))
            raise_lists_full(device);
        uint32_t block = take_pool_block(device);
        add_word(ta, 4 * bin->next_word, LINK | block);
        bin->next_word = block / 4;
    }
    if (is_past_limit(device, 4 * bin->next_word))
        raise_lists_full(device);
    bin->array_word = (uint32_t)ta->list->words.count;
    add_word(ta, 4 * bin->next_word++, entry);
    bin->entries++;
}

void sim_ta_add_entry(pvrsim_device *device, struct sim_bin *bin, uint32_t entry)
{
    add_entry(device, bin, entry);
    bin->array_format = 0;
}

void sim_ta_add_member(pvrsim_device *device, struct sim_bin *bin, uint32_t entry, uint32_t words)
{
    struct sim_object_list *list = device->ta.list;
    uint32_t format = (entry & ~SIM_MASK(ENTRY_OFFSET)) | words;
    if (format == bin->array_format && bin->array_end == ENTRY_OFFSET(entry) &&
        bin->array_word < list->words.count &&
        ENTRY_COUNT(list->words.items[bin->array_word].value) + 1 < MAX_ARRAY_MEMBERS)
        list->words.items[bin->array_word].value += SIM_PUT(ENTRY_COUNT, 1);
    else
        add_entry(device, bin, entry);
    bin->array_format = format;
    bin->array_end = ENTRY_OFFSET(entry) + words;
}

void sim_ta_finish_list(pvrsim_device *device)
{
    struct sim_ta *ta = &device->ta;
    struct sim_object_list *list = ta->list;
    for (uint32_t tile = 0; tile < list->tiles_across * list->tiles_down; tile++)
        add_word(ta, 4 * list->bins[tile].next_word, LINK | SIM_MASK(ENTRY_END_OF_LIST));
    list->finished = true;
    for (size_t i = 0; i < list->words.count && !device->as_first_release; i++) {
        const struct sim_list_word *word = &list->words.items[i];
        sim_vram_put_word(device,
                          is_past_limit(device, word->address) ? list_limit(device) : word->address,
                          word->value);
    }
}
