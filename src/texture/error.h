/* Results as text, and the context's record of the latest failure. */
#ifndef TEXTURE_ERROR_H
#define TEXTURE_ERROR_H

#include "texture/objects.h"

/* `ctx` is NULL if the call was given no way to one. */
void dct_record_error(dctex_context *ctx, dctex_result error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/*
 * A create call can only return NULL, so the call that is then given the NULL says why. `kind` is
 * "context", "texture" or "ticket".
 */
void dct_note_creation(const char *kind, dctex_result result);
void dct_record_null(const char *kind);

#define REFUSE(ctx, error, ...) (dct_record_error(ctx, error, __VA_ARGS__), error)
#define NO_MEMORY(ctx) REFUSE(ctx, DCTEX_ERROR_HOST_MEMORY, "main memory ran out")
#define IS_NULL(kind) (dct_record_null(kind), DCTEX_ERROR_ARGUMENT)

#define TRY(call)                    \
    do {                             \
        dctex_result tried = (call); \
        if (tried != DCTEX_OK)       \
            return tried;            \
    } while (0)

/* Every call that changes something starts with one of these. */
static inline dctex_result dct_enter(dctex_context *ctx)
{
    if (!ctx)
        return IS_NULL("context");
    if (ctx->in_listener)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "a listener may only read, or remove listeners");
    return DCTEX_OK;
}

static inline dctex_result dct_enter_texture(const dctex_texture *texture)
{
    return texture ? dct_enter(texture->ctx) : IS_NULL("texture");
}

bool dct_all_zero(const uintptr_t *words, size_t size);

#define RESERVED_IS_ZERO(desc) dct_all_zero((desc)->reserved, sizeof((desc)->reserved))

#endif
