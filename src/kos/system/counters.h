/* The processor's performance counters, as the rest of the KOS layer sees them. */
#ifndef KOS_SYSTEM_COUNTERS_H
#define KOS_SYSTEM_COUNTERS_H

void counters_reset(void);

#endif
