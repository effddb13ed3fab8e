/*
 *     kos_scene SCENE [CHANGE...]
 *
 * A KOS program that draws a scene with a pvr_prim() for each vertex. It prints the CPU and wall
 * time of its quickest frame, and its peak memory. Each CHANGE is a word that asked() looks for.
 */
#include "harness.h"
#include "scenes.h"
#include "timing.h"

#include <kos.h>
#include <pvrsim/registers.h>
#include <sys/resource.h>

/*
 * The colours go round, so that every frame changes the frame buffer and the vertex buffer that it
 * uses, as a game's do. The last frame has the scene's own.
 */
#define TINTS 3U
#define FRAMES (5 * TINTS + 1)

#define LIST_BUFFER_BYTES (2U << 20)

static char **changes;

static bool asked(const char *change)
{
    for (char **word = changes; *word; word++)
        if (!strcmp(*word, change))
            return true;
    return false;
}

struct game {
    struct bench_scene scene;
    pvr_list_t list;
    pvr_ptr_t *textures;
    pvr_poly_hdr_t *headers; /* one for each texture */
    pvr_vertex_t *vertices[TINTS];
    uint8_t *texels;
    size_t texture_bytes;
};

static void start_video(const struct game *game)
{
    if (asked("24-bit"))
        vid_set_mode(DM_640x480, PM_RGB888P);
    pvr_init_params_t params = { .vertex_buf_size = 1280 * 1024,
                                 .dma_enabled = asked("buffered"),
                                 .fsaa_enabled = asked("fsaa"),
                                 .autosort_disabled = !asked("auto-sorted"),
                                 .opb_overflow_count = 4 };
    params.opb_sizes[PVR_LIST_OP_POLY] = params.opb_sizes[PVR_LIST_TR_POLY] = PVR_BINSIZE_16;
    params.opb_sizes[game->list] = PVR_BINSIZE_16;
    pvr_init(&params);
    if (asked("buffered"))
        pvr_set_vertbuf(game->list, aligned_alloc(32, LIST_BUFFER_BYTES), LIST_BUFFER_BYTES);
    pvr_fog_table_color(1, 0.5F, 0.5F, 0.6F);
    pvr_fog_table_exp2(0.4F);
    PVR_SET(PVRSIM_REG_PT_ALPHA_REF, 128);
    pvr_set_pal_format(PVR_PAL_ARGB8888);
}

static void set_palette(const struct bench_scene *scene, uint32_t first)
{
    for (uint32_t i = 0; i < 256; i++)
        pvr_set_pal_entry(i, scene->palette[(first + i) % 256]);
}

/* Speed does not depend on what a mipmap's levels show, so they are the same bytes, shifted. */
static void load_textures(struct game *game)
{
    const struct bench_scene *scene = &game->scene;
    uint32_t side = scene->texture_side, texel_bytes = scene->paletted ? 1 : 2;
    game->texture_bytes = side * side * texel_bytes * (asked("mipmapped") ? 2 : 1);
    game->texels = calloc(2, game->texture_bytes);
    game->textures = calloc(scene->texture_count, sizeof *game->textures);
    REQUIRE(game->texels && game->textures);
    for (uint32_t i = 0; i < 2 * game->texture_bytes; i++)
        game->texels[i] =
            (uint8_t)(scene->texels[i / texel_bytes % (side * side)] >> 8 * (i % texel_bytes));
    for (uint32_t i = 0; i < scene->texture_count; i++) {
        game->textures[i] = pvr_mem_malloc(game->texture_bytes);
        REQUIRE(game->textures[i]);
        pvr_txr_load(game->texels, game->textures[i], game->texture_bytes);
        pvr_txr_load_ex(game->texels, game->textures[i], side, side,
                        scene->paletted ? PVR_TXRLOAD_8BPP : PVR_TXRLOAD_16BPP);
    }
    set_palette(scene, 0);
}

static void make_headers(struct game *game)
{
    const struct bench_scene *scene = &game->scene;
    int side = (int)scene->texture_side;
    int format = scene->paletted ? PVR_TXRFMT_PAL8BPP
                 : asked("bump") ? PVR_TXRFMT_BUMP
                                 : PVR_TXRFMT_RGB565;
    if (asked("stored-texture"))
        format |= PVR_TXRFMT_NONTWIDDLED;
    game->headers = aligned_alloc(32, scene->texture_count * sizeof *game->headers);
    REQUIRE(game->headers);
    for (uint32_t i = 0; i < scene->texture_count; i++) {
        pvr_poly_cxt_t context;
        pvr_poly_cxt_txr(&context, game->list, format, side, side, game->textures[i],
                         scene->bilinear || asked("filtered") ? PVR_FILTER_BILINEAR
                                                              : PVR_FILTER_NONE);
        context.gen.culling = asked("unculled") ? PVR_CULLING_NONE : PVR_CULLING_SMALL;
        context.gen.fog_type = asked("fog") ? PVR_FOG_TABLE : PVR_FOG_DISABLE;
        context.gen.specular = asked("bump") || asked("specular");
        context.txr.mipmap = asked("mipmapped");
        pvr_poly_compile(&game->headers[i], &context);
        game->headers[i].m2.supersampling = asked("supersampled");
    }
}

static void disturb_vertices(struct bench_scene *scene)
{
    uint64_t seed = 3;
    for (uint32_t i = 0; i < scene->strip_count * scene->strip_length; i++) {
        struct bench_vertex *vertex = &scene->vertices[i];
        if (asked("crossing"))
            vertex->z = random_between(&seed, 0.5F, 0.6F);
        /* The sprites come in any order of depth. */
        if (asked("shuffled"))
            vertex->z =
                i % scene->strip_length ? vertex[-1].z : random_between(&seed, 0.25F, 0.75F);
        /* What a transform's rounding does to edges that were meant to be level. */
        if (asked("askew"))
            vertex->y += random_between(&seed, 0, 0.001F);
        if (asked("fsaa"))
            vertex->x *= 2;
        /* Strips are joined by triangles of no area. */
        if (asked("unculled") && i % scene->strip_length % 8 == 7)
            *vertex = vertex[-1];
    }
}

static pvr_vertex_t *make_vertices(const struct bench_scene *scene, uint32_t tint)
{
    uint32_t count = scene->strip_count * scene->strip_length;
    pvr_vertex_t *vertices = aligned_alloc(32, count * sizeof *vertices);
    REQUIRE(vertices);
    for (uint32_t i = 0; i < count; i++) {
        const struct bench_vertex *from = &scene->vertices[i];
        vertices[i] = (pvr_vertex_t){
            .flags = (i + 1) % scene->strip_length ? PVR_CMD_VERTEX : PVR_CMD_VERTEX_EOL,
            .x = from->x,
            .y = from->y,
            .z = from->z,
            .u = from->u,
            .v = from->v,
            .argb = from->argb ^ tint * 0x101010,
            .oargb = from->argb >> 2 & 0x3F3F3F3F,
        };
    }
    return vertices;
}

static void send_directly(const pvr_vertex_t *vertex)
{
    pvr_vertex_t *target = pvr_dr_target();
    target->flags = vertex->flags;
    target->x = vertex->x;
    target->y = vertex->y;
    target->z = vertex->z;
    target->u = vertex->u;
    target->v = vertex->v;
    target->argb = vertex->argb;
    target->oargb = vertex->oargb;
    pvr_dr_commit(target);
}

static void store_texture(const struct game *game, uint32_t frame)
{
    const uint16_t *from = game->scene.texels;
    volatile uint16_t *to = game->textures[0];
    for (size_t i = 0, count = game->texture_bytes / 2; i < count; i++)
        to[i] = from[i] + frame;
}

static void draw_frame(const struct game *game, uint32_t frame)
{
    const struct bench_scene *scene = &game->scene;
    bool direct = asked("direct");
    pvr_wait_ready();
    if (asked("new-palette") || asked("new-texture") || asked("stored-texture"))
        pvr_wait_render_done();
    if (asked("new-palette"))
        set_palette(scene, frame);
    if (asked("new-texture"))
        pvr_txr_load(game->texels + 32 * frame, game->textures[0], game->texture_bytes);
    if (asked("stored-texture"))
        store_texture(game, frame);

    pvr_scene_begin();
    pvr_list_begin(game->list);
    const pvr_vertex_t *vertex = game->vertices[frame % TINTS];
    for (uint32_t strip = 0, bound = UINT32_MAX; strip < scene->strip_count; strip++) {
        uint32_t texture = strip * scene->texture_count / scene->strip_count;
        if (texture != bound)
            pvr_prim(&game->headers[texture], sizeof *game->headers);
        bound = texture;
        for (const pvr_vertex_t *end = vertex + scene->strip_length; vertex < end; vertex++)
            if (direct)
                send_directly(vertex);
            else
                pvr_prim(vertex, sizeof *vertex);
    }
    pvr_list_finish();
    pvr_scene_finish();
}

int main(int argc, char **argv)
{
    static struct game game;
    if (argc < 2 || !scene_make(argv[1], &game.scene)) {
        fputs("kos_scene: name a scene of scenes.c\n", stderr);
        return 2;
    }
    changes = argv + 2;
    game.list = asked("punch-through") ? PVR_LIST_PT_POLY
                : game.scene.blended   ? PVR_LIST_TR_POLY
                                       : PVR_LIST_OP_POLY;
    start_video(&game);
    load_textures(&game);
    make_headers(&game);
    disturb_vertices(&game.scene);
    for (uint32_t tint = 0; tint < TINTS; tint++)
        game.vertices[tint] = make_vertices(&game.scene, tint);

    struct timing quickest = TIMING_NONE;
    for (uint32_t frame = 0; frame < (asked("long") ? 10 * FRAMES : FRAMES); frame++) {
        struct timing start = timing_now();
        draw_frame(&game, frame);
        /* The first may end before it is rendered. */
        if (frame > 0)
            quickest = timing_quicker(quickest, timing_since(start));
    }
    pvr_wait_ready();
    pvr_wait_render_done();

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%f %f %ld\n", quickest.cpu_ms, quickest.wall_ms, usage.ru_maxrss);
    return 0;
}
