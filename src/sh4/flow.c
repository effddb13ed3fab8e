#include "sh4/flow.h"

#include "sh4/instructions.h"

#define NOP 0x0009U
#define LEAVES (SH4_BRANCH | SH4_JUMP)

struct trace {
    struct sh4_section *section;
    uint32_t end;
    ARRAY(uint32_t) waiting, returns;
    bool computes_jumps, out_of_memory;
};

static const struct sh4_instruction *instruction_at(const struct sh4_section *section,
                                                    uint32_t offset)
{
    return sh4_slot_at(section, offset) ? sh4_decode(sh4_opcode_at(section, offset)) : NULL;
}

static bool refuse(const struct sh4_section *section, uint32_t offset, struct phrase why,
                   struct sh4_refusal *refusal)
{
    *refusal = (struct sh4_refusal){ sh4_slot_at(section, offset), why };
    return false;
}

static bool is_runnable(const struct sh4_section *section, uint32_t offset,
                        struct sh4_refusal *refusal)
{
    const struct sh4_instruction *instruction = instruction_at(section, offset);
    if (!instruction)
        return refuse(section, offset,
                      phrase_format("cannot run 0x%04x, which is not an SH-4 instruction",
                                    sh4_opcode_at(section, offset)),
                      refusal);
    if (!instruction->code)
        return refuse(section, offset,
                      phrase_format("cannot run this %s: pvrsim has the SH-4's user mode, with no "
                                    "exceptions and no control register but GBR",
                                    instruction->mnemonic),
                      refusal);
    return true;
}

bool sh4_flow_can_run(const struct sh4_section *section, uint32_t offset,
                      struct sh4_refusal *refusal)
{
    if (!is_runnable(section, offset, refusal))
        return false;
    const struct sh4_instruction *first = instruction_at(section, offset);
    if (!(first->flags & SH4_DELAYED))
        return true;
    if (!sh4_slot_at(section, offset + 2))
        return refuse(
            section, offset,
            phrase_format("cannot run %s with nothing in its delay slot", first->mnemonic),
            refusal);
    if (!is_runnable(section, offset + 2, refusal))
        return false;
    const struct sh4_instruction *second = instruction_at(section, offset + 2);
    if (second->flags & (LEAVES | SH4_POOL))
        return refuse(section, offset + 2,
                      phrase_format("cannot run this %s in the delay slot of %s; nor can a console",
                                    second->mnemonic, first->mnemonic),
                      refusal);
    return true;
}

static bool goes_on(const struct sh4_instruction *instruction)
{
    return !(instruction->flags & LEAVES) ||
           (instruction->flags & SH4_BRANCH && *instruction->code);
}

/* A function that a macro made shares its line with another, but it still runs to an end. */
static bool looks_like_code(const struct sh4_section *section, uint32_t offset)
{
    bool padding = true;
    for (const struct sh4_instruction *next; (next = instruction_at(section, offset));
         offset += 2) {
        if (sh4_slot_at(section, offset)->starts_line)
            return padding;
        if (!goes_on(next))
            return true;
        padding &= sh4_opcode_at(section, offset) == NOP;
    }
    return false;
}

static void mark_entry(const struct sh4_object *object, const struct sh4_symbol *symbol,
                       int32_t addend)
{
    struct sh4_slot *slot =
        sh4_slot_at(&object->sections.items[symbol->section], symbol->value + (uint32_t)addend);
    if (slot)
        slot->is_entry = true;
}

static void mark_pointer(struct sh4_slot *slot, const struct sh4_relocation *pointer,
                         const struct sh4_symbol *symbol)
{
    if (slot)
        slot->is_data = true;
    if (slot && symbol->definition == SH4_UNDEFINED && *symbol->name && !symbol->is_weak &&
        !pointer->is_relative && !pointer->addend)
        slot->import = symbol->name;
}

void sh4_flow_find_entries(struct sh4_object *object)
{
    for (size_t i = 0; i < object->symbols.count; i++) {
        struct sh4_symbol *symbol = &object->symbols.items[i];
        const struct sh4_section *section = &object->sections.items[symbol->section];
        symbol->is_function = sh4_slot_at(section, symbol->value) &&
                              (symbol->is_function || (symbol->is_global && !symbol->is_data &&
                                                       looks_like_code(section, symbol->value)));
        if (symbol->is_function)
            mark_entry(object, symbol, 0);
    }
    for (size_t i = 0; i < object->sections.count; i++) {
        const struct sh4_section *section = &object->sections.items[i];
        for (size_t k = 0; k < section->relocations.count; k++) {
            const struct sh4_relocation *pointer = &section->relocations.items[k];
            mark_entry(object, &object->symbols.items[pointer->symbol], pointer->addend);
            mark_pointer(sh4_slot_at(section, pointer->offset), pointer,
                         &object->symbols.items[pointer->symbol]);
        }
    }
}

static void reach(struct trace *trace, uint32_t offset, bool is_entry)
{
    struct sh4_slot *slot = sh4_slot_at(trace->section, offset);
    if (!slot)
        return;
    slot->is_entry |= is_entry;
    if (!slot->is_code && offset < trace->end) {
        slot->is_code = true;
        trace->out_of_memory |= !ARRAY_PUSH(&trace->waiting, offset);
    }
}

static void follow(struct trace *trace, uint32_t offset)
{
    const struct sh4_instruction *instruction = instruction_at(trace->section, offset);
    uint32_t target = sh4_target(instruction, sh4_opcode_at(trace->section, offset), offset);
    uint32_t next = offset + (instruction->flags & SH4_DELAYED ? 4 : 2);
    struct sh4_slot *pool =
        instruction->flags & SH4_POOL ? sh4_slot_at(trace->section, target) : NULL;
    if (pool && strcmp(instruction->mnemonic, "mova") == 0)
        pool->is_entry = true;
    else if (pool)
        pool->is_data = pool->is_literal = true;

    if (instruction->flags & SH4_BRANCH)
        reach(trace, target, true);
    if (instruction->flags & SH4_CALL)
        trace->out_of_memory |= !ARRAY_PUSH(&trace->returns, next);
    else if (goes_on(instruction))
        reach(trace, next, instruction->flags & SH4_DELAYED);
    trace->computes_jumps |=
        instruction->flags & SH4_JUMP && strchr(instruction->encoding, 'n') != NULL;
}

/* What is not `certain` may be data, so it is no fault if that cannot run. */
static bool spread(struct trace *trace, bool certain, struct sh4_refusal *first)
{
    while (trace->waiting.count) {
        uint32_t offset = trace->waiting.items[--trace->waiting.count];
        const struct sh4_slot *slot = sh4_slot_at(trace->section, offset);
        struct sh4_refusal refusal;
        if (slot->is_data && !slot->starts_line)
            continue;
        if (sh4_flow_can_run(trace->section, offset, &refusal))
            follow(trace, offset);
        else if (certain && (!first->slot || refusal.slot < first->slot))
            *first = refusal;
    }
    return !first->slot;
}

bool sh4_flow_trace(struct sh4_section *section, uint32_t end, bool from_start,
                    struct sh4_refusal *refusal)
{
    struct trace trace = { .section = section, .end = end };
    *refusal = (struct sh4_refusal){ .why = phrase_format("out of memory") };
    for (uint32_t i = end / 2; i-- > 0;)
        if (section->slots[i].starts_line || (i == 0 && from_start))
            reach(&trace, 2 * i, false);
    bool runs = spread(&trace, true, refusal);

    /* A call need not return, and a pointer may be to data. */
    for (uint32_t i = 0; i < end / 2; i++)
        if (section->slots[i].is_entry)
            reach(&trace, 2 * i, true);
    while (runs && (trace.waiting.count || trace.returns.count)) {
        if (trace.returns.count)
            reach(&trace, trace.returns.items[--trace.returns.count], true);
        spread(&trace, false, refusal);
    }
    for (uint32_t i = 0; trace.computes_jumps && i < end / 2; i++)
        section->slots[i].is_entry |= section->slots[i].is_code;

    free(trace.waiting.items);
    free(trace.returns.items);
    return runs && !trace.out_of_memory;
}
