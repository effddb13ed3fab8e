/* Frames on the device alone, from the first packet to a dithered RGB565 frame buffer. */
#include "llvmpipe.h"
#include "packets.h"
#include "rig.h"
#include "timing.h"

#include <stdio.h>

#define PIXELS (SCREEN_WIDTH * SCREEN_HEIGHT)

/* Above the rig's frame buffer and lists in both banks. */
#define TEXTURES 0x400000U

struct model {
    struct bench_scene scene;
    struct rig *rig;
    uint32_t *packets;
    size_t packet_bytes;
    uint32_t frames;
};

static struct model open_model(struct bench_scene scene, uint32_t threads)
{
    struct model model = { .scene = scene,
                           .rig = rig_open((struct rig_options){ .autosort = scene.autosort,
                                                                 .threads = threads }) };
    RIG_SET(model.rig, FB_W_CTRL, PVRSIM_PACK_RGB565 | 8);
    RIG_SET(model.rig, FB_W_LINESTRIDE, 2 * SCREEN_WIDTH / 8);
    uint8_t *texture = scene_texture_data(&scene);
    for (uint32_t i = 0; i < scene.texture_count; i++)
        memcpy(model.rig->vram + TEXTURES + i * scene_texture_bytes(&scene), texture,
               scene_texture_bytes(&scene));
    free(texture);
    for (uint32_t i = 0; i < 256; i++)
        rig_set(model.rig, PVRSIM_REG_PALETTE_RAM + 4 * i, scene.palette[i]);
    model.packets = scene_packets(&scene, TEXTURES, &model.packet_bytes);
    return model;
}

static void close_model(struct model *model)
{
    assert_string_equal(model->rig->faults, "");
    rig_close(model->rig);
    free(model->packets);
    scene_free(&model->scene);
}

static void draw_model(void *subject)
{
    struct model *model = subject;
    struct rig *rig = model->rig;
    model->frames++;
    for (uint32_t i = 0; model->scene.palette_changes && i < 256; i++)
        rig_set(rig, PVRSIM_REG_PALETTE_RAM + 4 * i,
                model->scene.palette[(i + model->frames) % 256]);
    if (model->scene.texture_changes)
        memset(rig->vram + TEXTURES, (uint8_t)model->frames, scene_texture_bytes(&model->scene));
    rig_begin(rig);
    /* The model keeps parameters in host memory, so a buffer larger than the rig's harms nothing.
     */
    RIG_SET(rig, TA_ISP_LIMIT, 0x600000);
    RIG_SET(rig, TA_LIST_INIT, 0x80000000);
    pvrsim_device_write_ta(rig->device, model->packets, model->packet_bytes);
    rig->open_list = (int32_t)PCW_LIST(model->packets[0]);
    rig_render(rig);
}

static void draw_peer(void *peer)
{
    llvmpipe_draw(peer);
}

/* Both must have drawn the same scene, within what dither and rounding explain. */
static void assert_pictures_alike(const struct model *model, const struct llvmpipe *peer)
{
    static uint32_t ours[PIXELS];
    pvrsim_surface surface = pvrsim_device_render_target(model->rig->device);
    assert_int_equal(pvrsim_device_read_surface(model->rig->device, &surface, ours), PVRSIM_OK);
    uint64_t difference = 0;
    for (uint32_t i = 0; i < PIXELS; i++)
        for (uint32_t shift = 0; shift < 24; shift += 8)
            difference += (uint64_t)abs((int32_t)(ours[i] >> shift & 255) -
                                        (int32_t)(llvmpipe_pixels(peer)[i] >> shift & 255));
    assert_in_range(difference / (3 * PIXELS), 0, 4);
}

static void compare_with_llvmpipe(const char *name, struct bench_scene scene, const char *goal)
{
    struct llvmpipe *peer = llvmpipe_create(&scene);
    struct model model = open_model(scene, 1);
    struct timed_job jobs[] = { { .run = draw_peer, .subject = peer },
                                { .run = draw_model, .subject = &model } };
    time_jobs(jobs, 2);
    assert_pictures_alike(&model, peer);
    print_ratio(name, jobs[0].cpu_ms, jobs[1].cpu_ms, goal);
    close_model(&model);
    llvmpipe_destroy(peer);
}

static void compare_models(const char *name, struct model first, struct model second,
                           const char *goal)
{
    struct timed_job jobs[] = { { .run = draw_model, .subject = &first },
                                { .run = draw_model, .subject = &second } };
    time_jobs(jobs, 2);
    if (second.rig->options.threads > 1)
        print_ratio(name, jobs[0].wall_ms, jobs[1].wall_ms, goal);
    else
        print_ratio(name, jobs[0].cpu_ms, jobs[1].cpu_ms, goal);
    close_model(&first);
    close_model(&second);
}

static void compare_scenes(const char *name, struct bench_scene changed, struct bench_scene plain,
                           const char *goal)
{
    compare_models(name, open_model(changed, 1), open_model(plain, 1), goal);
}

TEST(against_llvmpipe)
{
    print_heading("llvmpipe", "pvrsim");
    for (const struct named_scene *named = standard_scenes; named->name; named++)
        compare_with_llvmpipe(named->name, named->make(), named->goal);
}

TEST(threads)
{
    print_heading("one thread", "two threads");
    for (const struct named_scene *named = standard_scenes; named->name; named++)
        compare_models(named->name, open_model(named->make(), 1), open_model(named->make(), 2),
                       ">= 1.6");
}

TEST(cliffs)
{
    print_heading("changed", "plain");
    struct bench_scene scene = scene_sprites(2000, 1, 256);
    scene.autosort = true;
    compare_scenes("sprites, auto-sorted", scene, scene_sprites(2000, 1, 256), "");
    scene = scene_sprites(2000, 1, 256);
    scene.autosort = true;
    scene_tilt_sprites(&scene);
    struct bench_scene presorted = scene_sprites(2000, 1, 256);
    compare_scenes("sprites, auto-sorted and crossing", scene, presorted, "");
    scene = scene_sprites(2000, 1, 256);
    scene.palette_changes = true;
    compare_scenes("sprites, new palette each frame", scene, scene_sprites(2000, 1, 256), "");
    scene = scene_fill();
    scene.texture_changes = true;
    compare_scenes("fill, new texture each frame", scene, scene_fill(), "");
}

TEST(scaling)
{
    print_heading("ten times", "once");
    compare_scenes("sprites, 5,000 and 500", scene_sprites(5000, 1, 256),
                   scene_sprites(500, 1, 256), "<= 10");
    compare_scenes("mesh, 16,200 and 1,568 triangles", scene_mesh(90), scene_mesh(28), "<= 10");
    compare_scenes("sprites, 2,000 and 200 textures", scene_sprites(2000, 2000, 32),
                   scene_sprites(2000, 200, 32), "<= 10");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(against_llvmpipe),
        cmocka_unit_test(threads),
        cmocka_unit_test(cliffs),
        cmocka_unit_test(scaling),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
