/*
 * An open folder of the console's: a file in memory that holds its entries in order of name. That
 * makes it a plain descriptor, and the same on every host. Failure sets errno.
 */
#ifndef KOS_SYSTEM_LISTING_H
#define KOS_SYSTEM_LISTING_H

#include "mounts.h"

#include <kos/fs.h>

int listing_open(const struct place *folder);

/* The folder's absolute name. False, with errno unchanged, if the descriptor is not a listing. */
bool listing_name(int listing, char name[PATH_MAX]);

/* False after the last entry. */
bool listing_read(int listing, dirent_t *entry);

/* Positions count entries. */
long listing_tell(int listing);
int listing_seek(int listing, long position);

#endif
