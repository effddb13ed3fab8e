#include "sh4/statement.h"

#include "sh4/module.h"

#include <ctype.h>

/* Calling the line a system header's keeps the program's warning options off our code. */
static void write_place(FILE *out, struct sh4_place place)
{
    place.in_system_header = true;
    sh4_place_write(out, place);
}

static const struct sh4_bound *owner_of(const struct sh4_replacement *r, uint32_t index)
{
    return &r->binding->operands[r->binding->operands[index].owner];
}

static struct sh4_span expression_of(const struct sh4_replacement *r, uint32_t index)
{
    const struct sh4_operand *operand = &r->statement->operands.items[index];
    bool lvalue =
        operand->role == SH4_OUTPUT || r->binding->operands[index].passing == SH4_BY_ADDRESS;
    return sh4_expression_trim(operand->expression, lvalue);
}

static bool may_have_effects(struct sh4_span expression)
{
    struct sh4_lexer lexer = sh4_lexer_start(expression.start);
    for (struct sh4_token token; (token = sh4_lexer_next(&lexer)).text.start < expression.end;) {
        const char *text = token.text.start;
        if ((token.kind == SH4_WORD && *token.text.end == '(') || !strncmp(text, "++", 2) ||
            !strncmp(text, "--", 2))
            return true;
    }
    return false;
}

/* An output that is also read, and must not be worked out twice, is reached through a pointer. */
static bool has_pointer(const struct sh4_replacement *r, uint32_t index)
{
    return r->statement->operands.items[index].role == SH4_OUTPUT &&
           r->binding->operands[index].is_read && may_have_effects(expression_of(r, index));
}

static void write_source(const struct sh4_replacement *r, uint32_t index)
{
    fputc('(', r->out);
    r->write_source(r->user, r->out, expression_of(r, index));
    fputc(')', r->out);
    write_place(r->out, r->statement->place);
}

/* In the format, $ is the operand's expression and # its number. */
static void write_format(const struct sh4_replacement *r, uint32_t index, const char *format)
{
    for (; *format; format++) {
        if (*format == '#')
            fprintf(r->out, "%u", index);
        else if (*format != '$')
            fputc(*format, r->out);
        else if (has_pointer(r, index))
            fprintf(r->out, "(*__sh4_at%u)", index);
        else
            write_source(r, index);
    }
}

static void write_evaluation(const struct sh4_replacement *r, uint32_t index)
{
    const struct sh4_bound *bound = &r->binding->operands[index];
    if (has_pointer(r, index)) {
        fputs("__typeof__", r->out);
        write_source(r, index);
        fprintf(r->out, "*__sh4_at%u = &", index);
        write_source(r, index);
        fputs("; ", r->out);
    }
    if (bound->passing == SH4_BY_ADDRESS)
        write_format(r, index,
                     bound->is_named || may_have_effects(expression_of(r, index))
                         ? "__typeof__$ *__sh4_in# = &$; "
                         : "__typeof__$ *__sh4_in#; ");
    else if (bound->is_read)
        write_format(r, index,
                     r->cxx ? "__typeof__(pvrsim_sh4_promoted($)) __sh4_in# = $; "
                            : "__typeof__(1 ? $ : $) __sh4_in# = $; ");
}

static void write_register(const struct sh4_replacement *r, struct sh4_register place,
                           uint32_t half)
{
    if (place.bank == SH4_R)
        sh4_emit_r(r->out, &r->binding->locals, place.number + half);
    else if (place.bank == SH4_FR && r->binding->locals.fr >> place.number & 1)
        fprintf(r->out, "__sh4_fr%u[%u].bits", place.number, half);
    else if (place.bank == SH4_FR)
        fprintf(r->out, "pvrsim_sh4.fr[%u].bits", (place.number + half) % 16);
    else
        fprintf(r->out, "pvrsim_sh4.%s%s", sh4_bank_name(place.bank),
                place.bank == SH4_FPUL ? ".bits" : "");
}

/* Both of a pair, or the one register. */
static void write_wide_input(const struct sh4_replacement *r, uint32_t index,
                             struct sh4_register place)
{
    write_format(r, index, "__sh4_bits = pvrsim_sh4_read(&__sh4_in#, sizeof __sh4_in#); ");
    if (place.bank == SH4_FR)
        write_format(
            r, index,
            "__sh4_bits = pvrsim_sh4_order(__sh4_bits, __builtin_classify_type(__sh4_in#), "
            "sizeof __sh4_in#); ");
    write_register(r, place, 0);
    if (place.bank != SH4_FR && place.count == 1) {
        fputs(" = pvrsim_sh4_to_register(__sh4_bits); ", r->out);
        return;
    }
    fputs(" = (pvrsim_sh4_u32)__sh4_bits; ", r->out);
    write_register(r, place, 1);
    fputs(" = __sh4_bits >> 32; ", r->out);
}

/* Four bytes, the usual size, are spelled out so that they are quick without optimisation. */
static void write_input(const struct sh4_replacement *r, uint32_t index, bool reaches_memory)
{
    struct sh4_register place = owner_of(r, index)->place;
    if (place.bank == SH4_FPSCR) {
        write_format(r, index, "pvrsim_sh4_set_fpscr(__sh4_in#); ");
        return;
    }
    write_format(r, index, "if (sizeof __sh4_in# == 4) ");
    write_register(r, place, 0);
    write_format(r, index, " = *(pvrsim_sh4_bits *)&__sh4_in#; else { ");
    write_wide_input(r, index, place);
    fputs("} ", r->out);
    /* The compiler must not reason about what an address points to, and could not on a console. */
    if (reaches_memory && place.bank == SH4_R && r->binding->locals.r >> place.number & 1)
        fprintf(r->out, "__asm__ __volatile__(\"\" : \"+r\"(__sh4_r%u)); ", place.number);
}

static void write_wide_output(const struct sh4_replacement *r, struct sh4_register place)
{
    fputs("__sh4_bits = ", r->out);
    if (place.bank == SH4_FR || place.count == 2) {
        fputs("(pvrsim_sh4_u32)", r->out);
        write_register(r, place, 0);
        fputs(" | (pvrsim_sh4_u64)", r->out);
        write_register(r, place, 1);
        fputs(" << 32; ", r->out);
    } else {
        fputs("pvrsim_sh4_from_register(", r->out);
        write_register(r, place, 0);
        fputs(r->cxx ? ", sizeof pvrsim_sh4_is_long(&__sh4_out.value) == 2); "
                     : ", __builtin_types_compatible_p(__typeof__(__sh4_out.value), long)); ",
              r->out);
    }
    if (place.bank == SH4_FR)
        fputs("__sh4_bits = pvrsim_sh4_order(__sh4_bits, __builtin_classify_type(__sh4_out.value), "
              "sizeof __sh4_out.value); ",
              r->out);
    fputs("__sh4_out.whole = __sh4_bits; ", r->out);
}

/* One that the text never names gets no register, and is zero. */
static void write_output(const struct sh4_replacement *r, uint32_t index)
{
    struct sh4_register place = r->binding->operands[index].place;
    write_format(r, index,
                 r->cxx ? "{ pvrsim_sh4_output<__typeof__($)> __sh4_out = { 0 }; "
                        : "{ union { pvrsim_sh4_u32 word; pvrsim_sh4_u64 whole; "
                          "__typeof__(((void)0, $)) value; } __sh4_out = { 0 }; ");
    if (place.count) {
        fputs("if (sizeof __sh4_out.value <= 4) __sh4_out.word = ", r->out);
        write_register(r, place, 0);
        fputs("; else { ", r->out);
        write_wide_output(r, place);
        fputs("} ", r->out);
    }
    write_format(r, index, "$ = __sh4_out.value; } ");
}

static void write_ending(const struct sh4_replacement *r, uint32_t end)
{
    const struct sh4_statement *statement = r->statement;
    if (r->binding->exits)
        fprintf(r->out, "goto __sh4_%u; ", end);
    for (uint32_t exit = 1; exit <= r->binding->exits; exit++)
        fprintf(r->out, "__sh4_%u: __sh4_exit = %u; goto __sh4_%u; ", end + 2 * exit, exit, end);
    fprintf(r->out, "__sh4_%u: ; ", end);

    for (uint32_t i = 0; i < statement->operands.count; i++) {
        const struct sh4_bound *bound = &r->binding->operands[i];
        if (bound->passing == SH4_BY_LABEL)
            fprintf(r->out, "if (__sh4_exit == %u) goto %.*s; ", bound->place.number,
                    SH4_SPAN(statement->operands.items[i].name));
        else if (statement->operands.items[i].role == SH4_OUTPUT &&
                 bound->passing == SH4_BY_REGISTER)
            write_output(r, i);
    }
}

bool sh4_statement_write(const struct sh4_replacement *r, const struct sh4_object *object,
                         uint32_t section, uint32_t end)
{
    struct phrase image = sh4_module_image_name(object, section);
    const struct sh4_stretch stretch = { .section = &object->sections.items[section],
                                         .image = image.text,
                                         .end = end,
                                         .is_statement = true,
                                         .exits = r->binding->exits,
                                         .locals = r->binding->locals };
    struct sh4_needs needs = sh4_emit_needs(&stretch);
    write_place(r->out, r->statement->place);
    fputs("do { ", r->out);
    sh4_emit_declarations(r->out, &stretch);
    fputs("pvrsim_sh4_u64 __sh4_bits = 0; int __sh4_exit = 0; ", r->out);
    for (uint32_t i = 0; i < r->statement->operands.count; i++)
        write_evaluation(r, i);

    bool whole = !needs.image || sh4_module_write_image(r->out, object, section);
    if (needs.stack)
        fputs("pvrsim_sh4_open_stack(); ", r->out);
    for (uint32_t i = 0; i < r->statement->operands.count; i++) {
        const struct sh4_bound *bound = &r->binding->operands[i];
        if (owner_of(r, i)->place.count && (bound->is_read || bound->passing == SH4_BY_ADDRESS))
            write_input(r, i, needs.memory);
    }
    sh4_emit_code(r->out, &stretch);
    write_ending(r, end);
    fputs("} while (0)", r->out);
    return whole;
}

void sh4_statement_write_error(FILE *out, const struct sh4_statement *statement, uint32_t line,
                               const char *message)
{
    struct sh4_place place = statement->place;
    place.line = sh4_statement_line(statement, line);
    write_place(out, place);
    fputs("__asm__(\".error \\\"SH-4 assembly: ", out);
    /* The compiler must leave each escape for the assembler, and see no % of its own. */
    for (; *message; message++)
        fprintf(out,
                isprint((unsigned char)*message) && !strchr("\"\\%?", *message) ? "%c" : "\\\\%03o",
                (unsigned char)*message);
    fputs("\\\"\")", out);
}
