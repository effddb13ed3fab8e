/* What works here and not on a console, calls that fail, and what is slow. */
#include "mistakes.h"

#include <dc/vec3f.h>

MISTAKE(rotation_that_kos_gets_wrong, "console-differs", WARNING, "wrong sign", 0)
{
    vec3f_t point = { 1, 2, 3 }, origin = { 0, 0, 0 };
    BLAME(wrong ? vec_rotr_yz(point, origin, 1) : vec_rotr_xy(point, origin, 1));
}

/* The twin handles it within the next frame. */
MISTAKE(failure_handled_too_late, "dctex-call-failed", WARNING, "no such format", 0)
{
    BLAME(pvrsim_dctex_failed("no such format"));
    for (int frame = 0; frame < (wrong ? 2 : 1); frame++) {
        SCENE(OP, plain(OP));
        wait_for_render();
    }
    pvrsim_dctex_handled(-1);
}

MISTAKE(one_of_two_results_used, "dctex-call-failed", WARNING, "no such format", 0)
{
    for (int call = 0; call < 2; call++) {
        BLAME(pvrsim_dctex_failed("no such format"));
        if (call || !wrong)
            pvrsim_dctex_handled(0);
    }
}

MISTAKE(screens_through_a_wide_palette, "slow-path", NOTE, "ARGB8888", 0)
{
    pvr_set_pal_format(wrong ? PVR_PAL_ARGB8888 : PVR_PAL_RGB565);
    pvr_set_pal_entry(0, wrong ? 0xFFFFFFFF : WHITE);
    begin(TR);
    BLAME(SEND(textured(TR, PVR_TXRFMT_PAL8BPP, 32, 32, block_of(0, 1024))));
    for (int layer = 1; layer <= 3; layer++)
        QUAD(.z = layer, .width = 320, .height = 240);
    pvr_scene_finish();
}

MISTAKE(sixty_layers_sorted_by_the_chip, "slow-path", NOTE, "60 translucent layers", OWN_INIT)
{
    pvr_init_params_t params = stage_params();
    params.autosort_disabled = !wrong;
    stage_init(&params);
    BLAME(pvr_scene_begin());
    pvr_list_begin(TR);
    SEND(plain(TR));
    for (int layer = 1; layer <= 60; layer++)
        QUAD(.z = layer, .width = 320, .height = 240, .argb = 0x20FFFFFF);
    pvr_scene_finish();
}

MISTAKE(wait_for_every_render, "slow-path", NOTE, "every frame waits", 0)
{
    for (int frame = 0; frame < 64; frame++) {
        SCENE(OP, plain(OP));
        pvr_wait_ready();
        if (wrong || frame % 8 == 0)
            BLAME(pvr_wait_render_done());
    }
}
