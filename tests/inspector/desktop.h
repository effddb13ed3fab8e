/* The real window on a private Xvfb, worked with xdotool. Every wait gives up in the end. */
#ifndef TESTS_INSPECTOR_DESKTOP_H
#define TESTS_INSPECTOR_DESKTOP_H

#include "transcript.h"

bool desktop_available(void);

/* Sets DISPLAY. False if the server does not start. */
bool desktop_start(void);
void desktop_stop(void);

/* Runs `pvrsim ARGUMENTS`, with its output in output.txt, and gives its window the keyboard. */
void desktop_launch(const char *arguments);

/* Presses Ctrl+Q and returns the exit status. */
int desktop_quit(void);

/* A cmocka teardown: ends the program if a test left it running. */
int desktop_clear(void **state);

/* Patterns are those of transcript_find(). */
struct item await(const char *pattern);
void await_gone(const char *pattern);

/* Until the shell command succeeds. */
void await_shell(const char *command);

void press(const char *keys);
void click(const char *pattern);

/* Moves to the middle of a cell of a picture that is `columns` wide, and runs more of xdotool. */
void point_at(const char *picture, uint32_t columns, uint32_t x, uint32_t y, const char *then);

#endif
