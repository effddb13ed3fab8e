/* A polygon header's texture control word. The type word of .dt and .tex files starts alike. */
#ifndef TEXEL_TCW_H
#define TEXEL_TCW_H

#include "texel/layout.h"

#define TCW_MIP_SHIFT 31
#define TCW_VQ_SHIFT 30
#define TCW_FORMAT_SHIFT 27
#define TCW_LINEAR_SHIFT 26
#define TCW_STRIDE_SEL_SHIFT 25
#define TCW_PAL_SELECT_SHIFT 21 /* a paletted texture's six bits cover the two above */

#define TCW_MIP(tcw) ((uint32_t)(tcw) >> TCW_MIP_SHIFT & 1)
#define TCW_VQ(tcw) ((uint32_t)(tcw) >> TCW_VQ_SHIFT & 1)
#define TCW_FORMAT(tcw) ((uint32_t)(tcw) >> TCW_FORMAT_SHIFT & 7)
#define TCW_LINEAR(tcw) ((uint32_t)(tcw) >> TCW_LINEAR_SHIFT & 1)
#define TCW_STRIDE_SEL(tcw) ((uint32_t)(tcw) >> TCW_STRIDE_SEL_SHIFT & 1)
#define TCW_PAL_SELECT(tcw) ((uint32_t)(tcw) >> TCW_PAL_SELECT_SHIFT & 63)
#define TCW_ADDRESS(tcw) (((uint32_t)(tcw)&0x1FFFFF) << 3)

/* The bits that a layout decides, which leaves the palette bank and the address. */
static inline uint32_t texel_tcw(const struct texel_layout *layout)
{
    bool strided = layout->linear && layout->pitch != texel_level_width(layout, 0);
    return (uint32_t)layout->mipmapped << TCW_MIP_SHIFT | (uint32_t)layout->vq << TCW_VQ_SHIFT |
           (uint32_t)layout->format << TCW_FORMAT_SHIFT |
           (uint32_t)layout->linear << TCW_LINEAR_SHIFT | (uint32_t)strided << TCW_STRIDE_SEL_SHIFT;
}

#endif
