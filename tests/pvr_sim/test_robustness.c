/* Bad arguments, input that would hang a console, a host short of memory, and the caller's mode. */
#include "pvr_sim/observe.h"
#include "random_scene.h"

#include <fenv.h>
#include <math.h>

/* The linker sends the device's allocations here. The one numbered `failing` fails. */
static uint32_t allocations, failing;

#define WRAP(name, parameters, ...)                                          \
    void *__real_##name parameters;                                          \
    void *__wrap_##name parameters;                                          \
    void *__wrap_##name parameters                                           \
    {                                                                        \
        return ++allocations == failing ? NULL : __real_##name(__VA_ARGS__); \
    }
WRAP(malloc, (size_t size), size)
WRAP(calloc, (size_t count, size_t size), count, size)
WRAP(realloc, (void *block, size_t size), block, size)
WRAP(aligned_alloc, (size_t alignment, size_t size), alignment, size)

static void fail_allocation(uint32_t number)
{
    allocations = 0;
    failing = number;
}

/* Stops the failing, and says whether it happened. */
static bool allocation_failed(void)
{
    bool failed = allocations >= failing;
    failing = 0;
    return failed;
}

static void send_quad(struct rig *rig, uint32_t pcw, uint32_t tsp, uint32_t tcw, float z)
{
    rig_header(rig, pcw, DEPTH(GREATER), REPLACE | tsp, tcw);
    RIG_QUAD(rig, 0, 0, 32, 32, z, 0xFF00FF00, .u1 = 1, .v1 = 1);
}

TEST(bad_arguments_are_refused)
{
    struct rig *rig = rig_open((struct rig_options){ 1, 1, .threads = 1 });
    pvrsim_device *device = rig->device, *other = NULL;
    uint32_t words[8] = { 0 };
    const pvrsim_result results[] = {
        pvrsim_device_create(NULL, &other),
        pvrsim_device_create(rig->vram + 4, &other),
        pvrsim_device_set_threads(device, 0),
        pvrsim_device_set_threads(device, 65),
        pvrsim_device_write_register(device, 2, 0),
        pvrsim_device_write_register(device, PVRSIM_REGISTER_SPACE, 0),
        pvrsim_device_write_ta(device, words, 31),
        pvrsim_device_write_yuv(device, NULL, 32),
        pvrsim_device_write_vram(device, PVRSIM_VRAM_SIZE - 3, words, 4),
        pvrsim_device_read_vram(device, PVRSIM_VIEW_64 | PVRSIM_VRAM_SIZE, words, 1),
        pvrsim_device_read_surface(device, &(pvrsim_surface){ .width = 4096, .height = 1 }, words),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++)
        assert_int_equal(results[i], PVRSIM_ERROR_ARGUMENT);
    setenv("PVRSIM_KERNELS", "mmx", 1);
    assert_int_equal(pvrsim_device_create(rig->vram, &other), PVRSIM_ERROR_KERNELS);
    unsetenv("PVRSIM_KERNELS");
    assert_null(other);
    rig_close(rig);
}

TEST(registers_that_hang_a_console_or_are_unmeasured_are_reported)
{
    static const struct {
        uint32_t offset, value;
        const char *faults;
    } cases[] = {
        { PVRSIM_REG_SPAN_SORT_CFG, 0x100, "span-sort-hang " },
        { PVRSIM_REG_SPAN_SORT_CFG, 0x10001, "span-sort-hang " },
        { PVRSIM_REG_ISP_FEED_CFG, 63 << 14 | 64 << 4, "sort-cache-too-small " },
        { PVRSIM_REG_SCALER_CTL, 0, "unmeasured-mode " },
        { PVRSIM_REG_FB_W_CTRL, 7, "unmeasured-mode " },
        { PVRSIM_REG_REGION_BASE, 0x200000, "bad-region-array " },
        { PVRSIM_REG_REGION_BASE, RIG_REGIONS + 24, "no-dummy-region " },
        { PVRSIM_REG_TA_GLOB_TILE_CLIP, 63, "bad-grid " },
        { PVRSIM_REG_TA_ALLOC_CTRL, 0x30003, "list-disabled " },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = rig_open((struct rig_options){ 1, 1, .autosort = true });
        rig_set(rig, cases[i].offset, cases[i].value);
        send_quad(rig, POLYGON(TRANSLUCENT), 0, 0, 1);
        rig_render(rig);
        assert_string_equal(rig->faults, cases[i].faults);
        rig_close(rig);
    }
}

TEST(polygons_with_no_exact_result_are_reported)
{
    const struct {
        uint32_t tsp, tcw;
        float z;
        const char *faults;
    } cases[] = {
        { 0, TEXTURE(RGB565), NAN, "not-finite " },
        { 0, TEXTURE(RGB565), 0x1p100F, "extreme-value " },
        { 0, TEXTURE(RESERVED), 1, "unmeasured-mode " },
        { FILTER(BILINEAR), TEXTURE(BUMP) | LINEAR, 1, "linear-bump-filtered " },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = rig_open((struct rig_options){ 1, 1, .threads = 1 });
        send_quad(rig, POLYGON(OPAQUE) | TEXTURED, cases[i].tsp, cases[i].tcw, cases[i].z);
        rig_render(rig);
        assert_string_equal(rig->faults, cases[i].faults);
        rig_close(rig);
    }
}

TEST(a_list_that_was_never_ended_is_reported_and_drawn)
{
    struct rig *rig = rig_open((struct rig_options){ 1, 1, .threads = 1 });
    send_quad(rig, POLYGON(OPAQUE), 0, 0, 1);
    RIG_SET(rig, STARTRENDER, 1);
    assert_string_equal(rig->faults, "list-not-finished ");
    assert_int_equal(rig_pixel(rig, 0, 0), 0xFF00FF00);
    rig_close(rig);
}

TEST(the_callers_floating_point_mode_neither_shows_nor_changes)
{
    const int modes[4] = { FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO };
    struct rig *rigs[4];
    for (uint32_t i = 0; i < 4; i++) {
        rigs[i] = rig_open((struct rig_options){ .volumes = true, .threads = 2 });
        random_scene_prepare(rigs[i], 1);
        for (uint32_t scene = 0; scene < 12; scene++) {
            random_scene_send(rigs[i], scene);
            fesetround(modes[i]);
            feclearexcept(FE_ALL_EXCEPT);
            rig_render(rigs[i]);
            int raised = fetestexcept(FE_ALL_EXCEPT), mode = fegetround();
            fesetround(FE_TONEAREST);
            assert_true(raised == 0 && mode == modes[i]);
        }
        assert_int_equal(memcmp(rigs[0]->vram, rigs[i]->vram, PVRSIM_VRAM_SIZE), 0);
    }
    for (uint32_t i = 0; i < 4; i++)
        rig_close(rigs[i]);
}

TEST(creating_a_device_or_its_threads_may_fail_cleanly)
{
    static uint64_t vram[PVRSIM_VRAM_SIZE / 8];
    for (uint32_t number = 1;; number++) {
        pvrsim_device *device = NULL;
        fail_allocation(number);
        pvrsim_result result = pvrsim_device_create(vram, &device);
        if (result == PVRSIM_OK)
            result = pvrsim_device_set_threads(device, 3);
        bool failed = allocation_failed();
        assert_int_equal(result, failed ? PVRSIM_ERROR_HOST_MEMORY : PVRSIM_OK);
        assert_true(!device ||
                    pvrsim_device_write_register(device, PVRSIM_REG_STARTRENDER, 1) == PVRSIM_OK);
        pvrsim_device_destroy(device);
        if (!failed) {
            assert_true(number > 8);
            return;
        }
    }
}

TEST(a_render_short_of_memory_writes_nothing_and_can_be_tried_again)
{
    bool failed = true;
    uint32_t refusals = 0;
    for (uint32_t number = 1; failed; number++) {
        struct rig *rig = rig_open((struct rig_options){ 2, 2, .autosort = true, .threads = 2 });
        struct sim_observation *observation = sim_observation_create();
        RIG_SET(rig, SCALER_CTL, 0x401);
        send_quad(rig, POLYGON(OPAQUE) | TEXTURED, 0, TEXTURE(RGB565), 1);
        send_quad(rig, POLYGON(TRANSLUCENT), 0, 0, 2);
        rig_end_lists(rig);
        sim_device_observe_next_render(rig->device, observation);
        fail_allocation(number);
        pvrsim_result result = pvrsim_device_write_register(rig->device, PVRSIM_REG_STARTRENDER, 1);
        failed = allocation_failed();
        if (result != PVRSIM_OK) {
            assert_true(failed && result == PVRSIM_ERROR_HOST_MEMORY && rig_pixel(rig, 4, 4) == 0);
            rig_render(rig);
            refusals++;
        }
        assert_int_equal(rig_pixel(rig, 4, 4), 0xFF00FF00);
        sim_observation_destroy(observation);
        rig_close(rig);
    }
    assert_true(refusals > 10);
}

TEST(the_ta_short_of_memory_drops_only_what_needed_it)
{
    const uint32_t one = sim_bits(1), side = sim_bits(20);
    const uint32_t packets[4][8] = { { POLYGON(OPAQUE), DEPTH(GREATER), REPLACE },
                                     { 0xE0000000, 0, 0, one },
                                     { 0xE0000000, side, 0, one },
                                     { 0xF0000000, 0, side, one, 0, 0, 0xFF } };
    bool failed = true;
    for (uint32_t number = 1; failed; number++) {
        struct rig *rig = rig_open((struct rig_options){ 1, 1, .threads = 1 });
        fail_allocation(number);
        pvrsim_result result = pvrsim_device_write_ta(rig->device, packets, sizeof packets);
        failed = allocation_failed();
        assert_int_equal(result, failed ? PVRSIM_ERROR_HOST_MEMORY : PVRSIM_OK);
        RIG_SET(rig, STARTRENDER, 1);
        rig_begin(rig);
        assert_int_equal(pvrsim_device_write_ta(rig->device, packets, sizeof packets), PVRSIM_OK);
        RIG_SET(rig, STARTRENDER, 1);
        assert_int_equal(rig_pixel(rig, 1, 1), 0xFF);
        rig_close(rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(registers_that_hang_a_console_or_are_unmeasured_are_reported),
        cmocka_unit_test(polygons_with_no_exact_result_are_reported),
        cmocka_unit_test(a_list_that_was_never_ended_is_reported_and_drawn),
        cmocka_unit_test(the_callers_floating_point_mode_neither_shows_nor_changes),
        cmocka_unit_test(creating_a_device_or_its_threads_may_fail_cleanly),
        cmocka_unit_test(a_render_short_of_memory_writes_nothing_and_can_be_tried_again),
        cmocka_unit_test(the_ta_short_of_memory_drops_only_what_needed_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
