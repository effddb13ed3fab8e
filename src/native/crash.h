/* When the program crashes: finds its line, keeps its last frame, and lets it die as it would. */
#ifndef NATIVE_CRASH_H
#define NATIVE_CRASH_H

/* A stack overflow leaves none to run on, and libdw needs a deep one. Each thread has its own. */
#define CRASH_STACK_BYTES (2U << 20)

/* A handler that the program installs later takes over. */
void crash_watch(void);
void crash_unwatch(void);

#endif
