#ifndef KOS_PVR_QUEUE_H
#define KOS_PVR_QUEUE_H

#include "kos/pvr/bus.h"

void queue_reset(void);

/* sq_lock() and sq_unlock(), for the driver's own use. */
void queue_lock(uintptr_t destination);
void queue_unlock(void);

/* pvr_txr_load(). `upload` says what is known of the layout. */
void queue_load_texture(struct event_upload *upload);

#endif
