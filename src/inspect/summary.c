#include "inspect/summary.h"

struct inspect_period inspect_period_of(const struct inspect_frame *frame, size_t *next)
{
    struct inspect_period period = { .first_frame = frame->number, .last_frame = frame->number };
    uint64_t texture = frame->uses.items[*next].texture;
    for (; *next < frame->uses.count && frame->uses.items[*next].texture == texture; ++*next) {
        const struct inspect_use *use = &frame->uses.items[*next];
        if (use->draw == SIM_NO_DRAW) {
            period.rendered_width = frame->scenes.items[use->scene].render.target.width;
            period.rendered_height = frame->scenes.items[use->scene].render.target.height;
        }
        period.drawn |= use->draw != SIM_NO_DRAW;
        period.banks |= 1ULL << use->palette_first / 16;
    }
    return period;
}

static uint32_t last_use(const struct inspect_lifetime *lifetime)
{
    return lifetime->periods.items[lifetime->periods.count - 1].last_frame;
}

static int compare_textures(const void *left, const void *right)
{
    const struct inspect_lifetime *a = left, *b = right;
    return (a->texture > b->texture) - (a->texture < b->texture);
}

static int compare_recency(const void *left, const void *right)
{
    return (last_use(left) < last_use(right)) - (last_use(left) > last_use(right));
}

static bool add_period(struct inspect_lifetime *lifetime, struct inspect_period period)
{
    struct inspect_period *periods = lifetime->periods.items,
                          *last = &periods[lifetime->periods.count - 1];
    if (last->last_frame + 1 == period.first_frame && last->banks == period.banks &&
        last->drawn == period.drawn && last->rendered_width == period.rendered_width &&
        last->rendered_height == period.rendered_height) {
        last->last_frame = period.last_frame;
        return true;
    }
    if (lifetime->periods.count == INSPECT_SUMMARY_PERIODS)
        memmove(periods, periods + 1, --lifetime->periods.count * sizeof *periods);
    return ARRAY_PUSH(&lifetime->periods, period);
}

static bool add_lifetime(struct inspect_summary *summary, uint64_t texture,
                         struct inspect_period period)
{
    struct inspect_lifetime lifetime = { .texture = texture, .first_frame = period.first_frame };
    if (ARRAY_PUSH(&lifetime.periods, period) && ARRAY_PUSH(&summary->lifetimes, lifetime))
        return true;
    free(lifetime.periods.items);
    return false;
}

static bool add_uses(struct inspect_summary *summary, const struct inspect_frame *frame)
{
    size_t known = summary->lifetimes.count, at = 0;
    bool done = true;
    for (size_t next = 0; next < frame->uses.count && done;) {
        uint64_t texture = frame->uses.items[next].texture;
        struct inspect_period period = inspect_period_of(frame, &next);
        while (at < known && summary->lifetimes.items[at].texture < texture)
            at++;
        done = at < known && summary->lifetimes.items[at].texture == texture
                   ? add_period(&summary->lifetimes.items[at], period)
                   : add_lifetime(summary, texture, period);
    }
    if (summary->lifetimes.count == known)
        return done;
    struct inspect_lifetime *lifetimes = summary->lifetimes.items;
    if (summary->lifetimes.count > INSPECT_SUMMARY_TEXTURES) {
        qsort(lifetimes, summary->lifetimes.count, sizeof *lifetimes, compare_recency);
        while (summary->lifetimes.count > INSPECT_SUMMARY_TEXTURES * 3 / 4)
            free(lifetimes[--summary->lifetimes.count].periods.items);
    }
    qsort(lifetimes, summary->lifetimes.count, sizeof *lifetimes, compare_textures);
    return done;
}

static struct inspect_sample worse(struct inspect_sample a, struct inspect_sample b)
{
    return (struct inspect_sample){
        a.heap_used > b.heap_used ? a.heap_used : b.heap_used,
        a.largest_hole < b.largest_hole ? a.largest_hole : b.largest_hole,
        a.render_clocks > b.render_clocks ? a.render_clocks : b.render_clocks,
    };
}

static void add_sample(struct inspect_summary *summary, uint32_t frame,
                       struct inspect_sample sample)
{
    if (!summary->sample_count) {
        summary->first_frame = frame;
        summary->stride = 1;
    }
    summary->last_frame = frame;
    uint32_t index = (frame - summary->first_frame) / summary->stride;
    if (index < summary->sample_count) {
        summary->samples[index] = worse(summary->samples[index], sample);
        return;
    }
    if (summary->sample_count == INSPECT_SUMMARY_SAMPLES) {
        summary->sample_count /= 2;
        summary->stride *= 2;
        for (uint32_t i = 0; i < summary->sample_count; i++)
            summary->samples[i] = worse(summary->samples[2 * i], summary->samples[2 * i + 1]);
    }
    summary->samples[summary->sample_count++] = sample;
}

bool inspect_summary_add(struct inspect_summary *summary, const struct inspect_frame *frame,
                         const struct world *world)
{
    uint64_t clocks =
        world->clocks < INSPECT_SUMMARY_MAX_CLOCKS ? world->clocks : INSPECT_SUMMARY_MAX_CLOCKS;
    add_sample(
        summary, frame->number,
        (struct inspect_sample){ world->usage.heap_used, world->usage.largest_hole, clocks });
    return add_uses(summary, frame);
}

void inspect_summary_clear(struct inspect_summary *summary)
{
    for (size_t i = 0; i < summary->lifetimes.count; i++)
        free(summary->lifetimes.items[i].periods.items);
    free(summary->lifetimes.items);
    *summary = (struct inspect_summary){ 0 };
}

const struct inspect_period *inspect_lifetime_render(const struct inspect_lifetime *lifetime,
                                                     uint32_t first_frame, uint32_t last_frame)
{
    for (size_t i = lifetime->periods.count;
         i-- > 0 && lifetime->periods.items[i].last_frame >= first_frame;)
        if (lifetime->periods.items[i].rendered_width &&
            lifetime->periods.items[i].first_frame <= last_frame)
            return &lifetime->periods.items[i];
    return NULL;
}

bool inspect_lifetime_as_of(const struct inspect_lifetime *lifetime, uint32_t frame,
                            struct inspect_period *period)
{
    for (size_t i = lifetime->periods.count; i-- > 0;)
        if (lifetime->periods.items[i].first_frame <= frame) {
            *period = lifetime->periods.items[i];
            period->last_frame = period->last_frame < frame ? period->last_frame : frame;
            return true;
        }
    return false;
}
