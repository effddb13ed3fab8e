#include "texture/error.h"

#include <pvrsim/annotate.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define ALL_FAILURES (-1)

/* Of any context, or none. */
static char latest_detail[ERROR_DETAIL_BYTES];

/* The kind of object that the latest create call failed to make, or NULL; and why. */
static const char *unmade;
static char unmade_detail[ERROR_DETAIL_BYTES];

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
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(latest_detail, sizeof latest_detail, format, arguments);
    va_end(arguments);
    if (ctx) {
        ctx->error = error;
        memcpy(ctx->error_detail, latest_detail, sizeof latest_detail);
    }
}

void dct_note_creation(const char *kind, dctex_result result)
{
    unmade = result == DCTEX_OK ? NULL : kind;
    if (unmade)
        memcpy(unmade_detail, latest_detail, sizeof latest_detail);
}

void dct_record_null(const char *kind)
{
    if (unmade && !strcmp(unmade, kind))
        dct_record_error(NULL, DCTEX_ERROR_ARGUMENT,
                         "the %s is null, after dctex_%s_create() failed: %s", kind, kind,
                         unmade_detail);
    else
        dct_record_error(NULL, DCTEX_ERROR_ARGUMENT, "the %s is null", kind);
}

dctex_result dctex_check_errors(const dctex_context *ctx)
{
    if (!ctx)
        return DCTEX_OK;
    if (ctx->error != DCTEX_OK)
        pvrsim_dctex_handled(ALL_FAILURES);
    return ctx->error;
}

const char *dctex_error_detail(const dctex_context *ctx)
{
    return dctex_check_errors(ctx) == DCTEX_OK ? "" : ctx->error_detail;
}

void dctex_clear_errors(dctex_context *ctx)
{
    if (dctex_check_errors(ctx) != DCTEX_OK)
        ctx->error = DCTEX_OK;
}

#ifndef __sh__

/* As in dctex/watch.h, which tells callers' compilers that the second has no effect. */
DCTEX_API uint64_t dctex_result_given(dctex_result result, const char *call);
DCTEX_API dctex_result dctex_result_used(uint64_t given);

static uint32_t failures_noted;

/* A program that streams textures in has asked for draws to be skipped meanwhile. */
static bool deserves_attention(dctex_result result)
{
    return result != DCTEX_OK && result != DCTEX_ERROR_NOT_READY;
}

uint64_t dctex_result_given(dctex_result result, const char *call)
{
    if (!deserves_attention(result))
        return result;
    char sentence[ERROR_DETAIL_BYTES + 64];
    snprintf(sentence, sizeof sentence, "%s() failed: %s", call, latest_detail);
    pvrsim_dctex_failed(sentence);
    return (uint64_t)++failures_noted << 32 | result;
}

dctex_result dctex_result_used(uint64_t given)
{
    dctex_result result = (dctex_result)(uint32_t)given;
    if (deserves_attention(result))
        pvrsim_dctex_handled((int)(failures_noted - (uint32_t)(given >> 32)));
    return result;
}

#endif

bool dct_all_zero(const uintptr_t *words, size_t size)
{
    for (size_t i = 0; i < size / sizeof *words; i++)
        if (words[i])
            return false;
    return true;
}
