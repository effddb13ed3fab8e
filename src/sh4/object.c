#include "sh4/object.h"

#include <gelf.h>

/* The stabs that the assembler writes: the source, an included file, and a line. */
enum {
    STAB_SOURCE = 0x64,
    STAB_INCLUDED = 0x84,
    STAB_LINE = 0x44
};

struct stab {
    uint32_t name;
    uint8_t type, other;
    uint16_t line;
    uint32_t value;
};

static bool out_of_memory(struct failure *failure)
{
    return FAIL(failure, "out of memory");
}

static bool damaged(struct failure *failure)
{
    return FAIL(failure, "the assembler's output is not a little-endian SH-4 object");
}

static Elf_Data *open_section(const struct sh4_object *object, size_t index, GElf_Shdr *header)
{
    Elf_Scn *section = elf_getscn(object->elf, index);
    return section && gelf_getshdr(section, header) ? elf_getdata(section, NULL) : NULL;
}

static bool read_section(struct sh4_object *object, size_t index, struct failure *failure)
{
    GElf_Shdr header;
    const Elf_Data *data = open_section(object, index, &header);
    struct sh4_section section = { 0 };
    size_t names;
    if (data && header.sh_flags & SHF_ALLOC) {
        if (elf_getshdrstrndx(object->elf, &names) ||
            !(section.name = elf_strptr(object->elf, names, header.sh_name)))
            return damaged(failure);
        section.is_loaded = true;
        section.size = (uint32_t)data->d_size;
        section.alignment = header.sh_addralign > 4 ? (uint32_t)header.sh_addralign : 4;
        section.bytes = data->d_buf;
    }
    if (!ARRAY_PUSH(&object->sections, section))
        return out_of_memory(failure);
    if (!section.bytes || !(header.sh_flags & SHF_EXECINSTR))
        return true;
    object->sections.items[index].slots = calloc(section.size / 2 + 1, sizeof(struct sh4_slot));
    return object->sections.items[index].slots || out_of_memory(failure);
}

static bool read_symbols(struct sh4_object *object, Elf_Data *data, size_t names,
                         struct failure *failure)
{
    GElf_Sym entry;
    for (int i = 0; gelf_getsym(data, i, &entry); i++) {
        struct sh4_symbol symbol = {
            .name = elf_strptr(object->elf, names, entry.st_name),
            .definition = entry.st_shndx == SHN_UNDEF    ? SH4_UNDEFINED
                          : entry.st_shndx == SHN_ABS    ? SH4_ABSOLUTE
                          : entry.st_shndx == SHN_COMMON ? SH4_COMMON
                                                         : SH4_IN_SECTION,
            .value = (uint32_t)entry.st_value,
            .size = (uint32_t)entry.st_size,
            .is_global = GELF_ST_BIND(entry.st_info) != STB_LOCAL,
            .is_weak = GELF_ST_BIND(entry.st_info) == STB_WEAK,
            .is_function = GELF_ST_TYPE(entry.st_info) == STT_FUNC,
            .is_data = GELF_ST_TYPE(entry.st_info) == STT_OBJECT,
        };
        symbol.section = symbol.definition == SH4_IN_SECTION ? entry.st_shndx : 0;
        if (!symbol.name || symbol.section >= object->sections.count)
            return damaged(failure);
        if (!ARRAY_PUSH(&object->symbols, symbol))
            return out_of_memory(failure);
    }
    return true;
}

static bool add_relocation(const struct sh4_object *object, struct sh4_section *section,
                           const GElf_Rela *entry, struct failure *failure)
{
    struct sh4_relocation relocation = { .offset = (uint32_t)entry->r_offset,
                                         .symbol = (uint32_t)GELF_R_SYM(entry->r_info) };
    if (relocation.symbol >= object->symbols.count)
        return damaged(failure);
    const char *name = object->symbols.items[relocation.symbol].name;
    struct sh4_slot *slot = sh4_slot_at(section, relocation.offset);
    if (slot && !strncmp(name, SH4_CONSTANT_PREFIX, strlen(SH4_CONSTANT_PREFIX))) {
        slot->constant = (uint8_t)(1 + strtoul(name + strlen(SH4_CONSTANT_PREFIX), NULL, 10));
        return true;
    }

    uint32_t type = (uint32_t)GELF_R_TYPE(entry->r_info);
    if (type != R_SH_DIR32 && type != R_SH_REL32)
        return FAIL(failure, "%s%s is reached in a way that pvrsim cannot link; use .long",
                    *name ? "the symbol " : "a symbol", name);
    if (!section->bytes || (uint64_t)relocation.offset + 4 > section->size)
        return damaged(failure);
    /* The SH-4 keeps the addend in place, although the entry has room for it. */
    uint32_t addend;
    memcpy(&addend, section->bytes + relocation.offset, sizeof addend);
    relocation.addend = (int32_t)(addend + (uint32_t)entry->r_addend);
    relocation.is_relative = type == R_SH_REL32;
    return ARRAY_PUSH(&section->relocations, relocation) || out_of_memory(failure);
}

static int by_offset(const void *a, const void *b)
{
    const struct sh4_relocation *first = a, *second = b;
    return (first->offset > second->offset) - (first->offset < second->offset);
}

static bool read_relocations(struct sh4_object *object, Elf_Data *data, struct sh4_section *section,
                             struct failure *failure)
{
    GElf_Rela entry;
    for (int i = 0; gelf_getrela(data, i, &entry); i++)
        if (!add_relocation(object, section, &entry, failure))
            return false;
    if (section->relocations.count)
        qsort(section->relocations.items, section->relocations.count,
              sizeof *section->relocations.items, by_offset);
    return true;
}

/* Each stab that matters has a relocation, which names the section that it speaks of. */
static void read_lines(struct sh4_object *object, Elf_Data *relocations, size_t stabs)
{
    GElf_Shdr header;
    const Elf_Data *data = open_section(object, stabs, &header);
    if (!data || header.sh_entsize != sizeof(struct stab))
        return;
    const char *file = NULL;
    GElf_Rela entry;
    for (int i = 0; gelf_getrela(relocations, i, &entry); i++) {
        struct stab stab;
        size_t index = entry.r_offset / sizeof stab;
        if (index >= data->d_size / sizeof stab ||
            GELF_R_SYM(entry.r_info) >= object->symbols.count)
            continue;
        memcpy(&stab, (const uint8_t *)data->d_buf + index * sizeof stab, sizeof stab);
        if (stab.type == STAB_SOURCE || stab.type == STAB_INCLUDED)
            file = elf_strptr(object->elf, header.sh_link, stab.name);

        const struct sh4_symbol *base = &object->symbols.items[GELF_R_SYM(entry.r_info)];
        struct sh4_slot *slot =
            sh4_slot_at(&object->sections.items[base->section], base->value + stab.value);
        if (stab.type == STAB_LINE && slot) {
            slot->file = file;
            slot->line = stab.line;
            slot->starts_line = true;
        }
    }
}

static void spread_lines(struct sh4_section *section)
{
    for (uint32_t i = 1; section->slots && i < section->size / 2; i++) {
        if (!section->slots[i].starts_line) {
            section->slots[i].file = section->slots[i - 1].file;
            section->slots[i].line = section->slots[i - 1].line;
        }
    }
}

static bool read_tables(struct sh4_object *object, uint32_t type, struct failure *failure)
{
    for (size_t i = 1; i < object->sections.count; i++) {
        GElf_Shdr header;
        Elf_Data *data = open_section(object, i, &header);
        if (!data || header.sh_type != type)
            continue;
        if (type == SHT_SYMTAB)
            return read_symbols(object, data, header.sh_link, failure);
        if (header.sh_info >= object->sections.count)
            return damaged(failure);
        struct sh4_section *target = &object->sections.items[header.sh_info];
        if (!target->is_loaded)
            read_lines(object, data, header.sh_info);
        else if (!read_relocations(object, data, target, failure))
            return false;
    }
    return true;
}

bool sh4_object_read(struct sh4_object *object, uint8_t *bytes, size_t size,
                     struct failure *failure)
{
    elf_version(EV_CURRENT);
    object->elf = elf_memory((char *)bytes, size);
    GElf_Ehdr header;
    size_t count;
    if (!gelf_getehdr(object->elf, &header) || header.e_machine != EM_SH ||
        header.e_ident[EI_DATA] != ELFDATA2LSB || elf_getshdrnum(object->elf, &count))
        return damaged(failure);

    for (size_t i = 0; i < count; i++)
        if (!read_section(object, i, failure))
            return false;
    if (!read_tables(object, SHT_SYMTAB, failure) || !read_tables(object, SHT_RELA, failure))
        return false;
    for (size_t i = 0; i < count; i++)
        spread_lines(&object->sections.items[i]);
    return true;
}

void sh4_object_release(struct sh4_object *object)
{
    for (size_t i = 0; i < object->sections.count; i++) {
        free(object->sections.items[i].slots);
        free(object->sections.items[i].relocations.items);
    }
    free(object->sections.items);
    free(object->symbols.items);
    elf_end(object->elf);
    *object = (struct sh4_object){ 0 };
}
