/* The texture's size and layout, and whether the console and the container can have them. */
#include "txfile/encode/job.h"
#include "txfile/formats.h"

#define STRIDE_STEP 32U

enum side_rule {
    SIDE_POWER_OF_TWO,
    SIDE_STRIDE,
    SIDE_ANY,
};

static bool obeys(uint32_t side, enum side_rule rule)
{
    if (side == 0 || side > TEXEL_MAX_SIDE)
        return false;
    return rule == SIDE_ANY || texel_is_legal_side(side) ||
           (rule == SIDE_STRIDE && side % STRIDE_STEP == 0);
}

static uint32_t fit_side(uint32_t side, enum side_rule rule, enum encode_fit fit)
{
    if (side > TEXEL_MAX_SIDE)
        return TEXEL_MAX_SIDE;
    uint32_t above = side, below = side;
    while (!obeys(above, rule))
        above++;
    while (below > 0 && !obeys(below, rule))
        below--;
    bool down =
        fit == ENCODE_FIT_DOWN || (fit == ENCODE_FIT_NEAREST && side - below < above - side);
    return down && below > 0 ? below : above;
}

static struct txfile_shape fit_shape(struct txfile_shape shape, enum encode_fit fit)
{
    if (shape.mipmapped) {
        uint32_t longer = shape.width > shape.height ? shape.width : shape.height;
        uint32_t shorter = shape.width + shape.height - longer;
        shape.width = shape.height = fit == ENCODE_FIT_DOWN ? shorter : longer;
    }
    shape.width = fit_side(shape.width, shape.linear ? SIDE_STRIDE : SIDE_POWER_OF_TWO, fit);
    shape.height = fit_side(shape.height, shape.linear ? SIDE_ANY : SIDE_POWER_OF_TWO, fit);
    return shape;
}

static const char *size_rule(const struct txfile_shape *shape)
{
    if (shape->linear)
        return "a linear texture must be 8, 16 or a multiple of 32 wide, and at most 1024 a side";
    if (shape->mipmapped)
        return "a mipmapped texture must be square, with a side that is a power of two from 8 to "
               "1024";
    return "a twiddled texture's sides must be powers of two from 8 to 1024";
}

static bool choose_size(struct txfile_shape *shape, enum encode_fit fit,
                        const struct picture *picture, struct failure *failure)
{
    if (fit != ENCODE_FIT_EXACT) {
        shape->width = picture->width;
        shape->height = picture->height;
    }
    bool too_large = shape->width > TEXEL_MAX_SIDE || shape->height > TEXEL_MAX_SIDE;
    bool may_change = fit != ENCODE_FIT_EXACT && fit != ENCODE_FIT_REFUSE &&
                      !(fit == ENCODE_FIT_PAD && too_large);
    struct txfile_shape legal = fit_shape(*shape, may_change ? fit : ENCODE_FIT_NEAREST);
    if (may_change || (legal.width == shape->width && legal.height == shape->height)) {
        *shape = legal;
        return true;
    }
    if (fit == ENCODE_FIT_EXACT)
        return FAIL(failure, "cannot resize to %ux%u: %s", shape->width, shape->height,
                    size_rule(shape));
    bool could_be_linear = !shape->linear && !shape->mipmapped && !too_large &&
                           !texel_is_paletted(shape->format) && obeys(shape->width, SIDE_STRIDE);
    return FAIL(failure, "the picture is %ux%u, but %s; use --resize nearest (%ux%u)%s%s",
                shape->width, shape->height, size_rule(shape), legal.width, legal.height,
                too_large ? "" : " or --pad", could_be_linear ? " or --linear" : "");
}

static bool check_console(const struct txfile_shape *shape, struct failure *failure)
{
    if (shape->linear && shape->mipmapped)
        return FAIL(failure, "a mipmapped texture is always twiddled, so it cannot be linear");
    if (shape->linear && texel_is_paletted(shape->format))
        return FAIL(failure, "a paletted texture is always twiddled, so it cannot be linear");
    if (shape->vq && shape->mipmapped && shape->format == TEXEL_YUV422 &&
        shape->codebook_entries == 1)
        return FAIL(failure, "a mipmapped YUV texture needs a codebook of at least 2 entries");
    return true;
}

static bool check_container(const struct txfile_shape *shape, enum txfile_container container,
                            struct failure *failure)
{
    if (!shape->vq || container == TXFILE_DT)
        return true;
    if (container == TXFILE_KMG && shape->linear)
        return FAIL(failure,
                    "linear VQ in a .kmg cannot be told from vqenc's scrambled kind; write a .dt");
    bool full = shape->codebook_entries == 0 || shape->codebook_entries == 256;
    if (container != TXFILE_PVR)
        return full || FAIL(failure, "a %s file always holds a full codebook; write a .dt",
                            container == TXFILE_KMG ? ".kmg" : ".tex");

    const char *kind = texel_is_paletted(shape->format) ? "paletted"
                       : shape->linear                  ? "linear"
                       : shape->width != shape->height  ? "not square"
                                                        : NULL;
    if (kind)
        return FAIL(failure, "a .pvr file has no layout for VQ that is %s; write a .dt", kind);
    uint32_t small = pvrt_small_codebook_entries(shape->width, shape->mipmapped);
    return full || shape->codebook_entries == small ||
           FAIL(failure,
                "a .pvr file cannot hold a codebook of %u entries; use --codebook small (%u at "
                "this size) or write a .dt",
                shape->codebook_entries, small);
}

bool job_plan(struct encode_job *job, const struct picture *picture, struct failure *failure)
{
    const struct encode_options *options = job->options;
    struct txfile_shape shape = options->shape;
    if (!check_console(&shape, failure) || !choose_size(&shape, options->fit, picture, failure))
        return false;
    if (shape.codebook_entries == ENCODE_SMALL_CODEBOOK)
        shape.codebook_entries = pvrt_small_codebook_entries(
            shape.width > shape.height ? shape.width : shape.height, shape.mipmapped);
    struct txfile_error error;
    if (!check_container(&shape, options->container, failure))
        return false;
    if (!txfile_set_shape(&job->texture, &shape, &error))
        return FAIL(failure, "%s", error.message);
    if (options->fit == ENCODE_FIT_PAD) {
        job->texture.picture_width = picture->width;
        job->texture.picture_height = picture->height;
    }
    return true;
}
