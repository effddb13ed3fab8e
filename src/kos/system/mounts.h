/* What the console's paths stand for. Failure sets errno. */
#ifndef KOS_SYSTEM_MOUNTS_H
#define KOS_SYSTEM_MOUNTS_H

#include "romfs.h"

#include <dlfcn.h>
#include <limits.h>
#include <stddef.h>

/* The C library's own function, for those that this library takes the place of. */
#define LIBC(function)                                   \
    __extension__({                                      \
        static void *_Atomic libc_function;              \
        if (!libc_function)                              \
            libc_function = dlsym(RTLD_NEXT, #function); \
        (__typeof__(&(function)))(void *)libc_function;  \
    })

enum place_kind {
    PLACE_FOREIGN, /* not a path of the console's: the C library takes it as it is */
    PLACE_MISSING,
    PLACE_ROOT,
    PLACE_ON_HOST, /* in a mounted folder; its last name need not exist */
    PLACE_IN_IMAGE,
};

struct place {
    enum place_kind kind;
    bool writable, on_romdisk, on_cd;
    char name[PATH_MAX];      /* absolute, as the program knows it */
    char host_path[PATH_MAX]; /* PLACE_ON_HOST */
    struct romfs_entry entry; /* PLACE_IN_IMAGE */
};

/* Returns place->kind. Foreign paths may come from any thread. */
enum place_kind mounts_find(const char *path, struct place *place);

/* The name of each mount in turn, from 0, and then NULL. */
const char *mounts_name(size_t index);

/* The working folder while it is in a mount, and otherwise "". */
const char *mounts_working_folder(void);
void mounts_set_working_folder(const char *name);

#endif
