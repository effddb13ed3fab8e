/* Every way of rendering gives the reference's bytes. $PVRSIM_TEST_SCENES asks for more scenes. */
#include "pvr_sim/core/kernel_choice.h"
#include "pvr_sim/core/render.h"
#include "pvr_sim/state.h"
#include "random_scene.h"

#include <stdio.h>

#define FRAME_BYTES (2 * 640 * 480 * 4)

#define USUAL_SCENES 200U

/*
 * Of the pictures of those scenes. A change in code that all kernels share moves them together, and
 * only these notice; users' goldens would move too. The second is what release 0.1.0 itself gave,
 * and what its captures need.
 */
#define PINNED_DIGEST 0xF7F0552AU
#define FIRST_RELEASE_DIGEST 0x88A3EE5CU

static uint32_t scene_count(void)
{
    const char *asked = getenv("PVRSIM_TEST_SCENES");
    return asked ? (uint32_t)strtoul(asked, NULL, 10) : USUAL_SCENES;
}

struct subject {
    struct rig *rig;
    struct sim_observation *observation;
};

static struct subject open_subject(const char *kernels, uint32_t threads)
{
    struct subject subject = {
        rig_open((struct rig_options){ .volumes = true, .kernels = kernels, .threads = threads }),
        sim_observation_create(),
    };
    REQUIRE(subject.observation);
    random_scene_prepare(subject.rig, 1);
    return subject;
}

static void close_subject(const struct subject *subject)
{
    sim_observation_destroy(subject->observation);
    rig_close(subject->rig);
}

static void render(const struct subject *subject, uint32_t scene, bool observed)
{
    random_scene_send(subject->rig, scene);
    if (observed)
        sim_device_observe_next_render(subject->rig->device, subject->observation);
    if (subject->rig->device->tracker.view32)
        sim_vram_sync_range(subject->rig->device, RIG_TEXTURE, RANDOM_TEXTURE_BYTES);
    rig_render(subject->rig);
}

static void assert_same_output(const struct rig *expected, const struct rig *actual, uint32_t scene)
{
    bool differ = memcmp(expected->vram, actual->vram, FRAME_BYTES) != 0;
    for (uint32_t i = 0; differ && i < FRAME_BYTES; i += 8)
        if (memcmp(expected->vram + i, actual->vram + i, 8) != 0)
            fail_msg("scene %u on %s: word %u of line %u is %08x, not %08x", scene,
                     actual->options.kernels, i / 8 % 640, i / 8 / 640,
                     *(uint32_t *)(actual->vram + i), *(uint32_t *)(expected->vram + i));
    static uint32_t states[2][SIM_STATE_WORDS];
    sim_state_save(expected->device, states[0]);
    sim_state_save(actual->device, states[1]);
    if (memcmp(states[0], states[1], sizeof states[0]) != 0)
        fail_msg("scene %u on %s leaves another state", scene, actual->options.kernels);
    assert_string_equal(expected->faults, actual->faults);
}

static void assert_same_observation(const struct sim_observation *expected,
                                    const struct sim_observation *actual)
{
    assert_int_equal(expected->background_pixels, actual->background_pixels);
    assert_int_equal(expected->draw_count, actual->draw_count);
    for (uint32_t i = 0; i < expected->draw_count; i++) {
        const struct sim_draw_result *a = &expected->draws[i], *b = &actual->draws[i];
        assert_true(a->culled == b->culled && a->shaded == b->shaded && a->covers == b->covers &&
                    a->beats_background == b->beats_background);
    }
    assert_int_equal(expected->region_count, actual->region_count);
    for (uint32_t i = 0; i < expected->region_count; i++) {
        const struct sim_region_work *a = &expected->regions[i], *b = &actual->regions[i];
        assert_int_equal(a->sorted_layers, b->sorted_layers);
        assert_int_equal(a->draw_count, b->draw_count);
        assert_memory_equal(a->draws, b->draws, a->draw_count * sizeof *a->draws);
    }
    assert_int_equal(expected->set_count, actual->set_count);
    for (uint32_t i = 0; i < expected->set_count; i++) {
        const struct sim_fetch_set *a = &expected->sets[i], *b = &actual->sets[i];
        assert_true(a->first_word == b->first_word && a->end_word == b->end_word &&
                    a->levels == b->levels && a->wrapped_u == b->wrapped_u &&
                    a->wrapped_v == b->wrapped_v);
        assert_memory_equal(a->texels + a->first_word, b->texels + b->first_word,
                            8 * (a->end_word - a->first_word));
    }
}

static uint32_t add_to_digest(uint32_t digest, const struct rig *rig)
{
    for (uint32_t at = 0; at < FRAME_BYTES; at += 8)
        digest = digest * 31 + *(const uint32_t *)(rig->vram + at);
    return digest;
}

TEST(kernels_and_threads_agree_with_the_reference)
{
    struct subject subjects[8];
    uint32_t count = 0;
    for (uint32_t i = 0; sim_kernels_at(i); i++) {
        subjects[count++] = open_subject(sim_kernels_at(i)->name, 1);
        if (!sim_kernels_at(i + 1))
            subjects[count++] = open_subject(sim_kernels_at(i)->name, 3);
    }
    REQUIRE(count >= 3);
    /* Under KOS a render goes to the other view first. */
    static uint32_t view32[PVRSIM_VRAM_SIZE / 4];
    sim_vram_attach_view32(subjects[count - 1].rig->device, view32);
    uint32_t digest = 0;
    for (uint32_t scene = 0; scene < scene_count(); scene++)
        for (uint32_t i = 0; i < count; i++) {
            bool observed = i == 0 || (scene + i) % 2;
            render(&subjects[i], scene, observed);
            if (i == 0 && scene < USUAL_SCENES)
                digest = add_to_digest(digest, subjects[0].rig);
            assert_same_output(subjects[0].rig, subjects[i].rig, scene);
            if (observed)
                assert_same_observation(subjects[0].observation, subjects[i].observation);
        }
    /* For comparing one machine with another. */
    printf("digest of the pictures: %08x\n", digest);
    if (scene_count() >= USUAL_SCENES) {
        assert_int_equal(digest, PINNED_DIGEST);
        for (enum sim_path path = SIM_PATH_PRESORTED_UNTESTED; path < SIM_PATH_COUNT; path++)
            assert_true(sim_path_count(subjects[1].rig->device, path) > 0);
    }
    for (uint32_t i = 0; i < count; i++)
        close_subject(&subjects[i]);
}

TEST(the_first_releases_pictures_can_still_be_drawn)
{
    struct subject subject = open_subject(NULL, 1);
    sim_device_act_as_first_release(subject.rig->device);
    uint32_t digest = 0;
    for (uint32_t scene = 0; scene < USUAL_SCENES; scene++) {
        render(&subject, scene, false);
        digest = add_to_digest(digest, subject.rig);
    }
    assert_int_equal(digest, FIRST_RELEASE_DIGEST);
    close_subject(&subject);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_and_threads_agree_with_the_reference),
        cmocka_unit_test(the_first_releases_pictures_can_still_be_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
