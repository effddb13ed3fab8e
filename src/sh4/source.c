#include "sh4/source.h"

#include "sh4/object.h"

#define NO_EDIT SIZE_MAX

static const char *const qualifiers =
    "volatile __volatile __volatile__ inline __inline __inline__ goto";

struct reader {
    struct sh4_source *source;
    struct sh4_lexer lexer;
    struct sh4_token previous;
    uint32_t depth; /* of braces, less those of namespaces */
    ARRAY(struct sh4_pin) pins;

    /* Whether each open bracket, from bit 0 outward, and the last closed follow `if` or its kin. */
    uint64_t conditions;
    bool after_condition;

    /* In the declaration so far. */
    bool says_namespace, says_float;
    struct sh4_token keyword; /* register */
    size_t keyword_edit;

    bool out_of_memory;
};

static bool is(struct sh4_token token, char punctuation)
{
    return token.kind == SH4_OTHER && *token.text.start == punctuation;
}

static struct sh4_token peek(struct sh4_lexer lexer)
{
    return sh4_lexer_next(&lexer);
}

static bool accept(struct sh4_lexer *lexer, char punctuation)
{
    return is(peek(*lexer), punctuation) && is(sh4_lexer_next(lexer), punctuation);
}

/* From just inside a bracket to just past its partner. */
static bool read_bracketed(struct sh4_lexer *lexer, struct sh4_span *inside)
{
    *inside = (struct sh4_span){ peek(*lexer).text.start, NULL };
    inside->end = inside->start;
    for (uint32_t depth = 1;;) {
        struct sh4_token token = sh4_lexer_next(lexer);
        depth += is(token, '(');
        depth -= is(token, ')');
        if (!depth || token.kind == SH4_END)
            return !depth;
        inside->end = token.text.end;
    }
}

struct sh4_span sh4_expression_trim(struct sh4_span expression, bool lvalue)
{
    for (;;) {
        struct sh4_lexer lexer = sh4_lexer_start(expression.start);
        struct sh4_span inside;
        if (expression.start == expression.end || !accept(&lexer, '(') ||
            !read_bracketed(&lexer, &inside) || *inside.start == '{')
            return expression;
        struct sh4_token next = peek(lexer);
        if (lexer.next >= expression.end)
            expression = inside;
        else if (lvalue && (next.kind == SH4_WORD || is(next, '(') || is(next, '*')))
            expression.start = next.text.start;
        else
            return expression;
    }
}

static struct sh4_span unquoted(struct sh4_token string)
{
    const char *start = string.text.start + 1, *end = string.text.end - 1;
    return (struct sh4_span){ start, end > start ? end : start };
}

struct line_noter {
    struct sh4_statement *statement;
    bool out_of_memory;
};

static void note_line(void *user, uint32_t line)
{
    struct line_noter *noter = user;
    noter->out_of_memory |= !ARRAY_PUSH(&noter->statement->lines, line);
}

static bool read_template(struct sh4_lexer *lexer, struct sh4_statement *statement)
{
    size_t size;
    FILE *out = open_memstream(&statement->text, &size);
    if (!out)
        return false;
    struct line_noter noter = { statement, false };
    note_line(&noter, 0);
    while (!noter.out_of_memory && peek(*lexer).kind == SH4_STRING) {
        struct sh4_token string = sh4_lexer_next(lexer);
        size_t first = statement->lines.count - 1;
        sh4_string_decode(&string, out, note_line, &noter);
        /* The last line's instruction is in the next string, if there is one. */
        bool more = peek(*lexer).kind == SH4_STRING && statement->lines.count - 1 > first;
        for (size_t i = first; i + more < statement->lines.count; i++)
            if (!statement->lines.items[i])
                statement->lines.items[i] = string.place.line;
    }
    return fclose(out) == 0 && !noter.out_of_memory;
}

static struct sh4_pin pin_of(const struct reader *reader, struct sh4_span expression)
{
    struct sh4_span variable = sh4_expression_trim(expression, true);
    for (size_t i = reader->pins.count; i-- > 0;)
        if (sh4_span_equals(reader->pins.items[i].variable, variable))
            return reader->pins.items[i];
    return (struct sh4_pin){ 0 };
}

static bool read_operand(struct reader *reader, struct sh4_lexer *lexer, enum sh4_role role,
                         struct sh4_statement *statement)
{
    struct sh4_operand operand = { .role = role };
    if (accept(lexer, '[')) {
        operand.name = sh4_lexer_next(lexer).text;
        if (!accept(lexer, ']'))
            return false;
    }
    struct sh4_token first = sh4_lexer_next(lexer);
    if (role == SH4_LABEL) {
        operand.name = operand.expression = first.text;
        if (first.kind != SH4_WORD)
            return false;
    } else {
        operand.constraint = unquoted(first);
        if (first.kind != SH4_STRING || !accept(lexer, '(') ||
            !read_bracketed(lexer, &operand.expression))
            return false;
        operand.pin = pin_of(reader, operand.expression);
    }
    reader->out_of_memory |= !ARRAY_PUSH(&statement->operands, operand);
    return true;
}

static bool read_clobber(struct reader *reader, struct sh4_lexer *lexer,
                         struct sh4_statement *statement)
{
    struct sh4_token name = sh4_lexer_next(lexer);
    reader->out_of_memory |= !ARRAY_PUSH(&statement->clobbers, unquoted(name));
    return name.kind == SH4_STRING;
}

/* Outputs, inputs, clobbers and labels. What is not understood is left to the compiler. */
static bool read_lists(struct reader *reader, struct sh4_lexer *lexer,
                       struct sh4_statement *statement)
{
    static const enum sh4_role roles[] = { SH4_OUTPUT, SH4_INPUT, SH4_INPUT, SH4_LABEL };
    for (size_t list = 0; list < COUNT_OF(roles) && accept(lexer, ':'); list++) {
        statement->is_extended = true;
        for (bool more = !is(peek(*lexer), ':') && !is(peek(*lexer), ')'); more;) {
            if (!(list == 2 ? read_clobber(reader, lexer, statement)
                            : read_operand(reader, lexer, roles[list], statement)))
                return false;
            more = accept(lexer, ',');
        }
    }
    return accept(lexer, ')');
}

static void release_statement(struct sh4_statement *statement)
{
    free(statement->text);
    free(statement->lines.items);
    free(statement->operands.items);
    free(statement->clobbers.items);
}

static size_t add_edit(struct reader *reader, struct sh4_span text, struct sh4_place after,
                       const char *replacement)
{
    struct sh4_edit edit = { .text = text, .after = after };
    snprintf(edit.replacement, sizeof edit.replacement, "%s", replacement);
    if (ARRAY_PUSH(&reader->source->edits, edit))
        return reader->source->edits.count - 1;
    reader->out_of_memory = true;
    return NO_EDIT;
}

static void read_statement(struct reader *reader, struct sh4_token keyword, struct sh4_lexer lexer)
{
    struct sh4_source *source = reader->source;
    struct sh4_statement statement = { .place = keyword.place, .in_function = reader->depth > 0 };
    reader->out_of_memory |= !read_template(&lexer, &statement);
    if (!reader->out_of_memory && read_lists(reader, &lexer, &statement)) {
        statement.edit =
            add_edit(reader, (struct sh4_span){ keyword.text.start, lexer.next }, lexer.place, "");
        if (statement.edit != NO_EDIT && ARRAY_PUSH(&source->statements, statement)) {
            source->edits.items[statement.edit].statement = source->statements.count;
            return;
        }
        reader->out_of_memory = true;
    }
    release_statement(&statement);
}

static void read_pin(struct reader *reader, struct sh4_span text, struct sh4_register place,
                     struct sh4_lexer after)
{
    const struct sh4_source *source = reader->source;
    bool in_order =
        !source->edits.count ||
        source->edits.items[source->edits.count - 1].text.start < reader->keyword.text.start;
    if (in_order)
        reader->keyword_edit = add_edit(reader, reader->keyword.text, reader->keyword.place, "");

    /* With no value of its own, it has the register's. Every file may declare a global one. */
    struct phrase replacement = { "" };
    if (!reader->depth)
        replacement = phrase_format("__attribute__((__weak__))");
    else if (place.bank == SH4_FR && reader->says_float &&
             (is(peek(after), ';') || is(peek(after), ',')))
        replacement = phrase_format("= pvrsim_sh4.fr[%u].value", place.number);
    struct sh4_pin pin = { reader->previous.text,
                           place,
                           reader->depth,
                           { reader->keyword_edit,
                             add_edit(reader, text, after.place, replacement.text) } };
    reader->out_of_memory |= !ARRAY_PUSH(&reader->pins, pin);
}

/* After a declarator, it names a register or a symbol. */
static void read_name(struct reader *reader, struct sh4_token keyword, struct sh4_lexer lexer)
{
    struct sh4_token string = sh4_lexer_next(&lexer);
    struct sh4_span name = unquoted(string);
    if (!accept(&lexer, ')'))
        return;
    struct sh4_register place = sh4_register_named(name);
    if (reader->keyword.kind == SH4_WORD && place.bank)
        read_pin(reader, (struct sh4_span){ keyword.text.start, lexer.next }, place, lexer);
    else if (!string.place.in_system_header && name.end - name.start > 1 && name.start[1] != '_' &&
             sh4_host_name(name.start) != name.start)
        add_edit(reader, (struct sh4_span){ name.start, name.start + 1 }, string.place, "");
}

static bool starts_statement(const struct reader *reader)
{
    struct sh4_token previous = reader->previous;
    if (is(previous, ')'))
        return reader->after_condition;
    return previous.kind == SH4_END || sh4_span_is(previous.text, "; { } : else do __extension__");
}

/* It only looks ahead, so that statements within the operands are found in their turn. */
static void read_asm(struct reader *reader, struct sh4_token keyword)
{
    struct sh4_lexer lexer = reader->lexer;
    bool qualified = false;
    for (; sh4_span_is(peek(lexer).text, qualifiers); qualified = true)
        sh4_lexer_next(&lexer);
    if (!accept(&lexer, '(') || peek(lexer).kind != SH4_STRING)
        return;
    if (qualified || starts_statement(reader))
        read_statement(reader, keyword, lexer);
    else
        read_name(reader, keyword, lexer);
}

static void read_word(struct reader *reader, struct sh4_token word)
{
    char first = *word.text.start;
    if (sh4_token_is_asm(word))
        read_asm(reader, word);
    else if (first == 'r' && sh4_span_is(word.text, "register"))
        reader->keyword = word;
    reader->says_namespace |= first == 'n' && sh4_span_is(word.text, "namespace");
    reader->says_float |= first == 'f' && sh4_span_is(word.text, "float");
}

static void read_punctuation(struct reader *reader, char mark)
{
    if (mark == '(') {
        bool condition = sh4_span_is(reader->previous.text, "if while for switch constexpr");
        reader->conditions = reader->conditions << 1 | condition;
    } else if (mark == ')') {
        reader->after_condition = reader->conditions & 1;
        reader->conditions >>= 1;
    } else if (mark == '{') {
        reader->depth +=
            reader->depth || !(reader->says_namespace || reader->previous.kind == SH4_STRING);
    } else if (mark == '}' && reader->depth) {
        reader->depth--;
        while (reader->pins.count &&
               reader->pins.items[reader->pins.count - 1].depth > reader->depth)
            reader->pins.count--;
    }
    if (strchr("{};", mark)) {
        reader->says_namespace = reader->says_float = false;
        reader->keyword.kind = SH4_END;
    }
}

bool sh4_source_read(struct sh4_source *source, const char *text)
{
    struct reader reader = { .source = source,
                             .lexer = sh4_lexer_start(text),
                             .keyword_edit = NO_EDIT };
    for (struct sh4_token token;
         !reader.out_of_memory && (token = sh4_lexer_next(&reader.lexer)).kind != SH4_END;
         reader.previous = token) {
        if (token.kind == SH4_WORD)
            read_word(&reader, token);
        else if (token.kind == SH4_OTHER)
            read_punctuation(&reader, *token.text.start);
    }
    free(reader.pins.items);
    return !reader.out_of_memory;
}

uint32_t sh4_statement_line(const struct sh4_statement *statement, uint32_t line)
{
    bool known = line > 0 && line <= statement->lines.count && statement->lines.items[line - 1];
    return known ? statement->lines.items[line - 1] : statement->place.line;
}

void sh4_source_leave(struct sh4_source *source, const struct sh4_statement *statement)
{
    source->edits.items[statement->edit].is_cancelled = true;
    for (size_t i = 0; i < statement->operands.count; i++) {
        const struct sh4_pin *pin = &statement->operands.items[i].pin;
        for (size_t k = 0; pin->place.bank && k < COUNT_OF(pin->edits); k++)
            if (pin->edits[k] != NO_EDIT)
                source->edits.items[pin->edits[k]].is_cancelled = true;
    }
}

void sh4_source_release(struct sh4_source *source)
{
    for (size_t i = 0; i < source->statements.count; i++)
        release_statement(&source->statements.items[i]);
    free(source->statements.items);
    free(source->edits.items);
    *source = (struct sh4_source){ 0 };
}
