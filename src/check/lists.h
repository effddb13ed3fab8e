/* Scenes, lists and vertices, as the program sends them through KOS. */
#ifndef CHECK_LISTS_H
#define CHECK_LISTS_H

#include "check/memory.h"
#include "pvr_sim/fault.h"

/* The scene that the program is building. */
struct lists {
    struct report *report;
    const struct memory *memory;

    uint32_t begin_site;
    bool list_open, sending_buffer;
    uint32_t list, list_site;
    uint32_t closed_sites[SIM_LIST_COUNT];
    bool lone_vertex; /* a strip of one, whose finding waits for the next block */
    struct sim_fault lone_vertex_fault;
};

/* Starts a scene afresh. */
void lists_reset(struct lists *lists, uint32_t begin_site);

void lists_begin(struct lists *lists, const struct event *event);
void lists_finish(struct lists *lists, uint32_t list);
void lists_send_buffered(struct lists *lists, uint32_t list);
void lists_finish_scene(struct lists *lists);

void lists_judge_prim(const struct lists *lists, const struct event *event);
void lists_judge_stall(const struct lists *lists, uint32_t missing_lists);
void lists_judge_wait(const struct lists *lists);
void lists_judge_vertex(const struct lists *lists, uint32_t index, uint32_t origin,
                        const struct sim_corner *vertex);

/* True if the list that a header has opened is not the one that the program began. */
bool lists_judge_opened(const struct lists *lists, uint32_t list, uint32_t site);

#endif
