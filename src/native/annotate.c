#include "native/native.h"

#include <pvrsim/annotate.h>

void pvrsim_label(const void *block, const char *label)
{
    NATIVE_CALL();
    native_event(&(struct event){ .kind = EVENT_LABEL,
                                  .block = { .pointer = (uintptr_t)block, .label = label } });
}

void pvrsim_sub_alloc(const void *start, size_t size)
{
    NATIVE_CALL();
    native_event(
        &(struct event){ .kind = EVENT_SUB_ALLOC,
                         .block = { .pointer = (uintptr_t)start, .size = size, .ok = true } });
}

void pvrsim_sub_free(const void *start)
{
    NATIVE_CALL();
    native_event(&(struct event){ .kind = EVENT_SUB_FREE,
                                  .block = { .pointer = (uintptr_t)start, .ok = true } });
}

static bool may_fail;

bool native_take_may_fail(void)
{
    bool announced = may_fail;
    may_fail = false;
    return announced;
}

void pvrsim_next_alloc_may_fail(void)
{
    NATIVE_CALL();
    may_fail = true;
}

void pvrsim_dctex_failed(const char *message)
{
    NATIVE_CALL();
    native_event(&(struct event){ .kind = EVENT_DCTEX_FAILED, .text = message ? message : "" });
}

void pvrsim_dctex_handled(int age)
{
    NATIVE_CALL();
    native_event(&(struct event){ .kind = EVENT_DCTEX_HANDLED, .value = (uint32_t)age });
}
