/* Which call of the program's the simulator is serving, and from what line. */
#ifndef NATIVE_CALL_H
#define NATIVE_CALL_H

#include <stdbool.h>
#include <stdint.h>

struct native_call {
    bool outermost;
};

struct native_call native_call_enter(const char *name, const void *return_address);
void native_call_leave(const struct native_call *call);

/*
 * First in every public KOS function that reaches the machine: starts it if need be, and notes the
 * function and its caller for findings. Nested calls keep the outermost.
 */
#define NATIVE_CALL()                                         \
    const struct native_call native_this_call                 \
        __attribute__((cleanup(native_call_leave), unused)) = \
            native_call_enter(__func__, __builtin_return_address(0))

/* For a hook that runs just before a store. Neither syncs nor resumes: the store is to come. */
struct native_call native_hook_enter(const void *return_address);
void native_hook_leave(const struct native_call *call);

/* Runs a callback of the user's, whose own KOS calls are outermost ones again. */
void native_call_user(void (*callback)(void *argument), void *argument);

/* Has the driver's `resume` called when this call returns to the program. Safe in a handler. */
void native_ask_resume(void);

/* The running call's name, which is "" for a hook; NULL if there is none. */
const char *native_call_name(void);

/* Outermost calls so far, by any thread. */
uint64_t native_call_count(void);

/* Whether the program's own code is running, and not the simulator's. It starts nothing. */
bool native_in_program(void);

/* This thread is one of the program's. */
void native_adopt_thread(void);

/* The user's stack that is running now. */
uint32_t native_site(void);

#endif
