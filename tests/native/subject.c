/*
 * The KallistiOS program that the host's tests run: subject BEHAVIOUR. One that ends badly prints
 * the line where it will.
 */
#include <kos.h>
#include <pvrsim/test.h>

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define AT_THIS_LINE(statement)   \
    do {                          \
        printf("%d\n", __LINE__); \
        fflush(stdout);           \
        statement;                \
    } while (0)

static volatile uint32_t *volatile nowhere;
static volatile bool pressed, always = true;

static void draw_frame(float red)
{
    pvr_set_bg_color(red, 0, 0);
    pvr_wait_ready();
    pvr_scene_begin();
    pvr_list_begin(PVR_LIST_OP_POLY);
    pvr_list_finish();
    pvr_scene_finish();
}

static void start(void)
{
    vid_set_mode(DM_320x240, PM_RGB565);
    pvr_init_defaults();
}

static int frames(void)
{
    start();
    for (int frame = 1; frame <= 5; frame++) {
        const cont_state_t *pad = maple_dev_status(maple_enum_type(0, MAPLE_FUNC_CONTROLLER));
        printf("frame %d buttons %u\n", frame, (unsigned)pad->buttons);
        draw_frame(1);
    }
    return 7;
}

static int crash(void)
{
    start();
    draw_frame(1);
    AT_THIS_LINE(*nowhere = 1); /* NOLINT(clang-analyzer-core.NullDereference) */
    return 0;
}

static int crash_in_kos(void)
{
    start();
    AT_THIS_LINE(pvr_txr_load_ex((const void *)64, pvr_mem_malloc(128), 8, 8, PVR_TXRLOAD_16BPP));
    return 0;
}

static int crash_in_libc(void)
{
    AT_THIS_LINE(abort());
    return 0;
}

static int crash_after_drawing(void)
{
    vram_s[0] = 0x07E0;
    AT_THIS_LINE(raise(SIGFPE));
    return 0;
}

static int recurse(void)
{
    volatile char frame[512] = { 0 };
    return always ? recurse() + frame[0] : 0;
}

static int panic(void)
{
    AT_THIS_LINE(assert_msg(!always, "the level is missing"));
    return 0;
}

static void on_press(uint8_t address, uint32_t buttons)
{
    (void)address, (void)buttons;
    pressed = true;
}

static int spin(void)
{
    cont_btn_callback(0, CONT_START, on_press);
    vram_s[0] = 0x001F;
    AT_THIS_LINE(while (!pressed) continue);
    return 5;
}

static int poll_pad(void)
{
    maple_device_t *pad = maple_enum_type(0, MAPLE_FUNC_CONTROLLER);
    unsigned polls = 0;
    while (!(((const cont_state_t *)maple_dev_status(pad))->buttons & CONT_A))
        polls++;
    printf("%u\n", polls);
    return 0;
}

static int compute(void)
{
    for (volatile uint64_t count = 0; always;)
        count = count + 1;
    return 0;
}

static int mistake(void)
{
    start();
    for (int frame = 0; frame < 3; frame++) {
        pvr_ptr_t block = pvr_mem_malloc(64);
        pvr_mem_free(block);
        AT_THIS_LINE(pvr_mem_free(block));
        draw_frame(0);
    }
    return 0;
}

static int memory(void)
{
    static const alignas(32) uint32_t row[8] = { 1, 2, 3, 4, 5, 6, 7, 8 };
    pvr_init_defaults();
    uint8_t *a = pvr_mem_malloc(131072);
    pvr_mem_free(pvr_mem_malloc(32768));
    for (int y = 0; y < 100; y++)
        sq_cpy(a + y * sizeof row, row, sizeof row);
    return 0;
}

static int addresses(void)
{
    start();
    volatile uint32_t *view64 = (volatile uint32_t *)PVR_RAM_INT_BASE;
    volatile uint32_t *view32 = (volatile uint32_t *)PVR_RAM_BASE;
    view64[0x700004 / 4] = 0x11111111;
    view32[0x380004 / 4] = 0x22222222;
    draw_frame(0);
    printf("%x %x %x", (unsigned)view32[0x780000 / 4], (unsigned)view64[0x700008 / 4],
           (unsigned)view64[0xF00004 / 4]);
    return 0;
}

static int console_addresses(void)
{
    *(volatile uint32_t *)0xA4700000U = 0x33333333;
    *(volatile uint32_t *)0xA5700000U = 0x44444444;
    *(volatile uint32_t *)0xE0000020U = 0x55555555;
    printf("%x %x %x", (unsigned)*(volatile uint32_t *)(PVR_RAM_INT_BASE + 0x700000),
           (unsigned)*(volatile uint32_t *)(PVR_RAM_BASE + 0x700000),
           (unsigned)*(volatile uint32_t *)(MEM_AREA_SQ_BASE + 0x20UL));
    return 0;
}

/* As test frameworks that give each test a process do. */
static int forks(void)
{
    start();
    volatile uint32_t *word = pvr_mem_malloc(32);
    *word = 42;
    draw_frame(0);
    if (fork() == 0) {
        pvrsim_test_reset();
        start();
        draw_frame(1);
        _exit(pvrsim_test_pixel(1, 1) == 0xFFFF0000 ? 0 : 1);
    }
    int status;
    wait(&status);
    draw_frame(0);
    printf("%d %u", status, (unsigned)*word);
    return 0;
}

static int starts_another(void)
{
    return WEXITSTATUS(system("\"$BUILD/tests/native/subject\" frames"));
}

static int closes_files(void)
{
    for (int file = STDERR_FILENO + 1; file < 16; file++)
        close(file);
    return tmpfile() ? addresses() : 1;
}

int main(int argc, char **argv)
{
#define BEHAVIOUR(name)                           \
    if (argc == 2 && strcmp(argv[1], #name) == 0) \
    return name()
    BEHAVIOUR(frames);
    BEHAVIOUR(crash);
    BEHAVIOUR(crash_in_kos);
    BEHAVIOUR(crash_in_libc);
    BEHAVIOUR(crash_after_drawing);
    BEHAVIOUR(recurse);
    BEHAVIOUR(panic);
    BEHAVIOUR(spin);
    BEHAVIOUR(poll_pad);
    BEHAVIOUR(compute);
    BEHAVIOUR(mistake);
    BEHAVIOUR(memory);
    BEHAVIOUR(addresses);
    BEHAVIOUR(console_addresses);
    BEHAVIOUR(forks);
    BEHAVIOUR(starts_another);
    BEHAVIOUR(closes_files);
    return 99;
}
