#ifndef KOS_LIBC_RANDOM_H
#define KOS_LIBC_RANDOM_H

void random_reset(void);

#endif
