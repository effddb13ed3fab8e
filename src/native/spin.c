#include "native/spin.h"

#include "machine/clock.h"
#include "native/call.h"
#include "native/debug_info.h"
#include "support/array.h"

#define REPEATS 4U
#define LEAST_WORK (30 * MICROSECOND) /* between samples, to be sure that the loop went round */
#define EXPECTED_SAMPLES 200U

/*
 * A loop that counts its turns never repeats a state. One that is this small and goes on this long
 * would keep a console busy for a minute if it were work, so it is taken to be waiting too.
 */
#define LOOP_BYTES 256U
#define ENDLESS_WORK (2 * SECOND)

static _Thread_local struct {
    uint64_t calls, resumed;
    uint32_t ticks;    /* since the last call */
    uint32_t expected; /* samples still wanted, whatever they show */
    struct processor_state samples[48];
    uint32_t count;

    uintptr_t loop, waiting_loop;
    uint64_t loop_entered;
} thread;

static bool in_loop(uintptr_t address, uintptr_t loop)
{
    return address - loop + LOOP_BYTES < 2 * LOOP_BYTES;
}

static bool is_endless(uintptr_t address, uint64_t work)
{
    if (!debug_info_in_executable(address))
        return false;
    if (!in_loop(address, thread.loop)) {
        thread.loop = address;
        thread.loop_entered = work;
    }
    if (work - thread.loop_entered >= ENDLESS_WORK)
        thread.waiting_loop = thread.loop;
    return in_loop(address, thread.waiting_loop);
}

static bool is_repeated(struct processor_state state)
{
    state.digest = processor_digest_stack(&state);
    uint32_t seen = 1;
    for (uint32_t i = 0; i < thread.count; i++)
        seen +=
            thread.samples[i].address == state.address && thread.samples[i].digest == state.digest;
    thread.samples[thread.count++] = state;
    return seen >= REPEATS;
}

enum spin_verdict spin_sample(const struct processor_state *state, bool tick, uint64_t work)
{
    bool worked = work - thread.resumed >= LEAST_WORK;
    if (thread.expected)
        thread.expected = worked ? thread.expected - 1 : thread.expected / 2;
    if (!state || thread.calls != native_call_count()) {
        thread.calls = native_call_count();
        thread.ticks = thread.count = 0;
        thread.loop = 0;
        return thread.expected ? SPIN_UNSURE : SPIN_NONE;
    }

    /* Work is sampled less and less often, the longer it goes on. */
    thread.ticks += tick;
    if (tick && (!(thread.ticks & (thread.ticks - 1)) || thread.ticks % 32 == 0))
        thread.count = 0;
    if (!worked)
        return tick || thread.expected ? SPIN_UNSURE : SPIN_NONE;
    if (thread.count < COUNT_OF(thread.samples) && is_repeated(*state))
        return SPIN_FOUND;
    if (is_endless(state->address, work))
        return SPIN_ENDLESS;
    return thread.count < COUNT_OF(thread.samples) ? SPIN_UNSURE : SPIN_NONE;
}

void spin_resume(uint64_t work)
{
    thread.resumed = work;
}

enum spin_verdict spin_expect(void)
{
    thread.expected = EXPECTED_SAMPLES;
    return SPIN_UNSURE;
}
