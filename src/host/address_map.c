/*
 * The console has these windows at 0xa4000000, 0xa5000000 and 0xe0000000. KOS's macros name copies
 * below 2 GB with the same low bits, which survive AddressSanitizer and a round trip through `int`.
 */
#include "host/address_map.h"

#include "support/array.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#define QUEUE_BYTES (64U << 20)
#define CONSOLE_QUEUES 0xE0000000U
#define CONSOLE_VRAM32 (ADDRESS_MAP_CONSOLE_VRAM + ADDRESS_MAP_WINDOW_BYTES)

struct window {
    uintptr_t base;
    size_t size;
    uintptr_t aliases[3]; /* 0 for none */
};

static const struct window windows[] = {
    { EVENT_VRAM64_BASE,
      PVRSIM_VRAM_SIZE,
      { EVENT_VRAM64_BASE + PVRSIM_VRAM_SIZE, ADDRESS_MAP_CONSOLE_VRAM,
        ADDRESS_MAP_CONSOLE_VRAM + PVRSIM_VRAM_SIZE } },
    { EVENT_VRAM32_BASE,
      PVRSIM_VRAM_SIZE,
      { EVENT_VRAM32_BASE + PVRSIM_VRAM_SIZE, CONSOLE_VRAM32, CONSOLE_VRAM32 + PVRSIM_VRAM_SIZE } },
    { EVENT_QUEUE_BASE, QUEUE_BYTES, { CONSOLE_QUEUES } },
};

bool address_map_has_console_vram;
static bool has_console_queues;
static pid_t owner;

static bool reserve(uintptr_t base, size_t size)
{
    void *got = mmap((void *)base, size, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
    if (got == (void *)base)
        return true;
    /* On a collision, Valgrind and qemu hand back another address. */
    if (got != MAP_FAILED) {
        munmap(got, size);
        errno = EEXIST;
    }
    return false;
}

static bool reserved(uintptr_t alias)
{
    if (alias == CONSOLE_QUEUES)
        return has_console_queues;
    return alias >= ADDRESS_MAP_CONSOLE_VRAM ? address_map_has_console_vram : alias != 0;
}

static bool map_window(const struct window *window, struct failure *failure)
{
    void *base = (void *)window->base;
    if (mmap(base, window->size, PROT_READ | PROT_WRITE,
             MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0) == MAP_FAILED)
        return FAIL(failure, "cannot map video memory at %p: %s", base, strerror(errno));

    /* An old size of 0 maps the same pages again. Where that is refused, an alias just faults. */
    for (size_t i = 0; i < COUNT_OF(window->aliases); i++)
        if (reserved(window->aliases[i]))
            mremap(base, 0, window->size, MREMAP_MAYMOVE | MREMAP_FIXED,
                   (void *)window->aliases[i]);
    return true;
}

static bool map_windows(struct failure *failure)
{
    owner = getpid();
    for (size_t i = 0; i < COUNT_OF(windows); i++)
        if (!map_window(&windows[i], failure))
            return false;
    return true;
}

bool address_map_create(struct failure *failure)
{
    uintptr_t end = EVENT_VRAM32_BASE + ADDRESS_MAP_WINDOW_BYTES;
    if (!reserve(EVENT_QUEUE_BASE, end - EVENT_QUEUE_BASE))
        return FAIL(failure, "cannot reserve %#x to %#zx for video memory: %s", EVENT_QUEUE_BASE,
                    (size_t)end, errno == EEXIST ? "something else is there" : strerror(errno));
    address_map_has_console_vram = reserve(ADDRESS_MAP_CONSOLE_VRAM, 2 * ADDRESS_MAP_WINDOW_BYTES);
    has_console_queues = reserve(CONSOLE_QUEUES, QUEUE_BYTES);
    return map_windows(failure);
}

bool address_map_renew(struct failure *failure)
{
    if (owner != getpid())
        return map_windows(failure);

    /* VRAM is about to be read whole, and keeping its pages is quicker than faulting them in. */
    memset((void *)(uintptr_t)EVENT_VRAM64_BASE, 0, PVRSIM_VRAM_SIZE);
    memset((void *)(uintptr_t)EVENT_VRAM32_BASE, 0, PVRSIM_VRAM_SIZE);
    return map_window(&windows[2], failure);
}
