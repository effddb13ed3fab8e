/*
 * Hints that make pvrsim's findings and its inspector more precise. None changes what a program
 * does. On a console, or with PVRSIM_NO_ANNOTATIONS defined, every call compiles to nothing and its
 * arguments are not evaluated, so this one file can be copied into a project.
 *
 * Call them from the thread that calls KallistiOS. A pointer outside video memory is ignored.
 */
#ifndef PVRSIM_ANNOTATE_H
#define PVRSIM_ANNOTATE_H

#include <stddef.h>

#if defined(__sh__) || defined(PVRSIM_NO_ANNOTATIONS)

#define pvrsim_label(block, label) ((void)sizeof(block), (void)sizeof(label))
#define pvrsim_sub_alloc(start, size) ((void)sizeof(start), (void)sizeof(size))
#define pvrsim_sub_free(start) ((void)sizeof(start))
#define pvrsim_next_alloc_may_fail() ((void)0)
#define pvrsim_dctex_failed(message) ((void)sizeof(message))
#define pvrsim_dctex_handled(age) ((void)sizeof(age))

#else

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/*
 * Names the block, or the sub-block, that holds `block`, until it is freed. The text is copied, and
 * findings show its first 63 bytes. NULL removes the name.
 */
void pvrsim_label(const void *block, const char *label);

/*
 * For a program that divides video memory itself. Each sub-block is checked like a block of
 * pvr_mem_malloc(): for overruns, for use after it is freed, and for texels never written. It
 * replaces any sub-block that it overlaps, and goes when the block around it does.
 */
void pvrsim_sub_alloc(const void *start, size_t size);
void pvrsim_sub_free(const void *start);

/*
 * The program is ready for its next pvr_mem_malloc() to return NULL, as a cache that evicts and
 * tries again is, so a failure there is not a finding. Using the NULL still is.
 */
void pvrsim_next_alloc_may_fail(void);

/*
 * For dctex itself. A failure becomes `dctex-call-failed`, on the line that called dctex, unless it
 * is handled by the end of the next frame. `age` says which one is: 0 for the latest, 1 for the one
 * before it, and so on, or a negative number for all.
 */
void pvrsim_dctex_failed(const char *message);
void pvrsim_dctex_handled(int age);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif

#endif
