/*
 * A row's code is C, with these words; emit.c spells them out. A register's number is in bits 8 to
 * 11 for n, and bits 4 to 7 for m, whatever part the register plays.
 *
 *     Rn Rm R0     an integer register, which may hold a far pointer
 *     Un Um U0     its 32 bits, unsigned;  Sn Sm, signed
 *     Kn Km        whether it is the stack or frame pointer
 *     Fn Fm F0     a float register;  Wn Wm, its bits
 *     Dn Dm        the address of a double;  Xn Xm, of a pair in either bank;  Vn Vm, of a vector
 *     I            the immediate or displacement;  PC, the address four bytes on
 *     POOL         the address that a displacement leads to;  LITERAL, the 32 bits there
 *     A            a spare address
 *     B(a) W(a) L(a) P(a)     memory: 8 and 16 bits, signed; 32 bits; a pair
 *     u8() s8() ...           casts
 *
 * Other capitals are registers and bits, and other calls are to pvrsim/sh4_code.h.
 */
#include "sh4/instructions.h"

#include "support/array.h"

#include <strings.h>

#define LOAD(address) "A = " address "; Rn = recall(Km, A, L(A));"
#define STORE(address) "A = " address "; L(A) = keep(Kn, A, Rm);"
#define PUSH(value) "A = step(Rn, -4); L(A) = keep(Kn, A, " value "); Rn = A;"
#define POP(to) to " = recall(Kn, Rn, L(Rn)); Rn = step(Rn, 4);"

#define FLOAD(address) "A = " address "; if (SZ) set_pair(Xn, P(A)); else Wn = L(A);"
#define FSTORE(address) "A = " address "; if (SZ) P(A) = pair(Xm); else L(A) = Wm;"
#define ARITHMETIC(sign)                                                                     \
    "if (DOUBLE) set(Dn, double(get(Dn), '" sign "', get(Dm))); else Fn = single(Fn, '" sign \
    "', Fm);"

/* clang-format off */
static const struct sh4_instruction instructions[] = {
    /* Moves */
    { "1110nnnnssssssss", "mov",     "Rn = u32(I);", 0 },
    { "0110nnnnmmmm0011", "mov",     "Rn = Rm;", 0 },
    { "1001nnnndddddddd", "mov.w",   "Rn = u32(W(POOL));", SH4_POOL },
    { "1101nnnndddddddd", "mov.l",   "Rn = LITERAL;", SH4_POOL },
    { "11000111dddddddd", "mova",    "R0 = POOL;", SH4_POOL },
    { "0010nnnnmmmm0000", "mov.b",   "B(Rn) = s8(Um);", 0 },
    { "0010nnnnmmmm0001", "mov.w",   "W(Rn) = s16(Um);", 0 },
    { "0010nnnnmmmm0010", "mov.l",   STORE("Rn"), 0 },
    { "0110nnnnmmmm0000", "mov.b",   "Rn = u32(B(Rm));", 0 },
    { "0110nnnnmmmm0001", "mov.w",   "Rn = u32(W(Rm));", 0 },
    { "0110nnnnmmmm0010", "mov.l",   LOAD("Rm"), 0 },
    { "0010nnnnmmmm0100", "mov.b",   "A = step(Rn, -1); B(A) = s8(Um); Rn = A;", 0 },
    { "0010nnnnmmmm0101", "mov.w",   "A = step(Rn, -2); W(A) = s16(Um); Rn = A;", 0 },
    { "0010nnnnmmmm0110", "mov.l",   PUSH("Rm"), 0 },
    { "0110nnnnmmmm0100", "mov.b",   "A = Rm; Rm = step(A, 1); Rn = u32(B(A));", 0 },
    { "0110nnnnmmmm0101", "mov.w",   "A = Rm; Rm = step(A, 2); Rn = u32(W(A));", 0 },
    { "0110nnnnmmmm0110", "mov.l",   LOAD("Rm; Rm = step(A, 4)"), 0 },
    { "10000000mmmmdddd", "mov.b",   "B(step(Rm, I)) = s8(U0);", 0 },
    { "10000001mmmmdddd", "mov.w",   "W(step(Rm, I)) = s16(U0);", 0 },
    { "0001nnnnmmmmdddd", "mov.l",   STORE("step(Rn, I)"), 0 },
    { "10000100mmmmdddd", "mov.b",   "R0 = u32(B(step(Rm, I)));", 0 },
    { "10000101mmmmdddd", "mov.w",   "R0 = u32(W(step(Rm, I)));", 0 },
    { "0101nnnnmmmmdddd", "mov.l",   LOAD("step(Rm, I)"), 0 },
    { "0000nnnnmmmm0100", "mov.b",   "B(add(R0, Rn)) = s8(Um);", 0 },
    { "0000nnnnmmmm0101", "mov.w",   "W(add(R0, Rn)) = s16(Um);", 0 },
    { "0000nnnnmmmm0110", "mov.l",   STORE("add(R0, Rn)"), 0 },
    { "0000nnnnmmmm1100", "mov.b",   "Rn = u32(B(add(R0, Rm)));", 0 },
    { "0000nnnnmmmm1101", "mov.w",   "Rn = u32(W(add(R0, Rm)));", 0 },
    { "0000nnnnmmmm1110", "mov.l",   LOAD("add(R0, Rm)"), 0 },
    { "11000000dddddddd", "mov.b",   "B(step(GBR, I)) = s8(U0);", 0 },
    { "11000001dddddddd", "mov.w",   "W(step(GBR, I)) = s16(U0);", 0 },
    { "11000010dddddddd", "mov.l",   "L(step(GBR, I)) = U0;", 0 },
    { "11000100dddddddd", "mov.b",   "R0 = u32(B(step(GBR, I)));", 0 },
    { "11000101dddddddd", "mov.w",   "R0 = u32(W(step(GBR, I)));", 0 },
    { "11000110dddddddd", "mov.l",   "R0 = L(step(GBR, I));", 0 },
    { "0000nnnn00101001", "movt",    "Rn = T;", 0 },
    { "0110nnnnmmmm1000", "swap.b",  "Rn = Um >> 16 << 16 | u8(Um) << 8 | u8(Um >> 8);", 0 },
    { "0110nnnnmmmm1001", "swap.w",  "Rn = Um << 16 | Um >> 16;", 0 },
    { "0010nnnnmmmm1101", "xtrct",   "Rn = Um << 16 | Un >> 16;", 0 },

    /* Arithmetic */
    { "0011nnnnmmmm1100", "add",     "Rn = add(Rn, Rm);", 0 },
    { "0111nnnnssssssss", "add",     "Rn = step(Rn, I);", 0 },
    { "0011nnnnmmmm1110", "addc",    "Rn = carry(u64(Un) + Um + T);", 0 },
    { "0011nnnnmmmm1111", "addv",    "Rn = overflow(s64(Sn) + Sm);", 0 },
    { "0011nnnnmmmm1000", "sub",     "Rn = sub(Rn, Rm);", 0 },
    { "0011nnnnmmmm1010", "subc",    "Rn = carry(u64(Un) - Um - T);", 0 },
    { "0011nnnnmmmm1011", "subv",    "Rn = overflow(s64(Sn) - Sm);", 0 },
    { "0110nnnnmmmm1011", "neg",     "Rn = -Um;", 0 },
    { "0110nnnnmmmm1010", "negc",    "Rn = carry(-u64(Um) - T);", 0 },
    { "0100nnnn00010000", "dt",      "Rn = Un - 1; T = !Un;", 0 },
    { "10001000ssssssss", "cmp/eq",  "T = U0 == u32(I);", 0 },
    { "0011nnnnmmmm0000", "cmp/eq",  "T = Un == Um;", 0 },
    { "0011nnnnmmmm0010", "cmp/hs",  "T = Un >= Um;", 0 },
    { "0011nnnnmmmm0011", "cmp/ge",  "T = Sn >= Sm;", 0 },
    { "0011nnnnmmmm0110", "cmp/hi",  "T = Un > Um;", 0 },
    { "0011nnnnmmmm0111", "cmp/gt",  "T = Sn > Sm;", 0 },
    { "0100nnnn00010001", "cmp/pz",  "T = Sn >= 0;", 0 },
    { "0100nnnn00010101", "cmp/pl",  "T = Sn > 0;", 0 },
    { "0010nnnnmmmm1100", "cmp/str", "T = has_zero_byte(Un ^ Um);", 0 },
    { "0010nnnnmmmm0111", "div0s",   "Q = Un >> 31; M = Um >> 31; T = Q ^ M;", 0 },
    { "0000000000011001", "div0u",   "Q = M = T = 0;", 0 },
    { "0011nnnnmmmm0100", "div1",    "Rn = div1(Un, Um);", 0 },
    { "0011nnnnmmmm1101", "dmuls.l", "set_mac(s64(Sn) * Sm);", 0 },
    { "0011nnnnmmmm0101", "dmulu.l", "set_mac(u64(Un) * Um);", 0 },
    { "0000nnnnmmmm0111", "mul.l",   "MACL = Un * Um;", 0 },
    { "0010nnnnmmmm1111", "muls.w",  "MACL = s16(Un) * s16(Um);", 0 },
    { "0010nnnnmmmm1110", "mulu.w",  "MACL = u32(u16(Un)) * u16(Um);", 0 },
    { "0000nnnnmmmm1111", "mac.l",   "A = L(Rn); Rn = step(Rn, 4); "
                                     "accumulate(s64(s32(A)) * s32(L(Rm)), 48); Rm = step(Rm, 4);", 0 },
    { "0100nnnnmmmm1111", "mac.w",   "A = W(Rn); Rn = step(Rn, 2); "
                                     "accumulate(s16(A) * W(Rm), 32); Rm = step(Rm, 2);", 0 },
    { "0110nnnnmmmm1110", "exts.b",  "Rn = u32(s8(Um));", 0 },
    { "0110nnnnmmmm1111", "exts.w",  "Rn = u32(s16(Um));", 0 },
    { "0110nnnnmmmm1100", "extu.b",  "Rn = u8(Um);", 0 },
    { "0110nnnnmmmm1101", "extu.w",  "Rn = u16(Um);", 0 },

    /* Logic */
    { "0010nnnnmmmm1001", "and",     "Rn = mask(Rn, Rm);", 0 },
    { "11001001iiiiiiii", "and",     "R0 = U0 & I;", 0 },
    { "11001101iiiiiiii", "and.b",   "A = add(GBR, R0); B(A) = s8(B(A) & I);", 0 },
    { "0010nnnnmmmm1011", "or",      "Rn |= Rm;", 0 },
    { "11001011iiiiiiii", "or",      "R0 |= I;", 0 },
    { "11001111iiiiiiii", "or.b",    "A = add(GBR, R0); B(A) = s8(B(A) | I);", 0 },
    { "0010nnnnmmmm1010", "xor",     "Rn ^= Rm;", 0 },
    { "11001010iiiiiiii", "xor",     "R0 ^= I;", 0 },
    { "11001110iiiiiiii", "xor.b",   "A = add(GBR, R0); B(A) = s8(B(A) ^ I);", 0 },
    { "0010nnnnmmmm1000", "tst",     "T = !(Un & Um);", 0 },
    { "11001000iiiiiiii", "tst",     "T = !(U0 & I);", 0 },
    { "11001100iiiiiiii", "tst.b",   "T = !(B(add(GBR, R0)) & I);", 0 },
    { "0110nnnnmmmm0111", "not",     "Rn = ~Um;", 0 },
    { "0100nnnn00011011", "tas.b",   "A = u8(B(Rn)); T = !A; B(Rn) = s8(A | 0x80);", 0 },

    /* Shifts */
    { "0100nnnn00000100", "rotl",    "T = Un >> 31; Rn = Un << 1 | T;", 0 },
    { "0100nnnn00000101", "rotr",    "T = Un & 1; Rn = Un >> 1 | T << 31;", 0 },
    { "0100nnnn00100100", "rotcl",   "A = Un << 1 | T; T = Un >> 31; Rn = A;", 0 },
    { "0100nnnn00100101", "rotcr",   "A = Un >> 1 | T << 31; T = Un & 1; Rn = A;", 0 },
    { "0100nnnnmmmm1100", "shad",    "Rn = shad(Sn, Sm);", 0 },
    { "0100nnnnmmmm1101", "shld",    "Rn = shld(Un, Sm);", 0 },
    { "0100nnnn00100000", "shal",    "T = Un >> 31; Rn = Un << 1;", 0 },
    { "0100nnnn00100001", "shar",    "T = Un & 1; Rn = u32(Sn >> 1);", 0 },
    { "0100nnnn00000000", "shll",    "T = Un >> 31; Rn = Un << 1;", 0 },
    { "0100nnnn00000001", "shlr",    "T = Un & 1; Rn = Un >> 1;", 0 },
    { "0100nnnn00001000", "shll2",   "Rn = Un << 2;", 0 },
    { "0100nnnn00001001", "shlr2",   "Rn = Un >> 2;", 0 },
    { "0100nnnn00011000", "shll8",   "Rn = Un << 8;", 0 },
    { "0100nnnn00011001", "shlr8",   "Rn = Un >> 8;", 0 },
    { "0100nnnn00101000", "shll16",  "Rn = Un << 16;", 0 },
    { "0100nnnn00101001", "shlr16",  "Rn = Un >> 16;", 0 },

    /* Branches */
    { "10001011dddddddd", "bf",      "!T", SH4_BRANCH },
    { "10001111dddddddd", "bf/s",    "!T", SH4_BRANCH | SH4_DELAYED },
    { "10001001dddddddd", "bt",      "T", SH4_BRANCH },
    { "10001101dddddddd", "bt/s",    "T", SH4_BRANCH | SH4_DELAYED },
    { "1010dddddddddddd", "bra",     "", SH4_BRANCH | SH4_DELAYED },
    { "1011dddddddddddd", "bsr",     "", SH4_BRANCH | SH4_DELAYED | SH4_CALL },
    { "0000nnnn00100011", "braf",    "step(PC, Un)", SH4_JUMP | SH4_DELAYED },
    { "0000nnnn00000011", "bsrf",    "step(PC, Un)", SH4_JUMP | SH4_DELAYED | SH4_CALL },
    { "0100nnnn00101011", "jmp",     "Rn", SH4_JUMP | SH4_DELAYED },
    { "0100nnnn00001011", "jsr",     "Rn", SH4_JUMP | SH4_DELAYED | SH4_CALL },
    { "0000000000001011", "rts",     "PR", SH4_JUMP | SH4_DELAYED },

    /* Control. There is no cache to keep. */
    { "0000000000001001", "nop",     "", 0 },
    { "0000000000101000", "clrmac",  "MACH = MACL = 0;", 0 },
    { "0000000001001000", "clrs",    "S = 0;", 0 },
    { "0000000001011000", "sets",    "S = 1;", 0 },
    { "0000000000001000", "clrt",    "T = 0;", 0 },
    { "0000000000011000", "sett",    "T = 1;", 0 },
    { "0100nnnn00011110", "ldc",     "GBR = Rn;", 0 },
    { "0100nnnn00010111", "ldc.l",   POP("GBR"), 0 },
    { "0000nnnn00010010", "stc",     "Rn = GBR;", 0 },
    { "0100nnnn00010011", "stc.l",   PUSH("GBR"), 0 },
    { "0100nnnn00001010", "lds",     "MACH = Un;", 0 },
    { "0100nnnn00011010", "lds",     "MACL = Un;", 0 },
    { "0100nnnn00101010", "lds",     "PR = Rn;", 0 },
    { "0100nnnn01011010", "lds",     "FPUL.bits = Un;", 0 },
    { "0100nnnn01101010", "lds",     "set_fpscr(Un);", 0 },
    { "0100nnnn00000110", "lds.l",   POP("MACH"), 0 },
    { "0100nnnn00010110", "lds.l",   POP("MACL"), 0 },
    { "0100nnnn00100110", "lds.l",   POP("PR"), 0 },
    { "0100nnnn01010110", "lds.l",   POP("FPUL.bits"), 0 },
    { "0100nnnn01100110", "lds.l",   "set_fpscr(L(Rn)); Rn = step(Rn, 4);", 0 },
    { "0000nnnn00001010", "sts",     "Rn = MACH;", 0 },
    { "0000nnnn00011010", "sts",     "Rn = MACL;", 0 },
    { "0000nnnn00101010", "sts",     "Rn = PR;", 0 },
    { "0000nnnn01011010", "sts",     "Rn = FPUL.bits;", 0 },
    { "0000nnnn01101010", "sts",     "Rn = FPSCR;", 0 },
    { "0100nnnn00000010", "sts.l",   PUSH("MACH"), 0 },
    { "0100nnnn00010010", "sts.l",   PUSH("MACL"), 0 },
    { "0100nnnn00100010", "sts.l",   PUSH("PR"), 0 },
    { "0100nnnn01010010", "sts.l",   PUSH("FPUL.bits"), 0 },
    { "0100nnnn01100010", "sts.l",   PUSH("FPSCR"), 0 },
    { "0000nnnn11000011", "movca.l", "L(Rn) = U0;", 0 },
    { "0000nnnn10010011", "ocbi",    "", 0 },
    { "0000nnnn10100011", "ocbp",    "", 0 },
    { "0000nnnn10110011", "ocbwb",   "", 0 },
    { "0000nnnn10000011", "pref",    "PREF(Rn);", 0 },

    /* Floating point */
    { "1111nnnnmmmm1100", "fmov",    "if (SZ) set_pair(Xn, pair(Xm)); else Wn = Wm;", 0 },
    { "1111nnnnmmmm1000", "fmov",    FLOAD("Rm"), 0 },
    { "1111nnnnmmmm0110", "fmov",    FLOAD("add(R0, Rm)"), 0 },
    { "1111nnnnmmmm1001", "fmov",    FLOAD("Rm; Rm = step(A, SZ ? 8 : 4)"), 0 },
    { "1111nnnnmmmm1010", "fmov",    FSTORE("Rn"), 0 },
    { "1111nnnnmmmm0111", "fmov",    FSTORE("add(R0, Rn)"), 0 },
    { "1111nnnnmmmm1011", "fmov",    FSTORE("Rn = step(Rn, SZ ? -8 : -4)"), 0 },
    { "1111nnnn10001101", "fldi0",   "Fn = 0;", 0 },
    { "1111nnnn10011101", "fldi1",   "Fn = 1;", 0 },
    { "1111nnnn00011101", "flds",    "FPUL.bits = Wn;", 0 },
    { "1111nnnn00001101", "fsts",    "Wn = FPUL.bits;", 0 },
    { "1111nnnn01011101", "fabs",    "Wn &= 0x7FFFFFFF;", 0 },
    { "1111nnnn01001101", "fneg",    "Wn ^= 0x80000000;", 0 },
    { "1111nnnnmmmm0000", "fadd",    ARITHMETIC("+"), 0 },
    { "1111nnnnmmmm0001", "fsub",    ARITHMETIC("-"), 0 },
    { "1111nnnnmmmm0010", "fmul",    ARITHMETIC("*"), 0 },
    { "1111nnnnmmmm0011", "fdiv",    ARITHMETIC("/"), 0 },
    { "1111nnnn01101101", "fsqrt",   "if (DOUBLE) set(Dn, double(get(Dn), 'r', 0)); "
                                     "else Fn = single(Fn, 'r', 0);", 0 },
    { "1111nnnnmmmm1110", "fmac",    "Fn = fmac(F0, Fm, Fn);", 0 },
    { "1111nnnnmmmm0100", "fcmp/eq", "T = DOUBLE ? get(Dn) == get(Dm) : Fn == Fm;", 0 },
    { "1111nnnnmmmm0101", "fcmp/gt", "T = DOUBLE ? get(Dn) > get(Dm) : Fn > Fm;", 0 },
    { "1111nnnn00101101", "float",   "if (DOUBLE) set(Dn, s32(FPUL.bits)); "
                                     "else Fn = narrow(s32(FPUL.bits));", 0 },
    { "1111nnnn00111101", "ftrc",    "FPUL.bits = ftrc(DOUBLE ? get(Dn) : Fn);", 0 },
    { "1111nnn010111101", "fcnvds",  "if (DOUBLE) FPUL.value = narrow(get(Dn));", 0 },
    { "1111nnn010101101", "fcnvsd",  "if (DOUBLE) set(Dn, FPUL.value);", 0 },
    { "1111nnnn01111101", "fsrra",   "Fn = fsrra(Fn);", 0 },
    { "1111nnn011111101", "fsca",    "Dn[0].value = sine(FPUL.bits); "
                                     "Dn[1].value = sine(FPUL.bits + 0x4000);", 0 },
    { "1111nnmm11101101", "fipr",    "Vn[3].value = fipr(Vn, Vm);", 0 },
    { "1111nn0111111101", "ftrv",    "ftrv(Vn);", 0 },
    { "1111101111111101", "frchg",   "frchg();", 0 },
    { "1111001111111101", "fschg",   "FPSCR ^= PVRSIM_SH4_FPSCR_SZ;", 0 },

    /* For the kernel. The rows for GBR and the system registers come first, and so win. */
    { "0100nnnnxxxx1110", "ldc",     NULL, 0 },
    { "0100nnnn11111010", "ldc",     NULL, 0 },
    { "0100nnnnxxxx0111", "ldc.l",   NULL, 0 },
    { "0100nnnn11110110", "ldc.l",   NULL, 0 },
    { "0000nnnnxxxx0010", "stc",     NULL, 0 },
    { "0000nnnnxx111010", "stc",     NULL, 0 },
    { "0100nnnnxxxx0011", "stc.l",   NULL, 0 },
    { "0100nnnnxx110010", "stc.l",   NULL, 0 },
    { "0000000000111000", "ldtlb",   NULL, 0 },
    { "0000000000101011", "rte",     NULL, 0 },
    { "0000000000011011", "sleep",   NULL, 0 },
    { "11000011iiiiiiii", "trapa",   NULL, 0 },
};
/* clang-format on */

static bool is_encoded_as(const struct sh4_instruction *instruction, uint16_t opcode)
{
    for (uint32_t i = 0; i < 16; i++) {
        char bit = instruction->encoding[i];
        if (bit <= '1' && bit - '0' != (opcode >> (15 - i) & 1))
            return false;
    }
    return true;
}

const struct sh4_instruction *sh4_decode(uint16_t opcode)
{
    for (size_t i = 0; i < COUNT_OF(instructions); i++)
        if (is_encoded_as(&instructions[i], opcode))
            return &instructions[i];
    return NULL;
}

/* A displacement counts things of the size that the instruction moves, or else instructions. */
static int32_t unit_of(const struct sh4_instruction *instruction)
{
    const char *size = strchr(instruction->mnemonic, '.');
    if (size)
        return size[1] == 'b' ? 1 : size[1] == 'w' ? 2 : 4;
    return instruction->flags & SH4_POOL ? 4 : 2;
}

int32_t sh4_immediate(const struct sh4_instruction *instruction, uint16_t opcode)
{
    const char *field = instruction->encoding + strcspn(instruction->encoding, "dis");
    int32_t range = 1 << strlen(field), value = opcode % range;
    if ((*field == 's' || instruction->flags & SH4_BRANCH) && value >= range / 2)
        value -= range;
    return *field == 'd' ? value * unit_of(instruction) : value;
}

uint32_t sh4_target(const struct sh4_instruction *instruction, uint16_t opcode, uint32_t address)
{
    uint32_t from = unit_of(instruction) == 4 ? address & ~3U : address;
    return from + 4 + (uint32_t)sh4_immediate(instruction, opcode);
}

bool sh4_is_mnemonic(const char *word, size_t length)
{
    size_t stem = 0;
    while (stem < length && word[stem] != '.' && word[stem] != '/')
        stem++;
    for (size_t i = 0; i < COUNT_OF(instructions); i++) {
        const char *mnemonic = instructions[i].mnemonic;
        if (strcspn(mnemonic, "./") == stem && !strncasecmp(mnemonic, word, stem))
            return true;
    }
    return false;
}
