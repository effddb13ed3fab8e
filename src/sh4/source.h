/* The assembly in preprocessed C or C++: its statements, and the variables that name a register. */
#ifndef SH4_SOURCE_H
#define SH4_SOURCE_H

#include "sh4/syntax.h"
#include "support/array.h"
#include "support/phrase.h"

#define SH4_MAX_OPERANDS 30U /* as in gcc; labels count too */

/* A stretch of the text that is to be written differently. */
struct sh4_edit {
    struct sh4_span text;
    struct sh4_place after; /* of the text that follows */
    char replacement[64];
    size_t statement; /* 1 plus the number of the statement that replaces it instead */
    bool is_cancelled;
};

/* register float x __asm__("fr4") */
struct sh4_pin {
    struct sh4_span variable;
    struct sh4_register place;
    uint32_t depth;
    size_t edits[2]; /* that remove the keyword and the register's name */
};

enum sh4_role {
    SH4_OUTPUT,
    SH4_INPUT,
    SH4_LABEL,
};

struct sh4_operand {
    enum sh4_role role;
    struct sh4_span name, constraint, expression;
    struct sh4_pin pin; /* its bank is SH4_NO_REGISTER if there is none */
};

struct sh4_statement {
    struct sh4_place place;
    size_t edit;
    bool in_function;
    bool is_extended; /* it has a colon, so % is special */
    char *text;
    ARRAY(uint32_t) lines; /* for each line of the text, its line in the source */
    ARRAY(struct sh4_operand) operands;
    ARRAY(struct sh4_span) clobbers;
};

struct sh4_source {
    ARRAY(struct sh4_edit) edits; /* in order; one may lie within a statement's operand */
    ARRAY(struct sh4_statement) statements;
};

/* The text ends with a zero, and must outlast the source. False if memory runs out. */
bool sh4_source_read(struct sh4_source *source, const char *text);
void sh4_source_release(struct sh4_source *source);

/* Leaves a statement as it was written, and the variables that it uses. */
void sh4_source_leave(struct sh4_source *source, const struct sh4_statement *statement);

/* The line of the source that holds a line of the statement's text, which counts from 1. */
uint32_t sh4_statement_line(const struct sh4_statement *statement, uint32_t line);

/* Without the brackets round all of it, and if `lvalue` without casts, which old gcc allowed. */
struct sh4_span sh4_expression_trim(struct sh4_span expression, bool lvalue);

#endif
