#include "channels.h"

#include "kos/irq/irq.h"
#include "kos/report.h"
#include "native/store_hooks.h"
#include "support/array.h"

#include <arch/dmac.h>

#include <errno.h>

static struct completion {
    dma_callback_t callback;
    void *data;
} completions[DMA_CHANNEL_3 + 1];

void channels_reset(void)
{
    memset(completions, 0, sizeof completions);
}

static void complete_transfers(void)
{
    for (size_t i = 0; i < COUNT_OF(completions); i++) {
        struct completion completion = completions[i];
        completions[i].callback = NULL;
        if (completion.callback)
            native_call_user(completion.callback, completion.data);
    }
}

dma_addr_t hw_to_dma_addr(uintptr_t address)
{
    return address;
}

dma_addr_t dma_map_src(const void *bytes, size_t size __unused)
{
    return (uintptr_t)bytes;
}

dma_addr_t dma_map_dst(void *bytes, size_t size __unused)
{
    return (uintptr_t)bytes;
}

static uintptr_t step_of(dma_addrmode_t mode, uintptr_t unit)
{
    return mode == DMA_ADDRMODE_INCREMENT ? unit : mode == DMA_ADDRMODE_DECREMENT ? -unit : 0;
}

int dma_transfer(const dma_config_t *config, dma_addr_t to, dma_addr_t from, size_t size,
                 void *data)
{
    static const uint8_t units[] = { [DMA_UNITSIZE_8BIT] = 1,
                                     [DMA_UNITSIZE_16BIT] = 2,
                                     [DMA_UNITSIZE_32BIT] = 4,
                                     [DMA_UNITSIZE_64BIT] = 8,
                                     [DMA_UNITSIZE_32BYTE] = 32 };
    NATIVE_CALL();
    if ((uint32_t)config->unit_size >= COUNT_OF(units) ||
        (uint32_t)config->channel >= COUNT_OF(completions) ||
        (to | from | size) % units[config->unit_size]) {
        report_bad_call("dma_transfer() copies nothing, since it needs a channel, a unit, and "
                        "addresses and a size that are multiples of that unit");
        errno = EFAULT;
        return -1;
    }
    uintptr_t unit = units[config->unit_size];
    for (size_t done = 0; done < size; done += unit) {
        store_hooks_window_write(to, unit, __builtin_return_address(0));
        memmove((void *)to, (const void *)from, unit);
        to += step_of(config->dst_mode, unit);
        from += step_of(config->src_mode, unit);
    }
    completions[config->channel] = (struct completion){ config->callback, data };
    irq_request(complete_transfers);
    return 0;
}

void dma_wait_complete(dma_channel_t channel __unused)
{
}

bool dma_is_running(dma_channel_t channel __unused)
{
    return false;
}
