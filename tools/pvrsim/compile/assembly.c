#include "assembly.h"

#include "../paths.h"
#include "argument.h"
#include "includes.h"
#include "process.h"
#include "run/outputs.h"
#include "sh4/emit.h"
#include "sh4/translate.h"
#include "support/file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEXT_LIMIT ((size_t)1 << 30)
#define ASSEMBLER "sh4-linux-gnu-as"

/* Warnings that a compiler holds back for macros and comments, which it can no longer see. */
static const char *const gcc_quiet =
    "-Wno-implicit-fallthrough -Wno-misleading-indentation -Wno-tautological-compare";
static const char *const clang_quiet =
    "-Wno-parentheses-equality -Wno-self-assign -Wno-tautological-compare -Wno-unused-value "
    "-Wno-constant-logical-operand -Wno-misleading-indentation -Wno-gnu-line-marker";

/* One input, on its way. */
struct source_input {
    struct assembly *assembly;
    const struct compilation *compilation;
    const char *path, *language;
    const char *stem;                         /* of its temporary files */
    const char *replacement, *replacement_as; /* a path and its language */
    int status;
};

static const char *temporary(struct source_input *input, const char *ending)
{
    struct words *made = &input->assembly->made;
    words_format(made, "%s%s", input->stem, ending);
    return made->items[made->count - 1];
}

/* The files keep the input's name, after which the compiler names its output. */
static bool make_folder(struct source_input *input, struct failure *failure)
{
    struct words *made = &input->assembly->made;
    const char *root = getenv("TMPDIR"), *name = basename(input->path), *dot = strrchr(name, '.');
    root = root && *root ? root : "/tmp";
    words_format(made, "%s/pvrsim-XXXXXX", root);
    const char *folder = mkdtemp(made->items[made->count - 1]);
    if (!folder)
        return FAIL(failure, "cannot make a folder in %s: %s", root, strerror(errno));
    words_format(made, "%s/%.*s", folder, (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
    input->stem = made->items[made->count - 1];
    return true;
}

/* The compiler, and those of its options that `keep` matches and `drop` does not. */
static struct words options_of(const struct source_input *input, const char *keep, const char *drop)
{
    struct words command = { 0 };
    const struct compilation *compilation = input->compilation;
    for (struct argument argument = { 0 }; argument_next(&compilation->command, &argument);)
        if (argument.first < compilation->program_words ||
            (!argument.is_input && word_matches(argument.word, keep) &&
             !word_matches(argument.word, drop)))
            argument_copy(&command, &argument);
    return command;
}

/* The last value of an option that matches, or NULL. */
static const char *find_option(const struct compilation *compilation, const char *patterns)
{
    const char *value = NULL;
    for (struct argument argument = { 0 }; argument_next(&compilation->command, &argument);)
        if (!argument.is_input && word_matches(argument.word, patterns))
            value = argument.value;
    return value;
}

static bool add_our_headers(struct words *command, struct failure *failure)
{
    char folder[PATH_MAX];
    if (!paths_find(PATHS_INCLUDE, folder, failure))
        return false;
    words_format(command, "-I%s", folder);
    words_split(command, "-include pvrsim/sh4_code.h -include pvrsim/sh4_entry.h");
    return true;
}

/* Only the preprocessor sees the includes now, and it must name what the whole command would. */
static void add_dependency_names(struct words *command, const struct source_input *input)
{
    if (!find_option(input->compilation, "-MD -MMD -Wp,-MD,* -Wp,-MMD,*"))
        return;
    const char *named = find_option(input->compilation, "-o*");
    char *output = named ? word_format("%s", named) : word_format("%s.o", basename(input->stem));
    const char *dot = strrchr(basename(output), '.');
    if (!find_option(input->compilation, "-MF* -Wp,-MD,* -Wp,-MMD,*"))
        words_format(command, "-MF%.*s.d", (int)(dot ? (size_t)(dot - output) : strlen(output)),
                     output);
    if (!find_option(input->compilation, "-MT* -MQ*"))
        words_format(command, "-MQ%s", output);
    free(output);
}

/* With no `text`, the preprocessor failed; the compiler proper will say why. */
static bool preprocess(struct source_input *input, char **text, char **messages,
                       struct failure *failure)
{
    bool again = word_matches(input->language, "*cpp-output");
    const char *output = temporary(input, ".preprocessed");
    struct words command = options_of(input, again ? "-std=* -m*" : "*", "-o* -x* -c -S -P");
    bool done = word_matches(input->language, "assembler*") || add_our_headers(&command, failure);
    if (!again)
        add_dependency_names(&command, input);
    if (input->compilation->clang)
        words_add(&command, "-Wno-invalid-pp-token"); /* from raw strings, which its C lacks */
    words_split(&command, "-E -x");
    words_add(&command, !again ? input->language : input->language[1] == '+' ? "c++" : "c");
    words_add(&command, input->path);
    words_format(&command, "-o%s", output);

    int status;
    size_t size;
    done = done && process_capture(&command, messages, &status, failure) &&
           (status != 0 || file_read(output, TEXT_LIMIT, (uint8_t **)text, &size, failure));
    words_free(&command);
    return done;
}

/* With a line marker first, as if it had been preprocessed. */
static bool read_assembly(const struct source_input *input, char **text, struct failure *failure)
{
    uint8_t *bytes;
    size_t size, whole;
    if (access(input->path, R_OK) != 0)
        return true;
    if (!file_read(input->path, TEXT_LIMIT, &bytes, &size, failure))
        return false;
    FILE *out = open_memstream(text, &whole);
    if (out) {
        fputs("# 1 ", out);
        sh4_emit_string(out, input->path, strlen(input->path));
        fprintf(out, "\n%s\n", bytes + (strncmp((char *)bytes, "\xEF\xBB\xBF", 3) ? 0 : 3));
    }
    free(bytes);
    return (out && fclose(out) == 0) || FAIL(failure, "out of memory");
}

static void add_assembler_options(struct words *command, const struct compilation *compilation)
{
    for (struct argument argument = { 0 }; argument_next(&compilation->command, &argument);) {
        if (word_matches(argument.word, "-I*"))
            words_format(command, "-I%s", argument.value);
        if (!word_matches(argument.word, "-Wa,-I* -Wa,-defsym* -Wa,--defsym* -Wa,--alternate"))
            continue;
        for (const char *next = argument.word; (next = strchr(next, ',')); next++)
            words_format(command, "%.*s", (int)strcspn(next + 1, ","), next + 1);
    }
}

static bool assemble(void *user, const char *text, struct sh4_assembled *result,
                     struct failure *failure)
{
    struct source_input *input = user;
    const char *source = temporary(input, ".sh4"), *object = temporary(input, ".sh4.o");
    const char *named = getenv("PVRSIM_AS");
    struct words command = { 0 };
    words_split(&command, "env LC_ALL=C");
    words_split(&command, named && *named ? named : ASSEMBLER);
    words_split(&command, "--little --isa=sh4 --gstabs");
    add_assembler_options(&command, input->compilation);
    words_add(&command, source);
    words_add(&command, "-o");
    words_add(&command, object);

    int status;
    bool ran = file_write(source, text, strlen(text), failure) &&
               process_capture(&command, &result->messages, &status, failure);
    if (ran && status >= 126)
        ran = FAIL(failure,
                   "%s has SH-4 assembly, which needs %s: install binutils-sh4-linux-gnu, or set "
                   "PVRSIM_AS to the path of KOS's sh-elf-as",
                   input->path, command.items[2]);
    ran = ran &&
          (status != 0 || file_read(object, TEXT_LIMIT, &result->object, &result->size, failure));
    if (!ran) {
        free(result->messages);
        result->messages = NULL;
    }
    words_free(&command);
    return ran;
}

/* As far as the host's assembly, which suits the rest of the command whatever its language. */
static bool compile_routines(struct source_input *input, struct failure *failure)
{
    const char *source = input->replacement;
    struct words command =
        options_of(input, "-f* -m* -g* --param* -Xclang -target --target=* -Q*", "-fsyntax-only");
    words_split(&command, "-O1 -w -ffunction-sections -fdata-sections -fno-math-errno -S -x c");
    words_add(&command, "-gdwarf-4"); /* clang's version 5 wants a checksum of every file */
    /* AddressSanitizer's list of globals would keep code that nothing calls. */
    words_split(&command,
                input->compilation->clang ? "-mllvm -asan-globals=0" : "--param asan-globals=0");
    words_format(&command, "-fdebug-prefix-map=%s=%s", source, input->path);
    words_add(&command, source);
    input->replacement = temporary(input, ".s");
    input->replacement_as = "assembler";
    words_format(&command, "-o%s", input->replacement);
    bool ran = add_our_headers(&command, failure) && process_run(&command, &input->status, failure);
    words_free(&command);
    return ran;
}

static bool translate_text(struct source_input *input, const char *text, const char *messages,
                           struct failure *failure)
{
    bool cxx = word_matches(input->language, "c++*"), c = word_matches(input->language, "c*");
    const char *path = temporary(input, cxx ? ".ii" : c ? ".i" : ".c");
    struct sh4_translator translator = { assemble, input, fopen(path, "we"), stderr };
    if (!translator.out)
        return FAIL(failure, "cannot write %s: %s", path, strerror(errno));
    enum sh4_outcome outcome = c ? sh4_translate_source(&translator, text, cxx, failure)
                                 : sh4_translate_assembly(&translator, text, failure);
    if (ferror(translator.out) | fclose(translator.out))
        return FAIL(failure, "cannot write %s: %s", path, strerror(errno));
    input->status = outcome == SH4_REFUSED;
    if (outcome != SH4_TRANSLATED)
        return outcome != SH4_FAILED;

    fputs(messages ? messages : "", stderr);
    input->replacement = path;
    input->replacement_as = cxx ? "c++-cpp-output" : "cpp-output";
    return c || compile_routines(input, failure);
}

/* It can be read only once. */
static bool save_standard_input(struct source_input *input, struct failure *failure)
{
    uint8_t *bytes;
    size_t size;
    if (!file_read("/dev/stdin", TEXT_LIMIT, &bytes, &size, failure))
        return false;
    input->path = input->replacement = temporary(input, ".in");
    input->replacement_as = input->language;
    bool saved = file_write(input->path, bytes, size, failure);
    free(bytes);
    return saved;
}

static bool translate_input(struct source_input *input, struct failure *failure)
{
    bool piped = !strcmp(input->path, "-");
    if (!word_matches(input->language,
                      "c c++ cpp-output c++-cpp-output assembler assembler-with-cpp"))
        return true;
    /* gcc refuses this too, but it will not see the name of an input that has been translated. */
    if (!piped &&
        !outputs_spare_input(find_option(input->compilation, "-o*"), input->path, failure))
        return false;
    if (piped && !(make_folder(input, failure) && save_standard_input(input, failure)))
        return false;
    if (*input->language == 'c' &&
        !includes_may_hold_assembly(&input->compilation->command, input->path))
        return true;

    char *text = NULL, *messages = NULL;
    bool done = (piped || make_folder(input, failure)) &&
                (strcmp(input->language, "assembler") ? preprocess(input, &text, &messages, failure)
                                                      : read_assembly(input, &text, failure)) &&
                (!text || translate_text(input, text, messages, failure));
    free(text);
    free(messages);
    return done;
}

bool assembly_translate(struct assembly *assembly, struct compilation *compilation, int *status,
                        struct failure *failure)
{
    *status = 0;
    if (find_option(compilation, "-E -M -MM -###"))
        return true;
    struct words command = { 0 };
    bool done = true, quiet = false, piped = false, follows_replacement = false;
    for (struct argument argument = { 0 };
         done && argument_next(&compilation->command, &argument);) {
        struct source_input input = { assembly, compilation, argument.word, "", .status = 0 };
        if (argument.is_input && argument.first >= compilation->program_words)
            input.language = argument_language(&argument);
        if (compilation->cxx && !argument.language && !strcmp(input.language, "c"))
            input.language = "c++";
        done = translate_input(&input, failure);
        *status = *status ? *status : input.status;
        if (argument.is_input && follows_replacement)
            words_format(&command, "-x%s", argument.language ? argument.language : "none");
        if (argument.is_input)
            follows_replacement = input.replacement;
        /* That was for the SH-4's assembler, and clang's own refuses it. */
        if (compilation->clang &&
            word_matches(argument.word, "-Wa,-defsym* -Wa,--defsym* -Wa,--alternate"))
            continue;
        if (!input.replacement) {
            argument_copy(&command, &argument);
            continue;
        }
        words_format(&command, "-x%s", input.replacement_as);
        words_add(&command, input.replacement);
        quiet |= word_matches(input.replacement_as, "*cpp-output");
        piped |= !strcmp(argument.word, "-");
    }
    words_split(&command, !quiet ? "" : compilation->clang ? clang_quiet : gcc_quiet);
    words_split(&command, piped ? "-iquote ." : "");
    words_free(&compilation->command);
    compilation->command = command;
    return done;
}

void assembly_release(struct assembly *assembly)
{
    for (size_t i = assembly->made.count; i-- > 0;)
        remove(assembly->made.items[i]);
    words_free(&assembly->made);
}
