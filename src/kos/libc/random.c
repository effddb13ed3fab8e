/*
 * newlib's generators, so that a program draws the numbers that it draws on a console; and in place
 * of true randomness, numbers that are the same in every run.
 */
#include "kos/libc/random.h"

#include "kos/export.h"

#include <stdlib.h>

int newlib_rand(void) EXPORTED_AS("rand");
void newlib_srand(unsigned int seed) EXPORTED_AS("srand");
long newlib_random(void) EXPORTED_AS("random");
void newlib_srandom(unsigned int seed) EXPORTED_AS("srandom");
int newlib_rand_r(unsigned int *seed) EXPORTED_AS("rand_r");
uint32_t repeatable_word(void) EXPORTED_AS("arc4random");
uint32_t repeatable_below(uint32_t limit) EXPORTED_AS("arc4random_uniform");
void repeatable_bytes(void *bytes, size_t size) EXPORTED_AS("arc4random_buf");
int repeatable_entropy(void *bytes, size_t size) EXPORTED_AS("getentropy");
ssize_t repeatable_getrandom(void *bytes, size_t size, unsigned int flags) EXPORTED_AS("getrandom");

/* std::random_device's operator(). */
ALSO_EXPORTED_AS("arc4random", "_ZNSt13random_device9_M_getvalEv");

static uint64_t rand_state, entropy_state;

__attribute__((constructor(101))) void random_reset(void)
{
    rand_state = 1;
    entropy_state = 0x5EED;
    seed48((unsigned short[]){ 0x330E, 0xABCD, 0x1234 });
}

static uint32_t draw(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1;
    return (uint32_t)(*state >> 32);
}

int newlib_rand(void)
{
    return (int)(draw(&rand_state) & INT32_MAX);
}

long newlib_random(void)
{
    return newlib_rand();
}

void newlib_srand(unsigned int seed)
{
    rand_state = seed;
}

void newlib_srandom(unsigned int seed)
{
    rand_state = seed;
}

/* Park and Miller's. */
int newlib_rand_r(unsigned int *seed)
{
    int64_t next = (*seed ? (int32_t)*seed : 0x12345987) * INT64_C(16807) % INT32_MAX;
    *seed = (unsigned int)(next < 0 ? next + INT32_MAX : next);
    return (int)*seed;
}

uint32_t repeatable_word(void)
{
    return draw(&entropy_state);
}

uint32_t repeatable_below(uint32_t limit)
{
    return (uint32_t)((uint64_t)repeatable_word() * limit >> 32);
}

void repeatable_bytes(void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)(repeatable_word() >> 24);
}

int repeatable_entropy(void *bytes, size_t size)
{
    repeatable_bytes(bytes, size);
    return 0;
}

ssize_t repeatable_getrandom(void *bytes, size_t size, unsigned int flags)
{
    (void)flags;
    repeatable_bytes(bytes, size);
    return (ssize_t)size;
}
