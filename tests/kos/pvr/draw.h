/* What the suites for the PVR driver share. */
#ifndef TESTS_KOS_DRAW_H
#define TESTS_KOS_DRAW_H

#include "harness.h"

#include <kos.h>
#include <pvrsim/test.h>

#define RED 0xFFFF0000U
#define GREEN 0xFF00FF00U
#define BLUE 0xFF0000FFU
#define BLACK 0xFF000000U
#define WHITE 0xFFFFFFFFU

/* A fresh simulator that keeps its findings to itself, and KOS's log switched off. */
int draw_reset(void **state);
#define FRESH_TEST(name) cmocka_unit_test_setup(name, draw_reset)

#define assert_findings(rule, count) assert_int_equal(pvrsim_test_count_findings(rule), count)

/* A header and the strip of a 32-pixel square. */
struct square {
    pvr_poly_hdr_t header;
    pvr_vertex_t corners[4];
};

/* In flat shading, which gives exactly its colour. */
struct square square_colored(pvr_list_t list, float x, uint32_t color);

/* At the top left, in the opaque list: all of an RGB565 texture, unshaded. */
struct square square_textured(pvr_ptr_t texture, int side, int format);

/* Opens its header's list and sends it. */
void square_send(struct square square);
void square_scene(struct square square);

/* An 8x8 RGB565 texture of one colour. */
pvr_ptr_t plain_texture(uint16_t texel);

uint32_t frames_shown(void);

#endif
