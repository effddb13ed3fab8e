/* Builds a sim_frame from the registers, the region array and the lists. */
#ifndef PVR_SIM_CORE_FRAME_H
#define PVR_SIM_CORE_FRAME_H

#include "pvr_sim/kernels/frame.h"

/* Leaves out the draws from `draw_limit` on. After success, call sim_frame_finish(). */
pvrsim_result sim_frame_build(struct sim_frame *frame, pvrsim_device *device, uint32_t draw_limit);
void sim_frame_finish(struct sim_frame *frame);
void sim_frame_free(struct sim_frame *frame);

void sim_frame_raise(const struct sim_frame *frame, pvrsim_device *device, enum sim_fault_kind kind,
                     uint32_t draw, uint32_t value);

/* The steps of sim_frame_build(). Each is false if memory runs out. */
bool sim_read_regions(struct sim_frame *frame, pvrsim_device *device, uint32_t draw_limit);
bool sim_walk_object_list(struct sim_frame *frame, pvrsim_device *device, enum sim_list list,
                          uint32_t address, uint32_t *entries);
bool sim_read_pieces(struct sim_frame *frame, pvrsim_device *device);
bool sim_read_background(struct sim_frame *frame, const pvrsim_device *device);
bool sim_gather_materials(struct sim_frame *frame, pvrsim_device *device);

/* For qsort(), on 64-bit words. */
static inline int sim_compare_keys(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* The size of the piece that an entry names, as the core works it out. */
static inline uint32_t sim_piece_words(const struct sim_frame *frame, uint32_t entry,
                                       uint32_t vertices)
{
    uint32_t sets = ENTRY_SHADOW(entry) && !frame->cheap_shadow ? 2 : 1;
    return 1 + 2 * sets + vertices * (3 + ENTRY_SKIP(entry) * sets);
}

static inline uint32_t sim_piece_address(const struct sim_frame *frame, uint32_t offset)
{
    return (SIM_REGISTER(frame, PARAM_BASE) & SIM_MASK(PARAM_BASE_ADDRESS)) + 4 * offset;
}

/* Whether the core reads another number of parameter sets than the TA stored. */
static inline bool sim_is_misread(const struct sim_frame *frame, const struct sim_draw *draw)
{
    return draw->kind != SIM_DRAW_VOLUME && draw->primitive_count &&
           sim_draw_has_two_volumes(draw) != (PCW_SHADOW(draw->pcw) && !frame->cheap_shadow);
}

#endif
