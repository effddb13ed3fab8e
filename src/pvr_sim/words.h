/* Fields of the four control words, under their hardware names. */
#ifndef PVR_SIM_WORDS_H
#define PVR_SIM_WORDS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define SIM_FIELD(word, shift, bits) ((uint32_t)(word) >> (shift) & ((1U << (bits)) - 1))

#define PCW_TYPE(pcw) SIM_FIELD(pcw, 29, 3)
#define PCW_END_OF_STRIP(pcw) SIM_FIELD(pcw, 28, 1)
#define PCW_LIST(pcw) SIM_FIELD(pcw, 24, 3)
#define PCW_GROUP_EN(pcw) SIM_FIELD(pcw, 23, 1)
#define PCW_STRIP_LEN(pcw) SIM_FIELD(pcw, 18, 2)
#define PCW_USER_CLIP(pcw) SIM_FIELD(pcw, 16, 2)
#define PCW_SHADOW(pcw) SIM_FIELD(pcw, 7, 1)
#define PCW_VOLUME(pcw) SIM_FIELD(pcw, 6, 1)
#define PCW_COL_TYPE(pcw) SIM_FIELD(pcw, 4, 2)
#define PCW_TEXTURE(pcw) SIM_FIELD(pcw, 3, 1)
#define PCW_OFFSET(pcw) SIM_FIELD(pcw, 2, 1)
#define PCW_GOURAUD(pcw) SIM_FIELD(pcw, 1, 1)
#define PCW_UV16(pcw) SIM_FIELD(pcw, 0, 1)

#define ISP_DEPTH_MODE(isp) SIM_FIELD(isp, 29, 3)
#define ISP_VOLUME_INSTRUCTION(isp) SIM_FIELD(isp, 29, 3)
#define ISP_CULL_MODE(isp) SIM_FIELD(isp, 27, 2)
#define ISP_Z_WRITE_DISABLE(isp) SIM_FIELD(isp, 26, 1)
#define ISP_TEXTURE(isp) SIM_FIELD(isp, 25, 1)
#define ISP_OFFSET(isp) SIM_FIELD(isp, 24, 1)
#define ISP_GOURAUD(isp) SIM_FIELD(isp, 23, 1)
#define ISP_UV16(isp) SIM_FIELD(isp, 22, 1)
#define ISP_DCALC_CTRL(isp) SIM_FIELD(isp, 20, 1)

#define TSP_SRC_INSTR(tsp) SIM_FIELD(tsp, 29, 3)
#define TSP_DST_INSTR(tsp) SIM_FIELD(tsp, 26, 3)
#define TSP_SRC_SELECT(tsp) SIM_FIELD(tsp, 25, 1)
#define TSP_DST_SELECT(tsp) SIM_FIELD(tsp, 24, 1)
#define TSP_FOG_CTRL(tsp) SIM_FIELD(tsp, 22, 2)
#define TSP_COLOR_CLAMP(tsp) SIM_FIELD(tsp, 21, 1)
#define TSP_USE_ALPHA(tsp) SIM_FIELD(tsp, 20, 1)
#define TSP_IGNORE_TEX_A(tsp) SIM_FIELD(tsp, 19, 1)
#define TSP_FLIP_U(tsp) SIM_FIELD(tsp, 18, 1)
#define TSP_FLIP_V(tsp) SIM_FIELD(tsp, 17, 1)
#define TSP_CLAMP_U(tsp) SIM_FIELD(tsp, 16, 1)
#define TSP_CLAMP_V(tsp) SIM_FIELD(tsp, 15, 1)
#define TSP_FILTER(tsp) SIM_FIELD(tsp, 13, 2)
#define TSP_SUPER_SAMPLE(tsp) SIM_FIELD(tsp, 12, 1)
#define TSP_MIP_D(tsp) SIM_FIELD(tsp, 8, 4)
#define TSP_ENV(tsp) SIM_FIELD(tsp, 6, 2)
#define TSP_LOG2_WIDTH(tsp) (3 + SIM_FIELD(tsp, 3, 3))
#define TSP_LOG2_HEIGHT(tsp) (3 + SIM_FIELD(tsp, 0, 3))

#define TCW_MIP(tcw) SIM_FIELD(tcw, 31, 1)
#define TCW_VQ(tcw) SIM_FIELD(tcw, 30, 1)
#define TCW_FORMAT(tcw) SIM_FIELD(tcw, 27, 3)
#define TCW_LINEAR(tcw) SIM_FIELD(tcw, 26, 1)
#define TCW_STRIDE_SEL(tcw) SIM_FIELD(tcw, 25, 1)
#define TCW_PAL_SELECT(tcw) SIM_FIELD(tcw, 21, 6)
#define TCW_ADDRESS(tcw) (SIM_FIELD(tcw, 0, 21) << 3)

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

static inline bool sim_is_modifier_list(enum sim_list list)
{
    return list == SIM_LIST_OPAQUE_MODIFIER || list == SIM_LIST_TRANSLUCENT_MODIFIER;
}

/* Such as "punch-through". */
const char *sim_list_name(enum sim_list list);

#endif
