/* What a signal interrupted. The host's only code for a particular processor is here. */
#ifndef NATIVE_PROCESSOR_H
#define NATIVE_PROCESSOR_H

#include <stdint.h>

struct processor_state {
    uintptr_t address; /* of the next instruction */
    uintptr_t stack;
    uint64_t digest; /* of the other registers */
};

/* `context` is a signal handler's third argument. */
struct processor_state processor_read(const void *context);

/* Makes the interrupted code go on from another address. */
void processor_jump(void *context, uintptr_t address);

/* An instruction's length is a multiple of this. */
#ifdef __aarch64__
#define PROCESSOR_INSTRUCTION_UNIT 4
#else
#define PROCESSOR_INSTRUCTION_UNIT 1
#endif

/* DWARF's numbers: of the stack pointer, and as bits, of the registers that a call preserves. */
#if defined(__x86_64__)
#define PROCESSOR_STACK_REGISTER 7U
#define PROCESSOR_KEPT_REGISTERS 0xF048U
#elif defined(__i386__)
#define PROCESSOR_STACK_REGISTER 4U
#define PROCESSOR_KEPT_REGISTERS 0xE8U
#else
#define PROCESSOR_STACK_REGISTER 31U
#define PROCESSOR_KEPT_REGISTERS 0x3FF80000U
#endif

/* Of the registers and the stack, which a spin leaves alone. A loop may count in any frame. */
uint64_t processor_digest_stack(const struct processor_state *state);

#endif
