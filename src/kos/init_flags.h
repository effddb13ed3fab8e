/* Which subsystems the program has asked KOS to start. */
#ifndef KOS_INIT_FLAGS_H
#define KOS_INIT_FLAGS_H

#include <stdbool.h>
#include <stdint.h>

/* Whether the program's KOS_INIT_FLAGS have any of these. True for 0. */
bool init_flags_have(uint32_t flags);

/* The same, but if not it reports that `what` needs the flag of that name. */
bool init_flags_need(uint32_t flags, const char *flag_name, const char *what);

#endif
