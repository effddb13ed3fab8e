#include "native/debug_variables.h"

#include "native/debug_info.h"
#include "native/processor.h"

#include <dwarf.h>
#include <sys/uio.h>
#include <unistd.h>
#include <unwind.h>

#define MAX_FRAMES 32U
#define REGISTERS 32U

struct frame {
    uintptr_t address; /* inside its call */
    uintptr_t registers[REGISTERS];
    uintptr_t top;  /* DWARF's canonical frame address */
    uintptr_t base; /* what its function's variables count from */
    uintptr_t bias;
};

struct frames {
    uintptr_t first_return;
    struct frame items[MAX_FRAMES];
    size_t count;
};

/* Where a variable is, or what it holds if that is nowhere in memory. */
struct location {
    uintptr_t number;
    bool is_value;
};

bool debug_read(uintptr_t address, void *bytes, size_t size)
{
    struct iovec to = { bytes, size }, from = { (void *)address, size };
    return process_vm_readv(getpid(), &to, 1, &from, 1, 0) == (ssize_t)size;
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *user)
{
    struct frames *frames = user;
    uintptr_t address = _Unwind_GetIP(context), stack = _Unwind_GetCFA(context);
    if (!frames->count && address != frames->first_return)
        return _URC_NO_REASON;
    if (frames->count)
        frames->items[frames->count - 1].top = stack;
    if (!address || frames->count == MAX_FRAMES)
        return _URC_END_OF_STACK;
    struct frame *frame = &frames->items[frames->count++];
    *frame = (struct frame){ .address = address - 1 };
    for (uint32_t i = 0; i < REGISTERS; i++)
        if (PROCESSOR_KEPT_REGISTERS >> i & 1)
            frame->registers[i] = _Unwind_GetGR(context, (int)i);
    frame->registers[PROCESSOR_STACK_REGISTER] = stack;
    return _URC_NO_REASON;
}

/* Whatever is not known is 0. */
static struct location first_operation(const struct frame *frame, Dwarf_Attribute *attribute,
                                       const Dwarf_Op *operation)
{
    uint32_t code = operation->atom;
    uintptr_t operand = (uintptr_t)operation->number, from = 0;
    Dwarf_Attribute indexed;
    Dwarf_Addr address;
    if (code - DW_OP_reg0 < REGISTERS)
        return (struct location){ frame->registers[code - DW_OP_reg0], true };
    if (code == DW_OP_call_frame_cfa)
        return (struct location){ frame->top, false };
    if (code == DW_OP_addrx && !dwarf_getlocation_attr(attribute, operation, &indexed) &&
        !dwarf_formaddr(&indexed, &address))
        return (struct location){ address ? (uintptr_t)address + frame->bias : 0, false };
    if (code == DW_OP_addr)
        return (struct location){ operand ? operand + frame->bias : 0, false };
    if (code - DW_OP_breg0 < REGISTERS)
        from = frame->registers[code - DW_OP_breg0];
    else if (code == DW_OP_fbreg)
        from = frame->base;
    return (struct location){ from ? from + operand : 0, false };
}

/* Only the plain expressions: a variable that is in pieces, or is worked out, has no address. */
static struct location locate(const struct frame *frame, Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Op *operations;
    size_t count;
    if (dwarf_getlocation_addr(dwarf_attr(die, name, &attribute), frame->address - frame->bias,
                               &operations, &count, 1) != 1 ||
        !count)
        return (struct location){ 0 };
    struct location location = first_operation(frame, &attribute, operations);
    for (size_t i = 1; i < count && location.number; i++) {
        if (operations[i].atom == DW_OP_plus_uconst)
            location.number += (uintptr_t)operations[i].number;
        else if (operations[i].atom == DW_OP_stack_value)
            location.is_value = true;
        else if (operations[i].atom != DW_OP_deref ||
                 !debug_read(location.number, &location.number, sizeof location.number))
            location.number = 0;
    }
    return location;
}

static void add_variable(debug_variables *variables, const struct frame *frame, Dwarf_Die *die,
                         uint32_t function)
{
    struct location location = locate(frame, die, DW_AT_location);
    if (!location.number)
        return;
    const char *name = dwarf_diename(die);
    struct debug_variable variable = {
        .name = name ? name : "",
        .type = debug_type_of(die, debug_is_cxx(die)),
        .address = location.is_value ? 0 : location.number,
        .value = location.is_value ? location.number : 0,
        .function = function,
        .is_parameter = dwarf_tag(die) == DW_TAG_formal_parameter,
    };
    variable.size = debug_type_size(variable.type);
    (void)ARRAY_PUSH(variables, variable);
}

/* One that is declared further on holds nothing yet, and may share its place with another. */
static void add_scope(debug_variables *variables, const struct frame *frame, Dwarf_Die *scope,
                      uint32_t function, uint32_t line)
{
    Dwarf_Die child;
    for (int end = dwarf_child(scope, &child); !end; end = dwarf_siblingof(&child, &child))
        if (dwarf_tag(&child) == DW_TAG_lexical_block &&
            dwarf_haspc(&child, frame->address - frame->bias) > 0)
            add_scope(variables, frame, &child, function, line);
    for (int end = dwarf_child(scope, &child); !end; end = dwarf_siblingof(&child, &child)) {
        int tag = dwarf_tag(&child), declared = 0;
        if (tag == DW_TAG_variable)
            dwarf_decl_line(&child, &declared);
        if ((tag == DW_TAG_variable || tag == DW_TAG_formal_parameter) &&
            (uint32_t)declared <= line)
            add_variable(variables, frame, &child, function);
    }
}

bool debug_variables_on_stack(uintptr_t return_address, debug_variables *variables)
{
    static struct frames frames;
    static struct debug_chain chain;
    variables->count = 0;
    if (!debug_info_chain(return_address - 1, &chain))
        return false;
    frames.first_return = return_address;
    frames.count = 0;
    _Unwind_Backtrace(add_frame, &frames);

    uint32_t function = 0;
    for (struct frame *frame = frames.items; frame < frames.items + frames.count; frame++) {
        if (!debug_info_chain(frame->address, &chain))
            continue;
        frame->bias = chain.bias;
        frame->base = locate(frame, &chain.functions[0], DW_AT_frame_base).number;
        for (size_t depth = chain.count; depth--;)
            add_scope(variables, frame, &chain.functions[depth], ++function, chain.lines[depth]);
    }
    return frames.count;
}

/* In a frame with no registers, only a fixed address can be found. */
static void add_globals(debug_variables *globals, const struct frame *nowhere, Dwarf_Die *parent)
{
    Dwarf_Die child;
    for (int end = dwarf_child(parent, &child); !end; end = dwarf_siblingof(&child, &child)) {
        int tag = dwarf_tag(&child);
        size_t count = globals->count;
        if (tag == DW_TAG_variable)
            add_variable(globals, nowhere, &child, 0);
        else if (tag == DW_TAG_subprogram || tag == DW_TAG_namespace || tag == DW_TAG_lexical_block)
            add_globals(globals, nowhere, &child);
        if (tag == DW_TAG_variable && globals->count > count &&
            !(globals->items[count].size &&
              debug_info_in_executable(globals->items[count].address)))
            globals->count = count;
    }
}

static int compare_addresses(const void *left, const void *right)
{
    const struct debug_variable *a = left, *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

const debug_variables *debug_variables_global(void)
{
    static debug_variables globals;
    static bool listed;
    if (listed)
        return &globals;
    listed = true;
    struct frame nowhere = { 0 };
    for (Dwarf_Die *unit = NULL; (unit = debug_info_next_unit(unit, &nowhere.bias));) {
        nowhere.address = nowhere.bias + UINT32_MAX; /* in no function's range */
        add_globals(&globals, &nowhere, unit);
    }
    if (globals.count)
        qsort(globals.items, globals.count, sizeof *globals.items, compare_addresses);
    return &globals;
}

static int locate_in_variable(const void *key, const void *item)
{
    uintptr_t address = *(const uintptr_t *)key;
    const struct debug_variable *variable = item;
    return (address >= variable->address + variable->size) - (address < variable->address);
}

const struct debug_variable *debug_global_at(uintptr_t address)
{
    const debug_variables *globals = debug_variables_global();
    return globals->count ? bsearch(&address, globals->items, globals->count,
                                    sizeof *globals->items, locate_in_variable)
                          : NULL;
}
