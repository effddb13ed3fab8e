#include "support/compare.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPAQUE 0xFF000000U
#define MAGENTA 0xFFFF00FFU
#define REDDEST 64U

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

uint32_t compare_pixels(uint32_t a, uint32_t b)
{
    uint32_t largest = 0;
    for (uint32_t shift = 0; a != b && shift < 32; shift += 8)
        largest = larger(largest, abs((int32_t)(a >> shift & 255) - (int32_t)(b >> shift & 255)));
    return largest;
}

static void count_pixel(struct comparison *comparison, uint32_t x, uint32_t y)
{
    if (comparison->pixels++ == 0) {
        comparison->left = x;
        comparison->top = y;
    }
    comparison->left = x < comparison->left ? x : comparison->left;
    comparison->right = larger(comparison->right, x);
    comparison->bottom = y;
}

struct comparison compare_pictures(const struct picture *expected, const struct picture *actual,
                                   uint32_t tolerance)
{
    struct comparison comparison = {
        .expected_width = expected->width,
        .expected_height = expected->height,
        .width = actual->width,
        .height = actual->height,
        .tolerance = tolerance,
    };
    if (!compare_sizes_agree(&comparison))
        return comparison;
    for (uint32_t y = 0; y < actual->height; y++) {
        for (uint32_t x = 0; x < actual->width; x++) {
            size_t at = (size_t)y * actual->width + x;
            uint32_t distance = compare_pixels(expected->argb[at], actual->argb[at]);
            if (distance > tolerance)
                count_pixel(&comparison, x, y);
            if (distance > comparison.largest) {
                comparison.largest = distance;
                comparison.worst_x = x;
                comparison.worst_y = y;
                comparison.worst_expected = expected->argb[at];
                comparison.worst_actual = actual->argb[at];
            }
        }
    }
    return comparison;
}

bool compare_sizes_agree(const struct comparison *comparison)
{
    return comparison->width == comparison->expected_width &&
           comparison->height == comparison->expected_height;
}

bool compare_matches(const struct comparison *comparison)
{
    return compare_sizes_agree(comparison) && comparison->pixels == 0;
}

/* As CSS writes it: alpha comes last, and only when it matters. */
static void spell_color(char text[10], uint32_t argb)
{
    if (argb >= OPAQUE)
        snprintf(text, 10, "#%06x", argb & ~OPAQUE);
    else
        snprintf(text, 10, "#%08x", argb << 8 | argb >> 24);
}

struct phrase compare_describe(const struct comparison *c)
{
    struct phrase said;
    char expected[10], actual[10];
    spell_color(expected, c->worst_expected);
    spell_color(actual, c->worst_actual);
    if (!compare_sizes_agree(c))
        snprintf(said.text, sizeof said.text, "the picture is %ux%u, not %ux%u", c->width,
                 c->height, c->expected_width, c->expected_height);
    else if (c->largest == 0)
        snprintf(said.text, sizeof said.text, "all %u pixels are the same", c->width * c->height);
    else if (c->pixels == 0)
        snprintf(said.text, sizeof said.text,
                 "the largest difference is %u of 255, within the tolerance of %u", c->largest,
                 c->tolerance);
    else
        snprintf(said.text, sizeof said.text,
                 "%u %s of %u %s, by up to %u of 255, within (%u, %u) to (%u, %u); "
                 "(%u, %u) is %s, not %s",
                 c->pixels, c->pixels == 1 ? "pixel" : "pixels", c->width * c->height,
                 c->pixels == 1 ? "differs" : "differ", c->largest, c->left, c->top, c->right,
                 c->bottom, c->worst_x, c->worst_y, actual, expected);
    return said;
}

static uint32_t difference_color(uint32_t expected, uint32_t actual, uint32_t tolerance)
{
    uint32_t distance = compare_pixels(expected, actual);
    if (distance > tolerance) {
        uint32_t green = distance < REDDEST ? 255 * (REDDEST - distance) / (REDDEST - 1) : 0;
        return OPAQUE | 0xFF0000 | green << 8;
    }
    uint32_t luma = 2 * (expected >> 16 & 255) + 5 * (expected >> 8 & 255) + (expected & 255);
    return OPAQUE | (16 + luma / 32) * 0x010101;
}

bool compare_draw(struct picture *difference, const struct picture *expected,
                  const struct picture *actual, uint32_t tolerance, struct failure *failure)
{
    if (!picture_create(difference, larger(expected->width, actual->width),
                        larger(expected->height, actual->height), failure))
        return false;
    uint32_t *pixel = difference->argb;
    for (size_t y = 0; y < difference->height; y++) {
        for (size_t x = 0; x < difference->width; x++) {
            bool in_both = x < expected->width && x < actual->width && y < expected->height &&
                           y < actual->height;
            *pixel++ = in_both ? difference_color(expected->argb[y * expected->width + x],
                                                  actual->argb[y * actual->width + x], tolerance)
                               : MAGENTA;
        }
    }
    return true;
}

enum picture_channels compare_channels(const struct picture *picture)
{
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++)
        if (picture->argb[i] < OPAQUE)
            return PICTURE_RGBA;
    return PICTURE_RGB;
}
