/* newlib's generator, so that a program draws the numbers that it draws on a console. */
#include "parts.h"

int newlib_rand(void) EXPORTED_AS("rand");
void newlib_srand(unsigned int seed) EXPORTED_AS("srand");
long newlib_random(void) EXPORTED_AS("random");
void newlib_srandom(unsigned int seed) EXPORTED_AS("srandom");

static uint64_t state = 1;

void random_reset(void)
{
    state = 1;
}

static int32_t draw(void)
{
    state = state * 6364136223846793005U + 1;
    return (int32_t)(state >> 32 & 0x7FFFFFFF);
}

int newlib_rand(void)
{
    return draw();
}

long newlib_random(void)
{
    return draw();
}

void newlib_srand(unsigned int seed)
{
    state = seed;
}

void newlib_srandom(unsigned int seed)
{
    state = seed;
}
