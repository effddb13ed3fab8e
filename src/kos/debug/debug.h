/* The debug console, as the rest of the KOS layer sees it. */
#ifndef KOS_DEBUG_DEBUG_H
#define KOS_DEBUG_DEBUG_H

#include <kos/dbgio.h>

/* Gives it the device that draws on the screen, before the program runs. */
void dbgio_start(dbgio_handler_t *screen);

void log_reset(void);
void dbgio_reset(void);

#endif
