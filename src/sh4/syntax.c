#include "sh4/syntax.h"

#include "sh4/instructions.h"
#include "support/array.h"

#include <ctype.h>
#include <strings.h>

/* The SH-4's mnemonics that x86 or AArch64 has too. */
static const char *const shared_mnemonics = "add addv and bsr bt cmp fabs fadd fcmp fdiv fmov fmul "
                                            "fneg fsqrt fsub jmp lds mov mul neg nop not "
                                            "or sets shld shll stc sub tst xor";

static const struct family {
    const char *name;
    enum sh4_bank bank;
    uint32_t count; /* 0 if the name takes no number */
} families[] = {
    { "r", SH4_R, 1 },       { "fr", SH4_FR, 1 },     { "dr", SH4_FR, 2 },
    { "fv", SH4_FR, 4 },     { "xf", SH4_XF, 1 },     { "xd", SH4_XF, 2 },
    { "t", SH4_T, 0 },       { "fpul", SH4_FPUL, 0 }, { "fpscr", SH4_FPSCR, 0 },
    { "mach", SH4_MACH, 0 }, { "macl", SH4_MACL, 0 }, { "pr", SH4_PR, 0 },
    { "gbr", SH4_GBR, 0 },
};

struct sh4_register sh4_register_named(struct sh4_span name)
{
    const char *digits = name.start;
    while (digits < name.end && isalpha((unsigned char)*digits))
        digits++;
    uint32_t number = 0;
    for (const char *next = digits; next < name.end && number < 16; next++)
        number = isdigit((unsigned char)*next) ? 10 * number + (uint32_t)(*next - '0') : 16;

    size_t length = (size_t)(digits - name.start);
    for (const struct family *f = families; f < families + COUNT_OF(families); f++) {
        if (strlen(f->name) != length || strncasecmp(f->name, name.start, length) != 0)
            continue;
        if (f->count ? digits < name.end && number + f->count <= 16 : digits == name.end)
            return (struct sh4_register){ f->bank, number, f->count ? f->count : 1 };
    }
    return (struct sh4_register){ SH4_NO_REGISTER, 0, 0 };
}

const char *sh4_bank_name(enum sh4_bank bank)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(families) && families[i].bank != bank)
        i++;
    return families[i].name;
}

/* With what an asm statement or a macro may put in a name. */
static const char *skip_name(const char *text)
{
    while (isalnum((unsigned char)*text) || (*text && strchr("_.$%=\\", *text)) ||
           (*text == '/' && isalpha((unsigned char)text[1])))
        text += text[0] == '\\' && text[1] == '@' ? 2 : 1;
    return text;
}

static const char *skip_blanks(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\r\n\f\v;");
        if (*text == '!' || *text == '#' || (text[0] == '/' && text[1] == '/'))
            text = strchrnul(text, '\n');
        else if (text[0] == '/' && text[1] == '*')
            text = strstr(text + 2, "*/") ? strstr(text + 2, "*/") + 2 : text + strlen(text);
        else
            return text;
    }
}

static const char *skip_operands(const char *text)
{
    for (bool quoted = false; *text && *text != '\n'; text++) {
        if (!quoted && (*text == ';' || *text == '!' || (text[0] == '/' && text[1] == '*')))
            break;
        if (quoted && text[0] == '\\' && text[1])
            text++;
        else
            quoted ^= *text == '"';
    }
    return text;
}

bool sh4_syntax_next(const char **text, struct sh4_line *line)
{
    const char *start = skip_blanks(*text), *end;
    while (*(end = skip_name(start)) == ':')
        start = skip_blanks(end + 1);
    *text = skip_operands(end);
    *line = (struct sh4_line){ { start, end }, { end, *text } };
    return *start;
}

bool sh4_syntax_next_register(struct sh4_span *text, struct sh4_register *named)
{
    while (text->start < text->end) {
        /* After these it is the host's register, an operand's name or a macro's parameter. */
        const char *start = text->start, *end = start + (strchr("%[\\.", *start) != NULL);
        while (end < text->end && (isalnum((unsigned char)*end) || *end == '_'))
            end++;
        text->start = end > start ? end : start + 1;
        *named = sh4_register_named((struct sh4_span){ start, end });
        if (named->bank)
            return true;
    }
    return false;
}

static bool only_sh4_has(struct sh4_line line)
{
    size_t length = (size_t)(line.mnemonic.end - line.mnemonic.start);
    char lower[16] = "";
    for (size_t i = 0; i < length && length < sizeof lower; i++)
        lower[i] = (char)tolower((unsigned char)line.mnemonic.start[i]);
    if (sh4_is_mnemonic(line.mnemonic.start, length) &&
        !sh4_span_is((struct sh4_span){ lower, lower + strlen(lower) }, shared_mnemonics))
        return true;

    for (const char *at = line.operands.start; at + 1 < line.operands.end; at++)
        if (*at == '@' && at > line.mnemonic.start &&
            (isspace((unsigned char)at[-1]) || at[-1] == ',') && strchr("rR%(-", at[1]))
            return true;
    for (struct sh4_register named; sh4_syntax_next_register(&line.operands, &named);)
        if (named.bank == SH4_FR || named.bank == SH4_XF || named.bank == SH4_FPUL)
            return true;
    return false;
}

static bool has_console_name(struct sh4_line line)
{
    const char *name = line.operands.start + strspn(line.operands.start, " \t");
    return sh4_span_is(line.mnemonic, ".global .globl .comm .weak") && *name == '_';
}

enum sh4_dialect sh4_syntax_dialect(const char *text, bool defines)
{
    bool may_be = false, for_host = defines && strstr(text, ".note.GNU-stack");
    const char *next = text;
    for (struct sh4_line line; sh4_syntax_next(&next, &line);) {
        if (*line.mnemonic.start == '.') {
            may_be |= defines ? has_console_name(line) || sh4_span_is(line.mnemonic, ".include")
                              : sh4_span_is(line.mnemonic, ".word .short");
        } else if (only_sh4_has(line)) {
            return SH4_DIALECT_SH4;
        } else {
            may_be |= !sh4_span_is(line.mnemonic, "nop") || defines;
        }
    }
    if (!may_be && !defines && strchr(text, '!') && !strpbrk(text, "#/\""))
        return SH4_DIALECT_SH4; /* a comment */
    return may_be && !for_host ? SH4_DIALECT_EITHER : SH4_DIALECT_HOST;
}
