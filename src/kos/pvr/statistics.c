#include "kos/pvr/statistics.h"

#include "kos/pvr/driver.h"
#include "kos/thread/wait.h"
#include "native/native.h"

#define NOT_MEASURED UINT64_MAX
#define POLL_NS 10000U

static pvr_stats_t figures;
static uint64_t first_blank, scene_ns, flip_ns;

void statistics_reset(void)
{
    figures = (pvr_stats_t){
        .frame_last_time = NOT_MEASURED,
        .reg_last_time = NOT_MEASURED,
        .rnd_last_time = NOT_MEASURED,
        .buf_last_time = NOT_MEASURED,
        .enabled_list_mask = driver()->layout.lists,
    };
    first_blank = machine_blank_count(native_machine());
    scene_ns = flip_ns = thread_now();
}

void statistics_scene_begun(void)
{
    scene_ns = thread_now();
}

void statistics_scene_sent(uint32_t vertex_bytes)
{
    figures.reg_last_time = thread_now() - scene_ns;
    if (driver()->buffering)
        figures.buf_last_time = figures.reg_last_time;
    figures.rnd_last_time = 0;
    figures.vtx_buffer_used = vertex_bytes;
    if (vertex_bytes > figures.vtx_buffer_used_max)
        figures.vtx_buffer_used_max = vertex_bytes;
}

void statistics_flip(uint64_t blank_ns)
{
    figures.frame_last_time = blank_ns - flip_ns;
    figures.frame_count++;
    flip_ns = blank_ns;
}

static size_t refreshes(void)
{
    return machine_blank_count(native_machine()) - first_blank;
}

int pvr_get_stats(pvr_stats_t *stats)
{
    NATIVE_CALL();
    if (!driver()->running || !stats)
        return -1;
    *stats = figures;
    stats->vbl_count = refreshes();
    stats->frame_rate = (float)(1e9 / (double)figures.frame_last_time);
    return 0;
}

int pvr_get_vbl_count(void)
{
    NATIVE_CALL();
    /* Programs spin on this count. */
    thread_spend(POLL_NS);
    return driver()->running ? (int)refreshes() : 0;
}
