/* Writing a JPEG to test with. */
#ifndef TESTS_JPEG_FILE_H
#define TESTS_JPEG_FILE_H

#include "harness.h"

#include <stdio.h>

#include <jpeglib.h>

/* At the best quality. `space` is JCS_GRAYSCALE, JCS_RGB or JCS_CMYK. */
static inline void save_jpeg(const char *path, uint32_t width, uint32_t height, J_COLOR_SPACE space,
                             const uint8_t *samples)
{
    FILE *file = fopen(path, "wb");
    REQUIRE(file);
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = { .err = jpeg_std_error(&errors) };
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = width;
    jpeg.image_height = height;
    jpeg.in_color_space = space;
    jpeg.input_components = space == JCS_GRAYSCALE ? 1 : space == JCS_RGB ? 3 : 4;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    for (size_t y = 0; y < height; y++)
        jpeg_write_scanlines(
            &jpeg, &(JSAMPROW){ (JSAMPROW)samples + y * width * jpeg.input_components }, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    REQUIRE(fclose(file) == 0);
}

#endif
