/* Numbers the places in the user's source, and announces each in the stream when first met. */
#ifndef NATIVE_SITE_H
#define NATIVE_SITE_H

#include <stdint.h>

/* Forgets the numbers, as the stream does at a BEGIN. */
void site_reset(void);

/* The user's frames, from the one that this running call returns to and outwards. */
uint32_t site_on_stack(uintptr_t return_address);

/* In a signal handler: the user's frames in the code that was interrupted. */
uint32_t site_interrupted(void);

#endif
