#include "native/processor.h"

#include "native/stack.h"

#include <signal.h>
#include <stddef.h>
#include <ucontext.h>

#ifdef __x86_64__
#define RED_ZONE_BYTES 128U
#else
#define RED_ZONE_BYTES 0U
#endif
#define LEAST_STACK_BYTES 256U
#define MOST_STACK_BYTES (64U << 10) /* all of a stack of KOS's */

typedef uint32_t __attribute__((may_alias)) word;

__attribute__((no_sanitize_address)) static uint64_t mix(uint64_t digest, const void *bytes,
                                                         size_t size)
{
    for (size_t i = 0; i < size / sizeof(word); i++)
        digest = (digest ^ ((const volatile word *)bytes)[i]) * 0x100000001B3U;
    return digest;
}

struct processor_state processor_read(const void *context)
{
    const mcontext_t *machine = &((const ucontext_t *)context)->uc_mcontext;
#if defined(__x86_64__)
    uintptr_t address = (uintptr_t)machine->gregs[REG_RIP];
    uintptr_t stack = (uintptr_t)machine->gregs[REG_RSP];
    uint64_t digest = mix(0, machine->gregs, REG_RIP * sizeof machine->gregs[0]);
    if (machine->fpregs)
        digest = mix(digest, machine->fpregs->_xmm, sizeof machine->fpregs->_xmm);
#elif defined(__i386__)
    uintptr_t address = (uintptr_t)machine->gregs[REG_EIP];
    uintptr_t stack = (uintptr_t)machine->gregs[REG_ESP];
    uint64_t digest = mix(0, machine->gregs, (REG_EAX + 1) * sizeof machine->gregs[0]);
    const struct _fpstate *floats = (const void *)machine->fpregs;
    if (floats)
        digest = mix(digest, floats->_xmm, sizeof floats->_xmm);
#elif defined(__aarch64__)
    uintptr_t address = machine->pc, stack = machine->sp;
    uint64_t digest = mix(0, machine->regs, sizeof machine->regs);
    digest = mix(digest, machine->__reserved, sizeof(struct fpsimd_context));
#else
#error "pvrsim runs on x86-64 and AArch64"
#endif
    return (struct processor_state){ address, stack, digest };
}

void processor_jump(void *context, uintptr_t address)
{
    mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
#if defined(__x86_64__)
    machine->gregs[REG_RIP] = (greg_t)address;
#elif defined(__i386__)
    machine->gregs[REG_EIP] = (greg_t)address;
#else
    machine->pc = address;
#endif
}

uint64_t processor_digest_stack(const struct processor_state *state)
{
    size_t depth = stack_depth(state->stack);
    depth = depth < LEAST_STACK_BYTES  ? LEAST_STACK_BYTES
            : depth > MOST_STACK_BYTES ? MOST_STACK_BYTES
                                       : depth;
    return mix(state->digest, (const char *)state->stack - RED_ZONE_BYTES, RED_ZONE_BYTES + depth);
}
