#include "sh4/runtime/declarations.h"

#include "native/native.h"
#include "support/table.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>
#include <unistd.h>

struct declaration {
    uint64_t key; /* its address, or the hash of its name */
    Dwarf_Die die;
};

static TABLE(struct declaration) declarations;
static ARRAY(const struct link_map *) modules_read;

static void add(uint64_t key, Dwarf_Die *function)
{
    struct declaration *entry = TABLE_ADD(&declarations, &key);
    if (entry && (!entry->die.addr || dwarf_hasattr_integrate(function, DW_AT_prototyped)))
        entry->die = *function;
}

static void add_function(Dwarf_Die function, uintptr_t bias)
{
    Dwarf_Attribute attribute;
    Dwarf_Addr base, start, end;
    bool has_code = dwarf_ranges(&function, 0, &base, &start, &end) > 0;
    /* A function that was also inlined has its parameters in full only at its origin. */
    dwarf_formref_die(dwarf_attr(&function, DW_AT_abstract_origin, &attribute), &function);
    if (has_code)
        add(start + bias, &function);

    const char *name =
        dwarf_formstring(dwarf_attr_integrate(&function, DW_AT_linkage_name, &attribute));
    name = name ? name : dwarf_diename(&function);
    if (name && dwarf_hasattr_integrate(&function, DW_AT_external))
        add(hash_text(0, name), &function);
}

/* One may be declared inside a namespace, or inside the function that calls it. */
static void add_children(Dwarf_Die *parent, uintptr_t bias)
{
    Dwarf_Die child;
    for (int end = dwarf_child(parent, &child); !end; end = dwarf_siblingof(&child, &child)) {
        int tag = dwarf_tag(&child);
        if (tag == DW_TAG_subprogram)
            add_function(child, bias);
        if (tag == DW_TAG_subprogram || tag == DW_TAG_namespace || tag == DW_TAG_lexical_block)
            add_children(&child, bias);
    }
}

static void read_module_at(uintptr_t address)
{
    Dl_info info;
    struct link_map *module;
    if (!dladdr1((void *)address, &info, (void **)&module, RTLD_DL_LINKMAP))
        return;
    for (size_t i = 0; i < modules_read.count; i++)
        if (modules_read.items[i] == module)
            return;
    if (!ARRAY_PUSH(&modules_read, module))
        return;

    int file = open(*module->l_name ? module->l_name : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
    Dwarf *dwarf = file < 0 ? NULL : dwarf_begin(file, DWARF_C_READ);
    Dwarf_Die unit;
    for (Dwarf_CU *next = NULL;
         dwarf && !dwarf_get_units(dwarf, next, &next, NULL, NULL, &unit, NULL);)
        add_children(&unit, module->l_addr);
    if (file >= 0)
        close(file); /* it is mapped */
}

static bool find(uint64_t key, uintptr_t in_module, Dwarf_Die *function)
{
    NATIVE_CALL(); /* the files that it opens are the host's */
    read_module_at(in_module);
    const struct declaration *entry = TABLE_FIND(&declarations, &key);
    if (entry)
        *function = entry->die;
    return entry;
}

bool declaration_named(const char *name, Dwarf_Die *function)
{
    return find(hash_text(0, name), getauxval(AT_ENTRY), function) ||
           find(hash_text(0, name), (uintptr_t)declaration_named, function);
}

/* A library's function has its address in the executable, where there is only its name. */
bool declaration_at(uintptr_t address, Dwarf_Die *function)
{
    Dl_info info;
    return find(address, address, function) ||
           (dladdr((void *)address, &info) && info.dli_saddr == (void *)address &&
            declaration_named(info.dli_sname, function));
}
