#include "sh4/emit.h"

#include "sh4/flow.h"
#include "sh4/instructions.h"

#include <ctype.h>

#define FRAME_POINTER 14U
#define STACK_POINTER 15U

/* The words of instructions.c that always mean the same. */
static const struct {
    const char *word, *meaning;
} words[] = {
    { "A", "__sh4_a" },
    { "T", "pvrsim_sh4.t" },
    { "S", "pvrsim_sh4.s" },
    { "Q", "pvrsim_sh4.q" },
    { "M", "pvrsim_sh4.m" },
    { "GBR", "pvrsim_sh4.gbr" },
    { "PR", "pvrsim_sh4.pr" },
    { "MACH", "pvrsim_sh4.mach" },
    { "MACL", "pvrsim_sh4.macl" },
    { "FPUL", "pvrsim_sh4.fpul" },
    { "FPSCR", "pvrsim_sh4.fpscr" },
    { "SZ", "(pvrsim_sh4.fpscr & PVRSIM_SH4_FPSCR_SZ)" },
    { "DOUBLE", "__builtin_expect(pvrsim_sh4.fpscr & PVRSIM_SH4_FPSCR_PR, 0)" },
    { "PREF", "pvrsim_pref" },
    { "B", "*(pvrsim_sh4_memory8 *)" },
    { "W", "*(pvrsim_sh4_memory16 *)" },
    { "L", "*(pvrsim_sh4_memory32 *)" },
    { "P", "*(pvrsim_sh4_memory64 *)" },
    { "u8", "(unsigned char)" },
    { "s8", "(signed char)" },
    { "u16", "(unsigned short)" },
    { "s16", "(short)" },
    { "u32", "(pvrsim_sh4_u32)" },
    { "s32", "(pvrsim_sh4_s32)" },
    { "u64", "(pvrsim_sh4_u64)" },
    { "s64", "(pvrsim_sh4_s64)" },
};

/* One instruction, as it is being written. */
struct step {
    FILE *out;
    const struct sh4_stretch *stretch;
    uint32_t offset;
    uint16_t opcode;
    const struct sh4_instruction *instruction;
};

static struct step step_at(FILE *out, const struct sh4_stretch *stretch, uint32_t offset)
{
    uint16_t opcode = sh4_opcode_at(stretch->section, offset);
    return (struct step){ out, stretch, offset, opcode, sh4_decode(opcode) };
}

void sh4_emit_r(FILE *out, const struct sh4_locals *locals, uint32_t number)
{
    fprintf(out, locals->r >> number & 1 ? "__sh4_r%u" : "pvrsim_sh4.r[%u]", number);
}

/* As an lvalue of union pvrsim_sh4_word. */
static void sh4_emit_fr(FILE *out, const struct sh4_locals *locals, uint32_t number)
{
    if (locals->fr_second >> number & 1)
        fprintf(out, "__sh4_fr%u[1]", number - 1);
    else
        fprintf(out, locals->fr >> number & 1 ? "__sh4_fr%u[0]" : "pvrsim_sh4.fr[%u]", number);
}

void sh4_emit_string(FILE *out, const void *bytes, size_t size)
{
    fputc('"', out);
    for (const uint8_t *next = bytes; size-- > 0; next++) {
        if (*next >= ' ' && *next <= '~' && !strchr("\"\\?", *next))
            fputc(*next, out);
        else
            fprintf(out, "\\%03o", *next);
    }
    fputc('"', out);
}

static void write_address(const struct step *step, uint32_t offset)
{
    fprintf(step->out, "((pvrsim_sh4_reg)%s + %d)", step->stretch->image, (int32_t)offset);
}

/* Where the low bit of the number chooses the bank, `either_bank`. A local is always a pair. */
static void write_pair(const struct step *step, uint32_t number, bool either_bank)
{
    if (step->stretch->locals.fr >> number & 1)
        fprintf(step->out, "__sh4_fr%u", number);
    else
        fprintf(step->out, "(pvrsim_sh4.%s + %u)", either_bank && number & 1 ? "xf" : "fr",
                number & 14);
}

static void write_register(const struct step *step, char kind, char field)
{
    uint32_t n = step->opcode >> 8 & 15;
    uint32_t number = field == 'n' ? n : field == 'm' ? step->opcode >> 4 & 15 : 0;
    if (strchr("RUS", kind)) {
        fputs(kind == 'U' ? "(pvrsim_sh4_u32)" : kind == 'S' ? "(pvrsim_sh4_s32)" : "", step->out);
        sh4_emit_r(step->out, &step->stretch->locals, number);
    } else if (strchr("FW", kind)) {
        sh4_emit_fr(step->out, &step->stretch->locals, number);
        fputs(kind == 'F' ? ".value" : ".bits", step->out);
    } else if (strchr("DX", kind)) {
        write_pair(step, number, kind == 'X');
    } else if (kind == 'V') {
        fprintf(step->out, "(pvrsim_sh4.fr + %u)", field == 'n' ? n & 12 : n % 4 * 4);
    } else {
        fprintf(step->out, "%d", number >= FRAME_POINTER);
    }
}

static void write_constant(const struct step *step, uint32_t offset)
{
    const struct sh4_slot *slot = sh4_slot_at(step->stretch->section, offset);
    if (slot && slot->constant)
        fprintf(step->out, " + (pvrsim_sh4_reg)__sh4_in%d", slot->constant - 1);
    fputc(')', step->out);
}

static void write_immediate(const struct step *step)
{
    char field = step->instruction->encoding[15];
    fprintf(step->out, "(%s)(%d",
            field == 's'   ? "signed char"
            : field == 'i' ? "unsigned char"
                           : "int",
            sh4_immediate(step->instruction, step->opcode));
    write_constant(step, step->offset);
}

/* Another file's symbol may be in a shared library, beyond the reach of 32 bits in the image. */
static void write_literal(const struct step *step, uint32_t offset)
{
    const struct sh4_slot *slot = sh4_slot_at(step->stretch->section, offset);
    if (slot && slot->import) {
        const char *name = sh4_host_name(slot->import), *image = step->stretch->image;
        fprintf(step->out, "({ extern char %s_at_%u[] __asm__(", image, offset);
        sh4_emit_string(step->out, name, strlen(name));
        fprintf(step->out, "); (pvrsim_sh4_reg)%s_at_%u; })", image, offset);
    } else {
        fputs("(*(pvrsim_sh4_memory32 *)", step->out);
        write_address(step, offset);
        write_constant(step, offset);
    }
}

static void write_word(const struct step *step, const char *word, bool is_call)
{
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (!strcmp(word, words[i].word)) {
            fputs(words[i].meaning, step->out);
            return;
        }
    }
    uint32_t target = sh4_target(step->instruction, step->opcode, step->offset);
    if (isupper((unsigned char)word[0]) && strlen(word) == 2 && strchr("nm0", word[1])) {
        write_register(step, word[0], word[1]);
    } else if (!strcmp(word, "I")) {
        write_immediate(step);
    } else if (!strcmp(word, "PC") || !strcmp(word, "POOL")) {
        write_address(step, word[1] == 'C' ? step->offset + 4 : target);
    } else if (!strcmp(word, "LITERAL")) {
        write_literal(step, target);
    } else {
        fprintf(step->out, is_call ? "pvrsim_sh4_%s" : "%s", word);
    }
}

static void write_code(const struct step *step)
{
    for (const char *code = step->instruction->code; *code;) {
        char word[32];
        size_t length = 0;
        while (isalnum((unsigned char)code[length]) || code[length] == '_')
            length++;
        if (length) {
            snprintf(word, sizeof word, "%.*s", (int)length, code);
            write_word(step, word, code[length] == '(');
            code += length;
        } else {
            fputc(*code++, step->out);
        }
    }
}

static void write_line(const struct step *step)
{
    const struct sh4_slot *slot = sh4_slot_at(step->stretch->section, step->offset);
    if (!step->stretch->is_statement && slot->file) {
        fprintf(step->out, "\n# %u ", slot->line);
        sh4_emit_string(step->out, slot->file, strlen(slot->file));
        fputs(" 3\n", step->out);
    }
}

static bool has_label(const struct sh4_stretch *stretch, uint32_t offset)
{
    if (offset >= stretch->end)
        return stretch->is_statement && offset - stretch->end <= 2 * stretch->exits;
    const struct sh4_slot *slot = sh4_slot_at(stretch->section, offset);
    return offset >= stretch->begin && slot && slot->is_code && slot->is_entry;
}

static void write_leave(const struct step *step)
{
    fputs(step->stretch->is_statement ? "goto __sh4_jump;" : "return __sh4_pc;", step->out);
}

static void write_goto(const struct step *step, uint32_t offset)
{
    if (has_label(step->stretch, offset)) {
        fprintf(step->out, "goto __sh4_%u;", offset);
        return;
    }
    fputs("{ __sh4_pc = ", step->out);
    write_address(step, offset);
    fputs("; ", step->out);
    write_leave(step);
    fputs(" }", step->out);
}

/* A call nests in C too, so that a stack names the callers. Any level can resume anywhere. */
static void write_transfer(const struct step *step, uint32_t target, uint32_t next)
{
    uint32_t flags = step->instruction->flags;
    if (flags & SH4_CALL && !step->stretch->is_statement) {
        fputs("__sh4_pc = pvrsim_sh4_run(__sh4_pc); if (__sh4_pc != ", step->out);
        write_address(step, next);
        fputs(") return __sh4_pc; ", step->out);
        write_goto(step, next);
    } else if (flags & SH4_JUMP) {
        write_leave(step);
    } else if (*step->instruction->code) {
        fputs("if (__sh4_taken) ", step->out);
        write_goto(step, target);
        if (flags & SH4_DELAYED)
            write_goto(step, next);
    } else {
        write_goto(step, target);
    }
}

/* The condition and the address are taken before the delay slot can change them. */
static void write_branch(const struct step *step)
{
    uint32_t flags = step->instruction->flags, next = step->offset + 4;
    uint32_t target = sh4_target(step->instruction, step->opcode, step->offset);
    if (*step->instruction->code) {
        fputs(flags & SH4_JUMP ? "__sh4_pc = " : "__sh4_taken = ", step->out);
        write_code(step);
        fputs("; ", step->out);
    } else if (flags & SH4_CALL) {
        fputs("__sh4_pc = ", step->out);
        write_address(step, target);
        fputs("; ", step->out);
    }
    if (flags & SH4_CALL) {
        fputs("pvrsim_sh4.pr = ", step->out);
        write_address(step, next);
        fputs("; ", step->out);
    }
    if (flags & SH4_DELAYED) {
        struct step delayed = step_at(step->out, step->stretch, step->offset + 2);
        write_line(&delayed);
        write_code(&delayed);
        write_line(step);
    }
    write_transfer(step, target, next);
}

static bool can_run(const struct sh4_section *section, uint32_t offset)
{
    const struct sh4_slot *slot = sh4_slot_at(section, offset);
    struct sh4_refusal refusal;
    return (!slot->is_data || slot->starts_line) && sh4_flow_can_run(section, offset, &refusal);
}

static void note_needs(struct sh4_needs *needs, const struct step *step)
{
    const char *encoding = step->instruction->encoding, *code = step->instruction->code;
    bool leaves = step->instruction->flags & (SH4_JUMP | SH4_CALL);
    if (step->instruction->flags & SH4_BRANCH)
        leaves |=
            !has_label(step->stretch, sh4_target(step->instruction, step->opcode, step->offset));
    bool n = encoding[7] == 'n' && (step->opcode >> 8 & 15) == STACK_POINTER && strstr(code, "Rn");
    bool m = encoding[11] == 'm' && (step->opcode >> 4 & 15) == STACK_POINTER && strstr(code, "Rm");
    needs->image |= leaves || step->instruction->flags & SH4_POOL;
    needs->stack |= leaves || n || m;
    needs->memory |= leaves || strstr(code, "B(") || strstr(code, "W(") || strstr(code, "L(");
}

struct sh4_needs sh4_emit_needs(const struct sh4_stretch *stretch)
{
    struct sh4_needs needs = { 0 };
    for (uint32_t offset = stretch->begin; offset < stretch->end; offset += 2) {
        if (!sh4_slot_at(stretch->section, offset)->is_code || !can_run(stretch->section, offset))
            continue;
        struct step step = step_at(NULL, stretch, offset);
        note_needs(&needs, &step);
        if (step.instruction->flags & SH4_DELAYED) {
            step = step_at(NULL, stretch, offset + 2);
            note_needs(&needs, &step);
        }
    }
    return needs;
}

void sh4_emit_declarations(FILE *out, const struct sh4_stretch *stretch)
{
    if (stretch->is_statement) {
        fputs("__label__ __sh4_jump", out);
        for (uint32_t offset = stretch->begin; offset <= stretch->end + 2 * stretch->exits;
             offset += 2)
            if (has_label(stretch, offset))
                fprintf(out, ", __sh4_%u", offset);
        fputs("; pvrsim_sh4_reg __sh4_pc = 0; ", out);
    }
    fputs("pvrsim_sh4_reg __sh4_a = 0; int __sh4_taken = 0; ", out);
    for (uint32_t i = 0; i < 16; i++) {
        if (stretch->locals.r >> i & 1)
            fprintf(out, "pvrsim_sh4_reg __sh4_r%u = 0; ", i);
        if (stretch->locals.fr >> i & 1)
            fprintf(out, "pvrsim_sh4_word __sh4_fr%u[2] = { { 0 }, { 0 } }; ", i);
    }
}

static void write_switch(FILE *out, const struct sh4_stretch *stretch)
{
    fprintf(out, "switch (__sh4_pc - (pvrsim_sh4_reg)%s) { ", stretch->image);
    for (uint32_t offset = stretch->begin; offset <= stretch->end + 2 * stretch->exits; offset += 2)
        if (has_label(stretch, offset))
            fprintf(out, "case %u: goto __sh4_%u; ", offset, offset);
    fputs("default: break; } ", out);
}

void sh4_emit_code(FILE *out, const struct sh4_stretch *stretch)
{
    if (!stretch->is_statement) {
        write_switch(out, stretch);
        fputs("pvrsim_sh4_illegal();", out);
    } else if (sh4_emit_needs(stretch).image) {
        fputs("if (0) { __sh4_jump: ", out);
        write_switch(out, stretch);
        fputs("__sh4_pc = pvrsim_sh4_run(__sh4_pc); goto __sh4_jump; } ", out);
    } else {
        fputs("__sh4_jump: ; ", out);
    }

    for (uint32_t offset = stretch->begin; offset < stretch->end; offset += 2) {
        if (!sh4_slot_at(stretch->section, offset)->is_code)
            continue;
        struct step step = step_at(out, stretch, offset);
        write_line(&step);
        if (has_label(stretch, offset))
            fprintf(out, "__sh4_%u: ; ", offset);
        if (!can_run(stretch->section, offset))
            fputs("pvrsim_sh4_illegal();", out);
        else if (step.instruction->flags & (SH4_BRANCH | SH4_JUMP))
            write_branch(&step);
        else
            write_code(&step);
        fputc(' ', out);
    }
    if (!stretch->is_statement)
        fprintf(out, "return (pvrsim_sh4_reg)%s + %u;", stretch->image, stretch->end);
}
