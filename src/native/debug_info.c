#include "native/debug_info.h"

#include "support/array.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <link.h>
#include <stdio.h>

struct unit_range {
    Dwarf_Addr start, end;
    Dwarf_Die unit;
};

struct module {
    uintptr_t start, end;
    Dwfl_Module *symbols; /* NULL if it is not the user's, or cannot be read */
    Dwarf_Addr bias;
    ARRAY(struct unit_range) ranges; /* sorted */
};

struct module_search {
    uintptr_t address; /* 0 for the executable, which comes first */
    uintptr_t start, constants_end, end, load_bias;
    const char *path; /* "" for the executable */
};

static ARRAY(struct module) modules;

static bool starts_with(const char *text, const char *prefix)
{
    return text && strncmp(text, prefix, strlen(prefix)) == 0;
}

static int match_module(struct dl_phdr_info *info, size_t size, void *user)
{
    (void)size;
    struct module_search *search = user;
    search->start = UINTPTR_MAX;
    search->end = 0;
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        uintptr_t start = info->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
        if (segment->p_type == PT_LOAD) {
            search->start = start < search->start ? start : search->start;
            search->end = end > search->end ? end : search->end;
            search->constants_end = segment->p_flags & PF_W ? search->constants_end : end;
        }
    }
    search->load_bias = info->dlpi_addr;
    search->path = info->dlpi_name;
    return !search->address || (search->address >= search->start && search->address < search->end);
}

static const struct module_search *executable(void)
{
    static struct module_search found;
    if (!found.end)
        dl_iterate_phdr(match_module, &found);
    return &found;
}

bool debug_info_in_executable(uintptr_t address)
{
    return address >= executable()->start && address < executable()->end;
}

bool debug_info_is_constant(uintptr_t address)
{
    return address >= executable()->start && address < executable()->constants_end;
}

static bool is_foreign_library(const char *path)
{
    static const char *const names[] = { "libpvrsim", "libdctex", "libstdc++.", "libgcc_s.",
                                         "libz.",     "libpng",   "libjpeg." };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (starts_with(basename(path), names[i]))
            return true;
    return starts_with(path, "/lib") || starts_with(path, "/usr/lib");
}

static bool is_foreign_header(const char *path)
{
    static const char *const folders[] = {
        "/include/kos/",   "/include/pvrsim-kos/", "/include/pvrsim/",
        "/include/dctex/", "/include/c++/",        "/lib/gcc/",
        "/lib/clang/",
    };
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (strstr(path, folders[i]))
            return true;
    return starts_with(path, "/usr/include/") || starts_with(path, "/usr/local/include/");
}

static bool is_dctex_name(const char *name)
{
    return starts_with(name, "dctex_") || starts_with(name, "dct_");
}

/* dctex may be compiled into the program. Its files are known by exporting nothing else. */
static bool is_dctex_unit(Dwarf_Die *unit)
{
    bool exports = false;
    Dwarf_Die child;
    for (int end = dwarf_child(unit, &child); !end; end = dwarf_siblingof(&child, &child)) {
        if (dwarf_tag(&child) != DW_TAG_subprogram ||
            !(dwarf_hasattr(&child, DW_AT_low_pc) || dwarf_hasattr(&child, DW_AT_ranges)) ||
            !dwarf_hasattr_integrate(&child, DW_AT_external))
            continue;
        if (!is_dctex_name(dwarf_diename(&child)))
            return false;
        exports = true;
    }
    return exports;
}

static int compare_ranges(const void *left, const void *right)
{
    const struct unit_range *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

static int locate_in_range(const void *key, const void *item)
{
    Dwarf_Addr address = *(const Dwarf_Addr *)key;
    const struct unit_range *range = item;
    return (address >= range->end) - (address < range->start);
}

/* libdw's own search needs .debug_aranges, which clang leaves out. */
static void index_units(struct module *module)
{
    for (Dwarf_Die *unit = NULL;
         (unit = dwfl_module_nextcu(module->symbols, unit, &module->bias));) {
        struct unit_range range = { .unit = *unit };
        Dwarf_Addr base;
        for (ptrdiff_t next = 0;
             (next = dwarf_ranges(unit, next, &base, &range.start, &range.end)) > 0;)
            /* Code that the linker discarded is left at 0. */
            if (range.start && range.start < range.end && !ARRAY_PUSH(&module->ranges, range))
                break;
    }
    if (module->ranges.count)
        qsort(module->ranges.items, module->ranges.count, sizeof(struct unit_range),
              compare_ranges);
}

/* libdw's standard search for separate debug files may go to the network. */
static int find_no_debug_file(Dwfl_Module *module, void **user, const char *name, Dwarf_Addr base,
                              const char *path, const char *link, GElf_Word crc, char **found)
{
    (void)module, (void)user, (void)name, (void)base, (void)path, (void)link, (void)crc;
    (void)found;
    return -1;
}

static Dwfl_Module *open_symbols(const char *path, uintptr_t load_bias)
{
    static const Dwfl_Callbacks callbacks = { .find_debuginfo = find_no_debug_file };
    Dwfl *session = dwfl_begin(&callbacks);
    Dwfl_Module *symbols = dwfl_report_elf(session, path, path, -1, load_bias, true);
    if (symbols && dwfl_report_end(session, NULL, NULL) == 0)
        return symbols;
    dwfl_end(session);
    return NULL;
}

static struct module *module_at(uintptr_t address)
{
    for (size_t i = 0; i < modules.count; i++)
        if (address >= modules.items[i].start && address < modules.items[i].end)
            return &modules.items[i];

    struct module_search search = { .address = address };
    if (!address || !dl_iterate_phdr(match_module, &search) ||
        !ARRAY_PUSH(&modules, (struct module){ .start = search.start, .end = search.end }))
        return NULL;
    struct module *module = &modules.items[modules.count - 1];
    if (!is_foreign_library(search.path))
        module->symbols =
            open_symbols(*search.path ? search.path : "/proc/self/exe", search.load_bias);
    if (module->symbols)
        index_units(module);
    return module;
}

/* Only a `thorough` search finds lambdas, which gcc describes inside functions that lack them. */
static bool find_chain(Dwarf_Die *parent, Dwarf_Addr address, bool thorough,
                       struct debug_chain *chain)
{
    Dwarf_Die child;
    for (int end = dwarf_child(parent, &child); !end; end = dwarf_siblingof(&child, &child)) {
        int tag = dwarf_tag(&child);
        bool function = tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine;
        if ((function || tag == DW_TAG_lexical_block) && dwarf_haspc(&child, address) > 0) {
            if (function && chain->count < DEBUG_MAX_INLINE_DEPTH)
                chain->functions[chain->count++] = child;
            find_chain(&child, address, false, chain);
            return true;
        }
        if ((thorough || tag == DW_TAG_namespace) && find_chain(&child, address, thorough, chain))
            return true;
    }
    return false;
}

static uint32_t number_attribute(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word value;
    return dwarf_formudata(dwarf_attr(die, name, &attribute), &value) ? 0 : (uint32_t)value;
}

static void read_chain(Dwarf_Die *unit, Dwarf_Addr address, uint32_t line,
                       struct debug_chain *chain)
{
    chain->count = 0;
    if (!find_chain(unit, address, false, chain))
        find_chain(unit, address, true, chain);
    for (size_t depth = chain->count; depth--;) {
        chain->lines[depth] = line;
        line = number_attribute(&chain->functions[depth], DW_AT_call_line);
    }
}

static void set_file(struct debug_place *place, Dwarf_Die *unit, const char *file)
{
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    bool relative = *file != '/' && folder;
    char joined[PATH_MAX];
    snprintf(joined, sizeof joined, "%s%s%s", relative ? folder : "", relative ? "/" : "", file);
    if (!realpath(joined, place->file))
        memcpy(place->file, joined, sizeof joined);
}

/* `place` comes with the name of the symbol, which is all that is known of code without lines. */
static void visit_in_unit(Dwarf_Die *unit, Dwarf_Addr address, struct debug_place *place,
                          debug_place_visitor *visit, void *user)
{
    Dwarf_Line *row = dwarf_getsrc_die(unit, address);
    Dwarf_Files *files;
    int line;
    if (!row || dwarf_lineno(row, &line) || dwarf_getsrcfiles(unit, &files, NULL)) {
        visit(user, place);
        return;
    }
    const char *file = dwarf_linesrc(row, NULL, NULL), *symbol = place->function;

    struct debug_chain chain;
    read_chain(unit, address, (uint32_t)line, &chain);

    for (size_t depth = chain.count; file; depth--) {
        Dwarf_Die *function = depth ? &chain.functions[depth - 1] : NULL;
        set_file(place, unit, file);
        if (!is_foreign_header(place->file)) {
            const char *name = function ? dwarf_diename(function) : NULL;
            place->function = name ? name : symbol;
            place->line = depth ? chain.lines[depth - 1] : (uint32_t)line;
            visit(user, place);
        }
        if (depth <= 1)
            break;
        file = dwarf_filesrc(files, number_attribute(function, DW_AT_call_file), NULL, NULL);
    }
}

/* Reserved names are the C runtime's or a sanitizer's, and _Z is C++. */
static bool is_users_symbol(const char *symbol)
{
    return symbol && !is_dctex_name(symbol) && (*symbol != '_' || symbol[1] == 'Z');
}

static struct unit_range *range_at(const struct module *module, Dwarf_Addr local)
{
    return module->ranges.count ? bsearch(&local, module->ranges.items, module->ranges.count,
                                          sizeof(struct unit_range), locate_in_range)
                                : NULL;
}

void debug_info_user_places(uintptr_t address, debug_place_visitor *visit, void *user)
{
    struct module *module = module_at(address);
    if (!module || !module->symbols)
        return;
    const char *symbol = dwfl_module_addrname(module->symbols, address);
    struct debug_place place = { .function = symbol ? symbol : "" };

    Dwarf_Addr local = address - module->bias;
    struct unit_range *range = range_at(module, local);
    if (range && !is_dctex_unit(&range->unit))
        visit_in_unit(&range->unit, local, &place, visit, user);
    else if (!range && is_users_symbol(symbol))
        visit(user, &place);
}

bool debug_info_chain(uintptr_t address, struct debug_chain *chain)
{
    const struct module *module = module_at(address);
    struct unit_range *range = module ? range_at(module, address - module->bias) : NULL;
    int line;
    if (!range || dwarf_lineno(dwarf_getsrc_die(&range->unit, address - module->bias), &line))
        return false;
    chain->bias = (uintptr_t)module->bias;
    read_chain(&range->unit, address - module->bias, (uint32_t)line, chain);
    return chain->count;
}

Dwarf_Die *debug_info_next_unit(Dwarf_Die *unit, uintptr_t *bias)
{
    struct module *module = module_at(executable()->start);
    if (!module || !module->symbols)
        return NULL;
    *bias = (uintptr_t)module->bias;
    return dwfl_module_nextcu(module->symbols, unit, &module->bias);
}
