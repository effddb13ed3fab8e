/* The links by which the user finds what a build made. */
#ifndef BUILDER_PUBLISH_H
#define BUILDER_PUBLISH_H

#include "mirror.h"
#include "support/failure.h"

/*
 * After mirror_settle: links each program and library into the open build folder by its usual name,
 * and the project's place in the mirror as .tree. Older links that lead to nothing of the kind go.
 */
bool publish(struct mirror *mirror, int build_folder, const char *project, struct failure *failure);

#endif
