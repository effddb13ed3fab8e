/* The part of KOS that is not graphics, as the rest of the KOS layer sees it. */
#ifndef KOS_SYSTEM_SYSTEM_H
#define KOS_SYSTEM_SYSTEM_H

/* Back to the state of a fresh process. */
void system_reset(void);

/* Reads the pads and runs the button callbacks. Safe in a signal handler between KOS calls. */
void system_pad_changed(void);

#endif
