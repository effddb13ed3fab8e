#include "inspect/owner.h"

#include "inspect/describe.h"

bool inspect_is_divided(const struct world *world, const struct block *block)
{
    return !block->sub && blocks_first(&world->blocks, true, block->offset, block_end(block));
}

const struct upload *inspect_first_upload(const struct world *world, uint32_t offset, uint32_t end)
{
    const struct range *range = offset < end ? ranges_first(&world->uploads, offset, end) : NULL;
    return range ? range->item : NULL;
}

struct inspect_owner inspect_owner_of(const struct world *world, const struct block *block,
                                      uint32_t address, uint32_t bytes)
{
    /* The largest level is the last three quarters of a chain. */
    const struct upload *upload = world_upload_at(world, address + bytes / 2);
    if (!upload)
        upload = inspect_first_upload(world, address, address + bytes);

    /* Alone at the start of a large block, it is that block's, and wastes the rest. */
    uint32_t end = upload && upload->transfer != TRANSFER_STORES &&
                           upload->offset + upload->size > address + bytes
                       ? upload->offset + upload->size
                       : address + bytes;
    bool pooled = block && !block_is_filled_by(block, bytes) &&
                  (address > block->offset || inspect_first_upload(world, end, block_end(block)));
    return (struct inspect_owner){ block, upload, pooled };
}

const char *inspect_given_name(const struct inspect_owner *owner)
{
    const char *label = owner->block ? owner->block->label : "";
    const char *file = owner->upload ? owner->upload->name : "";
    return *file && (owner->pooled || !*label) ? file : label;
}

/* The length of the folders that two paths begin with. */
static size_t shared_folders(const char *a, const char *b)
{
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        length = a[i] == '/' ? i + 1 : length;
    return length;
}

static const char *outermost_file(const struct world *world, uint32_t site)
{
    while (world_site(world, site).caller)
        site = world_site(world, site).caller;
    return world_site(world, site).file;
}

/* In that file's folder or below it. A path is relative if it lies under the working folder. */
static bool lies_beside(const char *path, const char *file)
{
    return shared_folders(path, file) == (size_t)(basename(file) - file) &&
           (*path == '/') == (*file == '/');
}

/* The library is one file, and those nearer to that file than main()'s is. */
static uint32_t call_into(const struct world *world, const char *library, uint32_t site)
{
    const char *program = outermost_file(world, site);
    for (; strcmp(library, program) != 0; site = world_site(world, site).caller) {
        const char *file = world_site(world, site).file;
        if (strcmp(file, library) != 0 &&
            shared_folders(file, library) <= shared_folders(program, library))
            break;
    }
    return site;
}

uint32_t inspect_program_site(const struct world *world, uint32_t site)
{
    const char *file = world_site(world, site).file;
    return lies_beside(file, outermost_file(world, site)) ? site : call_into(world, file, site);
}

/* Whatever keeps a pool is a library, wherever its source lies. */
static uint32_t naming_site(const struct world *world, const struct inspect_owner *owner)
{
    return owner->pooled && owner->upload
               ? call_into(world, world_site(world, owner->block->site).file, owner->upload->site)
               : inspect_program_site(world, owner->block->site);
}

struct phrase inspect_owner_name(const struct inspect_owner *owner, const struct world *world,
                                 uint32_t address)
{
    if (*inspect_given_name(owner))
        return phrase_format("%s", inspect_given_name(owner));
    uint32_t site = owner->block ? naming_site(world, owner) : SITE_UNKNOWN;
    return *world_site(world, site).file ? describe_site(world, site)
                                         : phrase_format("0x%06X", address);
}

struct phrase inspect_block_name(const struct block *block, const struct world *world)
{
    return inspect_owner_name(&(struct inspect_owner){ .block = block }, world, block->offset);
}
