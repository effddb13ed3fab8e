/*
 * Rows of the wrong length. Texels that lie one true pitch apart in memory are neighbours, and so
 * are more alike than those a little nearer or farther: the difference has a dip there.
 */
#include "judge/measure.h"

#include <math.h>

#define GLANCE_PAIRS 64U
#define STUDY_PAIRS 1024U
#define FINALISTS 4U
#define LONGEST_ROW 1024U
#define HAS_DIP 0.9F
#define FLOOR 0.25F

struct rows {
    struct judge_reading reading;
    uint32_t pitch, count; /* as it is drawn; the texels that hold data */
};

static float step_between(const struct rows *rows, uint32_t a, uint32_t b)
{
    return sqrtf(judge_distance(judge_decode(&rows->reading, a), judge_decode(&rows->reading, b)));
}

/* The mean difference between texels this far apart. */
static float step_at(const struct rows *rows, uint32_t lag, uint32_t pairs)
{
    float sum = 0;
    for (uint32_t i = 0; i < pairs; i++) {
        uint32_t at = judge_pick(i, pairs, rows->count - rows->count / 4);
        sum += step_between(rows, at, judge_min(at + lag, rows->count - 1));
    }
    return sum / pairs + FLOOR;
}

/* The difference at a pitch, over that on the smoother side of it. */
static float dip_at(const struct rows *rows, uint32_t pitch, uint32_t pairs)
{
    uint32_t near = pitch / 32 + 3, far = pitch / 12 + 5;
    float before = step_at(rows, pitch - near, pairs) + step_at(rows, pitch - far, pairs);
    float after = step_at(rows, pitch + near, pairs) + step_at(rows, pitch + far, pairs);
    return 2 * step_at(rows, pitch, pairs) / fminf(before, after);
}

/* The same for one column of each `period`, or for `columns` of them from there on. */
static float step_in_columns(const struct rows *rows, uint32_t lag, uint32_t period, uint32_t first,
                             uint32_t columns)
{
    uint32_t total = ((rows->count - lag) / period - 1) * columns;
    uint32_t pairs = judge_min(total, STUDY_PAIRS);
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
    return seam < 1.4F * inside / 8 || seam < 0.6F * ends * step_at(rows, rows->pitch, STUDY_PAIRS);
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
           step_in_columns(rows, 1, pitch, pitch - 1, 1) >
               1.3F * step_in_columns(rows, 1, pitch, 0, pitch - 1);
}

/* A few colours or lines can fall into place at another pitch by chance. */
static bool is_varied(const struct rows *rows)
{
    struct judge_variety variety = { 0 };
    for (uint32_t i = 0; i < STUDY_PAIRS; i++) {
        uint32_t at = judge_pick(i, STUDY_PAIRS, rows->count - rows->pitch - 4), hash = 0;
        for (uint32_t j = 0; j < 8; j++)
            hash = hash * 31 + texel_read(&rows->reading.image, at + j % 4 + j / 4 * rows->pitch);
        judge_note(&variety, hash);
    }
    return variety.count >= 40;
}

/* A pattern that repeats along its rows lines up at many pitches. */
static bool repeats_within(const struct rows *rows, uint32_t pitch)
{
    float most = 0, at_pitch = step_at(rows, pitch, STUDY_PAIRS);
    for (uint32_t lag = 1; lag < pitch - pitch / 4; lag++) {
        float step = step_at(rows, lag, 2 * GLANCE_PAIRS);
        if (step < 0.7F * most && step < 1.3F * at_pitch)
            return true;
        most = fmaxf(most, step);
    }
    return false;
}

/* A pitch within a few texels of a whole number of rows would only straighten slanting stripes. */
static bool only_shears(uint32_t pitch, uint32_t own)
{
    uint32_t past = pitch % own;
    return pitch == own || (past && judge_min(past, own - past) <= 3 && pitch + 3 >= own);
}

static uint32_t likeliest_pitch(const struct rows *rows)
{
    struct {
        uint32_t pitch;
        float step;
    } best[FINALISTS + 1] = { 0 };
    uint32_t count = 0, longest = judge_min(LONGEST_ROW, rows->count / 8);
    for (uint32_t pitch = 16; pitch <= longest; pitch += 4) {
        if (only_shears(pitch, rows->pitch))
            continue;
        float step = step_at(rows, pitch, GLANCE_PAIRS);
        uint32_t place = count;
        for (; place > 0 && best[place - 1].step > step; place--)
            best[place] = best[place - 1];
        best[place].pitch = pitch;
        best[place].step = step;
        count += count < FINALISTS;
    }

    /* The usual mistakes are tried in any case, since a glance may miss a sparse picture. */
    uint32_t found = 0;
    float least = INFINITY;
    for (uint32_t pitch = 16; pitch <= longest; pitch++) {
        bool tried = pitch % 32 == 0 && (pitch <= 2 * rows->pitch || !(pitch & (pitch - 1)));
        for (uint32_t i = 0; i < count; i++)
            tried |= pitch + 2 >= best[i].pitch && pitch <= best[i].pitch + 2;
        if (!tried || only_shears(pitch, rows->pitch))
            continue;
        float step = step_at(rows, pitch, STUDY_PAIRS / 2) * (pitch % 32 ? 1.2F : 1);
        if (step < least && dip_at(rows, pitch, STUDY_PAIRS / 4) < 0.92F) {
            least = step;
            found = pitch;
        }
    }
    return found;
}

/* With a dip of its own, the texture can only be two or four true rows wide. */
static uint32_t find_pitch(const struct rows *rows)
{
    float own_dip = dip_at(rows, rows->pitch, STUDY_PAIRS / 2);
    uint32_t pitch = own_dip > HAS_DIP ? likeliest_pitch(rows) : 0;
    if (pitch && rows->pitch % pitch)
        return rows_run_on(rows, pitch) ? pitch : 0;
    for (uint32_t part = 4; part >= 2 && own_dip < 1; part /= 2) {
        pitch = rows->pitch / part;
        if (rows->pitch % part == 0 && pitch >= 16 &&
            dip_at(rows, pitch, STUDY_PAIRS / 2) < own_dip && holds_several_rows(rows, pitch))
            return pitch;
    }
    return 0;
}

/* Twiddled texels also line up at many pitches, though no better than in their own order. */
static bool is_smoother_twiddled(const struct judge_texture *texture, const struct rows *rows,
                                 uint32_t pitch)
{
    struct judge_reading pitched = rows->reading;
    struct judge_candidates twiddled = { 0 };
    pitched.image.layout.pitch = pitch;
    judge_add_orders(&twiddled, texture, &rows->reading);
    return twiddled.count &&
           judge_roughness(&twiddled.items[0].reading, judge_area_of(texture)) <
               1.15F * judge_roughness(&pitched, (struct judge_area){ pitch, rows->count / pitch });
}

bool judge_pitch(const struct judge_texture *texture, struct judge_verdict *verdict)
{
    const struct texel_layout *layout = &texture->image.layout;
    struct rows rows = { { .image = texture->image },
                         layout->pitch,
                         layout->pitch * judge_area_of(texture).height };
    if (!layout->linear || layout->vq || rows.count < 1024 ||
        step_at(&rows, rows.pitch, STUDY_PAIRS / 2) < 1.1F * step_at(&rows, 1, STUDY_PAIRS / 2))
        return false;
    uint32_t pitch = find_pitch(&rows);
    /* A lattice lines up again some rows down and a little across. No image is that much wider. */
    if (!pitch || pitch > (pitch % 32 ? 2 : 4) * rows.pitch)
        return false;

    /* There are many more pitches that only a loader could use, and so more to win by chance. */
    float limit = (pitch % 32 ? 0.68F : 0.92F) - 3 / sqrtf(rows.count);
    if (step_at(&rows, pitch, STUDY_PAIRS) > limit * step_at(&rows, rows.pitch, STUDY_PAIRS) ||
        dip_at(&rows, pitch, STUDY_PAIRS) > limit || !is_varied(&rows) ||
        repeats_within(&rows, pitch) || is_smoother_twiddled(texture, &rows, pitch))
        return false;
    *verdict = judge_with_pitch(texture, &rows.reading, pitch);
    return true;
}
