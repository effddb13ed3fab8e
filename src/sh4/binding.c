#include "sh4/binding.h"

#include <ctype.h>

#define CANNOT_BIND(why, ...) (*(why) = phrase_format(__VA_ARGS__), false)

/* Where a constraint allows several, the first of these is taken. */
static const struct letter {
    const char *letters;
    enum sh4_passing passing;
    struct sh4_register place; /* any of the bank, if its count is 0 */
} letters[] = {
    { "rgkupX", SH4_BY_REGISTER, { SH4_R, 0, 0 } },
    { "fd", SH4_BY_REGISTER, { SH4_FR, 0, 0 } },
    { "z", SH4_BY_REGISTER, { SH4_R, 0, 1 } },
    { "w", SH4_BY_REGISTER, { SH4_FR, 0, 1 } },
    { "y", SH4_BY_REGISTER, { SH4_FPUL, 0, 1 } },
    { "t", SH4_BY_REGISTER, { SH4_T, 0, 1 } },
    { "x", SH4_BY_REGISTER, { SH4_MACL, 0, 1 } },
    { "l", SH4_BY_REGISTER, { SH4_PR, 0, 1 } },
    { "c", SH4_BY_REGISTER, { SH4_FPSCR, 0, 1 } },
    { "moVQS<>", SH4_BY_ADDRESS, { SH4_R, 0, 0 } },
    { "insCIJKMNPZ", SH4_BY_CONSTANT, { SH4_NO_REGISTER, 0, 0 } },
};

/* A % in the text, with what follows it. */
struct escape {
    char modifier; /* or, with no operand, the character after the % */
    bool has_operand;
    uint32_t operand; /* too large, if there is no such */
    struct sh4_span text;
};

/* Walks the text's escapes, and knows the instruction that each is in. */
struct walk {
    const struct sh4_statement *statement;
    const char *next, *lines;
    struct sh4_line line;
};

static bool span_has(struct sh4_span span, const char *characters)
{
    for (; span.start < span.end; span.start++)
        if (strchr(characters, *span.start))
            return true;
    return false;
}

/* At a number or a [name]. */
static uint32_t read_reference(const struct sh4_statement *statement, const char **text)
{
    uint32_t number = 0;
    if (**text != '[') {
        for (; isdigit((unsigned char)**text); ++*text)
            number = number < SH4_MAX_OPERANDS ? 10 * number + (uint32_t)(**text - '0') : number;
        return number;
    }
    struct sh4_span name = { *text + 1, strchrnul(*text, ']') };
    *text = name.end + (*name.end == ']');
    while (number < statement->operands.count &&
           !sh4_span_equals(statement->operands.items[number].name, name))
        number++;
    return number;
}

static struct walk walk_start(const struct sh4_statement *statement)
{
    struct walk walk = { statement, statement->text, statement->text, { { 0 }, { 0 } } };
    sh4_syntax_next(&walk.lines, &walk.line);
    return walk;
}

static bool walk_next(struct walk *walk, struct escape *escape)
{
    const char *start = walk->statement->is_extended ? strchr(walk->next, '%') : NULL;
    if (!start)
        return false;
    while (start >= walk->line.operands.end && sh4_syntax_next(&walk->lines, &walk->line))
        ;
    const char *text = start + 1;
    *escape = (struct escape){ 0 };
    if (*text && *text != '[' && !isdigit((unsigned char)*text))
        escape->modifier = *text++;
    escape->has_operand = (!escape->modifier || isalpha((unsigned char)escape->modifier)) &&
                          (*text == '[' || isdigit((unsigned char)*text));
    if (escape->has_operand)
        escape->operand = read_reference(walk->statement, &text);
    escape->text = (struct sh4_span){ start, walk->next = text };
    return true;
}

static bool is_in_line(const struct walk *walk, const struct escape *escape)
{
    return escape->text.start >= walk->line.operands.start &&
           escape->text.start < walk->line.operands.end;
}

/* Only the compiler knows that an operand is a double, but the instruction shows it too. */
static bool wants_pair(struct sh4_line line)
{
    for (struct sh4_register named; sh4_syntax_next_register(&line.operands, &named);)
        if (named.count == 2)
            return true;
    return sh4_span_is(line.mnemonic, "fmov.d fcnvds fcnvsd fsca FMOV.D FCNVDS FCNVSD FSCA");
}

/* A plain number, which the assembler can be given. Its suffix is left off. */
static bool read_literal(struct sh4_span expression, bool *negative, struct sh4_span *digits)
{
    expression = sh4_expression_trim(expression, false);
    *negative = *expression.start == '-';
    struct sh4_lexer lexer = sh4_lexer_start(expression.start + *negative);
    struct sh4_token number = sh4_lexer_next(&lexer);
    *digits = number.text;
    while (number.kind == SH4_NUMBER && strchr("uUlL", digits->end[-1]))
        digits->end--;
    return number.kind == SH4_NUMBER && number.text.end == expression.end;
}

/* Whether a minus sign comes before some bracket. */
static bool negates_bracket(struct sh4_span text)
{
    for (; text.start < text.end; text.start++)
        if (*text.start == '-' && text.start[1 + strspn(text.start + 1, " \t")] == '(')
            return true;
    return false;
}

/* The compiler adds a constant to whatever the assembler made of the rest. */
static bool is_added(const struct walk *walk, const struct escape *escape)
{
    const char *before = escape->text.start, *after = escape->text.end;
    while (before > walk->line.operands.start && isspace((unsigned char)before[-1]))
        before--;
    after += strspn(after, " \t");
    bool multiplied = span_has(walk->line.operands, "*/<>&|^~") ||
                      negates_bracket((struct sh4_span){ walk->line.operands.start, before });
    bool is_data = sh4_span_is(walk->line.mnemonic, ".long .int .4byte");
    return !multiplied && (is_data || *walk->line.mnemonic.start != '.') &&
           (before == walk->line.operands.start || strchr("#(,+", before[-1])) &&
           (after >= walk->line.operands.end || strchr(",)+-", *after));
}

static bool read_constraint(const struct sh4_statement *statement, uint32_t index,
                            struct sh4_binding *binding, struct phrase *why)
{
    const struct sh4_operand *operand = &statement->operands.items[index];
    struct sh4_bound *bound = &binding->operands[index];
    const struct letter *best = NULL;
    for (const char *next = operand->constraint.start; next < operand->constraint.end;) {
        if (*next == '[' || isdigit((unsigned char)*next)) {
            bound->owner = read_reference(statement, &next);
            return (bound->owner < index &&
                    statement->operands.items[bound->owner].role == SH4_OUTPUT) ||
                   CANNOT_BIND(why, "operand %u is tied to something that is not an output", index);
        }
        const struct letter *letter = letters;
        while (letter < letters + COUNT_OF(letters) && !strchr(letter->letters, *next))
            letter++;
        if (letter < letters + COUNT_OF(letters))
            best = best && best < letter ? best : letter;
        else if (!strchr("=+&%,?!*# ", *next))
            return CANNOT_BIND(why, "'%c' is not a constraint of the SH-4's", *next);
        next += strchr("CIJKPS", *next) ? 3 : 1;
    }
    if (!best || (best->passing == SH4_BY_CONSTANT && operand->role == SH4_OUTPUT))
        return CANNOT_BIND(why, "operand %u needs a register or memory as its constraint", index);
    bound->passing = best->passing;
    bound->place = best->place;
    if (best->passing == SH4_BY_REGISTER && operand->pin.place.bank)
        bound->place =
            (struct sh4_register){ operand->pin.place.bank, operand->pin.place.number, 1 };
    return bound->place.bank != SH4_XF ||
           CANNOT_BIND(why, "a variable cannot be in the other bank");
}

static void note_taken(struct sh4_register named, uint32_t taken[])
{
    if (named.bank == SH4_R || named.bank == SH4_FR)
        taken[named.bank] |= ((1U << named.count) - 1) << named.number;
}

/* Notes which operands the text names, and which of those need two registers. */
static bool read_escapes(const struct sh4_statement *statement, struct sh4_binding *binding,
                         uint32_t *pairs, struct phrase *why)
{
    const char *added_to = NULL; /* the latest instruction that has a constant; it can take one */
    struct walk walk = walk_start(statement);
    for (struct escape escape; walk_next(&walk, &escape);) {
        if (!escape.has_operand && escape.modifier && strchr("%=#.", escape.modifier))
            continue;
        if (!escape.has_operand || !strchr("OclRSTd", escape.modifier))
            return CANNOT_BIND(why, "pvrsim does not know %.*s", SH4_SPAN(escape.text));
        if (escape.operand >= statement->operands.count)
            return CANNOT_BIND(
                why, "there is no operand %.*s",
                SH4_SPAN(((struct sh4_span){ escape.text.start + 1, escape.text.end })));
        uint32_t owner = binding->operands[escape.operand].owner;
        struct sh4_bound *bound = &binding->operands[owner];
        bool negative, half = escape.modifier && strchr("RSTd", escape.modifier);
        struct sh4_span digits;
        bound->is_named = true;
        if (bound->passing == SH4_BY_REGISTER &&
            (half || (bound->place.bank == SH4_FR && wants_pair(walk.line))))
            *pairs |= 1U << owner;
        if (bound->passing != SH4_BY_CONSTANT || !is_in_line(&walk, &escape) ||
            read_literal(statement->operands.items[owner].expression, &negative, &digits))
            continue;
        if (!is_added(&walk, &escape) || added_to == walk.line.mnemonic.start)
            return CANNOT_BIND(why, "%.*s must be a plain number to be used in this way",
                               SH4_SPAN(escape.text));
        added_to = *walk.line.mnemonic.start == '.' ? NULL : walk.line.mnemonic.start;
    }
    return true;
}

/* From the top, since code that names registers without saying so starts from the bottom. */
static bool find_free(struct sh4_register *place, uint32_t taken)
{
    uint32_t mask = (1U << place->count) - 1;
    for (place->number = 16 - place->count; taken >> place->number & mask;
         place->number -= place->bank == SH4_FR ? place->count : 1)
        if (place->number == 0)
            return false;
    return true;
}

/*
 * The text may name every register and clobber none, when it works in the other bank. Then the
 * operand takes a real one, as on a console.
 */
static bool allocate(struct sh4_register *place, const uint32_t named[], uint32_t taken[],
                     struct sh4_locals *locals)
{
    uint32_t mask = (1U << place->count) - 1;
    bool is_local = find_free(place, taken[place->bank] | named[place->bank]);
    if (!is_local && !find_free(place, taken[place->bank]))
        return false;
    note_taken(*place, taken);
    if (is_local && place->bank == SH4_R) {
        locals->r |= (uint16_t)(mask << place->number);
    } else if (is_local) {
        locals->fr |= (uint16_t)(1U << place->number);
        locals->fr_second |= (uint16_t)((mask & 2) << place->number);
    }
    return true;
}

static bool allocate_all(const struct sh4_statement *statement, struct sh4_binding *binding,
                         uint32_t pairs)
{
    uint32_t named[SH4_FR + 1] = { 0 }, taken[SH4_FR + 1] = { [SH4_R] = 1U << 0 | 1U << 15 };
    const char *text = statement->text;
    for (struct sh4_line line; sh4_syntax_next(&text, &line);)
        for (struct sh4_register place; sh4_syntax_next_register(&line.operands, &place);)
            note_taken(place, named);
    for (size_t i = 0; i < statement->clobbers.count; i++)
        note_taken(sh4_register_named(statement->clobbers.items[i]), taken);
    for (size_t i = 0; i < statement->operands.count; i++) {
        struct sh4_register *place = &binding->operands[i].place;
        place->count += place->count && pairs >> i & 1 && place->number < 15;
        note_taken(*place, taken);
    }

    for (uint32_t count = 2; count > 0; count--) {
        for (size_t i = 0; i < statement->operands.count; i++) {
            struct sh4_bound *bound = &binding->operands[i];
            if (!bound->is_named || !bound->place.bank || bound->place.count ||
                count != 1 + (pairs >> i & 1))
                continue;
            bound->place.count = count;
            if (!allocate(&bound->place, named, taken, &binding->locals))
                return false;
        }
    }
    return true;
}

bool sh4_bind(const struct sh4_statement *statement, struct sh4_binding *binding,
              struct phrase *why)
{
    *binding = (struct sh4_binding){ 0 };
    if (statement->operands.count > SH4_MAX_OPERANDS)
        return CANNOT_BIND(why, "a statement may have %u operands", SH4_MAX_OPERANDS);
    for (size_t i = 0; i < statement->clobbers.count; i++) {
        struct sh4_span name = statement->clobbers.items[i];
        if (!sh4_register_named(name).bank && !sh4_span_is(name, "memory cc"))
            return CANNOT_BIND(why, "the SH-4 has no register called %.*s", SH4_SPAN(name));
    }
    for (uint32_t i = 0; i < statement->operands.count; i++) {
        const struct sh4_operand *operand = &statement->operands.items[i];
        struct sh4_bound *bound = &binding->operands[i];
        bound->owner = i;
        bound->is_read = operand->role == SH4_INPUT || span_has(operand->constraint, "+");
        if (operand->role == SH4_LABEL) {
            bound->passing = SH4_BY_LABEL;
            bound->place.number = ++binding->exits;
        } else if (!read_constraint(statement, i, binding, why)) {
            return false;
        }
        /* An output may be only a copy of the input that is tied to it. */
        binding->operands[bound->owner].is_named |= bound->owner != i;
        bound->is_named |=
            operand->role == SH4_OUTPUT && bound->is_read && bound->passing == SH4_BY_REGISTER;
    }
    uint32_t pairs = 0;
    return read_escapes(statement, binding, &pairs, why) &&
           (allocate_all(statement, binding, pairs) ||
            CANNOT_BIND(why, "the statement needs more registers than there are"));
}

enum sh4_dialect sh4_statement_dialect(const struct sh4_statement *statement)
{
    enum sh4_dialect dialect = sh4_syntax_dialect(statement->text, !statement->in_function);
    if (!statement->in_function)
        return dialect == SH4_DIALECT_EITHER && strstr(statement->text, ".macro") ? SH4_DIALECT_HOST
                                                                                  : dialect;
    /* Some hosts have registers called r0 to r15, and the x87's floats are never just outputs. */
    enum sh4_bank highest = SH4_NO_REGISTER;
    bool zero = false;
    for (size_t i = 0; i < statement->clobbers.count; i++) {
        enum sh4_bank bank = sh4_register_named(statement->clobbers.items[i]).bank;
        highest = bank > highest ? bank : highest;
    }
    for (size_t i = 0; i < statement->operands.count; i++) {
        const struct sh4_operand *operand = &statement->operands.items[i];
        highest = operand->pin.place.bank > highest ? operand->pin.place.bank : highest;
        zero |= sh4_span_is(operand->constraint, "z =z +z =&z +&z =f +f =&f +&f");
        if (dialect == SH4_DIALECT_HOST && sh4_span_is(operand->constraint, "f"))
            dialect = SH4_DIALECT_EITHER;
    }
    if (highest > SH4_R || zero)
        return SH4_DIALECT_SH4;
    return highest && dialect == SH4_DIALECT_HOST ? SH4_DIALECT_EITHER : dialect;
}

static void write_register(FILE *out, struct sh4_register place, char modifier, bool as_pair)
{
    /* The low half of an integer is in the first register, and that of a double in the second. */
    bool second = modifier == 'T' || modifier == (place.bank == SH4_R ? 'S' : 'R');
    if (place.bank == SH4_R)
        fprintf(out, "r%u", place.number + second);
    else if (place.bank != SH4_FR)
        fputs(sh4_bank_name(place.bank), out);
    else if (modifier ? modifier == 'd' : as_pair)
        fprintf(out, "dr%u", place.number);
    else
        fprintf(out, "fr%u", place.number + second);
}

static void write_constant(FILE *out, const struct walk *walk, const struct escape *escape)
{
    bool negative;
    struct sh4_span digits;
    if (!escape->modifier)
        fputc('#', out);
    if (read_literal(walk->statement->operands.items[escape->operand].expression, &negative,
                     &digits))
        fprintf(out, "%s%.*s", negative ? "-" : "", SH4_SPAN(digits));
    else if (*walk->line.mnemonic.start == '.')
        fprintf(out, SH4_CONSTANT_PREFIX "%u", escape->operand);
    else
        fputc('0', out);
}

static void write_escape(FILE *out, const struct walk *walk, const struct escape *escape,
                         const struct sh4_binding *binding, size_t number)
{
    const struct sh4_bound *bound = &binding->operands[binding->operands[escape->operand].owner];
    if (escape->modifier == '=')
        fprintf(out, "%zu", number);
    else if (!escape->has_operand)
        fputs(escape->modifier == '%' ? "%" : escape->modifier == '#' ? "; nop" : "", out);
    else if (bound->passing == SH4_BY_LABEL)
        fprintf(out, "(" SH4_END_PREFIX "%zu + %u)", number, 2 * bound->place.number);
    else if (bound->passing == SH4_BY_CONSTANT)
        write_constant(out, walk, escape);
    else if (bound->passing == SH4_BY_ADDRESS)
        fprintf(out, escape->modifier == 'S' || escape->modifier == 'T' ? "@(4, r%u)" : "@r%u",
                bound->place.number);
    else
        write_register(out, bound->place, escape->modifier, wants_pair(walk->line));
}

static bool is_left_to_compiler(const struct walk *walk, const struct escape *escape,
                                const struct sh4_binding *binding)
{
    bool negative;
    struct sh4_span digits;
    return escape->has_operand && binding->operands[escape->operand].passing == SH4_BY_CONSTANT &&
           is_in_line(walk, escape) && *walk->line.mnemonic.start != '.' &&
           !read_literal(walk->statement->operands.items[escape->operand].expression, &negative,
                         &digits);
}

void sh4_binding_write(FILE *out, const struct sh4_statement *statement,
                       const struct sh4_binding *binding, size_t number)
{
    struct walk walk = walk_start(statement);
    const char *done = statement->text, *mark = NULL;
    uint32_t constant = 0;
    for (bool more = true; more;) {
        struct escape escape;
        more = walk_next(&walk, &escape);
        const char *until = more ? escape.text.start : done + strlen(done);
        if (mark && mark <= until) {
            fprintf(out, "%.*s; .reloc . - 2, R_SH_NONE, " SH4_CONSTANT_PREFIX "%u ",
                    (int)(mark - done), done, constant);
            done = mark;
            mark = NULL;
        }
        fprintf(out, "%.*s", (int)(until - done), done);
        if (!more)
            break;
        write_escape(out, &walk, &escape, binding, number);
        done = escape.text.end;
        if (is_left_to_compiler(&walk, &escape, binding) && walk.line.operands.end >= done) {
            mark = walk.line.operands.end;
            constant = escape.operand;
        }
    }
    fprintf(out, "\n.balign 2\n" SH4_END_PREFIX "%zu: .fill %u, 2, 9\n", number,
            1 + binding->exits);
}
