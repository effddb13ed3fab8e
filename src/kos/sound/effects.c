/* An effect is its length and its room in sound memory. Its samples are never needed. */
#include "native/native.h"
#include "sound.h"
#include "support/array.h"

#include <dc/sound/sfxmgr.h>
#include <kos/dbglog.h>

#define MAX_SAMPLES 65534U

enum {
    WAVE_PCM = 0x01,
    WAVE_PLANAR_ADPCM = 0x14,
    WAVE_ADPCM = 0x20,
};

struct wave_chunk {
    char name[4];
    uint32_t size;
};

struct wave_format {
    uint16_t coding, channels;
    uint32_t rate, bytes_a_second;
    uint16_t block_bytes, bits;
};

struct effect {
    uint32_t left, right; /* in sound memory; `left` is 0 in a free slot */
    uint32_t samples, rate;
};

/* A handle is an index plus 1. */
static ARRAY(struct effect) effects;

static bool reserved[SOUND_CHANNELS];
static uint32_t next_channel;

void effects_reset(void)
{
    effects.count = next_channel = 0;
    memset(reserved, 0, sizeof reserved);
}

static struct effect *effect_of(sfxhnd_t handle)
{
    return handle && handle <= effects.count && effects.items[handle - 1].left
               ? &effects.items[handle - 1]
               : NULL;
}

static sfxhnd_t refuse(const char *source, const char *reason)
{
    dbglog(DBG_ERROR, "snd_sfx_load: %s: %s\n", source, reason);
    return SFXHND_INVALID;
}

static sfxhnd_t add_effect(const char *source, size_t size, uint32_t rate, uint32_t bits,
                           uint32_t channels)
{
    if ((bits != 4 && bits != 8 && bits != 16) || channels < 1 || channels > 2)
        return refuse(source, "it is not mono or stereo, of 4, 8 or 16 bits");
    size_t slot = 0;
    while (slot < effects.count && effects.items[slot].left)
        slot++;
    struct effect effect = { .left = snd_mem_malloc(size / channels), .rate = rate };
    effect.right = effect.left && channels == 2 ? snd_mem_malloc(size / channels) : 0;
    if (!effect.left || (channels == 2 && !effect.right) || !ARRAY_RESERVE(&effects, slot + 1)) {
        snd_mem_free(effect.left);
        snd_mem_free(effect.right);
        return refuse(source, "it is empty, or does not fit");
    }
    effect.samples = (uint32_t)(size / channels * 8 / bits);
    if (effect.samples > MAX_SAMPLES) {
        dbglog(DBG_WARNING, "snd_sfx_load: %s: only %u samples will play\n", source, MAX_SAMPLES);
        effect.samples = MAX_SAMPLES;
    }
    effects.items[slot] = effect;
    effects.count += slot == effects.count;
    return (sfxhnd_t)slot + 1;
}

static sfxhnd_t add_wave(const char *source, const char *bytes, size_t size)
{
    if (size < 12 || memcmp(bytes, "RIFF", 4) != 0 || memcmp(bytes + 8, "WAVE", 4) != 0)
        return refuse(source, "it is not a WAV file");
    struct wave_format format = { 0 };
    struct wave_chunk chunk;
    for (size_t at = 12; size - at >= sizeof chunk; at += chunk.size) {
        memcpy(&chunk, bytes + at, sizeof chunk);
        at += sizeof chunk;
        if (chunk.size > size - at)
            break;
        if (!memcmp(chunk.name, "fmt ", 4) && chunk.size >= sizeof format)
            memcpy(&format, bytes + at, sizeof format);
        bool adpcm = format.coding == WAVE_ADPCM || format.coding == WAVE_PLANAR_ADPCM;
        if (!memcmp(chunk.name, "data", 4))
            return add_effect(source, chunk.size, format.rate,
                              adpcm                                           ? 4
                              : format.coding == WAVE_PCM && format.bits >= 8 ? format.bits
                                                                              : 0,
                              format.channels);
    }
    return refuse(source, "it is cut short");
}

sfxhnd_t snd_sfx_load(const char *path)
{
    NATIVE_CALL();
    void *bytes;
    ssize_t size = fs_load(path, &bytes);
    sfxhnd_t effect =
        size < 0 ? refuse(path, "it cannot be read") : add_wave(path, bytes, (size_t)size);
    free(bytes);
    return effect;
}

sfxhnd_t snd_sfx_load_buf(char *bytes)
{
    NATIVE_CALL();
    return add_wave("a buffer", bytes, bytes ? INT32_MAX : 0);
}

sfxhnd_t snd_sfx_load_raw_buf(char *bytes, size_t size, uint32_t rate, uint16_t bits,
                              uint16_t channels)
{
    NATIVE_CALL();
    return add_effect("a buffer", bytes ? size : 0, rate, bits, channels);
}

sfxhnd_t snd_sfx_load_fd(file_t file, size_t size, uint32_t rate, uint16_t bits, uint16_t channels)
{
    NATIVE_CALL();
    if (fs_seek(file, (off_t)size, SEEK_CUR) < 0)
        return refuse("a file", "it cannot be read");
    return add_effect("a file", size, rate, bits, channels);
}

sfxhnd_t snd_sfx_load_ex(const char *path, uint32_t rate, uint16_t bits, uint16_t channels)
{
    NATIVE_CALL();
    file_t file = fs_open(path, O_RDONLY);
    if (file < 0)
        return refuse(path, "it cannot be read");
    sfxhnd_t effect = add_effect(path, (size_t)fs_total(file), rate, bits, channels);
    fs_close(file);
    return effect;
}

void snd_sfx_unload(sfxhnd_t handle)
{
    struct effect *effect = effect_of(handle);
    if (!effect) {
        dbglog(DBG_WARNING, "snd_sfx_unload: that is not a loaded effect\n");
        return;
    }
    snd_mem_free(effect->left);
    snd_mem_free(effect->right);
    effect->left = 0;
}

void snd_sfx_unload_all(void)
{
    for (sfxhnd_t handle = 1; handle <= effects.count; handle++)
        if (effect_of(handle))
            snd_sfx_unload(handle);
}

static int first_unreserved(uint32_t from)
{
    for (uint32_t i = 0; i < SOUND_CHANNELS; i++)
        if (!reserved[(from + i) % SOUND_CHANNELS])
            return (int)((from + i) % SOUND_CHANNELS);
    return -1;
}

int snd_sfx_play_ex(sfx_play_data_t *request)
{
    NATIVE_CALL();
    if (request->chn < 0) {
        request->chn = first_unreserved(next_channel);
        next_channel = (uint32_t)request->chn + 2;
    }
    const struct effect *effect = effect_of(request->idx);
    if (!effect || request->chn < 0)
        return request->chn;
    const struct voice voice = { .rate = request->freq > 0 ? (uint32_t)request->freq : effect->rate,
                                 .end = request->loopend ? request->loopend : effect->samples,
                                 .loops = request->loop,
                                 .loop_start = request->loopstart };
    aica_play((uint32_t)request->chn, voice);
    if (effect->right)
        aica_play((uint32_t)request->chn + 1, voice);
    return request->chn;
}

void snd_sfx_update_ex(sfx_play_data_t *request)
{
    NATIVE_CALL();
    const struct effect *effect = effect_of(request->idx);
    if (!effect || request->chn < 0)
        return;
    uint32_t rate = request->freq > 0 ? (uint32_t)request->freq : effect->rate;
    aica_set_rate((uint32_t)request->chn, rate);
    if (effect->right)
        aica_set_rate((uint32_t)request->chn + 1, rate);
}

int snd_sfx_play_chn(int channel, sfxhnd_t effect, int volume, int pan)
{
    NATIVE_CALL();
    return snd_sfx_play_ex(
        &(sfx_play_data_t){ .chn = channel, .idx = effect, .vol = volume, .pan = pan });
}

int snd_sfx_play(sfxhnd_t effect, int volume, int pan)
{
    NATIVE_CALL();
    return snd_sfx_play_chn(-1, effect, volume, pan);
}

void snd_sfx_stop(int channel)
{
    aica_stop((uint32_t)channel);
}

void snd_sfx_stop_all(void)
{
    for (uint32_t channel = 0; channel < SOUND_CHANNELS; channel++)
        if (!reserved[channel])
            aica_stop(channel);
}

int snd_sfx_chn_alloc(void)
{
    int channel = first_unreserved(0);
    if (channel >= 0)
        reserved[channel] = true;
    return channel;
}

void snd_sfx_chn_free(int channel)
{
    if ((uint32_t)channel < SOUND_CHANNELS)
        reserved[channel] = false;
}
