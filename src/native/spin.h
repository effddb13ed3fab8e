/*
 * Tells a loop that waits from one that works, by samples of the processor. A thread that keeps
 * coming back to the same registers and stack, with no call between, can only be waiting; so how
 * fast the host is decides when that is seen, and not what the program then does.
 */
#ifndef NATIVE_SPIN_H
#define NATIVE_SPIN_H

#include "native/processor.h"

#include <stdbool.h>

enum spin_verdict {
    SPIN_NONE,
    SPIN_UNSURE, /* another sample is wanted soon */
    SPIN_FOUND,
    SPIN_ENDLESS, /* a small loop that goes on and on, but is not proved to wait */
};

/*
 * `state` is NULL if the simulator was running. A `tick` is a regular sample, not one that was
 * wanted. `work` is the thread's processor time, here and when the sampler returns.
 */
enum spin_verdict spin_sample(const struct processor_state *state, bool tick, uint64_t work);
void spin_resume(uint64_t work);

/* Another spin is likely soon. */
enum spin_verdict spin_expect(void);

#endif
