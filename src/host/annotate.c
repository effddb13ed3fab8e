#include "host/host.h"

#include <pvrsim/annotate.h>

void pvrsim_label(const void *block, const char *label)
{
    HOST_CALL();
    host_event(&(struct event){ .kind = EVENT_LABEL,
                                .block = { .pointer = (uintptr_t)block, .label = label } });
}

void pvrsim_sub_alloc(const void *start, size_t size)
{
    HOST_CALL();
    host_event(
        &(struct event){ .kind = EVENT_SUB_ALLOC,
                         .block = { .pointer = (uintptr_t)start, .size = size, .ok = true } });
}

void pvrsim_sub_free(const void *start)
{
    HOST_CALL();
    host_event(&(struct event){ .kind = EVENT_SUB_FREE,
                                .block = { .pointer = (uintptr_t)start, .ok = true } });
}

void pvrsim_next_alloc_may_fail(void)
{
    HOST_CALL();
    host_event(&(struct event){ .kind = EVENT_MAY_FAIL });
}
