/*
 * The KOS program that the command's tests run. Over a blue background it draws a green backdrop
 * and a red 16x16 hero, who moves one pixel right each frame. Arguments are NAME=VALUE; tests find
 * lines by their `at:` comments.
 */
#include <kos.h>
#include <pvrsim/annotate.h>

#include <assert.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define SIDE 16
#define TEXTURE_BYTES (SIDE * SIDE * 2)
#define TARGET_SIDE 32

static char **arguments;

static const char *text(const char *name, const char *otherwise)
{
    for (char **argument = arguments; *argument; argument++)
        if (!strncmp(*argument, name, strlen(name)) && (*argument)[strlen(name)] == '=')
            return *argument + strlen(name) + 1;
    return otherwise;
}

static long number(const char *name, long otherwise)
{
    const char *value = text(name, NULL);
    return value ? strtol(value, NULL, 0) : otherwise;
}

static bool is(const char *name, const char *value)
{
    return !strcmp(text(name, ""), value);
}

static void send_square(float x, float y, float z, float side, uint32_t argb)
{
    for (int corner = 0; corner < 4; corner++) {
        float u = corner >= 2, v = corner % 2 == 0;
        pvr_vertex_t vertex = {
            .flags = corner == 3 ? PVR_CMD_VERTEX_EOL : PVR_CMD_VERTEX,
            .x = x + u * side,
            .y = y + v * side,
            .z = z,
            .u = u,
            .v = v,
            .argb = argb,
        };
        pvr_prim(&vertex, sizeof vertex);
    }
}

static pvr_poly_hdr_t plain_header(void)
{
    pvr_poly_cxt_t context;
    pvr_poly_hdr_t header;
    pvr_poly_cxt_col(&context, PVR_LIST_OP_POLY);
    pvr_poly_compile(&header, &context);
    return header;
}

static void draw_tile(float x)
{
    pvr_poly_hdr_t header = plain_header();
    pvr_prim(&header, sizeof header); /* at: tile */
    send_square(x, 400, 1, 8, (uint32_t)number("tiles", 0));
}

static void draw_target(pvr_ptr_t target)
{
    pvr_poly_hdr_t header = plain_header();
    pvr_wait_ready();
    pvr_scene_begin_rtt(target, TARGET_SIDE, TARGET_SIDE, TARGET_SIDE);
    pvr_list_begin(PVR_LIST_OP_POLY);
    pvr_prim(&header, sizeof header); /* at: stamp */
    send_square(8, 8, 1, 8, (uint32_t)number("stamp", 0xffffffff));
    pvr_list_finish();
    pvr_scene_finish();
}

static void draw_screen(pvr_ptr_t hero, long frame)
{
    pvr_poly_cxt_t context;
    pvr_poly_hdr_t plain = plain_header(), textured;
    pvr_poly_cxt_txr(&context, PVR_LIST_OP_POLY, PVR_TXRFMT_RGB565 | PVR_TXRFMT_NONTWIDDLED, SIDE,
                     SIDE, hero, PVR_FILTER_NONE);
    pvr_poly_compile(&textured, &context);

    pvr_wait_ready();
    pvr_scene_begin();
    pvr_list_begin(PVR_LIST_OP_POLY);
    pvr_prim(&plain, sizeof plain); /* at: backdrop */
    send_square(32, 32, 1, 128, 0xff00ff00);
    pvr_prim(&plain, sizeof plain); /* at: bystander */
    send_square(400, 300, 1, 64, 0xffffffff);
    if (text("tiles", NULL)) {
        draw_tile(10); /* at: left tile */
        draw_tile(30); /* at: right tile */
    }
    if (!is("hero", "absent")) {
        pvr_prim(&textured, sizeof textured); /* at: hero */
        send_square((float)(number("x", 64) + frame % 64), 64, 2, SIDE, 0xffffffff);
    }
    pvr_list_finish();
    pvr_scene_finish();
}

static pvr_ptr_t load_hero(void)
{
    static _Alignas(32) uint16_t texels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        texels[i] = (uint16_t)number("color", 0xf800);
    pvr_ptr_t hero = pvr_mem_malloc(TEXTURE_BYTES);
    if (!hero) {
        puts("no room for the hero");
        exit(9);
    }
    pvrsim_label(hero, text("label", "hero"));
    pvr_txr_load(texels, hero, TEXTURE_BYTES);
    return hero;
}

static const cont_state_t *pad(int port)
{
    maple_device_t *device = maple_enum_dev(port, 0);
    return device ? maple_dev_status(device) : NULL;
}

static void print_pads(long frame)
{
    for (int port = 0; port < 4; port++) {
        const cont_state_t *state = pad(port);
        if (state)
            printf("frame %ld port %d: %04x %d %d %d %d\n", frame, port + 1, state->buttons,
                   state->ltrig, state->rtrig, state->joyx, state->joyy);
    }
}

static void print_devices(void)
{
    const mouse_state_t *mouse = maple_dev_status(maple_enum_type(0, MAPLE_FUNC_MOUSE));
    const cont_state_t *gun = maple_dev_status(maple_enum_type(0, MAPLE_FUNC_LIGHTGUN));
    printf("key %d, mouse %d %d %u, gun %u\n",
           kbd_queue_pop(maple_enum_type(0, MAPLE_FUNC_KEYBOARD), true), mouse->dx, mouse->dy,
           (unsigned)mouse->buttons, (unsigned)gun->buttons);
}

static void print_file(const char *path)
{
    char line[64];
    FILE *file = fopen(path, "r");
    printf("read %s", file && fgets(line, sizeof line, file) ? line : "nothing\n");
    if (file)
        fclose(file);
}

static void make_mistake(pvr_ptr_t hero)
{
    if (is("mistake", "error"))
        pvr_mem_free((char *)hero + 32); /* at: error */
    if (is("mistake", "announced"))
        pvrsim_next_alloc_may_fail();
    if (is("mistake", "warning") || is("mistake", "announced"))
        pvr_mem_malloc(16 << 20); /* at: warning */
}

static void *crash(void *result)
{
    volatile int *volatile unmapped = (int *)16;
    *unmapped = 1; /* at: crash */
    return result;
}

/* The child goes on to end as `then` and `status` say. The parent does not ask how it went. */
static void fork_and_leave(void)
{
    int ends[2];
    if (pipe(ends) != 0 || fork() > 0) {
        if (is("fork", "wait"))
            wait(NULL);
        exit(0);
    }
    close(ends[1]);
    if (is("fork", "orphan") && read(ends[0], &(char){ 0 }, 1) != 0)
        exit(8);
}

static void write_file(const char *path)
{
    FILE *file = fopen(path, text("mode", "a"));
    if (!file || fputs("a line\n", file) < 0 || fclose(file) != 0)
        exit(8);
}

static void end_badly(pvr_ptr_t hero)
{
    volatile bool forever = true;
    pthread_t thread;
    if (is("then", "crash"))
        crash(NULL);
    if (is("then", "thread") && pthread_create(&thread, NULL, crash, NULL) == 0)
        pthread_join(thread, NULL);
    if (is("then", "error"))
        pvr_mem_free((char *)hero + 32); /* at: late error */
    if (is("then", "_exit"))
        _exit((int)number("status", 0));
    if (is("then", "kill"))
        raise(SIGKILL);
    assert(!is("then", "assert")); /* at: assert */
    if (is("then", "spin"))
        for (; forever;) /* at: spin */
            continue;
    if (is("then", "block"))
        for (; forever;)
            pause();
}

int main(int argc, char **argv)
{
    (void)argc;
    arguments = argv;
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (text("read", NULL))
        print_file(text("read", NULL));
    if (text("write", NULL))
        write_file(text("write", NULL));
    if (number("cable", 0))
        printf("cable %d\n", vid_check_cable());
    while (number("await", 0) && !(pad(0)->buttons & CONT_START))
        continue;

    pvr_init_defaults();
    vid_set_dithering(false);
    pvr_set_bg_color(0, 0, 1);
    pvr_ptr_t hero = load_hero();
    pvr_ptr_t target = number("targets", 0) ? pvr_mem_malloc(TARGET_SIDE * TARGET_SIDE * 2) : NULL;
    for (long i = number("blocks", 0); i > 0; i--)
        pvr_mem_malloc(32);
    for (long frame = 1; frame <= number("frames", 3); frame++) {
        if (number("pads", 0))
            print_pads(frame);
        if (number("devices", 0))
            print_devices();
        make_mistake(hero); /* at: mistake call */
        for (long i = 0; i < number("targets", 0); i++)
            draw_target(target);
        draw_screen(hero, frame);
        if (frame == number("announce", 0))
            printf("running as %d\n", (int)syscall(SYS_getpid));
    }
    if (text("system", NULL))
        printf("system %d\n", system(text("system", NULL)));
    if (text("fork", NULL))
        fork_and_leave();
    end_badly(hero);
    return (int)number("status", 0);
}
