/* What the command's suites share. Each test runs in a scratch folder that holds ./game. */
#ifndef TESTS_CLI_H
#define TESTS_CLI_H

#include "harness.h"
#include "shell.h"

#include "support/picture.h"

#include <stdio.h>

#define RED 0xffff0000U
#define GREEN 0xff00ff00U
#define BLUE 0xff0000ffU

int cli_enter(void **state);

#define CLI_TEST(name) cmocka_unit_test_setup_teardown(name, cli_enter, shell_leave_scratch)

/* The line of subject.c that has this `at:` comment. */
int line_of(const char *mark);

/* "subject.c:LINE" and what follows. It lasts until the next call. */
const char *place_of(const char *mark, const char *rest);

uint32_t pixel_of(const char *path, uint32_t x, uint32_t y);

/* The frame that a picture of subject.c shows, by where the hero stands. */
uint32_t frame_shown(const char *path);

/* One value of a JSON file, such as "findings.0.rule", as JSON. `#` gives an array's length. */
const char *json_at(const char *file, const char *path);

#define assert_report(path, json) assert_string_equal(json_at("r.json", path), json)
#define assert_report_number(path, value) \
    assert_int_equal(strtol(json_at("r.json", path), NULL, 10), value)

/* Skips the test, saying so, unless the command is installed. */
void require_command(const char *name);

#endif
