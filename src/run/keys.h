/* The names that input scripts have for the keyboard's keys. */
#ifndef RUN_KEYS_H
#define RUN_KEYS_H

#include "support/phrase.h"

#include <stdbool.h>
#include <stdint.h>

/* A name such as "enter" or "KBD_KEY_F1", the character on the key, or its number, as in 0x2c. */
bool key_find(const char *word, uint8_t *key);

/* A word that key_find() turns back into the key. */
struct phrase key_name(uint8_t key);

#endif
