/* Filtering that reaches across the edge of an image, into texels that were written. */
#include "check/sample.h"

#include <math.h>

#define EDGE_SAMPLES 16U

static uint32_t difference(uint32_t first, uint32_t second)
{
    uint32_t sum = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8)
        sum += (uint32_t)abs((int32_t)(first >> shift & 255) - (int32_t)(second >> shift & 255));
    return sum;
}

static uint32_t number_at(const struct sample *sample, uint32_t axis, uint32_t position,
                          uint32_t along)
{
    return texel_number(sample->layout, 0, axis ? along : position, axis ? position : along);
}

/* A texture that is made to repeat is no rougher across its edge than just inside it. */
static bool has_seam(const struct sample *sample, uint32_t axis)
{
    const struct texel_layout *layout = sample->layout;
    const uint32_t sides[2] = { 1U << layout->log2_width, 1U << layout->log2_height };
    uint32_t across = 0, inside = 0;
    for (uint32_t i = 0; i < EDGE_SAMPLES; i++) {
        uint32_t along = (2 * i + 1) * sides[!axis] / (2 * EDGE_SAMPLES), colors[4];
        for (uint32_t k = 0; k < 4; k++) {
            uint32_t position = (k - 2) % sides[axis];
            colors[k] =
                texel_decode(&sample->set->texture.image, number_at(sample, axis, position, along));
        }
        across += difference(colors[1], colors[2]);
        inside += difference(colors[0], colors[1]) + difference(colors[2], colors[3]);
    }
    return across > 2 * inside + 32 * EDGE_SAMPLES;
}

static bool stays_inside(const struct sample *sample, uint32_t axis)
{
    const struct sim_draw *draw = sample->draw;
    bool touches_edge = false;
    for (uint32_t i = 0; i < draw->primitive_count; i++) {
        struct uv_box box = uv_box_of(sample->scene, draw, i, sample->side);
        if (!(box.low[axis] >= 0 && box.high[axis] <= 1))
            return false;
        touches_edge |= box.low[axis] == 0 || box.high[axis] == 1;
    }
    return touches_edge;
}

bool edges_judge_wrapping(struct sample *sample)
{
    if (!sample->set->texture.bilinear)
        return false;
    const bool wrapped[2] = { sample->set->wrapped_u, sample->set->wrapped_v };
    for (uint32_t axis = 0; axis < 2; axis++) {
        if (!wrapped[axis] || !has_seam(sample, axis) || !stays_inside(sample, axis))
            continue;
        if (REPORT_SAMPLE(sample, RULE_EDGE_BLEED, FINDING_NOTE,
                          "filtering mixes the %s edges of %s, which differ",
                          axis ? "top and bottom" : "left and right", describe_sample(sample).text))
            report_help(sample->report, "set txr.uv_clamp to PVR_UVCLAMP_UV");
        return true;
    }
    return false;
}

/* Whether zeros go from the box's end to the texture's edge, and the filter took some. */
static bool ends_at_padding(const struct sample *sample, const struct uv_box *box, uint32_t axis)
{
    const struct texel_image *image = &sample->set->texture.image;
    const uint32_t sides[2] = { 1U << sample->layout->log2_width,
                                1U << sample->layout->log2_height };
    float end = box->high[axis] * (float)sides[axis];
    if (!(end >= 1 && end < (float)sides[axis] - 1 && box->low[!axis] >= 0 &&
          box->high[!axis] <= 1))
        return false;
    uint32_t edge = (uint32_t)lroundf(end), bright = 0;
    for (uint32_t i = 0; i < EDGE_SAMPLES; i++) {
        float share = ((float)i + 0.5F) / EDGE_SAMPLES, span = box->high[!axis] - box->low[!axis];
        uint32_t along =
            (uint32_t)((box->low[!axis] + share * span) * (float)sides[!axis]) % sides[!axis];
        uint32_t outside = number_at(sample, axis, edge, along);
        uint32_t farther = edge + (i + 1) * (sides[axis] - 1 - edge) / EDGE_SAMPLES;
        if (texel_read(image, outside) ||
            texel_read(image, number_at(sample, axis, farther, along)))
            return false;
        uint32_t inside = texel_decode(image, number_at(sample, axis, edge - 1, along));
        bright += sample_fetched(sample, outside) &&
                  difference(inside, texel_decode(image, outside)) > 96;
    }
    return bright > EDGE_SAMPLES / 2;
}

bool edges_judge_padding(struct sample *sample)
{
    if (!sample->set->texture.bilinear || !sample->draw->primitive_count)
        return false;
    struct uv_box box = uv_box_of(sample->scene, sample->draw, 0, sample->side);
    for (uint32_t axis = 0; axis < 2; axis++) {
        if (!ends_at_padding(sample, &box, axis))
            continue;
        if (REPORT_SAMPLE(sample, RULE_EDGE_BLEED, FINDING_NOTE,
                          "filtering mixes the zeroed padding of %s into the image's %s edge",
                          describe_sample(sample).text, axis ? "bottom" : "right"))
            report_help(sample->report, HOW_TO_PAD);
        return true;
    }
    return false;
}
