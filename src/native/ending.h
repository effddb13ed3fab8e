/* The ways a run ends. */
#ifndef NATIVE_ENDING_H
#define NATIVE_ENDING_H

#include "trace/record.h"

void ending_watch_exit(void);

/* Sends the last counts and the END, or says how it went if there is no link. */
void ending_send(const struct record_end *end);

/* The run is complete. The program's own exit handlers do not run, as at a console's power-off. */
_Noreturn void ending_stop(uint32_t site);

/* A line on stderr, in the form of a finding. */
void ending_print(uint32_t site, const char *severity, const char *message);

#endif
