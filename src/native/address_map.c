/* One file in memory backs the windows, and its holes are the pages that nothing has touched. */
#include "native/address_map.h"

#include "machine/bus.h"
#include "native/register_window.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Offsets in the file. For VRAM they are the addresses that the device takes. */
enum {
    FILE_VIEW32 = 0,
    FILE_VIEW64 = PVRSIM_VIEW_64,
    FILE_QUEUES = FILE_VIEW64 + PVRSIM_VRAM_SIZE,
    FILE_BYTES = FILE_QUEUES + PVRSIM_QUEUE_WINDOW_SIZE,
};

static bool has_console;
static int file = -1;
static struct stat identity;

/* Pages of the file that were seen to be touched, which they stay. */
#define PAGE_BYTES 4096
static bool touched[FILE_QUEUES / PAGE_BYTES];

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

static bool renew_file(void)
{
    if (file_is_ours())
        close(file);
    memset(touched, 0, sizeof touched);
    file = memfd_create("pvrsim-vram", MFD_CLOEXEC);

    /* `ulimit -f` counts for files in memory too, and would kill the program without a word. */
    sighandler_t handler = signal(SIGXFSZ, SIG_IGN);
    bool made = file >= 0 && ftruncate(file, FILE_BYTES) == 0 && fstat(file, &identity) == 0;
    signal(SIGXFSZ, handler);
    return made;
}

static bool map(uintptr_t base, size_t size, off_t offset)
{
    return mmap((void *)base, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, offset) !=
           MAP_FAILED;
}

static bool map_windows(uintptr_t queues, uintptr_t vram)
{
    bool mapped = map(queues, PVRSIM_QUEUE_WINDOW_SIZE, FILE_QUEUES);
    for (uintptr_t at = 0; mapped && at < 2 * PVRSIM_VRAM_WINDOW_SIZE; at += PVRSIM_VRAM_SIZE)
        mapped = map(vram + at, PVRSIM_VRAM_SIZE,
                     at < PVRSIM_VRAM_WINDOW_SIZE ? FILE_VIEW64 : FILE_VIEW32);
    return mapped;
}

bool address_map_renew(struct failure *failure)
{
    return (renew_file() && map_windows(PVRSIM_QUEUE_WINDOW, PVRSIM_VRAM64_WINDOW) &&
            (!has_console ||
             map_windows(PVRSIM_CONSOLE_QUEUE_WINDOW, PVRSIM_CONSOLE_VRAM64_WINDOW))) ||
           FAIL(failure, "cannot map video memory: %s",
                errno == EFBIG ? "it needs `ulimit -f` to allow 88 MB" : strerror(errno));
}

bool address_map_create(struct failure *failure)
{
    uintptr_t end = PVRSIM_VRAM32_WINDOW + PVRSIM_VRAM_WINDOW_SIZE;
    if (!reserve(PVRSIM_QUEUE_WINDOW, end - PVRSIM_QUEUE_WINDOW))
        return FAIL(failure, "cannot reserve %#x to %#zx for video memory: %s", PVRSIM_QUEUE_WINDOW,
                    (size_t)end, errno == EEXIST ? "something else is there" : strerror(errno));
    has_console = reserve(PVRSIM_CONSOLE_VRAM64_WINDOW, 2 * PVRSIM_VRAM_WINDOW_SIZE) &&
                  reserve(PVRSIM_CONSOLE_QUEUE_WINDOW, PVRSIM_QUEUE_WINDOW_SIZE) &&
                  reserve(REGISTER_WINDOW, REGISTER_WINDOW_BYTES) &&
                  reserve(REGISTER_WINDOW_QACR, REGISTER_WINDOW_BYTES);
    return address_map_renew(failure);
}

bool address_map_has_console(void)
{
    return has_console;
}

bool address_map_is_main_memory(uintptr_t pointer)
{
    /* A console address that went through an int comes back with its sign extended. */
    if (pointer != (uint32_t)pointer)
        return (intptr_t)pointer != (int32_t)pointer;
    uint32_t address;
    if (pointer == BUS_TA || pointer == BUS_YUV || address_in_vram(pointer, &address))
        return false;
    int program_error = errno;
    unsigned char resident;
    bool mapped = !mincore((void *)(pointer - pointer % (uintptr_t)getpagesize()), 1, &resident);
    errno = program_error;
    return mapped;
}

uint32_t address_map_to_bus(uintptr_t pointer)
{
    if (address_map_is_main_memory(pointer))
        return BUS_MAIN_MEMORY | pointer % BUS_AREA_BYTES;
    uint32_t address = pointer & BUS_ADDRESS_MASK;
    return address - BUS_MAIN_MEMORY < BUS_AREA_BYTES ? BUS_NOWHERE : address;
}

/* The kernel visits every page on its way to a hole, so it is spared those that are known. */
static off_t next_hole(off_t start)
{
    size_t page = (size_t)(start / PAGE_BYTES);
    while (page < sizeof touched && touched[page])
        page++;
    off_t hole = lseek(file, (off_t)page * PAGE_BYTES, SEEK_HOLE);
    for (; page < sizeof touched && (off_t)page < hole / PAGE_BYTES; page++)
        touched[page] = true;
    return hole;
}

void address_map_visit_touched(uint32_t address, uint32_t size, machine_range_visitor *visit,
                               void *user)
{
    int program_error = errno;
    bool can_ask = file_is_ours();
    for (off_t at = address, end = at + size; at < end;) {
        off_t start = can_ask ? lseek(file, at, SEEK_DATA) : -1;
        if (start >= end || (can_ask && start < 0 && errno == ENXIO))
            break;
        off_t stop = start < 0 ? -1 : next_hole(start);
        start = start < 0 ? at : start;
        at = stop <= start || stop > end ? end : stop;
        visit(user, (uint32_t)start, (uint32_t)(at - start));
    }
    errno = program_error;
}
