#ifndef KOS_MATH_MATRIX_H
#define KOS_MATH_MATRIX_H

void matrix_reset(void);

#endif
