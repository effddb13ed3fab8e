/* The parts of the TEXT_CONTROL register that change where a texel is read from. */
#ifndef TEXEL_TEXT_CONTROL_H
#define TEXEL_TEXT_CONTROL_H

#define TEXEL_SWAP_TEXELS (1U << 17)  /* exchanges the bytes of each halfword of texel data */
#define TEXEL_SWAP_INDICES (1U << 16) /* and of VQ indices */
#define TEXEL_BANK_SHIFT 8
#define TEXEL_BANK_MASK (31U << TEXEL_BANK_SHIFT)

/* The bank field flips the bits of a VQ index's address from this one up. */
#define TEXEL_BANK_ADDRESS_SHIFT 19

#endif
