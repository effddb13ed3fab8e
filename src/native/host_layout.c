/*
 * A console has 4 bytes for a pointer or a long, and aligns nothing to more than 4 unless asked. So
 * a read goes wrong here if it covers a byte that the console's type would not have: the upper half
 * of one of those, or padding that is only there for an 8-byte member.
 */
#include "native/host_layout.h"

#include "native/debug_info.h"
#include "native/debug_object.h"
#include "native/debug_variables.h"
#include "native/inside.h"
#include "support/phrase.h"
#include "support/table.h"
#include "trace/address.h"

#include <dwarf.h>
#include <errno.h>

#define CONSOLE_WORD 4U
#define KEPT_READS 8U
#define KEPT_BYTES 4096U

/* Looking costs as much as many small reads, so a loop of them is only sampled. */
#define ALWAYS_CHECKED 64U
#define THEN_ONE_IN 1024U

struct read_count {
    struct read_key {
        uintptr_t return_address, size;
    } key;
    uint32_t reads;
    bool fills_low_halves;
};

/* The start of a file's bytes, as they arrived in a buffer. The program may copy a header out. */
struct kept_read {
    uintptr_t address;
    size_t size;
};

/* Bytes `from` to `to` of a part of the object. */
struct part {
    struct debug_type type;
    uintptr_t address;
    const char *name;
    size_t from, to;
    bool in_struct; /* the read covers more of the struct than this */
};

struct arrival {
    const char *call;
    uintptr_t address;
    size_t size;
    bool only_structs;

    struct phrase difference;
    bool in_variable;
    bool in_low_half;   /* it ends with the console's 4 bytes of a wider number */
    int32_t upper_half; /* that would give that number the console's value */
};

static TABLE(struct read_count) read_counts;
static struct kept_read kept_reads[KEPT_READS];
static uint8_t kept_bytes[KEPT_READS][KEPT_BYTES];

static bool differs(struct arrival *arrival, struct part part);

/* A program may read the console's 4 bytes by number, and the other 4 may happen to be right. */
static bool is_extended(struct arrival *arrival, struct part part)
{
    Dwarf_Die plain;
    int32_t halves[2];
    if (!debug_read(part.address, halves, sizeof halves))
        return true;
    const char *name = dwarf_peel_type(&part.type.die, &plain) ? NULL : dwarf_diename(&plain);
    arrival->in_low_half = true;
    arrival->upper_half = -(name && !strstr(name, "unsigned") && halves[0] < 0);
    return halves[1] == arrival->upper_half;
}

static bool scalar_differs(struct arrival *arrival, struct part part)
{
    if (part.from || part.to < CONSOLE_WORD || (arrival->only_structs && !part.in_struct) ||
        !debug_type_is_wider_here(part.type) ||
        (part.to == CONSOLE_WORD && is_extended(arrival, part)))
        return false;
    const char *type = dwarf_diename(&part.type.die);
    if (debug_type_kind(part.type) == DEBUG_POINTER)
        type = "pointer";
    arrival->difference = phrase_format("`%.64s` (%.64s) has 8 bytes here and 4 on a console",
                                        part.name, type ? type : "long");
    return true;
}

/* What the read covers of something inside `part`. */
static struct part part_within(struct part part, struct debug_type type, size_t offset, size_t size)
{
    size_t end = part.to > offset ? part.to - offset : 0;
    part.type = type;
    part.address += offset;
    part.from = part.from > offset ? part.from - offset : 0;
    part.to = size && size < end ? size : end;
    return part;
}

/* Elements are alike, so the first and the next are enough. */
static bool array_differs(struct arrival *arrival, struct part part)
{
    struct debug_type element = debug_type_target(part.type);
    size_t each = debug_type_size(element), first = each ? part.from - part.from % each : 0;
    return each && (differs(arrival, part_within(part, element, first, each)) ||
                    differs(arrival, part_within(part, element, first + each, each)));
}

/* The stronger of two reasons counts. */
enum alignment_reason {
    ALIGNED_ALIKE,
    ALIGNED_BY_HOST, /* to 8, for holding something of that size */
    ALIGNED_ON_REQUEST,
};

/* With bit fields, a gap may be one that has no name. */
static bool asks_alignment(Dwarf_Die *die)
{
    return dwarf_hasattr(die, DW_AT_alignment) || dwarf_hasattr(die, DW_AT_bit_size) ||
           dwarf_hasattr(die, DW_AT_GNU_vector);
}

static enum alignment_reason alignment_of(struct debug_type type)
{
    for (Dwarf_Die die = type.die; die.addr && dwarf_tag(&die) != DW_TAG_pointer_type;
         die = debug_type_of(&die, false).die)
        if (asks_alignment(&die))
            return ALIGNED_ON_REQUEST;
    enum debug_kind kind = debug_type_kind(type);
    if (kind == DEBUG_ARRAY)
        return alignment_of(debug_type_target(type));
    if (kind != DEBUG_STRUCT && kind != DEBUG_UNION)
        return debug_type_size(type) >= 8 ? ALIGNED_BY_HOST : ALIGNED_ALIKE;
    enum alignment_reason reason = ALIGNED_ALIKE;
    for (struct debug_member member = { 0 }; debug_type_next_member(type, &member);) {
        enum alignment_reason own =
            asks_alignment(&member.die) ? ALIGNED_ON_REQUEST : alignment_of(member.type);
        reason = own > reason ? own : reason;
    }
    return reason;
}

/* Whether the word before `offset` is padding, and the read goes over it from before. */
static bool covers_gap(struct part part, size_t used, size_t offset)
{
    return offset % 8 == 0 && offset >= used + CONSOLE_WORD && part.from < used &&
           part.to >= offset;
}

static const char *member_name(struct debug_member *member, const char *otherwise)
{
    const char *name = dwarf_diename(&member->die);
    return name ? name : otherwise;
}

static bool struct_differs(struct arrival *arrival, struct part part)
{
    size_t used = 0;
    const char *padded = NULL;
    bool pads = alignment_of(part.type) == ALIGNED_BY_HOST;
    for (struct debug_member member = { 0 }; debug_type_next_member(part.type, &member);) {
        size_t size = debug_type_size(member.type);
        struct part inner = part_within(part, member.type, member.offset, size);
        inner.name = member_name(&member, part.name);
        inner.in_struct |= inner.to - inner.from < part.to - part.from;
        if (!dwarf_hasattr(&member.die, DW_AT_bit_size) && differs(arrival, inner))
            return true;
        if (pads && !padded && covers_gap(part, used, member.offset) &&
            alignment_of(member.type) == ALIGNED_BY_HOST)
            padded = inner.name;
        used = member.offset + size > used ? member.offset + size : used;
    }
    if (padded)
        arrival->difference =
            phrase_format("`%.64s` is aligned to 8 bytes here and to 4 on a console", padded);
    else if (pads && covers_gap(part, used, debug_type_size(part.type)))
        arrival->difference = phrase_format(
            "`%.64s` is padded to a multiple of 8 bytes here and of 4 on a console", part.name);
    else
        return false;
    return true;
}

/* Nothing says which member is meant, so one that would be right is enough. */
static bool union_differs(struct arrival *arrival, struct part part)
{
    bool found = false;
    for (struct debug_member member = { 0 }; debug_type_next_member(part.type, &member);) {
        size_t size = debug_type_size(member.type);
        struct part inner = part_within(part, member.type, 0, size);
        inner.name = member_name(&member, part.name);
        if (differs(arrival, inner))
            found = true;
        else if (size >= part.to)
            return false;
    }
    return found;
}

static bool differs(struct arrival *arrival, struct part part)
{
    if (part.from >= part.to)
        return false;
    switch (debug_type_kind(part.type)) {
    case DEBUG_ARRAY:
        return array_differs(arrival, part);
    case DEBUG_STRUCT:
        return struct_differs(arrival, part);
    case DEBUG_UNION:
        return union_differs(arrival, part);
    default:
        return scalar_differs(arrival, part);
    }
}

static bool object_differs(void *user, const struct debug_object *object)
{
    struct arrival *arrival = user;
    size_t from = arrival->address - object->address;
    arrival->in_variable = object->is_variable;
    struct part whole = { object->type, object->address,      object->name,
                          from,         from + arrival->size, false };
    return differs(arrival, part_within(whole, object->type, 0, debug_type_size(object->type)));
}

/* NULL if this read is not to be looked at. */
static struct read_count *count_read(const void *return_address, size_t size)
{
    struct read_key key = { (uintptr_t)return_address, size < KEPT_BYTES ? size : KEPT_BYTES };
    struct read_count *count = TABLE_ADD(&read_counts, &key);
    bool is_due = count && (count->fills_low_halves || ++count->reads <= ALWAYS_CHECKED ||
                            count->reads % THEN_ONE_IN == 0);
    return is_due ? count : NULL;
}

static bool is_misread(const void *return_address, struct arrival *arrival)
{
    return debug_object_passes((uintptr_t)return_address, arrival->address, arrival->size,
                               object_differs, arrival);
}

static void report(const struct arrival *arrival)
{
    struct phrase text = phrase_format("%s takes %zu bytes of a file, but %s", arrival->call,
                                       arrival->size, arrival->difference.text);
    native_event(&(struct event){ .kind = EVENT_HOST_LAYOUT, .text = text.text });
}

void host_layout_note_bytes(int file, const void *bytes, ssize_t size)
{
    static uint32_t next;
    uint32_t offset;
    if (size <= (ssize_t)(2 * CONSOLE_WORD) || address_in_vram((uintptr_t)bytes, &offset) ||
        !native_driver()->is_asset(file))
        return;
    uint32_t i = 0;
    while (i < KEPT_READS && kept_reads[i].address != (uintptr_t)bytes)
        i++;
    if (i == KEPT_READS)
        i = next++ % KEPT_READS;
    kept_reads[i] = (struct kept_read){ (uintptr_t)bytes,
                                        (size_t)size < KEPT_BYTES ? (size_t)size : KEPT_BYTES };
    memcpy(kept_bytes[i], bytes, kept_reads[i].size);
}

/* Where 4 bytes go into a variable, what a console would hold is certain, so it gets that. */
static void judge_read(const void *return_address, int file, struct arrival *arrival, ssize_t got)
{
    bool is_word = arrival->size == CONSOLE_WORD;
    struct read_count *count = count_read(return_address, arrival->size);
    bool matters = count && !native_settings()->options.no_check && native_driver()->is_asset(file);
    bool misread = count && (matters || is_word) && is_misread(return_address, arrival);
    if (is_word && arrival->in_low_half && arrival->in_variable) {
        count->fills_low_halves = true;
        if (misread)
            memcpy((char *)arrival->address + CONSOLE_WORD, &arrival->upper_half, CONSOLE_WORD);
    } else if (matters && misread) {
        report(arrival);
    } else if (matters) {
        host_layout_note_bytes(file, (const void *)arrival->address, got);
    }
}

void host_layout_check_read(const char *name, const void *return_address, int file, void *bytes,
                            size_t size, ssize_t got)
{
    if (sizeof(long) == CONSOLE_WORD || size < CONSOLE_WORD || got < 0 ||
        (size == CONSOLE_WORD && !got))
        return;
    int program_error = errno;
    const struct native_call call = native_hook_enter(return_address);
    judge_read(return_address, file,
               &(struct arrival){ .call = name, .address = (uintptr_t)bytes, .size = size }, got);
    native_hook_leave(&call);
    errno = program_error;
}

/* The buffer may have been freed and used again, so the bytes must still be the file's. */
static bool is_kept(const void *source, size_t size)
{
    for (uint32_t i = 0; i < KEPT_READS; i++) {
        size_t offset = (uintptr_t)source - kept_reads[i].address;
        if (offset < kept_reads[i].size && size <= kept_reads[i].size - offset &&
            memcmp(source, kept_bytes[i] + offset, size) == 0)
            return true;
    }
    return false;
}

/* A file that is compiled in, as a constant array of bytes. */
static bool is_embedded(const void *source)
{
    const struct debug_variable *variable = debug_global_at((uintptr_t)source);
    return variable && debug_type_kind(variable->type) == DEBUG_ARRAY &&
           debug_type_kind(debug_type_target(variable->type)) == DEBUG_BYTES;
}

static bool is_uniform(const uint8_t *bytes, size_t size)
{
    return memcmp(bytes, bytes + 1, size - 1) == 0;
}

/* Portable code copies bytes into a size_t to work a word at a time, so only structs count. */
void host_layout_check_copy(const char *name, const void *return_address, const void *bytes,
                            const void *source, size_t size)
{
    if (size <= 2 * CONSOLE_WORD || sizeof(long) == CONSOLE_WORD)
        return;
    bool kept = is_kept(source, size);
    if ((!kept && !debug_info_is_constant((uintptr_t)source)) ||
        native_settings()->options.no_check)
        return;
    int program_error = errno;
    const struct native_call call = native_hook_enter(return_address);
    struct arrival arrival = { name, (uintptr_t)bytes, size, .only_structs = true };
    if (call.outermost && count_read(return_address, size) && (kept || is_embedded(source)) &&
        !is_uniform(source, size) && is_misread(return_address, &arrival))
        report(&arrival);
    native_hook_leave(&call);
    errno = program_error;
}
