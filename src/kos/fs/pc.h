/* What the mounts of the host's folders share. */
#ifndef KOS_FS_PC_H
#define KOS_FS_PC_H

#include "file_system.h"

/* Says, once, which option of a run gives the place's mount a folder. Sets ENOENT. */
void pc_explain_missing(const struct place *place, const char *option);

/* False, with EACCES and a message, if a link leads `path` out of the folder `root`. */
bool pc_stays_within(const struct place *place, const char *path, const char *root);

#endif
