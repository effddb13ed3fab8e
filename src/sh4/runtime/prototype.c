#include "sh4/runtime/prototype.h"

#include "native/debug_type.h"
#include "sh4/runtime/declarations.h"
#include "support/table.h"

#include <dwarf.h>

#define ARGUMENT_REGISTERS 4U       /* r4 to r7 */
#define FLOAT_ARGUMENT_REGISTERS 8U /* fr4 to fr11 */
#define FIRST_ARGUMENT_REGISTER 4U
#define GUESSED_STACK_WORDS 8U

struct known {
    uintptr_t key;
    const struct prototype *prototype;
};

static TABLE(struct known) known;
static ARRAY(void *) kept; /* libffi points into these */

/* A struct, as the list of the scalars in it. */
struct struct_type {
    ffi_type type;
    ffi_type *members[4 * PROTOTYPE_MAX_WORDS + 1];
    uint32_t count;
};

/* The registers that the arguments so far have used. */
struct used {
    uint32_t r, fr;
};

static void *keep(size_t size)
{
    void *block = ARRAY_RESERVE(&kept, kept.count + 1) ? calloc(1, size) : NULL;
    if (block)
        kept.items[kept.count++] = block;
    return block;
}

static bool type_of(Dwarf_Die *die, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type);
}

static ffi_type *integer_type(Dwarf_Word size, bool is_signed)
{
    static ffi_type *const types[2][9] = {
        { [1] = &ffi_type_uint8, &ffi_type_uint16, [4] = &ffi_type_uint32, [8] = &ffi_type_uint64 },
        { [1] = &ffi_type_sint8, &ffi_type_sint16, [4] = &ffi_type_sint32, [8] = &ffi_type_sint64 },
    };
    return size < COUNT_OF(types[0]) ? types[is_signed][size] : NULL;
}

/* False if it is not one. */
static bool read_scalar(Dwarf_Die *written, struct value *value)
{
    Dwarf_Die type;
    Dwarf_Attribute attribute;
    Dwarf_Word size = 0, encoding = 0;
    if (dwarf_peel_type(written, &type) != 0)
        return false;
    int tag = dwarf_tag(&type);
    if (tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type ||
        tag == DW_TAG_rvalue_reference_type) {
        *value = (struct value){ &ffi_type_pointer, .is_wider_here = true, .words = 1 };
        return true;
    }
    dwarf_aggregate_size(&type, &size);
    dwarf_formudata(dwarf_attr(&type, DW_AT_encoding, &attribute), &encoding);
    if ((tag != DW_TAG_base_type && tag != DW_TAG_enumeration_type) ||
        encoding == DW_ATE_complex_float)
        return false;
    *value = (struct value){ .words = (uint32_t)(size + 3) / 4 };
    if (encoding == DW_ATE_float) {
        value->host = size == 4 ? &ffi_type_float : size == 8 ? &ffi_type_double : NULL;
        value->home = VALUE_IN_FR;
    } else {
        value->is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
        value->host = integer_type(size, value->is_signed);
        value->is_wider_here = debug_type_is_wider_here((struct debug_type){ .die = *written });
        value->words -= value->is_wider_here;
    }
    return value->host;
}

static bool add_members(struct struct_type *layout, Dwarf_Die *written);

static bool add_elements(struct struct_type *layout, Dwarf_Die *array)
{
    Dwarf_Die element;
    Dwarf_Word whole, each;
    if (!type_of(array, &element) || dwarf_aggregate_size(array, &whole) ||
        dwarf_aggregate_size(&element, &each) || !each)
        return false;
    for (; whole >= each; whole -= each)
        if (!add_members(layout, &element))
            return false;
    return true;
}

/* A union is taken for its first member. */
static bool add_members(struct struct_type *layout, Dwarf_Die *written)
{
    struct value scalar;
    Dwarf_Die type, member, member_type;
    if (read_scalar(written, &scalar)) {
        layout->members[layout->count++] = scalar.host;
        return layout->count + 1 < COUNT_OF(layout->members);
    }
    if (dwarf_peel_type(written, &type) != 0 || dwarf_tag(&type) == DW_TAG_base_type)
        return false;
    if (dwarf_tag(&type) == DW_TAG_array_type)
        return add_elements(layout, &type);
    for (int end = dwarf_child(&type, &member); !end; end = dwarf_siblingof(&member, &member)) {
        int tag = dwarf_tag(&member);
        if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) ||
            dwarf_hasattr(&member, DW_AT_declaration))
            continue;
        if (!type_of(&member, &member_type) || !add_members(layout, &member_type))
            return false;
        if (dwarf_tag(&type) == DW_TAG_union_type)
            break;
    }
    return true;
}

static bool read_value(Dwarf_Die *type, struct value *value)
{
    if (read_scalar(type, value))
        return true;
    struct struct_type *layout = keep(sizeof *layout);
    Dwarf_Word size;
    if (!layout || !add_members(layout, type) || !layout->count ||
        dwarf_aggregate_size(type, &size))
        return false;
    layout->type = (ffi_type){ .type = FFI_TYPE_STRUCT, .elements = layout->members };
    *value = (struct value){ &layout->type, .words = (uint32_t)(size + 3) / 4 };
    if (layout->count == 1 &&
        (layout->members[0] == &ffi_type_float || layout->members[0] == &ffi_type_double))
        value->home = VALUE_IN_FR;
    return ffi_get_struct_offsets(FFI_DEFAULT_ABI, &layout->type, NULL) == FFI_OK &&
           layout->type.size == size && value->words <= PROTOTYPE_MAX_WORDS;
}

/* One that does not fit goes on the stack, and leaves the registers to those after it. */
static bool add_argument(struct prototype *prototype, struct value value, struct used *used)
{
    bool real = value.home == VALUE_IN_FR;
    uint32_t *count = real ? &used->fr : &used->r;
    uint32_t first = *count + (real && value.words == 2 ? *count % 2 : 0);
    if (first + value.words <= (real ? FLOAT_ARGUMENT_REGISTERS : ARGUMENT_REGISTERS)) {
        value.first = FIRST_ARGUMENT_REGISTER + first;
        *count = first + value.words;
    } else {
        value.home = VALUE_ON_STACK;
        value.first = prototype->stack_words;
        prototype->stack_words += value.words;
    }
    if (prototype->count == PROTOTYPE_MAX_VALUES ||
        prototype->stack_words + ARGUMENT_REGISTERS + FLOAT_ARGUMENT_REGISTERS >
            PROTOTYPE_MAX_WORDS)
        return false;
    prototype->host_types[prototype->count] = value.host;
    prototype->arguments[prototype->count++] = value;
    return true;
}

/* Whatever may be in the registers that are left, and near the top of the stack. */
static bool add_guesses(struct prototype *prototype, ffi_type *real_type, struct used *used)
{
    const struct value integer = { &ffi_type_pointer, .is_wider_here = true, .words = 1 };
    const struct value real = { real_type, .words = (uint32_t)real_type->size / 4,
                                .home = VALUE_IN_FR };
    bool fits = true;
    for (uint32_t i = used->r; fits && i < ARGUMENT_REGISTERS + GUESSED_STACK_WORDS; i++)
        fits = add_argument(prototype, integer, used);
    while (fits && used->fr + real.words <= FLOAT_ARGUMENT_REGISTERS)
        fits = add_argument(prototype, real, used);
    return fits;
}

static bool guess(struct prototype *prototype)
{
#ifdef __x86_64__
    static ffi_type *members[] = { &ffi_type_pointer, &ffi_type_float, NULL };
    static ffi_type either = { .type = FFI_TYPE_STRUCT, .elements = members };
    prototype->result.host = &either;
#else
    prototype->result.host = &ffi_type_pointer;
#endif
    prototype->is_guess = true;
    return add_guesses(prototype, &ffi_type_float, &(struct used){ 0 });
}

/* A struct comes back in registers only if it could be an integer. */
static bool read_result(Dwarf_Die *function, struct value *result)
{
    Dwarf_Die type, plain;
    result->host = &ffi_type_void;
    if (!type_of(function, &type) || dwarf_peel_type(&type, &plain) == 1)
        return true;
    if (!read_value(&type, result))
        return false;
    size_t size = result->host->size;
    if (result->host->type == FFI_TYPE_STRUCT &&
        (size > 8 || size & (size - 1) || result->host->alignment < (size < 4 ? size : 4)))
        result->home = VALUE_AT_R2;
    return true;
}

static bool read_function(Dwarf_Die *function, struct prototype *prototype)
{
    struct used used = { 0 };
    Dwarf_Die parameter, type;
    for (int end = dwarf_child(function, &parameter); !end;
         end = dwarf_siblingof(&parameter, &parameter)) {
        struct value value;
        if (dwarf_tag(&parameter) == DW_TAG_unspecified_parameters) {
            if (!add_guesses(prototype, prototype->count ? &ffi_type_double : &ffi_type_float,
                             &used))
                return false;
        } else if (dwarf_tag(&parameter) == DW_TAG_formal_parameter) {
            if (!type_of(&parameter, &type) || !read_value(&type, &value) ||
                !add_argument(prototype, value, &used))
                return false;
        }
    }
    return read_result(function, &prototype->result);
}

static const struct prototype *prototype_of(Dwarf_Die *function)
{
    struct prototype *prototype = keep(sizeof *prototype);
    bool whole = prototype && (function ? read_function(function, prototype) : guess(prototype)) &&
                 ffi_prep_cif(&prototype->host, FFI_DEFAULT_ABI, prototype->count,
                              prototype->result.host, prototype->host_types) == FFI_OK;
    return whole ? prototype : NULL;
}

const struct prototype *prototype_named(const char *name)
{
    Dwarf_Die function;
    return prototype_of(declaration_named(name, &function) ? &function : NULL);
}

const struct prototype *prototype_at(uintptr_t address)
{
    struct known *entry = TABLE_ADD(&known, &address);
    Dwarf_Die function;
    if (entry && !entry->prototype)
        entry->prototype = prototype_of(declaration_at(address, &function) ? &function : NULL);
    return entry ? entry->prototype : NULL;
}
