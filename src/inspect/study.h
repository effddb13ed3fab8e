/* Questions that need a scene rendered again: a pixel's history, a part of the draws, overlays. */
#ifndef INSPECT_STUDY_H
#define INSPECT_STUDY_H

#include "inspect/describe.h"
#include "inspect/grid.h"
#include "inspect/reading.h"
#include "pvr_sim/preview.h"
#include "support/picture.h"
#include "texel/image.h"

/* In place of a scene's index: the last one of the frame that goes to the screen. */
#define INSPECT_SCREEN UINT32_MAX

/* Pixels are those of the finished picture. */
struct inspect_question {
    uint32_t scene;      /* its index in the frame */
    uint32_t draw;       /* whose shapes are wanted, or SIM_NO_DRAW */
    uint32_t draw_limit; /* draws from this one on are left out; SIM_NO_DRAW keeps all */
    bool all_shapes, tiles, planes;
    bool pixel;
    uint32_t x, y;
};

#define INSPECT_NO_QUESTION     \
    ((struct inspect_question){ \
        .scene = INSPECT_SCREEN, .draw = SIM_NO_DRAW, .draw_limit = SIM_NO_DRAW })

/* One polygon's part in a pixel. */
struct inspect_fragment {
    struct sim_fragment sim;
    struct inspect_reading reading; /* if it fetched any texel */
    struct inspect_fetch {
        struct texel_location location;
        uint16_t bits;
        uint32_t entry; /* of the palette, or INSPECT_NONE */
    } fetches[4];
};

/* Zeroed, it is empty. */
struct inspect_study {
    bool answered;
    struct inspect_question question;
    struct inspect_grid grid;

    /* With `planes` or a draw limit. The last two are as in sim_preview, at the picture's size. */
    struct picture picture;
    uint8_t *overdraw, *levels;

    ARRAY(struct sim_shape) shapes; /* in grid pixels */
    ARRAY(struct inspect_fragment) fragments;
    uint32_t tile_entries[SIM_GRID_HEIGHT][SIM_GRID_WIDTH]; /* object list words, in all lists */
};

bool inspect_question_is_empty(const struct inspect_question *question);
bool inspect_study_answers(const struct inspect_study *study,
                           const struct inspect_question *question);

/*
 * The device is about to render the scene. What is still right from an earlier answer is kept, so
 * clear `answered` when the frame changes.
 */
bool inspect_study_answer(struct inspect_study *study, pvrsim_device *device,
                          const struct inspect_question *question, struct failure *failure);
void inspect_study_free(struct inspect_study *study);

/* Such as "failed depth", and a sentence that says why. */
const char *inspect_verdict_name(const struct sim_fragment *fragment);
struct phrase inspect_verdict_reason(const struct inspect_study *study, size_t fragment,
                                     const struct sim_draw *draw);

#endif
