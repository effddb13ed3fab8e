/*
 * The process-wide simulator, as the KOS layer sees it. It starts before main, or on first use, and
 * takes its options from the environment that `pvrsim run` sets.
 */
#ifndef HOST_HOST_H
#define HOST_HOST_H

#include "check/event.h"

#include <stdbool.h>

#define HOST_PORTS 4U

enum host_cable {
    HOST_CABLE_VGA,
    HOST_CABLE_RGB,
    HOST_CABLE_COMPOSITE,
};

struct host_options {
    bool render_late;
    enum host_cable cable;
    const char *romdisk, *cd, *pc; /* folders, or NULL */
    uint32_t heap_limit;           /* bytes; 0 for all there is */
    uint32_t fail_allocation;      /* counted from 1; 0 for none */
    bool quiet;                    /* findings stay off stderr */
};

struct host_pad {
    bool connected;
    uint32_t buttons; /* KOS's CONT_ bits */
    int32_t ltrig, rtrig, joyx, joyy, joy2x, joy2y;
};

/* The KOS layer's part in things that the host starts. Any member may be NULL. */
struct host_hooks {
    void (*reset)(void);       /* a test wants the state of a fresh process */
    void (*flush)(void);       /* the run ends or waits, or a test looks: present what is pending */
    void (*pad_changed)(void); /* after each frame; in a signal handler if the program spins */
};

/* Defined by the KOS layer. */
extern const struct host_hooks host_kos_hooks;

struct host_call {
    bool outermost;
};

struct host_call host_call_enter(const char *name, const void *return_address);
void host_call_leave(const struct host_call *call);

/*
 * First in every public KOS function that reaches the host: starts it if need be, and notes the
 * function and its caller for findings. Nested calls keep the outermost.
 */
#define HOST_CALL()                                                                           \
    const struct host_call host_this_call __attribute__((cleanup(host_call_leave), unused)) = \
        host_call_enter(__func__, __builtin_return_address(0))

/* Runs a callback of the user's, whose own KOS calls are outermost ones again. */
void host_call_user(void (*callback)(void *argument), void *argument);

/* The user's line that is running now. */
uint32_t host_site(void);

const struct host_options *host_options(void);

/* For reading. Writes go through the calls below, which record and check them. */
pvrsim_device *host_device(void);

void host_write_register(uint32_t offset, uint32_t value);
void host_write_ta(const void *blocks, size_t size);
void host_write_yuv(const void *blocks, size_t size);

/* For buffered lists, whose blocks reach the TA long after the line that made them. */
void host_write_ta_from(uint32_t site, const void *blocks, size_t size);

/*
 * Bytes go into VRAM, through the mapped windows or pvrsim_device_write_vram(), between an
 * UPLOAD_BEGIN and its UPLOAD_END.
 */
void host_event(const struct event *event);

/* Zeroes an upload's range, as memset on its window would, but at no cost for untouched pages. */
void host_zero_vram(uint32_t address, uint32_t size);

/* Makes the two VRAM windows agree. */
void host_sync_vram(void);

/* Ends a frame. It may wait for the window, and does not return if the run is complete. */
void host_present(const pvrsim_surface *surface);

/* Virtual time since the program began. */
uint64_t host_clock_ns(void);
void host_clock_advance(uint64_t ns);

struct host_pad host_pad(uint32_t port);

/* Where a console would assert or panic: prints the message and ends the run as a crash. */
_Noreturn void host_panic(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
