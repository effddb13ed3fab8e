/* From a texture and a palette to a polygon context. */
#ifndef TEXTURE_MATERIAL_H
#define TEXTURE_MATERIAL_H

#include "texture/objects.h"

/* What a header needs to know. */
struct sampled {
    struct store *store;
    pvr_ptr_t base;
    uint32_t format;
    bool mipmapped;
};

static inline pvr_list_t dct_pvr_list(dctex_list list)
{
    return list == DCTEX_LIST_OPAQUE          ? PVR_LIST_OP_POLY
           : list == DCTEX_LIST_PUNCH_THROUGH ? PVR_LIST_PT_POLY
                                              : PVR_LIST_TR_POLY;
}

/* Both only check. The second includes the first. */
dctex_result dct_check_drawing(dctex_context *ctx, dctex_list list);
dctex_result dct_find_drawn_slice(dctex_context *ctx, const dctex_material *material,
                                  struct slice **slice);

/* Gets the store, bank or bake ready, for the open scene. */
dctex_result dct_sample(struct slice *slice, const dctex_material *material,
                        struct sampled *sampled);
void dct_fill_context(pvr_poly_cxt_t *poly, const dctex_texture *texture, pvr_list_t list,
                      const struct sampled *sampled, bool filtered);

#endif
