/* No build changes a file of the user's. */
#include "building.h"

#define SEEDS 12U
#define STEPS 14U

/* Deep enough that no link, wherever a recipe moves it, leads out of the scratch folder. */
#define WORLD "1/2/3/4/world"

TEST(files_behind_a_link_that_a_recipe_made_survive)
{
    assert_shell(0, "mkdir art game && echo only >art/hero && ln -s \"$PWD/art\" game/data");
    shell_write_file("game/Makefile", "all:\n\trm -rf data\n\tln -s $(ART) data\n\tcat data/hero\n"
                                      "harm:\n\t-rm data/hero\n\t-cp Makefile data/\n"
                                      "\t-cd data && touch new\n\t-ln data/hero h && echo x >h\n");
    assert_shell(0, "export ART=$PWD/art && cd art && " SNAPSHOT " >../before && cd ../game &&"
                    "pvrsim make && rm data && pvrsim make && pvrsim make harm &&"
                    "rm build-pvrsim/.history && pvrsim make && cd ../art && " SNAPSHOT
                    " | cmp - ../before");
    assert_output_has("rm may not remove");
    assert_output_has("through a link");
}

TEST(absolute_paths_do_not_reach_the_consoles_build)
{
    assert_shell(0, "mkdir game && cd game && echo 'int main(void) { return 0; }' >main.c &&"
                    "echo console >game.elf && echo precious >../notes");
    shell_write_file("game/Makefile", "$(TOP)/game/game.elf: main.c\n\tkos-cc -o $@ $<\n"
                                      "clean:\n\trm -f $(TOP)/game/game.elf\n"
                                      "archive:\n\t$(KOS_AR) rc $(TOP)/libnew.a main.c\n"
                                      "clobber:\n\techo gone >$(TOP)/notes\n"
                                      "log:\n\techo built >>$(TOP)/log\n");
    assert_shell(0, "touch before && " SNAPSHOT " | grep -v before >before");
    static const char *const goals[][2] = { { "", "game/game.elf, which is outside" },
                                            { "clean", "rm may not remove" },
                                            { "archive", "ar may not create" },
                                            { "clobber", "may not change" } };
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        assert_shell(2, "pvrsim make -C game TOP=$PWD %s", goals[i][0]);
        assert_output_has(goals[i][1]);
    }
    assert_shell(0, SNAPSHOT " | grep -v before | cmp - before");

    /* A file that the build created elsewhere stays its own, until someone else writes it. */
    assert_shell(0, "pvrsim make -C game TOP=$PWD log && pvrsim make -C game TOP=$PWD log");
    assert_shell(2, "echo mine >>log && pvrsim make -C game TOP=$PWD log");
}

TEST(the_top_of_a_git_checkout_is_in_the_mirror)
{
    building_need("git");
    shell_write_file("Makefile", "TOP := $(shell git rev-parse --show-toplevel)\n"
                                 "$(TOP)/game.elf: $(TOP)/main.c\n\tkos-cc -o $@ $<\n");
    assert_shell(7, "git init -q . && echo 'int main(void) { return 7; }' >main.c &&"
                    "echo console >game.elf && pvrsim make && grep -q console game.elf &&"
                    "build-pvrsim/game.elf");
}

TEST(links_planted_in_the_build_folder_lead_pvrsim_nowhere)
{
    assert_shell(0,
                 "mkdir -p art/bin game/build-pvrsim && echo only >art/bin/kos-cc && cd game &&"
                 "echo 'all: ; mkdir -p out && cp /bin/true out/game' >Makefile &&"
                 "for name in .copy .kos .tmp out; do ln -s ../../art build-pvrsim/$name; done &&"
                 "for name in .history .gitignore; do"
                 "  ln -s ../../art/bin/kos-cc build-pvrsim/$name; done");
    assert_shell(0, "cd art && " SNAPSHOT " >../before");
    assert_shell(2, "pvrsim make -C game");
    assert_output_has("cannot create");
    assert_shell(0,
                 "rm game/build-pvrsim/out && pvrsim make -C game && game/build-pvrsim/out/game &&"
                 "cd art && " SNAPSHOT " | cmp - ../before");
}

struct name {
    char text[64];
};

static struct name random_path(uint64_t *seed, const char *start)
{
    struct name path;
    int length = snprintf(path.text, sizeof path.text, "%s%c", start, 'a' + random_below(seed, 3));
    if (random_below(seed, 2))
        snprintf(path.text + length, 3, "/%c", 'a' + random_below(seed, 3));
    return path;
}

/* The project is $W/game, and $W/art lies beside it. Many commands fail, which is as well. */
static void make_random_world(uint64_t *seed)
{
    FILE *script = fopen("world.sh", "w");
    REQUIRE(script);
    fputs("rm -rf $W; mkdir -p $W/game $W/art; cd $W\n", script);
    for (uint32_t i = 0; i < 24; i++) {
        struct name path = random_path(seed, random_below(seed, 2) ? "game/" : "art/");
        struct name target = random_path(seed, random_below(seed, 2) ? "game/" : "art/");
        const char *up = strchr(path.text, '/') == strrchr(path.text, '/') ? ".." : "../..";
        uint32_t kind = random_below(seed, 8);
        fprintf(script, "mkdir -p $(dirname %s); ", path.text);
        if (kind < 5)
            fprintf(script, "echo %u >%s\n", i, path.text);
        else if (kind == 5)
            fprintf(script, "mkdir %s\n", path.text);
        else
            fprintf(script, "ln -sT %s/%s %s\n", kind == 6 ? up : "$W", target.text, path.text);
    }
    fclose(script);
    shell("sh world.sh");
}

/* A wild recipe also names the project by its absolute path, and links to the user's own files. */
static void write_random_makefile(uint64_t *seed, bool is_wild)
{
    static const char *const commands[] = {
        "rm -rf $$1",
        "rm -rf $$1/*",
        "echo new >$$1",
        "echo more >>$$1",
        "mkdir -p $$1",
        "rmdir $$1",
        "mv -T $$1 $$2",
        "mv $$1 $$2",
        "cp -RT $$1 $$2",
        "cp $$1 $$2/",
        "sed -i s/^/x/ $$1",
        "truncate -s 1 $$1",
        "cd $$1 && echo in >c",
        "ln -sfnT a $$1",
        "chmod +x $$1",
        "touch $$1",
        "ln -L $$1 $$2",
        /* These would write through to the user's files in a plain build. */
        "rm -rf $$1; ln -s $$W/art $$1",
        "ln -sfnT $$W/game/a $$1",
        "kos-ar rc $$1 Makefile",
    };
    static const char *const starts[] = { "", "", "../art/", "$$W/game/" };
    FILE *makefile = fopen(WORLD "/game/Makefile", "w");
    REQUIRE(makefile);
    fputs("all:\n", makefile);
    for (uint32_t i = 0; i < STEPS; i++) {
        struct name first = random_path(seed, starts[random_below(seed, 3 + is_wild)]);
        struct name second = random_path(seed, starts[random_below(seed, 3 + is_wild)]);
        fprintf(makefile, "\t@set -- %s %s; (%s) 2>/dev/null || true\n", first.text, second.text,
                commands[random_below(seed, COUNT_OF(commands) - (is_wild ? 0 : 3))]);
    }
    fputs("\t@cd .. && find . -name build-pvrsim -prune -o -printf '%p %y %Y\\n' -xtype f "
          "-exec cat {} ';' 2>/dev/null | sort\n",
          makefile);
    fclose(makefile);
}

static void name_the_world(void)
{
    char world[256];
    REQUIRE(getcwd(world, sizeof world - sizeof WORLD - 1));
    setenv("W", strcat(world, "/" WORLD), 1);
}

TEST(random_recipes_change_nothing_outside_the_build_folder)
{
    name_the_world();
    for (uint64_t round = 1; round <= SEEDS; round++) {
        uint64_t seed = round;
        make_random_world(&seed);
        for (uint32_t build = 0; build < 3; build++) {
            write_random_makefile(&seed, true);
            assert_shell(0,
                         "cd 1 && " SNAPSHOT " >../before && pvrsim make -C $W/game >/dev/null &&"
                         "" SNAPSHOT " | diff ../before -");
            /* Meanwhile the user removes something, which the mirror must follow. */
            assert_shell(0, "rm -rf $W/%s 2>/dev/null; true", random_path(&seed, "game/").text);
        }
    }
}

TEST(random_recipes_see_in_the_mirror_what_they_would_see_without_it)
{
    name_the_world();
    for (uint64_t round = 1; round <= 2 * SEEDS; round++) {
        uint64_t seed = 1000 + round;
        make_random_world(&seed);
        write_random_makefile(&seed, false);
        assert_shell(0,
                     "top=$PWD && cd $W/game && pvrsim make >$top/mirrored && make >$top/plain &&"
                     "cat Makefile && grep -q 'game/Makefile f f' $top/plain &&"
                     "diff $top/plain $top/mirrored");
    }
}

TEST(random_recipes_hide_none_of_the_users_files_from_the_next_build)
{
    name_the_world();
    for (uint64_t round = 1; round <= SEEDS; round++) {
        uint64_t seed = 2000 + round;
        make_random_world(&seed);
        write_random_makefile(&seed, false);
        assert_shell(0,
                     "top=$PWD && cd $W/game && cat Makefile && pvrsim make >/dev/null &&"
                     "find .. -name build-pvrsim -prune -o -type d -exec cp Makefile {}/new ';' &&"
                     "find .. -name build-pvrsim -prune -o -type f -printf '%%p ' >$top/names &&"
                     "echo \"all: ; @cat $(cat $top/names)\" >Makefile &&"
                     "pvrsim make >$top/mirrored && make | cmp - $top/mirrored");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BUILDING_TEST(files_behind_a_link_that_a_recipe_made_survive),
        BUILDING_TEST(absolute_paths_do_not_reach_the_consoles_build),
        BUILDING_TEST(the_top_of_a_git_checkout_is_in_the_mirror),
        BUILDING_TEST(links_planted_in_the_build_folder_lead_pvrsim_nowhere),
        BUILDING_TEST(random_recipes_change_nothing_outside_the_build_folder),
        BUILDING_TEST(random_recipes_see_in_the_mirror_what_they_would_see_without_it),
        BUILDING_TEST(random_recipes_hide_none_of_the_users_files_from_the_next_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
