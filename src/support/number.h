/* Numbers as users type them. Blanks around one are ignored, and none outside its range passes. */
#ifndef SUPPORT_NUMBER_H
#define SUPPORT_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

/* A whole number, decimal or 0x hexadecimal, at the start of the text, which moves past it. */
bool number_read(const char **text, int64_t low, int64_t high, int64_t *number);

/* These take all of the text. */
bool number_parse(const char *text, int64_t low, int64_t high, int64_t *number);
bool number_parse_real(const char *text, double low, double high, double *number);

/* Such as 65536, 512K or 1.5MB; at least one byte. */
bool number_parse_bytes(const char *text, uint32_t *bytes);

#endif
