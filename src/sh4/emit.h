/* Writes a stretch of instructions as C, in the terms of pvrsim/sh4_code.h. */
#ifndef SH4_EMIT_H
#define SH4_EMIT_H

#include "sh4/object.h"

#include <stdio.h>

/*
 * A statement's operands are in registers that its text does not name. Those are local variables,
 * so that they disturb nothing that an earlier statement left for a later one. A bit for each.
 */
struct sh4_locals {
    uint16_t r, fr;
    uint16_t fr_second; /* the odd half of a local pair */
};

struct sh4_stretch {
    const struct sh4_section *section; /* traced */
    const char *image;                 /* the array in C that holds the section's bytes */
    uint32_t begin, end;

    /* A statement goes on at the label of `end`, or of one of the `exits` slots after that. */
    bool is_statement;
    uint32_t exits;
    struct sh4_locals locals;
};

/* What a stretch's code needs from the place that it is written in. */
struct sh4_needs {
    bool image, stack, memory;
};

struct sh4_needs sh4_emit_needs(const struct sh4_stretch *stretch);

/* The labels and variables, which must open a block. A label is __sh4_ and its offset. */
void sh4_emit_declarations(FILE *out, const struct sh4_stretch *stretch);

/*
 * A statement's code has no line breaks. Anything else is the body of a routine, whose parameter is
 * __sh4_pc, and says what line each instruction came from.
 */
void sh4_emit_code(FILE *out, const struct sh4_stretch *stretch);

/* An integer register as an lvalue. */
void sh4_emit_r(FILE *out, const struct sh4_locals *locals, uint32_t number);

/* In quotes, as both C and the assembler read them. */
void sh4_emit_string(FILE *out, const void *bytes, size_t size);

#endif
