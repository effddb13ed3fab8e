/*
 * Lets pvrsim report a call that fails and whose result the program drops. There is nothing here to
 * call, and nothing at all on a console or with PVRSIM_NO_ANNOTATIONS defined.
 */
#ifndef DCTEX_WATCH_H
#define DCTEX_WATCH_H

#include <dctex/context.h>
#include <dctex/draw.h>
#include <dctex/texture.h>
#include <dctex/ticket.h>

#if !defined(__sh__) && !defined(PVRSIM_NO_ANNOTATIONS)

#ifdef __cplusplus
extern "C" {
#endif

/*
 * The first notes a failure, and returns the result with the note's number. The second withdraws
 * that note, and returns the result. It claims to have no effect, so the compiler leaves it out
 * wherever the program has no use for it, and may put it off until there is one.
 */
DCTEX_API uint64_t dctex_result_given(dctex_result result, const char *call);
DCTEX_API dctex_result dctex_result_used(uint64_t given) __attribute__((const, nothrow));

#ifdef __cplusplus
}
#endif

#define DCTEX_WATCH(call, ...) dctex_result_used(dctex_result_given(call(__VA_ARGS__), #call))

/* clang-format off */
#define dctex_context_destroy(...) DCTEX_WATCH(dctex_context_destroy, __VA_ARGS__)
#define dctex_scene_begin(...) DCTEX_WATCH(dctex_scene_begin, __VA_ARGS__)
#define dctex_scene_finish(...) DCTEX_WATCH(dctex_scene_finish, __VA_ARGS__)
#define dctex_context_wait(...) DCTEX_WATCH(dctex_context_wait, __VA_ARGS__)
#define dctex_context_set_background(...) DCTEX_WATCH(dctex_context_set_background, __VA_ARGS__)
#define dctex_context_set_palette(...) DCTEX_WATCH(dctex_context_set_palette, __VA_ARGS__)
#define dctex_set_unpack_alignment(...) DCTEX_WATCH(dctex_set_unpack_alignment, __VA_ARGS__)
#define dctex_draw_quad(...) DCTEX_WATCH(dctex_draw_quad, __VA_ARGS__)
#define dctex_draw_quads(...) DCTEX_WATCH(dctex_draw_quads, __VA_ARGS__)
#define dctex_poly_context(...) DCTEX_WATCH(dctex_poly_context, __VA_ARGS__)
#define dctex_texture_acquire_vram(...) DCTEX_WATCH(dctex_texture_acquire_vram, __VA_ARGS__)
#define dctex_texture_ensure_baked(...) DCTEX_WATCH(dctex_texture_ensure_baked, __VA_ARGS__)
#define dctex_texture_set_deferred(...) DCTEX_WATCH(dctex_texture_set_deferred, __VA_ARGS__)
#define dctex_texture_prefetch(...) DCTEX_WATCH(dctex_texture_prefetch, __VA_ARGS__)
#define dctex_texture_add_listener(...) DCTEX_WATCH(dctex_texture_add_listener, __VA_ARGS__)
#define dctex_texture_remove_listener(...) DCTEX_WATCH(dctex_texture_remove_listener, __VA_ARGS__)
#define dctex_texture_destroy(...) DCTEX_WATCH(dctex_texture_destroy, __VA_ARGS__)
#define dctex_texture_set_label(...) DCTEX_WATCH(dctex_texture_set_label, __VA_ARGS__)
#define dctex_texture_image(...) DCTEX_WATCH(dctex_texture_image, __VA_ARGS__)
#define dctex_texture_sub_image(...) DCTEX_WATCH(dctex_texture_sub_image, __VA_ARGS__)
#define dctex_texture_storage(...) DCTEX_WATCH(dctex_texture_storage, __VA_ARGS__)
#define dctex_texture_image_slices(...) DCTEX_WATCH(dctex_texture_image_slices, __VA_ARGS__)
#define dctex_texture_sub_image_slice(...) DCTEX_WATCH(dctex_texture_sub_image_slice, __VA_ARGS__)
#define dctex_texture_compressed_image(...) DCTEX_WATCH(dctex_texture_compressed_image, __VA_ARGS__)
#define dctex_texture_compressed_sub_image(...) DCTEX_WATCH(dctex_texture_compressed_sub_image, __VA_ARGS__)
#define dctex_texture_load_pvr(...) DCTEX_WATCH(dctex_texture_load_pvr, __VA_ARGS__)
#define dctex_texture_load_file(...) DCTEX_WATCH(dctex_texture_load_file, __VA_ARGS__)
#define dctex_texture_load(...) DCTEX_WATCH(dctex_texture_load, __VA_ARGS__)
#define dctex_texture_set_mipmaps(...) DCTEX_WATCH(dctex_texture_set_mipmaps, __VA_ARGS__)
#define dctex_texture_set_store_format(...) DCTEX_WATCH(dctex_texture_set_store_format, __VA_ARGS__)
#define dctex_texture_mark_changed(...) DCTEX_WATCH(dctex_texture_mark_changed, __VA_ARGS__)
#define dctex_texture_set_dynamic(...) DCTEX_WATCH(dctex_texture_set_dynamic, __VA_ARGS__)
#define dctex_texture_get_image(...) DCTEX_WATCH(dctex_texture_get_image, __VA_ARGS__)
#define dctex_texture_set_render_target(...) DCTEX_WATCH(dctex_texture_set_render_target, __VA_ARGS__)
#define dctex_texture_set_clear_color(...) DCTEX_WATCH(dctex_texture_set_clear_color, __VA_ARGS__)
#define dctex_texture_set_dithering(...) DCTEX_WATCH(dctex_texture_set_dithering, __VA_ARGS__)
#define dctex_texture_map_streaming(...) DCTEX_WATCH(dctex_texture_map_streaming, __VA_ARGS__)
#define dctex_texture_set_min_filter(...) DCTEX_WATCH(dctex_texture_set_min_filter, __VA_ARGS__)
#define dctex_texture_set_mag_filter(...) DCTEX_WATCH(dctex_texture_set_mag_filter, __VA_ARGS__)
#define dctex_texture_set_wrap(...) DCTEX_WATCH(dctex_texture_set_wrap, __VA_ARGS__)
#define dctex_texture_set_swizzle(...) DCTEX_WATCH(dctex_texture_set_swizzle, __VA_ARGS__)
#define dctex_texture_set_max_level(...) DCTEX_WATCH(dctex_texture_set_max_level, __VA_ARGS__)
#define dctex_texture_bind(...) DCTEX_WATCH(dctex_texture_bind, __VA_ARGS__)
#define dctex_texture_unbind(...) DCTEX_WATCH(dctex_texture_unbind, __VA_ARGS__)
#define dctex_unbind_unit(...) DCTEX_WATCH(dctex_unbind_unit, __VA_ARGS__)
#define dctex_ticket_destroy(...) DCTEX_WATCH(dctex_ticket_destroy, __VA_ARGS__)
#define dctex_ticket_download(...) DCTEX_WATCH(dctex_ticket_download, __VA_ARGS__)
#define dctex_ticket_map(...) DCTEX_WATCH(dctex_ticket_map, __VA_ARGS__)
#define dctex_ticket_unmap(...) DCTEX_WATCH(dctex_ticket_unmap, __VA_ARGS__)
/* clang-format on */

#endif

#endif
