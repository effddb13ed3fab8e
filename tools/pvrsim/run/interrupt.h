/* Ctrl-C and its kin, turned into something that the main loop can wait for and finish after. */
#ifndef RUN_INTERRUPT_H
#define RUN_INTERRUPT_H

#include "support/failure.h"

#include <stdint.h>

/*
 * From here on SIGINT, SIGTERM and SIGHUP are only noted, and a closed pipe or a file size limit is
 * a failed write. With `debugging`, Ctrl-C is the debugger's and means nothing here.
 */
bool interrupt_catch(bool debugging, struct failure *failure);

/* The signal that came, or 0. */
int interrupt_signal(void);

/* Until `fd` is readable, a signal comes, a child ends or the time is up. */
void interrupt_wait(int fd, uint32_t timeout_ms);

/* For one that only ended a wait, after the verdict. */
void interrupt_forget(void);

/* Dies of the signal, if one came, which is how a shell's loop or make knows to stop as well. */
void interrupt_pass_on(void);

#endif
