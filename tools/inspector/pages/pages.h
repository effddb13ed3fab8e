/* What each page remembers between passes. Zeroed, each is as it first appears. */
#ifndef INSPECTOR_PAGES_PAGES_H
#define INSPECTOR_PAGES_PAGES_H

#include "inspect/guess.h"
#include "inspect/plane.h"
#include "inspect/study.h"
#include "inspector/ui/sheet.h"
#include "inspector/ui/viewport.h"

struct app;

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

struct frame_page {
    struct viewport view;
    struct scroll scenes, draws, details[TAB_COUNT];
    uint32_t show, tab;
    bool wireframe, tiles, stop_at_draw;
    struct picture heat;
};

void frame_page_draw(struct app *app, struct rect rect);

/* `study` is NULL if there is none. */
void frame_details_draw(struct app *app, struct rect rect, const struct picture *picture,
                        const struct inspect_study *study);

/* Such as "Screen", or the name of the texture that it renders to. */
struct phrase frame_scene_name(const struct app *app, uint32_t scene);

enum {
    ORDER_ADDRESS,
    ORDER_NAME,
    ORDER_COST
};

struct textures_page {
    struct pane sampled, stored;
    struct scroll list, details;
    char filter[64];
    uint32_t order;
    ARRAY(const struct inspect_texture *) listed;
    uint64_t listed_for;

    uint32_t channels, codebook;
    enum inspect_mark mark;
    bool curve, padding;

    char address[16];
    struct inspect_guesses guesses;
    struct inspect_point guessed_size;
    uint64_t guessed_texture, guessed_content, guessed_revision;
};

void textures_page_draw(struct app *app, struct rect rect);
void texture_details_draw(struct app *app, struct rect rect, const struct inspect_texture *texture);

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

void vram_page_draw(struct app *app, struct rect rect);

/* The map itself, with its controls and legend in `bar`. */
void vram_map_draw(struct app *app, struct rect rect, struct rect bar);

struct palette_page {
    struct pane preview;
    struct scroll details;
    uint32_t counts[256]; /* of the texture in the preview */
    uint64_t counted;
};

void palette_page_draw(struct app *app, struct rect rect);

struct findings_page {
    struct scroll list, details;
    uint32_t filter;
    ARRAY(const struct finding *) listed;
};

void findings_page_draw(struct app *app, struct rect rect);

#endif
