/* One palette for several pictures. */
#include "txfile/encode/job.h"

#include <math.h>
#include <string.h>

/* Transparent colours only tint the edges that filtering blurs, so a sample of them will do. */
#define MOST_HIDDEN_COLORS (1U << 16)

/* The pictures, each of which is prepared in its turn and let go. */
struct gallery {
    const struct indexed_picture *sources;
    size_t count, at;
    const struct encode_options *options;
    uint32_t samples, largest, limit;
};

static bool plan_all(struct gallery *gallery, struct failure *failure)
{
    for (gallery->at = 0; gallery->at < gallery->count; gallery->at++) {
        struct encode_job job = { .options = gallery->options };
        if (!job_plan(&job, &gallery->sources[gallery->at].picture, failure))
            return false;
        uint32_t texels = job.texture.width * job.texture.height;
        gallery->samples += job_sample_count(&job);
        gallery->largest = texels > gallery->largest ? texels : gallery->largest;
        gallery->limit = job_color_limit(&job);
    }
    return true;
}

static bool have_one_palette(const struct gallery *gallery)
{
    const struct indexed_picture *first = gallery->sources;
    for (const struct indexed_picture *each = first; each < first + gallery->count; each++) {
        if (!each->indices || each->color_count != first->color_count ||
            memcmp(each->colors, first->colors, first->color_count * sizeof *first->colors) != 0)
            return false;
        for (size_t i = 0; i < (size_t)each->picture.width * each->picture.height; i++)
            if (each->indices[i] >= gallery->limit)
                return false;
    }
    return true;
}

/* A picture counts by its side, not its area, or a backdrop would take all the sprites' colours. */
static bool count_all(struct gallery *gallery, struct histogram *histogram, struct failure *failure)
{
    bool counted = true;
    for (gallery->at = 0; counted && gallery->at < gallery->count; gallery->at += counted) {
        const struct indexed_picture *source = &gallery->sources[gallery->at];
        struct encode_job job = { .options = gallery->options };
        counted = job_plan(&job, &source->picture, failure) && job_prepare(&job, source, failure);
        if (counted)
            job_count_colors(&job, histogram,
                             (uint32_t)lround(sqrt((double)gallery->largest /
                                                   (job.texture.width * job.texture.height))));
        job_free(&job);
    }
    return counted;
}

static bool choose(struct palette *palette, struct gallery *gallery, struct failure *failure)
{
    struct histogram histogram;
    bool chosen =
        (histogram_create(&histogram, gallery->samples, MOST_HIDDEN_COLORS) ||
         FAIL(failure, "out of memory")) &&
        count_all(gallery, &histogram, failure) &&
        (palette_choose(palette, &histogram, gallery->limit, &gallery->options->progress) ||
         FAIL(failure, "out of memory"));
    histogram_free(&histogram);
    return chosen;
}

bool encode_share_palette(struct shared_palette *shared, const struct indexed_picture *sources,
                          size_t count, struct encode_options *options, size_t *at_fault,
                          struct failure *failure)
{
    struct gallery gallery = { .sources = sources, .count = count, .options = options };
    struct encode_job first = { .options = options, .palette.format = options->palette_format };
    bool chosen = plan_all(&gallery, failure);
    bool kept = chosen && have_one_palette(&gallery);
    if (kept)
        chosen =
            job_plan(&first, &sources->picture, failure) && job_prepare(&first, sources, failure);
    else if (chosen)
        chosen = choose(&first.palette, &gallery, failure);
    *at_fault = gallery.at < count ? gallery.at : 0;

    size_t size = palette_store(&first.palette, shared->entries);
    if (chosen) {
        txfile_parse_raw_palette(&shared->palette, shared->entries, size, first.palette.format,
                                 NULL);
        options->palette = &shared->palette;
        options->keep_indices = kept;
    }
    job_free(&first);
    return chosen;
}
