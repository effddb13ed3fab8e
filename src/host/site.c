#include "host/site.h"

#include "host/debug_info.h"
#include "host/stream.h"

#include <unistd.h>
#include <unwind.h>

#define NOT_THE_USERS UINT32_MAX
#define MAX_FRAMES 256U

struct entry {
    uintptr_t address; /* 0 while it is free */
    uint32_t site;
};

struct walk {
    uintptr_t first_return; /* 0 to start where a signal arrived */
    bool started;
    uint32_t frames;
    uint32_t site;
};

/* Open addressing, never more than half full. */
static struct entry *entries;
static size_t entry_count, capacity;

static char working_folder[PATH_MAX];

void site_reset(void)
{
    free(entries);
    entries = NULL;
    entry_count = capacity = 0;
    if (!*working_folder && !getcwd(working_folder, sizeof working_folder))
        *working_folder = '\0';
}

static struct entry *slot_for(struct entry *table, size_t size, uintptr_t address)
{
    size_t index = (size_t)(address * 0x9E3779B97F4A7C15U >> 32) & (size - 1);
    while (table[index].address && table[index].address != address)
        index = (index + 1) & (size - 1);
    return &table[index];
}

static bool make_room(void)
{
    if (2 * entry_count < capacity)
        return true;
    size_t size = capacity ? 2 * capacity : 256;
    struct entry *table = calloc(size, sizeof *table);
    if (!table)
        return false;
    for (size_t i = 0; i < capacity; i++)
        if (entries[i].address)
            *slot_for(table, size, entries[i].address) = entries[i];
    free(entries);
    entries = table;
    capacity = size;
    return true;
}

static const char *relative_to_working_folder(const char *path)
{
    size_t length = strlen(working_folder);
    bool under = length && strncmp(path, working_folder, length) == 0 && path[length] == '/';
    return under ? path + length + 1 : path;
}

/* One line has one number, however many calls the compiler made of it. */
static uint32_t number_place(uintptr_t address)
{
    struct debug_place found;
    if (!debug_info_user_place(address, &found))
        return NOT_THE_USERS;
    struct site place = { relative_to_working_folder(found.file), found.function, found.line };

    const struct world *world = stream_world();
    uint32_t id = 1;
    for (; id <= world->sites.count; id++) {
        const struct site *known = &world->sites.items[id - 1];
        if (known->line == place.line && strcmp(known->file, place.file) == 0 &&
            strcmp(known->function, place.function) == 0)
            return id;
    }
    if (id > RECORD_MAX_SITES)
        return SITE_UNKNOWN;
    stream_add(&(struct record){ .type = RECORD_SITE, .site = { id, place } });
    return id;
}

static uint32_t site_at(uintptr_t address)
{
    if (!address)
        return NOT_THE_USERS;
    if (!make_room())
        return SITE_UNKNOWN;
    struct entry *entry = slot_for(entries, capacity, address);
    if (!entry->address) {
        *entry = (struct entry){ address, number_place(address) };
        entry_count++;
    }
    return entry->site;
}

bool site_of_call(uintptr_t return_address, uint32_t *site)
{
    /* The address itself may already belong to the next line. */
    uint32_t found = site_at(return_address - 1);
    if (found != NOT_THE_USERS)
        *site = found;
    return found != NOT_THE_USERS;
}

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *context, void *user)
{
    struct walk *walk = user;
    int interrupted;
    uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
    walk->started |= walk->first_return ? address == walk->first_return : interrupted;
    bool found = walk->started && site_of_call(address + (interrupted != 0), &walk->site);
    return found || ++walk->frames == MAX_FRAMES ? _URC_END_OF_STACK : _URC_NO_REASON;
}

static uint32_t unwind(uintptr_t first_return)
{
    struct walk walk = { .first_return = first_return, .site = SITE_UNKNOWN };
    _Unwind_Backtrace(visit_frame, &walk);
    return walk.site;
}

uint32_t site_on_stack(uintptr_t return_address)
{
    uint32_t site;
    return site_of_call(return_address, &site) ? site : unwind(return_address);
}

uint32_t site_interrupted(void)
{
    return unwind(0);
}
