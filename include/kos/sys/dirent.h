/* KOS's name for <dirent.h>. */
#ifndef __SYS_DIRENT_H
#define __SYS_DIRENT_H

#include <dirent.h>

#endif
