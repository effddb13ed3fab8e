/* The figures behind pvr_get_stats(), on the virtual clock. */
#ifndef KOS_PVR_STATISTICS_H
#define KOS_PVR_STATISTICS_H

#include <stdint.h>

void statistics_reset(void);
void statistics_scene_begun(void);
void statistics_scene_sent(uint32_t vertex_bytes);
void statistics_flip(uint64_t blank_ns);

#endif
