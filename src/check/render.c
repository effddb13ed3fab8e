#include "check/render.h"

#include "check/sequence.h"
#include "check/speed.h"
#include "check/vertices.h"

enum concern {
    TEXELS,
    PALETTE,
    LOOKS,
};

static void judge_sample(struct sample *sample)
{
    bool palette_wrong = false;
#define SAMPLE_RULE(concern, function)        \
    if (palette_wrong && (concern) != TEXELS) \
        return;                               \
    if (function(sample)) {                   \
        if ((concern) != PALETTE)             \
            return;                           \
        palette_wrong = true;                 \
    }
#include "check/precedence.inc"
}

/* What the chip reads in these two cases is not known, and the device says so. */
static bool is_modelled(const struct texel_image *image)
{
    return image->layout.format != TEXEL_RESERVED &&
           !(image->layout.vq && image->text_control & TEXEL_BANK_MASK);
}

static void judge_textures(struct render *render, const struct sim_observation *observation)
{
    struct sample *sample = &render->sample;
    uint32_t scene = sample->draws->finish.scene;
    struct flight *flight = scene ? flights_begin(render->flights, scene) : NULL;
    for (uint32_t i = 0; i < observation->set_count; i++) {
        const struct sim_fetch_set *set = &observation->sets[i];
        if (!is_modelled(&set->texture.image) || !sample_take(sample, set))
            continue;
        contents_examine(render->contents, sample);
        judge_sample(sample);
        if (sample->writer)
            sample->writer->sampled = true;
        const span_list *lists[] = { &sample->data, &sample->codebook, &sample->palette };
        for (size_t k = 0; flight && k < COUNT_OF(lists); k++)
            if (lists[k]->count)
                flights_add(render->flights, flight,
                            (struct drawn_texture){ sample->site, set->tsp, set->tcw }, lists[k]);
    }
}

void render_judge(struct render *render, const struct draws *draws,
                  const struct sim_observation *observation)
{
    struct sample *sample = &render->sample;
    sample->memory = draws->memory;
    sample->report = draws->memory->report;
    sample->draws = draws;
    sample->scene = sim_device_scene(draws->memory->device);

    /* A program that drives the chip itself may render one pass while it fills another. */
    if (observation->draw_count != draws->facts.count) {
        if (observation->set_count)
            report_incomplete(sample->report, report_site(sample->report),
                              "this render draws an earlier pass of the tile accelerator, whose "
                              "textures cannot be followed");
        return;
    }
    if (observation->unobserved)
        report_incomplete(sample->report, report_site(sample->report),
                          "this scene draws more textures than can be followed");
    judge_textures(render, observation);
    speed_judge_render(draws, observation);
    sequence_judge_clipping(draws->memory);
    sequence_judge_trilinear(draws, observation);
    if (report_is_silent(sample->report, SILENCE_OUT_OF_STEP))
        return;
    for (uint32_t i = 0; i < observation->draw_count; i++) {
        const struct sim_draw *draw = sim_scene_draw(sample->scene, i);
        if (draw->kind == SIM_DRAW_VOLUME)
            continue;
        visibility_judge(render->visibility, observation, i, draw);
        if (observation->draws[i].shaded)
            vertices_judge(draws, i, draw);
    }
}
