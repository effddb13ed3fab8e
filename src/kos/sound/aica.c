/* The sound chip with KOS's driver: memory, a timer, and channels that only keep their place. */
#include "native/native.h"
#include "sound.h"

#include <dc/spu.h>
#include <kos/timer.h>

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#define RAM ((uint8_t *)SPU_RAM_UNCACHED_BASE)

/* The driver's variables. */
#define TIMER_OFFSET 0x21000U
#define TIMER_RATE 4410U
#define CHANNELS_OFFSET 0x20000U
#define CHANNEL_BYTES 64U
#define CHANNEL_POSITION 40U

static struct chip {
    bool running;
    uint64_t started;
    struct channel {
        bool keyed;
        uint64_t started;
        struct voice voice;
    } channels[SOUND_CHANNELS];
} chip;

__attribute__((constructor(101))) static void map_memory(void)
{
    if (mmap(RAM, SOUND_RAM_BYTES, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) != RAM)
        native_panic("cannot map sound memory at %p", (void *)RAM);
}

void aica_reset(void)
{
    chip = (struct chip){ 0 };
    madvise(RAM, SOUND_RAM_BYTES, MADV_DONTNEED);
}

/* Reading the clock lets a little time pass, so a loop that waits for sound ends. */
static uint64_t ticks_since(uint64_t start, uint32_t rate)
{
    const uint64_t second = 1000000000;
    uint64_t span = timer_ns_gettime64() - start;
    return span / second * rate + span % second * rate / second;
}

void aica_play(uint32_t channel, struct voice voice)
{
    if (channel < SOUND_CHANNELS)
        chip.channels[channel] = (struct channel){ true, timer_ns_gettime64(), voice };
}

/* It keeps its place, as if it had always had that rate. */
void aica_set_rate(uint32_t number, uint32_t rate)
{
    if (number >= SOUND_CHANNELS || !rate)
        return;
    struct channel *channel = &chip.channels[number];
    uint64_t now = timer_ns_gettime64(), span = now - channel->started;
    channel->started = now - (uint64_t)((double)span * channel->voice.rate / rate);
    channel->voice.rate = rate;
}

void aica_stop(uint32_t channel)
{
    if (channel < SOUND_CHANNELS)
        chip.channels[channel].keyed = false;
}

/* Or -1 if it is not playing. */
static int64_t position_of(uint32_t number)
{
    const struct channel channel =
        number < SOUND_CHANNELS ? chip.channels[number] : (struct channel){ 0 };
    const struct voice *voice = &channel.voice;
    uint64_t played = ticks_since(channel.started, voice->rate);
    if (!channel.keyed)
        return -1;
    if (played < voice->end)
        return (int64_t)played;
    if (!voice->loops || voice->loop_start >= voice->end)
        return -1;
    return (int64_t)(voice->loop_start + (played - voice->end) % (voice->end - voice->loop_start));
}

uint16_t snd_get_pos(unsigned int channel)
{
    NATIVE_CALL();
    int64_t position = position_of(channel);
    return position < 0 ? 0 : (uint16_t)position;
}

bool snd_is_playing(unsigned int channel)
{
    NATIVE_CALL();
    return position_of(channel) >= 0;
}

void spu_enable(void)
{
    NATIVE_CALL();
    if (!chip.running)
        chip.started = timer_ns_gettime64();
    chip.running = true;
}

void spu_disable(void)
{
    chip = (struct chip){ 0 };
}

static size_t offset_of(uintptr_t address, size_t *size)
{
    size_t offset = address % SOUND_RAM_BYTES;
    *size = *size < SOUND_RAM_BYTES - offset ? *size : SOUND_RAM_BYTES - offset;
    return offset;
}

void spu_memload(uintptr_t to, const void *bytes, size_t size)
{
    size_t offset = offset_of(to, &size);
    memmove(RAM + offset, bytes, size);
}

void spu_memread(void *bytes, uintptr_t from, size_t size)
{
    size_t offset = offset_of(from, &size);
    memmove(bytes, RAM + offset, size);
}

void spu_memset(uintptr_t to, uint32_t word, size_t size)
{
    size_t offset = offset_of(to, &size);
    for (size_t i = 0; i < size; i++)
        RAM[offset + i] = (uint8_t)(word >> i % 4 * 8);
}

int spu_dma_transfer(void *bytes, uintptr_t to, size_t size, int block __unused,
                     spu_dma_callback_t callback, void *user)
{
    if (((uintptr_t)bytes | to) % 32) {
        errno = EFAULT;
        return -1;
    }
    spu_memload(to, bytes, size);
    if (callback)
        callback(user);
    return 0;
}

void spu_cdda_volume(int left __unused, int right __unused)
{
}

void spu_cdda_pan(int left __unused, int right __unused)
{
}

void spu_master_mixer(int volume __unused, int stereo __unused)
{
}

static bool is_sound_memory(uintptr_t address)
{
    uintptr_t base = address - address % SOUND_RAM_BYTES;
    return base == SPU_RAM_UNCACHED_BASE || (base & MEM_AREA_CACHE_MASK) == SPU_RAM_BASE;
}

uint32_t g2_read_32(uintptr_t address)
{
    NATIVE_CALL();
    uint32_t offset = address % SOUND_RAM_BYTES, word = 0;
    uint32_t channel = (offset - CHANNELS_OFFSET) / CHANNEL_BYTES;
    uint32_t ticks = (uint32_t)ticks_since(chip.started, TIMER_RATE);
    if (!is_sound_memory(address))
        return 0;
    if (chip.running && offset == TIMER_OFFSET)
        return ticks;
    if (chip.running && channel < SOUND_CHANNELS && offset % CHANNEL_BYTES == CHANNEL_POSITION)
        return snd_get_pos(channel);
    spu_memread(&word, address, sizeof word);
    return word;
}

void g2_write_32(uintptr_t address, uint32_t value)
{
    if (is_sound_memory(address))
        spu_memload(address, &value, sizeof value);
}

g2_ctx_t g2_lock(void)
{
    return (g2_ctx_t){ irq_disable() };
}

void g2_unlock(g2_ctx_t context)
{
    irq_restore(context.irq_state);
}

void g2_fifo_wait(void)
{
}
