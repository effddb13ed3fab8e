/* What the parts of the judge share: sampling, and the readings that they try. */
#ifndef JUDGE_MEASURE_H
#define JUDGE_MEASURE_H

#include "judge/judge.h"

#include <stdlib.h>

/* Summed over the four channels. */
static inline uint32_t judge_distance(uint32_t a, uint32_t b)
{
    /* Each channel has 16 bits of one word, and a ninth bit to borrow from. */
    const uint64_t ones = 0x0001000100010001;
    uint64_t rises = ((uint64_t)(a & 0xFF00FF00) << 24 | (a & 0x00FF00FF)) + 256 * ones -
                     ((uint64_t)(b & 0xFF00FF00) << 24 | (b & 0x00FF00FF));
    uint64_t falls = ~rises >> 8 & ones;
    return (uint32_t)((((rises ^ 255 * falls) & 255 * ones) + falls) * ones >> 48);
}

static inline uint32_t judge_scramble(uint32_t value)
{
    value = (value + 1) * 0x9E3779B1U;
    value = (value ^ value >> 15) * 0x85EBCA77U;
    return value ^ value >> 13;
}

/* The `index`th of `count` picks below `total`: one from each equal part, so none is left out. */
static inline uint32_t judge_pick(uint32_t index, uint32_t count, uint32_t total)
{
    return (uint32_t)(((uint64_t)index * total + judge_scramble(index) % total) / count);
}

static inline uint32_t judge_min(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static inline float judge_least(float a, float b)
{
    return a < b ? a : b;
}

/* The same picks by a prime's steps, so that the first few are spread over the whole too. */
static inline uint32_t judge_pick_spread(uint32_t index, uint32_t count, uint32_t total)
{
    return judge_pick(index * 7919 % count, count, total);
}

/* Within 0.01: the float's exponent, and a parabola through its fraction. */
static inline float judge_log2(uint32_t value)
{
    union {
        float number;
        uint32_t bits;
    } word = { (float)(int32_t)value };
    float fraction = (float)(int32_t)(word.bits & 0x7FFFFF) * 0x1p-23F;
    return (float)((int32_t)(word.bits >> 23) - 127) + fraction * (1.3466F - 0.3466F * fraction);
}

/* About the bits that tell two colours apart. A few hard edges do not outweigh all else. */
static inline float judge_step(uint32_t a, uint32_t b)
{
    return judge_log2(judge_distance(a, b) + 8) - 3;
}

/* Counts different values, a little short once there are thousands. Zeroed, it is empty. */
struct judge_variety {
    uint64_t seen[256];
    uint32_t count;
};

/* True if the value is new. */
static inline bool judge_note(struct judge_variety *variety, uint32_t value)
{
    uint32_t hash = judge_scramble(value);
    uint64_t *word = &variety->seen[hash / 64 % 256], bit = 1ULL << hash % 64;
    bool fresh = !(*word & bit);
    variety->count += fresh;
    *word |= bit;
    return fresh;
}

/* The texels of the largest level that hold data: a linear texture may lack columns and rows. */
struct judge_area {
    uint32_t width, height;
};

struct judge_area judge_area_of(const struct judge_texture *texture);

/* Whether the texture's bytes are enough for a layout. */
bool judge_fills(const struct judge_texture *texture, const struct texel_layout *layout);

#define JUDGE_MAX_CANDIDATES 64U

/* Readings that are one mistake away from a given one. */
struct judge_candidates {
    uint32_t count;
    struct judge_verdict items[JUDGE_MAX_CANDIDATES];
};

/* Each appends. The same colours in other places; the same places in other colours. */
void judge_add_orders(struct judge_candidates *candidates, const struct judge_texture *texture,
                      const struct judge_reading *from);
void judge_add_formats(struct judge_candidates *candidates, const struct judge_reading *from);
struct judge_reading *judge_add(struct judge_candidates *candidates, enum judge_cause cause,
                                const struct judge_reading *from, uint32_t undo);

/* A linear reading with another pitch, and as many rows as the same bytes make. */
struct judge_verdict judge_with_pitch(const struct judge_texture *texture,
                                      const struct judge_reading *from, uint32_t pitch);

/* Whether it is a chain whose levels are one picture, and so lie where they should. */
bool judge_levels_agree(const struct judge_reading *reading);

/*
 * A chain with its largest level first and a lone level begin alike. This tells them apart, and is
 * false if the picture is too empty to be sure.
 */
bool judge_settle_mip_order(struct judge_verdict *verdict);

/* One that a header or the stride register can give. Any other takes a loader's mistake. */
static inline bool judge_is_usual_pitch(uint32_t pitch)
{
    return pitch % 32 == 0 || pitch == 16;
}

/* Appends the other length that a linear texture's rows may well have, if there is one. */
void judge_add_pitch(struct judge_candidates *candidates, const struct judge_texture *texture);

/* False for a small texture or a table of numbers, which the next three must not be given. */
bool judge_can_tell(const struct judge_texture *texture);

/* Each is true, with the verdict set, if it finds its kind of mistake. */
bool judge_levels(const struct judge_texture *texture, struct judge_verdict *verdict);
bool judge_order(const struct judge_texture *texture, struct judge_verdict *verdict);
bool judge_format(const struct judge_texture *texture, struct judge_verdict *verdict);

#endif
