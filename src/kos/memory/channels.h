/* The processor's own DMA channels, as the rest of the KOS layer sees them. */
#ifndef KOS_MEMORY_CHANNELS_H
#define KOS_MEMORY_CHANNELS_H

void channels_reset(void);

#endif
