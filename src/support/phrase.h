/* A short text, returned by value so that `.text` can go straight into a call of printf. */
#ifndef SUPPORT_PHRASE_H
#define SUPPORT_PHRASE_H

struct phrase {
    char text[256];
};

struct phrase phrase_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
