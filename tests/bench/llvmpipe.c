/*
 * The peer gets what suits it best: BGRA8 textures and colour buffer, geometry in static buffers,
 * one draw call, and no depth buffer for a scene that is blended in order.
 */
#include "llvmpipe.h"

#include "harness.h"
#include "texel/color.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

struct clip_vertex {
    float position[4], uv[2];
    uint8_t rgba[4];
};

struct llvmpipe {
    OSMesaContext context;
    GLsizei index_count;
    GLbitfield buffers;
    _Alignas(64) uint32_t pixels[SCREEN_WIDTH * SCREEN_HEIGHT];
};

static void upload_texture(const struct bench_scene *scene)
{
    uint32_t side = scene->texture_side;
    uint32_t *argb = malloc(side * side * sizeof *argb);
    REQUIRE(argb);
    for (uint32_t i = 0; i < side * side; i++)
        argb[i] = scene->paletted ? scene->palette[scene->texels[i]]
                                  : texel_unpack(TEXEL_RGB565, scene->texels[i]);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_BGRA, GL_UNSIGNED_BYTE, argb);
    free(argb);
    GLint filter = scene->bilinear ? GL_LINEAR : GL_NEAREST;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glEnable(GL_TEXTURE_2D);
}

static void upload_buffer(GLenum target, void *data, size_t size)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    free(data);
}

static struct clip_vertex to_clip_space(const struct bench_vertex *in, bool flat)
{
    float w = flat ? 1 : 1 / in->z;
    return (struct clip_vertex){
        { (2 * in->x / SCREEN_WIDTH - 1) * w, (2 * in->y / SCREEN_HEIGHT - 1) * w,
          (0.5F - in->z) * w, w },
        { in->u, in->v },
        { in->argb >> 16 & 255, in->argb >> 8 & 255, in->argb & 255, in->argb >> 24 },
    };
}

static GLsizei upload_geometry(const struct bench_scene *scene)
{
    uint32_t count = scene->strip_count * scene->strip_length;
    struct clip_vertex *vertices = malloc(count * sizeof *vertices);
    GLuint *indices = malloc(3 * count * sizeof *indices);
    REQUIRE(vertices && indices);
    GLsizei index_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        vertices[i] = to_clip_space(&scene->vertices[i], scene->blended);
        for (uint32_t corner = 0; corner < 3 && i % scene->strip_length >= 2; corner++)
            indices[index_count++] = i - 2 + corner;
    }
    upload_buffer(GL_ARRAY_BUFFER, vertices, count * sizeof *vertices);
    upload_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, index_count * sizeof *indices);

    GLsizei stride = sizeof(struct clip_vertex);
    glVertexPointer(4, GL_FLOAT, stride, NULL);
    glTexCoordPointer(2, GL_FLOAT, stride, (void *)offsetof(struct clip_vertex, uv));
    glColorPointer(4, GL_UNSIGNED_BYTE, stride, (void *)offsetof(struct clip_vertex, rgba));
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    return index_count;
}

struct llvmpipe *llvmpipe_create(const struct bench_scene *scene)
{
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    setenv("LP_NUM_THREADS", "0", 1);
    struct llvmpipe *peer = aligned_alloc(_Alignof(struct llvmpipe), sizeof *peer);
    REQUIRE(peer);
    peer->context = OSMesaCreateContextExt(OSMESA_BGRA, scene->blended ? 0 : 24, 0, 0, NULL);
    REQUIRE(peer->context && OSMesaMakeCurrent(peer->context, peer->pixels, GL_UNSIGNED_BYTE,
                                               SCREEN_WIDTH, SCREEN_HEIGHT));
    glViewport(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);
    glDisable(GL_DITHER);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(scene->blended ? GL_BLEND : GL_DEPTH_TEST);
    upload_texture(scene);
    peer->index_count = upload_geometry(scene);
    peer->buffers = GL_COLOR_BUFFER_BIT | (scene->blended ? 0 : GL_DEPTH_BUFFER_BIT);
    return peer;
}

void llvmpipe_destroy(struct llvmpipe *peer)
{
    OSMesaDestroyContext(peer->context);
    free(peer);
}

void llvmpipe_draw(struct llvmpipe *peer)
{
    glClear(peer->buffers);
    glDrawElements(GL_TRIANGLES, peer->index_count, GL_UNSIGNED_INT, NULL);
    glFinish();
}

const uint32_t *llvmpipe_pixels(const struct llvmpipe *peer)
{
    return peer->pixels;
}
