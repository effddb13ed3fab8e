#include "kos/math/matrix.h"
#include "kos/report.h"
#include "native/store_hooks.h"

#include <dc/matrix3d.h>
#include <dc/pvr.h>
#include <dc/vec3f.h>
#include <pvrsim/sh4.h>

#include <string.h>

/* A struct, so that it can be assigned and returned. Indexed [column][row]. */
struct matrix {
    float at[4][4];
};

#define IDENTITY                                           \
    {                                                      \
        {                                                  \
            [0][0] = 1, [1][1] = 1, [2][2] = 1, [3][3] = 1 \
        }                                                  \
    }

/* The current matrix is XMTRX, which a program's assembly reads and writes too. */
static void set_current(struct matrix matrix)
{
    memcpy(pvrsim_sh4.xf, &matrix, sizeof matrix);
}

void matrix_reset(void)
{
    set_current((struct matrix)IDENTITY);
}

/* Like the ftrv instruction, it rounds each element once. */
static void transform(const float in[4], float out[4])
{
    for (uint32_t row = 0; row < 4; row++) {
        double sum = 0;
        for (uint32_t column = 0; column < 4; column++)
            sum += (double)pvrsim_sh4.xf[4 * column + row].value * in[column];
        out[row] = (float)sum;
    }
}

static struct matrix times(struct matrix right)
{
    struct matrix product;
    for (uint32_t column = 0; column < 4; column++)
        transform(right.at[column], product.at[column]);
    return product;
}

/* KOS moves a matrix eight bytes at a time. */
static void check_alignment(const void *matrix)
{
    if ((uintptr_t)matrix % 8)
        report_bad_call("a matrix is not aligned to 8 bytes, so a console faults");
}

static struct matrix read_matrix(const void *matrix)
{
    struct matrix copy;
    check_alignment(matrix);
    memcpy(&copy, matrix, sizeof copy);
    return copy;
}

static void write_matrix(void *destination, struct matrix matrix)
{
    check_alignment(destination);
    pvrsim_hook_memcpy(destination, &matrix, sizeof matrix);
}

void mat_identity(void)
{
    matrix_reset();
}

void mat_load(const matrix_t *matrix)
{
    set_current(read_matrix(matrix));
}

void mat_store(matrix_t *matrix)
{
    write_matrix(matrix, read_matrix(pvrsim_sh4.xf));
}

void mat_apply(const matrix_t *matrix)
{
    set_current(times(read_matrix(matrix)));
}

void mat_multiply(matrix_t *product, const matrix_t *matrix)
{
    write_matrix(product, times(read_matrix(matrix)));
}

vector_t pvrsim_mat_transform(enum pvrsim_mat_division division, float x, float y, float z, float w)
{
    float out[4];
    transform((const float[]){ x, y, z, w }, out);
    if (division == PVRSIM_MAT_UNDIVIDED)
        return (vector_t){ out[0], out[1], out[2], out[3] };
    float depth = 1 / out[3];
    if (division == PVRSIM_MAT_SCREEN)
        return (vector_t){ out[0] * depth, out[1] * depth, depth, out[3] };
    return (vector_t){ out[0] * depth, out[1] * depth, out[2] * depth, depth };
}

static void project(const void *in, void *out)
{
    float point[3];
    memcpy(point, in, sizeof point);
    vector_t screen = pvrsim_mat_transform(PVRSIM_MAT_SCREEN, point[0], point[1], point[2], 1);
    memcpy(out, &screen, sizeof point);
}

void mat_transform(const vector_t *in, vector_t *out, int count, int stride)
{
    if (count <= 0)
        report_bad_call("mat_transform() is given %d vectors, and a console counts on past zero "
                        "through all its memory",
                        count);
    for (ptrdiff_t i = 0; i < count; i++)
        project((const char *)in + i * stride, (char *)out + i * stride);
}

void mat_transform_sq(void *in, void *queue, int count)
{
    NATIVE_CALL();
    pvr_vertex_t *vertices = queue;
    for (int i = 0; i < count; i++) {
        memcpy(&vertices[i], (const char *)in + (size_t)i * sizeof *vertices, sizeof *vertices);
        project(&vertices[i].x, &vertices[i].x);
        sq_flush(&vertices[i]);
    }
}

static void rotate(uint32_t axis, float angle)
{
    uint32_t next = (axis + 1) % 3, last = (axis + 2) % 3;
    struct matrix turn = IDENTITY;
    turn.at[next][next] = turn.at[last][last] = fcos(angle);
    turn.at[last][next] = fsin(angle);
    turn.at[next][last] = -fsin(angle);
    set_current(times(turn));
}

void mat_rotate_x(float angle)
{
    rotate(0, angle);
}

void mat_rotate_y(float angle)
{
    rotate(1, angle);
}

void mat_rotate_z(float angle)
{
    rotate(2, angle);
}

void mat_rotate(float about_x, float about_y, float about_z)
{
    rotate(0, about_x);
    rotate(1, about_y);
    rotate(2, about_z);
}

static void scale_and_move(vec3f_t scale, vec3f_t move)
{
    set_current(times((struct matrix){ { [0][0] = scale.x,
                                         [1][1] = scale.y,
                                         [2][2] = scale.z,
                                         [3] = { move.x, move.y, move.z, 1 } } }));
}

void mat_translate(float x, float y, float z)
{
    scale_and_move((vec3f_t){ 1, 1, 1 }, (vec3f_t){ x, y, z });
}

void mat_scale(float x, float y, float z)
{
    scale_and_move((vec3f_t){ x, y, z }, (vec3f_t){ 0, 0, 0 });
}

void mat_perspective(float center_x, float center_y, float zoom, float z_near, float z_far)
{
    NATIVE_CALL();
    float span = z_near - z_far;
    if (span == 0)
        native_panic("mat_perspective() was given the same near and far plane, %g", (double)z_near);
    scale_and_move((vec3f_t){ center_y, center_y, 1 }, (vec3f_t){ center_x, center_y, 0 });

    /* Unlike OpenGL's, KOS's w is 1 - z. */
    set_current(times((struct matrix){ { [0][0] = zoom,
                                         [1][1] = zoom,
                                         [2] = { 0, 0, (z_far + z_near) / span, -1 },
                                         [3] = { 0, 0, 2 * z_far * z_near / span, 1 } } }));
}

static vec3f_t cross(vec3f_t a, vec3f_t b)
{
    return (vec3f_t){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

void mat_lookat(const point_t *eye, const point_t *target, const vector_t *up)
{
    vec3f_t back = vec_sub_normalize((vec3f_t){ eye->x, eye->y, eye->z },
                                     (vec3f_t){ target->x, target->y, target->z });
    vec3f_t right = vec_normalize(cross((vec3f_t){ up->x, up->y, up->z }, back));
    vec3f_t above = cross(back, right);
    set_current(times((struct matrix){ { { right.x, above.x, back.x, 0 },
                                         { right.y, above.y, back.y, 0 },
                                         { right.z, above.z, back.z, 0 },
                                         { 0, 0, 0, 1 } } }));
    mat_translate(-eye->x, -eye->y, -eye->z);
}
