/* The KOS_BASE that a build sees: pvrsim's rules and tools, and the user's own converters. */
#ifndef BUILDER_KIT_H
#define BUILDER_KIT_H

#include "../compile/console.h"

/* It holds kos/ and kos-ports/, since Makefiles count on the one being beside the other. */
#define KIT_FOLDER ".kos"

struct kit {
    char data[PATH_MAX];  /* pvrsim's rules and scripts */
    char ports[PATH_MAX]; /* the host's, which may not exist */
    struct console console;
    struct words variables; /* NAME=VALUE, as KOS's environ.sh sets them */
};

/* Finds the folders. Free the kit even if this fails. */
bool kit_find(struct kit *kit, struct failure *failure);

/*
 * Brings the kit in an open build folder up to date, and works out its variables. Until there is a
 * ports tree, KOS_PORTS is an empty one in the kit.
 */
bool kit_lay(struct kit *kit, int build_folder, const char *build_path, struct failure *failure);

/* Sets the variables in this process, for the commands that it goes on to run. */
void kit_export(const struct kit *kit);

/*
 * Make and the shell cannot use a path with a space. This gives another name for such a folder,
 * which lasts as long as this process. The caller frees it.
 */
char *kit_alias(const char *folder);

void kit_free(struct kit *kit);

#endif
