#include <dc/math.h>

unsigned int bit_reverse(unsigned int value)
{
    unsigned int reversed = 0;
    for (int bit = 0; bit < 32; bit++)
        reversed = reversed << 1 | (value >> bit & 1);
    return reversed;
}

unsigned char bit_reverse8(unsigned char value)
{
    return (unsigned char)(bit_reverse(value) >> 24);
}
