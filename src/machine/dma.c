/* The DMA channel to the chip. A transfer lands whole when it ends. */
#include "machine/state.h"

/* Slower than any console, so that no program which is racing a transfer wins by luck. */
#define NS_PER_BYTE 10U

void machine_run_dma(struct machine *machine, struct upload *upload, uint32_t address)
{
    machine_copy(machine, upload, address, (const void *)upload->source, upload->requested);
    registers_raise(machine, INTERRUPT_DMA_DONE);
}

bool machine_dma_running(const struct machine *machine)
{
    return machine->dma.running;
}

void machine_stop_dma(struct machine *machine)
{
    struct dma_channel *dma = &machine->dma;
    if (!dma->running)
        return;
    machine_stop_timer(machine, &dma->end);
    free(dma->bytes);
    dma->bytes = NULL;
    dma->running = false;
    machine_event(machine, &(struct event){ .kind = EVENT_DMA_DONE, .upload = dma->upload });
}

void machine_finish_dma(struct machine *machine)
{
    struct dma_channel *dma = &machine->dma;
    if (!dma->running)
        return;
    if (dma->bytes)
        machine_copy(machine, &dma->upload, dma->address, dma->bytes, dma->upload.size);
    machine_stop_dma(machine);
    registers_raise(machine, INTERRUPT_DMA_DONE);
}

static void on_end(void *user)
{
    machine_finish_dma(user);
}

void machine_start_dma(struct machine *machine, struct upload *upload, uint32_t address)
{
    struct dma_channel *dma = &machine->dma;
    const void *source = (const void *)upload->source;
    machine_finish_dma(machine);
    machine_aim(machine, upload, address, upload->requested);
    void *bytes = upload->size ? malloc(upload->size) : NULL;
    /* The TA and the converter take their input in order, so theirs cannot wait. */
    if (bytes)
        memcpy(bytes, source, upload->size);
    else
        machine_copy(machine, upload, address, source, upload->requested);
    *dma = (struct dma_channel){ .end = { .fire = on_end, .user = machine },
                                 .running = true,
                                 .upload = *upload,
                                 .address = address,
                                 .bytes = bytes };
    machine_set_timer(machine, &dma->end, machine->clock.now + NS_PER_BYTE * upload->requested);
    machine_event(machine, &(struct event){ .kind = EVENT_DMA_START, .upload = *upload });
}
