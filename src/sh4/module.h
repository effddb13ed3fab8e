/*
 * An object's sections and symbols, for the host. Each section becomes writable data, its image,
 * so that labels, pools and tables have the addresses and distances that the source counts on. The
 * code in it becomes routines, and each global function gets an entry that C can call.
 */
#ifndef SH4_MODULE_H
#define SH4_MODULE_H

#include "sh4/flow.h"

#include <stdio.h>

/* The image's name, for C and the host's assembler alike. */
struct phrase sh4_module_image_name(const struct sh4_object *object, uint32_t section);

/* A declaration of the image, and an asm statement that defines it unless another has. */
bool sh4_module_write_image(FILE *out, const struct sh4_object *object, uint32_t section);

/*
 * Traces and writes the loaded sections, as C for file scope. Only with `exports` are the global
 * symbols defined. False as sh4_flow_trace() is.
 */
bool sh4_module_write(FILE *out, struct sh4_object *object, bool exports,
                      struct sh4_refusal *refusal);

#endif
