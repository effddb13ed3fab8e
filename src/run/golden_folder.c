#include "run/golden_folder.h"

#include "support/number.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <strings.h>

static bool read_part(const char **text, const char *lead, uint32_t *number)
{
    int64_t value;
    if (strncasecmp(*text, lead, strlen(lead)) != 0)
        return false;
    const char *rest = *text + strlen(lead);
    if (!number_read(&rest, 1, UINT32_MAX, &value))
        return false;
    *text = rest;
    *number = (uint32_t)value;
    return true;
}

bool golden_id_parse(struct golden_id *id, const char *file)
{
    *id = (struct golden_id){ 0 };
    if (snprintf(id->file, sizeof id->file, "%s", file) >= (int)sizeof id->file ||
        !read_part(&file, "frame-", &id->frame))
        return false;
    read_part(&file, "-target-", &id->target);
    return !strcasecmp(file, ".png");
}

static int in_order(const void *left, const void *right)
{
    const struct golden_id *a = left, *b = right;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    return (a->target > b->target) - (a->target < b->target);
}

bool golden_folder_list(golden_folder *folder, const char *path, struct failure *failure)
{
    DIR *entries = opendir(path);
    if (!entries)
        return errno == ENOENT || FAIL(failure, "cannot read %s: %s", path, strerror(errno));
    bool listed = true;
    struct golden_id id;
    for (const struct dirent *entry; listed && (entry = readdir(entries));)
        listed = !golden_id_parse(&id, entry->d_name) || ARRAY_PUSH(folder, id);
    closedir(entries);
    if (!listed)
        return FAIL(failure, "%s", strerror(ENOMEM));

    if (folder->count > 0)
        qsort(folder->items, folder->count, sizeof id, in_order);
    for (size_t i = 1; i < folder->count; i++)
        if (in_order(&folder->items[i - 1], &folder->items[i]) == 0)
            return FAIL(failure, "%s and %s in %s stand for the same picture",
                        folder->items[i - 1].file, folder->items[i].file, path);
    return true;
}

size_t golden_folder_seek(const golden_folder *folder, uint32_t frame, uint32_t target)
{
    const struct golden_id wanted = { .frame = frame, .target = target };
    size_t low = 0;
    for (size_t high = folder->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (in_order(&folder->items[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct golden_id *golden_folder_find(const golden_folder *folder, uint32_t frame,
                                           uint32_t target)
{
    size_t place = golden_folder_seek(folder, frame, target);
    const struct golden_id *id = place < folder->count ? &folder->items[place] : NULL;
    return id && id->frame == frame && id->target == target ? id : NULL;
}

struct golden_id golden_folder_name(const golden_folder *folder, uint32_t frame, uint32_t target)
{
    const struct golden_id *found = golden_folder_find(folder, frame, target);
    struct golden_id id = { .frame = frame, .target = target };
    if (target > 0)
        snprintf(id.file, sizeof id.file, "frame-%06u-target-%u.png", frame, target);
    else
        snprintf(id.file, sizeof id.file, "frame-%06u.png", frame);
    return found ? *found : id;
}
