#include "world.h"

#include <dc/fmath.h>

#include <math.h>

#define TURN (2 * F_PI)

/* Depths, as 1/w. Quads that name none are nearer than all of these. */
#define SKY_DEPTH 0.05F
#define STAR_DEPTH 0.06F
#define PLANET_DEPTH 0.20F
#define PLANET_RELIEF 0.004F /* from its centre to its surface */
#define MOUNTAIN_DEPTH 0.30F
#define LAKE_DEPTH 0.50F
#define GLOW_DEPTH 0.60F

#define PLANET_X 462.0F
#define PLANET_Y 116.0F
#define PLANET_RADIUS 74.0F
#define WINDOW_SIDE 96.0F
#define WINDOW_WATERLINE 351.0F

struct vector {
    float x, y, z;
};

/* Where a point of the screen goes. Things are mirrored about the line where they meet the water.
 */
struct view {
    dctex_context *ctx;
    bool reflected;
    float waterline;
};

static const struct vector sunlight = { -0.66F, 0.30F, 0.69F };

static float view_x(const struct view *view, float x)
{
    return view->reflected ? x * REFLECTION_WIDTH / SCREEN_WIDTH : x;
}

static float view_y(const struct view *view, float y)
{
    return view->reflected ? 2 * view->waterline - y - HORIZON : y;
}

static void draw_quad(const struct view *view, dctex_quad quad)
{
    quad.x = view_x(view, quad.x);
    quad.y = view_y(view, view->reflected ? quad.y + quad.height : quad.y);
    quad.width = view_x(view, quad.width);
    quad.flip_y = view->reflected;
    dctex_draw_quad(view->ctx, &quad);
}

static void send_header(pvr_poly_cxt_t *poly)
{
    pvr_poly_hdr_t header;
    poly->gen.culling = PVR_CULLING_SMALL;
    pvr_poly_compile(&header, poly);
    pvr_prim(&header, sizeof header);
}

static bool use_texture(dctex_context *ctx, dctex_texture *texture, dctex_list list)
{
    pvr_poly_cxt_t poly;
    if (dctex_poly_context(ctx, &(dctex_material){ .texture = texture, .list = list }, &poly))
        return false;
    send_header(&poly);
    return true;
}

static void use_light(void)
{
    pvr_poly_cxt_t poly;
    pvr_poly_cxt_col(&poly, PVR_LIST_TR_POLY);
    poly.blend.dst = PVR_BLEND_ONE;
    send_header(&poly);
}

static void send_vertex(const struct view *view, struct vector at, float u, float v, uint32_t argb,
                        bool last)
{
    pvr_vertex_t vertex = { .flags = last ? PVR_CMD_VERTEX_EOL : PVR_CMD_VERTEX,
                            .x = view_x(view, at.x),
                            .y = view_y(view, at.y),
                            .z = at.z,
                            .u = u,
                            .v = v,
                            .argb = argb };
    pvr_prim(&vertex, sizeof vertex);
}

static float saturate(float value)
{
    return fminf(fmaxf(value, 0), 1);
}

static uint32_t with_alpha(uint32_t rgb, float alpha)
{
    return (uint32_t)(255 * saturate(alpha)) << 24 | rgb;
}

static float facing_sun(struct vector v)
{
    return v.x * sunlight.x + v.y * sunlight.y + v.z * sunlight.z;
}

/* From the planet's own axes, in radii, to the camera's. */
static struct vector tilt(struct vector v)
{
    const float lean_sin = 0.26F, lean_cos = 0.9656F, roll_sin = -0.31F, roll_cos = 0.9507F;
    float y = v.y * lean_cos + v.z * lean_sin;
    return (struct vector){ v.x * roll_cos - y * roll_sin, v.x * roll_sin + y * roll_cos,
                            v.z * lean_cos - v.y * lean_sin };
}

static struct vector near_planet(struct vector v)
{
    return (struct vector){ PLANET_X + PLANET_RADIUS * v.x, PLANET_Y + PLANET_RADIUS * v.y,
                            PLANET_DEPTH + PLANET_RELIEF * v.z };
}

static void draw_planet(const struct view *view, const struct world *world)
{
    const int rows = view->reflected ? 12 : 24, columns = view->reflected ? 14 : 36;
    if (!use_texture(view->ctx, world->planet, DCTEX_LIST_OPAQUE))
        return;
    float spin = world->time / 40 - floorf(world->time / 40);
    for (int row = 0; row < rows; row++) {
        for (int i = 0; i < 2 * (columns + 1); i++) {
            int column = i / 2;
            float u = 0.75F * ((float)column / (float)columns - 0.5F); /* the far side is hidden */
            float v = (float)(row + i % 2) / (float)rows;
            float ring = fsin(v * F_PI);
            struct vector normal = tilt(
                (struct vector){ ring * fsin(u * TURN), -fcos(v * F_PI), ring * fcos(u * TURN) });
            float day = saturate(0.10F + 1.08F * facing_sun(normal));
            uint32_t light =
                PVR_PACK_COLOR(1, 0.07F + 0.93F * day, 0.08F + 0.88F * day * sqrtf(day),
                               0.22F + 0.72F * day * sqrtf(day));
            send_vertex(view, near_planet(normal), u + 1.30F - spin, v, light,
                        i == 2 * columns + 1);
        }
    }
}

static void draw_rings(const struct view *view, const struct world *world)
{
    const int steps = 120;
    if (!use_texture(view->ctx, world->rings, DCTEX_LIST_TRANSLUCENT))
        return;
    for (int i = 0; i < 2 * (steps + 1); i++) {
        int step = i / 2;
        float angle = TURN * (float)step / (float)steps, radius = i % 2 ? 2.22F : 1.28F;
        struct vector at = tilt((struct vector){ radius * fcos(angle), 0, radius * fsin(angle) });
        float sunward = facing_sun(at);
        float off_axis = sqrtf(fmaxf(radius * radius - sunward * sunward, 0));
        float light = sunward > 0 ? 1 : 0.22F + 0.78F * saturate(3 * (off_axis - 0.85F));
        send_vertex(view, near_planet(at), (float)(i % 2), 0.5F,
                    PVR_PACK_COLOR(1, light, light, 0.2F + 0.8F * light), i == 2 * steps + 1);
    }
}

/* A ring of light between two radii. `bias` makes it brighter towards the sun. */
static void draw_halo(const struct view *view, struct vector centre, const float radii[2],
                      const float alphas[2], uint32_t rgb, float bias)
{
    const int steps = 40;
    for (int i = 0; i < 2 * (steps + 1); i++) {
        int step = i / 2;
        struct vector out = { fcos(TURN * (float)step / (float)steps),
                              fsin(TURN * (float)step / (float)steps), 0 };
        struct vector at = { centre.x + radii[i % 2] * out.x, centre.y + radii[i % 2] * out.y,
                             centre.z };
        send_vertex(view, at, 0, 0, with_alpha(rgb, alphas[i % 2] * (1 + bias * facing_sun(out))),
                    i == 2 * steps + 1);
    }
}

static void draw_atmosphere(const struct view *view)
{
    static const float radii[] = { 0.88F * PLANET_RADIUS, PLANET_RADIUS, 1.05F * PLANET_RADIUS,
                                   1.22F * PLANET_RADIUS };
    static const float alphas[] = { 0, 0.34F, 0.13F, 0 };
    use_light();
    for (int i = 0; i < 3; i++)
        draw_halo(view, near_planet((struct vector){ 0, 0, 0.5F }), radii + i, alphas + i, 0x88B8FF,
                  1.1F);
}

/* Two thin diamonds, crossed, that fade from the middle. */
static void draw_sparkle(const struct view *view, struct vector at, float size, uint32_t argb)
{
    for (int arm = 0; arm < 4; arm++) {
        float along = arm & 1 ? size : -size;
        struct vector tip = { at.x + (arm & 2 ? along : 0), at.y + (arm & 2 ? 0 : along), at.z };
        float wide_x = arm & 2 ? 0 : 0.9F, wide_y = arm & 2 ? 0.9F : 0;
        send_vertex(view, (struct vector){ at.x - wide_x, at.y - wide_y, at.z }, 0, 0, argb, false);
        send_vertex(view, (struct vector){ at.x + wide_x, at.y + wide_y, at.z }, 0, 0, argb, false);
        send_vertex(view, tip, 0, 0, argb & 0xFFFFFF, true);
    }
}

static void draw_stars(const struct view *view, float time)
{
    use_light();
    for (int i = 0; i < 30; i++) {
        struct vector at = { floorf(SCREEN_WIDTH * art_random(i, 11)) + 0.5F,
                             floorf(175 * art_random(i, 12)) + 0.5F, STAR_DEPTH };
        if (at.x < 335 && at.y > 28 && at.y < 126) /* behind the title */
            continue;
        float twinkle = 0.6F + 0.4F * fsin(time * (1 + 2 * art_random(i, 13)) + (float)i);
        draw_sparkle(view, at, (2.5F + 5 * art_random(i, 14)) * twinkle,
                     with_alpha(0xD8E4FF, twinkle));
    }
}

/* Whole multiples of its size if it is small, so that texels stay sharp; otherwise shrunk to fit.
 */
static void draw_image(const struct view *view, dctex_texture *image)
{
    const float room_x = 288, room_y = 208;
    float width = (float)dctex_texture_width(image), height = (float)dctex_texture_height(image);
    float scale = fminf(room_x / width, room_y / height);
    if (scale > 1)
        scale = floorf(scale);
    dctex_texture_set_mag_filter(image, DCTEX_FILTER_NEAREST);
    width = fmaxf(roundf(width * scale), 1);
    height = fmaxf(roundf(height * scale), 1);
    draw_quad(view, (dctex_quad){ .texture = image,
                                  .x = floorf(PLANET_X + 16 - width / 2),
                                  .y = floorf(PLANET_Y + 8 - height / 2),
                                  .width = width,
                                  .height = height });
}

static void draw_mountains(const struct view *view, dctex_texture *mountains)
{
    dctex_quad range = { .texture = mountains,
                         .y = HORIZON - 96,
                         .width = SCREEN_WIDTH,
                         .height = 96,
                         .z = MOUNTAIN_DEPTH,
                         .tint = 0xFFD8C0E8,
                         .palette_offset = MOUNTAIN_PALETTE };
    draw_quad(view, range);

    range.y = HORIZON - 44;
    range.height = 44;
    range.source = (dctex_rect){ .x = 30, .width = 560, .height = 84 };
    range.z = MOUNTAIN_DEPTH + 0.01F;
    range.tint = 0xFF585078;
    draw_quad(view, range);
}

static void draw_windows(struct view view, const struct world *world)
{
    static const float radii[] = { 45, 56, 80 }, alphas[] = { 0.50F, 0.19F, 0 };
    view.waterline = WINDOW_WATERLINE;
    for (uint32_t i = 0; i < WINDOW_PALETTES; i++) {
        struct vector centre = { 110 + 140 * (float)i,
                                 294 + 5 * fsin(1.1F * world->time + 1.7F * (float)i), GLOW_DEPTH };
        use_light();
        for (int ring = 0; ring < 2; ring++)
            draw_halo(&view, centre, radii + ring, alphas + ring, art_window_light(i), 0);
        draw_quad(&view, (dctex_quad){ .texture = world->window,
                                       .x = centre.x - WINDOW_SIDE / 2,
                                       .y = centre.y - WINDOW_SIDE / 2,
                                       .width = WINDOW_SIDE,
                                       .height = WINDOW_SIDE,
                                       .palette_offset = 256 * i });
    }
}

void world_draw_opaque(const struct world *world, bool reflected)
{
    struct view view = { world->ctx, reflected, HORIZON };
    draw_quad(&view, (dctex_quad){ .texture = world->sky,
                                   .width = SCREEN_WIDTH,
                                   .height = HORIZON,
                                   .z = SKY_DEPTH,
                                   .list = DCTEX_LIST_OPAQUE });
    if (!world->image)
        draw_planet(&view, world);
}

void world_draw_translucent(const struct world *world, bool reflected)
{
    struct view view = { world->ctx, reflected, HORIZON };
    if (!reflected)
        draw_stars(&view, world->time);
    if (world->image) {
        draw_image(&view, world->image);
    } else {
        draw_rings(&view, world);
        draw_atmosphere(&view);
    }
    draw_mountains(&view, world->mountains);
    draw_windows(view, world);
}

static void send_lake_vertex(const struct world *world, const dctex_texture *reflection, float x,
                             float y, bool last)
{
    /* Waves are evenly spaced on the water, so they crowd together towards the horizon. */
    float near = y / REFLECTION_HEIGHT;
    float distance = 26 / (near + 0.30F), across = (x - SCREEN_WIDTH / 2.0F) * distance / 2600;
    float wave =
        fsin(2.1F * distance + 1.7F * world->time + 1.8F * fsin(across + 0.4F * distance)) +
        0.6F * fsin(3.7F * distance - 1.1F * world->time + 1.9F * across);
    float u = (x + wave * (0.8F + 2.6F * near)) * REFLECTION_WIDTH / SCREEN_WIDTH;
    float v = y + wave * 1.5F * near;
    u = fminf(fmaxf(u, 1), REFLECTION_WIDTH - 1) / (float)dctex_texture_padded_width(reflection);
    v = fminf(fmaxf(v, 1), REFLECTION_HEIGHT - 1) / (float)dctex_texture_padded_height(reflection);
    float light = saturate(0.88F - 0.22F * near - 0.42F * near * near * near + 0.05F * wave);
    send_vertex(&(struct view){ 0 }, (struct vector){ x, HORIZON + y, LAKE_DEPTH }, u, v,
                PVR_PACK_COLOR(1, 0.92F * light, 0.96F * light, 0.14F + 0.86F * light), last);
}

void world_draw_lake(const struct world *world, dctex_texture *reflection)
{
    const int columns = 16, row_height = 2;
    if (!use_texture(world->ctx, reflection, DCTEX_LIST_OPAQUE))
        return;
    for (int y = 0; y < REFLECTION_HEIGHT; y += row_height) {
        for (int i = 0; i < 2 * (columns + 1); i++) {
            int x = i / 2 * SCREEN_WIDTH / columns;
            send_lake_vertex(world, reflection, (float)x, (float)(y + i % 2 * row_height),
                             i == 2 * columns + 1);
        }
    }
}
