/*
 * The debug console. All of it goes to the standard output; and all of that also to the device that
 * is selected, if it is the screen or one of the program's.
 */
#ifndef __KOS_DBGIO_H
#define __KOS_DBGIO_H

#include <arch/types.h>
#include <kos/cdefs.h>

#include <stdint.h>
#include <sys/queue.h>

PVRSIM_KOS_BEGIN

#define DBGIO_MODE_POLLED 0
#define DBGIO_MODE_IRQ 1

typedef struct dbgio_handler {
    const char *name;
    int (*detected)(void);
    int (*init)(void);
    int (*shutdown)(void);
    int (*set_irq_usage)(int mode);
    int (*flush)(void);
    int (*write_buffer)(const uint8_t *bytes, int size, int add_returns);
    int (*read_buffer)(uint8_t *bytes, int size);
    SLIST_ENTRY(dbgio_handler) entry;
} dbgio_handler_t;

int dbgio_add_handler(dbgio_handler_t *handler);
int dbgio_remove_handler(dbgio_handler_t *handler);

/* "scif", "fs_dcload", "null", "fb" or one that was added. Returns 0 or -1. */
int dbgio_dev_select(const char *name);

int dbgio_printf(const char *format, ...) __printflike(1, 2);
int dbgio_write(int character);
int dbgio_write_str(const char *text);
int dbgio_write_buffer(const uint8_t *bytes, int size);
int dbgio_write_buffer_xlat(const uint8_t *bytes, int size);
int dbgio_flush(void);

/* -1, unless a device of the program's has something. */
int dbgio_read(void);
int dbgio_read_buffer(uint8_t *bytes, int size);

PVRSIM_KOS_END

#endif
