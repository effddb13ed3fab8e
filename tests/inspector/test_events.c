/* Input sent as SDL's events: dropped files, devices, the clipboard and random input. */
#include "transcript.h"

#include "capture/capture.h"
#include "inspector/module.h"

#include <SDL.h>

static struct window *window;
static struct failure failure;

static int start(void **state)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    transcript_set_environment();
    return shell_enter_scratch(state) || record_program("inspect", "probe", 30) ||
           record_program("inspect", "waste", 2) ||
           shell("printf 'PVRT\\210\\0\\0\\0\\1\\1\\0\\0\\10\\0\\10\\0' > 'a %%s b.pvr'\n"
                 "head -c 128 probe >> 'a %%s b.pvr'");
}

static int open_window(void **state)
{
    (void)state;
    window = pvrsim_window_module.open(&(struct window_options){ .width = 1024, .height = 600 },
                                       &failure);
    return !window;
}

static int close_window(void **state)
{
    (void)state;
    window_close(window);
    return 0;
}

/* SDL2 on top of SDL3 crashes in SDL_PushEvent() for text and drops, so these go round its queue.
 */
static SDL_Event waiting;

int __real_SDL_PollEvent(SDL_Event *event);
int __wrap_SDL_PollEvent(SDL_Event *event);

int __wrap_SDL_PollEvent(SDL_Event *event)
{
    if (!waiting.type)
        return __real_SDL_PollEvent(event);
    *event = waiting;
    waiting.type = 0;
    return 1;
}

static void send(SDL_Event event)
{
    if (event.type == SDL_TEXTINPUT || event.type == SDL_DROPFILE)
        waiting = event;
    else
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

static void press(SDL_Keycode code, uint16_t modifiers)
{
    send(
        (SDL_Event){ .key = { .type = SDL_KEYDOWN, .keysym = { .sym = code, .mod = modifiers } } });
}

static void type_text(const char *text)
{
    while (*text)
        type(*text++);
}

static void click_at(int x, int y)
{
    for (uint32_t kind = SDL_MOUSEBUTTONDOWN; kind <= SDL_MOUSEBUTTONUP; kind++)
        send((SDL_Event){ .button = { .type = kind, .button = SDL_BUTTON_LEFT, .x = x, .y = y } });
}

static void click_on(const char *pattern)
{
    const struct item *item = transcript_expect(pattern);
    click_at(item->x + item->width / 2, item->y + item->height / 2);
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

TEST(like_draws_fold_and_the_list_is_filtered)
{
    drop("waste.pvrcap");
    type_text("/tight");
    transcript_expect("text 5 draws");
    assert_null(transcript_find("text oversized"));
    press(SDLK_a, KMOD_LCTRL);
    type_text("overs");
    transcript_expect("text oversized");
    press(SDLK_a, KMOD_LCTRL);
    press(SDLK_BACKSPACE, 0);
    press(SDLK_RETURN, 0);

    /* The second of the five, which is at 64,200. */
    struct item frame = *transcript_expect("picture frame");
    click_at(frame.x + 80 * frame.width / 640, frame.y + 216 * frame.width / 640);
    assert_null(transcript_find("text 5 draws"));
    click_on("text Draw");
    transcript_expect("text Draw 14");
    click_on("text Draw 14");
    press(SDLK_c, KMOD_LCTRL);
    char *copied = SDL_GetClipboardText();
    assert_string_equal(copied, "Draw 14");
    SDL_free(copied);
}

TEST(a_dropped_picture_is_compared_with_the_selected_texture)
{
    assert_shell(0, "pvrsim decode waste.pvrcap --entry padding -o a.png &&"
                    "pvrsim encode a.png --flip -o a.dt && pvrsim decode a.dt -o flipped.png");
    drop("waste.pvrcap");
    assert_succeeds(window_focus(window, &(struct window_focus){ .texture = "padding" }, &failure));
    drop("a.png");
    transcript_expect("text The texture is this picture.");
    drop("flipped.png");
    transcript_expect("text *upside down*");
}

TEST(reading_as_undoes_a_mistake_by_hand)
{
    assert_shell(0, "pvrsim decode waste.pvrcap --entry padding -o right.png &&"
                    "pvrsim encode right.png --flip -o wrong.dt");
    drop("wrong.dt");
    click_on("text READ AS");
    send((SDL_Event){ .wheel = { .type = SDL_MOUSEWHEEL, .preciseY = -20 } });
    click_on("text Flip");
    press(SDLK_e, KMOD_LCTRL);
    assert_shell(0, "cmp right.png wrong-dt.png");
}

TEST(the_keys_and_the_pointer_become_a_keyboard_and_mouse_or_a_gun)
{
    struct capture *capture = capture_open("probe.pvrcap", &failure);
    assert_succeeds(capture && feed_frame(capture_tape(capture)));
    window_release_frame(window, 0);
    assert_false(window_input(window).keyboard.connected);
    press(SDLK_F2, 0);
    for (uint32_t kind = SDL_KEYDOWN; kind <= SDL_KEYUP; kind++)
        send((SDL_Event){
            .key = { .type = kind, .keysym = { .scancode = SDL_SCANCODE_Z, .sym = SDLK_z } } });
    type(' '); /* which no longer pauses */
    struct item frame = *transcript_expect("picture frame");
    int x = frame.x + frame.width / 2, y = frame.y + frame.height / 2;
    send((SDL_Event){
        .motion = { .type = SDL_MOUSEMOTION, .x = frame.x + frame.width / 4, .y = y } });
    click_at(x, y);
    struct input input = window_input(window);
    assert_true(input.keyboard.connected && input.keyboard.held[SDL_SCANCODE_Z]);
    assert_int_equal(input.pads[0].buttons, 0);
    assert_int_equal(input.mouse.buttons, INPUT_MOUSE_LEFT);
    assert_in_range(input.mouse.x, 158, 162);
    assert_false(window_input(window).keyboard.held[SDL_SCANCODE_Z]);

    press(SDLK_F2, 0);
    click_at(x, y);
    struct gun gun = window_input(window).gun;
    assert_true(gun.connected && gun.buttons == PAD_A);
    assert_true(abs(gun.x - 320) <= 2 && abs(gun.y - 240) <= 2);
    transcript_expect("text Running");
    capture_close(capture);
}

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

TEST(a_damaged_picture_is_called_one)
{
    assert_shell(0, "pvrsim decode waste.pvrcap --entry vq -o whole.png &&"
                    "head -c 200 whole.png > cut.png");
    drop("cut.png");
    transcript_expect("text cut.png: *PNG*");
}

TEST(a_field_takes_a_pasted_line_and_gives_up_the_keys_when_it_goes)
{
    drop("waste.pvrcap");
    type('/');
    SDL_SetClipboardText(" tight \r\n");
    press(SDLK_v, KMOD_LCTRL);
    transcript_expect("text 5 draws");
    drop("a %s b.pvr");
    type('3');
    transcript_expect("picture map");
}

TEST(a_texel_s_writers_are_as_of_the_frame_shown)
{
    drop("waste.pvrcap");
    assert_succeeds(window_focus(window, &(struct window_focus){ .texture = "stream" }, &failure));
    send((SDL_Event){ .motion.type = SDL_MOUSEMOTION });
    click_on("picture sampled");
    transcript_expect("text 2 writes");
    press(SDLK_LEFT, 0);
    transcript_expect("text 1 write");
    press(SDLK_RIGHT, 0);
    transcript_expect("text 2 writes");
}

/* As far as the next record of this type. */
static void feed_until(struct tape *tape, enum record_type type)
{
    for (struct record record = { 0 }; record.type != type; window_feed(window, &record))
        assert_succeeds(tape_next(tape, &record, &failure) == TAPE_RECORD);
}

TEST(a_guess_is_judged_once_a_draw_confirms_it)
{
    struct capture *capture = capture_open("waste.pvrcap", &failure);
    assert_succeeds(capture);
    feed_until(capture_tape(capture), RECORD_PACKETS);
    window_update(window, 0);
    type(' ');
    assert_succeeds(
        window_focus(window, &(struct window_focus){ .texture = "shuffled" }, &failure));
    send((SDL_Event){ .motion.type = SDL_MOUSEMOTION });
    transcript_expect("text Guessed as");
    feed_until(capture_tape(capture), RECORD_PRESENT);
    press(SDLK_RIGHT, 0);
    window_update(window, 0);
    transcript_expect("text Its texels are in rows*");
    capture_close(capture);
}

/* The second frame replaces that texture's upload, and is never drawn. */
TEST(the_selected_texture_outlasts_a_restart)
{
    for (uint32_t start = 0; start < 2; start++) {
        struct capture *capture = capture_open("waste.pvrcap", &failure);
        assert_succeeds(capture && feed_frame(capture_tape(capture)));
        window_update(window, 0);
        if (start == 0) {
            assert_true(
                window_focus(window, &(struct window_focus){ .texture = "stream" }, &failure));
            assert_true(feed_frame(capture_tape(capture)));
            window_end_run(window, "Ended", false);
            window_restart_run(window);
        }
        capture_close(capture);
    }
    transcript_expect("text RGB565 linear");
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
    window_feed(window,
                &(struct record){ .type = RECORD_BEGIN,
                                  .begin = { .program = "game", .version = "", .checked = true } });
    if (SDL_NumJoysticks() != 0)
        skip(); /* a real one would take a port */
    assert_true(window_input(window).pads[0].connected);
    assert_false(window_input(window).pads[1].connected);
    SDL_Joystick *first = plug_in(), *second = plug_in();
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_Y, 1);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, -32768);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTY, 1000);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_START, 1);
    window_update(window, 0);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_START, 0);
    window_update(window, 0);

    struct input input = window_input(window);
    struct pad pad = input.pads[1];
    assert_true(pad.connected && pad.buttons == 0x200 && pad.joyx == -128 && pad.joyy == 0 &&
                pad.rtrig == 255);
    assert_int_equal(input.pads[0].buttons, 0x8); /* a tap between two frames */
    assert_int_equal(window_input(window).pads[0].buttons, 0);
    SDL_JoystickClose(second);
    SDL_JoystickClose(first);
    SDL_JoystickDetachVirtual(1);
    window_update(window, 0);
    assert_false(window_input(window).pads[1].connected);
}

static void send_random(uint64_t *seed)
{
    static const char keys[] = "12345671234567[]wtodclpfbgr+-0  ";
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

TEST(a_pause_holds_the_program_and_the_frame_in_view)
{
    struct capture *capture = capture_open("probe.pvrcap", &failure);
    assert_succeeds(capture && feed_frame(capture_tape(capture)));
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
    assert_succeeds(capture && feed_frame(capture_tape(capture)));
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

#define IN_A_WINDOW(test) cmocka_unit_test_setup_teardown(test, open_window, close_window)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_WINDOW(like_draws_fold_and_the_list_is_filtered),
        IN_A_WINDOW(a_dropped_picture_is_compared_with_the_selected_texture),
        IN_A_WINDOW(reading_as_undoes_a_mistake_by_hand),
        IN_A_WINDOW(the_keys_and_the_pointer_become_a_keyboard_and_mouse_or_a_gun),
        IN_A_WINDOW(dropped_files_open_or_say_why_not),
        IN_A_WINDOW(a_damaged_picture_is_called_one),
        IN_A_WINDOW(a_field_takes_a_pasted_line_and_gives_up_the_keys_when_it_goes),
        IN_A_WINDOW(a_texel_s_writers_are_as_of_the_frame_shown),
        IN_A_WINDOW(a_guess_is_judged_once_a_draw_confirms_it),
        IN_A_WINDOW(the_selected_texture_outlasts_a_restart),
        IN_A_WINDOW(nothing_is_drawn_while_nothing_happens),
        IN_A_WINDOW(controllers_take_the_ports_in_turn),
        IN_A_WINDOW(a_pause_holds_the_program_and_the_frame_in_view),
        IN_A_WINDOW(random_input_leaves_a_working_window),
    };
    return cmocka_run_group_tests(tests, start, shell_leave_scratch);
}
