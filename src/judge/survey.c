#include "judge/survey.h"

#include <math.h>

#define SPOT 4
#define MAX_SPOT_TRIES 1024U
#define WHOLE_SPOTS 64U
#define TILE 8U
#define MARGIN 2U /* above and to the left of a tile; to the right there is one more column */
#define MEMORY_LOG2 11U

/* A square of texels with a margin of neighbours. Those beyond the area repeat its edge. */
struct window {
    uint32_t left, top, side;
    uint32_t colors[(MARGIN + TILE) * (MARGIN + TILE + 1)];
    const uint32_t *corner; /* of the square */
    ptrdiff_t pitch;
    bool flat;
};

/* With `before` texels of margin above and to the left, and `after` on the right, up to `width`. */
static inline void read_window(struct window *window, const struct judge_reading *reading,
                               uint32_t before, uint32_t after, uint32_t width)
{
    uint32_t height = before + window->side, pitch = height + after, differing = 0;
    uint32_t columns[MARGIN + TILE + 1], rows[MARGIN + TILE];
    for (uint32_t i = 0; i < pitch; i++)
        columns[i] =
            window->left + i < before ? 0 : judge_min(window->left + i - before, width - 1);
    for (uint32_t i = 0; i < height; i++)
        rows[i] = window->top + i < before ? 0 : window->top + i - before;
    judge_colors(reading, columns, pitch, rows, height, window->colors);
    for (uint32_t i = 0; i < pitch * height; i++)
        differing |= window->colors[i] ^ window->colors[0];
    window->corner = &window->colors[before * pitch + before];
    window->pitch = (ptrdiff_t)pitch;
    window->flat = !differing;
}

static const uint8_t seam_kinds[4] = { JUDGE_AT_FOURS, JUDGE_AT_ODD, JUDGE_AT_TWOS, JUDGE_AT_ODD };

static void count_pairs(struct judge_seams *seams, const struct window *window)
{
    for (uint32_t i = 0; i < window->side; i++) {
        seams->pairs[0][seam_kinds[i % 4]] += window->left + i ? window->side : 0;
        seams->pairs[1][seam_kinds[i % 4]] += window->top + i ? window->side : 0;
    }
}

static void add_seams(struct judge_seams *seams, const struct window *window)
{
    count_pairs(seams, window);
    for (ptrdiff_t i = 0; !window->flat && i < SPOT; i++) {
        float across = 0, down = 0;
        for (ptrdiff_t k = 0; k < SPOT; k++) {
            const uint32_t *in_column = window->corner + k * window->pitch + i;
            const uint32_t *in_row = window->corner + i * window->pitch + k;
            across += judge_step(*in_column, in_column[-1]);
            down += judge_step(*in_row, in_row[-window->pitch]);
        }
        seams->steps[0][seam_kinds[i]] += across;
        seams->steps[1][seam_kinds[i]] += down;
    }
}

static float total(const float *kinds)
{
    return kinds[JUDGE_AT_ODD] + kinds[JUDGE_AT_TWOS] + kinds[JUDGE_AT_FOURS];
}

float judge_roughness(const struct judge_seams *seams)
{
    return total(seams->steps[0]) + total(seams->steps[1]);
}

/* The floor keeps a ratio of two nearly flat ones near 1. */
static float mean_step(const struct judge_seams *seams, uint32_t down, enum judge_seam kind)
{
    return seams->steps[down][kind] / fmaxf(seams->pairs[down][kind], 1) + 0.02F;
}

float judge_even_step(const struct judge_seams *seams)
{
    float even = 0, odd = 0;
    for (uint32_t down = 0; down < 2; down++) {
        even += mean_step(seams, down, JUDGE_AT_TWOS) + mean_step(seams, down, JUDGE_AT_FOURS);
        odd += mean_step(seams, down, JUDGE_AT_ODD);
    }
    return even / sqrtf(odd);
}

float judge_steepness(const struct judge_seams *seams)
{
    float most = 0;
    for (uint32_t down = 0; down < 2; down++)
        for (enum judge_seam kind = JUDGE_AT_TWOS; kind <= JUDGE_AT_FOURS; kind++)
            most = fmaxf(most, mean_step(seams, down, kind) / mean_step(seams, down, JUDGE_AT_ODD));
    return most;
}

float judge_unevenness(const struct judge_seams *seams)
{
    float sum = 0;
    for (uint32_t down = 0; down < 2; down++)
        for (enum judge_seam kind = 0; kind < JUDGE_SEAM_KINDS; kind++) {
            float expected =
                total(seams->steps[down]) * seams->pairs[down][kind] / total(seams->pairs[down]);
            float excess = seams->steps[down][kind] - expected;
            sum += excess * excess / (expected + 1);
        }
    return sum;
}

static void read_spot(struct window *window, const struct judge_reading *reading,
                      struct judge_spot spot)
{
    window->left = spot.x;
    window->top = spot.y;
    window->side = SPOT;
    read_window(window, reading, 1, 0, UINT32_MAX);
}

struct judge_seams judge_find_spots(struct judge_spots *spots, const struct judge_reading *reading,
                                    struct judge_area area)
{
    struct judge_seams seams = { 0 };
    uint32_t across = area.width / SPOT, squares = across * (area.height / SPOT);
    uint32_t tries = judge_min(squares, MAX_SPOT_TRIES);
    spots->count = 0;
    spots->whole = squares <= WHOLE_SPOTS;
    for (uint32_t i = 0; i < tries && spots->count < JUDGE_MAX_SPOTS; i++) {
        uint32_t pick = judge_pick_spread(i, tries, squares);
        struct judge_spot spot = { pick % across * SPOT, pick / across * SPOT };
        struct window window;
        read_spot(&window, reading, spot);
        if (window.flat && !spots->whole)
            continue;
        add_seams(&seams, &window);
        spots->items[spots->count++] = spot;
    }
    return seams;
}

struct judge_seams judge_glance(const struct judge_reading *reading,
                                const struct judge_spots *spots, uint32_t count)
{
    struct judge_seams seams = { 0 };
    for (uint32_t i = 0; i < count && i < spots->count; i++) {
        struct window window;
        read_spot(&window, reading, spots->items[i]);
        add_seams(&seams, &window);
    }
    return seams;
}

/*
 * A texel is coded as the first of these that is true of it, by how often that was so where the
 * neighbours were alike in the same way. A new colour also costs its distance from a guess.
 */
enum outcome {
    AS_WEST,
    AS_NORTH,
    AS_NORTH_EAST,
    AS_NORTH_WEST,
    NEW_COLOR,
    AS_TWO_BACK,   /* these two are the pattern coder's alone */
    AS_REMEMBERED, /* what followed the same neighbours the last time */
    OUTCOMES
};

struct odds {
    uint16_t counts[OUTCOMES], total;
};

struct coder {
    struct odds plain[16];
    struct odds patterns[16][4][2]; /* also by the place in 2x2, and by whether it remembers */
    struct memory {
        uint32_t neighbours, color;
    } memory[1U << MEMORY_LOG2];
    float far_steps[2];
};

static float code_outcome(struct odds *odds, enum outcome outcome)
{
    return judge_log2(2 * odds->total++ + 5) - judge_log2(2 * odds->counts[outcome]++ + 1);
}

/* The plane through three neighbours, held between the two nearest, as in JPEG-LS. */
static uint32_t median_guess(uint32_t west, uint32_t north, uint32_t north_west)
{
    uint32_t guess = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        uint32_t a = west >> shift & 255, b = north >> shift & 255, c = north_west >> shift & 255;
        uint32_t low = judge_min(a, b), high = a + b - low;
        guess |= (a + b - judge_min(high, c < low ? low : c)) << shift;
    }
    return guess;
}

/* The channels of a new colour mostly move together, so they cost less than three steps. */
static float code_new_color(float step)
{
    return 2 + 1.5F * step;
}

static void code_texel(struct judge_study *study, struct coder *coder, const struct window *window,
                       uint32_t x, uint32_t y)
{
    const uint32_t *here = window->corner + y * window->pitch + x, *above = here - window->pitch;
    uint32_t color = *here, west = here[-1], north = *above, north_west = above[-1];
    uint32_t north_east = above[1], far_west = here[-2], far_north = above[-window->pitch];
    float steps[2] = { judge_step(color, west), judge_step(color, north) };
    study->seams.steps[0][seam_kinds[x % 4]] += steps[0];
    study->seams.steps[1][seam_kinds[y % 4]] += steps[1];

    uint32_t opposite = window->corner[(y ^ TILE / 2) * window->pitch + (x ^ TILE / 2)];
    if (y < TILE / 2)
        study->distant_roughness += 4 * judge_step(color, opposite);

    /* At the edge of the area, the margin would give the texel away. */
    if (!window->left && !x) {
        west = far_west = north;
        steps[0] = steps[1];
    }
    if (!window->top && !y) {
        north = north_west = north_east = far_north = west;
        steps[1] = steps[0];
    }

    uint32_t context = (west == north) | (west == north_west) << 1 | (north == north_west) << 2 |
                       (north == north_east) << 3;
    uint32_t neighbours = judge_scramble(west + 0x9E3779B1U * north + 0x85EBCA77U * north_west +
                                         0xC2B2AE3DU * north_east);
    struct memory *memory = &coder->memory[neighbours >> (32 - MEMORY_LOG2)];
    bool remembers = memory->neighbours == neighbours;
    bool foretold = remembers && memory->color == color;
    *memory = (struct memory){ neighbours, color };

    enum outcome plain = color == west         ? AS_WEST
                         : color == north      ? AS_NORTH
                         : color == north_east ? AS_NORTH_EAST
                         : color == north_west ? AS_NORTH_WEST
                                               : NEW_COLOR;
    enum outcome pattern = foretold ? AS_REMEMBERED
                           : plain == NEW_COLOR && (color == far_west || color == far_north)
                               ? AS_TWO_BACK
                               : plain;
    float far_steps[2] = { judge_step(color, far_west), judge_step(color, far_north) };
    float bits = code_outcome(&coder->plain[context], plain);
    study->pattern_bits +=
        code_outcome(&coder->patterns[context][y % 2 * 2 + x % 2][remembers], pattern);
    if (plain == NEW_COLOR) {
        float step = judge_least(judge_least(steps[0], steps[1]),
                                 judge_step(color, median_guess(west, north, north_west)));
        bits += code_new_color(step);
        if (pattern == NEW_COLOR)
            study->pattern_bits +=
                code_new_color(judge_least(step, 0.5F + judge_least(far_steps[0], far_steps[1])));
    }
    study->tile_bits[study->tiles] += bits;
    study->new_roughness += foretold ? 0 : steps[0] + steps[1];
    coder->far_steps[0] += far_steps[0];
    coder->far_steps[1] += far_steps[1];
}

void judge_study(struct judge_study *study, const struct judge_reading *reading,
                 struct judge_area area)
{
    struct coder coder = { 0 };
    struct judge_variety variety = { 0 };
    uint32_t across = area.width / TILE, all = across * (area.height / TILE);
    uint32_t count = judge_min(all, JUDGE_STUDY_TILES);
    *study = (struct judge_study){ .share = (float)count / all, .reach = INFINITY };
    for (; study->tiles < count; study->tiles++) {
        uint32_t pick = judge_pick(study->tiles, count, all);
        struct window window = { .left = pick % across * TILE,
                                 .top = pick / across * TILE,
                                 .side = TILE };
        read_window(&window, reading, MARGIN, 1, area.width);
        count_pairs(&study->seams, &window);
        if (window.flat)
            continue;
        uint32_t hash = 0;
        for (uint32_t y = 0; y < TILE; y++)
            for (uint32_t x = 0; x < TILE; x++) {
                code_texel(study, &coder, &window, x, y);
                hash = (hash << 5 | hash >> 27) * 0x9E3779B1U + window.corner[y * window.pitch + x];
            }
        study->different_tiles += judge_note(&variety, hash);
        study->bits += study->tile_bits[study->tiles];
        study->busy_tiles++;
    }
    const struct judge_seams *seams = &study->seams;
    study->distant_roughness *=
        (total(seams->pairs[0]) + total(seams->pairs[1])) / (2 * TILE * TILE * count);
    float floor = 0.05F * TILE * TILE * study->busy_tiles + 1;
    for (uint32_t down = 0; down < 2; down++)
        study->reach = fminf(study->reach, (coder.far_steps[down] + floor) /
                                               (total(study->seams.steps[down]) + floor));
}

float judge_sampling_error(const struct judge_study *a, const struct judge_study *b)
{
    uint32_t count = judge_min(a->tiles, b->tiles);
    float sum = 0, squares = 0;
    for (uint32_t i = 0; i < count; i++) {
        float difference = a->tile_bits[i] - b->tile_bits[i];
        sum += difference;
        squares += difference * difference;
    }
    return sqrtf(fmaxf(squares - sum * sum / count, 0) * (1 - fminf(a->share, b->share)));
}
