/*
 * A KOS program that draws one of the standard scenes with a pvr_prim() for each vertex, and prints
 * its least CPU time for a frame and its peak memory. With no argument it only draws an empty
 * frame.
 */
#include "packets.h"

#include <kos.h>
#include <math.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#define FRAMES 30U

/* The C library's clock is virtual in a KOS program. */
static double cpu_ms(void)
{
    struct timespec time;
    syscall(SYS_clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static double time_frames(const struct bench_scene *scene)
{
    pvr_ptr_t texture = pvr_mem_malloc(scene_texture_bytes(scene));
    uint8_t *data = scene_texture_data(scene);
    pvr_txr_load(data, texture, scene_texture_bytes(scene));
    free(data);
    pvr_set_pal_format(PVR_PAL_ARGB8888);
    for (uint32_t i = 0; i < 256; i++)
        pvr_set_pal_entry(i, scene->palette[i]);
    size_t bytes;
    uint32_t *packets = scene_packets(scene, (uintptr_t)texture & 0x7FFFFF, &bytes);

    double least = INFINITY;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        double start = cpu_ms();
        pvr_wait_ready();
        pvr_scene_begin();
        pvr_list_begin(scene->blended ? PVR_LIST_TR_POLY : PVR_LIST_OP_POLY);
        for (size_t word = 0; word < bytes / 4; word += 8)
            pvr_prim(packets + word, 32);
        pvr_list_finish();
        pvr_scene_finish();
        least = fmin(least, cpu_ms() - start);
    }
    pvr_wait_ready();
    pvr_wait_render_done();
    pvr_mem_free(texture);
    free(packets);
    return least;
}

int main(int argc, char **argv)
{
    pvr_init(&(pvr_init_params_t){ .opb_sizes = { PVR_BINSIZE_16, 0, PVR_BINSIZE_16 },
                                   .vertex_buf_size = 1280 * 1024,
                                   .autosort_disabled = 1,
                                   .opb_overflow_count = 4 });
    if (argc < 2) {
        pvr_scene_begin();
        pvr_scene_finish();
        return 0;
    }
    struct bench_scene scene = standard_scenes[strtoul(argv[1], NULL, 10)].make();
    double least = time_frames(&scene);
    scene_free(&scene);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%f %ld\n", least, usage.ru_maxrss);
    return 0;
}
