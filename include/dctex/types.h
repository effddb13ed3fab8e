/* Handles, results and formats. Later releases may add values to any enum of dctex. */
#ifndef DCTEX_TYPES_H
#define DCTEX_TYPES_H

#include <dc/pvr.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DCTEX_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

#define DCTEX_MAX_SIDE 1024U
#define DCTEX_MAX_SLICES 2048U
#define DCTEX_MAX_TEXTURE_UNITS 8U

typedef struct dctex_context dctex_context;
typedef struct dctex_texture dctex_texture;
typedef struct dctex_ticket dctex_ticket;

typedef enum dctex_result {
    DCTEX_OK = 0,
    DCTEX_ERROR_ARGUMENT = 1,     /* a null pointer, or a value that has no meaning */
    DCTEX_ERROR_SIZE = 2,         /* a size, rectangle, slice or offset out of range */
    DCTEX_ERROR_FORMAT = 3,       /* the format does not suit the call or the texture */
    DCTEX_ERROR_STATE = 4,        /* the call is not allowed now */
    DCTEX_ERROR_HOST_MEMORY = 5,  /* malloc failed */
    DCTEX_ERROR_VRAM_FULL = 6,    /* even after evicting what could be evicted */
    DCTEX_ERROR_NO_PALETTE = 7,   /* indices need a palette texture */
    DCTEX_ERROR_NO_BANK = 8,      /* the scene has used every palette bank */
    DCTEX_ERROR_NOT_RESIDENT = 9, /* the store, level or bake is not in video memory */
    DCTEX_ERROR_NOT_READY = 10,   /* the texture is still being streamed in */
    DCTEX_ERROR_CANCELLED = 11,   /* the texture was evicted or destroyed before the download */
    DCTEX_ERROR_FILE = 12,        /* not a texture file, or a damaged one */
    DCTEX_ERROR_TIMEOUT = 13,     /* a render did not end; the PVR has probably hung */
} dctex_result;

/* A static sentence for any value. */
DCTEX_API const char *dctex_result_message(dctex_result result);

typedef enum dctex_target {
    DCTEX_TARGET_2D = 0,
    DCTEX_TARGET_2D_ARRAY = 1,
    DCTEX_TARGET_CUBE = 2,       /* six slices */
    DCTEX_TARGET_CUBE_ARRAY = 3, /* six slices a cube */
    DCTEX_TARGET_3D = 4,
} dctex_target;

typedef enum dctex_format {
    DCTEX_FORMAT_NONE = 0,

    /* The upload formats. */
    DCTEX_FORMAT_R8 = 1,     /* a palette index */
    DCTEX_FORMAT_RG8 = 2,    /* the bytes index, alpha */
    DCTEX_FORMAT_RGB8 = 3,   /* the bytes R, G, B */
    DCTEX_FORMAT_RGBA8 = 4,  /* the bytes R, G, B, A */
    DCTEX_FORMAT_RGB565 = 5, /* a uint16_t, red at the top */

    /* The PVR's other formats, for stores, tickets and ready-made data. */
    DCTEX_FORMAT_ARGB1555 = 6,
    DCTEX_FORMAT_ARGB4444 = 7,
    DCTEX_FORMAT_YUV422 = 8,
    DCTEX_FORMAT_BUMP = 9,
    DCTEX_FORMAT_R4 = 10, /* two indices a byte */
} dctex_format;

/* 0 for a format whose texels are not whole bytes, and for an unknown one. */
DCTEX_API uint32_t dctex_bytes_per_pixel(dctex_format format);

/* DCTEX_OK for the upload formats, and DCTEX_ERROR_FORMAT for the rest. */
DCTEX_API dctex_result dctex_check_format_support(dctex_format format);

/* Both are true. They are for engines that ask each of their back ends. */
DCTEX_API bool dctex_supports_immutable_storage(void);
DCTEX_API bool dctex_supports_texture_readback(void);

#ifdef __cplusplus
}
#endif

#endif
