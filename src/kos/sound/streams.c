#include "kos/report.h"
#include "sound.h"
#include "support/array.h"

#include <dc/sound/sfxmgr.h>
#include <dc/sound/stream.h>
#include <dc/spu.h>
#include <kos/dbglog.h>

#define SECTOR_BYTES 2048U /* KOS asks for whole ones, to suit a disc */

struct stream_filter {
    snd_stream_filter_t function;
    void *user;
};

static struct stream {
    snd_stream_callback_t callback;
    snd_stream_callback_direct_t direct_callback;
    void *user;
    ARRAY(struct stream_filter) filters;

    /* Sizes and places are in bytes of one channel. */
    uint32_t memory, size, right_offset;
    int aica_channels[2];
    uint32_t channels, bits, rate;
    uint32_t filled_to;

    bool allocated, queueing, waiting;
} streams[SND_STREAM_MAX];

static int channels_allowed;
static size_t bytes_allowed;

void streams_reset(void)
{
    snd_stream_shutdown();
}

/* KOS asserts on a bad handle. The call then goes on with a stream that nothing else sees. */
static struct stream *stream_of(snd_stream_hnd_t handle)
{
    static struct stream spare;
    if ((uint32_t)handle < SND_STREAM_MAX && streams[handle].allocated)
        return &streams[handle];
    report_bad_call("sound stream %d is not allocated", handle);
    free(spare.filters.items);
    spare = (struct stream){ .aica_channels = { -1, -1 } };
    return &spare;
}

int snd_stream_init_ex(int channels, size_t buffer_bytes)
{
    NATIVE_CALL();
    if (!channels_allowed) {
        channels_allowed = channels;
        bytes_allowed = buffer_bytes ? buffer_bytes : SIZE_MAX;
        return snd_init();
    }
    if (channels <= channels_allowed && buffer_bytes <= bytes_allowed)
        return 0;
    dbglog(DBG_ERROR, "snd_stream_init: an earlier call allowed for less\n");
    return -1;
}

int snd_stream_init(void)
{
    NATIVE_CALL();
    return snd_stream_init_ex(2, SND_STREAM_BUFFER_MAX);
}

void snd_stream_shutdown(void)
{
    for (snd_stream_hnd_t handle = 0; handle < SND_STREAM_MAX; handle++)
        snd_stream_destroy(handle);
    channels_allowed = 0;
}

snd_stream_hnd_t snd_stream_alloc(snd_stream_callback_t callback, int buffer_bytes)
{
    NATIVE_CALL();
    for (snd_stream_hnd_t handle = 0; handle < SND_STREAM_MAX; handle++) {
        struct stream *stream = &streams[handle];
        if (stream->allocated)
            continue;
        *stream = (struct stream){ .allocated = true,
                                   .callback = callback,
                                   .memory = snd_mem_malloc((size_t)buffer_bytes *
                                                            (size_t)channels_allowed),
                                   .size = (uint32_t)buffer_bytes,
                                   .right_offset = (uint32_t)buffer_bytes };
        stream->aica_channels[0] = snd_sfx_chn_alloc();
        stream->aica_channels[1] = channels_allowed == 2 ? snd_sfx_chn_alloc() : -1;
        return handle;
    }
    return SND_STREAM_INVALID;
}

int snd_stream_reinit(snd_stream_hnd_t handle, snd_stream_callback_t callback)
{
    NATIVE_CALL();
    struct stream *stream = stream_of(handle);
    stream->queueing = false;
    stream->callback = callback;
    stream->direct_callback = NULL;
    return handle;
}

void snd_stream_destroy(snd_stream_hnd_t handle)
{
    NATIVE_CALL();
    if ((uint32_t)handle < SND_STREAM_MAX && !streams[handle].allocated)
        return;
    struct stream *stream = stream_of(handle);
    for (size_t i = 0; i < 2; i++) {
        snd_sfx_stop(stream->aica_channels[i]);
        snd_sfx_chn_free(stream->aica_channels[i]);
    }
    snd_mem_free(stream->memory);
    free(stream->filters.items);
    *stream = (struct stream){ 0 };
}

void snd_stream_set_callback(snd_stream_hnd_t handle, snd_stream_callback_t callback)
{
    stream_of(handle)->callback = callback;
}

void snd_stream_set_callback_direct(snd_stream_hnd_t handle, snd_stream_callback_direct_t callback)
{
    stream_of(handle)->direct_callback = callback;
}

void snd_stream_set_userdata(snd_stream_hnd_t handle, void *user)
{
    stream_of(handle)->user = user;
}

void *snd_stream_get_userdata(snd_stream_hnd_t handle)
{
    return stream_of(handle)->user;
}

void snd_stream_filter_add(snd_stream_hnd_t handle, snd_stream_filter_t filter, void *user)
{
    struct stream *stream = stream_of(handle);
    if (!ARRAY_PUSH(&stream->filters, (struct stream_filter){ filter, user }))
        native_panic("out of memory");
}

void snd_stream_filter_remove(snd_stream_hnd_t handle, snd_stream_filter_t filter, void *user)
{
    struct stream *stream = stream_of(handle);
    for (size_t i = 0; i < stream->filters.count; i++) {
        struct stream_filter *item = &stream->filters.items[i];
        if (item->function == filter && item->user == user) {
            memmove(item, item + 1, (--stream->filters.count - i) * sizeof *item);
            return;
        }
    }
}

struct request {
    snd_stream_hnd_t handle;
    uint32_t offset;
    int wanted, given; /* of all channels together */
};

static void ask_program(void *argument)
{
    struct request *request = argument;
    const struct stream *stream = &streams[request->handle];
    uintptr_t left = SPU_RAM_UNCACHED_BASE + stream->memory + request->offset;
    if (stream->direct_callback)
        request->given = (int)stream->direct_callback(
            request->handle, left, stream->channels == 2 ? left + stream->right_offset : 0,
            (size_t)request->wanted);
    if (request->given > 0 || !stream->callback)
        return;
    void *bytes = stream->callback(request->handle, request->wanted, &request->given);
    request->given = !bytes                             ? 0
                     : request->given < request->wanted ? request->given
                                                        : request->wanted;
    for (size_t i = 0; request->given && i < stream->filters.count; i++)
        stream->filters.items[i].function(request->handle, stream->filters.items[i].user,
                                          (int)stream->rate, (int)stream->channels, &bytes,
                                          &request->given);
}

/* Returns the bytes given to each channel, in whole words. */
static uint32_t fill(snd_stream_hnd_t handle, uint32_t offset, uint32_t size)
{
    uint32_t channels = streams[handle].channels;
    struct request request = { handle, offset, (int)(size * channels), 0 };
    if (!channels)
        return 0;
    native_call_user(ask_program, &request);
    return request.given > 0 ? __align_up((uint32_t)request.given, 4 * channels) / channels : 0;
}

static void play(struct stream *stream)
{
    stream->waiting = false;
    for (uint32_t i = 0; i < stream->channels; i++)
        aica_play((uint32_t)stream->aica_channels[i],
                  (struct voice){ .rate = stream->rate,
                                  .end = stream->size * 8 / stream->bits,
                                  .loops = true });
}

static void start(snd_stream_hnd_t handle, uint32_t rate, bool stereo, uint32_t bits,
                  uint32_t largest)
{
    struct stream *stream = stream_of(handle);
    if (!stream->callback && !stream->direct_callback)
        return;
    if (1 + stereo > channels_allowed) {
        dbglog(DBG_ERROR, "snd_stream_start: snd_stream_init_ex allowed for fewer channels\n");
        return;
    }
    stream->channels = 1U + stereo;
    stream->bits = bits;
    stream->rate = rate;
    stream->size = stream->size < largest ? stream->size : largest;
    fill(handle, 0, stream->size / 2);
    fill(handle, stream->size / 2, stream->size / 2);
    stream->filled_to = 0;
    stream->waiting = true;
    if (!stream->queueing)
        play(stream);
}

void snd_stream_start(snd_stream_hnd_t handle, uint32_t rate, int stereo)
{
    NATIVE_CALL();
    start(handle, rate, stereo, 16, SND_STREAM_BUFFER_MAX_PCM16);
}

void snd_stream_start_pcm8(snd_stream_hnd_t handle, uint32_t rate, int stereo)
{
    NATIVE_CALL();
    start(handle, rate, stereo, 8, SND_STREAM_BUFFER_MAX_PCM8);
}

void snd_stream_start_adpcm(snd_stream_hnd_t handle, uint32_t rate, int stereo)
{
    NATIVE_CALL();
    start(handle, rate, stereo, 4, SND_STREAM_BUFFER_MAX_ADPCM);
}

void snd_stream_stop(snd_stream_hnd_t handle)
{
    NATIVE_CALL();
    struct stream *stream = stream_of(handle);
    stream->waiting = false;
    snd_sfx_stop(stream->aica_channels[0]);
    snd_sfx_stop(stream->aica_channels[1]);
}

void snd_stream_queue_enable(snd_stream_hnd_t handle)
{
    stream_of(handle)->queueing = true;
}

void snd_stream_queue_disable(snd_stream_hnd_t handle)
{
    stream_of(handle)->queueing = false;
}

/* The driver has one queue of commands, so every stream that waits begins. */
void snd_stream_queue_go(snd_stream_hnd_t handle)
{
    NATIVE_CALL();
    stream_of(handle);
    for (size_t i = 0; i < SND_STREAM_MAX; i++)
        if (streams[i].waiting)
            play(&streams[i]);
}

/* Half the buffer once more than that is free; or the rest of it, once play has wrapped. */
static uint32_t bytes_due(const struct stream *stream, uint32_t played_to)
{
    uint32_t half = stream->size / 2, rest = stream->size - stream->filled_to;
    if (played_to < stream->filled_to)
        return rest < half ? rest : half;
    uint32_t room = played_to > stream->filled_to ? played_to - stream->filled_to - 1 : 0;
    return __align_down(room, SECTOR_BYTES / stream->channels) >= half ? half : 0;
}

int snd_stream_poll(snd_stream_hnd_t handle)
{
    NATIVE_CALL();
    struct stream *stream =
        (uint32_t)handle < SND_STREAM_MAX ? &streams[handle] : stream_of(handle);
    uint32_t channel = (uint32_t)stream->aica_channels[0];
    bool playing = snd_is_playing(channel);
    if (!stream->callback && !stream->direct_callback)
        return -1;
    if (!stream->channels)
        report_bad_call("sound stream %d is polled before it is started", handle);
    if (!stream->channels || !playing)
        return 0;
    uint32_t due = bytes_due(stream, __align_down(snd_get_pos(channel) * stream->bits / 8, 32));
    uint32_t given = due ? fill(handle, stream->filled_to, due) : 0;
    if (stream->allocated && given)
        stream->filled_to = (stream->filled_to + given) % stream->size;
    return due && !given ? -3 : 0;
}

void snd_stream_volume(snd_stream_hnd_t handle, int volume __unused)
{
    stream_of(handle);
}

void snd_stream_pan(snd_stream_hnd_t handle, int left __unused, int right __unused)
{
    stream_of(handle);
}
