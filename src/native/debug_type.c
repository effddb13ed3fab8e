#include "native/debug_type.h"

#include "support/table.h"

#include <dwarf.h>
#include <fnmatch.h>

struct known_struct {
    void *key;
    bool is_of_template;
};

struct debug_type debug_type_of(Dwarf_Die *die, bool deduced)
{
    struct debug_type type = { .deduced = deduced };
    Dwarf_Attribute attribute;
    dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), &type.die);
    return type;
}

/* Without its typedefs and qualifiers. False for void. */
static bool peel(struct debug_type type, Dwarf_Die *plain)
{
    return type.die.addr && dwarf_peel_type(&type.die, plain) == 0;
}

size_t debug_type_size(struct debug_type type)
{
    Dwarf_Die plain;
    Dwarf_Word size;
    return peel(type, &plain) && dwarf_aggregate_size(&plain, &size) == 0 ? (size_t)size : 0;
}

enum debug_kind debug_type_kind(struct debug_type type)
{
    Dwarf_Die plain;
    if (!peel(type, &plain) || dwarf_hasattr(&plain, DW_AT_declaration))
        return DEBUG_BYTES;
    switch (dwarf_tag(&plain)) {
    case DW_TAG_pointer_type:
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type:
        return DEBUG_POINTER;
    case DW_TAG_array_type:
        return DEBUG_ARRAY;
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
        return DEBUG_STRUCT;
    case DW_TAG_union_type:
        return DEBUG_UNION;
    default:
        return debug_type_size(type) > 1 ? DEBUG_NUMBER : DEBUG_BYTES;
    }
}

struct debug_type debug_type_target(struct debug_type type)
{
    Dwarf_Die plain;
    return peel(type, &plain) ? debug_type_of(&plain, type.deduced) : (struct debug_type){ 0 };
}

bool debug_is_cxx(Dwarf_Die *die)
{
    Dwarf_Die unit;
    int language = dwarf_diecu(die, &unit, NULL, NULL) ? dwarf_srclang(&unit) : -1;
    return language == DW_LANG_C_plus_plus || language == DW_LANG_C_plus_plus_11 ||
           language == DW_LANG_C_plus_plus_14;
}

/* Whether a struct is an instance of a template, or lies inside one. */
static bool is_of_template(Dwarf_Die *plain)
{
    Dwarf_Die *scopes = NULL;
    int count = debug_is_cxx(plain) ? dwarf_getscopes_die(plain, &scopes) : 0;
    bool is_so = count < 0;
    for (int i = 0; i + 1 < count; i++) {
        const char *name = dwarf_diename(&scopes[i]);
        is_so |= dwarf_tag(&scopes[i]) == DW_TAG_subprogram || (name && strchr(name, '<'));
    }
    free(scopes);
    return is_so;
}

/* libdw finds a struct's surroundings by searching its whole unit, so the answers are kept. */
static bool may_be_template(Dwarf_Die *plain)
{
    static TABLE(struct known_struct) known;
    size_t count = known.count;
    struct known_struct *entry = TABLE_ADD(&known, &plain->addr);
    if (known.count > count)
        entry->is_of_template = is_of_template(plain);
    return !entry || entry->is_of_template;
}

bool debug_type_next_member(struct debug_type type, struct debug_member *member)
{
    Dwarf_Die plain, *die = &member->die;
    if (!peel(type, &plain))
        return false;
    for (int end = die->addr ? dwarf_siblingof(die, die) : dwarf_child(&plain, die); !end;
         end = dwarf_siblingof(die, die)) {
        Dwarf_Attribute attribute;
        Dwarf_Word offset = 0;
        int tag = dwarf_tag(die);
        if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) ||
            dwarf_hasattr(die, DW_AT_declaration))
            continue;
        /* A virtual base has no fixed place. */
        if (dwarf_attr(die, DW_AT_data_member_location, &attribute) &&
            dwarf_formudata(&attribute, &offset) != 0)
            continue;
        if (dwarf_formudata(dwarf_attr(die, DW_AT_data_bit_offset, &attribute), &offset) == 0)
            offset /= 8;

        member->type = debug_type_of(die, may_be_template(&plain));
        member->offset = (size_t)offset;
        return true;
    }
    return false;
}

static bool has_64_bits_everywhere(const char *name)
{
    return strstr(name, "64") || strstr(name, "long long") || strstr(name, "double") ||
           !fnmatch("*intmax_t", name, 0) || !strcmp(name, "time_t");
}

static bool follows_pointers(const char *name)
{
    return !fnmatch("@(size|ssize|ptrdiff|intptr|uintptr)_t", name, FNM_EXTMATCH);
}

bool debug_type_is_wider_here(struct debug_type type)
{
    if (debug_type_size(type) != 8 || sizeof(long) != 8)
        return false;
    if (debug_type_kind(type) != DEBUG_NUMBER)
        return debug_type_kind(type) == DEBUG_POINTER;
    bool is_long = false, is_sure = !type.deduced;
    for (; type.die.addr; type = debug_type_of(&type.die, type.deduced)) {
        const char *name = dwarf_diename(&type.die);
        /* An enum that has 8 bytes needs them. */
        if ((name && has_64_bits_everywhere(name)) ||
            dwarf_tag(&type.die) == DW_TAG_enumeration_type)
            return false;
        is_sure |= name && follows_pointers(name);
        is_long = name && strstr(name, "long");
    }
    return is_long && is_sure;
}
