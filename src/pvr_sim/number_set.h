/* A set of small numbers that finds the neighbour of any number in a few steps, however sparse. */
#ifndef PVR_SIM_NUMBER_SET_H
#define PVR_SIM_NUMBER_SET_H

#include <stdint.h>

#define SIM_NUMBER_LIMIT (64U * 64 * 64)

/* Zeroed, it is empty. A bit of each level after the first stands for a word of the one before. */
struct sim_number_set {
    uint64_t words[64 * 64 + 64 + 1];
};

/* Members are from 1 to SIM_NUMBER_LIMIT - 1. */
void sim_numbers_add(struct sim_number_set *set, uint32_t number);
void sim_numbers_remove(struct sim_number_set *set, uint32_t number);

/* The nearest member that is greater, or less, than any number; 0 if there is none. */
uint32_t sim_numbers_above(const struct sim_number_set *set, uint32_t number);
uint32_t sim_numbers_below(const struct sim_number_set *set, uint32_t number);

#endif
