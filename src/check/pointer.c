#include "check/pointer.h"

#include "check/event.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

#define CONSOLE_VRAM64_BASE 0xA4000000U
#define CONSOLE_AREA_MASK 0x1F000000U
#define BOTH_WINDOWS_BYTES 0x2000000U

/* A console address that went through an int comes back with its sign extended. */
static bool is_narrow(uintptr_t pointer)
{
    return pointer == (uint32_t)pointer || pointer == (uintptr_t)(intptr_t)(int32_t)pointer;
}

bool pointer_is_main_memory(uintptr_t pointer)
{
    if (!is_narrow(pointer))
        return true;
    if (pointer - EVENT_VRAM64_BASE < BOTH_WINDOWS_BYTES ||
        pointer - CONSOLE_VRAM64_BASE < BOTH_WINDOWS_BYTES)
        return false;
    int program_errno = errno;
    unsigned char resident;
    bool mapped =
        mincore((void *)(pointer - pointer % (uintptr_t)getpagesize()), 1, &resident) == 0;
    errno = program_errno;
    return mapped;
}

bool pointer_offset(uintptr_t pointer, uint32_t *offset)
{
    *offset = pointer % PVRSIM_VRAM_SIZE;
    return (pointer & CONSOLE_AREA_MASK) == (CONSOLE_VRAM64_BASE & CONSOLE_AREA_MASK) &&
           !pointer_is_main_memory(pointer);
}

bool pointer_differs(uintptr_t pointer, const uint8_t *bytes, size_t size)
{
    int program_errno = errno;
    bool differs = false;
    uint8_t copy[16384];
    for (size_t done = 0; !differs && done < size; done += sizeof copy) {
        size_t count = size - done < sizeof copy ? size - done : sizeof copy;
        struct iovec to = { copy, count }, from = { (void *)(pointer + done), count };
        ssize_t copied = process_vm_readv(getpid(), &to, 1, &from, 1, 0);
        differs = copied < 0 ? errno == EFAULT
                             : (size_t)copied < count || memcmp(copy, bytes + done, count) != 0;
    }
    errno = program_errno;
    return differs;
}
