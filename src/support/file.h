/* Whole files in, and outputs that appear complete or not at all. Messages name the path. */
#ifndef SUPPORT_FILE_H
#define SUPPORT_FILE_H

#include "support/failure.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* The bytes are followed by a zero that `size` does not count. The caller frees them. */
bool file_read(const char *path, size_t size_limit, uint8_t **bytes, size_t *size,
               struct failure *failure);

/* Devices and pipes are written in place; anything else replaces its path once it is complete. */
bool file_write(const char *path, const void *bytes, size_t size, struct failure *failure);

/* Both are false unless it is a regular file: a look into a pipe would use its bytes up. */
bool file_read_start(const char *path, char *text, size_t size); /* ended by a zero */
bool file_starts_with(const char *path, const char *magic);      /* of under 32 bytes */

/* Whether file_write() would replace something. */
bool file_holds_data(const char *path);

/* Like `mkdir -p`. */
bool file_make_folders(const char *path, struct failure *failure);

#endif
