/* How far slow work has come. */
#ifndef TXFILE_ENCODE_PROGRESS_H
#define TXFILE_ENCODE_PROGRESS_H

#include <stdint.h>

/* Zeroed, or NULL, it tells no one. */
struct progress {
    void (*report)(void *context, const char *stage, uint32_t percent);
    void *context;
};

static inline void progress_report(const struct progress *progress, const char *stage,
                                   uint32_t done, uint32_t total)
{
    if (progress && progress->report)
        progress->report(progress->context, stage, done < total ? 100 * done / total : 100);
}

#endif
