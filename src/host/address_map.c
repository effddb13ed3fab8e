/*
 * The console has these windows at 0xa4000000, 0xa5000000 and 0xe0000000. KOS's macros name copies
 * below 2 GB with the same low bits, which survive AddressSanitizer and a round trip through `int`.
 * One file in memory backs them all, and its holes are the pages that nothing has touched.
 */
#include "host/address_map.h"

#include "support/array.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define QUEUE_BYTES (64U << 20)
#define CONSOLE_QUEUES 0xE0000000U
#define CONSOLE_VRAM32 (ADDRESS_MAP_CONSOLE_VRAM + ADDRESS_MAP_WINDOW_BYTES)

/* Offsets in the file. For VRAM they are the addresses that the device takes. */
enum {
    FILE_VIEW32 = 0,
    FILE_VIEW64 = PVRSIM_VIEW_64,
    FILE_QUEUES = FILE_VIEW64 + PVRSIM_VRAM_SIZE,
    FILE_BYTES = FILE_QUEUES + QUEUE_BYTES,
};

bool address_map_has_console_vram;
static bool has_console_queues;
static int file = -1;
static struct stat identity;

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

/* The program may have closed the descriptor, and opened something else under its number. */
static bool file_is_ours(void)
{
    struct stat status;
    return file >= 0 && fstat(file, &status) == 0 && status.st_ino == identity.st_ino &&
           status.st_dev == identity.st_dev;
}

/* `ulimit -f` counts for files in memory too. With no file, the windows have no aliases. */
static bool renew_file(void)
{
    if (file_is_ours())
        close(file);
    file = -1;
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < FILE_BYTES)
        return true;
    file = memfd_create("pvrsim-vram", MFD_CLOEXEC);
    return file >= 0 && ftruncate(file, FILE_BYTES) == 0 && fstat(file, &identity) == 0;
}

static bool map(uintptr_t base, size_t size, off_t offset)
{
    int sharing = file >= 0 ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS;
    return mmap((void *)base, size, PROT_READ | PROT_WRITE, sharing | MAP_FIXED, file, offset) !=
           MAP_FAILED;
}

static bool map_view(uintptr_t base, off_t offset)
{
    return map(base, PVRSIM_VRAM_SIZE, offset) &&
           (file < 0 || map(base + PVRSIM_VRAM_SIZE, PVRSIM_VRAM_SIZE, offset));
}

static bool map_aliases(void)
{
    return (!address_map_has_console_vram || (map_view(ADDRESS_MAP_CONSOLE_VRAM, FILE_VIEW64) &&
                                              map_view(CONSOLE_VRAM32, FILE_VIEW32))) &&
           (!has_console_queues || map(CONSOLE_QUEUES, QUEUE_BYTES, FILE_QUEUES));
}

bool address_map_renew(struct failure *failure)
{
    return (renew_file() && map_view(EVENT_VRAM64_BASE, FILE_VIEW64) &&
            map_view(EVENT_VRAM32_BASE, FILE_VIEW32) &&
            map(EVENT_QUEUE_BASE, QUEUE_BYTES, FILE_QUEUES) && (file < 0 || map_aliases())) ||
           FAIL(failure, "cannot map video memory: %s", strerror(errno));
}

bool address_map_create(struct failure *failure)
{
    uintptr_t end = EVENT_VRAM32_BASE + ADDRESS_MAP_WINDOW_BYTES;
    if (!reserve(EVENT_QUEUE_BASE, end - EVENT_QUEUE_BASE))
        return FAIL(failure, "cannot reserve %#x to %#zx for video memory: %s", EVENT_QUEUE_BASE,
                    (size_t)end, errno == EEXIST ? "something else is there" : strerror(errno));
    address_map_has_console_vram = reserve(ADDRESS_MAP_CONSOLE_VRAM, 2 * ADDRESS_MAP_WINDOW_BYTES);
    has_console_queues = reserve(CONSOLE_QUEUES, QUEUE_BYTES);
    return address_map_renew(failure);
}

void address_map_visit_touched(uint32_t address, uint32_t size,
                               void (*visit)(void *user, uint32_t address, uint32_t size),
                               void *user)
{
    int program_error = errno;
    bool can_ask = file_is_ours();
    for (off_t at = address, end = at + size; at < end;) {
        off_t start = can_ask ? lseek(file, at, SEEK_DATA) : -1;
        if (start >= end || (can_ask && start < 0 && errno == ENXIO))
            break;
        off_t stop = start < 0 ? -1 : lseek(file, start, SEEK_HOLE);
        start = start < 0 ? at : start;
        at = stop <= start || stop > end ? end : stop;
        visit(user, (uint32_t)start, (uint32_t)(at - start));
    }
    errno = program_error;
}
