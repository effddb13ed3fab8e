/* What a signal interrupted. The host's only code for a particular processor is here. */
#ifndef HOST_PROCESSOR_H
#define HOST_PROCESSOR_H

#include <stdint.h>

struct processor_state {
    uintptr_t address; /* of the next instruction */
    uintptr_t stack;
    uint64_t digest; /* of the other registers */
};

/* `context` is a signal handler's third argument. */
struct processor_state processor_read(const void *context);

/* Of the registers and the top of the stack, both of which a spin leaves alone. */
uint64_t processor_digest_stack(const struct processor_state *state);

#endif
