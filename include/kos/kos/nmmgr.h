/* Mounting a file system of the program's own: a vfs_handler_t, from <kos/fs.h>. */
#ifndef __KOS_NMMGR_H
#define __KOS_NMMGR_H

#include <kos/cdefs.h>
#include <kos/limits.h>

#include <stddef.h>
#include <stdint.h>
#include <sys/queue.h>

PVRSIM_KOS_BEGIN

#define NMMGR_TYPE_VFS 0x10

#define NMMGR_FLAGS_NEEDSFREE 1
#define NMMGR_FLAGS_INDEV 2

#define NMMGR_LIST_INIT \
    {                   \
        NULL            \
    }

typedef struct nmmgr_handler {
    char pathname[256];
    int pid;
    uint32_t version, flags, type;
    SLIST_ENTRY(nmmgr_handler) list_ent;
} nmmgr_handler_t;

/* It hides an earlier mount of the same name, and stays the caller's. These return 0 or -1. */
int nmmgr_handler_add(nmmgr_handler_t *handler);
int nmmgr_handler_remove(nmmgr_handler_t *handler);

PVRSIM_KOS_END

#endif
