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

static void leave(uint8_t address __unused, uint32_t buttons __unused)
{
    puts("left");
    arch_exit();
}

static int be_the_program(const char *name)
{
    if (!strcmp(name, "sticks")) {
        watch_sticks();
    } else if (!strcmp(name, "callbacks")) {
        count_callbacks();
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
                      "VMU absent\n");
}

TEST(a_callback_needs_all_its_buttons_and_waits_for_interrupts)
{
    shell_write_file("pad.txt", "2 press a\n4 press b\n");
    assert_shell(0, "pvrsim run --headless --input pad.txt '%s' callbacks", self);
    assert_output_has("1 2 3[0 6] 4|[0 6]5[0 6] 6 7 ");
}

TEST(a_callback_ends_a_program_that_spins)
{
    shell_write_file("pad.txt", "10 press start\n");
    assert_shell(0, "pvrsim run --headless --timeout 20 --input pad.txt '%s' spin", self);
    assert_output_has("left");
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
    assert_int_equal(maple_enum_count(), 1);
    assert_null(maple_enum_dev(0, 1));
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
        cmocka_unit_test(a_callback_ends_a_program_that_spins),
        cmocka_unit_test(an_assertion_ends_the_run_after_the_log),
        cmocka_unit_test(addresses_and_capabilities),
    };
    return !realpath(argv[0], self) ||
           cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
