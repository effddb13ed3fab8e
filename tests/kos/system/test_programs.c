/* What only shows in a whole program that is not a test: its paths, its start-up and its runs. */
#include "harness.h"
#include "shell.h"

#include <stdio.h>

static void build(const char *body)
{
    char source[2048];
    snprintf(source, sizeof source, "#include <kos.h>\n#include <kmg/kmg.h>\n%s\n", body);
    shell_write_file("program.c", source);
    assert_shell(0, "pvrsim cc program.c -o program");
}

static void need_no_sanitizer(void)
{
    if (!shell("pvrsim cc --show -E x.c | grep -q -e -fsanitize=address")) {
        print_message("a sanitizer lays out memory, and checks alignment, itself\n");
        skip();
    }
}

TEST(no_relative_path_reaches_the_host)
{
    assert_shell(0, "pvrsim c++ -std=c++17 \"$SOURCE/tests/kos/system/programs/host_paths.cpp\" "
                    "-lz -o paths && mkdir -p here/art && echo 1 >here/kept && "
                    "echo 2 >here/art/kept && ls -lR --full-time here >before");
    assert_shell(0, "cd here && pvrsim run ../paths");
    assert_output_lacks("reached");
    assert_output_has("the console's own paths work");
    assert_output_has("host-path");
    assert_output_has("host_paths.cpp:");
    assert_shell(0, "ls -lR --full-time here | cmp - before");

    assert_shell(1, "pvrsim run --strict ./paths \"$PWD/before\"");
    assert_output_has("host-path");
    assert_shell(0, "pvrsim run --strict ./paths /dev/urandom");
    assert_shell(3, "pvrsim run ./paths absent");
    assert_output_lacks("host-path");
}

TEST(library_calls_that_write_are_checked)
{
    static const char *const calls[] = {
        "gzread",       "gzfread",        "uncompress", "inflate", "strcpy",
        "strncpy",      "snprintf",       "bcopy",      "fgets",   "istream::read",
        "png_read_row", "png_read_image", "bfont",
    };
    assert_shell(0, "pvrsim c++ \"$SOURCE/tests/kos/system/programs/library_writes.cpp\" "
                    "-lpng -lz -o writes");
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        assert_shell(0, "pvrsim run --strict ./writes %s 352", calls[i]);
        assert_shell(1, "pvrsim run ./writes %s 128", calls[i]);
        assert_output_has("upload-overrun");
        assert_output_has("library_writes.cpp:");
    }
}

TEST(a_romdisk_has_no_links)
{
    build("int main(int argc, char **argv) { return fs_open(argv[1], O_RDONLY) < 0; }");
    assert_shell(0, "mkdir disk && echo 1 >disk/a && ln disk/a disk/hard && ln -s a disk/soft");
    assert_shell(0, "pvrsim run --strict --romdisk disk ./program /rd/a");
    assert_shell(0, "pvrsim run --strict --cd disk ./program /cd/soft");
    for (const char *const *name = (const char *[]){ "hard", "soft", NULL }; *name; name++) {
        assert_shell(3, "pvrsim run --romdisk disk ./program /rd/%s", *name);
        assert_output_has("host-path");
    }
}

TEST(a_kmg_on_a_romdisk_is_not_copied_for_dma)
{
    const uint32_t kmg[16 + 32] = { 0x00474D4B, 1, 1, 0x203, 8, 8, 128 };
    assert_shell(0, "mkdir textures");
    FILE *file = fopen("textures/a.kmg", "wb");
    REQUIRE(file && fwrite(kmg, sizeof kmg, 1, file) == 1 && fclose(file) == 0);
    build("int main(int argc, char **argv) {\n"
          "    kos_img_t image;\n"
          "    pvr_init_defaults();\n"
          "    kmg_to_img(argv[1], &image);\n"
          "    printf(\"owner %d\\n\", !(image.fmt & KOS_IMG_NOT_OWNER));\n"
          "    pvr_txr_load_kimg(&image, pvr_mem_malloc(128), PVR_TXRLOAD_DMA);\n"
          "    kos_img_free(&image, 0);\n"
          "}");
    assert_shell(1, "pvrsim run --romdisk textures ./program /rd/a.kmg");
    assert_output_has("owner 0");
    assert_output_has("aligned");
}

TEST(what_the_flags_leave_out_is_not_there)
{
    build("KOS_INIT_FLAGS(INIT_IRQ | INIT_FS_RAMDISK);\n"
          "int main(void) { return fs_open(\"/rd/program\", O_RDONLY) >= 0 ||\n"
          "                        fs_open(\"/ram/new\", O_WRONLY) < 0 ||\n"
          "                        maple_enum_type(0, MAPLE_FUNC_CONTROLLER); }");
    assert_shell(0, "pvrsim run --romdisk . ./program");
    assert_output_has("/rd needs INIT_FS_ROMDISK");
    assert_output_has("needs INIT_CONTROLLER");
}

TEST(what_a_console_lacks_answers_so)
{
    build("#include <sys/socket.h>\n"
          "int main(void) {\n"
          "    int drive;\n"
          "    char factory[6] = \"\";\n"
          "    cdrom_get_status(&drive, NULL);\n"
          "    flashrom_read(0x1A000, factory, 5);\n"
          "    printf(\"[%d %d %d %d %d %d %s]\", drive, sd_init(), g1_ata_init(), modem_init(),\n"
          "           net_init(0), socket(AF_INET, SOCK_STREAM, 0), factory);\n"
          "    cd_toc_t disc = { { 0x01000096, 0x41002DB6, 0x01009000 }, 1 << 16, 3 << 16 };\n"
          "    printf(\"[%u %x]\", cdrom_locate_data_track(&disc),\n"
          "           sd_crc7((const uint8 *)\"\\x40\\0\\0\\0\", 5, 0) | 1);\n"
          "}");
    assert_shell(0, "pvrsim run ./program");
    assert_output_has("[7 -1 -1 0 -1 -1 00110][11702 95]"); /* the SD standard's sum for CMD0 */
}

TEST(a_program_starts_early_traces_its_stack_and_cannot_start_another)
{
    build(
        "#include <kos/linker.h>\n"
        "static int order;\n"
        "static void early(void) { order = order * 10 + 1; dbgio_dev_select(\"scif\"); }\n"
        "__attribute__((constructor)) static void later(void) { order = order * 10 + 2; }\n"
        "KOS_INIT_EARLY(early);\n"
        "static void inner(void) { arch_stk_trace(1); }\n"
        "int main(void) {\n"
        "    printf(\"[%d %d]\", order, (uint8 *)&order >= _bss_start && (uint8 *)&order < end);\n"
        "    inner();\n"
        "    arch_exec(&order, 4);\n"
        "}");
    assert_shell(3, "pvrsim run ./program");
    assert_output_has("[12 1]program.c:11: in main\n");
    assert_output_has("cannot run an SH-4 image");
}

TEST(the_screen_console_shows_what_is_printed)
{
    build("int main(void) {\n"
          "    static uint16_t expected[24][640];\n"
          "    dbgio_dev_select(\"fb\");\n"
          "    for (int line = 0; line < 20; line++)\n"
          "        printf(\"line %d\\n\", line);\n"
          "    bfont_draw_str(&expected[0][32], 640, true, \"line 4\");\n"
          "    return memcmp(vram_s + 32 * 640, expected, sizeof expected) != 0;\n"
          "}");
    assert_shell(0, "pvrsim run --strict ./program");
    assert_output_has("line 18\nline 19\n");
}

TEST(headers_bring_in_what_they_do_under_kos)
{
    static const char *const sources[][2] = {
        { "stdio.h",
          "uint32_t level = DBG_ERROR; file_t file; ssize_t (*f)(int, void *, size_t) = read;" },
        { "dirent.h", "uint8_t name[NAME_MAX];" },
        { "kos/fs.h", "va_list list; SLIST_HEAD(a, b) head;" },
        { "kos.h", "const char *format = PRIx32; maple_device_t *d; int f(void) { return "
                   "d->status_valid; }" },
        { "dc/pvr.h", "void f(void) { arch_exit(); } kos_img_t image; int bit = BIT(3);" },
        { "kos/img.h", "uint16 *texels;" },
        { "dc/fmath.h", "int signgam(void);\n" },
        { "dc/fmath.h", "#include <math.h>\nfloat f(void) { return fsqrt(sinf(1)); }" },
        { "kos/vector.h", "#include <arch/memory.h>\nvector_t v = { MEM_AREA_P2_BASE };" },
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        shell_write_file("rest.c", sources[i][1]);
        for (const char *const *mode = (const char *[]){ "-std=c11", "-D_GNU_SOURCE", NULL }; *mode;
             mode++)
            assert_shell(0, "pvrsim cc -Werror -fsyntax-only %s -include %s rest.c", *mode,
                         sources[i][0]);
    }
}

TEST(a_build_chooses_its_release)
{
    build("int main(void) { printf(\"[%x %d]\", PVR_TXRFMT_STRIDE, KOS_VERSION_MINOR); }");
    assert_shell(0, "./program && PVRSIM_KOS=2.2 pvrsim cc program.c -o older && ./older");
    assert_output_has("[2000000 3][200000 2]");
}

TEST(more_than_16_mb_of_main_memory_is_reported)
{
    need_no_sanitizer();
    shell_write_file("blocks.cpp",
                     "#include <stdlib.h>\n"
                     "char variable[4 << 20];\n"
                     "int main(int argc, char **) {\n"
                     "    for (int i = 0; i < 9; i++)\n"
                     "        delete[] new char[(9 << 20) + 4096 * i], free(calloc(9, 1 << 20));\n"
                     "    void *first = realloc(malloc(8 << 20), 9 << 20);\n"
                     "    delete[] new char[2 * argc << 20];\n"
                     "    free(first);\n"
                     "}\n");
    assert_shell(0, "pvrsim c++ blocks.cpp -o blocks && pvrsim run --strict ./blocks");
    assert_shell(1, "pvrsim run --strict ./blocks more");
    assert_output_has("blocks.cpp:7: warning: with this block the program holds 17.0 MB");
}

TEST(the_heaps_figures_are_the_programs_own)
{
    build("int main(void) {\n"
          "    static void *volatile kept, *volatile freed;\n"
          "    pvr_init_defaults();\n"
          "    kept = malloc(5000), freed = memalign(32, 70000), free(freed);\n"
          "    struct mallinfo heap = mallinfo();\n"
          "    printf(\"[%d %d %d]\", heap.uordblks, heap.fordblks, heap.arena);\n"
          "}");
    assert_output_lacks("deprecated");
    assert_shell(0, "./program");
    assert_output_has("[5000 70000 75000]");
}

TEST(what_kos_loads_for_a_program_counts_as_its_own)
{
    build("#include <png/png.h>\n"
          "int main(void) {\n"
          "    static uint8 rgb[64 * 32 * 3];\n"
          "    kos_img_t image;\n"
          "    void *bytes;\n"
          "    png_write_file(\"/ram/a.png\", rgb, 64, 32);\n"
          "    png_to_img(\"/ram/a.png\", PNG_NO_ALPHA, &image);\n"
          "    fs_copy(\"/pc/data\", \"/dev/null\");\n"
          "    fs_load(\"/pc/data\", &bytes);\n"
          "    printf(\"[%d \", mallinfo().uordblks);\n"
          "    free(bytes), kos_img_free(&image, 0);\n"
          "    printf(\"%d]\", mallinfo().uordblks);\n"
          "}");
    assert_shell(0, "head -c 50000 /dev/zero >data && pvrsim run --pc . ./program");
    assert_output_has("[54096 0]");
}

TEST(the_break_is_where_a_consoles_would_be)
{
    need_no_sanitizer();
    build("char variable[1 << 20];\n"
          "int main(void) {\n"
          "    void *volatile block = malloc(2 << 20);\n"
          "    char *start = sbrk(0), *own = memset(sbrk(4 << 20), 1, 4 << 20);\n"
          "    printf(\"[%d %d %d]\", (int)(_arch_mem_top - (uintptr_t)sbrk(0)) >> 20,\n"
          "           own == start, sbrk(9 << 20) == (void *)-1);\n"
          "}");
    assert_shell(0, "pvrsim run --strict ./program");
    assert_output_has("[8 1 1]");
}

TEST(malloc_never_suits_dma_by_luck)
{
    need_no_sanitizer();
    assert_shell(0, "pvrsim c++ -O2 -ffp-contract=fast -o blocks "
                    "\"$SOURCE/tests/kos/system/programs/heap_blocks.cpp\" && ./blocks");
    assert_output_has("0 aligned, 0 damaged");
    assert_shell(0, "pvrsim c++ -DOWN_NEW -o blocks "
                    "\"$SOURCE/tests/kos/system/programs/heap_blocks.cpp\" && ./blocks");
    assert_output_has("0 damaged, 1000 by its own new");
}

TEST(a_new_block_holds_nothing_from_before)
{
    need_no_sanitizer();
    build("#include <malloc.h>\n"
          "int stale;\n"
          "void *use(char *block, int kept, int size) {\n"
          "    for (int i = 0; i < size; i++) stale += block[i] != (i < kept);\n"
          "    return memset(block, 1, size);\n"
          "}\n"
          "int main(void) {\n"
          "    for (int size = 40000; size > 8; size = size * 2 / 3) {\n"
          "        free(use(malloc(size), 0, size));\n"
          "        free(use(memalign(32, size), 0, size));\n"
          "        free(use(aligned_alloc(32, size), 0, size));\n"
          "        free(use(realloc(use(malloc(size), 0, size), size * 2), size, size * 2));\n"
          "    }\n"
          "    printf(\"[%d stale]\", stale);\n"
          "}");
    assert_shell(0, "./program");
    assert_output_has("[0 stale]");
}

TEST(a_misaligned_load_is_reported)
{
    build("_Alignas(8) char bytes[16];\n"
          "int main(int argc, char **argv) {\n"
          "    struct __packed { char first; int second; } *loose = (void *)bytes;\n"
          "    return loose->second + *(int *)(bytes + atoi(argv[1]));\n"
          "}");
    assert_shell(0, "pvrsim run --strict ./program 4");
    assert_int_not_equal(shell("pvrsim run --strict ./program 2"), 0);
    assert_output_has("program.c:6");
    assert_output_has("misaligned");
}

TEST(a_misaligned_load_that_only_the_host_compiles_is_not_reported)
{
    need_no_sanitizer();
    build("#if defined(__i386__) || \\\r\n"
          "    defined(__x86_64__) || defined(__aarch64__)\n"
          "  # define LOOSE\n"
          "#endif\n"
          "_Alignas(8) char bytes[16];\n"
          "int main(int argc, char **argv) {\n"
          "    int *word = (int *)(bytes + argc), sum = 0;\n"
          "#ifndef LOOSE\n"
          "    memcpy(&sum, word, 4);\n"
          "#else\n"
          "#if 1\n"
          "#endif\n"
          "    sum = *word;\n"
          "#endif\n"
          "#ifndef LOOSE_ENDS\n"
          "    sum += *(short *)(bytes + argc + 4);\n"
          "#endif\n"
          "    return sum;\n"
          "}");
    assert_shell(1, "pvrsim run --strict ./program");
    assert_output_lacks("program.c:15");
    assert_output_has("program.c:18");
    assert_shell(1, "rm program.c && pvrsim run --strict ./program");
    assert_output_has("program.c:15");
}

TEST(no_source_of_chance_differs_between_runs)
{
    shell_write_file(
        "chance.cpp",
        "#include <kos.h>\n#include <random>\n"
        "extern \"C\" uint32_t arc4random() noexcept; // glibc declares it only from 2.36\n"
        "int main() {\n"
        "    unsigned word, other, seed = 1;\n"
        "    time_t noon = 43200;\n"
        "    getentropy(&word, 4);\n"
        "    fs_read(fs_open(\"/dev/urandom\", O_RDONLY), &other, 4);\n"
        "    printf(\"%u %u %u %u \", arc4random(), std::random_device()(), word, other);\n"
        "    printf(\"[%ld %d %d]\", lrand48(), rand_r(&seed), localtime(&noon)->tm_hour);\n"
        "    printf(\" process %d\", getpid());\n"
        "}\n");
    assert_shell(0, "pvrsim c++ chance.cpp -o chance && ./chance >first && "
                    "TZ=EST5 ./chance | cmp - first && cat first");
    assert_output_has("[851401618 16807 12] process 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_relative_path_reaches_the_host),
        cmocka_unit_test(library_calls_that_write_are_checked),
        cmocka_unit_test(a_romdisk_has_no_links),
        cmocka_unit_test(a_kmg_on_a_romdisk_is_not_copied_for_dma),
        cmocka_unit_test(what_the_flags_leave_out_is_not_there),
        cmocka_unit_test(what_a_console_lacks_answers_so),
        cmocka_unit_test(a_program_starts_early_traces_its_stack_and_cannot_start_another),
        cmocka_unit_test(the_screen_console_shows_what_is_printed),
        cmocka_unit_test(headers_bring_in_what_they_do_under_kos),
        cmocka_unit_test(a_build_chooses_its_release),
        cmocka_unit_test(more_than_16_mb_of_main_memory_is_reported),
        cmocka_unit_test(the_heaps_figures_are_the_programs_own),
        cmocka_unit_test(what_kos_loads_for_a_program_counts_as_its_own),
        cmocka_unit_test(the_break_is_where_a_consoles_would_be),
        cmocka_unit_test(malloc_never_suits_dma_by_luck),
        cmocka_unit_test(a_new_block_holds_nothing_from_before),
        cmocka_unit_test(a_misaligned_load_is_reported),
        cmocka_unit_test(a_misaligned_load_that_only_the_host_compiles_is_not_reported),
        cmocka_unit_test(no_source_of_chance_differs_between_runs),
    };
    return cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
