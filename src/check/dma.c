/* A transfer that runs while the program goes on. */
#include "check/parts.h"

static bool overlaps(uint32_t offset, uint32_t size, uint32_t other_offset, uint32_t other_size)
{
    return offset < other_offset + other_size && other_offset < offset + size;
}

static void explain(struct checker *checker, uint32_t site)
{
    const struct dma *dma = &checker->dma;
    if (site != dma->site)
        report_note(checker, dma->site, "the transfer was started here by %s", dma->call);
    report_help(checker, "%s",
                strcmp(dma->call, "pvr_txr_load_kimg") == 0
                    ? "KallistiOS has PVR_TXRLOAD_NONBLOCK backwards: add it to make the call block"
                    : "make the transfer block, or wait for its callback or for pvr_dma_ready()");
}

void dma_started(struct checker *checker, const struct event_upload *upload)
{
    uint32_t site = site_now(checker);
    checker->dma =
        (struct dma){ .running = true, .upload = *upload, .site = site, .call = call_now(checker) };
    if (!(upload->address & PVRSIM_VIEW_64))
        checker->dma.upload.size = 0;
    if (upload->size && !uploads_judge(checker, upload, site))
        writes_judge_dma(checker, upload, site);
}

void dma_ended(struct checker *checker)
{
    struct dma *dma = &checker->dma;
    const uint8_t *landed = checker->vram + dma->upload.address % PVRSIM_VRAM_SIZE;
    dma->running = false;
    /* What landed is what the source held at the start. */
    if (!dma->landed || !pointer_differs(dma->upload.source, landed, dma->upload.size) ||
        !REPORT(checker, DMA_IN_FLIGHT, ERROR, dma->site,
                "the source of this transfer is changed or freed before the transfer ends"))
        return;
    report_about(checker, FINDING_NONE, dma->upload.address % PVRSIM_VRAM_SIZE);
    report_note(checker, site_now(checker), "it is not known to have ended until here");
    explain(checker, dma->site);
}

void dma_refused(struct checker *checker)
{
    uint32_t site = site_now(checker);
    if (!REPORT(checker, DMA_IN_FLIGHT, ERROR, site,
                "%s copies nothing, because another transfer is still running", call_now(checker)))
        return;
    if (checker->dma.running)
        explain(checker, site);
    else
        report_help(checker, "start one transfer from each callback");
}

void dma_block_freed(struct checker *checker, const struct block *block)
{
    const struct dma *dma = &checker->dma;
    if (dma->running &&
        overlaps(block->offset, block->size, dma->upload.address % PVRSIM_VRAM_SIZE,
                 dma->upload.size) &&
        REPORT(checker, DMA_IN_FLIGHT, ERROR, block->free_site,
               "%s is freed while a transfer to it is running", describe_block(block).text))
        explain(checker, block->free_site);
}

bool dma_judge_sample(struct checker *checker, const struct sample *sample)
{
    const struct pass *pass = &checker->pass;
    uint32_t first = pass->dma_offset / 2, end = first + pass->dma_size / 2;
    for (size_t i = 0; pass->dma_size && i < sample->data.count; i++) {
        const struct span *span = &sample->data.items[i];
        if (!(span->cells & bits_of_range(span->index, first, end)))
            continue;
        if (REPORT_SAMPLE(checker, RULE_DMA_IN_FLIGHT, FINDING_ERROR, sample,
                          "%s is rendered while a transfer to it may still be running",
                          describe_sample(sample).text))
            explain(checker, sample->site);
        return true;
    }
    return false;
}
