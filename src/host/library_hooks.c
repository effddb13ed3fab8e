/* The C library's ways of writing VRAM, turned into uploads so that the checks can judge them. */
#include "host/inside.h"
#include "host/store_hooks.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_vram(const void *pointer, size_t size, const void *return_address)
{
    uint32_t address;
    if ((uintptr_t)pointer < POINTER_NULL_AREA && size)
        store_hooks_null_write((uintptr_t)pointer, size, return_address);
    return size && host_vram_address((uintptr_t)pointer, &address);
}

/* What lies beyond the end of VRAM is not written. */
static size_t room_for(const void *destination, size_t size)
{
    size_t room = PVRSIM_VRAM_SIZE - (uintptr_t)destination % PVRSIM_VRAM_SIZE;
    return size < room ? size : room;
}

/* Copies `bytes`, or fills if that is NULL. */
static void upload(const char *name, const void *return_address, struct event_upload what,
                   const void *bytes)
{
    const struct host_call call = host_call_enter(name, return_address);
    void *destination = (void *)what.destination;
    host_vram_address(what.destination, &what.address);
    what.size = room_for(destination, what.requested);

    host_event(&(struct event){ .kind = EVENT_UPLOAD_BEGIN, .upload = what });
    if (bytes)
        memmove(destination, bytes, what.size);
    else
        memset(destination, what.fill, what.size);
    host_event(&(struct event){ .kind = EVENT_UPLOAD_END, .upload = what });
    host_call_leave(&call);
}

static struct event_upload copying(void *destination, const void *source, size_t size)
{
    return (struct event_upload){ .transfer = EVENT_TRANSFER_MEMCPY,
                                  .destination = (uintptr_t)destination,
                                  .source = (uintptr_t)source,
                                  .requested = size };
}

void *pvrsim_hook_memcpy(void *destination, const void *source, size_t size)
{
    if (!is_vram(destination, size, __builtin_return_address(0)))
        return memcpy(destination, source, size);
    upload("memcpy", __builtin_return_address(0), copying(destination, source, size), source);
    return destination;
}

void *pvrsim_hook_memmove(void *destination, const void *source, size_t size)
{
    if (!is_vram(destination, size, __builtin_return_address(0)))
        return memmove(destination, source, size);
    upload("memmove", __builtin_return_address(0), copying(destination, source, size), source);
    return destination;
}

void *pvrsim_hook_memset(void *destination, int value, size_t size)
{
    if (!is_vram(destination, size, __builtin_return_address(0)))
        return memset(destination, value, size);
    struct event_upload fill = { .transfer = EVENT_TRANSFER_MEMSET,
                                 .destination = (uintptr_t)destination,
                                 .requested = size,
                                 .fill = (uint8_t)value };
    upload("memset", __builtin_return_address(0), fill, NULL);
    return destination;
}

/* A file may be shorter than the request, and only what arrives is written; so it is staged. */
size_t pvrsim_hook_fread(void *buffer, size_t size, size_t count, FILE *stream)
{
    size_t wanted;
    if (__builtin_mul_overflow(size, count, &wanted) ||
        !is_vram(buffer, wanted, __builtin_return_address(0)))
        return fread(buffer, size, count, stream);
    wanted = room_for(buffer, wanted);
    void *staged = malloc(wanted);
    size_t got = fread(staged ? staged : buffer, 1, wanted, stream);
    if (staged && got)
        upload("fread", __builtin_return_address(0), copying(buffer, NULL, got), staged);
    free(staged);
    return got / size;
}

ssize_t pvrsim_hook_read(int file, void *buffer, size_t size)
{
    if (!is_vram(buffer, size, __builtin_return_address(0)))
        return read(file, buffer, size);
    size = room_for(buffer, size);
    void *staged = malloc(size);
    ssize_t got = read(file, staged ? staged : buffer, size);
    if (staged && got > 0)
        upload("read", __builtin_return_address(0), copying(buffer, NULL, got), staged);
    free(staged);
    return got;
}
