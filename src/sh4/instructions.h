/* The SH-4's instructions: how each is encoded, and what it does, as C. */
#ifndef SH4_INSTRUCTIONS_H
#define SH4_INSTRUCTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum sh4_flag {
    SH4_BRANCH = 1 << 0,  /* to its displacement; `code` is the condition, or "" for always */
    SH4_JUMP = 1 << 1,    /* `code` is the address */
    SH4_DELAYED = 1 << 2, /* the next instruction runs first */
    SH4_CALL = 1 << 3,
    SH4_POOL = 1 << 4, /* its displacement leads to data near by */
};

struct sh4_instruction {
    const char *encoding; /* 16 bits, of which the letters are operands */
    const char *mnemonic;
    const char *code; /* in the words that instructions.c lists; NULL if it cannot run here */
    uint32_t flags;
};

/* NULL if no instruction has that encoding. */
const struct sh4_instruction *sh4_decode(uint16_t opcode);

/* The immediate value, or the displacement in bytes. */
int32_t sh4_immediate(const struct sh4_instruction *instruction, uint16_t opcode);

/* Where the displacement of a branch, or of a load from a pool, leads from `address`. */
uint32_t sh4_target(const struct sh4_instruction *instruction, uint16_t opcode, uint32_t address);

/* In any letter case, and with any ending after a dot or a slash. */
bool sh4_is_mnemonic(const char *word, size_t length);

#endif
