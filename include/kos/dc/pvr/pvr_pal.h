/* The palette: 1,024 raw entries and one format for all, both read when a scene renders. */
#ifndef __DC_PVR_PVR_PALETTE_H
#define __DC_PVR_PVR_PALETTE_H

#include <kos/cdefs.h>

#include <stdint.h>

PVRSIM_KOS_BEGIN

typedef int32_t pvr_palfmt_t;
enum pvr_palfmt {
    PVR_PAL_ARGB1555,
    PVR_PAL_RGB565,
    PVR_PAL_ARGB4444,
    PVR_PAL_ARGB8888
};

void pvr_set_pal_format(pvr_palfmt_t format);

/* An index above 1023 is reported and writes nothing. */
void pvr_set_pal_entry(uint32_t index, uint32_t value);

PVRSIM_KOS_END

#endif
