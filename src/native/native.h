/*
 * The one machine of this process, as the KOS layer sees it. It starts before main, or on first
 * use, and takes its options from the environment that `pvrsim run` sets.
 */
#ifndef NATIVE_NATIVE_H
#define NATIVE_NATIVE_H

#include "machine/machine.h"
#include "native/call.h"
#include "run/options.h"

/* The KOS layer's part in what this one starts. */
struct native_driver {
    void (*reset)(void);  /* a test wants the state of a fresh process */
    void (*flush)(void);  /* the run ends or waits, or a test looks: present what is pending */
    void (*forked)(void); /* in the child, which has only this thread */
    void (*input)(void);  /* after each frame, and when input changes between frames */
    void (*resume)(void); /* see native_ask_resume() */
    void (*polled)(uint32_t address); /* the program has read a register by its address */

    /* Whether a descriptor's file was made for a console, and not by the program on this host. */
    bool (*is_asset)(int file);

    /* The program spins: lets others run. False if nothing but input can end the spin. */
    bool (*spin)(void);
};

/* Once, before the program runs. */
void native_set_driver(const struct native_driver *driver);

const struct run_options *native_options(void);

/* Use it inside a NATIVE_CALL(). */
struct machine *native_machine(void);

/* machine_event(), from inside a call or not. */
void native_event(const struct event *event);

/* Whether the program has announced, since the last call, that an allocation may fail. */
bool native_take_may_fail(void);

/* Ends a frame. It may wait for the window, and does not return if the run is complete. */
void native_present(void);

/* Counts as a native_poll(). */
const struct input *native_input(void);

/* For the devices to write. */
struct feedback *native_feedback(void);

/* Whether the program includes <pvrsim/test.h>. */
bool native_program_is_test(void);

/* Whether the run is on its way out, when nothing more of the program's may be started. */
bool native_is_ending(void);

/* Where a console would assert or panic: prints the message and ends the run as a crash. */
_Noreturn void native_panic(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
