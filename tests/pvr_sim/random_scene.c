#include "random_scene.h"

#include <math.h>

struct author {
    struct rig *rig;
    uint64_t generators[256];
    bool wild;    /* values of any size, and raw bit patterns */
    bool carries; /* modes that read what other tiles left */
    bool cheap_shadow;
    bool flat;                 /* a 2D game's scene: many pictures, and little else in their list */
    float x, y, width, height; /* the part of the screen that is rendered */
};

/*
 * Compilers evaluate operands in different orders. With a generator for each place that draws from
 * one, a seed still gives the same scene on every machine.
 */
#define GENERATOR(author) (&(author)->generators[__COUNTER__])
#define below(author, limit) random_below(GENERATOR(author), limit)
#define one_in(author, chances) (below(author, chances) == 0)
#define between(author, low, high) random_between(GENERATOR(author), low, high)
#define any_word(author) random_next(GENERATOR(author))

static float disturb(struct author *author, float value)
{
    static const uint32_t odd[] = { 0,          0x80000000, 1,          0x00800000,
                                    0x7F7FFFFF, 0x7F800000, 0xFF800000, 0x7FC00000 };
    if (!author->wild || !one_in(author, 12))
        return value;
    switch (below(author, 4)) {
    case 0:
        return sim_float(odd[below(author, COUNT_OF(odd))]);
    case 1:
        return sim_float(any_word(author));
    case 2:
        return -value;
    default:
        return ldexpf(value, (int32_t)below(author, 90) - 45);
    }
}

void random_scene_prepare(struct rig *rig, uint64_t seed)
{
    random_fill(&seed, rig->vram + RIG_TEXTURE, RANDOM_TEXTURE_BYTES);
    for (uint32_t i = 0; i < 1024; i++)
        rig_set(rig, PVRSIM_REG_PALETTE_RAM + 4 * i, random_next(&seed));
    for (uint32_t i = 0; i < 128; i++)
        rig_set(rig, PVRSIM_REG_FOG_TABLE + 4 * i, random_next(&seed));
}

static void set_registers(struct author *author)
{
    struct rig *rig = author->rig;
    RIG_SET(rig, HALF_OFFSET, one_in(author, 4) ? below(author, 8) : 7);
    RIG_SET(rig, FPU_SHAD_SCALE, (uint32_t)author->cheap_shadow << 8 | below(author, 256));
    RIG_SET(rig, FPU_CULL_VAL, sim_bits(disturb(author, one_in(author, 8) ? 40 : 1)));
    RIG_SET(rig, FPU_PERP_VAL, sim_bits(disturb(author, one_in(author, 8) ? 60 : 0)));
    RIG_SET(rig, ISP_BACKGND_D, sim_bits(disturb(author, one_in(author, 8) ? 0.5F : 0.0001F)));
    RIG_SET(rig, ISP_FEED_CFG, 0x00800008 | (one_in(author, 2) ? 64 : below(author, 24)) << 4);
    RIG_SET(rig, FOG_COL_RAM, any_word(author));
    RIG_SET(rig, FOG_COL_VERT, any_word(author));
    RIG_SET(rig, FOG_DENSITY, any_word(author) & (one_in(author, 4) ? 0xFFFF : 0xFF07));
    RIG_SET(rig, FOG_CLAMP_MAX, any_word(author) | 0x80808080);
    RIG_SET(rig, FOG_CLAMP_MIN, any_word(author) & 0xBFBFBFBF);
    RIG_SET(rig, TEXT_CONTROL, below(author, 8) | (one_in(author, 8) ? below(author, 4) << 16 : 0));
    RIG_SET(rig, PAL_RAM_CTRL, below(author, 4));
    RIG_SET(rig, PT_ALPHA_REF, one_in(author, 2) ? 255 : below(author, 256));
    RIG_SET(rig, FB_W_CTRL, one_in(author, 2) ? PVRSIM_PACK_ARGB8888 : any_word(author) & 0xFFFF0F);
    random_fill(GENERATOR(author),
                rig->vram + RIG_TEXTURE + below(author, RANDOM_TEXTURE_BYTES - 4096), 4096);
}

/* Low bits depend on the place on the screen, so the rendered window moves about. */
static void choose_regions(struct author *author)
{
    struct rig *rig = author->rig;
    uint32_t across = rig->options.tiles_across, down = rig->options.tiles_down;
    uint32_t left = one_in(author, 3) ? 0 : below(author, across - RANDOM_TILES_ACROSS + 1);
    uint32_t top = one_in(author, 3) ? 0 : below(author, down - RANDOM_TILES_DOWN + 1);
    author->x = (float)(32 * left);
    author->y = (float)(32 * top);
    author->width = 32 * RANDOM_TILES_ACROSS;
    author->height = 32 * RANDOM_TILES_DOWN;

    uint32_t presort = below(author, 2) << 29;
    const uint32_t count = RANDOM_TILES_ACROSS * RANDOM_TILES_DOWN;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t flags = author->carries && one_in(author, 6) ? below(author, 8) << 28 : presort;
        rig_write_region(rig, i + 1, left + i / RANDOM_TILES_DOWN, top + i % RANDOM_TILES_DOWN,
                         flags | (uint32_t)(i + 1 == count) << 31);
    }
}

static uint32_t random_tsp(struct author *author, enum sim_list list)
{
    uint32_t tsp = any_word(author) & 0x00FFEFC0;
    tsp |= below(author, one_in(author, 16) ? 8 : 5) << 3 | below(author, 5) |
           (uint32_t)one_in(author, 16) << 12;
    if (one_in(author, 2))
        tsp = (tsp & ~0x00E00000U) | FOG(OFF);
    if (author->carries && one_in(author, 4))
        return tsp | (any_word(author) & 0xFF000000);
    if (list == SIM_LIST_OPAQUE)
        return tsp | BLEND(ONE, ZERO);
    return tsp | (one_in(author, 2) ? BLEND(SOURCE_ALPHA, INVERSE_SOURCE_ALPHA)
                                    : any_word(author) & 0xFC000000);
}

static uint32_t random_tcw(struct author *author, uint32_t pcw)
{
    uint32_t tcw = (any_word(author) & 0xFFE00000) | (RIG_TEXTURE + 0x8000 * below(author, 4)) >> 3;
    bool hidden_light = TCW_FORMAT(tcw) == TEXEL_BUMP && !(pcw & OFFSET);
    return hidden_light && !author->carries ? tcw & ~(7U << 27) : tcw;
}

/* A quad or a triangle; ties and exact zeros come from the upright and whole-numbered ones. */
static void random_corners(struct author *author, struct rig_vertex corners[4])
{
    float size = one_in(author, 4) ? 4 : one_in(author, 8) ? 600 : 60;
    float x = author->x + between(author, -size, author->width),
          y = author->y + between(author, -size, author->height);
    float width = between(author, 0, 2 * size), height = between(author, 0, 2 * size);
    float z = one_in(author, 2) ? (float)(1 + below(author, 4)) / 4 : between(author, 0.01F, 2);
    float repeats = one_in(author, 8) ? 300 : one_in(author, 2) ? 1 : between(author, -3, 3);
    float shear = one_in(author, 2) ? 0 : one_in(author, 4) ? 0.01F : size;
    bool level = one_in(author, 2), whole = one_in(author, 3), plain = one_in(author, 2),
         mirrored = one_in(author, 3);
    uint32_t argb = one_in(author, 2) ? UINT32_MAX : any_word(author);
    for (uint32_t i = 0; i < 4; i++) {
        float right = (float)((i ^ mirrored) % 2), down = (float)(i >> 1);
        struct rig_vertex *corner = &corners[i];
        corner->x = x + right * width + between(author, -shear, shear);
        corner->y = y + down * height + between(author, -shear, shear);
        corner->x = disturb(author, whole ? roundf(2 * corner->x) / 2 : corner->x);
        corner->y = disturb(author, whole ? roundf(2 * corner->y) / 2 : corner->y);
        corner->z = disturb(author, level ? z : z * between(author, 0.2F, 2));
        corner->u = disturb(author, right * repeats);
        corner->v = disturb(author, down * repeats);
        corner->argb = plain ? argb : any_word(author);
        corner->offset = plain ? argb >> 2 : any_word(author);
    }
}

static void send_two_volume_quad(struct author *author, const struct rig_vertex corners[4],
                                 bool textured)
{
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t block[8] = { i == 3 ? 0xF0000000 : 0xE0000000 };
        memcpy(block + 1, &corners[i], sizeof corners[i]);
        rig_send(author->rig, block);
        if (textured)
            RIG_SEND(author->rig, block[5], block[4], any_word(author), block[6]);
    }
}

static void send_polygon(struct author *author, enum sim_list list)
{
    struct rig *rig = author->rig;
    uint32_t pcw = list << 24 | (any_word(author) & (GOURAUD | OFFSET | UV16)) |
                   (one_in(author, 4) ? 0 : TEXTURED);
    uint32_t isp =
        one_in(author, 2) ? DEPTH(GREATER) | (any_word(author) & 1 << 20) : any_word(author);
    uint32_t tsp = random_tsp(author, list), tcw = random_tcw(author, pcw);
    bool shadow = one_in(author, 4),
         sprite = one_in(author, 6) && (!shadow || author->cheap_shadow);
    struct rig_vertex corners[4];
    rig_header(rig, (sprite ? 0xA0000000 : 0x80840000) | pcw | (shadow ? SHADOW : 0), isp, tsp,
               tcw);
    if (shadow && !author->cheap_shadow)
        RIG_SEND(rig, 0x80840000 | pcw | SHADOW | VOLUME, isp, tsp, tcw, random_tsp(author, list),
                 random_tcw(author, pcw));
    for (uint32_t copies = 1 + below(author, 3); copies > 0; copies--) {
        random_corners(author, corners);
        if (sprite)
            RIG_SPRITE(rig, corners[0].x, corners[0].y, corners[3].x - corners[0].x,
                       corners[3].y - corners[0].y, corners[0].z, .u1 = corners[3].u,
                       .v1 = corners[3].v);
        else if (shadow && !author->cheap_shadow)
            send_two_volume_quad(author, corners, pcw & TEXTURED);
        else
            rig_strip(rig, corners, 3 + below(author, 2));
    }
}

/* As 2D games draw: a texel to a pixel, anywhere between pixels, mostly from back to front. */
static void send_pictures(struct author *author, enum sim_list list)
{
    uint32_t pcw = 0x80840000 | list << 24 | TEXTURED | GOURAUD |
                   (author->cheap_shadow && one_in(author, 6) ? SHADOW : 0);
    /* A stretched and filtered one shows where its runs began. */
    bool stretched = author->flat && one_in(author, 3);
    uint32_t tsp = (random_tsp(author, list) & ~0x00C07000U) | FOG(OFF) |
                   (stretched ? FILTER(BILINEAR) : FILTER(POINT));
    if (author->flat && one_in(author, 2))
        tsp |= 3 << 3 | 3; /* large enough that most pictures do not wrap */
    uint32_t isp = one_in(author, 4) ? any_word(author) & 0xE4000000 : DEPTH(GREATER);
    rig_header(author->rig, pcw, isp, tsp, random_tcw(author, pcw) & ~MIPMAPPED);
    float side_u = (float)(1U << TSP_LOG2_WIDTH(tsp)), side_v = (float)(1U << TSP_LOG2_HEIGHT(tsp));
    if (stretched)
        side_u *= between(author, 0.3F, 0.9F);
    float z = between(author, 0.5F, 4) * (author->flat && one_in(author, 2) ? 0.2F : 1);
    for (uint32_t count = below(author, 12); count > 0; count--) {
        float size = (float)(1 + below(author, 48));
        float near_boundary = 0.5F + between(author, -0.05F, 0.05F);
        float x = author->x + (float)below(author, 128) + (one_in(author, 2) ? near_boundary : 0);
        float y = author->y + (float)below(author, 96) +
                  (one_in(author, 2) ? near_boundary : between(author, 0, 1));
        float u = (float)below(author, (uint32_t)side_u) - 2,
              v = (float)below(author, (uint32_t)side_v) - 2;
        /* Sometimes more of the same picture follows, beside the last part or over it. */
        do {
            z *= between(author, 0.99F, 1.1F);
            RIG_QUAD(author->rig, x, y, size, size, z,
                     one_in(author, 2) ? UINT32_MAX : any_word(author), 0, u / side_u, v / side_v,
                     (u + size) / side_u, (v + size) / side_v);
            float step = (float)below(author, 2 * (uint32_t)size);
            x += step;
            u += step + (float)one_in(author, 4);
            v += (float)one_in(author, 4);
        } while (one_in(author, 2));
    }
}

static void send_volume(struct author *author, enum sim_list list)
{
    struct rig_vertex corners[4];
    random_corners(author, corners);
    rig_volume_sheet(author->rig, list, one_in(author, 4) ? below(author, 3) : 1,
                     (struct rig_quad){ corners[0].x, corners[0].y, corners[3].x - corners[0].x,
                                        corners[3].y - corners[0].y, corners[0].z, .argb = 0 });
}

void random_scene_send(struct rig *rig, uint64_t seed)
{
    struct author author = { .rig = rig };
    random_fill(&seed, author.generators, sizeof author.generators);
    author.wild = one_in(&author, 4);
    author.carries = one_in(&author, 5);
    author.cheap_shadow = one_in(&author, 2);
    author.flat = one_in(&author, 3);
    set_registers(&author);
    choose_regions(&author);
    rig_begin(rig);
    uint32_t first = below(&author, SIM_LIST_COUNT);
    for (uint32_t i = 0; i < SIM_LIST_COUNT; i++) {
        enum sim_list list = (first + i) % SIM_LIST_COUNT;
        if (!sim_is_modifier_list(list) && one_in(&author, 3))
            send_pictures(&author, list);
        for (uint32_t j = 0; author.flat && list == SIM_LIST_TRANSLUCENT && j < 10; j++)
            send_pictures(&author, list);
        bool translucent = list == SIM_LIST_TRANSLUCENT || list == SIM_LIST_TRANSLUCENT_MODIFIER;
        bool no_more = one_in(&author, 4) || (author.flat && translucent && one_in(&author, 2));
        for (uint32_t count = no_more ? 0 : below(&author, 8); count > 0; count--) {
            if (sim_is_modifier_list(list))
                send_volume(&author, list);
            else
                send_polygon(&author, list);
        }
    }
    rig_end_lists(rig);
}
