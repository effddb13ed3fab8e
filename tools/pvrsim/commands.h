/* The subcommands. Each gets its own name as argv[0] and returns the exit status. */
#ifndef PVRSIM_COMMANDS_H
#define PVRSIM_COMMANDS_H

#include "run/status.h"

int command_audit(int argc, char **argv);
int command_cc(int argc, char **argv); /* "c++" too */
int command_decode(int argc, char **argv);
int command_demo(int argc, char **argv);
int command_diff(int argc, char **argv);
int command_encode(int argc, char **argv);
int command_explain(int argc, char **argv);
int command_info(int argc, char **argv);
int command_make(int argc, char **argv);
int command_query(int argc, char **argv);
int command_replay(int argc, char **argv);
int command_run(int argc, char **argv);
int command_test(int argc, char **argv);
int command_view(int argc, char **argv);

/* Prints "pvrsim: " and the message to stderr, with no control character, and returns EXIT_USAGE.
 */
int command_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
