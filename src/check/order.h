/* Whether a header reads memory in the order that it is known to have been written in. */
#ifndef CHECK_ORDER_H
#define CHECK_ORDER_H

#include "texel/layout.h"

/* Whether each texel that both layouts have is in the same place, if their order is alike. */
bool order_shapes_agree(const struct texel_layout *read, const struct texel_layout *held);

#endif
