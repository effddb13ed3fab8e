/*
 * Random operations, in and between scenes and short of video memory, against a model in which a
 * texture is only an array. A call that fails must leave the model right.
 */
#include "rig.h"

#define SLOTS 10U
#define TICKETS 4U
#define CELL 40U /* the largest side, and the screen's grid */
#define CELLS (SCREEN_WIDTH / CELL * (SCREEN_HEIGHT / CELL))
#define PALETTE_ROWS 8U
#define STEPS 3000

struct slot {
    dctex_texture *texture;
    struct image image;
    dctex_format store;
    bool is_target;
};

struct download {
    dctex_ticket *ticket;
    const struct slot *source;
    struct image image;
    struct look look;
    bool may_be_cancelled;
};

struct screen {
    uint32_t pixels[SCREEN_HEIGHT][SCREEN_WIDTH];
};

static struct model {
    uint64_t seed;
    struct slot slots[SLOTS];
    struct download downloads[TICKETS];
    struct image colors;
    dctex_texture *palettes;

    bool open, has_frame;
    struct slot *target;
    uint32_t cells, bank_count;
    uint8_t banks[4][1024];
    struct screen building, finished;

    uint32_t draws, maps, refusals;
} model;

static uint32_t pick(uint32_t limit)
{
    return random_below(&model.seed, limit);
}

static struct image random_image(dctex_format format, uint32_t width, uint32_t height)
{
    return (pick(2) ? run_image : noise_image)(format, width, height, random_next(&model.seed));
}

static bool succeeded(dctex_result result)
{
    model.refusals += result == DCTEX_ERROR_VRAM_FULL;
    if (result != DCTEX_ERROR_VRAM_FULL)
        OK(result);
    return result == DCTEX_OK;
}

static void check_download(struct download *download)
{
    dctex_box box;
    dctex_result result = download->ticket ? dctex_ticket_map(download->ticket, 0, &box) : DCTEX_OK;
    if (download->ticket && (result == DCTEX_OK || !download->may_be_cancelled)) {
        OK(result);
        OK(dctex_ticket_unmap(download->ticket));
        rig_expect_ticket(download->ticket, download->image, download->look, __FILE__, __LINE__);
        model.maps++;
    }
    OK(dctex_ticket_destroy(download->ticket));
    *download = (struct download){ 0 };
}

/* A download that waits for an upload gets later changes too, which the model does not follow. */
static void check_waiting_downloads(const struct slot *slot)
{
    for (uint32_t i = 0; i < TICKETS; i++)
        if (model.downloads[i].source == slot && model.downloads[i].may_be_cancelled)
            check_download(&model.downloads[i]);
}

static void recreate(struct slot *slot)
{
    for (uint32_t i = 0; i < TICKETS; i++)
        model.downloads[i].may_be_cancelled |= model.downloads[i].source == slot && slot->is_target;
    OK(dctex_texture_destroy(slot->texture));
    *slot = (struct slot){ .texture = dctex_texture_create(ctx, DCTEX_TARGET_2D),
                           .store = DCTEX_FORMAT_RGB565 + pick(3) };
    OK(dctex_texture_set_store_format(slot->texture, slot->store));
    OK(dctex_texture_set_deferred(slot->texture, pick(4) == 0));
}

static void new_image(struct slot *slot)
{
    struct image image = slot->image;
    if (!image.bytes || pick(2))
        image = (struct image){ slot->is_target ? DCTEX_FORMAT_RGB565 : DCTEX_FORMAT_R8 + pick(5),
                                1 + pick(CELL), 1 + pick(CELL), NULL };
    image = random_image(image.format, image.width, image.height);
    if (succeeded(replace(slot->texture, image)))
        slot->image = image;
}

static void change_part(struct slot *slot)
{
    uint32_t x = pick(slot->image.width), y = pick(slot->image.height);
    struct image part = random_image(slot->image.format, 1 + pick(slot->image.width - x),
                                     1 + pick(slot->image.height - y));
    if (slot->is_target)
        FAILS(STATE, patch(slot->texture, part, x, y));
    else if (succeeded(patch(slot->texture, part, x, y)))
        image_paste(slot->image, part, x, y);
}

static void check_host_store(struct slot *slot)
{
    OK(dctex_texture_set_dynamic(slot->texture, pick(2)));
    uint8_t *copy = scratch(image_size(slot->image));
    OK(dctex_texture_get_image(slot->texture, 0, slot->image.format, false, copy));
    assert_memory_equal(copy, slot->image.bytes, image_size(slot->image));
}

static void change_palette(void)
{
    struct image part = noise_image(DCTEX_FORMAT_RGBA8, 16, 1, random_next(&model.seed));
    uint32_t x = pick(240), y = pick(PALETTE_ROWS);
    OK(patch(model.palettes, part, x, y));
    image_paste(model.colors, part, x, y);
}

/* The first four different palettes of a scene get banks. */
static bool gets_bank(const uint8_t *colors)
{
    for (uint32_t i = 0; i < model.bank_count; i++)
        if (!memcmp(model.banks[i], colors, 1024))
            return true;
    if (model.bank_count == 4)
        return false;
    memcpy(model.banks[model.bank_count++], colors, 1024);
    return true;
}

static void draw(const struct slot *slot)
{
    uint32_t offset = 128 * pick(2 * PALETTE_ROWS - 1);
    uint32_t left = model.cells % (SCREEN_WIDTH / CELL) * CELL;
    uint32_t top = model.cells / (SCREEN_WIDTH / CELL) * CELL;
    if (model.cells == (model.target ? 1 : CELLS) ||
        (!dctex_texture_is_ready(slot->texture) && pick(2) &&
         !succeeded(dctex_texture_acquire_vram(slot->texture, 0, NULL))))
        return;
    /* What a texture shows while newer texels are on their way has a test of its own. */
    if (!dctex_texture_is_ready(slot->texture) && dctex_texture_vram_pointer(slot->texture, 0))
        return;
    dctex_result result =
        DRAW(.texture = slot->texture, .x = left, .y = top, .palette_offset = offset);
    if (result == DCTEX_ERROR_NOT_READY || !succeeded(result))
        return;

    struct look look = { model.colors.bytes + 4 * offset, slot->store };
    if (slot->image.format == DCTEX_FORMAT_R8 && gets_bank(look.palette))
        look.store = DCTEX_FORMAT_NONE;
    for (uint32_t y = 0; y < slot->image.height; y++)
        for (uint32_t x = 0; x < slot->image.width; x++)
            model.building.pixels[top + y][left + x] =
                on_screen(stored_color(slot->image, x, y, look));
    model.cells++;
    model.draws++;
}

static void start_download(const struct slot *slot)
{
    struct download *download = &model.downloads[pick(TICKETS)];
    check_download(download);
    uint32_t x = pick(slot->image.width), y = pick(slot->image.height), row = pick(PALETTE_ROWS);
    struct image part =
        image_crop(slot->image, x, y, slot->image.width - x, slot->image.height - y);
    bool baked = part.format == DCTEX_FORMAT_RG8;
    if (baked && !succeeded(dctex_texture_ensure_baked(slot->texture, 0, NULL, 256 * row, NULL)))
        return;
    OK(dctex_texture_prefetch(slot->texture));
    *download = (struct download){
        .ticket = TICKET(.width = part.width, .height = part.height),
        .source = slot,
        .image = part,
        .look = { image_crop(model.colors, 0, row, 256, 1).bytes,
                  part.format == DCTEX_FORMAT_R8 ? DCTEX_FORMAT_NONE : slot->store },
        .may_be_cancelled = !dctex_texture_is_ready(slot->texture),
    };
    OK(DOWNLOAD(download->ticket, slot->texture, .region = { .x = x, .y = y },
                .palette_offset = 256 * row, .accurate_tracking = pick(2)));
}

static void check_screen(void)
{
    if (model.has_frame)
        assert_memory_equal(pvrsim_test_screen()->argb, &model.finished, sizeof model.finished);
}

static void finish_scene(void)
{
    /* As late as can be, because looking at the screen forces its render. */
    if (!model.target) {
        check_screen();
        model.finished = model.building;
        model.has_frame = true;
    }
    finish();
    for (uint32_t y = 0; model.target && y < model.target->image.height; y++)
        for (uint32_t x = 0; x < model.target->image.width; x++)
            memcpy(image_texel(model.target->image, x, y),
                   &(uint16_t){ narrow(DCTEX_FORMAT_RGB565, model.building.pixels[y][x]) }, 2);
    model.open = false;
    model.target = NULL;
}

static void begin_scene(void)
{
    struct slot *slot = &model.slots[pick(SLOTS)];
    model.target = slot->is_target ? slot : NULL;
    begin(model.target ? slot->texture : NULL);
    model.open = true;
    model.cells = model.bank_count = 0;
    for (uint32_t y = 0; y < SCREEN_HEIGHT; y++)
        for (uint32_t x = 0; x < SCREEN_WIDTH; x++)
            model.building.pixels[y][x] = 0xFF000000;
}

static void step(void)
{
    struct slot *slot = &model.slots[pick(SLOTS)];
    uint32_t choice = pick(100);
    if (choice < (model.open ? 4 : 25) || slot == model.target) {
        (model.open ? finish_scene : begin_scene)();
    } else if (choice < 60 && slot->image.bytes && model.open) {
        draw(slot);
    } else if (choice < 64) {
        change_palette();
    } else if (choice < 68 || !slot->texture) {
        recreate(slot);
    } else if (choice < 76 || !slot->image.bytes) {
        check_waiting_downloads(slot);
        new_image(slot);
    } else if (choice < 84) {
        check_waiting_downloads(slot);
        change_part(slot);
    } else if (choice < 92) {
        start_download(slot);
    } else if (slot->image.format == DCTEX_FORMAT_RGB565 && (!slot->is_target || choice < 95)) {
        slot->is_target ^=
            succeeded(dctex_texture_set_render_target(slot->texture, !slot->is_target));
    } else if (!slot->is_target) {
        check_host_store(slot);
    }
}

static void run_model(uint64_t seed, uint32_t heap_limit, bool buffered)
{
    long mallocs = live_mallocs();
    START(.heap_limit = heap_limit, .buffered = buffered, .context = { .upload_budget = 2048 });
    model = (struct model){ .seed = seed, .colors = palette_image(PALETTE_ROWS, seed) };
    model.palettes = upload_palettes(model.colors);
    for (int i = 0; i < STEPS; i++)
        step();
    if (model.open)
        finish_scene();
    check_screen();
    for (uint32_t i = 0; i < TICKETS; i++)
        check_download(&model.downloads[i]);

    print_message("%u draws, %u maps, %u refusals, %u evictions, %u stalls\n", model.draws,
                  model.maps, model.refusals, (unsigned)COUNTER(EVICTIONS),
                  (unsigned)COUNTER(STALLS));
    assert_true(model.draws > 300 && model.maps > 100);
    assert_true(heap_limit == 0 || (model.refusals > 0 && COUNTER(EVICTIONS) > 50));
    OK(dctex_context_destroy(ctx));
    ctx = NULL;
    assert_int_equal(live_mallocs(), mallocs);
}

TEST(with_room_to_spare)
{
    run_model(1, 0, false);
}

TEST(short_of_video_memory)
{
    run_model(2, 28 * 1024, false);
}

TEST(with_buffered_lists)
{
    run_model(3, 28 * 1024, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(with_room_to_spare),
        CASE(short_of_video_memory),
        CASE(with_buffered_lists),
    };
    return rig_run("model", tests, COUNT_OF(tests));
}
