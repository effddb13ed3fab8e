/* A user of dctex and KOS. It exits with 0 if its sprite is drawn; an argument adds a mistake. */
#include <dctex/dctex.h>
#include <kos.h>
#include <time.h>

#ifndef __PVRSIM__
#error "the package's compiler flags are missing"
#endif

/* Names that the libraries use inside, and must leave free. */
int driver, file_read, native_event, texel_pack;

static bool draws_a_sprite(void)
{
    uint32_t red[8 * 8];
    for (size_t i = 0; i < sizeof red / sizeof red[0]; i++)
        red[i] = 0xFF0000FF;

    dctex_context *context = dctex_context_create(NULL);
    dctex_texture *sprite = dctex_texture_create(context, DCTEX_TARGET_2D);
    dctex_texture_image(sprite, 0, DCTEX_FORMAT_RGBA8, false, 8, 8, red);
    dctex_scene_begin(context, NULL);
    pvr_list_begin(PVR_LIST_TR_POLY);
    dctex_draw_quad(context, &(dctex_quad){ .texture = sprite, .x = 4 });
    pvr_list_finish();
    dctex_scene_finish(context);
    pvr_wait_ready();
    pvr_wait_render_done();
    dctex_texture_destroy(sprite);
    dctex_context_destroy(context);
    return vram_s[3] == 0 && vram_s[4] == 0xF800;
}

int main(int argc, char **argv __unused)
{
    pvr_init_defaults();
    bool drawn = draws_a_sprite();
    if (argc > 1) {
        pvr_ptr_t block = pvr_mem_malloc(32);
        pvr_mem_free(block);
        pvr_mem_free(block); /* the second free */
    }
    bool time_is_virtual = clock() * 60 / CLOCKS_PER_SEC == 1;
    return !(drawn && time_is_virtual);
}
