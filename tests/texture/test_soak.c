/* 24 MB of textures and 16 palettes pass through video memory for 1,000 frames. */
#include "rig.h"

#define TEXTURE_BYTES (24U << 20)
#define MAX_TEXTURES 256U
#define FRAMES 1000U
#define PALETTES 16U
#define DRAWS 10U
#define WINDOW 24U

struct entry {
    dctex_texture *texture;
    struct image image;
    uint32_t times_drawn;
};

struct draw {
    const struct entry *entry;
    uint32_t x, y;
    struct look look;
};

static struct entry entries[MAX_TEXTURES];

static uint32_t create_textures(uint64_t *seed)
{
    uint32_t count = 0;
    for (uint32_t bytes = 0; bytes < TEXTURE_BYTES; count++) {
        REQUIRE(count < MAX_TEXTURES);
        /* Mostly indices, so that scenes run out of banks. */
        dctex_format format = count % 8 < 5 ? DCTEX_FORMAT_R8 + count % 8 : DCTEX_FORMAT_R8;
        struct image image =
            run_image(format, 129 + random_below(seed, 384), 65 + random_below(seed, 256), count);
        dctex_texture *texture = upload(image);
        entries[count] = (struct entry){ texture, image, 0 };
        bytes += dctex_texture_padded_width(texture) * dctex_texture_padded_height(texture) *
                 (format == DCTEX_FORMAT_R8 ? 1 : 2);
    }
    return count;
}

static void check_frame(const struct draw draws[DRAWS])
{
    const uint32_t *screen = pvrsim_test_screen()->argb;
    for (uint32_t i = 0; i < DRAWS; i++)
        for (uint32_t y = 0; y < WINDOW; y++)
            for (uint32_t x = 0; x < WINDOW; x++)
                REQUIRE(screen[y * SCREEN_WIDTH + i * WINDOW + x] ==
                        on_screen(stored_color(draws[i].entry->image, draws[i].x + x,
                                               draws[i].y + y, draws[i].look)));
}

TEST(every_draw_is_right_and_nothing_leaks)
{
    long mallocs = live_mallocs();
    START(.deep = true);
    uint64_t seed = 24;
    struct image colors = palette_image(PALETTES, 1);
    upload_palettes(colors);
    uint32_t count = create_textures(&seed);

    struct draw draws[2][DRAWS];
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        begin(NULL);
        uint32_t banked = 0; /* a bit for each palette */
        for (uint32_t i = 0; i < DRAWS; i++) {
            /* A working set that drifts through all the textures twice, and a rare stray. */
            bool stray = random_below(&seed, 50) == 0;
            uint32_t index = stray ? random_below(&seed, count) : frame * 2 * count / FRAMES + i;
            struct entry *entry = &entries[index % count];
            uint32_t palette = (index + frame / 40) % PALETTES;
            bool indexed = entry->image.format == DCTEX_FORMAT_R8;
            if (indexed && __builtin_popcount(banked) < 4)
                banked |= 1U << palette;

            struct draw *draw = &draws[frame % 2][i];
            *draw = (struct draw){
                .entry = entry,
                .x = random_below(&seed, entry->image.width - WINDOW + 1),
                .y = random_below(&seed, entry->image.height - WINDOW + 1),
                .look = { colors.bytes + 1024 * palette, indexed && banked >> palette & 1
                                                             ? DCTEX_FORMAT_NONE
                                                             : DCTEX_FORMAT_ARGB4444 },
            };
            OK(DRAW(.texture = entry->texture, .x = i * WINDOW, .palette_offset = 256 * palette,
                    .source = { draw->x, draw->y, WINDOW, WINDOW }));
            entry->times_drawn++;
        }
        /* Only now, so that this scene's uploads have had their chance to spoil the last. */
        if (frame > 0)
            check_frame(draws[(frame - 1) % 2]);
        finish();
    }
    check_frame(draws[(FRAMES - 1) % 2]);

    for (uint32_t i = 0; i < count; i++)
        assert_true(entries[i].times_drawn > 0);
    print_message("%u textures, %u evictions, %u bakes, %u bank loads, %u stalls, %u MB uploaded\n",
                  count, (unsigned)COUNTER(EVICTIONS), (unsigned)COUNTER(BAKES),
                  (unsigned)COUNTER(BANK_LOADS), (unsigned)COUNTER(STALLS),
                  (unsigned)(COUNTER(UPLOADED_BYTES) >> 20));
    assert_true(COUNTER(EVICTIONS) > 2 * count && COUNTER(BAKES) > 100 && COUNTER(STALLS) > 0);
    for (uint32_t i = 0; i < count; i++)
        OK(dctex_texture_destroy(entries[i].texture));
    OK(dctex_context_wait(ctx));
    assert_int_equal(COUNTER(VRAM_BYTES), 0);
    OK(dctex_context_destroy(ctx));
    ctx = NULL;
    assert_int_equal(live_mallocs(), mallocs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_draw_is_right_and_nothing_leaks),
    };
    return rig_run("soak", tests, COUNT_OF(tests));
}
