/* The program's types, as debug information describes them, and how a console's differ. */
#ifndef NATIVE_DEBUG_TYPE_H
#define NATIVE_DEBUG_TYPE_H

#include <elfutils/libdw.h>
#include <stdbool.h>
#include <stdint.h>

/*
 * Here uint64_t and size_t are both unsigned long, and only their names tell them apart. C++ drops
 * the name when it deduces a type, for `auto` or for a template.
 */
struct debug_type {
    Dwarf_Die die; /* zeroed for void */
    bool deduced;  /* it may have been */
};

enum debug_kind {
    DEBUG_BYTES, /* void, a character, or a type that is only declared */
    DEBUG_NUMBER,
    DEBUG_POINTER, /* or a reference */
    DEBUG_ARRAY,
    DEBUG_STRUCT, /* or a class */
    DEBUG_UNION,
};

struct debug_member {
    Dwarf_Die die; /* zeroed before the first */
    struct debug_type type;
    size_t offset;
};

/* Of a variable, a member or a function's result. */
struct debug_type debug_type_of(Dwarf_Die *die, bool deduced);

bool debug_is_cxx(Dwarf_Die *die);

enum debug_kind debug_type_kind(struct debug_type type);

/* 0 if it is not known. */
size_t debug_type_size(struct debug_type type);

/* What a pointer points to, or an array holds. */
struct debug_type debug_type_target(struct debug_type type);

/* Steps through the members and base classes that an object holds. False after the last. */
bool debug_type_next_member(struct debug_type type, struct debug_member *member);

/* Whether it is a pointer or a `long` that has 8 bytes here, and 4 on a console. */
bool debug_type_is_wider_here(struct debug_type type);

#endif
