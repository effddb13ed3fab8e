#ifndef KOS_PVR_TWIDDLER_H
#define KOS_PVR_TWIDDLER_H

#include "trace/event.h"

/* pvr_txr_load_ex(), from the pointers, size and flags in `upload`, which it completes. */
void twiddler_load(struct upload *upload);

#endif
