#include "inspector/app/thumbnails.h"

#include "support/hash.h"

static struct thumbnail *find_slot(struct thumbnails *thumbnails, uint64_t name)
{
    struct thumbnail *oldest = thumbnails->slots;
    for (size_t i = 0; i < COUNT_OF(thumbnails->slots); i++) {
        struct thumbnail *slot = &thumbnails->slots[i];
        if (slot->name == name)
            return slot;
        if (slot->last_use < oldest->last_use)
            oldest = slot;
    }
    *oldest = (struct thumbnail){ .name = name, .picture = oldest->picture };
    return oldest;
}

void thumbnail_draw(struct ui *ui, struct thumbnails *thumbnails, struct rect rect,
                    const struct inspect_texture *texture, uint64_t revision)
{
    if (!ui_visible(ui, rect))
        return;
    uint32_t side = (uint32_t)(rect.w * ui->scale);
    struct thumbnail *slot =
        find_slot(thumbnails, hash_word(inspect_texture_identity(texture), side));
    slot->last_use = ++thumbnails->clock;
    if (slot->revision != revision) {
        uint64_t content = inspect_texture_hash(texture);
        struct failure failure;
        if (content == slot->content ||
            inspect_thumbnail(texture, side, &slot->picture, &failure)) {
            slot->content = content;
            slot->revision = revision;
        }
    }
    ui_box(ui, rect_inset(rect, -1, -1), 2, COLOR_WELL);
    ui_picture(ui, rect, &slot->picture);
}

void thumbnails_free(struct thumbnails *thumbnails)
{
    for (size_t i = 0; i < COUNT_OF(thumbnails->slots); i++)
        picture_free(&thumbnails->slots[i].picture);
}
