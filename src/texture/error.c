/* Results as text, and the context's record of the latest failure. */
#include "texture/internal.h"

#include <stdarg.h>
#include <stdio.h>

const char *dctex_result_message(dctex_result result)
{
    switch (result) {
    case DCTEX_OK:
        return "no error";
    case DCTEX_ERROR_ARGUMENT:
        return "an argument is null or has no meaning";
    case DCTEX_ERROR_SIZE:
        return "a size, rectangle, slice or offset is out of range";
    case DCTEX_ERROR_FORMAT:
        return "the format does not suit the call or the texture";
    case DCTEX_ERROR_STATE:
        return "the call is not allowed in this state";
    case DCTEX_ERROR_HOST_MEMORY:
        return "main memory ran out";
    case DCTEX_ERROR_VRAM_FULL:
        return "video memory ran out, even after eviction";
    case DCTEX_ERROR_NO_PALETTE:
        return "indices need a palette texture";
    case DCTEX_ERROR_NO_BANK:
        return "the scene has used every palette bank";
    case DCTEX_ERROR_NOT_RESIDENT:
        return "the store, level or bake is not in video memory";
    case DCTEX_ERROR_NOT_READY:
        return "the texture is still being streamed in";
    case DCTEX_ERROR_CANCELLED:
        return "the texture was evicted or destroyed before it was downloaded";
    case DCTEX_ERROR_FILE:
        return "not a Dreamcast texture file, or a damaged one";
    case DCTEX_ERROR_TIMEOUT:
        return "a render did not end";
    }
    return "unknown result";
}

void dct_record_error(dctex_context *ctx, dctex_result error, const char *format, ...)
{
    ctx->error = error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ctx->error_detail, sizeof ctx->error_detail, format, arguments);
    va_end(arguments);
}

dctex_result dctex_check_errors(const dctex_context *ctx)
{
    return ctx ? ctx->error : DCTEX_OK;
}

const char *dctex_error_detail(const dctex_context *ctx)
{
    return ctx ? ctx->error_detail : "";
}

void dctex_clear_errors(dctex_context *ctx)
{
    if (!ctx)
        return;
    ctx->error = DCTEX_OK;
    ctx->error_detail[0] = '\0';
}

bool dct_all_zero(const uintptr_t *words, size_t size)
{
    for (size_t i = 0; i < size / sizeof *words; i++)
        if (words[i])
            return false;
    return true;
}
