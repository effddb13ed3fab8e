! Functions for calls.in. It isn't C, so a comment may hold an apostrophe.
#define FUNCTION(name) .global _##name; .align 2; _##name:
#define COUNT r5

.macro push registers:vararg
    .irp register, \registers
        mov.l   \register, @-r15
    .endr
.endm

.macro constant name, value
    .global \name
\name:
    rts
    mov     #\value, r0
.endm

.macro both
    constant _one, 1
    constant _two, 2
.endm

    .text
    both

FUNCTION(sum)
    mov     #0, r0
1:  mov.l   @r4+, r1
    dt      COUNT
    bf/s    1b
    add     r1, r0
    rts
    nop

! (a - b) * c + the integer, whatever order they come in
FUNCTION(mix)
    lds     r4, fpul
    float   fpul, fr1
    fsub    fr4, fr5
    fmov    fr7, fr0
    fmac    fr0, fr5, fr1
    rts
    fmov    fr1, fr0

! The fifth and sixth arguments are on the stack.
FUNCTION(sixth)
    mov.l   @r15, r0
    mov.l   @(4, r15), r1
    rts
    mov.l   @(r0, r1), r0

FUNCTION(choose)
    mova    .Lcases, r0
    shll2   r4
    mov.l   @(r0, r4), r0
    jmp     @r0
    nop
.Lfirst:
    mov.w   .Lshort, r0
    rts
    nop
.Lsecond:
    mov.l   _tunable, r0
    rts
    nop
.Lshort:
    .word   -300
    .align  2
.Lcases:
    .long   .Lfirst, .Lsecond, _two
    .global _tunable
_tunable:
    .long   77

FUNCTION(factorial)
    mov     #1, r0
    cmp/gt  r0, r4
    bf      1f
    push    r8
    sts.l   pr, @-r15
    mov     r4, r8
    bsr     _factorial
    add     #-1, r4
    mul.l   r8, r0
    sts     macl, r0
    lds.l   @r15+, pr
    mov.l   @r15+, r8
1:  rts
    nop

! Calls back for each of the floats, and keeps what it needs in registers that C must preserve.
FUNCTION(apply)
    push    r8, r9, r6
    sts.l   pr, @-r15
    mov     r4, r8
    mov     r5, r9
1:  fmov.s  @r8, fr5
    mov.l   @(4, r15), r0
    jsr     @r0
    mov     r9, r4
    fmov.s  fr0, @r8
    dt      r9
    bf/s    1b
    add     #4, r8
    lds.l   @r15+, pr
    add     #4, r15
    mov.l   @r15+, r9
    rts
    mov.l   @r15+, r8

! A tail call to the C library, which has no debug information.
FUNCTION(length)
    mov.l   1f, r0
    jmp     @r0
    nop
    .align  2
1:  .long   _strlen

! To another file, with a convention of their own.
FUNCTION(across)
    sts     pr, r7
    mov.l   1f, r0
    jsr     @r0
    mov     r4, r1
    lds     r7, pr
    rts
    mov     r1, r0
    .align  2
1:  .long   _square_r1

FUNCTION(add64)
    clrt
    mov     r5, r0
    addc    r4, r0
    mov     #0, r1
    rts
    addc    r6, r1

! double scale(float, double): the double skips to the next pair.
FUNCTION(scale)
    sts     fpscr, r1
    mov     #8, r0
    shll16  r0
    or      r1, r0
    flds    fr5, fpul
    lds     r0, fpscr
    fcnvsd  fpul, dr0
    fmul    dr6, dr0
    rts
    lds     r1, fpscr

FUNCTION(flip)
    mov     r5, r0
    rts
    mov     r4, r1

FUNCTION(spread)
    mov.l   r4, @r2
    mov.l   r5, @(4, r2)
    mov.l   r6, @(8, r2)
    rts
    mov     r2, r0

! Hands every argument on, in registers and on the stack, and the result back.
FUNCTION(forward)
    mov.l   1f, r0
    jmp     @r0
    nop
    .align  2
1:  .long   _many

    .section .rodata
    .global _greeting
_greeting:
    .asciz  "hi"
    .comm   _zeroes, 16, 4
