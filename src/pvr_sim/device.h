/* The device's own state. The layers above use the other headers here, not this one. */
#ifndef PVR_SIM_DEVICE_H
#define PVR_SIM_DEVICE_H

#include "pvr_sim/observe.h"
#include "pvr_sim/ta.h"
#include "pvr_sim/vram.h"

#define SIM_VRAM_MASK (PVRSIM_VRAM_SIZE - 1)
#define SIM_LOG2_TILE 5
#define SIM_TILE 32U
#define SIM_TILE_PIXELS 1024U

#define SIM_REGISTER(device, name) ((device)->registers[PVRSIM_REG_##name / 4])

/* One field of a register, such as SIM_SETTING(device, FB_W_CTRL, DITHER). */
#define SIM_SETTING(device, name, field) name##_##field(SIM_REGISTER(device, name))

/* SB_ISTNRM, and SB_ISTERR above it. */
#define SIM_INTERRUPT_RENDER_DONE SIM_MASK(SB_ISTNRM_RENDER_DONE)
#define SIM_INTERRUPT_YUV_DONE SIM_MASK(SB_ISTNRM_YUV_DONE)
#define SIM_INTERRUPT_VERTEX_BUFFER_FULL ((uint64_t)SIM_MASK(SB_ISTERR_VERTEX_BUFFER_FULL) << 32)
#define SIM_INTERRUPT_OBJECT_LISTS_FULL ((uint64_t)SIM_MASK(SB_ISTERR_OBJECT_LISTS_FULL) << 32)
#define SIM_INTERRUPT_ILLEGAL_PARAMETER ((uint64_t)SIM_MASK(SB_ISTERR_ILLEGAL_PARAMETER) << 32)

struct sim_vram_tracker {
    uint8_t *shadow;
    uint8_t *view32;
    sim_change_listener *listener;
    void *user;
    uint64_t clock;
    uint64_t generations[SIM_PAGE_COUNT];
};

struct sim_yuv {
    uint8_t macroblock[512];
    uint32_t filled;
};

/* What one tile leaves to the next, across frames too. */
struct sim_carry {
    uint32_t primary[SIM_TILE_PIXELS], secondary[SIM_TILE_PIXELS];
    uint32_t bump_light;
};

struct pvrsim_device {
    uint8_t *vram;
    uint32_t registers[PVRSIM_REGISTER_SPACE / 4];
    uint64_t interrupts;
    struct sim_vram_tracker tracker;
    struct sim_ta ta;
    struct sim_yuv yuv;
    struct sim_carry carry;
    struct sim_renderer *renderer;

    const struct sim_scene *read_scene; /* see sim_preview_read_scene(), or NULL */
    bool as_first_release;              /* see sim_device_act_as_first_release() */
    bool rendered_since_reset;
    uint32_t last_scaler_ctl;

    struct sim_observer observer;
    struct sim_observation *next_observation;
    pvrsim_fault_handler *fault_handler;
    void *fault_user;
};

void sim_raise(pvrsim_device *device, const struct sim_fault *fault);

/* A word of the 32-bit view; the offset wraps. */
static inline uint32_t sim_read_word(const pvrsim_device *device, uint32_t offset32)
{
    uint32_t word;
    memcpy(&word, device->vram + sim_to_view64(offset32 & ~3U), sizeof word);
    return word;
}

/* For an address in either view, as in FB_W_SOF1. */
static inline uint32_t sim_to_offset(uint32_t view_bit, uint32_t address)
{
    return view_bit ? address & SIM_VRAM_MASK : sim_to_view64(address);
}

/*
 * For the TA: words go to every copy of VRAM at once. Its addresses wrap at 16 MB, and what it
 * writes to the upper half is lost.
 */
void sim_vram_put_word(pvrsim_device *device, uint32_t offset32, uint32_t value);
void sim_vram_put_words(pvrsim_device *device, uint32_t offset32, const uint32_t *values,
                        uint32_t count);
bool sim_vram_holds_words(const pvrsim_device *device, uint32_t offset32, const uint32_t *values,
                          uint32_t count);

/* Tells the tracker that a render wrote within a range: to the attached view, or the device's. */
void sim_vram_rendered(pvrsim_device *device, struct sim_byte_range range, bool to_view32);

#endif
