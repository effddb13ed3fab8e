/* Converting a 1024x1024 texture, beside copying the bytes that the conversion writes. */
#include "harness.h"
#include "texel/image.h"
#include "texel/twiddle.h"
#include "timing.h"

#define SIDE 1024U
#define TEXELS (SIDE * SIDE)

struct buffers {
    uint8_t *from, *to;
    uint32_t bits; /* written for each texel */
    void (*convert)(void *buffers);
};

static void copy(void *subject)
{
    const struct buffers *buffers = subject;
    memcpy(buffers->to, buffers->from, TEXELS / 8 * buffers->bits);
}

static void twiddle(void *subject)
{
    const struct buffers *buffers = subject;
    texel_twiddle_image(buffers->to, buffers->from, SIDE / 8 * buffers->bits, SIDE, SIDE,
                        buffers->bits);
}

static void decode(void *subject)
{
    const struct buffers *buffers = subject;
    struct texel_image image = {
        .layout = { .format = TEXEL_RGB565, .log2_width = 10, .log2_height = 10 },
        .memory = buffers->from,
        .memory_size = 2 * TEXELS
    };
    texel_decode_level(&image, 0, SIDE, SIDE, (uint32_t *)buffers->to, SIDE);
}

static struct timing time_copy(void *buffers)
{
    return time_calls(copy, buffers);
}

static struct timing time_conversion(void *buffers)
{
    return time_calls(((struct buffers *)buffers)->convert, buffers);
}

static void compare(const char *name, void (*convert)(void *), uint32_t bits, const char *goal)
{
    struct buffers buffers = { aligned_alloc(64, 4 * TEXELS), aligned_alloc(64, 4 * TEXELS), bits,
                               convert };
    REQUIRE(buffers.from && buffers.to);
    uint64_t seed = 1;
    random_fill(&seed, buffers.from, 4 * TEXELS);
    struct timed_job jobs[] = { { .run = time_copy, .subject = &buffers },
                                { .run = time_conversion, .subject = &buffers } };
    time_jobs(jobs, 2);
    print_ratio(name, jobs[0].quickest.cpu_ms, jobs[1].quickest.cpu_ms, goal);
    free(buffers.from);
    free(buffers.to);
}

int main(void)
{
    print_heading("memcpy", "pvrsim");
    compare("twiddle 8 bpp", twiddle, 8, ">= 0.7");
    compare("twiddle 16 bpp", twiddle, 16, ">= 0.7");
    compare("decode twiddled RGB565", decode, 32, ">= 0.3");
    return 0;
}
