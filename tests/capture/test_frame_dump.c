/* Frame dumps: what the fast path draws, its dump draws too; and files of every shape. */
#include "capture/frame_dump.h"
#include "pvr_sim/state.h"
#include "pvr_sim/vram.h"
#include "random_scene.h"
#include "recording.h"
#include "shell.h"
#include "support/file.h"

static struct failure failure;

#define SCENES 60U
#define SCENES_IN_FILES 2U /* compressing 8 MB takes longer than all the rest */
#define RED 0xFFFF0000U

static struct frame_dump dump;

/* A dump does not hold the tile buffers that one render leaves to the next. */
static void forget_carried_state(const struct rig *rig)
{
    static uint32_t words[SIM_STATE_WORDS];
    sim_state_save(rig->device, words);
    memset(words + SIM_STATE_PRIMARY, 0, 4 * (SIM_STATE_STRIP_LEN - SIM_STATE_PRIMARY));
    sim_state_restore(rig->device, words);
}

TEST(random_scenes_give_the_same_bytes_from_their_own_dump)
{
    struct rig *rig = rig_open((struct rig_options){ .volumes = true, .threads = 1 });
    struct player *player;
    assert_succeeds(player = player_create(1, &failure));
    random_scene_prepare(rig, 2);
    const char *asked = getenv("PVRSIM_TEST_SCENES");
    for (uint32_t scene = asked ? (uint32_t)strtoul(asked, NULL, 10) : SCENES; scene > 0; scene--) {
        forget_carried_state(rig);
        random_scene_send(rig, 1000 + scene);
        frame_dump_take(&dump, rig->device);
        RIG_SET(rig, STARTRENDER, 1);
        if (scene <= SCENES_IN_FILES) {
            assert_succeeds(frame_dump_save(&dump, "scene.pvrdmp", &failure));
            memset(&dump, 0xFF, sizeof dump);
            assert_succeeds(frame_dump_load(&dump, "scene.pvrdmp", &failure));
        }
        record_buffer records = { 0 };
        struct record record;
        assert_succeeds(frame_dump_encode(&dump, "scene", &records, &failure));
        for (size_t at = 0; at < records.count;)
            assert_succeeds(record_decode(records.items, records.count, &at, &record, &failure) &&
                            player_apply(player, &record, &failure));
        free(records.items);
        assert_true(player_picture_matches(player));
        if (memcmp(rig->vram, player_vram(player), PVRSIM_VRAM_SIZE) != 0)
            fail_msg("scene %u differs", scene);
    }
    player_destroy(player);
    rig_close(rig);
}

/* A red square from (8, 8) to (24, 24), in two tiles by one. */
static void take_square(void)
{
    struct rig *rig = rig_open((struct rig_options){ .tiles_across = 2, .tiles_down = 1 });
    rig_header(rig, POLYGON(OPAQUE), DEPTH(ALWAYS), REPLACE, 0);
    RIG_QUAD(rig, 8, 8, 16, 16, 1, .argb = RED);
    rig_end_lists(rig);
    frame_dump_take(&dump, rig->device);
    rig_close(rig);
}

static void write_pair(const char *vram, const char *registers)
{
    static uint8_t view32[PVRSIM_VRAM_SIZE];
    for (uint32_t offset = 0; offset < PVRSIM_VRAM_SIZE; offset += 4)
        memcpy(view32 + offset, dump.vram + sim_to_view64(offset), 4);
    assert_succeeds(file_write(vram, view32, sizeof view32, &failure));
    assert_succeeds(file_write(registers, dump.registers, sizeof dump.registers, &failure));
}

static pvrsim_surface assert_shows_the_square(const char *path)
{
    struct capture *capture;
    struct player *player;
    assert_true(capture_is_at(path));
    assert_succeeds(capture = capture_open(path, &failure));
    assert_succeeds(player = player_create(1, &failure));
    assert_int_equal(tape_last_frame(capture_tape(capture)), 1);
    assert_succeeds(tape_play(capture_tape(capture), player, 1, 0, &failure));
    struct record_picture screen = *player_screen(player);
    assert_int_equal(screen.argb[8 * screen.surface.width + 8], RED);
    assert_int_equal(screen.argb[8 * screen.surface.width + 7], 0xFF000000);
    assert_true(player_written(player, PVRSIM_VRAM_SIZE - 2));
    player_destroy(player);
    capture_close(capture);
    return screen.surface;
}

TEST(a_pair_opens_by_either_name_in_any_of_its_forms)
{
    take_square();
    write_pair("vram_a b.bin", "pvr_regs_a b.bin");
    assert_shows_the_square("vram_a b.bin");
    assert_shows_the_square("pvr_regs_a b.bin");

    assert_shell(0, "mkdir vram && ln vram_a* vram/VRAM.BIN && cp pvr_regs_a* vram/Pvr_Regs.bin");
    assert_shows_the_square("vram");
    assert_shell(0, "truncate -s 32K vram/Pvr_Regs.bin");
    assert_shows_the_square("vram/VRAM.BIN");
    assert_shell(0, "truncate -s 4K vram/Pvr_Regs.bin");
    assert_shows_the_square("vram/Pvr_Regs.bin");

    assert_succeeds(file_write("vram_a b.bin", dump.vram, sizeof dump.vram, &failure));
    assert_shows_the_square("vram_a b.bin"); /* in the order of the 64-bit view */
}

TEST(a_pvrdmp_is_its_magic_and_the_pair_as_gzip_writes_them)
{
    take_square();
    write_pair("vram.bin", "pvr_regs.bin");
    assert_shell(0, "{ printf pvrcoredump; gzip -1c vram.bin pvr_regs.bin; } >theirs");
    assert_shows_the_square("theirs");
    assert_succeeds(frame_dump_save(&dump, "ours", &failure));
    assert_shell(0, "test $(head -c 11 ours) = pvrcoredump && tail -c +12 ours | gunzip >both && "
                    "cat vram.bin pvr_regs.bin | cmp - both");
}

TEST(the_picture_is_what_the_render_writes_and_registers_give_no_orders)
{
    take_square();
    dump.registers[PVRSIM_REG_FB_W_LINESTRIDE / 4] = 64 * 4 / 8;
    dump.registers[PVRSIM_REG_FB_X_CLIP / 4] = 64 << 16;
    dump.registers[PVRSIM_REG_STARTRENDER / 4] = dump.registers[PVRSIM_REG_SOFTRESET / 4] = ~0U;
    dump.registers[PVRSIM_REG_TA_LIST_INIT / 4] = ~0U;
    write_pair("vram.bin", "pvr_regs.bin");
    assert_int_equal(assert_shows_the_square(".").width, 64);

    dump.registers[PVRSIM_REG_FB_W_SOF1 / 4] = PVRSIM_VIEW_64 | RIG_TEXTURE;
    write_pair("vram.bin", "pvr_regs.bin");
    assert_int_equal(assert_shows_the_square(".").address, PVRSIM_VIEW_64 | RIG_TEXTURE);
}

TEST(a_bad_dump_is_refused_with_its_cause)
{
    static const char *const cases[][3] = {
        { "rm pvr_regs.bin", "vram.bin", "two files named alike" },
        { "truncate -s 16M vram.bin", "vram.bin", "NAOMI" },
        { "truncate -s 4M vram.bin", "pvr_regs.bin", "vram.bin has 4194304 bytes" },
        { "truncate -s 100 pvr_regs.bin", "vram.bin", "pvr_regs.bin does not have 4, 8 or 32 KB" },
        { "rm pvr_regs.bin; mkfifo pvr_regs.bin", "vram.bin", "must be a regular file" },
        { ": >vram.bin; truncate -s 8M vram.bin", "vram.bin", "no region array at REGION_BASE" },
        { "head -c 11 good >bad", "bad", "bad was cut short" },
        { "head -c -1 good >bad", "bad", "bad was cut short" },
        { "{ head -c -8 good; echo 12345678; } >bad", "bad", "bad is damaged" },
        { "{ head -c 11 good; cat vram.bin vram.bin | gzip -1; } >bad", "bad", "NAOMI" },
    };
    take_square();
    write_pair("v", "r");
    assert_succeeds(frame_dump_save(&dump, "good", &failure));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_shell(0, "rm -f *.bin; cp v vram.bin; cp r pvr_regs.bin; %s", cases[i][0]);
        assert_fails_with(capture_open(cases[i][1], &failure), cases[i][2]);
    }

    /* Only what the CPU wrote, as an emulator that keeps the TA's output to itself has it. */
    for (uint32_t offset = 0; offset < PVRSIM_VRAM_SIZE; offset += 4)
        if (offset - RIG_REGIONS >= 3 * 24)
            memset(dump.vram + sim_to_view64(offset), 0, 4);
    write_pair("vram.bin", "pvr_regs.bin");
    assert_fails_with(capture_open(".", &failure), "object lists are not in video memory");
}

#define DUMP_TEST(name) \
    cmocka_unit_test_setup_teardown(name, shell_enter_scratch, shell_leave_scratch)

int main(void)
{
    const struct CMUnitTest tests[] = {
        DUMP_TEST(random_scenes_give_the_same_bytes_from_their_own_dump),
        DUMP_TEST(a_pair_opens_by_either_name_in_any_of_its_forms),
        DUMP_TEST(a_pvrdmp_is_its_magic_and_the_pair_as_gzip_writes_them),
        DUMP_TEST(the_picture_is_what_the_render_writes_and_registers_give_no_orders),
        DUMP_TEST(a_bad_dump_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
