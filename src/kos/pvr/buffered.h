/* Lists that gather in the program's own buffers, and reach the TA when the scene finishes. */
#ifndef KOS_PVR_BUFFERED_H
#define KOS_PVR_BUFFERED_H

#include <dc/pvr.h>

/* KOS sends this header before each end of list, so that even an empty list has been opened. */
#define BLANK_HEADER(list) (PVR_CMD_POLYHDR | (uint32_t)(list) << 24 | 0x12)

/* Forgets the buffers. */
void buffered_reset(void);

bool buffered_has(pvr_list_t list);
void buffered_begin_scene(void);

/* Sends every enabled list that has a buffer, in order, and turns to the buffers' other halves. */
void buffered_send(void);

#endif
