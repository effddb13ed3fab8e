#include "fixtures.h"

#include "support/file.h"

static void require_success(bool done, const struct failure *failure)
{
    if (!done)
        print_error("%s\n", failure->message);
    REQUIRE(done);
}

struct indexed_picture plain_source(uint32_t width, uint32_t height, uint32_t argb)
{
    struct failure failure;
    struct indexed_picture source = { 0 };
    require_success(picture_create(&source.picture, width, height, &failure), &failure);
    for (uint32_t at = 0; at < width * height; at++)
        source.picture.argb[at] = argb;
    return source;
}

struct indexed_picture scene(uint32_t width, uint32_t height)
{
    struct indexed_picture source = plain_source(width, height, 0);
    uint64_t seed = 1;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            uint32_t red = 250 * x / width + random_below(&seed, 4);
            uint32_t green = 250 * y / height + random_below(&seed, 4);
            source.picture.argb[y * width + x] =
                texel_argb(255, red, green, x < width / 2 && y < height / 4 ? 220 : 160);
        }
    }
    return source;
}

struct encoded encode_or_fail(const struct indexed_picture *source,
                              const struct encode_options *options)
{
    struct failure failure;
    struct encoded encoded;
    require_success(encode_texture(&encoded, source, options, &failure), &failure);
    return encoded;
}

struct picture load_or_fail(const char *path)
{
    struct failure failure;
    struct picture picture;
    require_success(picture_load(&picture, path, &failure), &failure);
    return picture;
}

void write_or_fail(const char *path, const void *bytes, size_t size)
{
    struct failure failure;
    require_success(file_write(path, bytes, size, &failure), &failure);
}

void save_scene(const char *path, uint32_t width, uint32_t height)
{
    struct failure failure;
    struct indexed_picture source = scene(width, height);
    require_success(picture_save_png(&source.picture, PICTURE_RGB, path, &failure), &failure);
    picture_free_indexed(&source);
}

struct picture read_back(const struct encoded *encoded, uint32_t level)
{
    char path[] = "encoded";
    struct txfile_member member = { .readable = true };
    struct txfile_document document = { .path = path, .member_count = 1, .members = &member };
    REQUIRE(txfile_parse(&member.texture, encoded->file.bytes, encoded->file.size, 0, NULL));
    document.has_palette = texel_is_paletted(member.texture.layout.format);
    REQUIRE(!document.has_palette || txfile_parse_palette(&document.palette, encoded->palette.bytes,
                                                          encoded->palette.size, NULL));
    struct failure failure;
    struct txfile_view view;
    struct picture picture;
    require_success(txfile_view_open(&view, &document, 0, &failure), &failure);
    assert_int_equal(view.texture.oddities, 0);
    require_success(txfile_view_decode(&view, level, &picture, &failure), &failure);
    txfile_view_close(&view);
    return picture;
}

double mean_squared_error(const struct picture *first, const struct picture *second)
{
    REQUIRE(first->width <= second->width && first->height == second->height);
    double sum = 0;
    for (uint32_t y = 0; y < first->height; y++) {
        for (uint32_t x = 0; x < first->width; x++) {
            for (uint32_t c = 0; c < 3; c++) {
                int difference = channel(first->argb[y * first->width + x], c) -
                                 channel(second->argb[y * second->width + x], c);
                sum += difference * difference;
            }
        }
    }
    return sum / (3.0 * first->width * first->height);
}

uint32_t pixel_of(const char *path, uint32_t x, uint32_t y)
{
    struct picture picture = load_or_fail(path);
    REQUIRE(x < picture.width && y < picture.height);
    uint32_t argb = picture.argb[y * picture.width + x];
    picture_free(&picture);
    return argb;
}
