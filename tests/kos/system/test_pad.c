/* The tests run this same executable, with an argument, as the KOS program. */
#include "harness.h"
#include "shell.h"

#include <kos.h>

static char self[PATH_MAX];

static void watch_sticks(void)
{
    const cont_state_t *kept = maple_dev_status(maple_enum_type(0, MAPLE_FUNC_CONTROLLER));
    for (int frame = 1; frame <= 4; frame++) {
        printf("%d: kept %d;", frame, kept->a);
        MAPLE_FOREACH_BEGIN(MAPLE_FUNC_CONTROLLER, cont_state_t, pad)
        printf(" port %d %x %d %d;", __dev->port, pad->buttons, pad->joyy, pad->rtrig);
        MAPLE_FOREACH_END()
        putchar('\n');
        vid_waitvbl();
    }
    printf("VMU %s\n",
           maple_enum_type(0, MAPLE_FUNC_MEMCARD | MAPLE_FUNC_LCD) ? "there" : "absent");
}

static void note_press(uint8_t address, uint32_t buttons)
{
    printf("[%x %x]", address, buttons);
}

static void count_callbacks(void)
{
    cont_btn_callback(0, CONT_A | CONT_B, note_press);
    cont_btn_callback(maple_addr(1, 0), CONT_A, note_press);
    for (int frame = 1; frame <= 7; frame++) {
        printf("%d", frame);
        if (frame == 6)
            cont_btn_callback(0, CONT_A | CONT_B, NULL);
        irq_mask_t before = frame == 4 ? irq_disable() : 0;
        vid_waitvbl();
        putchar(frame == 4 ? '|' : ' ');
        irq_restore(before);
    }
}

static void note_key(maple_device_t *device __unused, kbd_key_t key, key_state_t key_state,
                     kbd_mods_t modifiers __unused, kbd_leds_t leds __unused, void *user)
{
    printf("%s%c%02x ", (char *)user, key_state.is_down ? '+' : '-', key);
}

static void watch_keys(void)
{
    maple_device_t *keyboard = maple_enum_type(0, MAPLE_FUNC_KEYBOARD);
    static char mark[] = "key";
    kbd_set_event_handler(note_key, mark);
    for (int frame = 1; frame <= 60; frame++) {
        if (frame >= 9 && frame <= 11)
            printf("up%d ", kbd_get_state(keyboard)->key_states[KBD_KEY_UP].value);
        vid_waitvbl();
    }
    for (int key; (key = kbd_queue_pop(keyboard, true)) != KBD_QUEUE_END;)
        printf("<%x>", key);
    printf(" older %c\n", kbd_get_key());
}

static void note_plug(maple_device_t *device, void *user)
{
    printf("%s %s in %d; ", (char *)user, maple_pcaps(device->info.functions), device->port);
}

static void note_unplug(maple_device_t *device)
{
    printf("left %d; ", device->port);
}

static void watch_pointers(void)
{
    static char came[] = "came";
    maple_attach_callback(0, note_plug, came);
    maple_detach_callback(MAPLE_FUNC_CONTROLLER, note_unplug);
    for (int frame = 1; frame <= 5; frame++) {
        const mouse_state_t *mouse = maple_dev_status(maple_enum_type(0, MAPLE_FUNC_MOUSE));
        maple_device_t *gun = maple_enum_type(0, MAPLE_FUNC_LIGHTGUN);
        int x, y;
        maple_gun_read_pos(&x, &y);
        printf("%d: mouse %x %d %d, gun %x %d %d; ", frame, mouse->buttons, mouse->dx, mouse->dy,
               ((cont_state_t *)maple_dev_status(gun))->buttons, x, y);
        if (frame == 3)
            maple_gun_enable(gun->port);
        vid_waitvbl();
    }
}

static void note_reply(maple_state_t *bus __unused, maple_frame_t *frame)
{
    const maple_response_t *reply = (const maple_response_t *)frame->recv_buf;
    printf("reply %d, %d words, %.13s\n", reply->response, reply->data_len,
           (char *)reply->data + 18);
    maple_frame_unlock(frame);
    genwait_wake_all(frame);
}

static void ask_the_vmu(void)
{
    maple_frame_t *frame = &maple_state.ports[0].units[1]->frame;
    assert(maple_frame_lock(frame) == 0 && maple_frame_trylock(frame) < 0);
    maple_frame_init(frame);
    frame->cmd = MAPLE_COMMAND_DEVINFO;
    frame->dst_unit = 1;
    frame->callback = note_reply;
    maple_queue_frame(frame);
    assert(genwait_wait(frame, "reply", 20) == 0);
    assert(maple_frame_trylock(frame) == 0);
}

static void leave(uint8_t address __unused, uint32_t buttons __unused)
{
    puts("left");
    arch_exit();
}

static semaphore_t asked = SEM_INITIALIZER(0), answered = SEM_INITIALIZER(0);

static void ask_and_leave(uint8_t address, uint32_t buttons)
{
    sem_signal(&asked);
    sem_wait(&answered);
    leave(address, buttons);
}

static void wait_to_be_asked(void)
{
    cont_btn_callback(0, CONT_START, ask_and_leave);
    sem_wait(&asked);
    sem_signal(&answered);
    sem_wait(&asked);
}

static int be_the_program(const char *name)
{
    if (!strcmp(name, "sticks")) {
        watch_sticks();
    } else if (!strcmp(name, "callbacks")) {
        count_callbacks();
    } else if (!strcmp(name, "keys")) {
        watch_keys();
    } else if (!strcmp(name, "pointers")) {
        watch_pointers();
    } else if (!strcmp(name, "frame")) {
        ask_the_vmu();
    } else if (!strcmp(name, "wait")) {
        wait_to_be_asked();
    } else if (!strcmp(name, "redraw")) {
        maple_device_t *pad = maple_enum_dev(0, 0);
        int turns = 0;
        for (; turns < 200 && !((cont_state_t *)maple_dev_status(pad))->start; turns++)
            memset4(vram_s, 0, 640 * 480 * 2);
        return turns == 200;
    } else if (!strcmp(name, "spin")) {
        cont_btn_callback(0, CONT_START, leave);
        vid_waitvbl();
        for (;;)
            ;
    } else {
        dbglog(DBG_INFO, "shown %d\n", 1);
        dbglog(DBG_DEBUG, "hidden\n");
        dbglog_set_level(DBG_DEBUG);
        dbglog(DBG_DEBUG, "shown %d\n", 2);
        assert_msg(!name, "the level has no name");
    }
    return 0;
}

TEST(each_frame_sees_its_own_events)
{
    shell_write_file("pad.txt", "2 press a\n3 axis joyy -128\n3 axis rtrig 255\n4 release a\n");
    assert_shell(0, "pvrsim run --headless --input pad.txt '%s' sticks", self);
    assert_output_has("1: kept 0; port 0 0 0 0;\n"
                      "2: kept 1; port 0 4 0 0;\n"
                      "3: kept 1; port 0 4 -128 255;\n"
                      "4: kept 0; port 0 0 -128 255;\n"
                      "VMU there\n");
}

TEST(a_callback_needs_all_its_buttons_and_waits_for_interrupts)
{
    shell_write_file("pad.txt", "2 press a\n4 press b\n");
    assert_shell(0, "pvrsim run --headless --input pad.txt '%s' callbacks", self);
    assert_output_has("1 2 3[0 6] 4|[0 6]5[0 6] 6 7 ");
}

TEST(keys_are_queued_held_and_repeated)
{
    /* Held for 38 refreshes, Z repeats after 600 ms and then no more than every 20. */
    shell_write_file("keys.txt", "2 type \"Hi\\n\"\n9 press key up\n11 release key up\n"
                                 "20 press key z\n58 release key z\n");
    assert_shell(0, "pvrsim run --headless --input keys.txt '%s' keys", self);
    assert_output_has("key+0b key-0b key+0c key-0c key+28 key-28 key+52 up1 up3 key-52 up2 ");
    assert_output_has("<48><69><d><52><7a><7a> older H");
}

TEST(the_mouse_moves_the_gun_latches_and_plugs_are_announced)
{
    shell_write_file("aim.txt",
                     "2 mouse 5 -3\n2 press mouse left\n2 gun 100 50\n3 press gun trigger\n"
                     "4 connect port 4\n5 disconnect port 4\n");
    assert_shell(0, "pvrsim run --headless --input aim.txt '%s' pointers", self);
    assert_output_has("1: mouse 0 0 0, gun 0 0 0; 2: mouse 4 5 -3, gun 0 0 0; "
                      "3: mouse 4 0 0, gun 4 0 0; came Controller in 3; "
                      "4: mouse 4 0 0, gun 4 272 90; left 3; 5:");
}

TEST(a_device_answers_a_frame)
{
    assert_shell(0, "pvrsim run --headless '%s' frame", self);
    assert_output_has("reply 5, 28 words, Visual Memory");
}

TEST(a_callback_ends_a_program_that_spins)
{
    shell_write_file("pad.txt", "10 press start\n");
    assert_shell(0, "pvrsim run --headless --timeout 20 --input pad.txt '%s' spin", self);
    assert_output_has("left");
}

TEST(a_callback_wakes_a_program_and_may_wait_for_it)
{
    shell_write_file("pad.txt", "10 press start\n");
    assert_shell(0, "pvrsim run --headless --input pad.txt '%s' wait", self);
    assert_output_has("left");
}

TEST(a_program_that_redraws_between_polls_soon_gets_its_input)
{
    shell_write_file("pad.txt", "10 press start\n");
    assert_shell(0, "pvrsim run --headless --timeout 60 --input pad.txt '%s' redraw", self);
}

TEST(an_assertion_ends_the_run_after_the_log)
{
    assert_shell(3, "pvrsim run --headless '%s' assert", self);
    assert_output_has("shown 1\nshown 2\n");
    assert_output_has("the level has no name");
    assert_output_has("test_pad.c");
}

TEST(addresses_and_capabilities)
{
    assert_int_equal(maple_addr(0, 0), 0x20);
    assert_int_equal(maple_addr(2, 3), 0x84);
    for (int place = 0; place < MAPLE_PORT_COUNT * MAPLE_UNIT_COUNT; place++) {
        int port, unit;
        maple_raddr(maple_addr(place / MAPLE_UNIT_COUNT, place % MAPLE_UNIT_COUNT), &port, &unit);
        assert_int_equal(port * MAPLE_UNIT_COUNT + unit, place);
    }
    const maple_device_t *pad = maple_enum_dev(0, 0);
    assert_int_equal(maple_enum_count(), 3);
    assert_string_equal(maple_pcaps(maple_enum_dev(0, 1)->info.functions),
                        "Clock, LCD, MemoryCard");
    assert_ptr_equal(maple_enum_type(0, MAPLE_FUNC_PURUPURU), maple_enum_dev(0, 2));
    assert_ptr_equal(maple_enum_type_ex(0, MAPLE_FUNC_CONTROLLER, 0x000F06FE), pad);
    assert_null(maple_enum_type_ex(0, MAPLE_FUNC_CONTROLLER, 0x003F06FE));
    assert_string_equal(pad->drv->name, "Controller Driver");
    assert_null(maple_enum_dev(0, 3));
    assert_null(maple_dev_status(NULL));
    assert_int_equal(cont_is_type(pad, CONT_TYPE_STANDARD_CONTROLLER), 1);
    assert_int_equal(cont_has_capabilities(pad, CONT_CAPABILITIES_TRIGGERS), 1);
    assert_int_equal(cont_has_capabilities(pad, CONT_CAPABILITIES_DUAL_ANALOG), 0);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        return be_the_program(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_frame_sees_its_own_events),
        cmocka_unit_test(a_callback_needs_all_its_buttons_and_waits_for_interrupts),
        cmocka_unit_test(keys_are_queued_held_and_repeated),
        cmocka_unit_test(the_mouse_moves_the_gun_latches_and_plugs_are_announced),
        cmocka_unit_test(a_device_answers_a_frame),
        cmocka_unit_test(a_callback_ends_a_program_that_spins),
        cmocka_unit_test(a_callback_wakes_a_program_and_may_wait_for_it),
        cmocka_unit_test(a_program_that_redraws_between_polls_soon_gets_its_input),
        cmocka_unit_test(an_assertion_ends_the_run_after_the_log),
        cmocka_unit_test(addresses_and_capabilities),
    };
    return !realpath(argv[0], self) ||
           cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
