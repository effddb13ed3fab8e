/*
 * KOS's PowerVR driver, on the model. Calls return what KOS returns, and mistakes
 * are reported with the caller's file and line.
 */
#ifndef __DC_PVR_H
#define __DC_PVR_H

#include <arch/arch.h>
#include <arch/types.h>
#include <dc/pvr/pvr_context.h>
#include <dc/pvr/pvr_dma.h>
#include <dc/pvr/pvr_fog.h>
#include <dc/pvr/pvr_header.h>
#include <dc/pvr/pvr_legacy.h>
#include <dc/pvr/pvr_mem.h>
#include <dc/pvr/pvr_misc.h>
#include <dc/pvr/pvr_pal.h>
#include <dc/pvr/pvr_regs.h>
#include <dc/pvr/pvr_txr.h>
#include <dc/pvr/pvr_vertex.h>
#include <dc/sq.h>
#include <kos/img.h>

/* Programs rely on getting these from here. */
#include <stdalign.h>
#include <stdio.h>

PVRSIM_KOS_BEGIN

/* Words in each tile's first block of a list. 0 switches the list off. */
#define PVR_BINSIZE_0 0
#define PVR_BINSIZE_8 8
#define PVR_BINSIZE_16 16
#define PVR_BINSIZE_32 32

typedef struct {
    int opb_sizes[5];    /* by list */
    int vertex_buf_size; /* bytes, reserved twice */
    int dma_enabled;     /* allows buffered lists */
    int fsaa_enabled;    /* renders at twice the width and averages pairs */
    int autosort_disabled;
    int opb_overflow_count; /* spare bins, in multiples of all the first blocks */
    int vbuf_doublebuf_disabled;
} pvr_init_params_t;

/* Clears VRAM and lays it out. -1 if that was done already, or the mode's width is unusable. */
int pvr_init(const pvr_init_params_t *params);

/* Opaque and translucent polygons only, with 512 KB for vertices. */
int pvr_init_defaults(void);

/* Clears VRAM, and every block goes. -1 if the PVR is not initialised. */
int pvr_shutdown(void);

void pvr_scene_begin(void);

/*
 * Renders to `txr`, row by row in the video mode's format. Returns -1, and begins no scene, for a
 * null target, a zero size, or a stride that is below the width or not a multiple of 4.
 */
int pvr_scene_begin_rtt(pvr_ptr_t txr, uint32_t width, uint32_t height, uint32_t stride_px);

/* The same at the screen's size, with `*rx` as the stride. `*ry` is ignored. */
void pvr_scene_begin_txr(pvr_ptr_t txr, uint32_t *rx, uint32_t *ry);

/* Closes the remaining lists. On a console the scene renders some time after this returns. */
int pvr_scene_finish(void);

/* Unless it is buffered, a list opens once in a scene; -1 after that. Opening one ends the last. */
int pvr_list_begin(pvr_list_t list);
int pvr_list_finish(void);

/* Sends whole 32-byte blocks. -1 if no list is open or `data` is not aligned to 8. */
int pvr_prim(const void *data, size_t size);

/* Sends one block, whether or not a list is open. */
void pvr_send_to_ta(void *data);

/*
 * pvr_wait_ready() returns once the last scene has started to render, and pvr_wait_render_done()
 * once a render that has started is over. Only both, in that order, prove that the scene is drawn.
 * They return -1 where a console would time out; pvr_check_ready() does where it would wait.
 */
int pvr_wait_ready(void);
int pvr_check_ready(void);
int pvr_wait_render_done(void);

/*
 * Buffered lists, which may be filled in any order and are sent when the scene finishes. `buffer`
 * stays the caller's; it is aligned to 32, `size` is a multiple of 64, and a scene gets half.
 * Returns the buffer that it replaces.
 */
void *pvr_set_vertbuf(pvr_list_t list, void *buffer, size_t size);
int pvr_vertex_dma_enabled(void);
int pvr_list_prim(pvr_list_t list, const void *data, size_t size);

/* Write at the tail, then say how many bytes. */
void *pvr_vertbuf_tail(pvr_list_t list);
void pvr_vertbuf_written(pvr_list_t list, size_t size);

/* KOS only asserts here. The call is reported and returns -1. */
int pvr_list_flush(pvr_list_t list);

/* For use as a texture address, not as a pointer. Bit 23 tells the bank. */
pvr_ptr_t pvr_get_front_buffer(void);
pvr_ptr_t pvr_get_back_buffer(void);

/* Direct rendering: with a list open, fill pvr_dr_target() and pass it to pvr_dr_commit(). */
extern uint32_t pvr_dr_addr;

#define pvr_dr_commit(block) sq_flush(block)

static inline void *pvrsim_kos_next_queue(void)
{
    pvr_dr_addr ^= 32;
    return (void *)(uintptr_t)pvr_dr_addr;
}

PVRSIM_KOS_END

#ifdef __cplusplus
/* The releases that took a state gave a vertex pointer, which C++ uses without a cast. */
extern "C++" {
template <bool given_state> struct pvrsim_kos_queue {
    typedef void *pointer;
};
template <> struct pvrsim_kos_queue<true> {
    typedef pvr_vertex_t *pointer;
};
}
#define pvr_dr_target(...) \
    static_cast<pvrsim_kos_queue<(sizeof(#__VA_ARGS__) != 1)>::pointer>(pvrsim_kos_next_queue())
#else
#define pvr_dr_target(...) pvrsim_kos_next_queue()
#endif

#endif
