#include "kit.h"

#include "../compile/compiler.h"
#include "../compile/process.h"
#include "../paths.h"
#include "beneath.h"
#include "support/array.h"
#include "support/file.h"
#include "support/path.h"

#include <fcntl.h>
#include <fts.h>
#include <sys/stat.h>

#define BASE KIT_FOLDER "/kos"

static const char *const wrappers =
    "kos-cc kos-c++ kos-as kos-ar kos-ranlib kos-ld kos-objcopy kos-strip kos-make kos-cmake "
    "kos-loader sh-elf-gcc sh-elf-g++ sh-elf-as sh-elf-ar sh-elf-gcc-ar sh-elf-ranlib "
    "sh-elf-gcc-ranlib sh-elf-ld sh-elf-nm sh-elf-objcopy sh-elf-objdump sh-elf-readelf "
    "sh-elf-addr2line sh-elf-size sh-elf-strip genromfs bin2o bin2c";

static const char *const own_utilities = "bin2o bin2c genromfs";

static const char *const converters =
    "vqenc kmgenc pvrtex dcbumpgen wav2adpcm bincnv font2txf gentexfont makejitter scramble makeip";

/* Where libraries install themselves. */
static const char *const library_folders =
    "addons/include addons/lib/dreamcast ports/include ports/lib";

/* A place in the kit, and the one among pvrsim's data that it leads to. */
static const char *const data_links[][2] = {
    { "Makefile.first", "Makefile.first" },
    { "Makefile.rules", "Makefile.rules" },
    { "addons/Makefile.prefab", "Makefile.prefab" },
    { "utils/cmake", "cmake" },
    { "tools", "tools" },
};

/* A value that starts with a slash is under the kit. */
static const char *const variables[][2] = {
    { "KOS_ARCH", "dreamcast" },
    { "KOS_SUBARCH", "pristine" },
    { "KOS_VERSION", "2.3.0" },
    { "KOS_VERSION_MAJOR", "2" },
    { "KOS_VERSION_MINOR", "3" },
    { "KOS_VERSION_PATCH", "0" },
    { "KOS_SH4_PRECISION", "-m4-single" },
    { "KOS_ARCH_DIR", "/kernel/arch/dreamcast" },
    { "KOS_CC_BASE", "/." },
    { "KOS_CC_PREFIX", "sh-elf" },
    { "KOS_CC", "/bin/sh-elf-gcc" },
    { "KOS_CCPLUS", "/bin/sh-elf-g++" },
    { "KOS_AS", "/bin/sh-elf-as" },
    { "KOS_AR", "/bin/sh-elf-ar" },
    { "KOS_LD", "/bin/sh-elf-ld" },
    { "KOS_RANLIB", "/bin/sh-elf-ranlib" },
    { "KOS_OBJCOPY", "/bin/sh-elf-objcopy" },
    { "KOS_OBJDUMP", "/bin/sh-elf-objdump" },
    { "KOS_ADDR2LINE", "/bin/sh-elf-addr2line" },
    { "KOS_SIZE", "/bin/sh-elf-size" },
    { "KOS_STRIP", "/bin/kos-strip" },
    { "KOS_GENROMFS", "/bin/genromfs" },
    { "KOS_LOADER", "/bin/kos-loader" },
    { "KOS_CMAKE_TOOLCHAIN", "/utils/cmake/kallistios.toolchain.cmake" },
    { "KOS_MAKE", "make" },
    { "KOS_CSTD", "-std=gnu17" },
    { "KOS_CPPSTD", "-std=gnu++17" },
    /* As on the console, a function that nothing calls may use one that is missing. */
    { "KOS_CFLAGS", "-O2 -Wall -ffunction-sections -fdata-sections -Wl,--gc-sections" },
    { "KOS_CPPFLAGS", "" },
    { "KOS_LDFLAGS", "-Wl,--gc-sections" },
    { "KOS_AFLAGS", "" },
    { "KOS_LIBS", "" },
    { "KOS_START", "" },
    { "KOS_INC_PATHS", "" },
    { "KOS_LIB_PATHS", "" },
    { "KOS_LD_SCRIPT", "" },
};

bool kit_find(struct kit *kit, struct failure *failure)
{
    *kit = (struct kit){ 0 };
    struct words flags = { 0 };
    words_split(&flags, getenv("PVRSIM_CFLAGS") ? getenv("PVRSIM_CFLAGS") : "");
    bool is_narrow = false;
    for (size_t i = 0; i < flags.count; i++)
        is_narrow |= !strcmp(flags.items[i], "-m32");
    words_free(&flags);
    return paths_find(PATHS_DATA, kit->data, failure) && console_find(&kit->console, failure) &&
           paths_ports(is_narrow, kit->ports, failure);
}

/* The first error ends the work. */
struct layer {
    int folder;
    int error;
};

/* Links `place`/`name` in the kit to `base`/`target`, whatever a recipe has put there. */
static void add_link(struct layer *layer, const char *place, const char *name, const char *base,
                     const char *target)
{
    char *from = word_format(BASE "/%s%s", place, name);
    char *to = word_format("%s/%s", base, target);
    if (!layer->error && !beneath_link(layer->folder, from, to) &&
        !(beneath_remove(layer->folder, from) && beneath_link(layer->folder, from, to)))
        layer->error = errno;
    free(from);
    free(to);
}

/* Each of the names, in bin/ or else in a folder of its own under utils/. */
static void link_tools(struct layer *layer, const char *names, bool in_bin, const char *data,
                       const char *script)
{
    struct words list = { 0 };
    words_split(&list, names);
    for (size_t i = 0; i < list.count; i++) {
        char *place = in_bin ? word_format("bin/") : word_format("utils/%s/", list.items[i]);
        add_link(layer, place, list.items[i], data, script);
        free(place);
    }
    words_free(&list);
}

/* The programs in the user's utils/NAME/, and the headers, which describe what they write. */
static void link_users_converters(struct layer *layer, const char *users_kos)
{
    char *utilities = word_format("%s/utils", users_kos);
    FTS *walk = fts_open((char *[]){ utilities, NULL }, FTS_LOGICAL, NULL);
    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        if (entry->fts_level == 2 || word_matches(entry->fts_name, own_utilities) ||
            word_matches(entry->fts_name, "build_wrappers cmake"))
            fts_set(walk, entry, FTS_SKIP);
        if (entry->fts_level == 2 && entry->fts_info == FTS_F &&
            (entry->fts_statp->st_mode & S_IXUSR || word_matches(entry->fts_name, "*.h")))
            add_link(layer, "utils/", entry->fts_path + strlen(utilities) + 1, "",
                     entry->fts_path + 1);
        if (entry->fts_level == 2 && entry->fts_info == FTS_F &&
            word_matches(entry->fts_name, converters))
            add_link(layer, "bin/", entry->fts_name, "", entry->fts_path + 1);
    }
    if (walk)
        fts_close(walk);
    free(utilities);
}

static void make_library_folders(struct layer *layer)
{
    struct words names = { 0 };
    words_split(&names, library_folders);
    for (size_t i = 0; !layer->error && i < names.count; i++) {
        char *path = word_format(BASE "/%s", names.items[i]);
        layer->error = beneath_make_folder(layer->folder, path) ? 0 : errno;
        free(path);
    }
    words_free(&names);
}

static int lay_files(const struct kit *kit, int build_folder)
{
    struct layer layer = { .folder = build_folder };
    make_library_folders(&layer);
    for (size_t i = 0; i < COUNT_OF(data_links); i++)
        add_link(&layer, "", data_links[i][0], kit->data, data_links[i][1]);
    add_link(&layer, "utils/", "build_wrappers", "..", "bin");
    link_tools(&layer, wrappers, true, kit->data, "tools/wrapper");
    link_tools(&layer, own_utilities, false, kit->data, "tools/wrapper");
    link_tools(&layer, converters, false, kit->data, "tools/asset-tool");
    link_users_converters(&layer, kit->console.kos);
    const char *ports = access(kit->ports, F_OK) == 0 ? kit->ports : "kos/ports";
    if (!layer.error && !beneath_link(build_folder, KIT_FOLDER "/kos-ports", ports))
        return errno;
    return layer.error;
}

static bool add_compiler_version(struct kit *kit, struct failure *failure)
{
    struct words question = { 0 };
    words_split(&question, compiler_name(COMPILER_C));
    words_split(&question, "-dumpfullversion -dumpversion");
    char *answer;
    bool answered = process_output(&question, &answer, failure);
    if (answered) {
        words_format(&kit->variables, "KOS_GCCVER=%.*s", (int)strspn(answer, "0123456789."),
                     answer);
        free(answer);
    }
    words_free(&question);
    return answered;
}

/* KOS_BASE comes first, for kit_export. */
static bool list_variables(struct kit *kit, const char *base, struct failure *failure)
{
    char self[PATH_MAX];
    if (!paths_find(PATHS_EXECUTABLE, self, failure))
        return false;
    words_format(&kit->variables, "KOS_BASE=%s", base);
    if (access(kit->ports, F_OK) == 0)
        words_format(&kit->variables, "KOS_PORTS=%s", kit->ports);
    else
        words_format(&kit->variables, "KOS_PORTS=%s/ports", base);
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        words_format(&kit->variables, "%s=%s%s", variables[i][0],
                     *variables[i][1] == '/' ? base : "", variables[i][1]);
    /* Disc tools and the like are the host's own, so the user's serve. */
    const char *tools = getenv("DC_TOOLS_BASE");
    words_format(&kit->variables, "DC_TOOLS_BASE=%s%s", tools ? tools : kit->console.kos,
                 tools ? "" : "/../bin");
    words_format(&kit->variables, "PVRSIM=%s", self);
    words_format(&kit->variables, "PVRSIM_KIT=%s", base);
    words_format(&kit->variables, "PVRSIM_KIT_PORTS=%s", kit->ports);
    words_format(&kit->variables, CONSOLE_KOS_VARIABLE "=%s", kit->console.kos);
    words_format(&kit->variables, CONSOLE_PORTS_VARIABLE "=%s", kit->console.ports);
    return add_compiler_version(kit, failure);
}

/* For a shell, or a wrapper, that pvrsim did not start. It is rewritten only if it would change. */
static bool write_script(const struct kit *kit, int build_folder, const char *base)
{
    char *text;
    size_t size, old_size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return false;
    fputs("[ -z \"$" COMPILER_COPY_VARIABLE "\" ] || return 0\n", stream);
    for (size_t i = 0; i < kit->variables.count; i++) {
        fputs("export '", stream);
        for (const char *next = kit->variables.items[i]; *next; next++)
            *next == '\'' ? fputs("'\\''", stream) : fputc(*next, stream);
        fputs("'\n", stream);
    }
    fputs("export PATH=\"$KOS_BASE/bin:$PATH\"\n", stream);
    if (fclose(stream) != 0)
        return false;

    char *path = word_format("%s/environ.sh", base);
    uint8_t *old = NULL;
    bool written = (file_read(path, size, &old, &old_size, &(struct failure){ "" }) &&
                    !strcmp((char *)old, text)) ||
                   beneath_write(build_folder, BASE "/environ.sh", text, size);
    free(old);
    free(path);
    free(text);
    return written;
}

bool kit_lay(struct kit *kit, int build_folder, const char *build_path, struct failure *failure)
{
    char *base = word_format("%s/" BASE, build_path);
    int error = lay_files(kit, build_folder);
    if (error && beneath_remove(build_folder, KIT_FOLDER))
        error = lay_files(kit, build_folder);
    words_free(&kit->variables);
    bool laid = !error && list_variables(kit, base, failure);
    if (laid && !write_script(kit, build_folder, base))
        error = errno;
    if (error)
        laid = FAIL(failure, "cannot write in %s: %s", base, strerror(error));
    free(base);
    return laid;
}

char *kit_alias(const char *folder)
{
    if (!word_matches(folder, "*[!-+_./[:alnum:]]*"))
        return word_format("%s", folder);
    return word_format("/proc/%d/fd/%d", getpid(), open(folder, O_PATH | O_CLOEXEC));
}

void kit_export(const struct kit *kit)
{
    const char *base = strchr(kit->variables.items[0], '=') + 1;
    char *alias = kit_alias(base);
    for (size_t i = 0; i < kit->variables.count; i++) {
        char *name = word_format("%s", kit->variables.items[i]), *value = strchr(name, '=');
        *value++ = '\0';
        char *usable = path_is_within(value, base)
                           ? word_format("%s%s", alias, value + strlen(base))
                       : !strcmp(name, "KOS_PORTS") ? kit_alias(value)
                                                    : word_format("%s", value);
        setenv(name, usable, 1);
        free(usable);
        free(name);
    }
    const char *old_path = getenv("PATH");
    char *path = word_format("%s/bin:%s", alias, old_path ? old_path : "/usr/bin:/bin");
    setenv("PATH", path, 1);
    free(path);
    free(alias);
}

void kit_free(struct kit *kit)
{
    words_free(&kit->variables);
}
