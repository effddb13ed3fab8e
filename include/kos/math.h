/* The C library's, whose fsqrt takes a double and must not meet KOS's. */
#pragma GCC system_header
#pragma push_macro("fsqrt")
#undef fsqrt
#include_next <math.h>
#pragma pop_macro("fsqrt")
