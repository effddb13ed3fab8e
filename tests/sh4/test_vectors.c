/* Every instruction against the vectors of SingleStepTests/sh4, which an emulator made. */
#include "harness.h"
#include "sh4/emit.h"
#include "sh4/instructions.h"
#include "shell.h"

#include <glob.h>

#define CASE_WORDS (756U / 4)
#define WORD_OF_PC (3U + 16 + 8 + 32)
#define WORD_OF_OPCODES (CASE_WORDS - 5)

/* Its accesses go to the runner's one cell, since the addresses are random. */
static void write_with_accesses(FILE *out, const char *code)
{
    static const char type[] = "pvrsim_sh4_memory";
    for (const char *found; (found = strstr(code, type));) {
        const char *end = strchr(found, ')') + 1;
        fprintf(out, "%.*saccess%ld", (int)(end - code), code,
                strtol(found + strlen(type), NULL, 10));
        code = end;
    }
    fputs(code, out);
}

static void write_case(FILE *out, FILE *table, const uint32_t *words, size_t number)
{
    uint32_t address = words[WORD_OF_PC] + 2, offset = address % 4;
    uint16_t opcodes[3] = { 0 };
    opcodes[offset / 2] = (uint16_t)words[WORD_OF_OPCODES + 1];
    opcodes[offset / 2 + 1] = (uint16_t)words[WORD_OF_OPCODES + 2];
    struct sh4_slot slots[3] = { 0 };
    slots[offset / 2] = (struct sh4_slot){ .is_code = true, .is_entry = true };

    char image[16], *code;
    snprintf(image, sizeof image, "%uU", address - offset);
    const struct sh4_section section = { .size = 6, .bytes = (uint8_t *)opcodes, .slots = slots };
    const struct sh4_stretch stretch = { &section, image, offset, .end = offset + 2 };
    size_t size;
    FILE *text = open_memstream(&code, &size);
    sh4_emit_declarations(text, &stretch);
    sh4_emit_code(text, &stretch);
    assert_int_equal(fclose(text), 0);

    fprintf(out, "static uintptr_t case%zu(uintptr_t __sh4_pc) { ", number);
    write_with_accesses(out, code);
    fputs(" }\n", out);
    fprintf(table, "{ case%zu, %uU, %d },\n", number, address,
            (sh4_decode(opcodes[offset / 2])->flags & SH4_DELAYED) != 0);
    free(code);
}

TEST(every_instruction_that_can_run_does_as_the_vectors_say)
{
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/*.bin", reference_data("sh4/vectors"));
    glob_t files;
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    FILE *out = fopen("cases.c", "w"), *table = fopen("table.c", "w"),
         *data = fopen("cases.bin", "w");
    REQUIRE(out && table && data);

    size_t count = 0, refused = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        FILE *file = fopen(files.gl_pathv[i], "r");
        REQUIRE(file);
        for (uint32_t words[CASE_WORDS]; fread(words, sizeof words, 1, file) == 1;) {
            const struct sh4_instruction *instruction =
                sh4_decode((uint16_t)words[WORD_OF_OPCODES + 1]);
            REQUIRE(instruction);
            refused += !instruction->code;
            if (instruction->code) {
                write_case(out, table, words, count++);
                fwrite(words, sizeof words, 1, data);
            }
        }
        fclose(file);
    }
    globfree(&files);
    fputs(
        "static const struct translated { uintptr_t (*run)(uintptr_t), address; int is_delayed; }\n"
        "cases[] = {\n#include \"table.c\"\n};\n",
        out);
    assert_int_equal(fclose(out) | fclose(table) | fclose(data), 0);

    assert_int_equal(refused, 30 * 12); /* the kernel's encodings */
    assert_shell(0, "pvrsim cc --no-store-checks -g0 -w -I. -x c "
                    "\"$SOURCE/tests/sh4/programs/vector_runner.in\" && ./a.out <cases.bin");
    assert_output_has("2436 cases, 0 failures\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_that_can_run_does_as_the_vectors_say),
    };
    return cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
