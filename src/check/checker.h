/* Names mistakes. The host feeds it everything in program order; it never changes a picture. */
#ifndef CHECK_CHECKER_H
#define CHECK_CHECKER_H

#include "pvr_sim/vram.h"
#include "trace/event.h"
#include "trace/finding.h"

struct allow_list;
struct checker;

struct checker_host {
    void *user;

    /* The user's line that is running now. Slow, so asked only when needed. */
    uint32_t (*current_site)(void *user);
    site_lookup *describe_site;

    /* The KOS function that the user called, such as "pvr_txr_load_ex". The string is kept. */
    const char *(*current_call)(void *user);

    /* Whether the program's own stores reach checker_store(). NULL means that they do not. */
    bool (*stores_hooked)(void *user);

    /* Has the changes to a range of the 64-bit view found now, for checker_vram_changed(). */
    void (*sync)(void *user, uint32_t offset, uint32_t size);

    /* While a range is watched, the program's plain loads from it bring an EVENT_VRAM_READ. */
    void (*watch_loads)(void *user, uint32_t offset, uint32_t size, bool watched);

    /* The program's own data may lie at any of the console's addresses, so a range cannot tell. */
    bool (*is_main_memory)(void *user, uintptr_t pointer);

    /* Whether the program's memory differs from `bytes`, or can no longer be read. */
    bool (*memory_differs)(void *user, uintptr_t pointer, const uint8_t *bytes, size_t size);

    /* For the stream: a TEXTURE_FILE or a COST. */
    void (*record)(void *user, const struct record *record);

    /* Findings that match are dropped. It may be NULL, and must outlive the checker. */
    const struct allow_list *allow;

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

/* Sends the findings that were held back, and the counts of repeated ones. */
void checker_flush(struct checker *checker);

void checker_frame_end(struct checker *checker);
void checker_run_end(struct checker *checker);

#endif
