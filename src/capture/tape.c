#include "capture/tape_source.h"

uint32_t tape_first_frame(const struct tape *tape)
{
    return tape->first_frame;
}

uint32_t tape_last_frame(const struct tape *tape)
{
    return tape->last_frame;
}

enum tape_status tape_next(struct tape *tape, struct record *record, struct failure *failure)
{
    enum tape_status status = TAPE_RECORD;
    if (tape->holding)
        *record = tape->held;
    else
        status = tape->source->next(tape, record, failure);
    tape->holding = false;
    if (status == TAPE_ERROR)
        tape->player = NULL;
    if (status != TAPE_RECORD)
        return status;

    tape->between_frames = true;
    if (record->type == RECORD_BEGIN)
        tape->records = tape->frames = 0;
    else if (record->type == RECORD_RESUME)
        tape->frames = record->resume.frames;
    else if (record->type == RECORD_PRESENT)
        tape->frames = record->picture.frame;
    else
        tape->between_frames = false;
    tape->records++;
    return TAPE_RECORD;
}

static void rewind_for(struct tape *tape, uint32_t frame)
{
    tape->source->rewind(tape, frame);
    tape->player = NULL;
    tape->holding = tape->between_frames = false;
}

void tape_rewind(struct tape *tape)
{
    rewind_for(tape, tape->first_frame);
}

static bool take(struct tape *tape, struct record *record, uint32_t frame, struct failure *failure)
{
    enum tape_status status = tape_next(tape, record, failure);
    if (status == TAPE_END)
        failure_format(failure, "%s ends before frame %u is complete", tape->name, frame);
    return status == TAPE_RECORD;
}

static bool apply(struct tape *tape, struct player *player, const struct record *record,
                  struct failure *failure)
{
    struct failure cause;
    return player_apply(player, record, &cause) ||
           FAIL(failure, "%s cannot be played: %s", tape->name, cause.message);
}

static bool stands_before(const struct tape *tape, uint32_t frame)
{
    return tape->between_frames && tape->frames == frame - 1;
}

static bool can_go_on(const struct tape *tape, const struct player *player, uint32_t frame)
{
    return tape->player == player && tape->records == player_progress(player)->records &&
           tape->frames == player_world(player)->frames &&
           tape->frames + 1 >= tape->source->entry_frame(tape, frame) &&
           (tape->frames < frame - 1 || stands_before(tape, frame));
}

bool tape_seek(struct tape *tape, struct player *player, uint32_t frame, struct failure *failure)
{
    if (frame < tape->first_frame || frame - 1 > tape->last_frame) {
        if (tape->last_frame < tape->first_frame)
            return FAIL(failure, "%s holds no complete frame", tape->name);
        return FAIL(failure, "%s has no frame %u: it holds frames %u to %u", tape->name, frame,
                    tape->first_frame, tape->last_frame);
    }
    if (!can_go_on(tape, player, frame))
        rewind_for(tape, frame);
    while (!stands_before(tape, frame)) {
        struct record record;
        if (!take(tape, &record, frame, failure) || !apply(tape, player, &record, failure))
            return false;
    }
    tape->player = player;
    return true;
}

bool tape_play(struct tape *tape, struct player *player, uint32_t frame, uint32_t scene,
               struct failure *failure)
{
    if (!tape_seek(tape, player, frame, failure))
        return false;
    struct record record;
    do {
        if (!take(tape, &record, frame, failure))
            return false;
        if (scene && record.type == RECORD_RENDER && record.render.scene == scene) {
            tape->held = record;
            tape->holding = true;
            tape->records--;
            return true;
        }
        if (!apply(tape, player, &record, failure))
            return false;
    } while (record.type != RECORD_PRESENT);
    return scene == 0 || FAIL(failure, "frame %u of %s has no scene %u", frame, tape->name, scene);
}
