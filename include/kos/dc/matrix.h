/* The SH-4's one current matrix. It starts as the identity. */
#ifndef __DC_MATRIX_H
#define __DC_MATRIX_H

#include <dc/vector.h>

PVRSIM_KOS_BEGIN

void mat_identity(void);
void mat_load(const matrix_t *matrix);
void mat_store(matrix_t *matrix);

/* Multiplies the current matrix by `matrix` on the right, in place or into `product`. */
void mat_apply(const matrix_t *matrix);
void mat_multiply(matrix_t *product, const matrix_t *matrix);

/* Turns points `stride` bytes apart into x/w, y/w and 1/w. Their fourth element is not used. */
void mat_transform(const vector_t *in, vector_t *out, int count, int stride);

/* The same for pvr_vertex_t, each copied whole to a store queue address and flushed. */
void mat_transform_sq(void *in, void *queue, int count);

/* For the macros below: the current matrix times a vector, and its three kinds of division. */
enum pvrsim_mat_division {
    PVRSIM_MAT_UNDIVIDED, /* x, y, z, w */
    PVRSIM_MAT_DIVIDED,   /* x/w, y/w, z/w, 1/w */
    PVRSIM_MAT_SCREEN     /* x/w, y/w, 1/w, w */
};

vector_t pvrsim_mat_transform(enum pvrsim_mat_division division, float x, float y, float z,
                              float w);

/* These are blocks, not statements, because programs leave out the semicolon. */
#define PVRSIM_MAT_XYZ(division, in_x, in_y, in_z, in_w, out_x, out_y, out_z, more)      \
    {                                                                                    \
        const vector_t __moved = pvrsim_mat_transform(division, in_x, in_y, in_z, in_w); \
        (out_x) = __moved.x;                                                             \
        (out_y) = __moved.y;                                                             \
        (out_z) = __moved.z;                                                             \
        (void)(more);                                                                    \
    }
#define PVRSIM_MAT_XYZW(division, a, b, c, in_w, out_w) \
    PVRSIM_MAT_XYZ(division, a, b, c, in_w, a, b, c, (out_w) = __moved.w)

#define mat_trans_single(x, y, z) mat_trans_single3_nomod(x, y, z, x, y, z)
#define mat_trans_single3(x, y, z) PVRSIM_MAT_XYZ(PVRSIM_MAT_DIVIDED, x, y, z, 1, x, y, z, 0)
#define mat_trans_single4(x, y, z, w) PVRSIM_MAT_XYZW(PVRSIM_MAT_DIVIDED, x, y, z, w, w)
#define mat_trans_nodiv(x, y, z, w) PVRSIM_MAT_XYZW(PVRSIM_MAT_UNDIVIDED, x, y, z, w, w)
#define mat_trans_single3_nodiv(x, y, z) mat_trans_single3_nodiv_nomod(x, y, z, x, y, z)
#define mat_trans_single3_nodivw(x, y, z, w) PVRSIM_MAT_XYZW(PVRSIM_MAT_UNDIVIDED, x, y, z, 1, w)
#define mat_trans_normal3(x, y, z) mat_trans_normal3_nomod(x, y, z, x, y, z)

#define mat_trans_single3_nomod(x, y, z, x2, y2, z2) \
    PVRSIM_MAT_XYZ(PVRSIM_MAT_SCREEN, x, y, z, 1, x2, y2, z2, 0)
#define mat_trans_single3_nodiv_nomod(x, y, z, x2, y2, z2) \
    PVRSIM_MAT_XYZ(PVRSIM_MAT_UNDIVIDED, x, y, z, 1, x2, y2, z2, 0)
#define mat_trans_normal3_nomod(x, y, z, x2, y2, z2) \
    PVRSIM_MAT_XYZ(PVRSIM_MAT_UNDIVIDED, x, y, z, 0, x2, y2, z2, 0)
#define mat_trans_single3_nodiv_div(x, y, z, x2, y2, z2) \
    {                                                    \
        mat_trans_single3_nomod(x, y, z, x2, y2, z2);    \
        mat_trans_single3_nodiv(x, y, z);                \
    }

PVRSIM_KOS_END

#endif
