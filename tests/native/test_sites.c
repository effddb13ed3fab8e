/*
 * Findings and draws name the user's line, however it was compiled. Each program here allocates
 * blocks whose size is the number of the line that should be blamed for them.
 */
#include "support/bytes.h"

#include "harness.h"
#include "live.h"
#include "recording.h"
#include "shell.h"

static const char game[] =
    "#include <dc/pvr.h>\n"
    "#include <pvrsim/helper.h>\n"
    "void *dctex_make(int size);\n"
    "void dctex_named_by_the_user(void) { pvr_mem_malloc(__LINE__); }\n"
    "static inline __attribute__((always_inline)) void inlined(void) { pvr_mem_malloc(__LINE__); "
    "}\n"
    "__attribute__((noinline)) void *tail_call(void) { return pvr_mem_malloc(__LINE__); }\n"
    "int main(void) {\n"
    "    pvr_init_defaults();\n"
    "    dctex_named_by_the_user();\n"
    "    inlined();\n"
    "    tail_call();\n"
    "    helper(__LINE__);\n"
    "    helper(__LINE__);\n"
    "    dctex_make(__LINE__);\n"
    "    dctex_make(__LINE__);\n"
    "    pvr_scene_begin();\n"
    "    pvr_list_begin(PVR_LIST_OP_POLY);\n"
    "    pvr_poly_cxt_t context; pvr_poly_hdr_t header;\n"
    "    pvr_poly_cxt_col(&context, PVR_LIST_OP_POLY); pvr_poly_compile(&header, &context);\n"
    "    header.d4 = __LINE__; pvr_prim(&header, 32);\n"
    "    pvr_vertex_t vertex = { .flags = PVR_CMD_VERTEX, .z = 1 };\n"
    "    vertex.oargb = __LINE__; pvr_prim(&vertex, 32);\n"
    "    vertex.oargb = __LINE__; pvr_prim(&vertex, 32);\n"
    "}\n";

static const char helper[] = "static inline void helper(int size) { pvr_mem_malloc(size); }\n";

/* Stands for a file of dctex that is compiled into the program. */
static const char dctex[] = "#include <dc/pvr.h>\n"
                            "void *dct_inner(int size) { return pvr_mem_malloc(size); }\n"
                            "void *dctex_make(int size) { return dct_inner(size); }\n";

static const char user[] =
    "#include <dctex/dctex.h>\n"
    "int main(void) {\n"
    "    static const char pixels[8 * 8 * 4];\n"
    "    pvr_init_defaults();\n"
    "    dctex_context *context = dctex_context_create(NULL);\n"
    "    dctex_texture *texture = dctex_texture_create(context, DCTEX_TARGET_2D);\n"
    "    dctex_texture_image(texture, 0, DCTEX_FORMAT_RGBA8, false, 8, 8, pixels);\n"
    "    dctex_scene_begin(context, NULL); pvr_list_begin(PVR_LIST_TR_POLY);\n"
    "    return dctex_draw_quad(context, &(dctex_quad){ .texture = texture });\n"
    "}\n";

static const char classes[] =
    "#include <dc/pvr.h>\n"
    "#include <algorithm>\n"
    "namespace game { struct Sprite { void load() { pvr_mem_malloc(__LINE__); } }; }\n"
    "int main() {\n"
    "    pvr_init_defaults();\n"
    "    game::Sprite().load();\n"
    "    [] { pvr_mem_malloc(__LINE__); }();\n"
    "    int sizes[] = { __LINE__ }; std::for_each(sizes, sizes + 1, pvr_mem_malloc);\n"
    "    uint16_t *texels = (uint16_t *)pvr_mem_malloc(__LINE__);\n"
    "    std::fill(texels, texels + 2, 0x1234);\n"
    "    std::fill(texels + 1, texels + 64, 0x1234);\n"
    "}\n";

static struct live live;

static int set_up(void **state)
{
    int status = shell_enter_scratch(state);
    assert_shell(0, "mkdir -p 'my src' include/pvrsim elsewhere");
    shell_write_file("my src/game.c", game);
    shell_write_file("my src/classes.cpp", classes);
    shell_write_file("include/pvrsim/helper.h", helper);
    shell_write_file("texture.c", dctex);
    return status;
}

/* Returns how many packets carried their line. */
static uint32_t run_and_check(const char *file, size_t blocks)
{
    uint32_t packets = 0;
    live_start(&live, RECORD_WANT_PLAYABLE, "./game");
    for (struct record record; live_next(&live, &record);) {
        for (uint32_t i = 0; record.type == RECORD_PACKETS && i < record.packets.count; i++) {
            const uint8_t *packet = record.packets.bytes + i * RECORD_PACKET_BYTES;
            uint32_t line = bytes_get32(packet + 32);
            packets += line && world_site(&live.world, bytes_get32(packet)).line == line;
        }
    }
    assert_int_equal(live.world.blocks.count, blocks);
    for (size_t i = 0; i < blocks; i++) {
        struct site site = world_site(&live.world, nth_block(&live.world, i)->site);
        assert_string_equal(site.file, file);
        assert_int_equal(site.line, nth_block(&live.world, i)->size);
    }
    return packets;
}

static const char *function_of_block(size_t index)
{
    return world_site(&live.world, nth_block(&live.world, index)->site).function;
}

static void check_c(const char *command)
{
    assert_shell(0, "cd elsewhere && %s -I../include '../my src/game.c' ../texture.c -o ../game",
                 command);
    assert_int_equal(run_and_check("my src/game.c", 7), 3);
    assert_string_equal(function_of_block(1), "inlined");
    assert_string_equal(function_of_block(3), "main");
    live_free(&live);
}

TEST(with_no_optimisation)
{
    check_c("pvrsim cc -O0");
}

TEST(with_inlining_and_at_a_fixed_address)
{
    check_c("pvrsim cc -O2 -no-pie");
}

TEST(with_clang)
{
    shell_need_both_compilers();
    check_c("PVRSIM_CC=clang pvrsim cc -O2");
}

TEST(in_methods_lambdas_and_the_standard_library)
{
    assert_shell(0, "pvrsim c++ -O0 'my src/classes.cpp' -o game");
    run_and_check("my src/classes.cpp", 4);
    REQUIRE(live.world.findings.count > 0);
    assert_int_equal(live.world.findings.items[0].severity, FINDING_ERROR);
    assert_int_equal(world_site(&live.world, live.world.findings.items[0].site).line, 11);
    assert_string_equal(function_of_block(0), "load");
    assert_string_equal(function_of_block(1), "operator()");
    live_free(&live);
}

TEST(through_the_dctex_library)
{
    shell_write_file("user.c", user);
    assert_shell(0, "pvrsim cc user.c -o game");
    live_start(&live, 0, "ASAN_OPTIONS=detect_leaks=0 ./game");
    assert_int_equal(live_finish(&live), 0);
    REQUIRE(live.world.blocks.count > 0);
    for (size_t site = 0; site < live.world.sites.count; site++)
        assert_string_equal(live.world.sites.items[site].file, "user.c");
    assert_in_range(world_site(&live.world, nth_block(&live.world, 0)->site).line, 7, 9);
    live_free(&live);
}

TEST(without_debug_information_the_function_is_named)
{
    assert_shell(0, "pvrsim cc -Iinclude 'my src/game.c' texture.c -o game && strip -g game");
    live_start(&live, 0, "./game");
    live_finish(&live);
    REQUIRE(live.world.blocks.count == 7);
    assert_string_equal(function_of_block(2), "tail_call");
    assert_string_equal(world_site(&live.world, nth_block(&live.world, 2)->site).file, "");
    live_free(&live);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_optimisation),
        cmocka_unit_test(with_inlining_and_at_a_fixed_address),
        cmocka_unit_test(with_clang),
        cmocka_unit_test(in_methods_lambdas_and_the_standard_library),
        cmocka_unit_test(through_the_dctex_library),
        cmocka_unit_test(without_debug_information_the_function_is_named),
    };
    return cmocka_run_group_tests(tests, set_up, shell_leave_scratch);
}
