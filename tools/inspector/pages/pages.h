/* The pages, and the panels that they are made of. */
#ifndef INSPECTOR_PAGES_PAGES_H
#define INSPECTOR_PAGES_PAGES_H

#include "inspector/app/parts.h"

typedef void page_drawer(struct app *app, struct rect rect);

page_drawer frame_page_draw, textures_page_draw, vram_page_draw, palette_page_draw,
    findings_page_draw, cost_page_draw, audit_page_draw;

void frame_list_draw(struct app *app, struct rect panel);

/* `study` is NULL if there is none. */
void frame_details_draw(struct app *app, struct rect rect, const struct picture *picture,
                        const struct inspect_study *study);

const struct picture *frame_scene_picture(const struct inspect_frame *frame, uint32_t scene);

/* Such as "Screen", or the name of the texture that it renders to. */
struct phrase frame_scene_name(const struct app *app, uint32_t scene);

void texture_details_draw(struct app *app, struct rect rect, const struct inspect_texture *texture);

/* Parts of that panel. `listed` is the texture as the catalogue has it, and may be NULL. */
void texture_verdict_draw(struct app *app, struct sheet *sheet,
                          const struct inspect_texture *texture);
void texture_guesses_draw(struct app *app, struct sheet *sheet,
                          const struct inspect_texture *texture);
void read_as_draw(struct app *app, struct sheet *sheet, const struct inspect_texture *shown,
                  const struct inspect_texture *listed);

/* The map itself, with its controls and legend in `bar`. */
void vram_map_draw(struct app *app, struct rect rect, struct rect bar);

#endif
