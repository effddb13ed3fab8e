/* Registers and watched targets lie in closed pages, so pvrsim's SIGSEGV handler comes first. */
#ifndef NATIVE_SEGV_H
#define NATIVE_SEGV_H

/* Goes in front of the handler that is there, and passes it every fault that is the program's. */
void segv_watch(void);

#endif
