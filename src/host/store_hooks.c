/*
 * The functions that compilers call before each store: gcc's for -fsanitize=kernel-address, and
 * clang's for -fsanitize-coverage=trace-stores. A sanitizer's own library defines some of the same
 * names, so with one present the linker is told to wrap them.
 */
#include "host/store_hooks.h"

#include "host/inside.h"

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
    in_use =
        in_use || (dladdr((void *)code, &caller) && dladdr((void *)getauxval(AT_ENTRY), &program) &&
                   caller.dli_fbase == program.dli_fbase);
}

void store_hooks_null_write(uintptr_t pointer, size_t size, const void *return_address)
{
    const struct host_call call = host_call_enter("", return_address);
    struct event event = {
        .kind = EVENT_UPLOAD_BEGIN,
        .upload = { .transfer = EVENT_TRANSFER_MEMCPY, .destination = pointer, .requested = size },
    };
    host_event(&event);
    event.kind = EVENT_UPLOAD_END;
    host_event(&event);
    host_call_leave(&call);
}

static inline __attribute__((always_inline)) void store(uintptr_t pointer, size_t size,
                                                        const void *return_address)
{
    uint32_t address;
    if (__builtin_expect(host_vram_address(pointer, &address), false))
        host_store(address, size < PVRSIM_VRAM_SIZE ? size : PVRSIM_VRAM_SIZE, return_address);
    else if (__builtin_expect(pointer < POINTER_NULL_AREA, false))
        store_hooks_null_write(pointer, size, return_address);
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
