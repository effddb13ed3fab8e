/* Threaded programs, built and run as a user would. */
#include "harness.h"
#include "shell.h"

static const char deadlock[] = "#include <kos.h>\n"
                               "static mutex_t a = MUTEX_INITIALIZER, b = MUTEX_INITIALIZER;\n"
                               "static void *loader(void *unused) {\n"
                               "    mutex_lock(&b);\n"
                               "    mutex_lock(&a);\n"
                               "    return unused;\n"
                               "}\n"
                               "int main(void) {\n"
                               "    mutex_lock(&a);\n"
                               "    thd_set_label(thd_create(1, loader, NULL), \"loader\");\n"
                               "    thd_sleep(1);\n"
                               "    mutex_lock(&b);\n"
                               "}\n";

/* Two threads are stuck, while a third and a handler go on. */
static const char circle[] =
    "#include <kos.h>\n#include <pthread.h>\n"
    "static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;\n"
    "static void on_blank(uint32_t code, void *data) {}\n"
    "static void *music(void *unused) { for (;;) thd_sleep(10); }\n"
    "static void *loader(void *unused) { pthread_mutex_lock(&lock); return unused; }\n"
    "int main(void) {\n"
    "    vblank_handler_add(on_blank, NULL);\n"
    "    thd_create(1, music, NULL);\n"
    "    pthread_mutex_lock(&lock);\n"
    "    thd_join(thd_create(0, loader, NULL), NULL);\n"
    "}\n";

/* One thread spins, one sleeps, and the picture depends on their order. */
static const char racers[] =
    "#include <kos.h>\n"
    "static volatile unsigned frame, mix;\n"
    "static void *spinner(void *unused) {\n"
    "    for (unsigned seen = 0;; seen = frame) {\n"
    "        while (frame == seen);\n"
    "        mix = mix * 3 + (unsigned)timer_us_gettime64();\n"
    "    }\n"
    "}\n"
    "static void *sleeper(void *unused) { for (;;) { thd_sleep(7); mix = mix * 5 + 1; } }\n"
    "int main(int argc, char **argv) {\n"
    "    pvr_init_defaults();\n"
    "    thd_create(1, spinner, NULL);\n"
    "    thd_create(1, sleeper, NULL);\n"
    "    for (;; frame++) {\n"
    "        for (volatile int i = 0; i < atoi(argv[1]); i++);\n"
    "        printf(\"%u \", mix);\n"
    "        pvr_set_bg_color(mix % 251 / 251.0f, 0, 0);\n"
    "        pvr_scene_begin();\n"
    "        pvr_scene_finish();\n"
    "    }\n"
    "}\n";

/* Each turn of the loop passes through the same states, far below the frame that counts them. */
static const char deep_work[] = "#include <kos.h>\n"
                                "static volatile unsigned blanks, seven = 7;\n"
                                "static void on_blank(uint32_t code, void *data) { blanks++; }\n"
                                "static unsigned work(void) {\n"
                                "    unsigned buffer[1024];\n"
                                "    return buffer[0] = ~0U / seven / seven / seven;\n"
                                "}\n"
                                "static void turn(void) { work(); }\n"
                                "int main(void) {\n"
                                "    vblank_handler_add(on_blank, NULL);\n"
                                "    for (int i = 0; i < 5000000; i++) turn();\n"
                                "    printf(\"%u blanks\\n\", blanks);\n"
                                "}\n";

static const char standard[] =
    "#include <kos.h>\n#include <condition_variable>\n#include <future>\n#include <thread>\n"
    "using namespace std::chrono_literals;\n"
    "static int slow() { std::this_thread::sleep_for(2h); return 42; }\n"
    "static int once() { static int value = slow(); return value; }\n"
    "int main() {\n"
    "    auto answer = std::async(std::launch::async, once);\n"
    "    bool early = answer.wait_for(1h) == std::future_status::ready;\n"
    "    std::mutex mutex; std::condition_variable changed; int value = 0;\n"
    "    std::thread other([&] { int got = once(); std::lock_guard<std::mutex> held(mutex);\n"
    "                            value = got; changed.notify_one(); });\n"
    "    { std::unique_lock<std::mutex> held(mutex); changed.wait(held, [&] { return value; }); }\n"
    "    other.join();\n"
    "    printf(\"%d %d %d at %d s\\n\", early, answer.get(), value,\n"
    "           (int)(timer_ms_gettime64() / 1000));\n"
    "}\n";

static const char overrun[] = "#include <kos.h>\n"
                              "static void *worker(void *bytes) {\n"
                              "    thd_sleep(5);\n"
                              "    ((volatile char *)bytes)[8] = 1;\n"
                              "    return NULL;\n"
                              "}\n"
                              "int main(void) {\n"
                              "    char *bytes = malloc(8);\n"
                              "    return thd_join(thd_create(0, worker, bytes), NULL);\n"
                              "}\n";

TEST(a_deadlock_ends_the_run_with_each_threads_line)
{
    shell_write_file("game.c", deadlock);
    assert_shell(3, "pvrsim cc game.c -o game && pvrsim run --timeout 1000 ./game");
    assert_output_has("deadlock");
    assert_output_has("waits in mutex_lock at game.c:12");
    assert_output_has("thread 2 (loader) waits in mutex_lock at game.c:5");
}

TEST(so_does_one_among_only_some_threads)
{
    shell_write_file("game.c", circle);
    assert_shell(3, "pvrsim cc game.c -o game && pvrsim run --timeout 1000 ./game");
    assert_output_has("deadlock");
    assert_output_has("waits in thd_join at game.c:11");
    assert_output_has("waits in pthread_mutex_lock at game.c:6");
}

TEST(how_long_the_host_takes_changes_nothing)
{
    shell_write_file("game.c", racers);
    assert_shell(0, "pvrsim cc -O2 game.c -o game && for work in 0 3000 9000000; do "
                    "pvrsim run --frames 8 --screenshot $work.png ./game $work >$work.txt && "
                    "cmp 0.txt $work.txt && cmp 0.png $work.png || exit 1; done; "
                    "test $(tr ' ' '\\n' <0.txt | sort -u | wc -l) -gt 4");
}

TEST(work_in_a_deep_call_is_not_taken_for_a_spin)
{
    shell_write_file("game.c", deep_work);
    assert_shell(0, "pvrsim cc game.c -o game && pvrsim run ./game 2>/dev/null");
    assert_string_equal(shell_output(), "0 blanks\n");
}

TEST(the_standard_library_of_cxx_waits_in_virtual_time)
{
    shell_write_file("game.cpp", standard);
    assert_shell(0, "pvrsim c++ game.cpp -o game && pvrsim run ./game");
    assert_output_has("0 42 42 at 7200 s");
}

TEST(gdb_stops_in_a_thread_and_shows_the_others)
{
    if (shell("gdb -batch -ex run /bin/true | grep 'exited normally'")) {
        print_message("needs gdb\n");
        skip();
    }
    shell_write_file("game.c", overrun);
    shell("pvrsim cc -O0 game.c -o game && "
          "gdb -batch -ex 'break 3' -ex run -ex next -ex 'thread apply all backtrace' ./game");
    assert_output_has("game.c:4");
    assert_output_has("main () at game.c:9");
}

TEST(address_sanitizer_finds_a_threads_overrun)
{
    shell_write_file("game.c", overrun);
    assert_shell(3, "pvrsim cc -fsanitize=address game.c -o game && pvrsim run ./game");
    assert_output_has("heap-buffer-overflow");
    assert_output_has("game.c:4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_deadlock_ends_the_run_with_each_threads_line),
        IN_SCRATCH(so_does_one_among_only_some_threads),
        IN_SCRATCH(how_long_the_host_takes_changes_nothing),
        IN_SCRATCH(work_in_a_deep_call_is_not_taken_for_a_spin),
        IN_SCRATCH(the_standard_library_of_cxx_waits_in_virtual_time),
        IN_SCRATCH(gdb_stops_in_a_thread_and_shows_the_others),
        IN_SCRATCH(address_sanitizer_finds_a_threads_overrun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
