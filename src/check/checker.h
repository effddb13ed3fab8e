/* Names mistakes. The host feeds it everything in program order; it never changes a picture. */
#ifndef CHECK_CHECKER_H
#define CHECK_CHECKER_H

#include "capture/finding.h"
#include "check/event.h"
#include "pvr_sim/vram.h"

struct checker;

struct checker_host {
    void *user;

    /* The user's line that is running now. Slow, so asked only when needed. */
    uint32_t (*current_site)(void *user);
    struct site (*describe_site)(void *user, uint32_t site);

    /* The KOS function that the user called, such as "pvr_txr_load_ex". The string is kept. */
    const char *(*current_call)(void *user);

    /* Whether the program's own stores reach checker_store(). NULL means that they do not. */
    bool (*stores_hooked)(void *user);

    /*
     * A new finding at once, with a count of 1; a repeated one, with its count, at the end of a
     * frame and in checker_flush(). It runs inside the call at fault, so a debugger can stop there.
     */
    void (*finding)(void *user, const struct finding *finding);
};

/* Becomes the device's observer, and takes TA origins to be sites. NULL if memory runs out. */
struct checker *checker_create(pvrsim_device *device, const struct checker_host *host);
void checker_destroy(struct checker *checker);

/*
 * The host syncs an upload's range before it sends UPLOAD_BEGIN and again before UPLOAD_END, so the
 * changes between the two are that upload's. It syncs all of VRAM before SCENE_FINISH and a render.
 */
void checker_event(struct checker *checker, const struct event *event);
void checker_vram_changed(struct checker *checker, const struct sim_change *change);

/* Before the device takes the write. */
void checker_register(struct checker *checker, uint32_t offset, uint32_t value);

/* An instrumented store is about to write VRAM. `address` is as in pvrsim_device_write_vram. */
void checker_store(struct checker *checker, uint32_t address, uint32_t size, uint32_t site);

/* Around the write to STARTRENDER. */
void checker_render_begin(struct checker *checker);
void checker_render_end(struct checker *checker);

/* Sends the counts of repeated findings. */
void checker_flush(struct checker *checker);

void checker_frame_end(struct checker *checker);
void checker_run_end(struct checker *checker);

#endif
