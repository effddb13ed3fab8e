/*
 * On a console a transfer runs beside the program. Here one that neither blocks nor has a callback
 * stays in flight until the program gives it time. One with a callback ends at once, because the
 * program may wait for it by spinning on a flag, without another call.
 */
#include "kos/pvr/dma.h"

#include "kos/pvr/bus.h"
#include "kos/report.h"

#include <errno.h>
#include <kos/dbglog.h>
#include <stdlib.h>

static struct {
    bool running;
    struct event_upload upload;
    struct bus_place place;
    void *bytes; /* yet to land; a copy, since the program may wrongly free the source */

    bool in_callback;
    pvr_dma_callback_t callback; /* due */
    void *data;
} channel;

void dma_reset(void)
{
    free(channel.bytes);
    memset(&channel, 0, sizeof channel);
}

static void stop(void)
{
    if (!channel.running)
        return;
    free(channel.bytes);
    channel.bytes = NULL;
    channel.running = false;
    REPORT(EVENT_DMA_DONE, .upload = channel.upload);
}

void dma_finish(void)
{
    if (channel.bytes)
        bus_copy(&channel.upload, channel.place, channel.bytes, channel.upload.size);
    stop();
}

static void start(struct event_upload *upload, struct bus_place place)
{
    const void *source = (const void *)upload->source;
    bus_aim(upload, place, upload->requested);
    channel.bytes = upload->size ? malloc(upload->size) : NULL;
    /* The TA and the converter take their input in order, so theirs cannot wait. */
    if (channel.bytes)
        memcpy(channel.bytes, source, upload->size);
    else
        bus_copy(upload, place, source, upload->requested);
    channel.running = true;
    channel.upload = *upload;
    channel.place = place;
    REPORT(EVENT_DMA_START, .upload = *upload);
}

/* A callback often starts the next transfer, so a chain of them is a loop and not a recursion. */
static void call_back(pvr_dma_callback_t callback, void *data)
{
    channel.callback = callback;
    channel.data = data;
    if (channel.in_callback)
        return;
    channel.in_callback = true;
    while (channel.callback) {
        callback = channel.callback;
        channel.callback = NULL;
        host_call_user(callback, channel.data);
    }
    channel.in_callback = false;
}

static int refuse(int error, const char *reason)
{
    dbglog(DBG_ERROR, "pvr_dma: %s\n", reason);
    errno = error;
    return -1;
}

static int transfer(struct event_upload upload, pvr_dma_type_t type, bool block,
                    pvr_dma_callback_t callback, void *data)
{
    upload.transfer = EVENT_TRANSFER_DMA;
    if (upload.source % BUS_BLOCK || upload.requested % BUS_BLOCK) {
        bus_refuse(&upload);
        return refuse(EFAULT, "the source and the count must be multiples of 32");
    }
    if (channel.running || channel.callback) {
        REPORT(EVENT_DMA_BUSY, .upload = upload);
        dma_finish(); /* so that a program which tries again gets through */
        return refuse(EINPROGRESS, "a transfer is still running");
    }
    struct bus_place place =
        bus_locate_by_type(upload.destination - upload.destination % BUS_BLOCK, type);
    if (block || callback)
        bus_copy(&upload, place, (const void *)upload.source, upload.requested);
    else
        start(&upload, place);
    if (callback)
        call_back(callback, data);
    return 0;
}

void dma_load_texture(const struct event_upload *upload, bool block)
{
    transfer(*upload, PVR_DMA_VRAM64, block, NULL, NULL);
}

int pvr_dma_transfer(const void *src, uintptr_t dest, size_t count, pvr_dma_type_t type, bool block,
                     pvr_dma_callback_t callback, void *data)
{
    HOST_CALL();
    struct event_upload upload = {
        .destination = dest,
        .source = (uintptr_t)src,
        .requested = count,
    };
    return transfer(upload, type, block, callback, data);
}

int pvr_txr_load_dma(const void *src, pvr_ptr_t dest, size_t count, bool block,
                     pvr_dma_callback_t callback, void *data)
{
    HOST_CALL();
    return pvr_dma_transfer(src, (uintptr_t)dest, count, PVR_DMA_VRAM64, block, callback, data);
}

int pvr_dma_load_ta(const void *src, size_t count, bool block, pvr_dma_callback_t callback,
                    void *data)
{
    HOST_CALL();
    return pvr_dma_transfer(src, PVR_TA_INPUT, count, PVR_DMA_TA, block, callback, data);
}

int pvr_dma_yuv_conv(const void *src, size_t count, bool block, pvr_dma_callback_t callback,
                     void *data)
{
    HOST_CALL();
    return pvr_dma_transfer(src, PVR_TA_YUV_CONV, count, PVR_DMA_YUV, block, callback, data);
}

bool pvr_dma_ready(void)
{
    HOST_CALL();
    dma_finish();
    return true;
}

void pvr_dma_init(void)
{
    HOST_CALL();
    stop();
}

void pvr_dma_shutdown(void)
{
    HOST_CALL();
    stop();
}
