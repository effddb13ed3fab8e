#include "check/dma.h"

#include "check/describe.h"
#include "check/uploads.h"
#include "check/writes.h"

static bool overlaps(uint32_t offset, uint32_t size, uint32_t other_offset, uint32_t other_size)
{
    return offset < other_offset + other_size && other_offset < offset + size;
}

void dma_explain(const struct dma *dma, uint32_t site)
{
    if (site != dma->site)
        report_note(dma->memory->report, dma->site, "the transfer was started here by %s",
                    dma->call);
    report_help(dma->memory->report, "%s",
                dma->upload.from_kimg
                    ? "KallistiOS has PVR_TXRLOAD_NONBLOCK backwards: add it to make the call block"
                    : "make the transfer block, or wait for its callback or for pvr_dma_ready()");
}

void dma_started(struct dma *dma, const struct upload *upload)
{
    uint32_t site = report_site(dma->memory->report);
    *dma = (struct dma){ .memory = dma->memory,
                         .running = true,
                         .upload = *upload,
                         .site = site,
                         .call = report_call(dma->memory->report) };
    if (upload->view32)
        dma->upload.size = 0;
    if (upload->size && !uploads_judge(dma->memory, upload, site))
        writes_judge_upload(dma->memory, upload, site);
}

void dma_ended(struct dma *dma)
{
    const uint8_t *landed = dma->memory->vram + dma->upload.offset;
    const struct checker_host *host = dma->memory->host;
    dma->running = false;
    /* What landed is what the source held at the start. */
    if (!dma->landed ||
        !host->memory_differs(host->user, dma->upload.source, landed, dma->upload.size) ||
        !REPORT(dma->memory->report, DMA_IN_FLIGHT, ERROR, dma->site,
                "the source of this transfer is changed or freed before the transfer ends"))
        return;
    report_about(dma->memory->report, FINDING_NONE, dma->upload.offset);
    report_note(dma->memory->report, report_site(dma->memory->report),
                "it is not known to have ended until here");
    dma_explain(dma, dma->site);
}

void dma_refused(const struct dma *dma)
{
    uint32_t site = report_site(dma->memory->report);
    if (!REPORT(dma->memory->report, DMA_IN_FLIGHT, ERROR, site,
                "%s copies nothing, because another transfer is still running",
                report_call(dma->memory->report)))
        return;
    if (dma->running)
        dma_explain(dma, site);
    else
        report_help(dma->memory->report, "start one transfer from each callback");
}

void dma_block_freed(const struct dma *dma, const struct block *block)
{
    if (dma->running &&
        overlaps(block->offset, block->size, dma->upload.offset, dma->upload.size) &&
        REPORT_ON(dma->memory->report, RULE_DMA_IN_FLIGHT, FINDING_ERROR, block->free_site,
                  subject_of_block(block), "%s is freed while a transfer to it is running",
                  describe_block(block).text))
        dma_explain(dma, block->free_site);
}
