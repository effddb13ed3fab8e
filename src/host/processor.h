/* What a signal interrupted. The host's only code for a particular processor is here. */
#ifndef HOST_PROCESSOR_H
#define HOST_PROCESSOR_H

#include <stdint.h>

struct processor_state {
    uintptr_t address; /* of the next instruction */
    uint64_t digest;   /* of the registers and the top of the stack, which a spin leaves alone */
};

/* `context` is a signal handler's third argument. */
struct processor_state processor_read(const void *context);

#endif
