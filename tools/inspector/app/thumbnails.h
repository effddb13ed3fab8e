/* Small pictures of the textures in view, made again only when their contents change. */
#ifndef INSPECTOR_APP_THUMBNAILS_H
#define INSPECTOR_APP_THUMBNAILS_H

#include "inspect/plane.h"
#include "inspector/ui/ui.h"

/* Zeroed, it is empty. */
struct thumbnails {
    uint64_t clock;
    struct thumbnail {
        uint64_t name, content;
        uint64_t revision, last_use;
        struct picture picture;
    } slots[192];
};

/* `revision` changes whenever any texture might have. */
void thumbnail_draw(struct ui *ui, struct thumbnails *thumbnails, struct rect rect,
                    const struct inspect_texture *texture, uint64_t revision);
void thumbnails_free(struct thumbnails *thumbnails);

#endif
