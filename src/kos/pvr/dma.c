/*
 * A transfer that blocks or has a callback is over on return. Any other is in flight until its time
 * has passed, or until the program sleeps, finishes a scene or asks whether it is over.
 */
#include "kos/irq/irq.h"
#include "kos/pvr/driver.h"
#include "kos/pvr/queue.h"
#include "kos/report.h"

#include <errno.h>
#include <kos/dbglog.h>

static struct due_callback {
    pvr_dma_callback_t function;
    void *data;
} due;

void dma_reset(void)
{
    due.function = NULL;
}

static void call_back(void)
{
    struct due_callback callback = due;
    due.function = NULL;
    if (callback.function)
        native_call_user(callback.function, callback.data);
}

static int refuse(int error, const char *reason)
{
    dbglog(DBG_ERROR, "pvr_dma: %s\n", reason);
    errno = error;
    return -1;
}

static int transfer(struct upload upload, pvr_dma_type_t type, bool block,
                    pvr_dma_callback_t callback, void *data)
{
    upload.transfer = TRANSFER_DMA;
    if (upload.source % BUS_BLOCK || upload.requested % BUS_BLOCK) {
        machine_copy(native_machine(), &upload, BUS_NOWHERE, NULL, 0);
        return refuse(EFAULT, "the source and the count must be multiples of 32");
    }
    if (machine_dma_running(native_machine()) || (due.function && callback)) {
        SEND_EVENT(EVENT_DMA_BUSY, .upload = upload);
        machine_finish_dma(native_machine()); /* so that a program which tries again gets through */
        return refuse(EINPROGRESS, "a transfer is still running");
    }
    uint32_t address = queue_address_by_type(upload.destination / BUS_BLOCK * BUS_BLOCK, type);
    if (block || callback)
        machine_run_dma(native_machine(), &upload, address);
    else
        machine_start_dma(native_machine(), &upload, address);
    if (callback) {
        due = (struct due_callback){ callback, data };
        irq_request(call_back);
    }
    return 0;
}

void dma_load_texture(const struct upload *upload, bool block)
{
    transfer(*upload, PVR_DMA_VRAM64, block, NULL, NULL);
}

int pvr_dma_transfer(const void *src, uintptr_t dest, size_t count, pvr_dma_type_t type, bool block,
                     pvr_dma_callback_t callback, void *data)
{
    NATIVE_CALL();
    struct upload upload = {
        .destination = dest,
        .source = (uintptr_t)src,
        .requested = count,
    };
    return transfer(upload, type, block, callback, data);
}

int pvr_txr_load_dma(const void *src, pvr_ptr_t dest, size_t count, bool block,
                     pvr_dma_callback_t callback, void *data)
{
    NATIVE_CALL();
    return pvr_dma_transfer(src, (uintptr_t)dest, count, PVR_DMA_VRAM64, block, callback, data);
}

int pvr_dma_load_ta(const void *src, size_t count, bool block, pvr_dma_callback_t callback,
                    void *data)
{
    NATIVE_CALL();
    return pvr_dma_transfer(src, PVR_TA_INPUT, count, PVR_DMA_TA, block, callback, data);
}

int pvr_dma_yuv_conv(const void *src, size_t count, bool block, pvr_dma_callback_t callback,
                     void *data)
{
    NATIVE_CALL();
    return pvr_dma_transfer(src, PVR_TA_YUV_CONV, count, PVR_DMA_YUV, block, callback, data);
}

bool pvr_dma_ready(void)
{
    NATIVE_CALL();
    machine_finish_dma(native_machine());
    return true;
}

void pvr_dma_init(void)
{
    NATIVE_CALL();
    machine_stop_dma(native_machine());
    machine_write_register(native_machine(), BUS_LMMODE0, 0);
    machine_write_register(native_machine(), BUS_LMMODE1, 1);
}

void pvr_dma_shutdown(void)
{
    NATIVE_CALL();
    machine_stop_dma(native_machine());
}
