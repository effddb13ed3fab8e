/* The history is a queue of segments, each a checkpoint and the records that followed it. */
#include "capture/history.h"

#include "capture/checkpoint.h"
#include "capture/tape_source.h"

/* A quarter of a capture's, since scrubbing seeks at every step. */
#define SEEK_WORK 10000U

#define KEPT_SEGMENTS 2U
#define SEGMENTS_IN_LIMIT 8U
#define MIN_RUNAWAY_BYTES (64U << 20)

enum part {
    PART_BASE, /* empty if an earlier segment's serves */
    PART_CHECKPOINT,
    PART_RECORDS,
    PART_COUNT,
};

struct segment {
    uint32_t first_frame;
    record_buffer parts[PART_COUNT];
};

struct history {
    struct tape tape;
    size_t byte_limit;
    struct checkpoint_maker maker;
    ARRAY(struct segment) segments; /* none while it waits for a checkpoint to start again from */
    size_t closed_bytes;            /* of all but the last segment's records */

    size_t segment, position; /* the tape's next record */
    enum part part;
    bool overtaken; /* it has been dropped */
};

static struct history *history_of(const struct tape *tape)
{
    return (struct history *)tape;
}

static const record_buffer *part_of(const struct history *history, size_t segment, enum part part)
{
    while (part == PART_BASE && segment > 0 && !history->segments.items[segment].parts[part].count)
        segment--;
    return &history->segments.items[segment].parts[part];
}

static enum tape_status next_record(struct tape *tape, struct record *record,
                                    struct failure *failure)
{
    struct history *history = history_of(tape);
    if (history->overtaken) {
        failure_format(failure, "the history has moved on from that frame");
        return TAPE_ERROR;
    }
    while (history->segments.count) {
        const record_buffer *part = part_of(history, history->segment, history->part);
        if (history->position < part->count)
            return record_decode(part->items, part->count, &history->position, record, failure)
                       ? TAPE_RECORD
                       : TAPE_ERROR;
        if (history->part != PART_RECORDS)
            history->part++;
        else if (history->segment + 1 < history->segments.count)
            history->segment++;
        else
            break;
        history->position = 0;
    }
    return TAPE_END;
}

/* One that starts before the frame if it can, so that the player has the picture before it too. */
static size_t segment_for(const struct history *history, uint32_t frame)
{
    size_t index = history->segments.count ? history->segments.count - 1 : 0;
    while (index > 0 && history->segments.items[index].first_frame >= frame)
        index--;
    return index;
}

static uint32_t entry_frame(const struct tape *tape, uint32_t frame)
{
    const struct history *history = history_of(tape);
    return history->segments.count
               ? history->segments.items[segment_for(history, frame)].first_frame
               : frame;
}

static void rewind_for(struct tape *tape, uint32_t frame)
{
    struct history *history = history_of(tape);
    history->segment = segment_for(history, frame);
    history->part = PART_BASE;
    history->position = 0;
    history->overtaken = false;
}

static size_t release_segment(struct segment *segment)
{
    size_t bytes = 0;
    for (enum part part = 0; part < PART_COUNT; part++) {
        bytes += segment->parts[part].capacity;
        free(segment->parts[part].items);
    }
    return bytes;
}

/* `frames` have been presented, and none of them is held. */
static void empty(struct history *history, uint32_t frames)
{
    for (size_t i = 0; i < history->segments.count; i++)
        release_segment(&history->segments.items[i]);
    history->segments.count = history->closed_bytes = 0;
    checkpoint_maker_clear(&history->maker);
    history->tape.first_frame = frames + 1;
    history->tape.last_frame = frames;
    tape_rewind(&history->tape);
}

struct history *history_create(size_t byte_limit, struct failure *failure)
{
    static const struct tape_source source = { next_record, entry_frame, rewind_for };
    struct history *history = calloc(1, sizeof *history);
    if (!history) {
        failure_format(failure, "out of memory");
        return NULL;
    }
    history->tape = (struct tape){ .source = &source, .name = "the history", .first_frame = 1 };
    history->byte_limit = byte_limit;
    return history;
}

void history_destroy(struct history *history)
{
    if (!history)
        return;
    empty(history, 0);
    free(history->segments.items);
    free(history);
}

/* There must be a segment. */
static record_buffer *open_records(const struct history *history)
{
    return &history->segments.items[history->segments.count - 1].parts[PART_RECORDS];
}

size_t history_bytes(const struct history *history)
{
    return history->segments.count ? history->closed_bytes + open_records(history)->capacity : 0;
}

/* Gives back the room that it had to grow, and returns what it takes now. */
static size_t close_part(record_buffer *part)
{
    uint8_t *items = part->count ? realloc(part->items, part->count) : NULL;
    if (items) {
        part->items = items;
        part->capacity = part->count;
    }
    return part->capacity;
}

static bool add_checkpoint(struct history *history, const struct player *live)
{
    struct segment segment = { .first_frame = player_world(live)->frames + 1 };
    const uint8_t *vram = player_vram(live);
    if (!ARRAY_RESERVE(&history->segments, history->segments.count + 1) ||
        !checkpoint_begin(&history->maker, live, vram, &segment.parts[PART_BASE]) ||
        !checkpoint_encode_memory(&history->maker, vram, &segment.parts[PART_CHECKPOINT]) ||
        !checkpoint_encode_state(live, &segment.parts[PART_CHECKPOINT])) {
        release_segment(&segment);
        return false;
    }
    if (history->segments.count)
        history->closed_bytes += close_part(open_records(history));
    history->closed_bytes += close_part(&segment.parts[PART_BASE]);
    history->closed_bytes += close_part(&segment.parts[PART_CHECKPOINT]);
    history->segments.items[history->segments.count++] = segment;
    return true;
}

static void drop_oldest(struct history *history)
{
    struct segment *segments = history->segments.items;
    if (!segments[1].parts[PART_BASE].count) {
        segments[1].parts[PART_BASE] = segments[0].parts[PART_BASE];
        segments[0].parts[PART_BASE] = (record_buffer){ 0 };
    }
    history->closed_bytes -= release_segment(&segments[0]);
    history->segments.count--;
    for (size_t i = 0; i < history->segments.count; i++)
        segments[i] = segments[i + 1];
    history->tape.first_frame = segments[0].first_frame;

    if (history->segment > 0) {
        history->segment--;
    } else if (history->part != PART_BASE || history->position > 0) {
        history->overtaken = true;
        history->tape.player = NULL;
    }
}

static bool checkpoint_wanted(const struct history *history, const struct player *live)
{
    if (!history->segments.count ||
        open_records(history)->count > history->byte_limit / SEGMENTS_IN_LIMIT)
        return player_progress(live)->settled;
    return checkpoint_due(&history->maker, live, SEEK_WORK);
}

static bool keep(struct history *history, const struct record *record, const struct player *live)
{
    if (record->type == RECORD_BEGIN) {
        empty(history, 0);
        if (!ARRAY_PUSH(&history->segments, (struct segment){ .first_frame = 1 }))
            return false;
    }
    bool keeping = history->segments.count;
    struct record bare = record_without_pixels(record);
    if (keeping && !record_encode(open_records(history), &bare))
        return false;

    /* A run that gives no chance of a checkpoint cannot be kept in part. */
    uint32_t frames = player_world(live)->frames;
    size_t open_bytes = keeping ? open_records(history)->count : 0;
    bool runaway = open_bytes > history->byte_limit && open_bytes > MIN_RUNAWAY_BYTES;
    if (runaway || record->type == RECORD_RESUME || (!keeping && record->type == RECORD_PRESENT))
        empty(history, frames);

    history->tape.last_frame = frames;
    if ((record->type == RECORD_PRESENT || record->type == RECORD_RESUME) &&
        checkpoint_wanted(history, live) && !add_checkpoint(history, live))
        return false;
    while (history->segments.count > KEPT_SEGMENTS && history_bytes(history) > history->byte_limit)
        drop_oldest(history);
    return true;
}

bool history_add(struct history *history, const struct record *record, const struct player *live,
                 struct failure *failure)
{
    if (record->type == RECORD_IDLE || record->type == RECORD_UNKNOWN ||
        keep(history, record, live))
        return true;

    /* With a record missing, the rest would be wrong. It starts again at the next frame. */
    empty(history, player_world(live)->frames);
    return FAIL(failure, "out of memory");
}

struct tape *history_tape(struct history *history)
{
    return &history->tape;
}
