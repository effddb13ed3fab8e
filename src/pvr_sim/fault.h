/* Input that hangs or corrupts a console, or for which the model cannot promise its pixels. */
#ifndef PVR_SIM_FAULT_H
#define PVR_SIM_FAULT_H

#include <stdint.h>

/* X(identifier, public name, what happened); a comment gives the meaning of the fault's `value`. */
/* clang-format off */
#define SIM_FAULTS(X) \
    /* Raised by TA input. */ \
    X(BAD_PACKET_TYPE, "bad-packet-type", "a packet of type 3 or 6 stops the TA until it is reset") /* the PCW */ \
    X(BAD_LIST, "bad-list", "a header names a list above 4 and is discarded") /* the PCW */ \
    X(NO_PASS, "no-pass", "TA input arrived before TA_LIST_INIT") \
    X(LIST_DISABLED, "list-disabled", "a list with a block size of 0 was opened") /* the list */ \
    X(LIST_REOPENED, "list-reopened", "a list was opened twice, which discards its first part") /* the list */ \
    X(FOREIGN_HEADER, "foreign-header", "a header names another list than the open one") /* the list named */ \
    X(STRAY_END_OF_LIST, "stray-end-of-list", "an end of list with no list open empties the opaque list") \
    X(STRIP_INTERRUPTED, "strip-interrupted", "a header or end of list arrived inside a strip") /* its PCW */ \
    X(CLIP_IN_STRIP, "clip-in-strip", "a user clip arrived inside a strip") \
    X(SHORT_STRIP, "short-strip", "a strip ended with fewer than three vertices") /* how many */ \
    X(INIT_IN_STRIP, "init-in-strip", "a pass began inside a strip or packet") \
    X(VERTEX_WITHOUT_HEADER, "vertex-without-header", "a vertex arrived before any header") \
    X(SHORT_PACKET, "short-packet", "a two-block packet swallowed what looks like the next packet") /* its PCW */ \
    X(SPRITE_IN_MODIFIER_LIST, "sprite-in-modifier-list", "a sprite was sent to a modifier list") \
    X(VOLUME_LEFT_OPEN, "volume-left-open", "a modifier list ended without a closing triangle") \
    X(VOLUME_BOX_OPEN, "volume-box-open", "a closing volume triangle lacks the Volume bit of its PCW") \
    X(CLIP_NOT_SET, "clip-not-set", "user clipping is on but this pass sent no rectangle") \
    X(CLIP_AFTER_POLYGON, "clip-after-polygon", "a user clip follows a clipped polygon directly") \
    X(FACE_COLOR_NOT_SET, "face-color-not-set", "intensity colour uses a face colour that this pass never sent") \
    X(OBJECT_LIST_SET, "object-list-set", "an object list set packet arrived; drivers seldom send one, but the second half of a vertex often reads as one") \
    X(VERTEX_BUFFER_FULL, "vertex-buffer-full", "the vertex buffer is full and later geometry is lost") \
    X(OBJECT_LISTS_FULL, "object-lists-full", "the pool of object pointer blocks is used up") /* the list */ \
    X(BAD_GRID, "bad-grid", "the tile grid is 64 wide, 16 high or over 608 tiles") /* TA_GLOB_TILE_CLIP */ \
    X(SCENE_TOO_LARGE, "scene-too-large", "the scene passes the model's limits and the rest is dropped") \
    /* Raised by a render, at most once for each draw. */ \
    X(LIST_NOT_FINISHED, "list-not-finished", "the render reads a list that was not sent or not ended") /* the list */ \
    X(BAD_OBJECT_LIST, "bad-object-list", "an object list in VRAM does not end, or points outside VRAM") /* its address */ \
    X(BAD_REGION_ARRAY, "bad-region-array", "the region array has no last entry") \
    X(NO_DUMMY_REGION, "no-dummy-region", "the region array lacks an empty first entry, which may hang a console") \
    X(EMPTY_KEEP_Z, "empty-keep-z", "an empty keep-Z entry follows one that was written out") \
    X(SHADOW_MISMATCH, "shadow-mismatch", "Shadow, Volume and FPU_SHAD_SCALE disagree, so parameters are misread") \
    X(NOT_FINITE, "not-finite", "a position or texture coordinate is infinite or NaN") \
    X(EXTREME_VALUE, "extreme-value", "a value is too large or small for the model to be exact") \
    X(SPAN_SORT_HANG, "span-sort-hang", "this SPAN_SORT_CFG hangs the core until power-off") /* its value */ \
    X(SORT_CACHE_TOO_SMALL, "sort-cache-too-small", "a translucent cache below 64 sorts wrongly") /* its size */ \
    X(SCALER_CHANGED, "scaler-changed", "SCALER_CTL changed between renders without a core reset") \
    X(LINEAR_BUMP_FILTERED, "linear-bump-filtered", "filtering a non-twiddled bump map stops the render") \
    X(SAMPLES_OWN_TARGET, "samples-own-target", "a texture overlaps the memory that this render writes") \
    X(TEXTURE_OVER_LISTS, "texture-over-lists", "a texture overlaps the parameters or object lists that the TA wrote") /* its TCW */ \
    X(UNMEASURED_MODE, "unmeasured-mode", "texture format 7, pack mode 7 or scaler factor 0 has no known behaviour") /* the word */
/* clang-format on */

enum sim_fault_kind {
#define SIM_FAULT_IDENTIFIER(identifier, name, message) SIM_FAULT_##identifier,
    SIM_FAULTS(SIM_FAULT_IDENTIFIER) SIM_FAULT_COUNT
#undef SIM_FAULT_IDENTIFIER
};

struct sim_fault {
    enum sim_fault_kind kind;
    uint32_t draw;           /* SIM_NO_DRAW if it concerns none */
    uint32_t origin;         /* of the input at fault; in a render, of the draw, or 0 */
    uint32_t earlier_origin; /* of the strip's first vertex or the header in force, or 0 */
    uint32_t value;
};

#endif
