#include "sh4/module.h"

#include "sh4/emit.h"

#define BYTES_IN_A_LINE 256U

/* A routine runs from one function's symbol to the next. */
struct routine {
    uint32_t section, begin, end;
    const char *name;
};

struct module {
    FILE *out;
    struct sh4_object *object;
    ARRAY(struct routine) routines;
};

/* Text for the host's assembler, on its way into an asm statement. */
struct directives {
    FILE *stream;
    char *text;
    size_t size;
};

static bool directives_open(struct directives *directives)
{
    *directives = (struct directives){ 0 };
    directives->stream = open_memstream(&directives->text, &directives->size);
    return directives->stream != NULL;
}

static bool directives_write(FILE *out, struct directives *directives)
{
    bool whole = fclose(directives->stream) == 0;
    if (whole) {
        fputs("__asm__(", out);
        sh4_emit_string(out, directives->text, directives->size);
        fputs("); ", out);
    }
    free(directives->text);
    return whole;
}

struct phrase sh4_module_image_name(const struct sh4_object *object, uint32_t section)
{
    return phrase_format("__sh4_image_%u_%u", object->number, section);
}

static void write_bytes(FILE *out, const struct sh4_section *section, uint32_t from, uint32_t to)
{
    for (; from < to; from += BYTES_IN_A_LINE) {
        fputs(".ascii ", out);
        sh4_emit_string(out, section->bytes + from,
                        to - from < BYTES_IN_A_LINE ? to - from : BYTES_IN_A_LINE);
        fputc('\n', out);
    }
}

/* A pointer to a global function is its entry, as it is in C. */
static void write_pointer(FILE *out, const struct sh4_object *object,
                          const struct sh4_relocation *pointer)
{
    const struct sh4_symbol *symbol = &object->symbols.items[pointer->symbol];
    bool by_name = symbol->is_global && (!symbol->is_function || pointer->addend == 0);
    if (symbol->definition == SH4_UNDEFINED && symbol->is_weak)
        fprintf(out, ".weak %s\n", sh4_host_name(symbol->name));
    if (by_name || symbol->definition != SH4_IN_SECTION)
        fprintf(out, ".long %s", *symbol->name ? sh4_host_name(symbol->name) : "0");
    else
        fprintf(out, ".long %s + %u", sh4_module_image_name(object, symbol->section).text,
                symbol->value);
    fprintf(out, " + %d%s\n", pointer->addend, pointer->is_relative ? " - ." : "");
}

bool sh4_module_write_image(FILE *out, const struct sh4_object *object, uint32_t index)
{
    const struct sh4_section *section = &object->sections.items[index];
    struct phrase name = sh4_module_image_name(object, index);
    struct directives image;
    if (!directives_open(&image))
        return false;
    fprintf(image.stream, ".ifndef %s\n.pushsection .%s.%s, \"aw\"\n.balign %u\n%s:\n", name.text,
            section->bytes ? "data" : "bss", name.text, section->alignment, name.text);
    uint32_t done = 0;
    for (size_t i = 0; i < section->relocations.count; i++) {
        const struct sh4_relocation *pointer = &section->relocations.items[i];
        write_bytes(image.stream, section, done, pointer->offset);
        const struct sh4_slot *slot = sh4_slot_at(section, pointer->offset);
        if (slot && slot->import && slot->is_literal)
            fputs(".long 0\n", image.stream); /* the instruction has the address itself */
        else
            write_pointer(image.stream, object, pointer);
        done = pointer->offset + 4;
    }
    if (section->bytes)
        write_bytes(image.stream, section, done, section->size);
    else if (section->size)
        fprintf(image.stream, ".zero %u\n", section->size);
    fputs(".popsection\n.endif", image.stream);

    fprintf(out, "extern char %s[] __asm__(\"%s\") __attribute__((__visibility__(\"hidden\"))); ",
            name.text, name.text);
    return directives_write(out, &image);
}

static int by_place(const void *a, const void *b)
{
    const struct routine *first = a, *second = b;
    if (first->section != second->section)
        return first->section < second->section ? -1 : 1;
    if (first->begin != second->begin)
        return first->begin < second->begin ? -1 : 1;
    return strcmp(first->name, second->name);
}

/* Of those that begin together only the last has any length, and it has a name if any has. */
static bool find_routines(struct module *module)
{
    const struct sh4_object *object = module->object;
    for (uint32_t i = 0; i < object->sections.count; i++)
        if (object->sections.items[i].is_loaded && object->sections.items[i].slots &&
            !ARRAY_PUSH(&module->routines, (struct routine){ i, 0, 0, "" }))
            return false;
    for (size_t i = 0; i < object->symbols.count; i++) {
        const struct sh4_symbol *symbol = &object->symbols.items[i];
        if (symbol->is_function && object->sections.items[symbol->section].is_loaded &&
            !ARRAY_PUSH(&module->routines,
                        (struct routine){ symbol->section, symbol->value, 0, symbol->name }))
            return false;
    }
    struct routine *routines = module->routines.items;
    size_t count = module->routines.count;
    if (count)
        qsort(routines, count, sizeof *routines, by_place);
    module->routines.count = 0;
    for (size_t i = 0; i < count; i++) {
        bool last = i + 1 == count || routines[i + 1].section != routines[i].section;
        routines[i].end =
            last ? object->sections.items[routines[i].section].size & ~1U : routines[i + 1].begin;
        if (routines[i].end > routines[i].begin)
            routines[module->routines.count++] = routines[i];
    }
    return true;
}

/* The name that a debugger shows. The function's own belongs to its entry. */
static struct phrase routine_name(const struct module *module, const struct routine *routine)
{
    const char *name = sh4_host_name(routine->name);
    if (*name && !strpbrk(name, ".$ ") && strlen(name) < 200 && module->object->number == 0)
        return phrase_format("%s__sh4", name);
    return phrase_format("__sh4_routine_%u_%u_%u", module->object->number, routine->section,
                         routine->begin);
}

static void write_routine(const struct module *module, const struct routine *routine)
{
    const struct sh4_section *section = &module->object->sections.items[routine->section];
    struct phrase image = sh4_module_image_name(module->object, routine->section);
    struct sh4_stretch stretch = {
        .section = section, .image = image.text, .begin = routine->begin, .end = routine->end
    };
    struct sh4_slot *first = sh4_slot_at(section, routine->begin);
    first->is_entry = true; /* the routine before may run on into it */
    if (first->file) {
        fprintf(module->out, "\n# %u ", first->line);
        sh4_emit_string(module->out, first->file, strlen(first->file));
        fputs(" 3\n", module->out);
    }
    fprintf(module->out, "static pvrsim_sh4_reg %s(pvrsim_sh4_reg __sh4_pc) { ",
            routine_name(module, routine).text);
    sh4_emit_declarations(module->out, &stretch);
    sh4_emit_code(module->out, &stretch);
    fputs(" } ", module->out);
}

static void write_routines(const struct module *module)
{
    uint32_t number = module->object->number;
    for (size_t i = 0; i < module->routines.count; i++)
        write_routine(module, &module->routines.items[i]);
    fprintf(module->out, "static const struct pvrsim_sh4_routine __sh4_routines_%u[] = { ", number);
    for (size_t i = 0; i < module->routines.count; i++) {
        const struct routine *routine = &module->routines.items[i];
        struct phrase image = sh4_module_image_name(module->object, routine->section);
        fprintf(module->out, "{ %s + %u, %s + %u, %s }, ", image.text, routine->begin, image.text,
                routine->end, routine_name(module, routine).text);
    }
    fprintf(
        module->out,
        "{ 0, 0, 0 } }; static struct pvrsim_sh4_file __sh4_file_%u __attribute__((__unused__)) "
        "= { __sh4_routines_%u, 0, 0 }; ",
        number, number);
}

static void write_function(const struct module *module, size_t index, FILE *directives)
{
    const struct sh4_symbol *symbol = &module->object->symbols.items[index];
    const char *name = sh4_host_name(symbol->name);
    fprintf(module->out,
            "static struct pvrsim_sh4_function __sh4_function_%zu __asm__(\"__sh4_function_%zu\") "
            "__attribute__((__used__)) = { 0, ",
            index, index);
    sh4_emit_string(module->out, name, strlen(name));
    fprintf(module->out, ", %s + %u, &__sh4_file_%u }; ",
            sh4_module_image_name(module->object, symbol->section).text, symbol->value,
            module->object->number);
    fprintf(directives,
            ".pushsection .text.__sh4_entries, \"ax\"\n"
            "pvrsim_sh4_entry %s, __sh4_function_%zu\n.popsection\n",
            name, index);
}

static void write_export(const struct module *module, size_t index, FILE *directives)
{
    const struct sh4_symbol *symbol = &module->object->symbols.items[index];
    const char *name = sh4_host_name(symbol->name);
    fprintf(directives, "%s %s\n", symbol->is_weak ? ".weak" : ".globl", name);
    if (symbol->is_function)
        write_function(module, index, directives);
    else if (symbol->definition == SH4_COMMON)
        fprintf(directives, ".comm %s, %u, %u\n", name, symbol->size, symbol->value);
    else if (symbol->definition == SH4_ABSOLUTE)
        fprintf(directives, ".set %s, %u\n", name, symbol->value);
    else
        fprintf(directives, ".set %s, %s + %u\n.type %s, %%object\n.size %s, %u\n", name,
                sh4_module_image_name(module->object, symbol->section).text, symbol->value, name,
                name, symbol->size);
}

static bool write_exports(const struct module *module)
{
    const struct sh4_object *object = module->object;
    struct directives exports;
    if (!directives_open(&exports))
        return false;
    for (size_t i = 0; i < object->symbols.count; i++) {
        const struct sh4_symbol *symbol = &object->symbols.items[i];
        bool exists = symbol->definition == SH4_IN_SECTION
                          ? object->sections.items[symbol->section].is_loaded
                          : symbol->definition != SH4_UNDEFINED;
        if (symbol->is_global && exists)
            write_export(module, i, exports.stream);
    }
    return directives_write(module->out, &exports);
}

bool sh4_module_write(FILE *out, struct sh4_object *object, bool exports,
                      struct sh4_refusal *refusal)
{
    for (uint32_t i = 0; i < object->sections.count; i++) {
        struct sh4_section *section = &object->sections.items[i];
        if (section->is_loaded && section->slots &&
            !sh4_flow_trace(section, section->size & ~1U, false, refusal))
            return false;
    }
    *refusal = (struct sh4_refusal){ .why = phrase_format("out of memory") };
    for (uint32_t i = 0; i < object->sections.count; i++)
        if (object->sections.items[i].is_loaded && !sh4_module_write_image(out, object, i))
            return false;

    struct module module = { .out = out, .object = object };
    bool written = find_routines(&module);
    if (written)
        write_routines(&module);
    written = written && (!exports || write_exports(&module));
    free(module.routines.items);
    return written;
}
