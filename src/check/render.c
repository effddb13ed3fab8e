/* Judges a scene by what its render really fetched and drew. */
#include "check/parts.h"

#define TEXT_CONTROL_BANK_MASK 0x1F00U

/* The block at the base, unless the base only leads up to the block that the texels are in. */
static struct block *find_block(const struct checker *checker, const struct sample *sample)
{
    struct block *at_base = blocks_at(checker, texture_anchor(sample->set->tcw));
    struct block *fetched = blocks_at(checker, sample->first_offset);
    if (!sample->layout->vq && at_base && (at_base->live || at_base->offset == sample->base))
        return at_base;
    if (fetched || !sample->layout->vq)
        return fetched;
    return at_base ? at_base : blocks_at(checker, sample->base);
}

static bool describe(struct checker *checker, const struct sim_fetch_set *set)
{
    struct sample *sample = &checker->sample;
    const struct sim_draw *draw = sim_scene_draw(scene_of(checker), set->first_draw);
    sample->set = set;
    sample->layout = &set->texture.image.layout;
    sample->slot = draw->tsp[0] != set->tsp || draw->tcw[0] != set->tcw;
    sample->facts = &checker->pass.draws.items[set->first_draw];
    sample->use = &sample->facts->textures[sample->slot];
    sample->site = draw->origin;
    sample->base = set->texture.image.base;
    if (!footprint_build(checker, sample)) {
        report_out_of_memory(checker);
        return false;
    }
    if (!sample->data.count)
        return false;
    sample->block = find_block(checker, sample);
    return true;
}

/* One mistake makes the memory look wrong in several ways, so the first verdict ends the trial. */
static void judge_sample(struct checker *checker, struct sample *sample)
{
    bool paletted = is_paletted(sample->layout->format);
    if (sample->use->compiled.bad_size || memory_judge_address(checker, sample) ||
        dma_judge_sample(checker, sample))
        return;
    bool recolored = paletted && changes_judge_palette(checker, sample);
    if (changes_judge_texture(checker, sample) || memory_judge_freed_since(checker, sample) ||
        memory_judge_stale(checker, sample) || layout_judge(checker, sample) ||
        memory_judge(checker, sample) || recolored ||
        (paletted && color_judge_palette(checker, sample)))
        return;
    color_judge_texel_alpha(checker, sample);
    layout_judge_wrapping(checker, sample);
}

static bool can_judge(const struct checker *checker, const struct sim_fetch_set *set)
{
    const struct texel_image *image = &set->texture.image;
    return set->first_draw < checker->pass.draws.count && image->layout.format != TEXEL_RESERVED &&
           !(image->layout.vq && image->text_control & TEXT_CONTROL_BANK_MASK);
}

static void judge_scene(struct checker *checker)
{
    const struct sim_observation *observation = checker->observation;
    struct flight *flight = flight_begin(checker);
    for (uint32_t i = 0; i < observation->set_count; i++) {
        if (!can_judge(checker, &observation->sets[i]) || !describe(checker, &observation->sets[i]))
            continue;
        judge_sample(checker, &checker->sample);
        struct writer *writer = writes_writer_at(checker, checker->sample.first_offset);
        if (writer)
            writer->sampled = true;
        if (flight)
            flight_add(checker, flight, &checker->sample);
    }
    for (uint32_t i = 0; !checker->pass.derailed && i < observation->draw_count; i++) {
        if (sim_scene_draw(scene_of(checker), i)->kind == SIM_DRAW_VOLUME)
            continue;
        visibility_judge(checker, i);
        if (observation->draws[i].shaded)
            color_judge_vertex_alpha(checker, i);
    }
}

void checker_render_begin(struct checker *checker)
{
    faults_settle(checker);
    buffers_judge(checker);
    sim_device_observe_next_render(checker->device, checker->observation);
}

void checker_render_end(struct checker *checker)
{
    /* A program that drives the chip itself may render one pass while it fills another. */
    if (checker->observation->draw_count == checker->pass.draws.count)
        judge_scene(checker);
    target_rendered(checker);
    checker->renders++;
}
