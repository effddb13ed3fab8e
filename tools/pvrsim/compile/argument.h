/* A compiler's command line, read one argument at a time. */
#ifndef COMPILE_ARGUMENT_H
#define COMPILE_ARGUMENT_H

#include "words.h"

/* Zeroed, it is before the first. Set `next` to start later. */
struct argument {
    const char *word;
    const char *value; /* the next word if the option takes that, else what follows its letter */
    bool is_input;
    const char *language; /* what -x last said, or NULL */
    size_t first, next;   /* its words */
};

bool argument_next(const struct words *words, struct argument *argument);

/* Appends the argument's one or two words. */
void argument_copy(struct words *to, const struct argument *argument);

/* As -x would name an input's language, such as "c++". It is "" for objects and libraries. */
const char *argument_language(const struct argument *input);

#endif
