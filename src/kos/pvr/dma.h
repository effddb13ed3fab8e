#ifndef KOS_PVR_DMA_H
#define KOS_PVR_DMA_H

#include "check/event.h"

/* Abandons a running transfer without a report. */
void dma_reset(void);

/* Time has passed, so a running transfer lands. */
void dma_finish(void);

/* pvr_txr_load_dma() with no callback. `upload` says what is known of the layout. */
void dma_load_texture(const struct event_upload *upload, bool block);

#endif
