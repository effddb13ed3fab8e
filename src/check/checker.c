#include "check/parts.h"

struct checker *checker_create(pvrsim_device *device, const struct checker_host *host)
{
    struct checker *checker = calloc(1, sizeof *checker);
    if (!checker)
        return NULL;
    checker->device = device;
    checker->vram = sim_vram_bytes(device);
    checker->host = *host;
    checker->frame = 1;
    checker->blocks.floor = PVRSIM_VRAM_SIZE;
    checker->registers.palette = sim_texture_describe(device, 0, 0).image.palette;
    checker->observation = sim_observation_create();
    checker->report = report_create();

    /* Heap blocks start at multiples of 32, and any texture at a multiple of 8. */
    if (!checker->observation || !checker->report || !ledger_init(&checker->blocks.heap, 5) ||
        !ledger_init(&checker->blocks.subs, 3) || !ledger_init(&checker->writes.writers, 5)) {
        checker_destroy(checker);
        return NULL;
    }
    sim_device_set_observer(device, &(struct sim_observer){ .user = checker,
                                                            .fault = faults_judge,
                                                            .draw = pass_draw,
                                                            .odd_vertex = stream_odd_vertex });
    return checker;
}

void checker_destroy(struct checker *checker)
{
    if (!checker)
        return;
    sim_device_set_observer(checker->device, &(struct sim_observer){ 0 });
    sim_device_observe_next_render(checker->device, NULL);
    pass_forget_buffered(checker);
    pass_begin(checker);
    writes_reset(checker);
    ledger_destroy(&checker->blocks.heap);
    ledger_destroy(&checker->blocks.subs);
    ledger_destroy(&checker->writes.writers);
    sim_observation_destroy(checker->observation);
    report_destroy(checker->report);
    for (size_t i = 0; i < COUNT_OF(checker->flights); i++)
        free(checker->flights[i].textures.items);
    free(checker->sites.items);
    free(checker->headers.table);
    free(checker->pass.draws.items);
    free(checker->pass.buffered.items);
    free(checker->watch.snapshots.items);
    free(checker->sample.data.items);
    free(checker->sample.codebook.items);
    free(checker->sample.palette.items);
    free(checker->sample.reaches.items);
    free(checker);
}

struct site_record *site_record(struct checker *checker, uint32_t site)
{
    while (checker->sites.count <= site) {
        if (!ARRAY_PUSH(&checker->sites, (struct site_record){ 0 })) {
            report_out_of_memory(checker);
            return NULL;
        }
    }
    return &checker->sites.items[site];
}

static void begin_upload(struct checker *checker, const struct event_upload *upload)
{
    struct dma *dma = &checker->dma;
    if (upload->transfer == EVENT_TRANSFER_DRIVER) {
        writes_begin_upload(checker, upload, SITE_UNKNOWN, call_now(checker), false);
    } else if (dma->running && upload->transfer == EVENT_TRANSFER_DMA && upload->size) {
        /* It was judged when it started. */
        dma->landed = true;
        writes_begin_upload(checker, upload, dma->site, dma->call, false);
    } else {
        uint32_t site = site_now(checker);
        bool explained = uploads_judge(checker, upload, site);
        writes_begin_upload(checker, upload, site, call_now(checker), !explained);
    }
}

static void judge_call(struct checker *checker, const struct event *event)
{
    uint32_t site = site_now(checker);
    if (event->kind == EVENT_QUEUE_UNLOCKED) {
        if (REPORT(checker, QUEUE_NOT_LOCKED, WARNING, site,
                   "a store queue is flushed with no lock held, so its block may go anywhere"))
            report_help(checker, "put sq_lock(destination) and sq_unlock() around the stores");
    } else if (REPORT(checker, BAD_CALL, ERROR, site, "%s", event->text)) {
        report_help(checker, "%s", "");
    }
}

void checker_event(struct checker *checker, const struct event *event)
{
    checker->writes.clear_end = 0;
    faults_settle(checker);
    switch (event->kind) {
    case EVENT_INIT:
        checker->running = true;
        checker->init = event->init;
        checker->init_site = site_now(checker);
        checker->stream = (struct stream){ 0 };
        writes_reset(checker);
        break;
    case EVENT_SHUTDOWN:
        exhaustion_judge_shutdown(checker);
        flight_over(checker, UINT32_MAX);
        pass_forget_buffered(checker);
        pass_begin(checker);
        blocks_reset(checker);
        checker->running = false;
        break;
    case EVENT_HEAP_RESET:
        blocks_reset(checker);
        break;
    case EVENT_ALLOC:
        blocks_alloc(checker, event);
        break;
    case EVENT_FREE:
        blocks_free(checker, event);
        break;
    case EVENT_LABEL:
        blocks_label(checker, event);
        break;
    case EVENT_SUB_ALLOC:
        blocks_sub_alloc(checker, event);
        break;
    case EVENT_SUB_FREE:
        blocks_sub_free(checker, event);
        break;
    case EVENT_MAY_FAIL:
        checker->blocks.next_may_fail = true;
        break;
    case EVENT_UPLOAD_BEGIN:
        begin_upload(checker, &event->upload);
        break;
    case EVENT_UPLOAD_END:
        checker->writes.uploading = false;
        break;
    case EVENT_DMA_START:
        dma_started(checker, &event->upload);
        break;
    case EVENT_DMA_DONE:
        dma_ended(checker);
        break;
    case EVENT_DMA_BUSY:
        dma_refused(checker);
        break;
    case EVENT_COMPILE:
        headers_compiled(checker, event);
        break;
    case EVENT_PALETTE_BANK:
        headers_bank_refused(checker, event->bank.number, event->bank.bits);
        break;
    case EVENT_STRIDE:
    case EVENT_PALETTE_INDEX:
    case EVENT_BAD_REGISTER:
        registers_event(checker, event);
        break;
    case EVENT_BUFFERED_HEADER:
        pass_buffered_header(checker, event);
        break;
    case EVENT_SCENE_BEGIN:
    case EVENT_LIST_BEGIN:
    case EVENT_LIST_FINISH:
    case EVENT_BAD_PRIM:
    case EVENT_BUFFERED_SEND:
    case EVENT_SCENE_FINISH:
    case EVENT_SCENE_STALLED:
        stream_event(checker, event);
        break;
    case EVENT_SCENE_OVER:
        flight_over(checker, event->value);
        break;
    case EVENT_QUEUE_UNLOCKED:
    case EVENT_BAD_CALL:
        judge_call(checker, event);
        break;
    }
}

void checker_register(struct checker *checker, uint32_t offset, uint32_t value)
{
    if (offset == PVRSIM_REG_TA_LIST_INIT)
        pass_begin(checker);
    else
        registers_write(checker, offset, value);
}

void checker_flush(struct checker *checker)
{
    faults_settle(checker);
    report_counts(checker);
}

void checker_frame_end(struct checker *checker)
{
    report_counts(checker);
    checker->frame++;
}

void checker_run_end(struct checker *checker)
{
    exhaustion_judge_growth(checker);
    visibility_judge_run(checker);
    report_counts(checker);
}
