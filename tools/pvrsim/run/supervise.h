/* Starts a program, serves the link to it and to all that it starts, and settles how each ended. */
#ifndef PVRSIM_SUPERVISE_H
#define PVRSIM_SUPERVISE_H

#include "review.h"

/* False if the program could not be started. Otherwise the review is ready to be finished. */
bool supervise(struct review *review, struct failure *failure);

#endif
