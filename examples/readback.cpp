/*
 * A readback three frames deep, in C++.
 *
 * Each frame renders a ball into a target and starts a download, then maps the download of three
 * frames ago, which is long complete, so nothing ever stalls. The program finds the ball in the
 * pixels and marks the place, which trails the ball by those three frames. START ends it.
 *
 *     pvrsim c++ readback.cpp -o readback && pvrsim run ./readback
 */
#include <dctex/dctex.h>
#include <kos.h>

#include <array>
#include <memory>

namespace
{

constexpr uint32_t width = 160, height = 120, zoom = 4;
constexpr uint32_t depth = 3;
constexpr int ball_side = 24;

struct Point {
    float x, y;
};

constexpr Point nowhere = { -1, -1 };

/* Maps a ticket for as long as it lives. */
class Mapping
{
  public:
    explicit Mapping(dctex_ticket *ticket)
        : ticket_(dctex_ticket_map(ticket, 0, &box_) == DCTEX_OK ? ticket : nullptr)
    {
    }
    Mapping(const Mapping &) = delete;
    Mapping &operator=(const Mapping &) = delete;
    ~Mapping()
    {
        if (ticket_)
            dctex_ticket_unmap(ticket_);
    }

    /* The centre of the pixels that are mostly red, or `nowhere`. */
    Point find_ball() const
    {
        Point sum{};
        float count = 0;
        for (uint32_t y = 0; y < box_.height; y++) {
            const uint8_t *row = static_cast<const uint8_t *>(box_.data) + y * box_.bytes_per_row;
            for (uint32_t x = 0; x < box_.width; x++) {
                if (row[x * box_.bytes_per_pixel] > 128) {
                    sum = { sum.x + float(x) + 0.5F, sum.y + float(y) + 0.5F };
                    count++;
                }
            }
        }
        return count > 0 ? Point{ sum.x / count, sum.y / count } : nowhere;
    }

  private:
    dctex_box box_{};
    dctex_ticket *ticket_;
};

dctex_texture *create_ball(dctex_context *ctx)
{
    std::array<std::array<uint8_t, 4>, size_t{ ball_side } * ball_side> texels{};
    for (int y = 0; y < ball_side; y++) {
        for (int x = 0; x < ball_side; x++) {
            int dx = 2 * x + 1 - ball_side, dy = 2 * y + 1 - ball_side;
            if (dx * dx + dy * dy < ball_side * ball_side)
                texels[y * ball_side + x] = { 255, uint8_t(150 - 2 * (dx + dy)), 64, 255 };
        }
    }
    dctex_texture *ball = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    dctex_texture_set_label(ball, "ball");
    dctex_texture_image(ball, 0, DCTEX_FORMAT_RGBA8, false, ball_side, ball_side, texels.data());
    return ball;
}

dctex_texture *create_target(dctex_context *ctx)
{
    dctex_texture *target = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    dctex_texture_set_label(target, "camera");
    dctex_texture_image(target, 0, DCTEX_FORMAT_RGB565, false, width, height, nullptr);
    dctex_texture_set_render_target(target, true);
    dctex_texture_set_clear_color(target, 0x183050);
    return target;
}

void draw(dctex_context *ctx, dctex_texture *texture, Point centre, Point size, uint32_t tint = 0)
{
    dctex_quad quad{};
    quad.texture = texture;
    quad.x = centre.x - size.x / 2;
    quad.y = centre.y - size.y / 2;
    quad.width = size.x;
    quad.height = size.y;
    quad.tint = tint;
    dctex_draw_quad(ctx, &quad);
}

Point ball_at(uint32_t frame)
{
    float time = float(frame) / 14;
    return { roundf(width / 2.0F + 60 * fsin(time)),
             roundf(height / 2.0F + 40 * fsin(0.7F * time)) };
}

bool start_is_pressed()
{
    maple_device_t *pad = maple_enum_type(0, MAPLE_FUNC_CONTROLLER);
    return pad && static_cast<cont_state_t *>(maple_dev_status(pad))->buttons & CONT_START;
}

} // namespace

int main()
{
    pvr_init_defaults();
    vid_set_dithering(false); // the target follows, so its texels are exact
    std::unique_ptr<dctex_context, decltype(&dctex_context_destroy)> owner(
        dctex_context_create(nullptr), dctex_context_destroy);
    dctex_context *ctx = owner.get();
    if (!ctx)
        return 1;
    dctex_texture *ball = create_ball(ctx);
    dctex_texture *target = create_target(ctx);

    dctex_ticket_desc desc{};
    desc.width = width;
    desc.height = height;
    std::array<dctex_ticket *, depth> tickets{};
    for (dctex_ticket *&ticket : tickets)
        ticket = dctex_ticket_create(ctx, &desc);

    uint32_t found = 0, frame = 0;
    for (; !dctex_check_errors(ctx) && !start_is_pressed(); frame++) {
        dctex_ticket *ticket = tickets[frame % depth];
        Point seen = frame >= depth ? Mapping(ticket).find_ball() : nowhere;
        if (seen.x == ball_at(frame - depth).x && seen.y == ball_at(frame - depth).y)
            found++;

        dctex_scene_begin(ctx, target);
        pvr_list_begin(PVR_LIST_TR_POLY);
        draw(ctx, ball, ball_at(frame), { ball_side, ball_side });
        dctex_scene_finish(ctx);
        dctex_ticket_download(ticket, target, nullptr);

        dctex_scene_begin(ctx, nullptr);
        pvr_list_begin(PVR_LIST_TR_POLY);
        draw(ctx, target, { 320, 240 }, { width * zoom, height * zoom });
        if (seen.x >= 0)
            draw(ctx, ball, { seen.x * zoom, seen.y * zoom }, { ball_side, ball_side }, 0xFF40FFFF);
        dctex_scene_finish(ctx);
    }

    if (dctex_check_errors(ctx))
        fprintf(stderr, "%s\n", dctex_error_detail(ctx));
    printf("%u frames, the ball found where it was in %u, %u stalls\n", unsigned(frame),
           unsigned(found), unsigned(dctex_context_counter(ctx, DCTEX_COUNTER_STALLS)));
    return dctex_check_errors(ctx) != DCTEX_OK;
}
