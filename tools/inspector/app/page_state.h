/* What each page remembers between passes. Zeroed, each is as it first appears. */
#ifndef INSPECTOR_APP_PAGE_STATE_H
#define INSPECTOR_APP_PAGE_STATE_H

#include "inspect/audit.h"
#include "inspect/plane.h"
#include "inspect/spending.h"
#include "inspect/verdict.h"
#include "inspector/ui/sheet.h"
#include "inspector/ui/viewport.h"

/* One picture of a texture. */
struct pane {
    struct viewport view;
    struct picture picture;
    uint32_t marked;
    uint64_t name, content, revision; /* of what was painted */
};

/* A few lines of the user's source. */
struct excerpt {
    uint64_t key;
    uint32_t first_line, count, indent;
    char lines[5][200];
};

/* The history of the one byte or palette entry that was last asked about. */
struct writers {
    uint32_t offset, last_frame; /* that was read; 0 if none was */
    past_writes list;
};

enum {
    SHOW_PICTURE,
    SHOW_OVERDRAW,
    SHOW_LEVELS
};
enum {
    TAB_SCENE,
    TAB_DRAW,
    TAB_PIXEL,
    TAB_COUNT
};

/* A row of the list: one draw, or the first of `count` like ones that are folded. */
struct draw_row {
    uint32_t draw, count;
};

struct frame_page {
    struct viewport view;
    struct scroll scenes, draws, details[TAB_COUNT];
    uint32_t show, tab;
    bool wireframe, tiles, stop_at_draw;
    bool wants_top_draw; /* of the selected pixel, once its history is known */
    bool reveal_draw;
    struct picture heat;
    struct pane uvs;

    char filter[64];
    ARRAY(struct draw_row) rows;
    uint64_t rows_for;
};

enum {
    ORDER_ADDRESS,
    ORDER_NAME,
    ORDER_COST
};

/* The artist's picture, and how the selected texture compares with it. */
struct original {
    struct picture picture;
    struct phrase name;
    struct judge_comparison comparison;
    struct phrase what[JUDGE_MAX_STEPS], fix[JUDGE_MAX_STEPS];
    struct inspect_reading mended;
    bool compared;
};

/* What was worked out about the selected texture. */
struct opinion {
    uint64_t texture, content, revision;
    struct inspect_point picture_size;
    enum judge_cause cause;
    struct phrase what, fix;

    /* The judge's one, or the likeliest for bytes that nothing describes. */
    uint32_t reading_count;
    struct inspect_reading readings[JUDGE_MAX_GUESSES];
};

struct textures_page {
    struct pane sampled, stored;
    struct scroll list, details;
    char filter[64];
    uint32_t order;
    ARRAY(const struct inspect_texture *) listed;
    uint64_t listed_for, listed_bytes;

    uint32_t channels, codebook;
    enum inspect_mark mark;
    bool curve, padding;

    char address[16];
    struct opinion opinion;
    struct original original;
    struct inspect_point unhatched;
    uint64_t unhatched_for;
};

enum {
    MAP_OWNERS,
    MAP_LAST_USE,
    MAP_CONTENTS
};

struct vram_page {
    uint32_t colors;
    uint32_t zoom;  /* how many times a row's bytes are halved */
    double top_row; /* the one at the top of the view */
    float wheel;
    uint32_t anchor; /* the address that zooming began on, and where the pointer was */
    struct point anchored_at;
    struct scroll details;
};

struct palette_page {
    struct pane preview;
    struct scroll details;
    uint32_t counts[256]; /* of the texture in the preview */
    uint64_t counted;
};

struct findings_page {
    struct scroll list, details;
    uint32_t filter;
    ARRAY(const struct finding *) listed;
};

struct cost_page {
    struct scroll list, details;
    uint32_t by_texture;
    inspect_spenders spenders;
    uint64_t listed_for;
};

struct audit_page {
    struct inspect_audit audit;
    bool failed;
    struct scroll list, details;
    size_t selected;
};

#endif
