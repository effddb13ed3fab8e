#include "compiler.h"

#include "../paths.h"
#include "argument.h"
#include "process.h"
#include "settings.h"
#include "support/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

/* What options of our own decide. clang warns if it has to overrule one of these. */
static const char *const overruled = "-ffast-math -ffp-contract=*";

/* Parts of KOS and its ports that pvrsim-kos stands in for, and what the compiler adds itself. */
static const char *const supplied_libraries =
    "kallisti kosutils kosfat kosext2fs ppp pthread kmg pcx romdiskbase c gcc dctex pvrsim-kos";

/* Tuning that KOS projects like, and that clang refuses. */
static const char *const gcc_only =
    "-fipa-* -fno-ipa-* -freorder-blocks* -fno-reorder-blocks* -fira-* -fsched* -fno-sched* "
    "-fsingle-precision-constant -fno-toplevel-reorder -fgraphite* -floop-* -fno-crossjumping";

static const char *const gcc_keeps_calls_apart =
    "-fno-ipa-icf -fno-crossjumping -fno-tree-tail-merge";
static const char *const clang_keeps_calls_apart =
    "-mllvm -simplifycfg-sink-common=false -mllvm -simplifycfg-hoist-common=false "
    "-mllvm -enable-tail-merge=false";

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
    bool contracts, narrow; /* -ffp-contract=fast, and -m32 */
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

static void read_option(struct job *job, const char *option)
{
    if (word_matches(option, "-c -S -E -M -MM -fsyntax-only -r"))
        job->links = false;
    job->position_independent |= word_matches(option, "-shared -pie");
    job->no_store_checks |= !strcmp(option, "--no-store-checks");
    job->address_sanitizer |= word_matches(option, "-fsanitize=*address*");
    job->other_shadow_sanitizer |= word_matches(option, "-fsanitize=*thread* -fsanitize=*memory*");
    if (word_matches(option, "-ffp-contract=*"))
        job->contracts = word_matches(option, "*=fast");
    job->narrow |= !strcmp(option, "-m32");
}

static void read_input(struct job *job, const struct argument *input)
{
    const char *language = argument_language(input);
    bool cxx = word_matches(language, "c++*");
    job->has_inputs = true;
    job->has_c |= *language && !cxx;
    job->has_cxx |= cxx;
}

static void read_job(struct job *job, const struct words *arguments)
{
    for (struct argument argument = { 0 }; argument_next(arguments, &argument);) {
        if (argument.is_input)
            read_input(job, &argument);
        else
            read_option(job, argument.word);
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
           word_matches(option, harmful) || word_matches(option, overruled) ||
           (job->clang && word_matches(option, gcc_only));
}

static void add_arguments(struct words *command, const struct words *arguments,
                          const struct job *job)
{
    for (struct argument argument = { 0 }; argument_next(arguments, &argument);) {
        if (!strcmp(argument.word, "-Ofast"))
            words_add(command, "-O3");
        else if (argument.is_input || !is_dropped(argument.word, argument.value, job))
            argument_copy(command, &argument);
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
    words_split(command, "-D__DREAMCAST__ -D_arch_dreamcast=1 -D_arch_sub_pristine=1 "
                         "-include pvrsim/sh4_builtins.h");
    /* Portable programs choose their platform by these, and many look for Linux first. */
    words_split(command, "-D__LITTLE_ENDIAN__=1 -D__SH4_SINGLE__=1 -U__linux__ -U__linux -Ulinux "
                         "-U__gnu_linux__ -U__unix__ -U__unix -Uunix");
    if (clang)
        words_split(command, "-gdwarf-aranges -Qunused-arguments -Wno-unknown-warning-option");
    if (cxx)
        words_split(command, clang ? "-fms-extensions -Wno-microsoft-cast" : "-fpermissive");
    else
        words_add(command, "-Wno-pointer-to-int-cast");
}

/* `pvrsim make` builds in a copy. Lines are the original's. */
static void add_originals(struct words *command)
{
    const char *root = getenv(COMPILER_COPY_VARIABLE);
    if (root)
        words_format(command, "-ffile-prefix-map=%s/=/", root);
}

static const struct store_checks *store_checks_for(const struct job *job)
{
    if (job->clang)
        return &clang_checks;
    if (job->other_shadow_sanitizer)
        return &library_calls_only;
    return job->address_sanitizer ? &gcc_asan_checks : &gcc_checks;
}

/*
 * The console's compiler fuses with fmac. An x86 compiler must be told that it has the means, but
 * not to use the wider moves that come with them: they fault on a PVR header that malloc aligned.
 */
static void add_contraction(struct words *command, const struct job *job)
{
    words_add(command, job->contracts ? "-ffp-contract=fast" : "-ffp-contract=off");
#ifdef __x86_64__
    if (job->contracts && __builtin_cpu_supports("fma"))
        words_split(command, "-mfma -mprefer-vector-width=128");
    else if (job->contracts)
        fputs("pvrsim: warning: this processor cannot fuse, as -ffp-contract=fast asks\n", stderr);
#endif
}

static bool add_kos_release(struct words *command, struct failure *failure)
{
    const char *release = getenv("PVRSIM_KOS");
    if (!release || !*release || !strcmp(release, "master"))
        return true;
    if (!word_matches(release, "2.2 2.2.[0-9]"))
        return FAIL(failure, "PVRSIM_KOS is \"%s\", and must be 2.2 or master", release);
    words_add(command, "-DPVRSIM_KOS_RELEASE=0x020200");
    return true;
}

/* x87 arithmetic would give other numbers, and the runtime's file offsets have 64 bits. */
static bool add_narrow_options(struct words *command, struct failure *failure)
{
    char runtime[PATH_MAX];
    words_split(command, "-msse2 -mfpmath=sse -D_FILE_OFFSET_BITS=64");
    return paths_find(PATHS_M32_LIBRARIES, runtime, failure) ||
           FAIL(failure, "-m32 needs pvrsim's 32-bit runtime, an optional part for x86-64. "
                         "Install the package pvrsim-m32, or run `tools/dev m32` in pvrsim's "
                         "source, or configure its build with -Dm32=true");
}

static bool add_ports(struct words *command, const char *option, const char *folder,
                      const struct job *job, struct failure *failure)
{
    char ports[PATH_MAX];
    if (!paths_ports(job->narrow, ports, failure))
        return false;
    words_add(command, option);
    words_format(command, "%s/%s", ports, folder);
    return true;
}

static bool add_compile_options(struct words *command, const struct job *job,
                                struct failure *failure)
{
    /* Every host must get the same numbers. To clang the second would also forbid fusing. */
    words_split(command, "-fno-fast-math");
    words_split(command, job->clang ? "" : "-fno-unsafe-math-optimizations");
    /* A tail call would hide its line, and so would one that is merged with its like. */
    words_add(command, "-fno-optimize-sibling-calls");
    words_split(command, job->clang ? clang_keeps_calls_apart : gcc_keeps_calls_apart);
    add_contraction(command, job);
    /* "%lu" is right for the console's uint32_t, so it must not fail a -Werror build. */
    words_add(command, "-Wno-error=format");
    /* Nor must gcc's guesses, which vary with the processor and with the store checks. */
    if (!job->clang)
        words_split(command, "-Wno-error=maybe-uninitialized -Wno-error=array-bounds "
                             "-Wno-error=stringop-overflow -Wno-error=stringop-truncation "
                             "-Wno-error=format-overflow -Wno-error=format-truncation");
    if (!job->no_store_checks) {
        words_split(command, STORE_CHECKS);
        words_split(command, store_checks_for(job)->compile);
    }
    add_originals(command);
    return (!job->narrow || add_narrow_options(command, failure)) &&
           add_kos_release(command, failure) &&
           add_path(command, "-isystem", PATHS_KOS_INCLUDE, failure) &&
           add_ports(command, "-isystem", "include", job, failure) &&
           add_path(command, "-I", PATHS_INCLUDE, failure);
}

static bool add_libraries(struct words *command, enum paths_place place, struct failure *failure)
{
    return add_path(command, "-L", place, failure) &&
           add_path(command, "-Xlinker -rpath -Xlinker", place, failure);
}

static bool add_link_options(struct words *command, const struct job *job, struct failure *failure)
{
    bool found = job->narrow ? add_libraries(command, PATHS_M32_LIBRARIES, failure)
                             : add_libraries(command, PATHS_KOS_LIBRARY, failure) &&
                                   add_libraries(command, PATHS_DCTEX_LIBRARY, failure) &&
                                   add_libraries(command, PATHS_DEVICE_LIBRARY, failure);
    if (!found || !add_ports(command, "-L", "lib", job, failure))
        return false;
    /* Globals and the heap then lie low, and their addresses survive a cast to 32 bits. */
    if (!job->position_independent)
        words_add(command, "-no-pie");
    words_split(command, store_checks_for(job)->link);
    /* A compiler with a system root of its own cannot see the libraries that ours need. */
    words_add(command, "-Wl,--allow-shlib-undefined");
    words_split(command, "-Wl,--no-whole-archive -Wl,--as-needed -ldctex -Wl,--no-as-needed "
                         "-lpvrsim-kos -Wl,--as-needed -lpvrsim -lm " KOS_LINK_OPTIONS);
    return true;
}

static bool is_clang(const struct words *compiler, bool *clang, struct failure *failure)
{
    /* Asking clang takes as long as compiling a small file. */
    *clang = word_matches(basename(compiler->items[compiler->count - 1]), "clang*");
    if (*clang)
        return true;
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
                      struct compilation *compilation, struct failure *failure)
{
    *compilation = (struct compilation){ .cxx = language == COMPILER_CXX };
    struct words *command = &compilation->command;
    words_split(command, compiler_name(language));
    while (compilation->program_words < command->count &&
           *command->items[compilation->program_words] != '-')
        compilation->program_words++;
    if (!is_clang(command, &compilation->clang, failure))
        return false;
    struct job job = { .links = true, .clang = compilation->clang };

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
    words_free(&all);
    return made;
}
