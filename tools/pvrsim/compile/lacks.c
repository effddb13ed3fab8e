#include "lacks.h"

#include "../paths.h"
#include "compiler.h"
#include "console.h"
#include "support/array.h"
#include "support/file.h"
#include "support/text.h"

#include <ctype.h>
#include <fcntl.h>
#include <unistd.h>

#define FILE_LIMIT (64U << 20)
#define LACKS_LIMIT 2000U /* more would not be read */
#define LINE_WIDTH 96U

static const char *const kos_headers = "dc/* kos/* arch/* ppp/* fat/* ext2/* navi/* naomi/*";

/* In lower case. */
static const char *const kos_names =
    "_arch_* aica_* arch_* asic_* bba_* bfont_* cdrom_* cond_* cont_* dbgio_* dcache_* dcload_* "
    "dma_* dreameye_* flashrom_* fs_* g1_* g2_* gdb_* genwait_* icache_* irq_* kbd_* kos_* "
    "kthread_* la_* library_* maple_* mat_* mmu_* modem_* mouse_* mutex_* net_* nmmgr_* "
    "oneshot_timer* perf_* pmcr_* ppp_* purupuru_* pvr_* rtc_* rwsem_* sci_* scif_* sd_* sem_* "
    "sfx* sip_* snd_* spinlock_* spu_* sq_* syscall_* thd_* timer_* ubc_* vblank_* vfs_* vid_* "
    "vmu* w5500_* wdt_*";

/* The parts of the message. */
struct sorted {
    struct words kos, ports, libraries, converters, console_code, c23;
};

static bool add_once(struct words *words, const char *word)
{
    for (size_t i = 0; i < words->count; i++)
        if (!strcmp(words->items[i], word))
            return false;
    if (words->count < LACKS_LIMIT)
        words_add(words, word);
    return words->count < LACKS_LIMIT;
}

static bool looks_like_kos(const char *name)
{
    char *lower = word_format("%s", name);
    for (char *letter = lower; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    bool looks = word_matches(lower, kos_names);
    free(lower);
    return looks;
}

bool lacks_add(struct words *lacks, enum lack_kind kind, const char *name)
{
    if (!*name || ((kind == LACK_UNDECLARED || kind == LACK_UNDEFINED) && !looks_like_kos(name)))
        return false;
    char *word = word_format("%c%s", kind, name);
    bool added = add_once(lacks, word);
    free(word);
    return added;
}

void lacks_save(const struct words *lacks, const char *path)
{
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0666);
    for (size_t i = 0; file >= 0 && i < lacks->count; i++)
        dprintf(file, "%s\n", lacks->items[i]);
    if (file >= 0)
        close(file);
}

void lacks_load(struct words *lacks, const char *path)
{
    uint8_t *text;
    size_t size;
    if (!file_read(path, FILE_LIMIT, &text, &size, &(struct failure){ "" }))
        return;
    for (char *rest = (char *)text, *line; (line = strtok_r(rest, "\n", &rest));)
        add_once(lacks, line);
    free(text);
}

static void sort_header(const struct console *console, const char *header, struct sorted *sorted)
{
    char *shown = word_format("<%s>", header);
    char *port = console_port_of_header(console, header);
    if (port)
        add_once(&sorted->ports, port);
    else if (word_matches(header, kos_headers) || console_has_header(console, header))
        add_once(&sorted->kos, shown);
    else if (word_matches(header, "[!./]*/*"))
        add_once(&sorted->libraries, shown);
    free(port);
    free(shown);
}

static void sort_library(const struct console *console, const char *name, struct sorted *sorted)
{
    char *shown = word_format("-l%s", name), *port = console_port_of_library(console, name);
    if (port)
        add_once(&sorted->ports, port);
    else
        add_once(&sorted->libraries, shown);
    free(port);
    free(shown);
}

/* A name that pvrsim declares only wants its #include, and one that KOS has not is misspelt. */
static void sort_names(const struct console *console, const struct words *lacks,
                       struct sorted *sorted)
{
    char folder[PATH_MAX];
    if (!paths_find(PATHS_KOS_INCLUDE, folder, &(struct failure){ "" }))
        return;
    char *ours = console_read_headers_in(folder), *theirs = console_read_headers(console);
    for (size_t i = 0; i < lacks->count; i++) {
        const char *name = lacks->items[i] + 1;
        char kind = *lacks->items[i];
        if ((kind == LACK_UNDEFINED ||
             (kind == LACK_UNDECLARED && !console_mentions(ours, name))) &&
            (!*theirs || console_mentions(theirs, name)))
            add_once(&sorted->kos, name);
    }
    free(ours);
    free(theirs);
}

static void sort(const struct console *console, const struct words *lacks, struct sorted *sorted)
{
    for (size_t i = 0; i < lacks->count; i++) {
        const char *name = lacks->items[i] + 1;
        char kind = *lacks->items[i];
        if (kind == LACK_HEADER)
            sort_header(console, name, sorted);
        else if (kind == LACK_LIBRARY)
            sort_library(console, name, sorted);
        else if (kind == LACK_CONVERTER)
            add_once(&sorted->converters, name);
        else if (kind == LACK_CONSOLE_CODE || kind == LACK_C23)
            add_once(kind == LACK_C23 ? &sorted->c23 : &sorted->console_code, name);
    }
    sort_names(console, lacks, sorted);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void print_part(FILE *stream, const char *title, struct words *names, const char *advice)
{
    if (!names->count)
        return;
    qsort(names->items, names->count, sizeof *names->items, by_text);
    fprintf(stream, "  %s", title);
    for (size_t i = 0, column = LINE_WIDTH; i < names->count; i++) {
        size_t length = strlen(names->items[i]) + 1;
        bool fits = column + length <= LINE_WIDTH;
        text_print(stream, fits ? " " : "\n      ", names->items[i], "");
        column = (fits ? column : 5) + length;
    }
    text_print(stream, "\n    ", advice, "\n");
}

static void print_ports(FILE *stream, const struct words *ports)
{
    if (ports->count)
        fputs("  Ports that are not built for the host yet. Run:\n", stream);
    for (size_t i = 0; i < ports->count; i++) {
        bool is_plain = !word_matches(ports->items[i], "*[!-+_./[:alnum:]]*");
        fputs("      pvrsim make -C ", stream);
        text_print(stream, is_plain ? "" : "\"", ports->items[i],
                   is_plain ? " install\n" : "\" install\n");
    }
}

static void print(FILE *stream, struct sorted *sorted)
{
    fputs("pvrsim: this build needs what is not here.\n", stream);
    print_ports(stream, &sorted->ports);
    print_part(stream, "Not in the project or the host's ports tree:", &sorted->libraries,
               "For a library, run `pvrsim make install` in its own folder, or in its port's.");
    print_part(stream, "KallistiOS's converters:", &sorted->converters,
               "Set KOS_BASE to your KallistiOS, and run `make -C $KOS_BASE/utils/NAME`.");
    print_part(stream, "Built for the console:", &sorted->console_code,
               "Build these from their source, with a rule or with `pvrsim make install`.");
    print_part(stream, "Parts of KallistiOS that pvrsim lacks:", &sorted->kos,
               "Put the code that uses them inside #ifndef __PVRSIM__.");
    char *advice =
        word_format("%s is too old: set PVRSIM_CC to gcc 15 or clang 19, or a later one.",
                    compiler_name(COMPILER_C));
    print_part(stream, "C23:", &sorted->c23, advice);
    free(advice);
}

bool lacks_report(const struct words *lacks, FILE *stream)
{
    struct console console;
    struct sorted sorted = { 0 };
    if (lacks->count && console_find(&console, &(struct failure){ "" }))
        sort(&console, lacks, &sorted);
    struct words *const parts[] = { &sorted.kos,        &sorted.ports,        &sorted.libraries,
                                    &sorted.converters, &sorted.console_code, &sorted.c23 };
    bool has_any = false;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        has_any |= parts[i]->count > 0;
    if (has_any && stream)
        print(stream, &sorted);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        words_free(parts[i]);
    return has_any;
}
