/*
 * A scene's way through the chip: open, submitted, started, rendered, known to be over. On a
 * console interrupts move it along; here the program's calls do, and its waits are what it has
 * proved.
 */
#ifndef KOS_PVR_RENDER_H
#define KOS_PVR_RENDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct render_target {
    bool to_texture; /* the rest describes the texture */
    uint32_t offset;
    uint32_t width, height, stride;
};

void render_reset(void);
void render_start_driver(void);
void render_stop_driver(void);

/* Waits as KOS does before a scene's first block, and gives the scene the TA. */
void render_open(uint32_t scene, const struct render_target *target);

/* The open scene is all sent. It renders now, or when something forces it. */
void render_submit(void);

/* Renders a scene that waits. */
void render_make_way(void);

/* Renders whatever a console would get to without another call. */
void render_flush(void);

#endif
