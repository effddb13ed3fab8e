#include "pvr_sim/state.h"

#include "pvr_sim/device.h"

static void save_box(const struct sim_box *box, uint32_t words[4])
{
    words[0] = (uint32_t)box->left;
    words[1] = (uint32_t)box->top;
    words[2] = (uint32_t)box->right;
    words[3] = (uint32_t)box->bottom;
}

/* A volume's box may lie off the grid, by any amount. */
static int32_t restore_coordinate(uint32_t word)
{
    return sim_min(sim_max((int32_t)word, -1), SIM_BEYOND_GRID);
}

static struct sim_box restore_box(const uint32_t words[4])
{
    return (struct sim_box){ restore_coordinate(words[0]), restore_coordinate(words[1]),
                             restore_coordinate(words[2]), restore_coordinate(words[3]) };
}

void sim_state_save(const pvrsim_device *device, uint32_t words[SIM_STATE_WORDS])
{
    const struct sim_ta *ta = &device->ta;
    memcpy(words + SIM_STATE_REGISTERS, device->registers, sizeof device->registers);
    memcpy(words + SIM_STATE_PRIMARY, device->carry.primary, sizeof device->carry.primary);
    memcpy(words + SIM_STATE_SECONDARY, device->carry.secondary, sizeof device->carry.secondary);
    words[SIM_STATE_BUMP_LIGHT] = device->carry.bump_light;
    words[SIM_STATE_STRIP_LEN] = ta->strip_len;
    save_box(&ta->user_clip, words + SIM_STATE_USER_CLIP);
    words[SIM_STATE_VOLUME_OPEN] = ta->volume_open;
    save_box(&ta->volume_box, words + SIM_STATE_VOLUME_BOX);
    memcpy(words + SIM_STATE_FACE_COLORS, ta->face_colors, sizeof ta->face_colors);
}

void sim_state_restore(pvrsim_device *device, const uint32_t words[SIM_STATE_WORDS])
{
    struct sim_ta *ta = &device->ta;
    memcpy(device->registers, words + SIM_STATE_REGISTERS, sizeof device->registers);
    memcpy(device->carry.primary, words + SIM_STATE_PRIMARY, sizeof device->carry.primary);
    memcpy(device->carry.secondary, words + SIM_STATE_SECONDARY, sizeof device->carry.secondary);
    device->carry.bump_light = words[SIM_STATE_BUMP_LIGHT];
    device->rendered_since_reset = false;
    device->yuv.filled = 0;

    sim_ta_reset(ta);
    ta->strip_len = words[SIM_STATE_STRIP_LEN] & 3;
    ta->user_clip = restore_box(words + SIM_STATE_USER_CLIP);
    ta->volume_open = words[SIM_STATE_VOLUME_OPEN] & 1;
    ta->volume_box = restore_box(words + SIM_STATE_VOLUME_BOX);
    memcpy(ta->face_colors, words + SIM_STATE_FACE_COLORS, sizeof ta->face_colors);

    sim_scene_clear(&ta->scenes[0]);
    sim_scene_clear(&ta->scenes[1]);
    sim_ta_begin_pass(device);
}

void sim_device_act_as_first_release(pvrsim_device *device)
{
    device->as_first_release = true;
}
