#include "console.h"

#include "support/array.h"
#include "support/file.h"
#include "support/path.h"

#include <ctype.h>
#include <dirent.h>
#include <fts.h>

#define USUAL_KOS_BASE "/opt/toolchains/dc/kos"
#define TEXT_LIMIT (16U << 20)

static const char *const include_folders[] = { "include", "kernel/arch/dreamcast/include",
                                               "addons/include" };

static bool find_folder(const char *name, const char *kept, const char *otherwise,
                        char path[PATH_MAX], struct failure *failure)
{
    const char *value = getenv(getenv(kept) ? kept : name);
    if (!value || !*value)
        value = otherwise;
    return realpath(value, path) || path_absolute(value, path) ||
           FAIL(failure, "cannot use %s: %s", name, strerror(errno));
}

bool console_find(struct console *console, struct failure *failure)
{
    if (!find_folder("KOS_BASE", CONSOLE_KOS_VARIABLE, USUAL_KOS_BASE, console->kos, failure))
        return false;
    char *beside = word_format("%s/../kos-ports", console->kos);
    bool found = find_folder("KOS_PORTS", CONSOLE_PORTS_VARIABLE, beside, console->ports, failure);
    free(beside);
    return found;
}

/* Not addons/include, where other libraries install themselves too. */
bool console_has_header(const struct console *console, const char *header)
{
    bool has = false;
    for (size_t i = 0; i < 2; i++) {
        char *path = word_format("%s/%s/%s", console->kos, include_folders[i], header);
        has |= access(path, F_OK) == 0;
        free(path);
    }
    return has;
}

static char *read_text(const char *path)
{
    uint8_t *bytes;
    size_t size;
    struct failure failure;
    return file_read(path, TEXT_LIMIT, &bytes, &size, &failure) ? (char *)bytes : NULL;
}

static char *read_headers(char *const *folders)
{
    char *all = NULL;
    size_t size;
    FILE *stream = open_memstream(&all, &size);
    FTS *walk = stream ? fts_open(folders, FTS_LOGICAL, NULL) : NULL;
    for (const FTSENT *entry; walk && (entry = fts_read(walk));) {
        char *text = word_matches(entry->fts_name, "*.h") ? read_text(entry->fts_path) : NULL;
        if (text)
            fprintf(stream, "%s\n", text);
        free(text);
    }
    if (walk)
        fts_close(walk);
    return stream && fclose(stream) == 0 ? all : word_format("%s", "");
}

char *console_read_headers_in(const char *folder)
{
    return read_headers((char *[]){ (char *)folder, NULL });
}

char *console_read_headers(const struct console *console)
{
    struct words folders = { 0 };
    for (size_t i = 0; i < COUNT_OF(include_folders); i++)
        words_format(&folders, "%s/%s", console->kos, include_folders[i]);
    char *all = read_headers(folders.items);
    words_free(&folders);
    return all;
}

static bool is_in_name(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

bool console_mentions(const char *text, const char *name)
{
    for (const char *at = text; *name && (at = strstr(at, name)); at++)
        if ((at == text || !is_in_name(at[-1])) && !is_in_name(at[strlen(name)]))
            return true;
    return false;
}

/* Whether a line of a port's Makefile sets one of the variables to a value with that word. */
static bool sets(const char *makefile, const char *variables, const char *word)
{
    char *text = word_format("%s", makefile);
    bool found = false;
    for (char *rest = text, *line; !found && (line = strtok_r(rest, "\n", &rest));) {
        const char *name = strtok_r(line, " \t:?=", &line);
        found = name && word_matches(name, variables) && console_mentions(line, word);
    }
    free(text);
    return found;
}

/* Several ports may share a folder of headers, and then one that names the file is the better. */
static int rate_for_header(const char *makefile, const char *header)
{
    const char *file = basename(header);
    char *folder = word_format("%.*s", (int)strcspn(header, file == header ? "." : "/"), header);
    bool has_folder = sets(makefile, "HDR_INSTDIR HDR_COMDIR HDR_FULLDIR PORTNAME", folder);
    free(folder);
    return has_folder ? 1 + console_mentions(makefile, file) : 0;
}

static int rate_for_library(const char *makefile, const char *name)
{
    char *file = word_format("lib%s.a", name);
    bool has_file = sets(makefile, "TARGET", file);
    free(file);
    return has_file;
}

static char *find_port(const struct console *console, int (*rate)(const char *, const char *),
                       const char *wanted)
{
    struct dirent **entries = NULL;
    int count = scandir(console->ports, &entries, NULL, alphasort), best = 0;
    char *port = NULL;
    for (int i = 0; i < count; i++) {
        char *path = word_format("%s/%s/Makefile", console->ports, entries[i]->d_name);
        char *makefile = *entries[i]->d_name == '.' ? NULL : read_text(path);
        int rating = makefile ? rate(makefile, wanted) : 0;
        if (rating > best) {
            free(port);
            port = word_format("%s/%s", console->ports, entries[i]->d_name);
            best = rating;
        }
        free(makefile);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return port;
}

char *console_port_of_header(const struct console *console, const char *header)
{
    return find_port(console, rate_for_header, header);
}

char *console_port_of_library(const struct console *console, const char *name)
{
    return find_port(console, rate_for_library, name);
}
