/* The C library's ways of writing VRAM, turned into uploads so that the checks can judge them. */
#include "machine/bus.h"
#include "native/host_layout.h"
#include "native/libc.h"
#include "native/load_watch.h"
#include "native/native.h"
#include "native/store_hooks.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_vram(const void *pointer, size_t size, const void *return_address)
{
    uint32_t address;
    if ((uintptr_t)pointer < POINTER_NULL_AREA && size)
        store_hooks_null_write((uintptr_t)pointer, size, return_address);
    if (size && address_in_vram((uintptr_t)pointer, &address))
        return true;
    if (size && store_hooks_may_be_window((uintptr_t)pointer))
        store_hooks_window_write((uintptr_t)pointer, size, return_address);
    return false;
}

/* What lies beyond the end of VRAM is not written. */
static size_t room_for(const void *destination, size_t size)
{
    size_t room = PVRSIM_VRAM_SIZE - (uintptr_t)destination % PVRSIM_VRAM_SIZE;
    return size < room ? size : room;
}

/* Copies `bytes`, or fills if that is NULL. */
static void upload(const char *name, const void *return_address, struct upload what,
                   const void *bytes)
{
    const struct native_call call = native_call_enter(name, return_address);
    uint32_t address = what.destination & BUS_ADDRESS_MASK;
    if (bytes)
        machine_copy(native_machine(), &what, address, bytes, what.requested);
    else
        machine_fill(native_machine(), &what, address, what.fill * 0x01010101U, what.requested);
    native_call_leave(&call);
}

static struct upload copying(void *destination, const void *source, size_t size)
{
    return (struct upload){ .transfer = TRANSFER_MEMCPY,
                            .destination = (uintptr_t)destination,
                            .source = (uintptr_t)source,
                            .requested = size };
}

void library_hooks_read(const char *name, const void *return_address, const void *bytes,
                        size_t size)
{
    struct event event = { .kind = EVENT_VRAM_READ };
    if (!size || !address_in_vram((uintptr_t)bytes, &event.range.address))
        return;
    const struct native_call call = native_call_enter(name, return_address);
    event.range.size = (uint32_t)room_for(bytes, size);
    native_event(&event);
    load_watch_spare(event.range.address, event.range.size);
    native_call_leave(&call);
}

void *pvrsim_hook_memcpy(void *destination, const void *source, size_t size)
{
    library_hooks_read("memcpy", __builtin_return_address(0), source, size);
    if (!is_vram(destination, size, __builtin_return_address(0))) {
        memcpy(destination, source, size);
        host_layout_check_copy("memcpy", __builtin_return_address(0), destination, source, size);
        return destination;
    }
    upload("memcpy", __builtin_return_address(0), copying(destination, source, size), source);
    return destination;
}

void *pvrsim_hook_memmove(void *destination, const void *source, size_t size)
{
    library_hooks_read("memmove", __builtin_return_address(0), source, size);
    if (!is_vram(destination, size, __builtin_return_address(0)))
        return memmove(destination, source, size);
    upload("memmove", __builtin_return_address(0), copying(destination, source, size), source);
    return destination;
}

void *pvrsim_hook_memset(void *destination, int value, size_t size)
{
    if (!is_vram(destination, size, __builtin_return_address(0)))
        return memset(destination, value, size);
    struct upload fill = { .transfer = TRANSFER_MEMSET,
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
        !is_vram(buffer, wanted, __builtin_return_address(0))) {
        size_t got = fread(buffer, size, count, stream);
        host_layout_check_read("fread", __builtin_return_address(0), libc_descriptor_of(stream),
                               buffer, wanted, (ssize_t)(got * size));
        return got;
    }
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
    if (!is_vram(buffer, size, __builtin_return_address(0))) {
        ssize_t got = read(file, buffer, size);
        host_layout_check_read("read", __builtin_return_address(0), file, buffer, size, got);
        return got;
    }
    size = room_for(buffer, size);
    void *staged = malloc(size);
    ssize_t got = read(file, staged ? staged : buffer, size);
    if (staged && got > 0)
        upload("read", __builtin_return_address(0), copying(buffer, NULL, got), staged);
    free(staged);
    return got;
}
