#include "native/debug_object.h"

#include "native/debug_variables.h"
#include "support/table.h"
#include "trace/address.h"

#define MAX_SLOTS 64U     /* pointers that are looked at in one object */
#define MAX_FOLLOWED 256U /* structs that are read through pointers, in one search */
#define MAX_HOPS 2U       /* as in game->level->header */
#define MAX_OBJECT_BYTES 0x10000U

/* A pointer inside a type. */
struct slot {
    size_t offset;
    struct debug_type target;
    bool leads_on; /* to a struct, which may hold more */
};

struct type_slots {
    struct slots_key {
        void *die;
        uintptr_t deduced;
    } key;
    uint32_t first, count; /* in `slots` */
};

/* A pointer to the range, or to a little before it. */
struct witness {
    struct debug_object object;
    const struct debug_variable *variable; /* NULL unless it is one itself */
};

struct object_search {
    uintptr_t address;
    size_t size;
    uint32_t followed;
};

static ARRAY(struct slot) slots;
static TABLE(struct type_slots) types;
static ARRAY(struct witness) witnesses;
static debug_variables locals;

static void add_slots(struct debug_type type, size_t offset, size_t limit)
{
    enum debug_kind kind = debug_type_kind(type);
    if (kind == DEBUG_POINTER && slots.count < limit) {
        struct debug_type target = debug_type_target(type);
        (void)ARRAY_PUSH(&slots,
                         (struct slot){ offset, target, debug_type_kind(target) == DEBUG_STRUCT });
    } else if (kind == DEBUG_ARRAY) {
        struct debug_type element = debug_type_target(type);
        size_t whole = debug_type_size(type), each = debug_type_size(element), before = SIZE_MAX;
        for (size_t at = 0; each && at < whole && slots.count != before; at += each) {
            before = slots.count;
            add_slots(element, offset + at, limit);
        }
    } else if (kind == DEBUG_STRUCT || kind == DEBUG_UNION) {
        for (struct debug_member member = { 0 };
             slots.count < limit && debug_type_next_member(type, &member);)
            add_slots(member.type, offset + member.offset, limit);
    }
}

static struct type_slots slots_of(struct debug_type type)
{
    size_t known = types.count;
    struct type_slots *entry =
        TABLE_ADD(&types, (&(struct slots_key){ type.die.addr, type.deduced }));
    if (types.count > known) {
        entry->first = (uint32_t)slots.count;
        add_slots(type, 0, slots.count + MAX_SLOTS);
        entry->count = (uint32_t)slots.count - entry->first;
    }
    return entry ? *entry : (struct type_slots){ 0 };
}

__attribute__((no_sanitize("address", "undefined"))) static uintptr_t load(uintptr_t address)
{
    return *(const volatile uintptr_t *)address;
}

static void follow(struct object_search *search, const struct debug_object *object, uint32_t hops);

static void hear(struct object_search *search, struct witness witness, bool leads_on, uint32_t hops)
{
    if (search->address - witness.object.address < MAX_OBJECT_BYTES)
        (void)ARRAY_PUSH(&witnesses, witness);
    if (leads_on && hops && witness.object.address >= POINTER_NULL_AREA &&
        witness.object.address != search->address && search->followed < MAX_FOLLOWED)
        follow(search, &witness.object, hops - 1);
}

/* Reading one of the console's windows would count as touching it. */
static void follow(struct object_search *search, const struct debug_object *object, uint32_t hops)
{
    uint32_t offset;
    struct type_slots type = slots_of(object->type);
    if (!type.count || address_in_vram(object->address, &offset) ||
        address_in_queues(object->address))
        return;
    search->followed++;
    for (uint32_t i = 0; i < type.count; i++) {
        struct slot slot = slots.items[type.first + i];
        struct witness witness = { .object = { .type = slot.target, .name = object->name } };
        if (!debug_read(object->address + slot.offset, &witness.object.address, sizeof(uintptr_t)))
            return;
        hear(search, witness, slot.leads_on, hops);
    }
}

static void hear_variables(struct object_search *search, const debug_variables *variables)
{
    for (size_t v = 0; v < variables->count; v++) {
        const struct debug_variable *variable = &variables->items[v];
        struct type_slots type = slots_of(variable->type);
        bool is_pointer = variable->size == sizeof(uintptr_t);
        for (uint32_t i = 0; i < type.count && (variable->address || is_pointer); i++) {
            struct slot slot = slots.items[type.first + i];
            uintptr_t pointer =
                variable->address ? load(variable->address + slot.offset) : variable->value;
            hear(search,
                 (struct witness){ { pointer, slot.target, variable->name, false },
                                   is_pointer ? variable : NULL },
                 slot.leads_on, MAX_HOPS);
        }
    }
}

static bool is_plain(const struct witness *witness)
{
    return debug_type_kind(witness->object.type) == DEBUG_BYTES;
}

/* A function that takes any memory, to fill it for its caller, says nothing of what it is. */
static bool only_passes_it_on(const struct witness *witness)
{
    for (size_t i = 0; witness->variable && is_plain(witness) && i < witnesses.count; i++) {
        const struct witness *other = &witnesses.items[i];
        if (other->variable && other->variable->is_parameter && is_plain(other) &&
            other->variable->function == witness->variable->function &&
            other->object.address == witness->object.address)
            return true;
    }
    return false;
}

static bool holds(const struct object_search *search, const struct debug_object *object)
{
    return object->address == search->address ||
           search->address - object->address + search->size <= debug_type_size(object->type);
}

static bool witnesses_agree(const struct object_search *search, debug_object_test *test, void *user)
{
    uintptr_t start = 0;
    for (size_t i = witnesses.count; i--;) {
        const struct witness *witness = &witnesses.items[i];
        if (is_plain(witness) || !holds(search, &witness->object))
            continue;
        if (!test(user, &witness->object))
            return false;
        start = witness->object.address;
    }
    for (size_t i = 0; start && i < witnesses.count; i++) {
        const struct witness *witness = &witnesses.items[i];
        if (witness->object.address >= start && is_plain(witness) && !only_passes_it_on(witness))
            return false;
    }
    return start;
}

static const struct debug_variable *variable_at(uintptr_t address)
{
    for (size_t i = 0; i < locals.count; i++)
        /* An array of variable length has no size here. */
        if (locals.items[i].address && (address == locals.items[i].address ||
                                        address - locals.items[i].address < locals.items[i].size))
            return &locals.items[i];
    return debug_global_at(address);
}

bool debug_object_passes(uintptr_t return_address, uintptr_t address, size_t size,
                         debug_object_test *test, void *user)
{
    if (!debug_variables_on_stack(return_address, &locals))
        return false;
    const struct debug_variable *variable = variable_at(address);
    if (variable)
        return test(user, &(struct debug_object){ variable->address, variable->type, variable->name,
                                                  true });

    struct object_search search = { .address = address, .size = size };
    witnesses.count = 0;
    hear_variables(&search, &locals);
    hear_variables(&search, debug_variables_global());
    return witnesses_agree(&search, test, user);
}
