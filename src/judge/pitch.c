/*
 * Rows of the wrong length. Texels that lie one true pitch apart in memory are neighbours, and so
 * are more alike than those a little nearer or farther: the difference has a dip there.
 */
#include "judge/measure.h"

#include <math.h>

#define GLANCE_EDGES 48U
#define MAX_EDGES 384U
#define MAX_TRIES 4096U
#define FINALISTS 4U
#define SHORTEST_ROW 16U
#define LONGEST_ROW 1024U
#define FLOOR 0.1F

struct rows {
    struct judge_reading reading;
    uint32_t pitch, count; /* as it is drawn; the texels that hold data */

    /* Texels that differ from the next one, since blank parts line up at any pitch. */
    uint32_t edge_count;
    struct edge {
        uint32_t at, color;
    } edges[MAX_EDGES];
};

static uint32_t color_at(const struct rows *rows, uint32_t number)
{
    return judge_decode(&rows->reading, number);
}

static void find_edges(struct rows *rows)
{
    uint32_t tries = judge_min(MAX_TRIES, rows->count - 1);
    for (uint32_t i = 0; i < tries && rows->edge_count < MAX_EDGES; i++) {
        uint32_t at = judge_pick_spread(i, tries, rows->count - 1);
        uint32_t colors[2] = { color_at(rows, at), color_at(rows, at + 1) };
        if (colors[0] != colors[1])
            rows->edges[rows->edge_count++] = (struct edge){ at + i % 2, colors[i % 2] };
    }
}

static uint32_t partner(const struct rows *rows, uint32_t number, uint32_t lag)
{
    return number + lag < rows->count ? number + lag : number - lag;
}

/* The mean step from the first `edges` to the texels this far from them. */
static float step_at(const struct rows *rows, uint32_t lag, uint32_t edges)
{
    float sum = 0;
    edges = judge_min(edges, rows->edge_count);
    for (const struct edge *edge = rows->edges; edge < rows->edges + edges; edge++)
        sum += judge_step(edge->color, color_at(rows, partner(rows, edge->at, lag)));
    return sum / edges + FLOOR;
}

/* The step at a pitch, over that on the smoother side of it. */
static float dip_at(const struct rows *rows, uint32_t pitch)
{
    uint32_t near = pitch / 32 + 3, far = pitch / 12 + 5;
    float before = step_at(rows, pitch - near, MAX_EDGES) + step_at(rows, pitch - far, MAX_EDGES);
    float after = step_at(rows, pitch + near, MAX_EDGES) + step_at(rows, pitch + far, MAX_EDGES);
    return 2 * step_at(rows, pitch, MAX_EDGES) / fminf(before, after);
}

static float step_between(const struct rows *rows, uint32_t a, uint32_t b)
{
    return judge_step(color_at(rows, a), color_at(rows, b));
}

/* The mean step at a lag, for `columns` of each `period` from `first` on. */
static float step_in_columns(const struct rows *rows, uint32_t lag, uint32_t period, uint32_t first,
                             uint32_t columns)
{
    uint32_t total = ((rows->count - lag) / period - 1) * columns;
    uint32_t pairs = judge_min(total, 1024);
    float sum = 0;
    for (uint32_t i = 0; i < pairs; i++) {
        uint32_t pick = judge_pick(i, pairs, total);
        uint32_t at = pick / columns * period + first + pick % columns;
        sum += step_between(rows, at, at + lag);
    }
    return sum / pairs + FLOOR;
}

/*
 * Another pitch also smooths scan lines and lattices, but their rows do not run on into each other:
 * there is a seam where a drawn row ends, even if no row of that pitch would end there.
 */
static bool rows_run_on(const struct rows *rows, uint32_t pitch)
{
    float seam = 0, inside = 0;
    uint32_t ends = 0;
    for (uint32_t end = rows->pitch; end + 8 < rows->count; end += rows->pitch) {
        if (end % pitch == 0)
            continue;
        seam += step_between(rows, end - 1, end) + FLOOR;
        for (uint32_t i = 1; i <= 4; i++)
            inside += step_between(rows, end - i - 1, end - i) +
                      step_between(rows, end + i - 1, end + i) + 2 * FLOOR;
        ends++;
    }
    return !ends || seam < 1.4F * inside / 8 ||
           seam < 0.8F * ends * step_at(rows, rows->pitch, MAX_EDGES);
}

static int slope_at(const struct rows *rows, uint32_t number)
{
    uint32_t here = judge_distance(color_at(rows, number), 0),
             next = judge_distance(color_at(rows, number + 1), 0);
    return (next > here) - (next < here);
}

/* From -1 to 1: whether texels this far apart get lighter and darker together. */
static float slopes_agree(const struct rows *rows, uint32_t lag)
{
    int sum = 0, count = 4;
    for (const struct edge *edge = rows->edges; edge < rows->edges + rows->edge_count; edge++) {
        int both = slope_at(rows, edge->at) * slope_at(rows, partner(rows, edge->at, lag));
        sum += both;
        count += both != 0;
    }
    return (float)sum / (float)count;
}

/* Scan lines that are only darker still have the shapes of the rows beside them. */
static bool has_dim_lines(const struct rows *rows, uint32_t pitch)
{
    return slopes_agree(rows, rows->pitch) > fmaxf(0.2F, slopes_agree(rows, pitch) - 0.05F);
}

/* Scan lines that are blank look just like a picture that is drawn with half of its row. */
static bool has_blank_lines(const struct rows *rows)
{
    uint32_t in_odd_rows = 0;
    for (uint32_t i = 0; i < rows->edge_count; i++)
        in_odd_rows += rows->edges[i].at / rows->pitch % 2;
    return 10 * judge_min(in_odd_rows, rows->edge_count - in_odd_rows) <= rows->edge_count;
}

/* The step from where a row of this pitch ends to the next, over the step inside a row. */
static float seam_between_rows(const struct rows *rows, uint32_t pitch)
{
    return step_in_columns(rows, 1, pitch, pitch - 1, 1) /
           step_in_columns(rows, 1, pitch, 0, pitch - 1);
}

/*
 * Half the pitch also pairs like frames of a sprite sheet, but not the last with the next first;
 * and it straightens some stripes, but those have no seam where one true row meets the next.
 */
static bool holds_several_rows(const struct rows *rows, uint32_t pitch)
{
    uint32_t last = rows->pitch - pitch;
    return step_in_columns(rows, pitch, rows->pitch, last, pitch) <
               0.95F * step_in_columns(rows, rows->pitch, rows->pitch, last, pitch) &&
           seam_between_rows(rows, pitch) > 1.3F;
}

/* A pattern that repeats along its rows lines up at many pitches. */
static bool repeats_within(const struct rows *rows, uint32_t pitch)
{
    float most = 0, at_pitch = step_at(rows, pitch, MAX_EDGES);
    for (uint32_t lag = 1; lag < pitch - pitch / 4; lag++) {
        float step = step_at(rows, lag, 2 * GLANCE_EDGES);
        if (step < 0.7F * most && step < 1.3F * at_pitch)
            return true;
        most = fmaxf(most, step);
    }
    return false;
}

/* A tile that is laid twice in a row lines up at its own width, but only within that row. */
static bool repeats_once(const struct rows *rows, uint32_t pitch)
{
    uint32_t own = rows->pitch;
    return pitch < own && own % pitch &&
           step_in_columns(rows, pitch, own, own - pitch, pitch) >
               3 * step_in_columns(rows, pitch, own, 0, own - pitch);
}

/* A pitch that is nearly a multiple or a part of the drawn one would only straighten a slant. */
static bool only_shears(uint32_t pitch, uint32_t own)
{
    uint32_t unit = pitch + 3 >= own ? own : 2 * pitch + 6 >= own ? own / 2 : own / 4;
    uint32_t past = pitch % unit;
    return pitch == own || (past && judge_min(past, unit - past) <= 3 && pitch + 3 >= unit);
}

struct finalists {
    uint32_t count;
    struct {
        uint32_t pitch;
        float step;
    } best[FINALISTS + 1];
};

/* A lattice lines up again some rows down and a little across. No image is that much wider. */
static struct finalists glance_at_pitches(const struct rows *rows, uint32_t longest)
{
    struct finalists finalists = { 0 };
    for (uint32_t pitch = SHORTEST_ROW; pitch <= longest && pitch < 2 * rows->pitch; pitch += 4) {
        if (only_shears(pitch, rows->pitch))
            continue;
        float step = step_at(rows, pitch, GLANCE_EDGES);
        uint32_t place = finalists.count;
        for (; place > 0 && finalists.best[place - 1].step > step; place--)
            finalists.best[place] = finalists.best[place - 1];
        finalists.best[place].pitch = pitch;
        finalists.best[place].step = step;
        finalists.count += finalists.count < FINALISTS;
    }
    return finalists;
}

/* 0 if none is smoother than the drawn one. With a dip of its own, that is at most a multiple out.
 */
static uint32_t likeliest_pitch(const struct rows *rows)
{
    uint32_t longest = judge_min(judge_min(LONGEST_ROW, 4 * rows->pitch), rows->count / 16);
    bool own_dip = dip_at(rows, rows->pitch) < 0.9F;
    struct finalists finalists =
        own_dip ? (struct finalists){ 0 } : glance_at_pitches(rows, longest);
    uint32_t found = 0;
    float least = 0.97F * step_at(rows, rows->pitch, MAX_EDGES);
    for (uint32_t pitch = SHORTEST_ROW; pitch <= longest; pitch++) {
        bool multiple = pitch == 2 * rows->pitch || pitch == 4 * rows->pitch ||
                        2 * pitch == rows->pitch || 4 * pitch == rows->pitch;
        bool tried =
            multiple || (!own_dip && judge_is_usual_pitch(pitch) && pitch < 2 * rows->pitch);
        for (uint32_t i = 0; i < finalists.count; i++)
            tried |= pitch + 2 >= finalists.best[i].pitch && pitch <= finalists.best[i].pitch + 2;
        if (!tried || only_shears(pitch, rows->pitch))
            continue;
        float step = step_at(rows, pitch, MAX_EDGES) * (judge_is_usual_pitch(pitch) ? 1 : 1.2F);
        if (step < least && (rows->pitch % pitch || holds_several_rows(rows, pitch))) {
            least = 0.97F * step;
            found = pitch;
        }
    }
    return found;
}

/* A lattice lines up again and again, while a picture changes on the way down. */
static bool is_lattice(const struct rows *rows, uint32_t pitch)
{
    return step_at(rows, 4 * pitch, MAX_EDGES) < 1.1F * step_at(rows, pitch, MAX_EDGES);
}

/*
 * There are many more pitches that only a loader could use, and so more to win by chance. Their
 * rows have to end where they should, with a seam or a blank margin.
 */
static bool stands_out(const struct rows *rows, uint32_t pitch)
{
    float seam = seam_between_rows(rows, pitch);
    return rows->count >= 1024 && (seam > 1.3F || seam < 0.6F) && dip_at(rows, pitch) < 0.75F &&
           step_at(rows, pitch, MAX_EDGES) < 0.75F * step_at(rows, rows->pitch, MAX_EDGES);
}

/* Whether no correct pattern would line up at this pitch too. */
static bool is_believable(const struct rows *rows, uint32_t pitch)
{
    bool usual = judge_is_usual_pitch(pitch);
    if (!rows_run_on(rows, pitch) || has_blank_lines(rows) || repeats_once(rows, pitch) ||
        (!usual && !stands_out(rows, pitch)) ||
        ((!usual || pitch > 2 * rows->pitch) && is_lattice(rows, pitch)))
        return false;
    return pitch % rows->pitch ? !repeats_within(rows, pitch) : !has_dim_lines(rows, pitch);
}

void judge_add_pitch(struct judge_candidates *candidates, const struct judge_texture *texture)
{
    const struct texel_layout *layout = &texture->image.layout;
    if (!layout->linear || layout->vq)
        return;
    struct rows rows = { .reading = { .image = texture->image },
                         .pitch = layout->pitch,
                         .count = layout->pitch * judge_area_of(texture).height };
    find_edges(&rows);
    uint32_t pitch = rows.edge_count ? likeliest_pitch(&rows) : 0;
    if (pitch && is_believable(&rows, pitch))
        candidates->items[candidates->count++] = judge_with_pitch(texture, &rows.reading, pitch);
}
