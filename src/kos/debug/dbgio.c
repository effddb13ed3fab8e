/* The devices of the debug console, and the serial port and the loader behind the usual ones. */
#include "debug.h"
#include "native/native.h"

#include <arch/gdb.h>
#include <dc/fs_dcload.h>
#include <dc/scif.h>

#include <errno.h>
#include <string.h>

static dbgio_handler_t *screen_device;
static SLIST_HEAD(handlers, dbgio_handler) added;

/* NULL for those that are the standard output itself. */
static dbgio_handler_t *selected;

/* While a device is selected, `stdout` is the second, which writes to the first and the device. */
static FILE *host_output, *shared_output;

int dcload_type = DCLOAD_TYPE_NONE;

int syscall_dcload_detected(void)
{
    return native_options()->pc != NULL;
}

__attribute__((constructor(201))) static void find_loader(void)
{
    dcload_type = syscall_dcload_detected() ? DCLOAD_TYPE_IP : DCLOAD_TYPE_NONE;
}

void gdb_init(void)
{
}

static ssize_t write_to_both(void *unused __unused, const char *text, size_t size)
{
    scif_write_buffer((const uint8_t *)text, (int)size, 0);
    if (selected && selected->write_buffer)
        selected->write_buffer((const uint8_t *)text, (int)size, 1);
    return (ssize_t)size;
}

static int select_device(dbgio_handler_t *device)
{
    if (device && device->init && device->init() != 0)
        return -1;
    if (device && !shared_output) {
        shared_output = fopencookie(NULL, "w", (cookie_io_functions_t){ .write = write_to_both });
        if (!shared_output)
            return -1;
        setvbuf(shared_output, NULL, _IONBF, 0);
        host_output = stdout;
    }
    if (shared_output)
        stdout = device ? shared_output : host_output;
    selected = device;
    return 0;
}

void dbgio_start(dbgio_handler_t *screen)
{
    screen_device = screen;
}

void dbgio_reset(void)
{
    select_device(NULL);
    SLIST_INIT(&added);
}

int dbgio_dev_select(const char *name)
{
    for (dbgio_handler_t *device = SLIST_FIRST(&added); device; device = SLIST_NEXT(device, entry))
        if (!strcmp(device->name, name))
            return select_device(device);
    if (!strcmp(name, screen_device->name))
        return select_device(screen_device);
    if (!strcmp(name, "scif") || !strcmp(name, "null") || !strncmp(name, "fs_dcl", 6))
        return select_device(NULL);
    errno = ENODEV;
    return -1;
}

int dbgio_add_handler(dbgio_handler_t *handler)
{
    dbgio_remove_handler(handler);
    SLIST_INSERT_HEAD(&added, handler, entry);
    return 0;
}

int dbgio_remove_handler(dbgio_handler_t *handler)
{
    for (dbgio_handler_t **link = &SLIST_FIRST(&added); *link; link = &SLIST_NEXT(*link, entry)) {
        if (*link == handler) {
            *link = SLIST_NEXT(handler, entry);
            return selected == handler ? select_device(NULL) : 0;
        }
    }
    return -1;
}

static int write_now(FILE *stream, const uint8_t *bytes, int size)
{
    size_t written = fwrite(bytes, 1, size > 0 ? (size_t)size : 0, stream);
    return fflush(stream) == 0 ? (int)written : -1;
}

int dbgio_write_buffer(const uint8_t *bytes, int size)
{
    return write_now(stdout, bytes, size);
}

int dbgio_write_buffer_xlat(const uint8_t *bytes, int size)
{
    return dbgio_write_buffer(bytes, size);
}

int dbgio_write(int character)
{
    return dbgio_write_buffer(&(uint8_t){ (uint8_t)character }, 1);
}

int dbgio_flush(void)
{
    return fflush(stdout) ? -1 : 0;
}

int dbgio_read_buffer(uint8_t *bytes, int size)
{
    return selected && selected->read_buffer ? selected->read_buffer(bytes, size) : scif_read();
}

int dbgio_read(void)
{
    uint8_t character = 0;
    return dbgio_read_buffer(&character, 1) == 1 ? character : -1;
}

int scif_init(void)
{
    return 0;
}

int scif_shutdown(void)
{
    return 0;
}

int scif_write_buffer(const uint8_t *bytes, int size, int add_returns __unused)
{
    return write_now(selected ? host_output : stdout, bytes, size);
}

int scif_write(int character)
{
    return scif_write_buffer(&(uint8_t){ (uint8_t)character }, 1, 0);
}

int scif_flush(void)
{
    return dbgio_flush();
}

int scif_read(void)
{
    native_input(); /* a program that keeps asking is waiting */
    errno = EAGAIN;
    return -1;
}
