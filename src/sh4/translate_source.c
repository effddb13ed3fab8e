/*
 * A file's statements are assembled together, since starting the assembler costs more than the
 * rest. Each has a section of its own, and its number as its file's name, which is how the
 * assembler's messages come back to it. One that is refused is taken out, and the batch is tried
 * again.
 */
#include "sh4/module.h"
#include "sh4/statement.h"
#include "sh4/translate.h"

#define BATCH_LIMIT 8192U

enum state {
    FOR_HOST,
    WAITING,
    IN_BATCH,
    ASSEMBLED,
    REFUSED,
};

struct job {
    enum state state;
    enum sh4_dialect dialect;
    struct sh4_binding binding;
    uint32_t batch, section, end; /* once it is assembled */
    uint32_t line;                /* once it is refused */
    struct phrase why;
};

struct assembled_batch {
    struct sh4_assembled assembled;
    struct sh4_object object;
};

struct translation {
    const struct sh4_translator *translator;
    struct sh4_source source;
    struct job *jobs;
    ARRAY(struct assembled_batch) batches;
    bool cxx, out_of_memory;
};

static void refuse(struct job *job, uint32_t line, struct phrase why)
{
    job->state = job->dialect == SH4_DIALECT_SH4 ? REFUSED : FOR_HOST;
    job->line = line;
    job->why = why;
}

static void start_jobs(struct translation *t)
{
    for (size_t i = 0; i < t->source.statements.count; i++) {
        const struct sh4_statement *statement = &t->source.statements.items[i];
        struct job *job = &t->jobs[i];
        struct phrase why;
        job->dialect = sh4_statement_dialect(statement);
        job->state = job->dialect == SH4_DIALECT_HOST ? FOR_HOST : WAITING;
        if (job->state == WAITING && !sh4_bind(statement, &job->binding, &why))
            refuse(job, 0, why);
    }
}

static size_t fill_batch(struct translation *t)
{
    size_t count = 0;
    for (size_t i = 0; i < t->source.statements.count; i++) {
        if (t->jobs[i].state == WAITING &&
            (count < BATCH_LIMIT || !t->source.statements.items[i].in_function)) {
            t->jobs[i].state = IN_BATCH;
            count++;
        }
    }
    return count;
}

/* What stands outside functions comes first, and is in every batch, since it may define macros. */
static char *write_batch(const struct translation *t)
{
    char *text = NULL;
    size_t size, count = t->source.statements.count;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return NULL;
    for (size_t i = 0; i < count; i++)
        if (!t->source.statements.items[i].in_function &&
            (t->jobs[i].state == IN_BATCH || t->jobs[i].state == ASSEMBLED))
            fprintf(out, "# 1 \"%zu\"\n%s\n", i, t->source.statements.items[i].text);
    for (size_t i = 0; i < count; i++) {
        if (t->source.statements.items[i].in_function && t->jobs[i].state == IN_BATCH) {
            fprintf(out, ".section .statement.%zu, \"ax\"\n# 1 \"%zu\"\n", i, i);
            sh4_binding_write(out, &t->source.statements.items[i], &t->jobs[i].binding, i);
        }
    }
    if (fclose(out) == 0)
        return text;
    free(text);
    return NULL;
}

/* A label that two statements define is no fault, as long as they are not assembled together. */
static bool blame(struct translation *t, size_t index, uint32_t line, const char *message)
{
    if (index >= t->source.statements.count || t->jobs[index].state != IN_BATCH)
        return false;
    struct phrase why = phrase_format("%.*s", (int)strcspn(message, "\n"), message);
    bool first = true;
    for (size_t i = 0; i < index; i++)
        first &= t->jobs[i].state != IN_BATCH || !t->source.statements.items[i].in_function;
    if (!first && t->source.statements.items[index].in_function &&
        strstr(why.text, "already defined"))
        t->jobs[index].state = WAITING;
    else
        refuse(&t->jobs[index], line, why);
    return true;
}

/* A message is "STATEMENT:LINE: KIND: TEXT". False if it is something else. */
static bool read_message(const char *message, size_t *index, uint32_t *line, const char **kind)
{
    char *end;
    size_t number = strtoul(message, &end, 10);
    if (end == message || *end != ':')
        return false;
    uint32_t row = (uint32_t)strtoul(end + 1, &end, 10);
    if (*end != ':')
        return false;
    *index = number;
    *line = row;
    *kind = end + 1 + strspn(end + 1, " ");
    return true;
}

static const char *next_line(const char *text)
{
    text = strchrnul(text, '\n');
    return text + (*text == '\n');
}

/* False if they blame nothing. */
static bool read_messages(struct translation *t, const char *messages)
{
    bool blamed = false;
    for (; *messages; messages = next_line(messages)) {
        size_t index, outer;
        uint32_t line, outer_line;
        const char *kind, *note;
        if (!read_message(messages, &index, &line, &kind) ||
            (strncmp(kind, "Error: ", 7) != 0 && strncmp(kind, "Fatal error: ", 13) != 0))
            continue;
        /* The fault in a macro is that of the statement that uses it. */
        for (const char *next = next_line(messages);
             read_message(next, &outer, &outer_line, &note) && !strncmp(note, "Info: ", 6);
             next = next_line(next)) {
            line = outer == index ? line : outer_line;
            index = outer;
        }
        blamed |= blame(t, index, line, strchr(kind, ':') + 2);
    }
    return blamed;
}

static void trace_statement(struct translation *t, struct sh4_object *object, size_t index,
                            const struct sh4_symbol *end)
{
    struct job *job = &t->jobs[index];
    struct sh4_section *section = &object->sections.items[end->section];
    struct sh4_refusal refusal;
    job->dialect = SH4_DIALECT_SH4;
    job->state = ASSEMBLED;
    job->section = end->section;
    job->end = end->value;
    if (!section->slots || !section->is_loaded || strncmp(section->name, ".statement.", 11) != 0) {
        refuse(job, 0, phrase_format("a statement must end in the section that it began in"));
        return;
    }
    section->is_loaded = false; /* its image goes with the statement, if the compiler keeps that */
    if (!sh4_flow_trace(section, end->value, true, &refusal))
        refuse(job, refusal.slot ? refusal.slot->line : 0, refusal.why);
}

static bool accept_batch(struct translation *t, struct sh4_assembled assembled,
                         struct failure *failure)
{
    uint32_t number = (uint32_t)t->batches.count;
    if (!ARRAY_PUSH(&t->batches, (struct assembled_batch){ assembled, { .number = number } })) {
        free(assembled.object);
        free(assembled.messages);
        return FAIL(failure, "out of memory");
    }
    struct sh4_object *object = &t->batches.items[number].object;
    if (!sh4_object_read(object, assembled.object, assembled.size, failure))
        return false;
    sh4_flow_find_entries(object);
    for (size_t i = 0; i < object->symbols.count; i++) {
        const struct sh4_symbol *symbol = &object->symbols.items[i];
        if (strncmp(symbol->name, SH4_END_PREFIX, strlen(SH4_END_PREFIX)) != 0)
            continue;
        size_t index = strtoul(symbol->name + strlen(SH4_END_PREFIX), NULL, 10);
        if (index < t->source.statements.count && t->jobs[index].state == IN_BATCH) {
            t->jobs[index].batch = number;
            trace_statement(t, object, index, symbol);
        }
    }
    /* One that never ends its macro or its comment has swallowed those after it. */
    bool swallowed = false;
    for (size_t i = 0; i < t->source.statements.count; i++) {
        struct job *job = &t->jobs[i];
        if (job->state != IN_BATCH)
            continue;
        job->state = t->source.statements.items[i].in_function ? WAITING : ASSEMBLED;
        if (job->state == WAITING && !swallowed)
            refuse(job, 0, phrase_format("the assembler never reached the statement's end"));
        swallowed |= job->state != ASSEMBLED;
    }
    return true;
}

/* With no assembler, or none of its errors at a statement, those that may be the host's are. */
static bool give_up_batch(struct translation *t)
{
    bool changed = false;
    for (size_t i = 0; i < t->source.statements.count; i++) {
        if (t->jobs[i].state == IN_BATCH && t->jobs[i].dialect == SH4_DIALECT_EITHER) {
            t->jobs[i].state = FOR_HOST;
            changed = true;
        }
    }
    return changed;
}

static bool batch_is_empty(const struct translation *t)
{
    for (size_t i = 0; i < t->source.statements.count; i++)
        if (t->jobs[i].state == IN_BATCH)
            return false;
    return true;
}

static bool assemble_batch(struct translation *t, struct failure *failure)
{
    while (!batch_is_empty(t)) {
        char *text = write_batch(t);
        if (!text)
            return FAIL(failure, "out of memory");
        struct sh4_assembled assembled = { 0 };
        bool ran = t->translator->assemble(t->translator->user, text, &assembled, failure);
        free(text);
        if (assembled.object)
            return accept_batch(t, assembled, failure);
        bool blamed = ran && read_messages(t, assembled.messages);
        if (ran && !blamed)
            failure_format(failure, "the SH-4 assembler refuses an asm statement:\n%s",
                           assembled.messages);
        free(assembled.messages);
        if (!blamed && !give_up_batch(t))
            return false;
    }
    return true;
}

static void write_source(void *user, FILE *out, struct sh4_span text);

static void write_statement(struct translation *t, FILE *out, size_t index)
{
    const struct job *job = &t->jobs[index];
    const struct sh4_replacement replacement = { out,           &t->source.statements.items[index],
                                                 &job->binding, t->cxx,
                                                 write_source,  t };
    if (job->state == REFUSED)
        sh4_statement_write_error(out, replacement.statement, job->line, job->why.text);
    else if (!replacement.statement->in_function)
        fputs("__asm__(\"\")", out);
    else if (!sh4_statement_write(&replacement, &t->batches.items[job->batch].object, job->section,
                                  job->end))
        t->out_of_memory = true;
}

static size_t first_edit_from(const struct sh4_source *source, const char *start)
{
    size_t low = 0, high = source->edits.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (source->edits.items[middle].text.start < start)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void write_source(void *user, FILE *out, struct sh4_span text)
{
    struct translation *t = user;
    for (size_t i = first_edit_from(&t->source, text.start); i < t->source.edits.count; i++) {
        const struct sh4_edit *edit = &t->source.edits.items[i];
        if (edit->text.start >= text.end)
            break;
        if (edit->is_cancelled || edit->text.start < text.start || edit->text.end > text.end)
            continue;
        fwrite(text.start, 1, (size_t)(edit->text.start - text.start), out);
        if (edit->statement)
            write_statement(t, out, edit->statement - 1);
        else
            fputs(edit->replacement, out);
        if (edit->statement ||
            memchr(edit->text.start, '\n', (size_t)(edit->text.end - edit->text.start)))
            sh4_place_write(out, edit->after);
        text.start = edit->text.end;
    }
    fwrite(text.start, 1, (size_t)(text.end - text.start), out);
}

/* The assembler knew each statement by its number. Its routines must name the source instead. */
static bool restore_lines(const struct translation *t, struct sh4_object *object, char **names)
{
    for (size_t i = 0; i < object->sections.count; i++) {
        const struct sh4_section *section = &object->sections.items[i];
        for (uint32_t k = 0; section->is_loaded && section->slots && k < section->size / 2; k++) {
            struct sh4_slot *slot = &section->slots[k];
            char *end = NULL;
            size_t index = slot->file ? strtoul(slot->file, &end, 10) : SIZE_MAX;
            if (index >= t->source.statements.count || *end)
                continue;
            const struct sh4_statement *statement = &t->source.statements.items[index];
            if (!names[index] &&
                asprintf(&names[index], "%.*s", SH4_SPAN(statement->place.file)) < 0)
                return false;
            slot->file = names[index];
            slot->line = sh4_statement_line(statement, slot->line);
        }
    }
    return true;
}

static enum sh4_outcome write_modules(struct translation *t, struct failure *failure)
{
    char **names = calloc(t->source.statements.count + 1, sizeof *names);
    struct sh4_refusal refusal = { .why = phrase_format("out of memory") };
    bool written = names && !t->out_of_memory;
    sh4_place_write(t->translator->out,
                    (struct sh4_place){ t->source.edits.items[0].after.file, 1, true });
    for (size_t i = 0; written && i < t->batches.count; i++)
        written =
            restore_lines(t, &t->batches.items[i].object, names) &&
            sh4_module_write(t->translator->out, &t->batches.items[i].object, i == 0, &refusal);
    fputc('\n', t->translator->out);

    bool placed = !written && refusal.slot && refusal.slot->file;
    if (placed)
        fprintf(t->translator->messages, "%s:%u: error: %s\n", refusal.slot->file,
                refusal.slot->line, refusal.why.text);
    else if (!written)
        failure_format(failure, "%s", refusal.why.text);
    for (size_t i = 0; names && i < t->source.statements.count; i++)
        free(names[i]);
    free(names);
    return written ? SH4_TRANSLATED : placed ? SH4_REFUSED : SH4_FAILED;
}

static enum sh4_outcome translate(struct translation *t, const char *text, struct failure *failure)
{
    if (!sh4_source_read(&t->source, text) ||
        !(t->jobs = calloc(t->source.statements.count + 1, sizeof *t->jobs))) {
        failure_format(failure, "out of memory");
        return SH4_FAILED;
    }
    start_jobs(t);
    while (fill_batch(t))
        if (!assemble_batch(t, failure))
            return SH4_FAILED;

    for (size_t i = 0; i < t->source.statements.count; i++)
        if (t->jobs[i].state == FOR_HOST)
            sh4_source_leave(&t->source, &t->source.statements.items[i]);
    bool changes = false;
    for (size_t i = 0; i < t->source.edits.count; i++)
        changes |= !t->source.edits.items[i].is_cancelled;
    if (!changes)
        return SH4_FOR_HOST;
    write_source(t, t->translator->out, (struct sh4_span){ text, text + strlen(text) });
    return write_modules(t, failure);
}

enum sh4_outcome sh4_translate_source(const struct sh4_translator *translator, const char *text,
                                      bool cxx, struct failure *failure)
{
    struct translation t = { .translator = translator, .cxx = cxx };
    enum sh4_outcome outcome = translate(&t, text, failure);
    for (size_t i = 0; i < t.batches.count; i++) {
        sh4_object_release(&t.batches.items[i].object);
        free(t.batches.items[i].assembled.object);
        free(t.batches.items[i].assembled.messages);
    }
    free(t.batches.items);
    free(t.jobs);
    sh4_source_release(&t.source);
    return outcome;
}
