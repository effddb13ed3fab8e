/* The exit statuses of pvrsim's commands. */
#ifndef RUN_STATUS_H
#define RUN_STATUS_H

enum exit_status {
    EXIT_PASSED = 0,
    EXIT_FAILED = 1,  /* an error-level finding, a picture that differs, or a run that fell short */
    EXIT_USAGE = 2,   /* bad usage, an unreadable input or an unwritable output */
    EXIT_CRASHED = 3, /* the program crashed, hung or exited non-zero */
};

#endif
