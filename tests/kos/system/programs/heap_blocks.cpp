/* Takes blocks in every way that leaves their alignment to chance, among others that come and go.
 */
#include <kos.h>

static int own_calls;

#ifdef OWN_NEW
void *operator new(size_t size)
{
    own_calls++;
    return memalign(32, size);
}
#endif

/* Games keep headers in what malloc gives, though their type asks for more alignment. */
__attribute__((noinline)) void copy_header(pvr_poly_hdr_t *to, const pvr_poly_hdr_t *from)
{
    *to = *from;
}

int main()
{
    static void *kept[64];
    static pvr_poly_hdr_t header;
    int aligned = 0, damaged = 0;
    for (int i = 0; i < 1000; i++) {
        size_t size = 256 + rand() % (i % 2 ? 900 : 90000);
        char *volatile blocks[] = { (char *)malloc(size), (char *)calloc(size, 1),
                                    (char *)realloc(strdup("text"), size), new char[size] };
        for (char *block : blocks)
            aligned += (uintptr_t)block % 32 == 0;
        damaged += blocks[1][size - 1] != 0 || strcmp(blocks[2], "text") != 0;
        copy_header((pvr_poly_hdr_t *)memset(blocks[0], 1, size), &header);
        free(blocks[0]);
        free(blocks[1]);
        delete[] blocks[3];
        free(kept[i % 64]);
        kept[i % 64] = i % 3 ? memalign(16 << i % 2, size / 3) : blocks[2];
        free(i % 3 ? blocks[2] : NULL);
    }
    printf("%d aligned, %d damaged, %d by its own new\n", aligned, damaged, own_calls);
}
