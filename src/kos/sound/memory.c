/* Starting sound, and sharing out what the driver leaves of its memory. */
#include "kos/report.h"
#include "sound.h"
#include "support/array.h"

#include <dc/spu.h>
#include <kos/dbglog.h>
#include <kos/thread.h>

#define DRIVER_BYTES 0x30000U
#define START_UP_MS 10

struct piece {
    uint32_t start, end;
};

static bool started;
static ARRAY(struct piece) used; /* in order */

void sound_reset(void)
{
    snd_shutdown();
    aica_reset();
    effects_reset();
    streams_reset();
}

int snd_init(void)
{
    NATIVE_CALL();
    if (!started) {
        started = true;
        spu_disable();
        spu_enable();
        thd_sleep(START_UP_MS);
    }
    return 0;
}

void snd_shutdown(void)
{
    spu_disable();
    started = false;
    used.count = 0;
}

/* The one before a piece, or after the last. */
static struct piece hole_at(size_t index)
{
    return (struct piece){ index ? used.items[index - 1].end : DRIVER_BYTES,
                           index < used.count ? used.items[index].start : SOUND_RAM_BYTES };
}

static uint32_t size_of(struct piece piece)
{
    return piece.end - piece.start;
}

/* The smallest hole that fits. */
uint32_t snd_mem_malloc(size_t size)
{
    NATIVE_CALL();
    if (!started)
        report_bad_call("sound memory is used before snd_init()");
    if (!started || !size)
        return 0;
    size_t best = SIZE_MAX;
    for (size_t i = 0; i <= used.count; i++)
        if (size_of(hole_at(i)) >= size &&
            (best == SIZE_MAX || size_of(hole_at(i)) < size_of(hole_at(best))))
            best = i;
    if (best == SIZE_MAX || !ARRAY_RESERVE(&used, used.count + 1)) {
        dbglog(DBG_ERROR, "snd_mem_malloc: sound memory has no room for %zu bytes\n", size);
        return 0;
    }
    uint32_t start = hole_at(best).start;
    memmove(used.items + best + 1, used.items + best, (used.count++ - best) * sizeof *used.items);
    used.items[best] = (struct piece){ start, start + __align_up((uint32_t)size, 32) };
    return start;
}

void snd_mem_free(uint32_t offset)
{
    for (size_t i = 0; i < used.count; i++) {
        if (used.items[i].start == offset) {
            memmove(used.items + i, used.items + i + 1, (--used.count - i) * sizeof *used.items);
            return;
        }
    }
    if (offset && started)
        dbglog(DBG_ERROR, "snd_mem_free: nothing is allocated at 0x%06x\n", offset);
}

uint32_t snd_mem_available(void)
{
    uint32_t largest = 0;
    for (size_t i = 0; started && i <= used.count; i++) {
        uint32_t piece = i < used.count ? size_of(used.items[i]) : 0, hole = size_of(hole_at(i));
        largest = piece > largest ? piece : largest;
        largest = hole > largest ? hole : largest;
    }
    return largest;
}
