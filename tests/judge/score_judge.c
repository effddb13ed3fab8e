/*
 * score_judge SIDE FORMAT PICTURE...: plants each mistake in each picture, and counts what the
 * judge names. A picture is scaled down to SIDE, or with a SIDE of 0 its middle is cut out
 * unscaled. FORMAT is 0 to 2, as in a texture control word. Wrong names and false alarms are
 * listed. A mistake that changes no texel, such as another order of one colour, is not counted.
 */
#include "plant.h"
#include "support/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define CAUSES (JUDGE_TRANSPOSED - 1)

/* Each cause, and then the two that need a palette again, with one made for the picture. */
static struct tally {
    enum judge_cause cause;
    bool quantized;
    uint32_t planted, named, misnamed, twins, alarms;
} tallies[] = {
    [CAUSES] = { .cause = JUDGE_NIBBLES_SWAPPED, .quantized = true },
    { .cause = JUDGE_PALETTE_FORMAT, .quantized = true },
};

static double twin_seconds;

static uint32_t block_mean(const struct picture *whole, uint32_t left, uint32_t top, uint32_t step)
{
    uint32_t argb = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        uint32_t sum = 0;
        for (uint32_t i = 0; i < step * step; i++)
            sum += whole->argb[(top + i / step) * whole->width + left + i % step] >> shift & 255;
        argb |= (sum ? sum / (step * step) : 0) << shift;
    }
    return argb;
}

/* False if the picture is too small. */
static bool cut_square(struct picture *square, const struct picture *whole, uint32_t side)
{
    uint32_t shorter = whole->width < whole->height ? whole->width : whole->height;
    uint32_t step = side ? shorter / side : 1;
    if (!side)
        for (side = 16; 2 * side <= shorter && side < PLANT_MAX_SIDE;)
            side *= 2;
    if (shorter < side)
        return false;
    uint32_t left = (whole->width - side * step) / 2 & ~15U;
    uint32_t top = (whole->height - side * step) / 2 & ~15U;
    square->width = square->height = side;
    for (uint32_t i = 0; i < side * side; i++)
        square->argb[i] = block_mean(whole, left + i % side * step, top + i / side * step, step);
    return true;
}

static void try_cause(struct tally *tally, const char *path, const struct picture *picture,
                      enum texel_format format)
{
    static struct plant twin, mistaken;
    const char *name = judge_cause_name(tally->cause);
    twin.quantized = mistaken.quantized = tally->quantized;
    plant(&twin, picture, format, tally->cause, false);
    plant(&mistaken, picture, format, tally->cause, true);

    clock_t start = clock();
    enum judge_cause named = judge_bytes(&twin.texture).cause;
    twin_seconds += (double)(clock() - start) / CLOCKS_PER_SEC;
    tally->twins++;
    tally->alarms += named != JUDGE_NONE;
    if (named)
        printf("%s: the twin of %s was called %s\n", path, name, judge_cause_name(named));
    if (plants_look_alike(&twin, &mistaken))
        return;

    named = judge_bytes(&mistaken.texture).cause;
    tally->planted++;
    tally->named += named == tally->cause;
    tally->misnamed += named && named != tally->cause;
    if (named && named != tally->cause)
        printf("%s: %s was called %s\n", path, name, judge_cause_name(named));
}

static void print_tally(const char *name, const struct tally *tally)
{
    printf("%-16s %-9s %8u %7.1f%% %8u %8u %8u\n", name, tally->quantized ? "quantised" : "",
           tally->planted, tally->planted ? 100.0 * tally->named / tally->planted : 0,
           tally->misnamed, tally->twins, tally->alarms);
}

static void print_tallies(void)
{
    struct tally all = { 0 };
    printf("%-26s %8s %8s %8s %8s %8s\n", "cause", "planted", "named", "misnamed", "correct",
           "alarms");
    for (const struct tally *row = tallies; row < tallies + COUNT_OF(tallies); row++) {
        if (row == tallies + CAUSES)
            print_tally("the twelve", &all);
        print_tally(judge_cause_name(row->cause), row);
        all.planted += row->planted;
        all.named += row->named;
        all.misnamed += row->misnamed;
        all.twins += row->twins;
        all.alarms += row->alarms;
    }
    print_tally("all", &all);
    if (all.twins)
        printf("%.0f microseconds for a correct texture\n", 1e6 * twin_seconds / all.twins);
}

int main(int argc, char **argv)
{
    static uint32_t pixels[PLANT_MAX_SIDE * PLANT_MAX_SIDE];
    uint32_t side = argc > 3 ? strtoul(argv[1], NULL, 10) : 1;
    uint32_t format = argc > 3 ? strtoul(argv[2], NULL, 10) : 0;
    if (side & (side - 1) || side % 16 || side > PLANT_MAX_SIDE || format > TEXEL_ARGB4444) {
        fprintf(stderr, "usage: score_judge SIDE FORMAT PICTURE...\n");
        return 2;
    }
    for (uint32_t i = 0; i < CAUSES; i++)
        tallies[i].cause = i + 1;
    for (int i = 3; i < argc; i++) {
        struct picture whole, square = { .argb = pixels };
        struct failure failure;
        if (!picture_load(&whole, argv[i], &failure)) {
            fprintf(stderr, "%s\n", failure.message);
            continue;
        }
        bool cut = cut_square(&square, &whole, side);
        for (size_t k = 0; cut && k < COUNT_OF(tallies); k++)
            if (tallies[k].cause != JUDGE_STRIDE || square.width >= 64)
                try_cause(&tallies[k], argv[i], &square, format);
        picture_free(&whole);
    }
    print_tallies();
    return 0;
}
