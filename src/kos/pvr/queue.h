#ifndef KOS_PVR_QUEUE_H
#define KOS_PVR_QUEUE_H

#include "trace/event.h"

#include <dc/pvr.h>

void queue_reset(void);

/* sq_lock() and sq_unlock(), for the driver's own use. */
void queue_lock(uintptr_t destination);
void queue_unlock(void);

/* Where KOS sends `destination` on the bus for a type of transfer. */
uint32_t queue_address_by_type(uintptr_t destination, pvr_dma_type_t type);

/* pvr_txr_load(), from `upload`'s pointers and `requested`. */
void queue_load_texture(struct upload *upload);

#endif
