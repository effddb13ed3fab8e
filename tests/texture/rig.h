/*
 * What the dctex suites share. Each suite runs twice, rendering early and then late, against the
 * same exact expectations. Every test ends with no finding above a note and no video memory held.
 */
#ifndef TESTS_TEXTURE_RIG_H
#define TESTS_TEXTURE_RIG_H

#include "harness.h"

#include <dctex/dctex.h>
#include <kos.h>
#include <pvrsim/test.h>

#define SCREEN_WIDTH 320U
#define SCREEN_HEIGHT 240U

extern dctex_context *ctx;
extern size_t bytes_sent_to_lists, queue_waits; /* by pvr_prim() and sq_wait() */

struct rig_options {
    bool deep;   /* 32-bit pixels, which hide no rounding, in place of RGB565 */
    bool large;  /* 640x480 */
    bool dither; /* KOS's default, and not the rig's */
    bool rgb555;
    bool buffered; /* the translucent list goes by DMA, and there is one vertex buffer */
    uint32_t heap_limit, fail_allocation;
    dctex_context_desc context;
};

void rig_start(struct rig_options options);
int rig_stop(void **state);
int rig_run(const char *name, const struct CMUnitTest *tests, size_t count);

#define START(...) rig_start((struct rig_options){ __VA_ARGS__ })
#define CASE(test) cmocka_unit_test_teardown(test, rig_stop)
#define OK(call) rig_expect(DCTEX_OK, call, __FILE__, __LINE__)
#define FAILS(error, call) rig_expect(DCTEX_ERROR_##error, call, __FILE__, __LINE__)
#define COUNTER(name) dctex_context_counter(ctx, DCTEX_COUNTER_##name)
#define DRAW(...) dctex_draw_quad(ctx, &(dctex_quad){ __VA_ARGS__ })
#define TICKET(...) dctex_ticket_create(ctx, &(dctex_ticket_desc){ __VA_ARGS__ })
#define DOWNLOAD(ticket, texture, ...) \
    dctex_ticket_download(ticket, texture, &(dctex_download_desc){ __VA_ARGS__ })

void rig_expect(dctex_result expected, dctex_result result, const char *file, int line);

/* The first opens the translucent list too. */
void begin(dctex_texture *target);
void finish(void);
void empty_scene(void);

/* Zeroed, and freed when the test ends. */
void *scratch(size_t size);

/* ---- Failures to order ---- */

/* Makes the nth allocation from now fail; 0 for none. Returns whether the last order was used. */
bool fail_malloc(uint32_t nth);
size_t largest_malloc_since_last_asked(void);
long live_mallocs(void);

/* Makes the next calls of pvr_wait_ready() time out. */
void fail_waits(uint32_t count);

/* ---- Pictures, and what the hardware's rules make of them, worked out apart from dctex ---- */

struct image {
    dctex_format format;
    uint32_t width, height;
    uint8_t *bytes;
};

struct image noise_image(dctex_format format, uint32_t width, uint32_t height, uint64_t seed);

/* Runs and stretches of noise, of every length up to 300. */
struct image run_image(dctex_format format, uint32_t width, uint32_t height, uint64_t seed);

/* Of RGBA8 noise, `rows` of 256 colours. */
struct image palette_image(uint32_t rows, uint64_t seed);

size_t image_size(struct image image);
uint8_t *image_texel(struct image image, uint32_t x, uint32_t y);
void image_paste(struct image onto, struct image patch, uint32_t x, uint32_t y);
struct image image_crop(struct image image, uint32_t x, uint32_t y, uint32_t width,
                        uint32_t height);

dctex_texture *upload(struct image image);
dctex_texture *upload_palettes(struct image image);
dctex_texture *upload_deferred(struct image image);
dctex_texture *create_target(uint32_t width, uint32_t height);
dctex_result replace(dctex_texture *texture, struct image image);
dctex_result patch(dctex_texture *texture, struct image image, uint32_t x, uint32_t y);

uint16_t narrow(dctex_format format, uint32_t argb);
uint32_t widen(dctex_format format, uint16_t texel);
uint32_t twiddled_index(uint32_t x, uint32_t y, uint32_t width, uint32_t height);

/* How an image is stored and looked up. */
struct look {
    const uint8_t *palette; /* RGBA8, from the row's first entry */
    dctex_format store;     /* NONE: indices go through a bank, and the rest is ARGB4444 */
};

uint32_t stored_color(struct image image, uint32_t x, uint32_t y, struct look look);

/* The pixel that a colour gives when blended onto black. */
uint32_t on_screen(uint32_t argb);

#define assert_shows(x, y, image, ...) \
    rig_expect_picture(x, y, image, (struct look){ __VA_ARGS__ }, __FILE__, __LINE__)
void rig_expect_picture(uint32_t x, uint32_t y, struct image image, struct look look,
                        const char *file, int line);

/* Maps the ticket, compares its first slice with the image's texels or colours, and unmaps it. */
#define assert_holds(ticket, image, ...) \
    rig_expect_ticket(ticket, image, (struct look){ __VA_ARGS__ }, __FILE__, __LINE__)
void rig_expect_ticket(dctex_ticket *ticket, struct image image, struct look look, const char *file,
                       int line);

#endif
