/* What the SH-4's assembler made of some text: an ELF object, with its lines as stabs. */
#ifndef SH4_OBJECT_H
#define SH4_OBJECT_H

#include "support/array.h"
#include "support/failure.h"

/* With its number, the symbol for an asm operand whose value only the compiler knows. */
#define SH4_CONSTANT_PREFIX "pvrsim_sh4_constant_"

/* Two bytes of a section that may hold code. */
struct sh4_slot {
    const char *file; /* of the nearest instruction at or before it; NULL if there is none */
    uint32_t line;
    bool starts_line; /* which only an instruction does */
    uint8_t constant; /* 1 plus the number of an operand to add to its immediate or its data */

    /* flow.c fills these in. */
    const char *import; /* the undefined symbol whose address starts here, if there is one */
    bool is_data, is_code;
    bool is_literal; /* an instruction loads it */
    bool is_entry;   /* control can arrive other than from the slot before */
};

struct sh4_relocation {
    uint32_t offset; /* of 32 bits, which are to hold the symbol's address plus the addend */
    uint32_t symbol;
    int32_t addend;
    bool is_relative; /* less their own */
};

struct sh4_section {
    const char *name;
    bool is_loaded;
    uint32_t size, alignment;
    const uint8_t *bytes;   /* NULL if they are all zero */
    struct sh4_slot *slots; /* NULL if it holds no code */
    ARRAY(struct sh4_relocation) relocations;
};

enum sh4_definition {
    SH4_UNDEFINED,
    SH4_IN_SECTION,
    SH4_ABSOLUTE,
    SH4_COMMON, /* `value` is its alignment */
};

struct sh4_symbol {
    const char *name;
    enum sh4_definition definition;
    uint32_t section, value, size;
    bool is_global, is_weak;
    bool is_function, is_data; /* by its .type; flow.c finds the functions that have none */
};

struct sh4_object {
    struct Elf *elf;
    uint32_t number; /* sets its names apart from those of other objects in one translation */
    ARRAY(struct sh4_section) sections;
    ARRAY(struct sh4_symbol) symbols;
};

/* The bytes must outlast the object. Release it even after a failure. */
bool sh4_object_read(struct sh4_object *object, uint8_t *bytes, size_t size,
                     struct failure *failure);
void sh4_object_release(struct sh4_object *object);

/* A C name has a leading underscore in the console's assembly, and none in the host's. */
static inline const char *sh4_host_name(const char *name)
{
    return name + (name[0] == '_' && name[1] > '9');
}

static inline uint16_t sh4_opcode_at(const struct sh4_section *section, uint32_t offset)
{
    return (uint16_t)(section->bytes[offset] | section->bytes[offset + 1] << 8);
}

/* NULL if the offset is not that of one. */
static inline struct sh4_slot *sh4_slot_at(const struct sh4_section *section, uint32_t offset)
{
    bool exists = section->slots && offset % 2 == 0 && offset / 2 < section->size / 2;
    return exists ? &section->slots[offset / 2] : NULL;
}

#endif
