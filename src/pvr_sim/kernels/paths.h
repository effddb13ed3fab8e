/*
 * The shortcuts that a render can take, and the places where vector kernels hand work back to the
 * reference. Each tile counts them, so that tests can prove that they were reached, and benchmarks
 * can show how much of a real game's work is slow.
 */
#ifndef PVR_SIM_KERNELS_PATHS_H
#define PVR_SIM_KERNELS_PATHS_H

enum sim_path {
    /* Primitives, once for each tile. */
    SIM_PATH_COVER,              /* all of them */
    SIM_PATH_COVER_SHALLOW_EDGE, /* so nearly horizontal that the top-left rule is not enough */
    SIM_PATH_COVER_HANDED_BACK,

    /* Footprints. */
    SIM_PATH_DEPTH_LEVEL,
    SIM_PATH_DEPTH_POSITIVE,
    SIM_PATH_DEPTH_ANY_SIGN,
    SIM_PATH_DEPTH_HANDED_BACK,
    SIM_PATH_INSERT,
    SIM_PATH_INSERT_RANGE_HANDED_BACK,
    SIM_PATH_INSERT_FULL_HANDED_BACK,
    SIM_PATH_COPY_COLORS,
    SIM_PATH_COPY_INDICES,
    SIM_PATH_COPY_JOINED,

    /* Pixels that came in runs; the hand-backs come last. */
    SIM_PATH_SHADE_FLAT_COLOR,
    SIM_PATH_SHADE_VARYING_COLOR,
    SIM_PATH_SHADE_SUPERSAMPLED,
    SIM_PATH_SHADE_COPIED,
    SIM_PATH_SHADE_SETUP_HANDED_BACK,
    SIM_PATH_SHADE_W_HANDED_BACK,
    SIM_PATH_SHADE_UV_HANDED_BACK,

    /* Batches. */
    SIM_PATH_SAMPLE_COLORS,
    SIM_PATH_SAMPLE_INDICES,
    SIM_PATH_SAMPLE_VRAM, /* the texture cache had no room */

    /* Translucent lists, once for each tile. */
    SIM_PATH_PRESORTED_UNTESTED,
    SIM_PATH_PRESORTED_DOUBTED,
    SIM_PATH_AUTOSORTED_IN_ORDER,
    SIM_PATH_AUTOSORTED_IN_LAYERS,

    SIM_PATH_COUNT
};

#endif
