#include "sh4/module.h"
#include "sh4/syntax.h"
#include "sh4/translate.h"

static enum sh4_outcome write_object(const struct sh4_translator *translator,
                                     const struct sh4_assembled *assembled, struct failure *failure)
{
    struct sh4_object object = { 0 };
    struct sh4_refusal refusal;
    enum sh4_outcome outcome = SH4_FAILED;
    if (sh4_object_read(&object, assembled->object, assembled->size, failure)) {
        sh4_flow_find_entries(&object);
        if (sh4_module_write(translator->out, &object, true, &refusal)) {
            outcome = SH4_TRANSLATED;
        } else if (refusal.slot && refusal.slot->file) {
            fprintf(translator->messages, "%s:%u: error: %s\n", refusal.slot->file,
                    refusal.slot->line, refusal.why.text);
            outcome = SH4_REFUSED;
        } else {
            failure_format(failure, "%s", refusal.why.text);
        }
    }
    sh4_object_release(&object);
    return outcome;
}

enum sh4_outcome sh4_translate_assembly(const struct sh4_translator *translator, const char *text,
                                        struct failure *failure)
{
    enum sh4_dialect dialect = sh4_syntax_dialect(text, true);
    struct sh4_assembled assembled = { 0 };
    if (dialect == SH4_DIALECT_HOST)
        return SH4_FOR_HOST;
    if (!translator->assemble(translator->user, text, &assembled, failure))
        return dialect == SH4_DIALECT_SH4 ? SH4_FAILED : SH4_FOR_HOST;

    enum sh4_outcome outcome = SH4_FOR_HOST;
    if (assembled.object || dialect == SH4_DIALECT_SH4) {
        fputs(assembled.messages, translator->messages);
        outcome = assembled.object ? write_object(translator, &assembled, failure) : SH4_REFUSED;
    }
    free(assembled.object);
    free(assembled.messages);
    return outcome;
}
