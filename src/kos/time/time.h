#ifndef KOS_TIME_TIME_H
#define KOS_TIME_TIME_H

/* Back to the state of a fresh process. */
void clock_reset(void);
void timers_reset(void);

#endif
