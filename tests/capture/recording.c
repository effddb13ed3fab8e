#include "recording.h"
#include "capture/codec.h"

#include "harness.h"
#include "live.h"

#include <stdio.h>
#include <zlib.h>

static struct failure failure;

static uint64_t checksum(uint64_t so_far, const void *bytes, size_t size)
{
    return crc32_z(so_far, bytes, size);
}

static uint64_t picture_checksum(const struct record_picture *picture)
{
    REQUIRE(picture && picture->argb);
    return checksum(0, picture->argb, (size_t)4 * picture->surface.width * picture->surface.height);
}

void recording_make(struct recording *recording, const char *arguments)
{
    char command[128];
    snprintf(command, sizeof command, "PVRSIM_THREADS=1 \"$BUILD/tests/capture/scenes\" %s",
             arguments);
    struct live live;
    live_start(&live, RECORD_WANT_PLAYABLE | RECORD_WANT_SCREEN, command);
    for (struct record record; live_next(&live, &record);) {
        if (record.type == RECORD_PRESENT)
            REQUIRE(ARRAY_PUSH(&recording->pictures, picture_checksum(&record.picture)));
        record = record_without_pixels(&record);
        REQUIRE(record_encode(&recording->records, &record));
    }
    assert_int_equal(live.status, 0);
    live_free(&live);
}

void recording_free(struct recording *recording)
{
    free(recording->records.items);
    free(recording->pictures.items);
}

bool recording_next(const struct recording *recording, size_t *position, struct record *record)
{
    if (*position == recording->records.count)
        return false;
    assert_succeeds(record_decode(recording->records.items, recording->records.count, position,
                                  record, &failure));
    return true;
}

void recording_save(const struct recording *recording, const char *path)
{
    struct capture_writer *writer;
    assert_succeeds(writer = capture_writer_open(path, 1, &failure));
    struct record record;
    for (size_t at = 0; recording_next(recording, &at, &record);)
        assert_succeeds(capture_writer_add(writer, &record, &failure));
    assert_succeeds(capture_writer_close(writer, &failure));
}

static uint64_t world_checksum(const struct world *world)
{
    uint64_t counts[] = { world->frames,      world->scenes,           world->renders.count,
                          world->sites.count, world->findings.count,   count_uploads(world),
                          world->screen.hash, world->layout.heap_base, world->usage.heap_peak };
    uint64_t sum = checksum(0, counts, sizeof counts);
    for (size_t i = 0; i < world->blocks.count; i++) {
        const struct block *block = nth_block(world, i);
        uint32_t words[] = { block->offset, block->size, block->frame,
                             world_site(world, block->site).line };
        sum = checksum(checksum(sum, words, sizeof words), block->label, strlen(block->label));
    }
    for (size_t i = 0; i < world->findings.count; i++)
        sum = checksum(sum, &world->findings.items[i].count, sizeof(uint32_t));
    return sum;
}

static struct fingerprint fingerprint_of(const struct player *player)
{
    const void *vram = player_vram(player), *written = player_progress(player)->written;
    return (struct fingerprint){
        .picture = picture_checksum(player_screen(player)),
        .vram = record_hash_picture(vram, PVRSIM_VRAM_SIZE / 4, 1),
        .written = record_hash_picture(written, sizeof(struct written_map) / 4, 1),
        .world = world_checksum(player_world(player)),
    };
}

struct fingerprint *recording_fingerprints(const struct recording *recording)
{
    struct fingerprint *fingerprints = calloc(recording->pictures.count, sizeof *fingerprints);
    REQUIRE(fingerprints);
    struct player *player;
    assert_succeeds(player = player_create(1, &failure));
    struct record record;
    for (size_t at = 0; recording_next(recording, &at, &record);) {
        assert_succeeds(player_apply(player, &record, &failure));
        assert_true(player_picture_matches(player));
        if (record.type != RECORD_PRESENT)
            continue;
        uint32_t index = record.picture.frame - 1;
        fingerprints[index] = fingerprint_of(player);
        assert_int_equal(fingerprints[index].picture, recording->pictures.items[index]);
    }
    player_destroy(player);
    return fingerprints;
}

void assert_frame_plays(struct tape *tape, struct player *player, uint32_t frame,
                        const struct fingerprint *fingerprints)
{
    assert_succeeds(tape_play(tape, player, frame, 0, &failure));
    struct fingerprint actual = fingerprint_of(player), expected = fingerprints[frame - 1];
    if (memcmp(&actual, &expected, sizeof actual) != 0)
        fail_msg("frame %u differs in:%s%s%s%s", frame,
                 actual.picture != expected.picture ? " picture" : "",
                 actual.vram != expected.vram ? " VRAM" : "",
                 actual.written != expected.written ? " written" : "",
                 actual.world != expected.world ? " world" : "");
    assert_true(player_picture_matches(player));
}

const struct block *nth_block(const struct world *world, size_t index)
{
    const struct block *block = world_next_block(world, false, NULL);
    for (; block && index; index--)
        block = world_next_block(world, false, block);
    REQUIRE(block);
    return block;
}

size_t count_uploads(const struct world *world)
{
    size_t count = 0;
    for (const struct upload *upload = NULL; (upload = world_next_upload(world, upload));)
        count++;
    return count;
}
