/* The serial port. It writes to the standard output, and nothing ever arrives. */
#ifndef __DC_SCIF_H
#define __DC_SCIF_H

#include <arch/types.h>
#include <kos/dbgio.h>

PVRSIM_KOS_BEGIN

int scif_init(void);
int scif_shutdown(void);
int scif_write(int character);
int scif_write_buffer(const uint8_t *bytes, int size, int add_returns);
int scif_flush(void);

/* -1, with EAGAIN. */
int scif_read(void);

PVRSIM_KOS_END

#endif
