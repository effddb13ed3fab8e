/* When the program crashes: finds its line, keeps its last frame, and lets it die as it would. */
#ifndef HOST_CRASH_H
#define HOST_CRASH_H

/* For the calling thread. A handler that the program installs later takes over. */
void crash_watch(void);
void crash_unwatch(void);

#endif
