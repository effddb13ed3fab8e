/* Gives an asm statement's operands their registers, as the console's compiler would. */
#ifndef SH4_BINDING_H
#define SH4_BINDING_H

#include "sh4/emit.h"
#include "sh4/source.h"

/* With the statement's number, the symbol that follows its last instruction. */
#define SH4_END_PREFIX "pvrsim_sh4_end_"

enum sh4_passing {
    SH4_BY_REGISTER,
    SH4_BY_ADDRESS,
    SH4_BY_CONSTANT,
    SH4_BY_LABEL,
};

struct sh4_bound {
    enum sh4_passing passing;
    struct sh4_register place; /* its count is 0 if nothing needs it, and 2 for a pair */
    uint32_t owner;            /* the operand whose register it has: itself, unless it is tied */
    bool is_read, is_named;
};

struct sh4_binding {
    struct sh4_bound operands[SH4_MAX_OPERANDS];
    struct sh4_locals locals;
    uint32_t exits; /* asm goto's labels */
};

enum sh4_dialect sh4_statement_dialect(const struct sh4_statement *statement);

/* False, saying why, if the console's compiler would refuse it or it cannot be done here. */
bool sh4_bind(const struct sh4_statement *statement, struct sh4_binding *binding,
              struct phrase *why);

/* The text for the assembler, line for line. Then the end, and a slot for each exit. */
void sh4_binding_write(FILE *out, const struct sh4_statement *statement,
                       const struct sh4_binding *binding, size_t number);

#endif
