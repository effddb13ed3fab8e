/* What depends on the host's processor or C library. Each part prints what it saw. */
#include <kos.h>

#include <dirent.h>
#include <sys/stat.h>

#define BORDER_COLOR (*(volatile uint32_t *)0xA05F8040)
#define SYNC_STATUS (*(volatile uint32_t *)0xA05F810C)

static volatile bool woken;

static void *wake(void *result)
{
    int local = 0;
    printf("a thread's stack is low: %d\n", (uintptr_t)&local == (uint32_t)(uintptr_t)&local);
    thd_sleep(20);
    woken = true;
    return result;
}

static void spin_for_a_thread(void)
{
    void *result;
    kthread_t *thread = thd_create(false, wake, (void *)7);
    while (!woken)
        continue;
    thd_join(thread, &result);
    printf("joined with %d\n", (int)(intptr_t)result);
}

static void use_registers(void)
{
    BORDER_COLOR = 0x123400;
    BORDER_COLOR |= 0x56;
    printf("border %06x\n", (unsigned)PVR_GET(PVR_BORDER_COLOR));
    while ((SYNC_STATUS & 0x3FF) < 100)
        continue;
}

static void use_files(void)
{
    struct stat status;
    char text[8] = "";
    FILE *file = fopen("/ram/note", "w");
    fputs("twelve bytes", file);
    fclose(file);
    stat("/ram/note", &status);
    file_t descriptor = fs_open("/ram/note", O_RDONLY);
    int end = (int)fs_seek(descriptor, -5, SEEK_END);
    fs_read(descriptor, text, 5);
    printf("%d bytes, \"%s\" at %d, and it is %d\n", (int)status.st_size, text, end,
           (int)fs_tell(descriptor));
    fs_close(descriptor);
    DIR *folder = opendir("/ram");
    for (const struct dirent *entry; (entry = readdir(folder));)
        printf("%s ", entry->d_name);
    closedir(folder);
}

/* A third is not exact, so extra precision or a fused multiply-add would show. */
static void use_numbers(void)
{
    volatile float three = 3;
    float third = 1 / three;
    printf("%a %a %d %d\n", third * three - 1, fsin(third), rand(), (int)time(NULL));
}

int main(int argc, char **argv)
{
    pvr_init_defaults();
    spin_for_a_thread();
    use_registers();
    use_files();
    use_numbers();
    pvr_wait_ready();
    pvr_scene_begin();
    pvr_scene_finish();
    pvr_wait_ready();
    fflush(stdout);
    return argc > 1 ? *(volatile int *)(uintptr_t)strtoul(argv[1], NULL, 0) : 0;
}
