/* Turns the faults that the device meets into findings, in the terms of a KOS program. */
#ifndef CHECK_FAULTS_H
#define CHECK_FAULTS_H

#include "check/lists.h"

void faults_judge(struct lists *lists, const struct sim_fault *fault);

/* Something else has arrived, so a fault that waited for it is reported. */
void faults_settle(struct lists *lists);

#endif
