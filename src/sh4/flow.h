/*
 * Tells code from the data that lies among it. The assembler marks the first instruction of each
 * line; the rest of a macro, padding, and opcodes written as .word are found by following control.
 */
#ifndef SH4_FLOW_H
#define SH4_FLOW_H

#include "sh4/object.h"
#include "support/phrase.h"

/* An instruction that cannot run. */
struct sh4_refusal {
    const struct sh4_slot *slot;
    struct phrase why;
};

/* Marks the symbols that are functions, and the slots that symbols and pointers lead to. */
void sh4_flow_find_entries(struct sh4_object *object);

/*
 * Marks the code before `end`, which the section's start is if `from_start`. False if an
 * instruction cannot run, or, with no slot in the refusal, if memory runs out.
 */
bool sh4_flow_trace(struct sh4_section *section, uint32_t end, bool from_start,
                    struct sh4_refusal *refusal);

/* Whether the instruction there can run, with the one in its delay slot. */
bool sh4_flow_can_run(const struct sh4_section *section, uint32_t offset,
                      struct sh4_refusal *refusal);

#endif
