/* The C that takes an asm statement's place: operands in, instructions, operands out. */
#ifndef SH4_STATEMENT_H
#define SH4_STATEMENT_H

#include "sh4/binding.h"

struct sh4_replacement {
    FILE *out;
    const struct sh4_statement *statement;
    const struct sh4_binding *binding;
    bool cxx;

    /* An expression may hold statements of its own. */
    void (*write_source)(void *user, FILE *out, struct sh4_span text);
    void *user;
};

/*
 * The statement is all of the object's section before `end`, which has been traced. The semicolon
 * is left to the source. False if memory runs out.
 */
bool sh4_statement_write(const struct sh4_replacement *replacement, const struct sh4_object *object,
                         uint32_t section, uint32_t end);

/*
 * One that makes the host's assembler give the message. Headers are full of statements that nothing
 * uses, and like the console's compiler we must let those be. `line` counts the text's lines
 * from 1.
 */
void sh4_statement_write_error(FILE *out, const struct sh4_statement *statement, uint32_t line,
                               const char *message);

#endif
