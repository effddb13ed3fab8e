#include "inspect/catalog.h"

#include "inspect/file.h"
#include "support/table.h"

#include <strings.h>

#define SMALLEST_PART 128U /* bytes of an 8x8 texture; less is taken for a piece of another */

/* A short codebook begins before its block, and the last rows of a layout may lie after it. */
static void keep_within(struct inspect_texture *texture, const struct block *block)
{
    uint32_t end = texture->address + texture->bytes;
    if (texture->address < block->offset)
        texture->address = block->offset;
    if (block_end(block) < end && block_end(block) > texture->address)
        end = block_end(block);
    texture->cost = texture->bytes = end - texture->address;
    const struct texel_layout *layout = &texture->image.layout;
    uint32_t row_bytes =
        layout->linear && !layout->vq ? layout->pitch * texel_format_bits(layout->format) / 8 : 0;
    if (row_bytes && texture->bytes >= row_bytes && texture->bytes / row_bytes < texture->height)
        texture->height = texture->bytes / row_bytes;
}

/* The file's own size says nothing of a reading with another. */
static void leave_out_file_padding(struct inspect_texture *texture, const struct upload *upload)
{
    const struct texel_layout *layout = &texture->image.layout;
    if (!upload->picture_width || !upload->picture_height ||
        upload->picture_width > texture->width || upload->picture_height > texture->height ||
        (upload->layout_known && (upload->layout.log2_width != layout->log2_width ||
                                  upload->layout.log2_height != layout->log2_height)))
        return;
    texture->width = upload->picture_width;
    texture->height = upload->picture_height;
}

struct inspect_texture inspect_catalog_read(const struct inspect_catalog *catalog,
                                            const struct inspect_reading *reading)
{
    struct inspect_texture memory = {
        .key = inspect_reading_key(reading),
        .origin = INSPECT_GUESSED,
        .image = {
            .memory = catalog->vram,
            .memory_size = PVRSIM_VRAM_SIZE,
            .wraps = true,
            .palette_format = catalog->palette_format,
            .text_control = catalog->text_control,
        },
        .palette = catalog->has_palette ? catalog->palette : NULL,
        .palette_size = catalog->has_palette ? INSPECT_PALETTE_ENTRIES : 0,
    };
    struct inspect_texture texture = inspect_texture_reread(&memory, reading);
    const struct block *block = world_block_at(catalog->world, inspect_reading_anchor(reading));
    if (block)
        keep_within(&texture, block);
    texture.owner = inspect_owner_of(catalog->world, block, texture.address, texture.bytes);
    if (texture.owner.upload)
        leave_out_file_padding(&texture, texture.owner.upload);
    return texture;
}

/* What lies outside a render is padding, unless a picture was loaded there. */
static void note_render(const struct inspect_catalog *catalog, struct inspect_texture *texture,
                        const struct inspect_period *period)
{
    if (!period || !period->rendered_width)
        return;
    const struct upload *upload = world_upload_at(catalog->world, texture->address);
    texture->render_target = true;
    if (upload && upload->layout_known)
        return;
    texture->width =
        period->rendered_width < texture->width ? period->rendered_width : texture->width;
    texture->height =
        period->rendered_height < texture->height ? period->rendered_height : texture->height;
}

static struct inspect_texture read_used(const struct inspect_catalog *catalog, uint64_t key,
                                        const struct inspect_period *period)
{
    struct inspect_reading reading = inspect_key_reading(key);
    reading.palette_first = period->banks ? 16 * (uint32_t)__builtin_ctzll(period->banks) : 0;
    struct inspect_texture texture = inspect_catalog_read(catalog, &reading);
    texture.origin = period->drawn ? INSPECT_DRAWN : INSPECT_RENDERED;
    note_render(catalog, &texture, period);
    texture.banks = period->banks;
    texture.last_frame = period->last_frame;
    return texture;
}

static int compare_keys(const void *left, const void *right)
{
    const struct inspect_texture *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

static void sort(struct inspect_catalog *catalog)
{
    if (catalog->textures.count)
        qsort(catalog->textures.items, catalog->textures.count, sizeof *catalog->textures.items,
              compare_keys);
}

static bool add_in_use(struct inspect_catalog *catalog, const struct inspect_frame *frame,
                       size_t *next)
{
    size_t first = *next;
    struct inspect_period period = inspect_period_of(frame, next);
    struct inspect_texture texture = read_used(catalog, frame->uses.items[first].texture, &period);
    texture.first_use = first;
    texture.use_count = *next - first;
    const struct inspect_use *use = &frame->uses.items[first];
    const struct inspect_draw *draw = inspect_frame_draw(frame, use->scene, use->draw);
    texture.strided |= draw && texture.image.layout.linear && TCW_STRIDE_SEL(draw->sim.tcw[0]);
    return ARRAY_PUSH(&catalog->textures, texture);
}

/* Whether its block, or its part of a pool, has gone to something else since it was last used. */
static bool is_gone(const struct inspect_texture *texture)
{
    const struct inspect_owner *owner = &texture->owner;
    const struct upload *upload = owner->pooled ? owner->upload : NULL;
    return !owner->block || owner->block->frame > texture->last_frame ||
           (upload && upload->frame > texture->last_frame &&
            (upload->offset != texture->address || upload->size != texture->bytes));
}

static bool add_idle(struct inspect_catalog *catalog, const struct inspect_lifetime *lifetime,
                     uint32_t frame)
{
    struct inspect_period period;
    if (lifetime->first_frame > frame)
        return true;
    if (!inspect_lifetime_as_of(lifetime, frame, &period)) {
        period = lifetime->periods.items[0];
        period.last_frame = INSPECT_NONE;
    }
    struct inspect_texture texture = read_used(catalog, lifetime->texture, &period);
    return is_gone(&texture) || ARRAY_PUSH(&catalog->textures, texture);
}

static bool add_used(struct inspect_catalog *catalog, const struct inspect_frame *frame,
                     const struct inspect_summary *summary)
{
    size_t use = 0, lifetime = 0;
    while (use < frame->uses.count || lifetime < summary->lifetimes.count) {
        uint64_t now = use < frame->uses.count ? frame->uses.items[use].texture : UINT64_MAX;
        uint64_t ever = lifetime < summary->lifetimes.count
                            ? summary->lifetimes.items[lifetime].texture
                            : UINT64_MAX;
        size_t listed = catalog->textures.count;
        if (!(now <= ever ? add_in_use(catalog, frame, &use)
                          : add_idle(catalog, &summary->lifetimes.items[lifetime], frame->number)))
            return false;
        struct inspect_texture *added =
            catalog->textures.count > listed ? &catalog->textures.items[listed] : NULL;
        if (ever <= now && added && added->owner.block && !added->render_target)
            note_render(catalog, added,
                        inspect_lifetime_render(&summary->lifetimes.items[lifetime],
                                                added->owner.block->frame, frame->number));
        lifetime += ever <= now;
    }
    return true;
}

/* A render target that is drawn is listed as its draws read it. */
static void merge_targets(struct inspect_catalog *catalog)
{
    struct inspect_texture *textures = catalog->textures.items;
    size_t count = catalog->textures.count, kept = 0;
    for (size_t first = 0, end; first < count; first = end) {
        bool drawn = false, rendered = false;
        for (end = first; end < count && textures[end].image.base == textures[first].image.base;
             end++) {
            drawn |= textures[end].origin == INSPECT_DRAWN;
            rendered |= textures[end].render_target;
        }
        for (size_t i = first; i < end; i++)
            if (!drawn || textures[i].origin == INSPECT_DRAWN) {
                textures[i].render_target = rendered;
                textures[kept++] = textures[i];
            }
    }
    catalog->textures.count = kept;
}

/* A block costs its whole size, unless it is a pool or textures at several addresses share it. */
static void charge_blocks(struct inspect_catalog *catalog)
{
    struct inspect_texture *textures = catalog->textures.items;
    for (size_t first = 0, end; first < catalog->textures.count; first = end) {
        const struct block *block = textures[first].owner.block;
        for (end = first; end < catalog->textures.count && textures[end].owner.block == block;)
            end++;
        for (size_t i = first; i < end; i++)
            if (block && !textures[i].owner.pooled &&
                textures[first].address == textures[end - 1].address)
                textures[i].cost = block->size;
    }
}

/* Bytes that no draw has described are read as their upload says, or else as a guess. */
static bool add_unused(struct inspect_catalog *catalog, struct inspect_owner owner)
{
    const struct upload *upload = owner.upload;
    uint32_t offset = owner.pooled ? upload->offset : owner.block->offset;
    uint32_t size = owner.pooled ? upload->size : owner.block->size;
    bool known = upload && upload->layout_known;
    struct inspect_reading reading = { offset,
                                       .layout = known ? upload->layout
                                                       : inspect_plain_layout(TEXEL_RGB565, size) };
    struct inspect_texture texture = inspect_catalog_read(catalog, &reading);
    texture.origin = known && upload->format_known ? INSPECT_UPLOADED : INSPECT_GUESSED;
    texture.owner = owner;
    texture.cost = texture.bytes = size;
    return ARRAY_PUSH(&catalog->textures, texture);
}

/* Each upload to a pool that lies in none of its textures, which are those from `next` to `end`. */
static bool add_unused_parts(struct inspect_catalog *catalog, const struct block *pool, size_t next,
                             size_t end)
{
    uint32_t offset = pool->offset, covered = 0;
    for (const struct upload *upload;
         (upload = inspect_first_upload(catalog->world, offset, block_end(pool)));) {
        offset = upload->offset + upload->size;
        for (; next < end && catalog->textures.items[next].address < offset; next++) {
            const struct inspect_texture *texture = &catalog->textures.items[next];
            if (texture->address + texture->bytes > covered)
                covered = texture->address + texture->bytes;
        }
        if (covered <= upload->offset && upload->size >= SMALLEST_PART &&
            !add_unused(catalog, (struct inspect_owner){ pool, upload, true }))
            return false;
    }
    return true;
}

/* The textures that have been used in one block. */
struct tenants {
    uintptr_t key; /* the block */
    size_t first, end;
    bool pooled;
};

static bool add_unused_in(struct inspect_catalog *catalog, const struct block *block,
                          const struct tenants *tenants)
{
    const struct world *world = catalog->world;
    if (!block->size || inspect_is_divided(world, block))
        return true;
    if (tenants)
        return !tenants->pooled || add_unused_parts(catalog, block, tenants->first, tenants->end);

    /* With no draw to tell, raw uploads may as well be the rows or levels of one texture. */
    const struct upload *first = inspect_first_upload(world, block->offset, block_end(block));
    if (first && first->layout_known &&
        inspect_owner_of(world, block, first->offset, first->size).pooled)
        return add_unused_parts(catalog, block, 0, 0);
    return add_unused(
        catalog, (struct inspect_owner){ block, .upload = world_upload_at(world, block->offset) });
}

static bool add_unused_blocks(struct inspect_catalog *catalog)
{
    size_t used = catalog->textures.count;
    TABLE(struct tenants) taken = { 0 };
    bool done = true;
    for (size_t i = 0; i < used && done; i++) {
        const struct inspect_owner *owner = &catalog->textures.items[i].owner;
        struct tenants *tenants = TABLE_ADD(&taken, &(uintptr_t){ (uintptr_t)owner->block });
        done = tenants;
        if (tenants)
            *tenants = (struct tenants){ tenants->key, tenants->end ? tenants->first : i, i + 1,
                                         tenants->pooled || owner->pooled };
    }
    for (int sub = 0; sub < 2; sub++)
        for (const struct block *block = NULL;
             done && (block = world_next_block(catalog->world, sub, block));)
            done =
                add_unused_in(catalog, block, TABLE_FIND(&taken, &(uintptr_t){ (uintptr_t)block }));
    TABLE_RELEASE(&taken);
    if (catalog->textures.count > used)
        sort(catalog);
    return done;
}

void inspect_catalog_attach(struct inspect_catalog *catalog, const struct player *player)
{
    const pvrsim_device *device = player_device(player);
    catalog->vram = player_vram(player);
    catalog->world = player_world(player);
    catalog->has_palette = true;
    catalog->palette_format = pvrsim_device_read_register(device, PVRSIM_REG_PAL_RAM_CTRL) & 3;
    catalog->text_control = pvrsim_device_read_register(device, PVRSIM_REG_TEXT_CONTROL);
    for (uint32_t i = 0; i < INSPECT_PALETTE_ENTRIES; i++)
        catalog->palette[i] = pvrsim_device_read_register(device, PVRSIM_REG_PALETTE_RAM + 4 * i);
}

static bool add_run(struct inspect_catalog *catalog, const struct inspect_run *run)
{
    inspect_catalog_attach(catalog, inspect_run_player(run));
    if (!add_used(catalog, inspect_run_frame(run), inspect_run_summary(run)))
        return false;
    merge_targets(catalog);
    charge_blocks(catalog);
    return add_unused_blocks(catalog);
}

static bool add_dump(struct inspect_catalog *catalog, const struct inspect_dump *dump)
{
    catalog->vram = dump->vram;
    for (uint32_t i = 0; i < dump->extent_count; i++) {
        const struct inspect_extent *extent = &dump->extents[i];
        struct inspect_texture texture = inspect_catalog_read(
            catalog, &(struct inspect_reading){ extent->offset, .layout = extent->layout });
        texture.cost = texture.bytes = extent->size;
        if (!ARRAY_PUSH(&catalog->textures, texture))
            return false;
    }
    return true;
}

bool inspect_catalog_begin(struct inspect_catalog *catalog, const struct inspect_run *run,
                           const struct inspect_dump *dump)
{
    static const struct world no_world;
    *catalog = (struct inspect_catalog){ .textures = catalog->textures, .world = &no_world };
    catalog->textures.count = 0;
    bool done = run ? add_run(catalog, run) : !dump || add_dump(catalog, dump);
    catalog->vram_count = catalog->textures.count;
    return done;
}

bool inspect_catalog_add_file(struct inspect_catalog *catalog, const struct inspect_file *file,
                              uint32_t index)
{
    /* A dump has no palette RAM, so a palette file stands in for it. */
    if (!file->document.member_count && !catalog->world->begin.program) {
        catalog->has_palette = true;
        catalog->palette_format = TEXEL_PALETTE_ARGB8888;
        memcpy(catalog->palette, file->colors, sizeof catalog->palette);
        for (size_t i = 0; i < catalog->vram_count; i++) {
            struct inspect_texture *texture = &catalog->textures.items[i];
            texture->palette = texture->image.palette = catalog->palette;
            texture->palette_size = INSPECT_PALETTE_ENTRIES;
            texture->image.palette_format = TEXEL_PALETTE_ARGB8888;
        }
    }
    for (uint32_t member = 0; member < file->document.member_count; member++) {
        if (!file->document.members[member].readable)
            continue;
        struct inspect_texture texture = inspect_file_texture(file, member);
        texture.key = inspect_file_key(index, member);
        if (!ARRAY_PUSH(&catalog->textures, texture))
            return false;
    }
    return true;
}

const struct inspect_texture *inspect_catalog_find(const struct inspect_catalog *catalog,
                                                   uint64_t key)
{
    if (!catalog->textures.count)
        return NULL;
    return bsearch(&(struct inspect_texture){ .key = key }, catalog->textures.items,
                   catalog->textures.count, sizeof *catalog->textures.items, compare_keys);
}

const struct inspect_texture *inspect_catalog_at(const struct inspect_catalog *catalog,
                                                 uint32_t address)
{
    const struct inspect_texture *found = NULL;
    for (size_t i = 0; i < catalog->vram_count; i++) {
        const struct inspect_texture *texture = &catalog->textures.items[i];
        if ((address - texture->address < texture->bytes || address == texture->image.base) &&
            (!found || texture->last_frame >= found->last_frame))
            found = texture;
    }
    return found;
}

/* 2 for its whole name or its address, 1 for a part of its name, and otherwise 0. */
static uint32_t fit_of(const struct inspect_catalog *catalog, const struct inspect_texture *texture,
                       const char *name)
{
    struct phrase own = inspect_texture_name(texture, catalog->world);
    char *end;
    bool its_address = !strncasecmp(name, "0x", 2) && !texture->file &&
                       strtoull(name, &end, 16) == texture->address && !*end;
    return its_address || !strcasecmp(own.text, name) ? 2 : strcasestr(own.text, name) != NULL;
}

const struct inspect_texture *inspect_catalog_named(const struct inspect_catalog *catalog,
                                                    const char *name, struct failure *failure)
{
    const struct inspect_texture *found = NULL;
    uint32_t best = 0;
    for (size_t i = 0; i < catalog->textures.count; i++) {
        const struct inspect_texture *texture = &catalog->textures.items[i];
        uint32_t fit = fit_of(catalog, texture, name);
        if (fit > best || (fit && fit == best && texture->last_frame > found->last_frame)) {
            found = texture;
            best = fit;
        }
    }
    if (!found && failure)
        failure_format(failure, "no texture's name has \"%s\" in it", name);
    return found;
}

const struct inspect_texture *inspect_catalog_only(const struct inspect_catalog *catalog,
                                                   const char *name, struct failure *failure)
{
    const struct inspect_texture *found = inspect_catalog_named(catalog, name, failure);
    for (size_t i = 0; found && i < catalog->textures.count; i++) {
        const struct inspect_texture *other = &catalog->textures.items[i];
        if (other->address != found->address &&
            fit_of(catalog, other, name) == fit_of(catalog, found, name)) {
            failure_format(failure,
                           "\"%s\" could be the texture at 0x%06X or the one at 0x%06X; give its "
                           "address instead",
                           name, found->address, other->address);
            return NULL;
        }
    }
    return found;
}
