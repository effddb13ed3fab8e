/* What can be told from the text of some assembly, before an assembler sees it. */
#ifndef SH4_SYNTAX_H
#define SH4_SYNTAX_H

#include "sh4/lexer.h"

enum sh4_bank {
    SH4_NO_REGISTER,
    SH4_R,
    SH4_FR,
    SH4_XF,
    SH4_T,
    SH4_FPUL,
    SH4_FPSCR,
    SH4_MACH,
    SH4_MACL,
    SH4_PR,
    SH4_GBR,
};

/* dr4 is two floats from fr4, and fv4 is four. */
struct sh4_register {
    enum sh4_bank bank;
    uint32_t number, count;
};

/* In any letter case. */
struct sh4_register sh4_register_named(struct sh4_span name);

/* Of a register that has no number. */
const char *sh4_bank_name(enum sh4_bank bank);

/* An instruction, directive or use of a macro, without its labels or its comment. */
struct sh4_line {
    struct sh4_span mnemonic, operands;
};

/* Moves along the text, which ends with a zero. False at the end. */
bool sh4_syntax_next(const char **text, struct sh4_line *line);

/* Moves to the next register that the text names. False if there is none. */
bool sh4_syntax_next_register(struct sh4_span *text, struct sh4_register *named);

enum sh4_dialect {
    SH4_DIALECT_HOST,
    SH4_DIALECT_EITHER, /* it is the SH-4's if that assembler takes it */
    SH4_DIALECT_SH4,
};

/* `defines` says that the text stands outside any function, where data alone may be the SH-4's. */
enum sh4_dialect sh4_syntax_dialect(const char *text, bool defines);

#endif
