#include "inspect/catalog.h"

#include "inspect/file.h"
#include "inspect/guess.h"

#include <strings.h>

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
        .block = world_block_at(catalog->world, inspect_reading_anchor(reading)),
    };
    struct inspect_texture texture = inspect_texture_reread(&memory, reading);
    const struct record_block *block = texture.block;
    if (!block)
        return texture;

    /* A short codebook begins before its block, and the last rows of a layout may lie after it. */
    uint32_t end = reading->base + texture.bytes, block_end = block->offset + block->size;
    if (texture.address < block->offset)
        texture.address = block->offset;
    if (block_end < end && block_end > texture.address)
        end = block_end;
    texture.bytes = end - texture.address;
    const struct texel_layout *layout = &reading->layout;
    uint32_t row_bytes =
        layout->linear && !layout->vq ? layout->pitch * texel_format_bits(layout->format) / 8 : 0;
    if (row_bytes && texture.bytes >= row_bytes && texture.bytes / row_bytes < texture.height)
        texture.height = texture.bytes / row_bytes;
    return texture;
}

/* What lies outside a render is padding, unless a picture was loaded there. */
static void note_render(const struct inspect_catalog *catalog, struct inspect_texture *texture,
                        const struct inspect_spell *spell)
{
    if (!spell || !spell->rendered_width)
        return;
    const struct record_upload *upload = world_upload_at(catalog->world, texture->address);
    texture->render_target = true;
    if (upload && upload->layout_known)
        return;
    texture->width =
        spell->rendered_width < texture->width ? spell->rendered_width : texture->width;
    texture->height =
        spell->rendered_height < texture->height ? spell->rendered_height : texture->height;
}

static struct inspect_texture read_used(const struct inspect_catalog *catalog, uint64_t key,
                                        const struct inspect_spell *spell)
{
    struct inspect_reading reading = inspect_key_reading(key);
    reading.palette_first = spell->banks ? 16 * (uint32_t)__builtin_ctzll(spell->banks) : 0;
    struct inspect_texture texture = inspect_catalog_read(catalog, &reading);
    texture.origin = spell->drawn ? INSPECT_DRAWN : INSPECT_RENDERED;
    note_render(catalog, &texture, spell);
    texture.banks = spell->banks;
    texture.last_frame = spell->last_frame;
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
    struct inspect_spell spell = inspect_spell_of(frame, next);
    struct inspect_texture texture = read_used(catalog, frame->uses.items[first].texture, &spell);
    texture.first_use = first;
    texture.use_count = *next - first;
    return ARRAY_PUSH(&catalog->textures, texture);
}

/* An idle texture is listed for as long as the block that it was drawn from lives. */
static bool add_idle(struct inspect_catalog *catalog, const struct inspect_account *account,
                     uint32_t frame)
{
    struct inspect_spell spell;
    if (account->first_frame > frame)
        return true;
    if (!inspect_account_as_of(account, frame, &spell)) {
        spell = account->spells.items[0];
        spell.last_frame = INSPECT_NONE;
    }
    struct inspect_texture texture = read_used(catalog, account->texture, &spell);
    return !texture.block || texture.block->frame > spell.last_frame ||
           ARRAY_PUSH(&catalog->textures, texture);
}

static bool add_used(struct inspect_catalog *catalog, const struct inspect_frame *frame,
                     const struct inspect_ledger *ledger)
{
    size_t use = 0, account = 0;
    while (use < frame->uses.count || account < ledger->accounts.count) {
        uint64_t now = use < frame->uses.count ? frame->uses.items[use].texture : UINT64_MAX;
        uint64_t ever =
            account < ledger->accounts.count ? ledger->accounts.items[account].texture : UINT64_MAX;
        size_t listed = catalog->textures.count;
        if (!(now <= ever ? add_in_use(catalog, frame, &use)
                          : add_idle(catalog, &ledger->accounts.items[account], frame->number)))
            return false;
        struct inspect_texture *added =
            catalog->textures.count > listed ? &catalog->textures.items[listed] : NULL;
        if (ever <= now && added && added->block && !added->render_target)
            note_render(catalog, added,
                        inspect_account_render(&ledger->accounts.items[account],
                                               added->block->frame, frame->number));
        account += ever <= now;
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

static bool add_unused(struct inspect_catalog *catalog, const struct record_block *block)
{
    const struct record_upload *upload = world_upload_at(catalog->world, block->offset);
    bool known = upload && upload->layout_known;
    struct inspect_reading reading = {
        block->offset, known ? upload->layout : inspect_plain_layout(TEXEL_RGB565, block->size), 0
    };
    struct inspect_texture texture = inspect_catalog_read(catalog, &reading);
    texture.origin = known && upload->format_known ? INSPECT_UPLOADED : INSPECT_GUESSED;
    texture.block = block;
    texture.bytes = block->size;
    return ARRAY_PUSH(&catalog->textures, texture);
}

static bool add_unused_blocks(struct inspect_catalog *catalog)
{
    const struct world *world = catalog->world;
    size_t blocks = world->blocks.count, count = blocks + world->sub_blocks.count;
    bool *taken = calloc(count + 1, sizeof *taken);
    if (!taken)
        return false;
    for (size_t i = 0; i < catalog->textures.count; i++) {
        const struct record_block *block = catalog->textures.items[i].block;
        if (block)
            taken[block->sub ? blocks + (block - world->sub_blocks.items)
                             : (size_t)(block - world->blocks.items)] = true;
    }
    /* A block that the program divides up is listed by its parts. */
    for (size_t i = 0, outer = 0; i < world->sub_blocks.count; i++) {
        uint32_t offset = world->sub_blocks.items[i].offset;
        while (outer < blocks &&
               world->blocks.items[outer].offset + world->blocks.items[outer].size <= offset)
            outer++;
        if (outer < blocks && world->blocks.items[outer].offset <= offset)
            taken[outer] = true;
    }
    bool done = true;
    size_t used = catalog->textures.count;
    for (size_t i = 0; i < count && done; i++) {
        const struct record_block *block =
            i < blocks ? &world->blocks.items[i] : &world->sub_blocks.items[i - blocks];
        done = taken[i] || !block->size || add_unused(catalog, block);
    }
    free(taken);
    if (catalog->textures.count > used)
        sort(catalog);
    return done;
}

static bool add_run(struct inspect_catalog *catalog, const struct inspect_run *run)
{
    const struct player *player = inspect_run_player(run);
    const pvrsim_device *device = player_device(player);
    catalog->vram = player_vram(player);
    catalog->world = player_world(player);
    catalog->has_palette = true;
    catalog->palette_format = pvrsim_device_read_register(device, PVRSIM_REG_PAL_RAM_CTRL) & 3;
    catalog->text_control = pvrsim_device_read_register(device, PVRSIM_REG_TEXT_CONTROL);
    for (uint32_t i = 0; i < INSPECT_PALETTE_ENTRIES; i++)
        catalog->palette[i] = pvrsim_device_read_register(device, PVRSIM_REG_PALETTE_RAM + 4 * i);
    if (!add_used(catalog, inspect_run_frame(run), inspect_run_ledger(run)))
        return false;
    merge_targets(catalog);
    return add_unused_blocks(catalog);
}

static bool add_dump(struct inspect_catalog *catalog, const struct inspect_dump *dump)
{
    catalog->vram = dump->vram;
    for (uint32_t i = 0; i < dump->extent_count; i++) {
        const struct inspect_extent *extent = &dump->extents[i];
        struct inspect_texture texture = inspect_catalog_read(
            catalog, &(struct inspect_reading){ extent->offset, extent->layout, 0 });
        texture.bytes = extent->size;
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

const struct inspect_texture *inspect_catalog_named(const struct inspect_catalog *catalog,
                                                    const char *name)
{
    const struct inspect_texture *partial = NULL;
    for (size_t i = 0; i < catalog->textures.count; i++) {
        const struct inspect_texture *texture = &catalog->textures.items[i];
        struct phrase own = inspect_texture_name(texture, catalog->world);
        if (!strcasecmp(own.text, name))
            return texture;
        if (!partial && strcasestr(own.text, name))
            partial = texture;
    }
    return partial;
}
