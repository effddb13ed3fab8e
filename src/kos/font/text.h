/* Drawing text, as the rest of the KOS layer sees it. */
#ifndef KOS_FONT_TEXT_H
#define KOS_FONT_TEXT_H

#include <kos/dbgio.h>

/* The debug device "fb". */
extern dbgio_handler_t screen_console;

void bfont_reset(void);

#endif
