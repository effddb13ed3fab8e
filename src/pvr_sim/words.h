/* The values that the fields of the chip's words take. */
#ifndef PVR_SIM_WORDS_H
#define PVR_SIM_WORDS_H

#include "pvr_sim/fields.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum sim_packet_type {
    SIM_PACKET_END_OF_LIST = 0,
    SIM_PACKET_USER_CLIP = 1,
    SIM_PACKET_OBJECT_LIST_SET = 2,
    SIM_PACKET_HEADER = 4,
    SIM_PACKET_SPRITE_HEADER = 5,
    SIM_PACKET_VERTEX = 7,
};

enum sim_list {
    SIM_LIST_OPAQUE,
    SIM_LIST_OPAQUE_MODIFIER,
    SIM_LIST_TRANSLUCENT,
    SIM_LIST_TRANSLUCENT_MODIFIER,
    SIM_LIST_PUNCH_THROUGH,
    SIM_LIST_COUNT,
};

enum sim_entry_type {
    SIM_ENTRY_TRIANGLES = 4,
    SIM_ENTRY_QUADS = 5,
    SIM_ENTRY_RESERVED = 6,
    SIM_ENTRY_LINK = 7,
};

enum sim_volume_instruction {
    SIM_VOLUME_OTHER,
    SIM_VOLUME_INCLUDE,
    SIM_VOLUME_EXCLUDE,
};

enum sim_color_type {
    SIM_COLOR_PACKED,
    SIM_COLOR_FLOAT,
    SIM_COLOR_INTENSITY,
    SIM_COLOR_INTENSITY_KEPT, /* with the face colours of an earlier header */
};

enum sim_clip_mode {
    SIM_CLIP_OFF,
    SIM_CLIP_RESERVED,
    SIM_CLIP_INSIDE,
    SIM_CLIP_OUTSIDE,
};

enum sim_depth_mode {
    SIM_DEPTH_NEVER,
    SIM_DEPTH_LESS,
    SIM_DEPTH_EQUAL,
    SIM_DEPTH_LESS_EQUAL,
    SIM_DEPTH_GREATER,
    SIM_DEPTH_NOT_EQUAL,
    SIM_DEPTH_GREATER_EQUAL,
    SIM_DEPTH_ALWAYS,
};

enum sim_cull_mode {
    SIM_CULL_NONE,
    SIM_CULL_SMALL,
    SIM_CULL_CCW,
    SIM_CULL_CW,
};

enum sim_blend_factor {
    SIM_BLEND_ZERO,
    SIM_BLEND_ONE,
    SIM_BLEND_OTHER,
    SIM_BLEND_INVERSE_OTHER,
    SIM_BLEND_SOURCE_ALPHA,
    SIM_BLEND_INVERSE_SOURCE_ALPHA,
    SIM_BLEND_DESTINATION_ALPHA,
    SIM_BLEND_INVERSE_DESTINATION_ALPHA,
};

enum sim_fog_mode {
    SIM_FOG_TABLE,
    SIM_FOG_VERTEX,
    SIM_FOG_OFF,
    SIM_FOG_TABLE_2,
};

enum sim_filter {
    SIM_FILTER_POINT,
    SIM_FILTER_BILINEAR,
    SIM_FILTER_TRILINEAR_A,
    SIM_FILTER_TRILINEAR_B,
};

enum sim_environment {
    SIM_ENV_DECAL,
    SIM_ENV_MODULATE,
    SIM_ENV_DECAL_ALPHA,
    SIM_ENV_MODULATE_ALPHA,
};

static inline float sim_float(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t sim_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline int32_t sim_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t sim_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline bool sim_is_modifier_list(enum sim_list list)
{
    return list == SIM_LIST_OPAQUE_MODIFIER || list == SIM_LIST_TRANSLUCENT_MODIFIER;
}

static inline bool sim_closes_volume(uint32_t isp)
{
    return ISP_VOLUME_INSTRUCTION(isp) == SIM_VOLUME_INCLUDE ||
           ISP_VOLUME_INSTRUCTION(isp) == SIM_VOLUME_EXCLUDE;
}

#define SIM_MAX_STRIP_TRIANGLES 6U

/* The bit of a strip's entry that enables one of its triangles. */
static inline uint32_t sim_triangle_bit(uint32_t triangle)
{
    return 1U << (SIM_HIGH_ENTRY_MASK - triangle);
}

/* The bit of SB_ISTNRM that the end of a list raises. */
static inline uint32_t sim_list_done_bit(enum sim_list list)
{
    return list == SIM_LIST_PUNCH_THROUGH ? SIM_MASK(SB_ISTNRM_PT_DONE)
                                          : SIM_MASK(SB_ISTNRM_OP_DONE) << list;
}

/* The words in each of a list's object pointer blocks; 0 if the list is off. */
static inline uint32_t sim_block_words(uint32_t ta_alloc_ctrl, enum sim_list list)
{
    uint32_t size = TA_ALLOC_CTRL_O_OPB(ta_alloc_ctrl >> 4 * list);
    return size ? 4U << size : 0;
}

/* Such as "punch-through". */
const char *sim_list_name(enum sim_list list);

#endif
