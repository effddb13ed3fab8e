#include "capture/writers.h"

#include "capture/tape_source.h"
#include "pvr_sim/surface.h"

#include <pvrsim/registers.h>

static bool renders_to(const pvrsim_surface *target, uint32_t offset)
{
    uint32_t address = target->address & PVRSIM_VIEW_64 ? offset : sim_to_view32(offset);
    uint32_t place = address - target->address % PVRSIM_VRAM_SIZE;
    return offset < PVRSIM_VRAM_SIZE && target->pitch && place < PVRSIM_VRAM_SIZE &&
           place / target->pitch < target->height &&
           place % target->pitch < target->width * sim_pack_bytes(target->pack_mode);
}

/* False unless the record writes the byte. */
static bool describe(const struct record *record, uint32_t offset, struct past_write *write)
{
    uint32_t cell = offset % SIM_PAGE_BYTES / 2;
    switch (record->type) {
    case RECORD_UPLOAD:
        *write = (struct past_write){ record->upload.frame, record->upload.site, WRITER_UPLOAD,
                                      record->upload.transfer };
        return offset - record->upload.offset < record->upload.size;
    case RECORD_WRITTEN:
        write->site = record->written.site;
        write->kind = WRITER_STORE;
        return record->written.page == offset / SIM_PAGE_BYTES &&
               record->written.bits[cell / 8] >> cell % 8 & 1;
    case RECORD_RENDER:
        write->site = record->render.site;
        write->kind = WRITER_RENDER;
        return renders_to(&record->render.target, offset);
    case RECORD_REGISTER:
        write->site = record->reg.site;
        write->kind = WRITER_REGISTER;
        return offset >= PVRSIM_VRAM_SIZE &&
               record->reg.offset == PVRSIM_REG_PALETTE_RAM + (offset - PVRSIM_VRAM_SIZE) / 4 * 4;
    default:
        return false;
    }
}

/* A store that a hook announced is found again, with no site, when memory is compared. */
static bool repeats(const past_writes *writes, const struct past_write *write)
{
    const struct past_write *last = writes->count ? &writes->items[writes->count - 1] : NULL;
    return last && last->frame == write->frame && last->kind == write->kind &&
           (last->site == write->site || (write->kind == WRITER_STORE && !write->site));
}

/* The comparison may also come first, and then the store with a site replaces it. */
static bool add_write(past_writes *writes, const struct past_write *write)
{
    const struct past_write *last = writes->count ? &writes->items[writes->count - 1] : NULL;
    writes->count -= last && last->frame == write->frame && last->kind == WRITER_STORE &&
                     write->kind == WRITER_STORE && !last->site;
    return ARRAY_PUSH(writes, *write);
}

/* A history without its oldest frames opens with a checkpoint, whose only writers are uploads. */
static void keep_uploads(past_writes *writes)
{
    size_t kept = 0;
    for (size_t i = 0; i < writes->count; i++)
        if (writes->items[i].kind == WRITER_UPLOAD)
            writes->items[kept++] = writes->items[i];
    writes->count = kept;
}

static void reverse(past_writes *writes)
{
    for (size_t i = 0; i < writes->count / 2; i++) {
        struct past_write early = writes->items[i];
        writes->items[i] = writes->items[writes->count - 1 - i];
        writes->items[writes->count - 1 - i] = early;
    }
}

bool tape_writers(struct tape *tape, uint32_t last_frame, uint32_t offset, past_writes *writes,
                  struct failure *failure)
{
    writes->count = 0;
    tape_rewind(tape);
    enum tape_status status = TAPE_RECORD;
    struct record record;
    for (uint32_t frame = 1;
         frame <= last_frame && (status = tape_next(tape, &record, failure)) == TAPE_RECORD;) {
        struct past_write write = { .frame = frame };
        if (record.type == RECORD_PRESENT) {
            frame = record.picture.frame + 1;
        } else if (record.type == RECORD_RESUME) {
            frame = record.resume.frames + 1;
            keep_uploads(writes);
        } else if (describe(&record, offset, &write) && !repeats(writes, &write) &&
                   !add_write(writes, &write)) {
            return FAIL(failure, "out of memory");
        }
    }
    reverse(writes);
    return status != TAPE_ERROR;
}
