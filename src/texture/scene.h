/* Beginning and finishing scenes and their lists. */
#ifndef TEXTURE_SCENE_H
#define TEXTURE_SCENE_H

#include "texture/objects.h"

#define LIST_UNKNOWN (-1)

/* A pvr_list_t, if the list was opened through dctex. */
int dct_open_list(void);

#endif
