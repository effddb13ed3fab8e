/* The context owns textures, tickets and palette banks, and numbers the scenes. */
#ifndef DCTEX_CONTEXT_H
#define DCTEX_CONTEXT_H

#include <dctex/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a draw does when its scene has already given every bank to other palettes. */
typedef enum dctex_bank_overflow {
    DCTEX_BANK_OVERFLOW_BAKE = 0, /* draws a 16-bit copy with the colours applied */
    DCTEX_BANK_OVERFLOW_FAIL = 1, /* returns DCTEX_ERROR_NO_BANK */
} dctex_bank_overflow;

typedef struct dctex_context_desc {
    dctex_bank_overflow bank_overflow;
    uint32_t reserved_banks;     /* bit n leaves palette entries 256n to 256n + 255 to you */
    dctex_format palette_format; /* of all banks: RGBA8 (default), ARGB1555, RGB565 or ARGB4444 */
    uint32_t upload_budget;      /* bytes streamed in each frame: at least 512, default 262,144 */
    uintptr_t reserved[4];
} dctex_context_desc;

/*
 * Call after pvr_init() and outside a scene. `desc` may be NULL. It waits for earlier renders and
 * sets the palette format. Returns NULL for a bad description, without a PVR or without memory.
 */
DCTEX_API dctex_context *dctex_context_create(const dctex_context_desc *desc);

/*
 * Call before pvr_shutdown(). Finishes an open scene, waits for it, and destroys the textures and
 * tickets that remain. Like the other two destroy calls, it accepts NULL and fails only inside a
 * listener.
 */
DCTEX_API dctex_result dctex_context_destroy(dctex_context *ctx);

/*
 * These take the place of pvr_wait_ready(), pvr_scene_begin() and pvr_scene_finish(). `target` is a
 * render target, or NULL for the screen. Beginning a scene also completes the downloads that are
 * due and streams textures in. May stall.
 */
DCTEX_API dctex_result dctex_scene_begin(dctex_context *ctx, dctex_texture *target);
DCTEX_API dctex_result dctex_scene_finish(dctex_context *ctx);

/* Stalls until every finished scene is drawn. */
DCTEX_API dctex_result dctex_context_wait(dctex_context *ctx);

/*
 * The screen's background, as 0xRRGGBB. KOS cannot be asked for its own, so use this in place of
 * pvr_set_bg_color() if any render target has a clear colour.
 */
DCTEX_API dctex_result dctex_context_set_background(dctex_context *ctx, uint32_t rgb);

/*
 * Names the palette texture, as the label "Palettes" does. It then keeps no video memory and cannot
 * be drawn. NULL leaves the context without one.
 */
DCTEX_API dctex_result dctex_context_set_palette(dctex_context *ctx, dctex_texture *palette);

/* Accepts 1, 2, 4 or 8, and changes nothing: rows of uploads are always tightly packed. */
DCTEX_API dctex_result dctex_set_unpack_alignment(dctex_context *ctx, uint32_t alignment);

typedef enum dctex_counter {
    /* Totals since the context was made. */
    DCTEX_COUNTER_SCENES = 0,
    DCTEX_COUNTER_BAKES = 1,
    DCTEX_COUNTER_STALLS = 2, /* waits beyond the one that every scene begins with */
    DCTEX_COUNTER_EVICTIONS = 3,
    DCTEX_COUNTER_BANK_LOADS = 4,
    DCTEX_COUNTER_UPLOADED_BYTES = 5,

    /* What is held now. */
    DCTEX_COUNTER_VRAM_BYTES = 6,
    DCTEX_COUNTER_HOST_BYTES = 7, /* in host stores */
} dctex_counter;

DCTEX_API uint64_t dctex_context_counter(const dctex_context *ctx, dctex_counter counter);

/*
 * The latest failure of any call on the context, its textures or its tickets since the errors were
 * cleared, and a sentence on its cause, which the next failure overwrites.
 */
DCTEX_API dctex_result dctex_check_errors(const dctex_context *ctx);
DCTEX_API const char *dctex_error_detail(const dctex_context *ctx);
DCTEX_API void dctex_clear_errors(dctex_context *ctx);

#ifdef __cplusplus
}
#endif

#endif
