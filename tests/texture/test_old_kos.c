/* dctex as it is built for a KOS without pvr_scene_begin_rtt(). */
#include "rig.h"

TEST(only_a_target_smaller_than_the_screen_is_refused)
{
    START(0);
    dctex_texture *small = upload(noise_image(DCTEX_FORMAT_RGB565, 64, 64, 1));
    FAILS(SIZE, dctex_texture_set_render_target(small, true));
    assert_non_null(strstr(dctex_error_detail(ctx), "pvr_scene_begin_rtt"));

    struct image image = noise_image(DCTEX_FORMAT_RGB565, SCREEN_WIDTH, SCREEN_HEIGHT, 2);
    dctex_texture *target = create_target(SCREEN_WIDTH, SCREEN_HEIGHT), *source = upload(image);
    begin(target);
    OK(DRAW(.texture = source));
    finish();
    begin(NULL);
    OK(DRAW(.texture = target));
    finish();
    assert_shows(0, 0, image, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = { CASE(only_a_target_smaller_than_the_screen_is_refused) };
    return rig_run("old KOS", tests, COUNT_OF(tests));
}
