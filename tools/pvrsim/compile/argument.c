#include "argument.h"

#include "support/array.h"

#include <string.h>

/* Options whose value is the next word. */
static const char *const takes_value =
    "-o -x -I -L -l -D -U -T -u -z -e -B -include -imacros -isystem -iquote -idirafter -isysroot "
    "-MF -MT -MQ -Xlinker -Xassembler -Xpreprocessor -Xclang -mllvm --param -target";

static const struct {
    const char *language, *names;
} languages[] = {
    { "c", "*.c" },          { "c++", "*.cc *.cp *.cpp *.CPP *.cxx *.C *.c++" },
    { "cpp-output", "*.i" }, { "c++-cpp-output", "*.ii" },
    { "assembler", "*.s" },  { "assembler-with-cpp", "*.S *.sx" },
};

bool argument_next(const struct words *words, struct argument *argument)
{
    if (argument->next >= words->count)
        return false;
    argument->first = argument->next++;
    const char *word = argument->word = words->items[argument->first];
    argument->is_input = word[0] != '-' || !word[1];
    argument->value = argument->is_input ? "" : word + 2;
    if (argument->is_input)
        return true;
    if (argument->next < words->count && word_matches(word, takes_value))
        argument->value = words->items[argument->next++];
    if (word[1] == 'x')
        argument->language = strcmp(argument->value, "none") ? argument->value : NULL;
    return true;
}

void argument_copy(struct words *to, const struct argument *argument)
{
    words_add(to, argument->word);
    if (argument->next - argument->first > 1)
        words_add(to, argument->value);
}

const char *argument_language(const struct argument *input)
{
    if (input->language)
        return input->language;
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (word_matches(input->word, languages[i].names))
            return languages[i].language;
    return "";
}
