/*
 * Each case is a small program that makes one mistake when `wrong` is set, and is its corrected
 * twin when it is not. The first must give exactly one finding, on the line marked BLAME; the twin
 * none.
 */
#ifndef TESTS_CHECK_MISTAKES_H
#define TESTS_CHECK_MISTAKES_H

#include "stage.h"

enum mistake_option {
    OWN_INIT = 1,     /* it calls pvr_init() itself */
    ALSO_LATE = 2,    /* it holds when scenes render late, too */
    TWO_TEXTURES = 4, /* it gives one finding for each */
};

struct mistake {
    const char *name;
    void (*program)(bool wrong);
    const char *rule;
    pvrsim_severity severity;
    const char *words; /* that the message has */
    uint32_t options;
    struct mistake *next;
};

void mistake_register(struct mistake *mistake);

extern uint32_t blamed_line;

#define BLAME(...) (blamed_line = __LINE__, __VA_ARGS__)

#define MISTAKE(name, rule, severity, words, options)                  \
    static void name(bool wrong);                                      \
    __attribute__((constructor)) static void register_##name(void)     \
    {                                                                  \
        static struct mistake mistake = {                              \
            #name, name, rule, PVRSIM_##severity, words, options, NULL \
        };                                                             \
        mistake_register(&mistake);                                    \
    }                                                                  \
    static void name(bool wrong)

#endif
