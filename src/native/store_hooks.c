/*
 * The functions that compilers call before each store: gcc's for -fsanitize=kernel-address, and
 * clang's for -fsanitize-coverage=trace-stores. A sanitizer's own library defines some of the same
 * names, so with one present the linker is told to wrap them.
 */
#include "native/store_hooks.h"

#include "machine/memory.h"
#include "native/idle.h"
#include "native/inside.h"
#include "native/load_watch.h"
#include "native/queue_window.h"
#include "native/register_window.h"
#include "native/site.h"

#include <dlfcn.h>
#include <sys/auxv.h>

static bool in_use;

bool store_hooks_in_use(void)
{
    return in_use;
}

void pvrsim_hook_announce(void (*code)(void))
{
    Dl_info caller, program;
    if (in_use || !dladdr((void *)code, &caller) ||
        !dladdr((void *)getauxval(AT_ENTRY), &program) || caller.dli_fbase != program.dli_fbase)
        return;
    NATIVE_CALL();
    in_use = true;
    machine_record(native_machine(), &(struct record){ .type = RECORD_STORES_CHECKED });
}

void store_hooks_window_write(uintptr_t pointer, size_t size, const void *return_address)
{
    uint32_t address;
    if (address_in_queues(pointer)) {
        queue_window_store(pointer, size);
        return;
    }
    const struct native_call call = native_hook_enter(return_address);
    struct machine *machine = native_machine();
    if (address_in_vram(pointer, &address)) {
        idle_count_store();
        load_watch_spare(address, size);
        /* The frame buffer takes a store for each pixel, and its writers are not kept. */
        bool placed = address & PVRSIM_VIEW_64 && machine_wants_sites(machine);
        machine_store(machine, address, size < PVRSIM_VRAM_SIZE ? size : PVRSIM_VRAM_SIZE,
                      placed ? site_on_stack((uintptr_t)return_address) : SITE_UNKNOWN);
    } else if (register_window_holds(pointer)) {
        register_window_store(pointer);
    }
    native_hook_leave(&call);
}

void store_hooks_null_write(uintptr_t pointer, size_t size, const void *return_address)
{
    const struct native_call call = native_call_enter("", return_address);
    struct event event = {
        .kind = EVENT_UPLOAD_BEGIN,
        .upload = { .transfer = TRANSFER_MEMCPY, .destination = pointer, .requested = size },
    };
    native_event(&event);
    event.kind = EVENT_UPLOAD_END;
    native_event(&event);
    native_call_leave(&call);
}

static inline __attribute__((always_inline)) void store(uintptr_t pointer, size_t size,
                                                        const void *return_address)
{
    if (__builtin_expect(store_hooks_may_be_window(pointer), false)) {
        if (!queue_window_expects(pointer, size))
            store_hooks_window_write(pointer, size, return_address);
    } else if (__builtin_expect(pointer < POINTER_NULL_AREA, false)) {
        store_hooks_null_write(pointer, size, return_address);
    }
}

#define DEFINE_HOOK(name, size)                            \
    PVRSIM_API void name(uintptr_t pointer);               \
    void name(uintptr_t pointer)                           \
    {                                                      \
        store(pointer, size, __builtin_return_address(0)); \
    }

/* With real AddressSanitizer, its own check follows ours. */
#define DEFINE_WRAPPER(name, size)                         \
    __attribute__((weak)) void name(uintptr_t pointer);    \
    PVRSIM_API void __wrap_##name(uintptr_t pointer);      \
    void __wrap_##name(uintptr_t pointer)                  \
    {                                                      \
        store(pointer, size, __builtin_return_address(0)); \
        if (name)                                          \
            name(pointer);                                 \
    }

#define DEFINE_HOOKS(size)                                \
    DEFINE_HOOK(__asan_store##size##_noabort, size)       \
    DEFINE_HOOK(__wrap___sanitizer_cov_store##size, size) \
    DEFINE_WRAPPER(__asan_store##size, size)

DEFINE_HOOKS(1)
DEFINE_HOOKS(2)
DEFINE_HOOKS(4)
DEFINE_HOOKS(8)
DEFINE_HOOKS(16)

PVRSIM_API void __asan_storeN_noabort(uintptr_t pointer, size_t size);
void __asan_storeN_noabort(uintptr_t pointer, size_t size)
{
    store(pointer, size, __builtin_return_address(0));
}

__attribute__((weak)) void __asan_storeN(uintptr_t pointer, size_t size);
PVRSIM_API void __wrap___asan_storeN(uintptr_t pointer, size_t size);
void __wrap___asan_storeN(uintptr_t pointer, size_t size)
{
    store(pointer, size, __builtin_return_address(0));
    if (__asan_storeN)
        __asan_storeN(pointer, size);
}

/* gcc calls these as well. A real AddressSanitizer is loaded first, and so takes their place. */
#if !defined(__SANITIZE_ADDRESS__)
#define DEFINE_NOTHING(name)    \
    PVRSIM_API void name(void); \
    void name(void)             \
    {                           \
    }

DEFINE_NOTHING(__asan_handle_no_return)
DEFINE_NOTHING(__asan_before_dynamic_init)
DEFINE_NOTHING(__asan_after_dynamic_init)
#endif
