/* Questions about ten frames of programs/probe.c, as a capture and as a live run. */
#include "recording.h"

#include "capture/capture.h"
#include "inspect/blame.h"
#include "inspect/plane.h"
#include "inspect/subject.h"
#include "pvr_sim/vram.h"

static struct inspect_subject subject;
static struct failure failure;

static int record(void **state)
{
    return shell_enter_scratch(state) || record_program("inspect", "probe", 10);
}

static int open_capture(void **state)
{
    (void)state;
    return !inspect_subject_open(&subject, "probe.pvrcap", NULL, &failure) ||
           !inspect_run_scan(subject.run, UINT32_MAX, &failure);
}

/* From a tape, up to and including a frame's PRESENT. */
static bool feed(struct tape *tape, uint32_t frame)
{
    struct record record;
    while (tape_next(tape, &record, &failure) == TAPE_RECORD &&
           inspect_run_feed(subject.run, &record, &failure))
        if (record.type == RECORD_PRESENT && record.picture.frame == frame)
            return true;
    return false;
}

static int feed_live(void **state)
{
    (void)state;
    struct capture *capture = capture_open("probe.pvrcap", &failure);
    bool fed =
        capture && inspect_subject_go_live(&subject, &failure) && feed(capture_tape(capture), 10);
    capture_close(capture);
    return !fed;
}

static int clear(void **state)
{
    (void)state;
    inspect_subject_clear(&subject);
    return 0;
}

static const struct inspect_frame *show(uint32_t frame)
{
    assert_succeeds(inspect_run_show(subject.run, frame, &failure) &&
                    inspect_subject_refresh(&subject, &failure));
    return inspect_run_frame(subject.run);
}

static const struct inspect_texture *named(const char *name)
{
    const struct inspect_texture *texture = inspect_catalog_named(&subject.catalog, name, NULL);
    REQUIRE(texture);
    return texture;
}

static const struct inspect_study *ask(struct inspect_question question)
{
    assert_succeeds(inspect_run_ask(subject.run, &question, &failure));
    const struct inspect_study *study = &inspect_run_frame(subject.run)->study;
    REQUIRE(inspect_study_answers(study, &question));
    return study;
}

static struct inspect_question about_pixel(uint32_t x, uint32_t y)
{
    struct inspect_question question = INSPECT_NO_QUESTION;
    question.pixel = true;
    question.x = x;
    question.y = y;
    return question;
}

static const struct inspect_fragment *fragment_of(const struct inspect_study *study, uint32_t draw)
{
    const struct inspect_fragment *found = NULL;
    for (size_t i = 0; i < study->fragments.count; i++)
        if (study->fragments.items[i].sim.draw == draw)
            found = &study->fragments.items[i];
    REQUIRE(found);
    return found;
}

TEST(any_frame_can_be_shown_in_any_order)
{
    static const uint32_t order[] = { 10, 3, 4, 1, 9, 10 };
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        const struct inspect_frame *frame = show(order[i]);
        assert_int_equal(frame->number, order[i]);
        assert_false(frame->differs);
        assert_int_equal(frame->screen.argb[400 * 640 + order[i]], 0xFFFFFFFF); /* the moving dot */
        assert_int_equal(frame->scenes.count, 2);
        assert_int_equal(frame->scenes.items[0].picture.argb[63 * 64 + 63], 0xFF00FFFF);
        assert_int_equal(inspect_frame_scene(frame, INSPECT_SCREEN)->draw_count,
                         order[i] == 3 ? 9 : 8);
    }
    assert_false(inspect_run_show(subject.run, 12, &failure));
    assert_non_null(strstr(failure.message, "frames 1 to 10"));
}

TEST(a_pixel_tells_who_covered_it_and_what_they_fetched)
{
    show(5);
    const struct inspect_study *study = ask(about_pixel(115, 113));
    assert_int_equal(study->fragments.count, 6);
    assert_int_equal(fragment_of(study, 0)->sim.verdict, SIM_VERDICT_HIDDEN);
    assert_int_equal(fragment_of(study, 2)->sim.verdict, SIM_VERDICT_DEPTH_FAILED);
    assert_int_equal(fragment_of(study, 3)->sim.verdict, SIM_VERDICT_CULLED);
    assert_string_equal(
        inspect_verdict_reason(study, fragment_of(study, 0) - study->fragments.items, NULL).text,
        "Draw 1 took the pixel before this was shaded.");

    /* Texel (15, 13) is number 251, and (5, 3) is 39. */
    const struct inspect_fragment *ramp = fragment_of(study, 1), *sprite = fragment_of(study, 7);
    assert_int_equal(ramp->fetches[0].bits, 13 * 256 + 15);
    assert_int_equal(ramp->fetches[0].location.address, named("ramp")->address + 2 * 251);
    assert_int_equal(inspect_reading_key(&sprite->reading), named("sprite")->key);
    assert_int_equal(sprite->fetches[0].location.address, named("sprite")->address + 39);
    assert_int_equal(sprite->fetches[0].entry, 256 + 5);
    assert_int_equal(sprite->sim.sample.texel, 0x80000000 | 8 * 5);

    struct inspect_question target = about_pixel(3, 1);
    target.scene = 0;
    assert_int_equal(fragment_of(ask(target), 0)->sim.sample.shaded, 0xFF00FFFF);
}

TEST(a_scene_can_stop_at_a_draw)
{
    show(10);
    struct inspect_question question = INSPECT_NO_QUESTION;
    question.draw = 0;
    question.draw_limit = 1;
    const struct inspect_study *study = ask(question);
    assert_int_equal(study->picture.argb[113 * 640 + 115], 0xFFFF0000);
    assert_int_equal(study->shapes.count, 2);
    question.draw_limit = 3;
    study = ask(question);
    assert_int_equal(study->overdraw[113 * 640 + 115], 3);
    assert_int_equal(study->levels[113 * 640 + 115], 0);
    assert_int_equal(study->levels[95 * 640 + 95], SIM_NO_LEVEL);
}

TEST(the_catalogue_is_as_of_the_frame_shown)
{
    show(1);
    assert_int_equal(subject.catalog.textures.count, 6);
    assert_int_equal(named("brief")->last_frame, 0);
    assert_int_equal(named("spare")->origin, INSPECT_GUESSED);
    assert_true(named("mirror")->render_target && named("mirror")->origin == INSPECT_DRAWN);
    assert_int_equal(named("sprite")->palette_first, 256);
    assert_int_equal(named("ramp")->bytes, 64 * 64 * 2);
    assert_null(inspect_catalog_named(&subject.catalog, "passing", NULL));
    show(2);
    assert_int_equal(named("brief")->use_count, 1);
    show(6);
    assert_int_equal(named("brief")->last_frame, 3);
    assert_int_equal(named("brief")->use_count, 0);
    assert_int_equal(named("passing")->owner.block->frame, 4);
    assert_ptr_equal(inspect_catalog_at(&subject.catalog, named("atlas")->address + 2047),
                     named("atlas"));
    show(7);
    assert_null(inspect_catalog_named(&subject.catalog, "passing", NULL));
    const struct inspect_sample *samples = inspect_run_summary(subject.run)->samples;
    assert_in_range(samples[3].heap_used - samples[2].heap_used, 131072, 131072 + 64);
}

TEST(the_map_covers_all_of_vram)
{
    show(5);
    uint32_t end = 0, blocks = 0;
    for (size_t i = 0; i < subject.map.regions.count; i++) {
        const struct inspect_region *region = &subject.map.regions.items[i];
        assert_int_equal(region->offset, end);
        assert_ptr_equal(inspect_map_at(&subject.map, region->offset + region->size - 1), region);
        end += region->size;
        blocks += region->kind == INSPECT_BLOCK;
    }
    assert_int_equal(end, PVRSIM_VRAM_SIZE);
    assert_int_equal(blocks, 7);
    assert_int_equal(subject.map.hole_count, 1);
    assert_null(inspect_map_at(&subject.map, PVRSIM_VRAM_SIZE));
    assert_ptr_equal(inspect_map_at(&subject.map, named("atlas")->address + 9)->texture,
                     named("atlas"));

    const pvrsim_surface *screen = &subject.catalog.world->screen.surface;
    assert_int_equal(inspect_map_at(&subject.map, sim_to_view64(screen->address))->kind,
                     INSPECT_FRAME_BUFFERS);
    assert_int_equal(
        inspect_map_at(&subject.map, sim_to_view64(screen->address + 640 * 480 * 2 - 1))->kind,
        INSPECT_FRAME_BUFFERS);
}

TEST(a_block_that_the_program_divides_is_listed_by_its_parts)
{
    const struct record records[] = {
        { RECORD_BEGIN, .begin = { .program = "pool", .version = "", .checked = true } },
        { RECORD_LAYOUT, .layout = { .heap_base = 0x1000, .heap_end = PVRSIM_VRAM_SIZE } },
        { RECORD_ALLOC, .block = { 0x1000, 0x4000, .label = "pool" } },
        { RECORD_ALLOC, .block = { 0x2000, 0x800, .sub = true, .label = "part" } },
        { RECORD_ALLOC, .block = { 0x9000, 0x200, .label = "apart" } },
    };
    assert_succeeds(inspect_subject_go_live(&subject, &failure));
    for (size_t i = 0; i < COUNT_OF(records); i++)
        assert_succeeds(inspect_run_feed(subject.run, &records[i], &failure));
    assert_succeeds(inspect_subject_refresh(&subject, &failure));
    assert_int_equal(subject.catalog.textures.count, 2);
    assert_int_equal(named("part")->address, 0x2000);
    static const struct {
        uint32_t address;
        const char *name;
    } expected[] = { { 0x1FFF, "pool" },
                     { 0x2000, "part" },
                     { 0x2800, "pool" },
                     { 0x5000, "Free" },
                     { 0x91FF, "apart" } };
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(inspect_region_name(inspect_map_at(&subject.map, expected[i].address),
                                                subject.catalog.world)
                                .text,
                            expected[i].name);
    assert_int_equal(subject.map.hole_count, 2);
}

static uint32_t count_marked(const char *name, enum inspect_mark mark)
{
    struct inspect_look look = {
        .mark = mark,
        .player = inspect_run_player(subject.run),
        .fetched = inspect_frame_fetched(inspect_run_frame(subject.run), named(name)->key),
    };
    struct picture picture = { 0 };
    uint32_t marked;
    assert_succeeds(
        inspect_plane_paint(named(name), INSPECT_SAMPLED, &look, &picture, &marked, &failure));
    picture_free(&picture);
    return marked;
}

TEST(unwritten_and_unfetched_texels_are_marked)
{
    show(10);
    assert_succeeds(inspect_run_observe(subject.run, true, &failure));
    show(10);
    assert_int_equal(count_marked("atlas", INSPECT_MARK_UNFETCHED), 16 * 32);
    assert_int_equal(count_marked("ramp", INSPECT_MARK_UNFETCHED), 0);
    assert_int_equal(count_marked("brief", INSPECT_MARK_UNFETCHED), 16 * 16);
    assert_int_equal(count_marked("spare", INSPECT_MARK_UNWRITTEN), 512);
    assert_int_equal(count_marked("mirror", INSPECT_MARK_UNWRITTEN), 0);
    show(2);
    assert_int_equal(count_marked("brief", INSPECT_MARK_UNFETCHED), 0);
}

TEST(a_standing_question_is_answered_as_frames_pass)
{
    struct capture *capture = capture_open("probe.pvrcap", &failure);
    assert_succeeds(capture && inspect_subject_go_live(&subject, &failure) &&
                    feed(capture_tape(capture), 2));
    struct inspect_question question = about_pixel(4, 400);
    assert_int_equal(ask(question)->fragments.count, 1);
    assert_succeeds(feed(capture_tape(capture), 4));
    assert_true(inspect_study_answers(&inspect_run_frame(subject.run)->study, &question));
    assert_int_equal(inspect_run_frame(subject.run)->study.fragments.count, 2);

    show(1);
    assert_succeeds(feed(capture_tape(capture), 6));
    assert_int_equal(inspect_run_frame(subject.run)->number, 1);
    capture_close(capture);

    assert_succeeds(inspect_run_save(subject.run, "saved.pvrcap", &failure));
    assert_false(inspect_subject_open(&subject, "saved.pvrcap", NULL, &failure));
    inspect_subject_clear(&subject);
    assert_succeeds(inspect_subject_open(&subject, "saved.pvrcap", NULL, &failure));
    assert_int_equal(inspect_run_frame(subject.run)->number, 6);
}

TEST(what_a_crashed_run_did_after_its_last_frame_can_be_seen)
{
    assert_shell(3, "pvrsim run --headless --capture crash.pvrcap ./probe crash");
    assert_succeeds(inspect_subject_open(&subject, "crash.pvrcap", NULL, &failure));
    assert_int_equal(inspect_run_frame(subject.run)->number, 3);
    assert_null(show(4)->screen.argb);
    assert_int_equal(named("passing")->bytes, 131072);
}

TEST(differing_pixels_are_blamed_on_the_draws_that_show_there)
{
    static uint8_t marked[480][640];
    for (uint32_t y = 110; y < 114; y++)
        memset(&marked[y][96], 1, 16); /* 4 columns of red, 10 of the ramp, 2 under the sprite */
    struct capture *capture = capture_open("probe.pvrcap", &failure);
    struct player *player = player_create(1, &failure);
    inspect_suspects suspects = { 0 };
    assert_succeeds(capture && player && tape_play(capture_tape(capture), player, 1, 2, &failure) &&
                    inspect_blame(player_device(player), player_world(player), marked[0], 640, 480,
                                  &suspects, &failure));
    uint32_t ramp = 0, sprite = 0, plain = 0;
    for (size_t i = 0; i < suspects.count; i++) {
        const struct inspect_suspect *suspect = &suspects.items[i];
        assert_true(i == 0 || suspect[-1].pixels >= suspect->pixels);
        ramp +=
            strcmp(suspect->texture.text, "\"ramp\", 64x64 RGB565 twiddled") ? 0 : suspect->pixels;
        sprite += strstr(suspect->texture.text, "sprite") ? suspect->pixels : 0;
        plain += *suspect->texture.text ? 0 : suspect->pixels;
    }
    assert_int_equal(ramp, 48);
    assert_int_equal(sprite, 8);
    assert_int_equal(plain, 16); /* and not the quads that the ramp hides */
    free(suspects.items);
    player_destroy(player);
    capture_close(capture);
}

#define BOTH_WAYS(test)                                         \
    cmocka_unit_test_setup_teardown(test, open_capture, clear), \
        cmocka_unit_test_setup_teardown(test, feed_live, clear)

int main(void)
{
    const struct CMUnitTest tests[] = {
        BOTH_WAYS(any_frame_can_be_shown_in_any_order),
        BOTH_WAYS(a_pixel_tells_who_covered_it_and_what_they_fetched),
        BOTH_WAYS(a_scene_can_stop_at_a_draw),
        BOTH_WAYS(the_catalogue_is_as_of_the_frame_shown),
        BOTH_WAYS(the_map_covers_all_of_vram),
        BOTH_WAYS(unwritten_and_unfetched_texels_are_marked),
        cmocka_unit_test_teardown(a_block_that_the_program_divides_is_listed_by_its_parts, clear),
        cmocka_unit_test_teardown(a_standing_question_is_answered_as_frames_pass, clear),
        cmocka_unit_test_teardown(what_a_crashed_run_did_after_its_last_frame_can_be_seen, clear),
        cmocka_unit_test(differing_pixels_are_blamed_on_the_draws_that_show_there),
    };
    return cmocka_run_group_tests(tests, record, shell_leave_scratch);
}
