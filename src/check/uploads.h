/* What the arguments of a transfer show: its alignment, its size and its flags. */
#ifndef CHECK_UPLOADS_H
#define CHECK_UPLOADS_H

#include "check/memory.h"

/* True if it found a mistake that also explains where or how the bytes land. */
bool uploads_judge(const struct memory *memory, const struct upload *upload, uint32_t site);

#endif
