/*
 * score_judge SIDE FORMAT PICTURE...: plants each mistake in each picture, and counts what the
 * judge names. A picture is scaled down to SIDE, or with a SIDE of 0 its middle is cut out
 * unscaled. FORMAT is 0 to 2, as in a texture control word. Wrong names and false alarms are
 * listed.
 */
#include "plant.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

struct tally {
    uint32_t planted, named, misnamed, twins, alarms;
};

static struct tally tallies[JUDGE_TRANSPOSED];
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

static void try_cause(const char *path, const struct picture *picture, enum texel_format format,
                      enum judge_cause cause)
{
    static struct plant planted;
    struct tally *tally = &tallies[cause];
    for (uint32_t mistaken = 0; mistaken < 2; mistaken++) {
        plant(&planted, picture, format, cause, mistaken);
        clock_t start = clock();
        enum judge_cause named = judge_bytes(&planted.texture).cause;
        twin_seconds += mistaken ? 0 : (double)(clock() - start) / CLOCKS_PER_SEC;
        tally->planted += mistaken;
        tally->named += mistaken && named == cause;
        tally->misnamed += mistaken && named && named != cause;
        tally->twins += !mistaken;
        tally->alarms += !mistaken && named;
        if (named && (!mistaken || named != cause))
            printf("%s: %s%s was called %s\n", path, mistaken ? "" : "the twin of ",
                   judge_cause_name(cause), judge_cause_name(named));
    }
}

static void print_tallies(void)
{
    struct tally all = { 0 };
    printf("%-18s %8s %8s %8s %8s\n", "cause", "planted", "named", "misnamed", "alarms");
    for (enum judge_cause cause = 1; cause <= JUDGE_TRANSPOSED; cause++) {
        struct tally row = cause < JUDGE_TRANSPOSED ? tallies[cause] : all;
        printf("%-18s %8u %7.1f%% %8u %8u\n",
               cause < JUDGE_TRANSPOSED ? judge_cause_name(cause) : "all", row.planted,
               100.0 * row.named / row.planted, row.misnamed, row.alarms);
        all = (struct tally){ all.planted + row.planted, all.named + row.named,
                              all.misnamed + row.misnamed, all.twins + row.twins,
                              all.alarms + row.alarms };
    }
    printf("%.0f microseconds for a correct texture\n", 2e6 * twin_seconds / all.twins);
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
    for (int i = 3; i < argc; i++) {
        struct picture whole, square = { .argb = pixels };
        struct failure failure;
        if (!picture_load(&whole, argv[i], &failure)) {
            fprintf(stderr, "%s\n", failure.message);
            continue;
        }
        bool cut = cut_square(&square, &whole, side);
        for (enum judge_cause cause = 1; cut && cause < JUDGE_TRANSPOSED; cause++)
            if (cause != JUDGE_STRIDE || square.width >= 64)
                try_cause(argv[i], &square, format, cause);
        picture_free(&whole);
    }
    print_tallies();
    return 0;
}
