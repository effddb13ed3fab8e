/* The inspector apart from its window: what is open, what is selected, and each page's state. */
#ifndef INSPECTOR_APP_H
#define INSPECTOR_APP_H

#include "inspect/subject.h"
#include "inspector/pages/pages.h"
#include "inspector/thumbnails.h"

enum page {
    PAGE_FRAME,
    PAGE_TEXTURES,
    PAGE_VRAM,
    PAGE_PALETTE,
    PAGE_FINDINGS,
    PAGE_COUNT,
};

/* It carries from page to page. Numbers are INSPECT_NONE when nothing is selected. */
struct selection {
    uint32_t scene, draw; /* a scene's index, or INSPECT_SCREEN */
    bool has_pixel;
    struct inspect_point pixel;

    uint64_t texture;
    uint32_t palette_first; /* the bank to show it with */
    bool rereading;         /* it is shown as `reading`, which may be at any address */
    struct inspect_reading reading;
    uint32_t level;
    bool has_texel;
    struct inspect_point texel;

    uint32_t address, entry, finding;
};

struct app {
    struct ui ui;
    struct inspect_subject subject;
    struct thumbnails thumbnails;
    struct phrase title; /* of a live run */

    enum page page;
    bool page_chosen; /* by the user, so that opening a file leaves it */
    bool reveal;      /* the selection changed elsewhere: the page should scroll to it */
    struct selection selection;
    bool help, closed;

    bool playing;
    bool step;         /* until one more frame of the program has been shown */
    bool keys_to_game; /* whenever the program is running */
    uint32_t controllers;
    struct phrase outcome;
    bool failed;

    /* These would pull the catalogue from under a pass, so they wait for the next. */
    uint32_t wanted_frame;
    uint32_t wanted_finding; /* whose draw, texture or block to select once its frame is shown */
    bool swap_view;

    struct notice {
        struct failure text;
        bool error;
        uint32_t serial; /* grows with each notice; the window times it */
        bool shown;
    } notice;

    struct excerpt excerpts[FINDING_MAX_RELATED + 1];
    uint32_t excerpts_read;

    struct frame_page frame;
    struct textures_page textures;
    struct vram_page vram;
    struct palette_page palette;
    struct findings_page findings;
};

/* As --page spells it. */
const char *page_name(enum page page);

void app_init(struct app *app);
void app_free(struct app *app);

/* Reacts to `ui.input` and draws everything, more than once if the input changed something. */
void app_draw(struct app *app);

bool app_open(struct app *app, const char *path, struct failure *failure);

void app_notify(struct app *app, const char *format, ...) UI_PRINTF(2);
void app_complain(struct app *app, const struct failure *failure);

/* The program is there, and can make more frames. */
bool app_running(const struct app *app);
bool app_game_has_keys(const struct app *app);

/* The shown frame, and the world of the whole run. Both are empty without a run. */
const struct inspect_frame *app_frame(const struct app *app);
const struct world *app_whole_world(const struct app *app);

/* Pauses there. A frame that is not held gets a notice, and false. */
bool app_seek(struct app *app, uint32_t frame);

void app_go(struct app *app, enum page page);
void app_select_draw(struct app *app, uint32_t scene, uint32_t draw);
void app_select_texture(struct app *app, uint64_t key, uint32_t palette_first);
void app_select_address(struct app *app, uint32_t address);
void app_select_reading(struct app *app, const struct inspect_reading *reading);

/* Selects the memory from this address on, whatever it holds, as a plain 16-bit texture. */
void app_read_address(struct app *app, uint32_t address);

/* The selected texture as the catalogue lists it, or NULL. */
const struct inspect_texture *app_listed_texture(const struct app *app);

/* The same with the selected bank or reading. False if there is none. */
bool app_texture(const struct app *app, struct inspect_texture *texture);

#endif
