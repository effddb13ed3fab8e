/* C with asm statements. Each must be read, bound and written line for line, whatever it says. */
#include "sh4/binding.h"

#include "fuzz.h"

void fuzz_make_seeds(void)
{
    static const char text[] =
        "# 3 \"a.c\" 3\nasm(\".global _f\\n_f: rts; nop\");\nint g(void) asm(\"_g\");\n"
        "void f(int *p) { register float x __asm__(\"fr4\"), y asm(\"dr2\") = 1;\n"
        "if (p) asm volatile goto(R\"x(1: fmov.d @%[p]+, %0 ! it's\n add %2, %R1)x\" \"\\n\\x20bt "
        "%l[out]; mov.l @(%O3, r1), %T4 /* %= */\" : \"+f\"(x), [p] \"=&r\"((int)p) : \"i\"(-4U),"
        " \"I08\"(sizeof x), \"m\"(*p), \"1\"(p) : \"t\", \"fr0\" : out); out:; }\n";
    fuzz_seed(text, sizeof text - 1);
}

static size_t count_lines(const char *text)
{
    size_t count = 1;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

static void write_statement(const struct sh4_statement *statement)
{
    struct sh4_binding binding;
    struct phrase why = { "" };
    EXPECT(count_lines(statement->text) == statement->lines.count);
    sh4_statement_dialect(statement);
    for (size_t i = 0; i < statement->operands.count; i++) {
        struct sh4_span whole = statement->operands.items[i].expression;
        struct sh4_span part = sh4_expression_trim(whole, true);
        EXPECT(whole.start <= part.start && part.start <= part.end && part.end <= whole.end);
    }
    if (!sh4_bind(statement, &binding, &why)) {
        EXPECT(*why.text);
        return;
    }
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    EXPECT(out);
    sh4_binding_write(out, statement, &binding, 0);
    fclose(out);
    EXPECT(count_lines(text) == statement->lines.count + 3);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    struct sh4_source source = { 0 };
    EXPECT(text && sh4_source_read(&source, text));
    sh4_syntax_dialect(text, true);
    for (size_t i = 0; i < source.statements.count; i++)
        write_statement(&source.statements.items[i]);
    sh4_source_release(&source);
    free(text);
    return 0;
}
