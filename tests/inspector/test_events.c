/* What xdotool cannot send, sent through SDL itself: dropped files, controllers and random input.
 */
#include "transcript.h"

#include "capture/capture.h"
#include "inspector/window.h"

#include <SDL.h>

static struct window *window;
static struct failure failure;

static int start(void **state)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    transcript_set_environment();
    return shell_enter_scratch(state) || record_program("inspect", "probe", 30) ||
           shell("printf 'PVRT\\210\\0\\0\\0\\1\\1\\0\\0\\10\\0\\10\\0' > 'a %%s b.pvr'\n"
                 "head -c 128 probe >> 'a %%s b.pvr'");
}

static int open_window(void **state)
{
    (void)state;
    window = window_open(&(struct window_options){ .width = 1024, .height = 600 }, &failure);
    return !window;
}

static int close_window(void **state)
{
    (void)state;
    window_close(window);
    return 0;
}

static void send(SDL_Event event)
{
    assert_int_equal(SDL_PushEvent(&event), 1);
    window_update(window, 0);
}

static void type(char key)
{
    send((SDL_Event){ .text = { .type = SDL_TEXTINPUT, .text = { key } } });
}

static void drop(const char *path)
{
    send((SDL_Event){ .drop = { .type = SDL_DROPFILE, .file = SDL_strdup(path) } });
} /* NOLINT(clang-analyzer-unix.Malloc): whoever takes the event frees the path */

TEST(dropped_files_open_or_say_why_not)
{
    drop("probe.pvrcap");
    transcript_expect("text Frame 30");
    drop("a %s b.pvr");
    transcript_expect("text a %s b.pvr");
    transcript_expect("text mirror");
    drop("absent");
    transcript_expect("text absent: No such file*");
    transcript_expect("text mirror");
}

TEST(nothing_is_drawn_while_nothing_happens)
{
    drop("a %s b.pvr");
    assert_int_equal(remove(TRANSCRIPT_PATH), 0);
    for (uint32_t i = 0; i < 20; i++)
        window_update(window, 10);
    assert_int_equal(transcript_read()->count, 0);
    send((SDL_Event){ .motion = { .type = SDL_MOUSEMOTION, .x = 5, .y = 5 } });
    transcript_expect("text AS SAMPLED");
}

static SDL_Joystick *plug_in(void)
{
    int device =
        SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0);
    SDL_Joystick *joystick = SDL_JoystickOpen(device);
    REQUIRE(joystick);
    window_update(window, 0);
    return joystick;
}

TEST(controllers_take_the_ports_in_turn)
{
    window_feed(window, &(struct record){ .type = RECORD_BEGIN, .begin = { "game", "", true } });
    if (SDL_NumJoysticks() != 0)
        skip(); /* a real one would take a port */
    assert_true(window_pad(window, 0).connected);
    assert_false(window_pad(window, 1).connected);
    SDL_Joystick *first = plug_in(), *second = plug_in();
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_Y, 1);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, -32768);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTY, 1000);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_START, 1);
    window_update(window, 0);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_START, 0);
    window_update(window, 0);

    struct window_pad pad = window_pad(window, 1);
    assert_true(pad.connected && pad.buttons == 0x200 && pad.joyx == -128 && pad.joyy == 0 &&
                pad.rtrig == 255);
    assert_int_equal(window_pad(window, 0).buttons, 0x8); /* a tap between two frames */
    assert_int_equal(window_pad(window, 0).buttons, 0);
    SDL_JoystickClose(second);
    SDL_JoystickClose(first);
    SDL_JoystickDetachVirtual(1);
    window_update(window, 0);
    assert_false(window_pad(window, 1).connected);
}

static void send_random(uint64_t *seed)
{
    static const char keys[] = "1234512345[]wtodclpfbgr+-0  ";
    const struct transcript *transcript = transcript_read();
    const struct item *item = &transcript->items[random_below(seed, transcript->count)];
    int x = item->x + (int)random_below(seed, item->width + 1),
        y = item->y + (int)random_below(seed, item->height + 1);
    uint32_t kind = random_below(seed, 8);
    if (kind < 4) {
        send((SDL_Event){
            .button = { .type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = x, .y = y } });
        send((SDL_Event){ .button = { .type = SDL_MOUSEBUTTONUP,
                                      .button = SDL_BUTTON_LEFT,
                                      .x = kind ? x : x + 300,
                                      .y = y } });
    } else if (kind == 4) {
        send((SDL_Event){
            .wheel = { .type = SDL_MOUSEWHEEL, .preciseY = random_between(seed, -9, 16) } });
    } else if (kind == 5) {
        send((SDL_Event){ .key = { .type = SDL_KEYDOWN,
                                   .keysym.sym = SDLK_RIGHT + (int)random_below(seed, 4) } });
    } else {
        type(keys[random_below(seed, sizeof keys - 1)]);
    }
}

static bool feed_frame(struct tape *tape)
{
    struct record record;
    while (tape_next(tape, &record, &failure) == TAPE_RECORD) {
        window_feed(window, &record);
        if (record.type == RECORD_PRESENT)
            return true;
    }
    return false;
}

TEST(a_pause_holds_the_program_and_the_frame_in_view)
{
    struct capture *capture = capture_open("probe.pvrcap", &failure);
    REQUIRE_DONE(capture && feed_frame(capture_tape(capture)), failure);
    assert_true(window_release_frame(window, 0));
    window_update(window, 0);
    type(' ');
    assert_true(feed_frame(capture_tape(capture)));
    assert_false(window_release_frame(window, 0));
    transcript_expect("text Frame 1");

    /* The first step shows the frame that was already made; the second lets the program go. */
    SDL_Event right = { .key = { .type = SDL_KEYDOWN, .keysym.sym = SDLK_RIGHT } };
    send(right);
    assert_false(window_release_frame(window, 0));
    transcript_expect("text Frame 2");
    send(right);
    assert_true(window_release_frame(window, 0) && feed_frame(capture_tape(capture)));
    assert_false(window_release_frame(window, 0));
    transcript_expect("text Frame 3");

    window_restart_run(window);
    assert_true(window_release_frame(window, 0));
    capture_close(capture);
}

/* It shows most under the sanitizers. PVRSIM_TEST_ROUNDS makes it longer. */
TEST(random_input_leaves_a_working_window)
{
    const char *rounds = getenv("PVRSIM_TEST_ROUNDS");
    uint64_t seed = 11;
    struct capture *capture = capture_open("probe.pvrcap", &failure);
    REQUIRE_DONE(capture && feed_frame(capture_tape(capture)), failure);
    send((SDL_Event){ .key = { .type = SDL_KEYDOWN, .keysym.sym = SDLK_TAB } });
    drop("a %s b.pvr");
    bool running = true;
    for (long round = rounds ? strtol(rounds, NULL, 10) : 120; round > 0; round--) {
        if (running && window_release_frame(window, 0) &&
            !(running = feed_frame(capture_tape(capture))))
            window_end_run(window, "Ended", false);
        send_random(&seed);
        transcript_expect("text pvrsim");
    }
    assert_false(window_closed(window));
    capture_close(capture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(dropped_files_open_or_say_why_not, open_window,
                                        close_window),
        cmocka_unit_test_setup_teardown(nothing_is_drawn_while_nothing_happens, open_window,
                                        close_window),
        cmocka_unit_test_setup_teardown(controllers_take_the_ports_in_turn, open_window,
                                        close_window),
        cmocka_unit_test_setup_teardown(a_pause_holds_the_program_and_the_frame_in_view,
                                        open_window, close_window),
        cmocka_unit_test_setup_teardown(random_input_leaves_a_working_window, open_window,
                                        close_window),
    };
    return cmocka_run_group_tests(tests, start, shell_leave_scratch);
}
