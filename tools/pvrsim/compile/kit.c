#include "kit.h"

#include "compiler.h"
#include "paths.h"
#include "process.h"
#include "support/array.h"
#include "support/file.h"
#include "support/path.h"

#include <fcntl.h>
#include <fts.h>
#include <sys/stat.h>

#define USUAL_KOS_BASE "/opt/toolchains/dc/kos"

static const char *const wrappers =
    "kos-cc kos-c++ kos-as kos-ar kos-ranlib kos-ld kos-objcopy kos-strip kos-make kos-loader "
    "sh-elf-gcc sh-elf-g++ sh-elf-as sh-elf-ar sh-elf-gcc-ar sh-elf-ranlib sh-elf-ld "
    "sh-elf-objcopy "
    "sh-elf-objdump sh-elf-size sh-elf-strip genromfs";

static const char *const own_utilities = "bin2o bin2c genromfs build_wrappers cmake";

static const char *const converters =
    "vqenc kmgenc pvrtex dcbumpgen wav2adpcm bincnv font2txf gentexfont makejitter scramble makeip";

/* A value that starts with a slash is under the kit. */
static const char *const variables[][2] = {
    { "KOS_ARCH", "dreamcast" },
    { "KOS_SUBARCH", "pristine" },
    { "KOS_VERSION", "2.3.0" },
    { "KOS_PORTS", "/ports" },
    { "KOS_CC_BASE", "/." },
    { "KOS_CC_PREFIX", "sh-elf" },
    { "KOS_CC", "/bin/sh-elf-gcc" },
    { "KOS_CCPLUS", "/bin/sh-elf-g++" },
    { "KOS_AS", "/bin/sh-elf-as" },
    { "KOS_AR", "ar" },
    { "KOS_LD", "ld" },
    { "KOS_RANLIB", "ranlib" },
    { "KOS_OBJCOPY", "objcopy" },
    { "KOS_OBJDUMP", "objdump" },
    { "KOS_SIZE", "size" },
    { "KOS_STRIP", "/bin/kos-strip" },
    { "KOS_GENROMFS", "/bin/genromfs" },
    { "KOS_LOADER", "/bin/kos-loader" },
    { "KOS_MAKE", "make" },
    { "KOS_CSTD", "-std=gnu17" },
    { "KOS_CPPSTD", "-std=gnu++17" },
    { "KOS_CPPFLAGS", "" },
    { "KOS_LDFLAGS", "" },
    { "KOS_AFLAGS", "" },
    { "KOS_LIBS", "" },
    { "KOS_START", "" },
    { "KOS_INC_PATHS", "" },
    { "KOS_LIB_PATHS", "" },
    { "KOS_LD_SCRIPT", "" },
};

/* Links `folder`/`name` in the kit to `base`/`target`. */
static bool add_link(const char *kit, const char *folder, const char *name, const char *base,
                     const char *target, struct failure *failure)
{
    char *from = word_format("%s/%s/%s", kit, folder, name);
    char *to = word_format("%s/%s", base, target);
    bool linked = copy_link(to, from, failure);
    free(from);
    free(to);
    return linked;
}

static bool link_own_tools(const char *kit, const char *data, struct failure *failure)
{
    struct words names = { 0 };
    words_split(&names, wrappers);
    bool linked = add_link(kit, ".", "Makefile.rules", data, "Makefile.rules", failure) &&
                  add_link(kit, "addons", "Makefile.prefab", data, "Makefile.prefab", failure) &&
                  add_link(kit, "utils", "cmake", data, "cmake", failure) &&
                  add_link(kit, "utils", "build_wrappers", "..", "bin", failure) &&
                  add_link(kit, "utils/bin2o", "bin2o", data, "tools/bin2o", failure) &&
                  add_link(kit, "utils/bin2c", "bin2c", data, "tools/bin2c", failure) &&
                  add_link(kit, "utils/genromfs", "genromfs", data, "tools/wrapper", failure) &&
                  add_link(kit, "bin", "bin2o", data, "tools/bin2o", failure);
    for (size_t i = 0; linked && i < names.count; i++)
        linked = add_link(kit, "bin", names.items[i], data, "tools/wrapper", failure);
    words_free(&names);
    return linked;
}

/* Where libraries install themselves. */
static bool make_library_folders(const char *kit, struct failure *failure)
{
    static const char *const folders[] = { "addons/include", "addons/lib/dreamcast",
                                           "ports/include", "ports/lib" };
    bool made = true;
    for (size_t i = 0; made && i < COUNT_OF(folders); i++) {
        char *folder = word_format("%s/%s", kit, folders[i]);
        made = file_make_folders(folder, failure);
        free(folder);
    }
    return made;
}

/* Each converter lies in a folder of its own name. This one says so if it is run, yet missing. */
static bool link_missing_converters(const char *kit, const char *data, struct failure *failure)
{
    struct words names = { 0 };
    words_split(&names, converters);
    bool linked = true;
    for (size_t i = 0; linked && i < names.count; i++) {
        char *place = word_format("utils/%s", names.items[i]);
        linked = add_link(kit, place, names.items[i], data, "tools/asset-tool", failure);
        free(place);
    }
    words_free(&names);
    return linked;
}

/* The programs in the user's utils/NAME/, and the headers, which describe what they write. */
static bool link_users_converters(const char *kit, const char *users_kos, struct failure *failure)
{
    char *utilities = word_format("%s/utils", users_kos);
    FTS *walk = fts_open((char *[]){ utilities, NULL }, FTS_LOGICAL, NULL);
    bool linked = true;
    for (FTSENT *entry; linked && walk && (entry = fts_read(walk));) {
        if (entry->fts_level == 2 || word_matches(entry->fts_name, own_utilities))
            fts_set(walk, entry, FTS_SKIP);
        if (entry->fts_level == 2 && entry->fts_info == FTS_F &&
            (entry->fts_statp->st_mode & S_IXUSR || word_matches(entry->fts_name, "*.h")))
            linked = add_link(kit, "utils", entry->fts_path + strlen(utilities) + 1, "",
                              entry->fts_path + 1, failure);
    }
    if (walk)
        fts_close(walk);
    free(utilities);
    return linked;
}

static void set_variable(const char *name, char *value)
{
    setenv(name, value, 1);
    free(value);
}

static bool set_compiler_version(struct failure *failure)
{
    struct words question = { 0 };
    words_split(&question, compiler_name(COMPILER_C));
    words_split(&question, "-dumpfullversion -dumpversion");
    char *answer;
    bool answered = process_output(&question, &answer, failure);
    if (answered) {
        answer[strspn(answer, "0123456789.")] = '\0';
        set_variable("KOS_GCCVER", answer);
    }
    words_free(&question);
    return answered;
}

static bool set_environment(const char *kit, struct failure *failure)
{
    /* Make cannot use a path with spaces. The descriptor stays open until this process ends. */
    char *base = word_matches(kit, "*[!-+_./[:alnum:]]*")
                     ? word_format("/proc/%d/fd/%d", getpid(), open(kit, O_PATH | O_CLOEXEC))
                     : word_format("%s", kit);
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        set_variable(variables[i][0],
                     word_format("%s%s", *variables[i][1] == '/' ? base : "", variables[i][1]));

    /* As on the console, a function that nothing calls may use one that is missing. */
    set_variable("KOS_CFLAGS",
                 word_format("-O2 -Wall -ffunction-sections -fdata-sections -Wl,--gc-sections "
                             "-isystem %s/addons/include -L%s/addons/lib/dreamcast "
                             "-isystem %s/ports/include -L%s/ports/lib",
                             base, base, base, base));
    const char *path = getenv("PATH");
    set_variable("PATH", word_format("%s/bin:%s", base, path ? path : "/usr/bin:/bin"));
    set_variable("KOS_BASE", base);
    return set_compiler_version(failure);
}

bool kit_prepare(const struct copy *copy, struct failure *failure)
{
    char data[PATH_MAX], self[PATH_MAX], users_kos[PATH_MAX];
    if (!paths_find(PATHS_DATA, data, failure) || !paths_find(PATHS_EXECUTABLE, self, failure))
        return false;
    const char *named = getenv("KOS_BASE");
    if (!path_absolute(named && *named ? named : USUAL_KOS_BASE, users_kos))
        return FAIL(failure, "cannot use KOS_BASE: %s", strerror(errno));
    setenv("PVRSIM", self, 1);
    setenv("PVRSIM_USER_KOS", users_kos, 1);
    setenv(COMPILER_COPY_VARIABLE, copy->root, 1);

    char *kit = word_format("%s/.kos", copy->build);
    bool prepared = link_own_tools(kit, data, failure) && make_library_folders(kit, failure) &&
                    link_missing_converters(kit, data, failure) &&
                    link_users_converters(kit, users_kos, failure) && set_environment(kit, failure);
    free(kit);
    return prepared;
}
