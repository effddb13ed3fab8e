/* Gives each primitive its materials, so that what depends only on control words is done once. */
#include "pvr_sim/core/frame.h"

static bool reads_destination(uint32_t tsp)
{
    uint32_t source = TSP_SRC_INSTR(tsp);
    return TSP_DST_INSTR(tsp) != SIM_BLEND_ZERO || source == SIM_BLEND_OTHER ||
           source == SIM_BLEND_INVERSE_OTHER || source >= SIM_BLEND_DESTINATION_ALPHA;
}

/* Opaque pixels blend with whatever an earlier tile left, as does anything in the second buffer. */
static void note_carried_state(struct sim_frame *frame, const struct sim_material *material)
{
    uint32_t tsp = material->tsp;
    frame->order_shows |=
        sim_sticks_alpha(tsp) || (sim_is_bump(material) && !ISP_OFFSET(material->isp));
    frame->tiles_depend |= frame->order_shows || TSP_SRC_SELECT(tsp) || TSP_DST_SELECT(tsp) ||
                           (material->list == SIM_LIST_OPAQUE && reads_destination(tsp));
}

static void check_material(const struct sim_frame *frame, pvrsim_device *device,
                           const struct sim_material *material, uint32_t draw)
{
    if (frame->junk_expected)
        return;
    if (material->over_lists)
        sim_frame_raise(frame, device, SIM_FAULT_TEXTURE_OVER_LISTS, draw, material->tcw);
    if (ISP_TEXTURE(material->isp) && TCW_FORMAT(material->tcw) == TEXEL_RESERVED)
        sim_frame_raise(frame, device, SIM_FAULT_UNMEASURED_MODE, draw, material->tcw);
    if (sim_is_bump(material) && material->texture.image.layout.linear &&
        material->texture.bilinear)
        sim_frame_raise(frame, device, SIM_FAULT_LINEAR_BUMP_FILTERED, draw, material->tcw);
}

static void describe_texture(const struct sim_frame *frame, const pvrsim_device *device,
                             struct sim_material *material)
{
    material->texture = sim_texture_describe(device, material->tsp, material->tcw);
    /* A bump map's alpha comes from its lighting, after IgnoreTexA has acted. */
    material->opaque_texels =
        TSP_IGNORE_TEX_A(material->tsp) && (!sim_is_bump(material) || device->as_first_release);

    /* What wraps past the end of VRAM is the padding of a texture whose sides are not full. */
    const struct texel_image *image = &material->texture.image;
    uint32_t size = texel_storage_bytes(&image->layout), room = PVRSIM_VRAM_SIZE - image->base;
    material->over_lists =
        frame->source && !sim_is_modifier_list(material->list) &&
        sim_scene_overlaps(frame->source,
                           (struct sim_byte_range){ image->base, size < room ? size : room });
}

/* NULL if memory runs out. */
static const struct sim_material *find_material(struct sim_frame *frame,
                                                const pvrsim_device *device,
                                                const struct sim_primitive *primitive, uint32_t set)
{
    const struct sim_draw *draw = sim_scene_draw(frame->scene, primitive->draw);
    const uint32_t *header = frame->scene->parameters.items + primitive->parameters;
    uint32_t isp = header[0] & ~SIM_MASK(ISP_CACHE_BYPASS), tsp = header[1 + 2 * set];
    uint32_t tcw = ISP_TEXTURE(isp) ? header[2 + 2 * set] : 0;
    const struct sim_material_key key = { { isp, tsp, tcw, draw ? draw->group : 0,
                                            primitive->list } };
    size_t known = frame->materials.count;
    struct sim_material *material = TABLE_ADD(&frame->materials, &key);
    if (!material || frame->materials.count == known)
        return material;
    material->first_draw = primitive->draw;
    if (ISP_TEXTURE(material->isp))
        describe_texture(frame, device, material);
    note_carried_state(frame, material);
    return material;
}

static bool assign(struct sim_frame *frame, pvrsim_device *device, struct sim_primitive *primitive,
                   bool first_of_draw)
{
    uint32_t sets = primitive->shadow && !frame->cheap_shadow ? 2 : 1;
    for (uint32_t set = 0; set < sets; set++) {
        const struct sim_material *material = find_material(frame, device, primitive, set);
        if (!material)
            return false;
        primitive->materials[set] = (uint32_t)(material - frame->materials.items);
        if (first_of_draw)
            check_material(frame, device, material, primitive->draw);
    }
    primitive->materials[1] = primitive->materials[sets - 1];
    return true;
}

bool sim_gather_materials(struct sim_frame *frame, pvrsim_device *device)
{
    TABLE_CLEAR(&frame->materials);
    struct sim_primitive *primitives = frame->scene->primitives.items;
    for (size_t i = 0; i < frame->scene->primitives.count; i++) {
        struct sim_primitive *primitive = &primitives[i];
        bool same_draw =
            i > 0 && primitive->draw != SIM_NO_DRAW && primitive->draw == primitive[-1].draw;
        /* Pieces may differ if they were read from VRAM, or a second set is misread. */
        bool alike =
            same_draw && frame->source_intact && (!primitive->shadow || frame->cheap_shadow);
        if (alike || (i > 0 && primitive->parameters == primitive[-1].parameters))
            memcpy(primitive->materials, primitive[-1].materials, sizeof primitive->materials);
        else if (!assign(frame, device, primitive, !same_draw))
            return false;
    }
    return true;
}
