/* What the files of this folder share. */
#ifndef KOS_SYSTEM_PARTS_H
#define KOS_SYSTEM_PARTS_H

#include <stdint.h>

/* A function of the library that takes the place of the one with this symbol. */
#define EXPORTED_AS(symbol) __asm__(symbol) __attribute__((visibility("default")))
#define ALSO_EXPORTED_AS(symbol, other) __asm__(".globl " other "\n.set " other ", " symbol)

void bfont_reset(void);
void log_reset(void);
void matrix_reset(void);
void mounts_reset(void);
void pad_reset(void);
void random_reset(void);

/* A store of 2 or 4 bytes, which the checks see as `caller`'s own if it goes to VRAM. */
void store_checked(void *destination, uint32_t value, uint32_t size, const void *caller);

#endif
