/* The inspector apart from its window: what is open, what is selected, and each page's state. */
#ifndef INSPECTOR_APP_APP_H
#define INSPECTOR_APP_APP_H

#include "inspect/subject.h"
#include "inspector/app/live_input.h"
#include "inspector/app/page_state.h"
#include "inspector/app/thumbnails.h"

enum page {
    PAGE_FRAME,
    PAGE_TEXTURES,
    PAGE_VRAM,
    PAGE_PALETTE,
    PAGE_FINDINGS,
    PAGE_COST,
    PAGE_AUDIT,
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
    bool (*load_picture)(struct picture *picture, const char *path, struct failure *failure);

    enum page page;
    bool page_chosen; /* by the user, so that opening a file leaves it */
    bool reveal;      /* the selection changed elsewhere: the page should scroll to it */
    struct selection selection;
    bool help, whole_stacks, closed;

    bool playing;
    bool step;         /* until one more frame of the program has been shown */
    bool keys_to_game; /* whenever the program is running */
    struct live_input live;
    struct phrase outcome;
    bool failed;

    /* These would pull the catalogue from under a pass, so they wait for the next. */
    uint32_t wanted_frame;
    uint32_t wanted_finding; /* whose draw, texture or block to select once its frame is shown */
    uint32_t wanted_address; /* the same for an address */
    bool swap_view;
    struct phrase wanted_texture; /* by name, once a program that started again has loaded it */

    struct notice {
        struct failure text;
        bool error;
        uint32_t serial; /* grows with each notice; the window times it */
        bool shown;
    } notice;

    struct excerpt excerpts[FINDING_MAX_RELATED + 4];
    uint32_t excerpts_read;
    struct writers writers;

    struct frame_page frame;
    struct textures_page textures;
    struct vram_page vram;
    struct palette_page palette;
    struct findings_page findings;
    struct cost_page cost;
    struct audit_page audit;
};

/* As --page spells it. */
const char *page_name(enum page page);

void app_init(struct app *app);
void app_free(struct app *app);

/* The name of the program, or of what is open. */
struct phrase app_title(const struct app *app);

/* Before each pass: winds to the wanted frame and brings the subject up to date. */
void app_prepare(struct app *app);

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
void app_select_pixel(struct app *app, struct inspect_point pixel); /* and the draw on top there */
void app_select_draw(struct app *app, uint32_t scene, uint32_t draw);
void app_select_texture(struct app *app, uint64_t key, uint32_t palette_first);
void app_select_address(struct app *app, uint32_t address);
void app_select_reading(struct app *app, const struct inspect_reading *reading);

/* Selects the memory from this address on, whatever it holds, as a plain 16-bit texture. */
void app_read_address(struct app *app, uint32_t address);

/* Drops what was worked out from a run that has been replaced. */
void app_forget_run(struct app *app);

/* Before the program starts again, when the selected texture may get another address. */
void app_remember_texture(struct app *app);

/* Whether the audit's page is waiting for more of these steps. */
bool app_auditing(const struct app *app);
void app_audit_step(struct app *app);

/* The selected texture as the catalogue lists it, or NULL. */
const struct inspect_texture *app_listed_texture(const struct app *app);

/* The same with the selected bank or reading. False if there is none. */
bool app_texture(const struct app *app, struct inspect_texture *texture);

#endif
