/*
 * Turns SH-4 assembly into C. The SH-4's own assembler reads the text, with its macros, expressions
 * and rules; what it makes is decoded with the table of instructions.
 */
#ifndef SH4_TRANSLATE_H
#define SH4_TRANSLATE_H

#include "support/failure.h"

#include <stdint.h>
#include <stdio.h>

/* Both are the receiver's to free. */
struct sh4_assembled {
    uint8_t *object; /* NULL if the text was refused */
    size_t size;
    char *messages;
};

struct sh4_translator {
    /* Runs GNU as with --little --isa=sh4 --gstabs, in English. False if that cannot be done. */
    bool (*assemble)(void *user, const char *text, struct sh4_assembled *result,
                     struct failure *failure);
    void *user;
    FILE *out;      /* the C, which needs pvrsim/sh4_code.h and sh4_entry.h before it */
    FILE *messages; /* about the text, as a compiler would give them */
};

enum sh4_outcome {
    SH4_FOR_HOST, /* nothing in it is the SH-4's, and nothing was written */
    SH4_TRANSLATED,
    SH4_REFUSED, /* the messages say why */
    SH4_FAILED,  /* the failure says why */
};

/* A file of assembly, which starts with a line marker that names it. */
enum sh4_outcome sh4_translate_assembly(const struct sh4_translator *translator, const char *text,
                                        struct failure *failure);

/* Preprocessed C or C++, which stays preprocessed. */
enum sh4_outcome sh4_translate_source(const struct sh4_translator *translator, const char *text,
                                      bool cxx, struct failure *failure);

#endif
