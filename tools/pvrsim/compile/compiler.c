#include "compiler.h"

#include "paths.h"
#include "process.h"
#include "settings.h"
#include "support/array.h"
#include "support/path.h"

#include <stdlib.h>
#include <string.h>

/* Options whose value is the next word. */
static const char *const takes_value =
    "-o -x -I -L -l -D -U -T -u -z -e -B -include -imacros -isystem -iquote -idirafter -isysroot "
    "-MF -MT -MQ -Xlinker -Xassembler -Xpreprocessor -Xclang -mllvm --param -target";

/* What only the SH-4, its linker script or a program without a loader can use. */
static const char *const console_only =
    "-ml -mb -m[1-4] -m[1-4][a-z-]* -mfsrra -mfsca -mno-fsrra -mno-fsca -matomic-model=* -mrelax "
    "-mdiv=* -mfmovd -mdalign -mieee -mno-ieee -mlra -mno-lra -mpretend-cmove -mzdcbranch -mtas "
    "-mcbranch-force-delay-slot -mbranch-cost=* -mfused-madd -mbigtable -misize -mpadstruct "
    "-Wa,-little -Wa,--isa=* -static -nostartfiles -nodefaultlibs -T*shlelf* -Wl,-T*shlelf* "
    "-Wl,-Ttext* -Wl,--defsym=LOAD_OFFSET=* -ftls-model=*";

/* What would cost findings their lines, or put code out of the store checks' reach. */
static const char *const harmful = "-s -g0 -Wl,-s -Wl,--strip-all -flto -flto=* -flto-* "
                                   "-ffat-lto-objects -fuse-linker-plugin";

/* Parts of KOS and its ports that pvrsim-kos stands in for, and what the compiler adds itself. */
static const char *const supplied_libraries =
    "kallisti kosutils kmg pcx jpeg romdiskbase c gcc dctex pvrsim-kos";

/* Tuning that KOS projects like, and that clang refuses. */
static const char *const gcc_only =
    "-fipa-* -fno-ipa-* -freorder-blocks* -fno-reorder-blocks* -fira-* -fsched* -fno-sched* "
    "-fsingle-precision-constant -fno-toplevel-reorder -fgraphite* -floop-* -fno-crossjumping";

static const struct store_checks {
    const char *compile, *link;
} gcc_checks = { GCC_STORE_CHECKS, GCC_STORE_CHECKS_LINK },
  gcc_asan_checks = { GCC_ASAN_STORE_CHECKS, GCC_ASAN_STORE_CHECKS_LINK },
  clang_checks = { CLANG_STORE_CHECKS, CLANG_STORE_CHECKS_LINK }, library_calls_only = { "", "" };

/* What a command line asks for. */
struct job {
    bool clang;
    bool has_inputs, has_c, has_cxx;
    bool links, position_independent;
    bool address_sanitizer, other_shadow_sanitizer, no_store_checks;
    struct words searched; /* the folders of sources and headers */
};

static bool is_wrapper(const char *command)
{
    struct words words = { 0 };
    words_split(&words, command);
    bool wrapper = words.count == 0;
    for (size_t i = 0; i < words.count; i++)
        wrapper |= word_matches(basename(words.items[i]), "pvrsim kos-* sh-elf-*");
    words_free(&words);
    return wrapper;
}

const char *compiler_name(enum compiler_language language)
{
    static const char *const variables[][2] = {
        [COMPILER_C] = { "PVRSIM_CC", "CC" },
        [COMPILER_CXX] = { "PVRSIM_CXX", "CXX" },
    };
    for (size_t i = 0; i < 2; i++) {
        /* A build that was told CC="pvrsim cc" passes that on to us. */
        const char *name = getenv(variables[language][i]);
        if (name && !is_wrapper(name))
            return name;
    }
    return language == COMPILER_C ? BUILD_C_COMPILER : BUILD_CXX_COMPILER;
}

static void read_option(struct job *job, const char *option, const char *value)
{
    if (word_matches(option, "-c -S -E -M -MM -fsyntax-only -r"))
        job->links = false;
    job->position_independent |= word_matches(option, "-shared -pie");
    job->no_store_checks |= !strcmp(option, "--no-store-checks");
    job->address_sanitizer |= word_matches(option, "-fsanitize=*address*");
    job->other_shadow_sanitizer |= word_matches(option, "-fsanitize=*thread* -fsanitize=*memory*");
    job->has_c |= option[1] == 'x' && word_matches(value, "c c-header");
    job->has_cxx |= option[1] == 'x' && word_matches(value, "c++*");
    if (word_matches(option, "-I* -isystem -iquote"))
        words_add(&job->searched, value);
}

static void read_input(struct job *job, const char *path)
{
    bool c = word_matches(path, "*.[cisS]");
    bool cxx = word_matches(path, "*.cc *.cpp *.cxx *.C *.c++ *.ii");
    job->has_inputs = true;
    job->has_c |= c;
    job->has_cxx |= cxx;
    if (c || cxx)
        words_format(&job->searched, "%.*s.", (int)(basename(path) - path), path);
}

static void read_job(struct job *job, const struct words *arguments)
{
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->items[i];
        if (word[0] == '-' && word[1]) {
            bool separate = word_matches(word, takes_value) && i + 1 < arguments->count;
            read_option(job, word, separate ? arguments->items[++i] : word + 2);
        } else {
            read_input(job, word);
        }
    }
}

static bool is_dropped(const char *option, const char *value, const struct job *job)
{
    if (option[1] == 'l')
        return word_matches(value, supplied_libraries);
    if (option[1] == 'T' && word_matches(value, "*shlelf*"))
        return true;
    if (!strcmp(option, "-nostdlib"))
        return job->links;
    return !strcmp(option, "--no-store-checks") || word_matches(option, console_only) ||
           word_matches(option, harmful) || (job->clang && word_matches(option, gcc_only));
}

static void add_arguments(struct words *command, const struct words *arguments,
                          const struct job *job)
{
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->items[i];
        const char *value = word_matches(word, takes_value) ? arguments->items[++i] : NULL;
        if (word[0] == '-' && word[1] && is_dropped(word, value ? value : word + 2, job))
            continue;
        words_add(command, strcmp(word, "-Ofast") ? word : "-O3");
        if (value)
            words_add(command, value);
    }
}

static bool add_path(struct words *command, const char *option, enum paths_place place,
                     struct failure *failure)
{
    char path[PATH_MAX];
    if (!paths_find(place, path, failure))
        return false;
    words_split(command, option);
    words_add(command, path);
    return true;
}

/* What the user's own options may override. */
static void add_defaults(struct words *command, bool cxx, bool clang)
{
    /* The console's compiler has signed char, and its programs keep pointers in 32 bits. */
    words_split(command, "-g -D__PVRSIM__=1 -fsigned-char -Wno-int-to-pointer-cast");
    if (clang)
        words_split(command, "-gdwarf-aranges -Qunused-arguments -Wno-unknown-warning-option");
    if (cxx)
        words_split(command, clang ? "-fms-extensions -Wno-microsoft-cast" : "-fpermissive");
    else
        words_add(command, "-Wno-pointer-to-int-cast");
}

/* `pvrsim make` builds in a copy. Lines, and headers that were not copied, are the original's. */
static void add_originals(struct words *command, const struct job *job)
{
    const char *root = getenv(COMPILER_COPY_VARIABLE);
    if (!root)
        return;
    words_format(command, "-ffile-prefix-map=%s/=/", root);
    for (size_t i = 0; i < job->searched.count; i++) {
        char folder[PATH_MAX];
        if (path_absolute(job->searched.items[i], folder) && path_is_within(folder, root)) {
            words_add(command, "-idirafter");
            words_format(command, "%s/", folder + strlen(root));
        }
    }
}

static const struct store_checks *store_checks_for(const struct job *job)
{
    if (job->clang)
        return &clang_checks;
    if (job->other_shadow_sanitizer)
        return &library_calls_only;
    return job->address_sanitizer ? &gcc_asan_checks : &gcc_checks;
}

static bool add_compile_options(struct words *command, const struct job *job,
                                struct failure *failure)
{
    /* Every host must get the same numbers, and a tail call would hide its line. */
    words_split(command, "-fno-fast-math -fno-unsafe-math-optimizations -ffp-contract=off "
                         "-fno-optimize-sibling-calls");
    /* "%lu" is right for the console's uint32_t, so it must not fail a -Werror build. */
    words_add(command, "-Wno-error=format");
    if (!job->no_store_checks) {
        words_split(command, STORE_CHECKS);
        words_split(command, store_checks_for(job)->compile);
    }
    add_originals(command, job);
    return add_path(command, "-isystem", PATHS_KOS_INCLUDE, failure) &&
           add_path(command, "-I", PATHS_INCLUDE, failure);
}

static bool add_link_options(struct words *command, const struct job *job, struct failure *failure)
{
    static const enum paths_place folders[] = { PATHS_KOS_LIBRARY, PATHS_DCTEX_LIBRARY,
                                                PATHS_DEVICE_LIBRARY };
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (!add_path(command, "-L", folders[i], failure) ||
            !add_path(command, "-Xlinker -rpath -Xlinker", folders[i], failure))
            return false;
    /* Globals and the heap then lie low, and their addresses survive a cast to 32 bits. */
    if (!job->position_independent)
        words_add(command, "-no-pie");
    words_split(command, store_checks_for(job)->link);
    words_split(command, "-Wl,--no-whole-archive -Wl,--as-needed -ldctex -Wl,--no-as-needed "
                         "-lpvrsim-kos -Wl,--as-needed -lpvrsim -lm " KOS_LINK_OPTIONS);
    return true;
}

static bool is_clang(const struct words *compiler, bool *clang, struct failure *failure)
{
    struct words question = { 0 };
    for (size_t i = 0; i < compiler->count; i++)
        words_add(&question, compiler->items[i]);
    words_add(&question, "--version");
    char *answer;
    bool answered = process_output(&question, &answer, failure);
    words_free(&question);
    if (answered) {
        *clang = strstr(answer, "clang") != NULL;
        free(answer);
    }
    return answered;
}

bool compiler_command(enum compiler_language language, const struct words *arguments,
                      struct words *command, struct failure *failure)
{
    struct job job = { .links = true };
    words_split(command, compiler_name(language));
    if (!is_clang(command, &job.clang, failure))
        return false;

    struct words all = { 0 };
    words_split(&all, BUILD_SANITIZERS); /* a sanitized library needs their run-time support */
    for (size_t i = 0; i < arguments->count; i++)
        words_add(&all, arguments->items[i]);
    const char *extra = getenv("PVRSIM_CFLAGS");
    words_split(&all, extra ? extra : "");

    read_job(&job, &all);
    bool made = true;
    if (job.has_inputs)
        add_defaults(command, language == COMPILER_CXX || (job.has_cxx && !job.has_c), job.clang);
    add_arguments(command, &all, &job);
    if (job.has_inputs)
        made = add_compile_options(command, &job, failure) &&
               (!job.links || add_link_options(command, &job, failure));
    words_free(&job.searched);
    words_free(&all);
    return made;
}
