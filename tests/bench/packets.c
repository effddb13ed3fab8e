#include "packets.h"

#include "rig.h"
#include "texel/twiddle.h"

uint32_t scene_texture_bytes(const struct bench_scene *scene)
{
    return scene->texture_side * scene->texture_side * (scene->paletted ? 1 : 2);
}

uint8_t *scene_texture_data(const struct bench_scene *scene)
{
    uint32_t side = scene->texture_side, size = scene->paletted ? 1 : 2;
    uint8_t *data = malloc(scene_texture_bytes(scene));
    REQUIRE(data);
    for (uint32_t i = 0; i < side * side; i++)
        memcpy(data + size * texel_twiddle(i % side, i / side, texel_log2(side)), &scene->texels[i],
               size);
    return data;
}

static void write_header(const struct bench_scene *scene, uint32_t address, uint32_t *block)
{
    uint32_t log2_side = texel_log2(scene->texture_side);
    block[0] = (scene->blended ? POLYGON(TRANSLUCENT) : POLYGON(OPAQUE)) | TEXTURED | GOURAUD;
    block[1] = DEPTH(GREATER) | CULL(SMALL);
    block[2] = (scene->blended ? OVER | ENV(MODULATE_ALPHA) : REPLACE | ENV(MODULATE)) |
               (scene->bilinear ? FILTER(BILINEAR) : FILTER(POINT)) | SIZE(log2_side, log2_side);
    block[3] = (uint32_t)(scene->paletted ? TEXEL_PAL8 : TEXEL_RGB565) << 27 | address >> 3;
}

uint32_t *scene_packets(const struct bench_scene *scene, uint32_t texture_address, size_t *bytes)
{
    uint32_t *packets = calloc(scene->strip_count * (scene->strip_length + 1), 32);
    REQUIRE(packets);
    uint32_t *block = packets, bound = UINT32_MAX;
    const struct bench_vertex *vertex = scene->vertices;
    for (uint32_t strip = 0; strip < scene->strip_count; strip++) {
        uint32_t texture = strip * scene->texture_count / scene->strip_count;
        if (texture != bound) {
            write_header(scene, texture_address + texture * scene_texture_bytes(scene), block);
            block += 8;
            bound = texture;
        }
        for (uint32_t i = 0; i < scene->strip_length; i++, block += 8) {
            block[0] = i + 1 == scene->strip_length ? 0xF0000000 : 0xE0000000;
            memcpy(block + 1, vertex++, sizeof *vertex);
        }
    }
    *bytes = 4 * (size_t)(block - packets);
    return packets;
}
