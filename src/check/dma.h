/* A transfer that runs while the program goes on. */
#ifndef CHECK_DMA_H
#define CHECK_DMA_H

#include "check/memory.h"

struct dma {
    const struct memory *memory;
    bool running, landed;
    struct upload upload; /* its size is 0 unless it goes to the 64-bit view */
    uint32_t site;
    const char *call;
};

void dma_started(struct dma *dma, const struct upload *upload);
void dma_ended(struct dma *dma);
void dma_refused(const struct dma *dma);
void dma_block_freed(const struct dma *dma, const struct block *block);

/* Ends a finding at `site` that is about this transfer. */
void dma_explain(const struct dma *dma, uint32_t site);

#endif
