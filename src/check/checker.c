/* Owns the parts, and hands each what it needs of the program's calls. */
#include "check/checker.h"

#include "check/allocations.h"
#include "check/buffers.h"
#include "check/draw_features.h"
#include "check/failed_calls.h"
#include "check/faults.h"
#include "check/render.h"
#include "check/speed.h"
#include "check/targets.h"
#include "check/uploads.h"
#include "check/writes.h"

#include <pvrsim/registers.h>

struct checker {
    struct checker_host host;
    struct report *report;
    struct sim_observation *observation;

    struct memory memory;
    struct allocations allocations;
    struct leaks leaks;
    struct writes writes;
    struct dma dma;
    struct files files;

    struct registers registers;
    struct headers headers;
    struct lists lists;
    struct buffers buffers;
    struct draws draws;
    struct watch watch;

    struct render render;
    struct contents contents;
    struct visibility visibility;

    struct flights flights;
    struct features_in_flight features;
    struct targets targets;
    struct stalls stalls;
    struct failed_calls failed_calls;
};

static void on_fault(void *user, const struct sim_fault *fault)
{
    struct checker *checker = user;
    if (!buffers_take_fault(&checker->buffers, fault))
        faults_judge(&checker->lists, fault);
}

static uint32_t on_draw(void *user, uint32_t index, const struct sim_draw *draw)
{
    struct checker *checker = user;
    writes_interrupt(&checker->writes);
    faults_settle(&checker->lists);
    lists_judge_opened(&checker->lists, draw->list, draw->origin);
    return draws_add(&checker->draws, index, draw);
}

static void on_odd_vertex(void *user, uint32_t index, uint32_t origin,
                          const struct sim_corner *vertex)
{
    lists_judge_vertex(&((struct checker *)user)->lists, index, origin, vertex);
}

static void on_block_freed(void *user, const struct block *block)
{
    struct checker *checker = user;
    checker->watch.changed_since_draw = true;
    flights_block_freed(&checker->flights, block);
    dma_block_freed(&checker->dma, block);
    if (!block->sub)
        leaks_freed(&checker->leaks, block);
}

static void connect_parts(struct checker *checker)
{
    struct memory *memory = &checker->memory;
    memory->report = checker->lists.report = checker->report;
    memory->host = &checker->host;
    memory->blocks.freed = on_block_freed;
    memory->blocks.user = checker;

    checker->allocations.memory = checker->writes.memory = checker->files.memory = memory;
    checker->registers.memory = checker->targets.memory = memory;
    checker->leaks.memory = checker->dma.memory = checker->headers.memory = memory;
    checker->lists.memory = checker->buffers.memory = checker->draws.memory = memory;
    checker->watch.memory = checker->visibility.memory = memory;
    checker->flights.memory = checker->features.memory = checker->writes.widths.memory = memory;

    checker->allocations.watch = checker->writes.watch = &checker->watch;
    checker->registers.watch = checker->draws.watch = &checker->watch;
    checker->registers.flights = checker->render.flights = &checker->flights;
    checker->allocations.leaks = &checker->leaks;
    checker->draws.registers = &checker->registers;
    checker->draws.headers = &checker->headers;
    checker->contents.files = &checker->files;
    checker->render.contents = &checker->contents;
    checker->render.visibility = &checker->visibility;
}

struct checker *checker_create(pvrsim_device *device, const struct checker_host *host)
{
    struct checker *checker = calloc(1, sizeof *checker);
    if (!checker)
        return NULL;
    checker->host = *host;
    checker->report = report_create(&checker->host);
    checker->observation = sim_observation_create();
    checker->memory.device = device;
    checker->memory.vram = sim_vram_bytes(device);
    checker->memory.palette = sim_texture_describe(device, 0, 0).image.palette;
    checker->memory.heap_floor = PVRSIM_VRAM_SIZE;
    connect_parts(checker);
    if (!checker->report || !checker->observation) {
        checker_destroy(checker);
        return NULL;
    }
    sim_device_set_observer(device, &(struct sim_observer){ .user = checker,
                                                            .fault = on_fault,
                                                            .draw = on_draw,
                                                            .odd_vertex = on_odd_vertex });
    return checker;
}

void checker_destroy(struct checker *checker)
{
    if (!checker)
        return;
    sim_device_set_observer(checker->memory.device, &(struct sim_observer){ 0 });
    sim_device_observe_next_render(checker->memory.device, NULL);
    sim_observation_destroy(checker->observation);
    report_destroy(checker->report);
    draws_release(&checker->draws);
    memory_release(&checker->memory);
    failed_calls_release(&checker->failed_calls);
    files_release(&checker->files);
    flights_release(&checker->flights);
    sample_release(&checker->render.sample);
    contents_release(&checker->contents);
    TABLE_RELEASE(&checker->leaks.sites);
    TABLE_RELEASE(&checker->headers.compiled);
    TABLE_RELEASE(&checker->visibility.sites);
    free(checker->watch.snapshots.items);
    free(checker);
}

static void begin_pass(struct checker *checker)
{
    draws_begin(&checker->draws);
    checker->buffers = (struct buffers){ .memory = &checker->memory };
    if (!checker->memory.running)
        lists_reset(&checker->lists, SITE_UNKNOWN);
}

static void end_flights(struct checker *checker, uint32_t scene)
{
    flights_end(&checker->flights, scene);
    features_end_flight(&checker->features, scene);
    targets_end_flight(&checker->targets, scene);
}

static void start_driver(struct checker *checker, const struct driver_layout *layout)
{
    struct memory *memory = &checker->memory;
    memory->running = true;
    memory->layout = *layout;
    memory->init_site = report_site(checker->report);
    memory->heap_top = checker->registers.mode_site = 0;
    memory_forget_writers(memory);
    lists_reset(&checker->lists, SITE_UNKNOWN);
    buffers_judge_height(memory);
}

static void stop_driver(struct checker *checker)
{
    leaks_judge_shutdown(&checker->leaks);
    end_flights(checker, UINT32_MAX);
    draws_forget_buffered(&checker->draws);
    begin_pass(checker);
    allocations_reset(&checker->memory);
    checker->memory.running = false;
}

static void begin_upload(struct checker *checker, const struct upload *upload)
{
    struct dma *dma = &checker->dma;
    const char *call = report_call(checker->report);
    uint32_t site = SITE_UNKNOWN, source;
    bool faulted = false;
    if (dma->running && upload->transfer == TRANSFER_DMA && upload->size) {
        /* It was judged when it started. */
        dma->landed = true;
        site = dma->site;
        call = dma->call;
    } else if (upload->transfer != TRANSFER_DRIVER) {
        site = report_site(checker->report);
        faulted = uploads_judge(&checker->memory, upload, site);
        if (!faulted)
            writes_judge_upload(&checker->memory, upload, site);
        if (memory_offset_of(&checker->memory, upload->source, &source))
            targets_judge_read(&checker->targets, PVRSIM_VIEW_64 | source, upload->size);
    }
    writes_begin_upload(&checker->writes, upload, site, call, faulted);
}

static void begin_scene(struct checker *checker, const struct event *event)
{
    if (event->scene.refused) {
        report_silence(checker->report, SILENCE_OUT_OF_STEP, true);
    } else {
        lists_reset(&checker->lists, report_site(checker->report));
        draws_forget_buffered(&checker->draws);
    }
    targets_begin_scene(&checker->targets, event);
}

static void finish_scene(struct checker *checker, uint32_t scene)
{
    lists_finish_scene(&checker->lists);
    draws_finish(&checker->draws, scene, checker->lists.begin_site, &checker->dma);
    buffers_judge(&checker->buffers);
    features_begin_flight(&checker->features, scene);
    targets_finish_scene(&checker->targets, scene);
    checker->stalls.finished_scene = scene;
}

static void report_unlocked_queue(struct report *report)
{
    if (REPORT(report, QUEUE_NOT_LOCKED, WARNING, report_site(report),
               "a store queue is flushed with no lock held, so its block may go anywhere"))
        report_help(report, "put sq_lock(destination) and sq_unlock() around the stores");
}

static void take_memory_event(struct checker *checker, const struct event *event)
{
    struct report *report = checker->report;
    struct memory *memory = &checker->memory;
    switch (event->kind) {
    case EVENT_INIT:
        start_driver(checker, &event->init);
        break;
    case EVENT_SHUTDOWN:
        stop_driver(checker);
        break;
    case EVENT_HEAP_RESET:
        allocations_reset(memory);
        break;
    case EVENT_ALLOC:
        allocations_alloc(&checker->allocations, event);
        break;
    case EVENT_FREE:
        allocations_free(memory, event);
        break;
    case EVENT_LABEL:
        allocations_label(memory, event);
        break;
    case EVENT_SUB_ALLOC:
        allocations_sub_alloc(&checker->allocations, event);
        break;
    case EVENT_SUB_FREE:
        allocations_sub_free(memory, event);
        break;

    case EVENT_UPLOAD_BEGIN:
        begin_upload(checker, &event->upload);
        break;
    case EVENT_UPLOAD_END:
        checker->writes.uploading = false;
        files_judge_upload(&checker->files, &event->upload);
        break;
    case EVENT_DMA_START:
        dma_started(&checker->dma, &event->upload);
        break;
    case EVENT_DMA_DONE:
        dma_ended(&checker->dma);
        break;
    case EVENT_DMA_BUSY:
        dma_refused(&checker->dma);
        break;
    case EVENT_QUEUE_UNLOCKED:
        report_unlocked_queue(report);
        break;
    case EVENT_FILE_OPENED:
        files_opened(&checker->files, event->file.path, event->file.bytes, event->file.size);
        break;
    case EVENT_VRAM_READ:
        targets_judge_read(&checker->targets, event->range.address, event->range.size);
        break;
    default:
        break;
    }
}

static void take_scene_event(struct checker *checker, const struct event *event)
{
    struct report *report = checker->report;
    switch (event->kind) {
    case EVENT_COMPILE:
        headers_compiled(&checker->headers, event);
        break;
    case EVENT_PALETTE_BANK:
        headers_bank_refused(report, event->bank.number, event->bank.bits);
        break;
    case EVENT_STRIDE:
        registers_judge_stride(report, event->value);
        break;
    case EVENT_PALETTE_INDEX:
        registers_report_index(report, event->value);
        break;
    case EVENT_BAD_REGISTER:
        registers_report_offset(report, event->value);
        break;
    case EVENT_SCENE_BEGIN:
        begin_scene(checker, event);
        break;
    case EVENT_LIST_BEGIN:
        lists_begin(&checker->lists, event);
        break;
    case EVENT_LIST_FINISH:
        lists_finish(&checker->lists, event->list.list);
        break;
    case EVENT_BAD_PRIM:
        lists_judge_prim(&checker->lists, event);
        break;
    case EVENT_BUFFERED_HEADER:
        draws_add_buffered(&checker->draws, event->header.list, event->header.words);
        break;
    case EVENT_BUFFERED_SEND:
        lists_send_buffered(&checker->lists, event->value);
        draws_send_buffered(&checker->draws, event->value);
        break;
    case EVENT_SCENE_FINISH:
        finish_scene(checker, event->scene.number);
        break;
    case EVENT_SCENE_STALLED:
        lists_judge_stall(&checker->lists, event->value);
        break;
    case EVENT_SCENE_OVER:
        end_flights(checker, event->value);
        speed_judge_wait(&checker->stalls, report, event->value);
        break;
    case EVENT_FUTILE_WAIT:
        lists_judge_wait(&checker->lists);
        break;
    default:
        break;
    }
}

/* These bring their own words. */
static void take_sentence(struct checker *checker, const struct event *event)
{
    struct report *report = checker->report;
    switch (event->kind) {
    case EVENT_BAD_CALL:
        report_sentence(report, RULE_BAD_CALL, FINDING_ERROR, report_site(report), event->text);
        break;
    case EVENT_HOST_PATH:
        report_sentence(report, RULE_HOST_PATH, FINDING_WARNING, report_site(report), event->text);
        break;
    case EVENT_HOST_LAYOUT:
        if (REPORT(report, HOST_LAYOUT, ERROR, report_site(report), "%s", event->text))
            report_help(report, "on x86-64, build with -m32 for the console's sizes (with pvrsim "
                                "make, set PVRSIM_CFLAGS=-m32); or use types of exact width");
        break;
    case EVENT_CONSOLE_DIFFERS:
        report_sentence(report, RULE_CONSOLE_DIFFERS, FINDING_WARNING, report_site(report),
                        event->text);
        break;
    case EVENT_DCTEX_FAILED:
        failed_calls_add(&checker->failed_calls, report, event->text);
        break;
    case EVENT_DCTEX_HANDLED:
        failed_calls_handle(&checker->failed_calls, (int32_t)event->value);
        break;
    default:
        break;
    }
}

void checker_event(struct checker *checker, const struct event *event)
{
    writes_interrupt(&checker->writes);
    faults_settle(&checker->lists);
    take_memory_event(checker, event);
    take_scene_event(checker, event);
    take_sentence(checker, event);
}

void checker_vram_changed(struct checker *checker, const struct sim_change *change)
{
    if (change->source == SIM_CHANGE_RENDER || !checker->memory.running)
        return;
    writes_vram_changed(&checker->writes, change);
    flights_vram_changed(&checker->flights, change);
}

void checker_register(struct checker *checker, uint32_t offset, uint32_t value)
{
    if (offset == PVRSIM_REG_TA_LIST_INIT) {
        writes_interrupt(&checker->writes);
        begin_pass(checker);
        return;
    }
    if (offset < PVRSIM_REG_PALETTE_RAM)
        features_judge_write(&checker->features, offset, value);
    registers_write(&checker->registers, offset, value);
}

void checker_store(struct checker *checker, uint32_t address, uint32_t size, uint32_t site)
{
    writes_store(&checker->writes, address, size, site);
}

/* When scenes render late, the program is already building the next, which has its own state. */
static void exchange_scenes(struct checker *checker)
{
    struct finish_facts *finish = &checker->draws.finish;
    if (!finish->scene)
        return;
    bool out_of_step = report_is_silent(checker->report, SILENCE_OUT_OF_STEP);
    report_silence(checker->report, SILENCE_OUT_OF_STEP, finish->out_of_step);
    finish->out_of_step = out_of_step;
}

void checker_render_begin(struct checker *checker)
{
    writes_interrupt(&checker->writes);
    faults_settle(&checker->lists);
    exchange_scenes(checker);
    buffers_judge(&checker->buffers);
    if (checker->memory.running && checker->registers.mode_site)
        buffers_judge_mode(&checker->memory, checker->registers.mode_site - 1);
    sim_device_observe_next_render(checker->memory.device, checker->observation);
}

void checker_render_end(struct checker *checker)
{
    const struct finish_facts *finish = &checker->draws.finish;
    render_judge(&checker->render, &checker->draws, checker->observation);
    targets_rendered(&checker->memory,
                     finish->scene ? finish->begin_site : report_site(checker->report),
                     checker->observation->background_pixels);
    exchange_scenes(checker);
    report_next_scene(checker->report);
}

void checker_flush(struct checker *checker)
{
    writes_interrupt(&checker->writes);
    faults_settle(&checker->lists);
    for (size_t i = 0; i < COUNT_OF(checker->failed_calls.frames); i++)
        failed_calls_end_frame(&checker->failed_calls, checker->report);
    report_counts(checker->report);
}

void checker_frame_end(struct checker *checker)
{
    writes_interrupt(&checker->writes);
    failed_calls_end_frame(&checker->failed_calls, checker->report);
    report_counts(checker->report);
    report_next_frame(checker->report);
}

void checker_run_end(struct checker *checker)
{
    leaks_judge_growth(&checker->leaks);
    visibility_judge_run(&checker->visibility);
    checker_flush(checker);
}
