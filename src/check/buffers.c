/* Whether a scene fits the vertex buffer and the tiles' lists. */
#include "check/parts.h"

#define BACKGROUND_BYTES 60U

static void judge_vertices(struct checker *checker, const struct sim_usage *usage)
{
    const struct pass *pass = &checker->pass;
    uint64_t needed = (uint64_t)usage->vertex_bytes + (checker->running ? BACKGROUND_BYTES : 0);
    uint32_t capacity = usage->vertex_capacity;
    if (needed > capacity) {
        if (!REPORT(checker, VERTEX_BUFFER_OVERFLOW, ERROR,
                    pass->vertices_full ? pass->vertices_full_site : site_now(checker),
                    "the scene needs %llu bytes of vertex buffer and has %u, so %s",
                    (unsigned long long)needed, capacity,
                    pass->vertices_full ? "what is sent from here on is lost and a console may hang"
                                        : "the background overwrites the tiles' lists"))
            return;
    } else if (10 * needed <= 9 * (uint64_t)capacity ||
               !REPORT(checker, VERTEX_BUFFER_OVERFLOW, NOTE, site_now(checker),
                       "the scene takes %llu of the vertex buffer's %u bytes",
                       (unsigned long long)needed, capacity)) {
        return;
    }
    report_note(checker, checker->init_site, "the buffer was sized here");
    report_help(checker, "raise vertex_buf_size, which is reserved twice; or send longer strips, "
                         "or cull before sending");
}

static void report_lists(struct checker *checker, const struct sim_usage *usage)
{
    struct {
        uint32_t list, x, y, entries;
    } busiest = { 0 };
    uint32_t first_blocks = 0, tiles = usage->tiles_across * usage->tiles_down;
    for (uint32_t list = 0; list < SIM_LIST_COUNT; list++) {
        first_blocks += 4 * checker->init.bin_words[list] * tiles;
        for (uint32_t tile = 0; tile < tiles; tile++) {
            uint32_t x = tile % usage->tiles_across, y = tile / usage->tiles_across;
            uint32_t entries = sim_scene_tile_entries(scene_of(checker), list, x, y);
            if (entries > busiest.entries)
                busiest = (__typeof__(busiest)){ list, x, y, entries };
        }
    }
    report_message(checker,
                   "the tiles' lists need %u spare bytes and have %u; the busiest is the %s list "
                   "of the tile at (%u, %u), with %u entries",
                   usage->pool_bytes, usage->pool_capacity, sim_list_name(busiest.list),
                   32 * busiest.x, 32 * busiest.y, busiest.entries);
    report_note(checker, checker->init_site, "opb_overflow_count was set to %u here",
                checker->init.overflow_count);
    /* The chip calls the pool full two blocks before it is. */
    report_help(checker, "raise opb_overflow_count to %u, or raise opb_sizes[%s]",
                first_blocks ? (usage->pool_bytes + 256) / first_blocks + 1 : 1,
                describe_list_constant(busiest.list));
}

void buffers_judge(struct checker *checker)
{
    struct pass *pass = &checker->pass;
    if (pass->buffers_judged)
        return;
    pass->buffers_judged = true;
    struct sim_usage usage = sim_scene_usage(scene_of(checker));
    if (usage.vertex_bytes)
        judge_vertices(checker, &usage);
    if (pass->lists_full &&
        report_open(checker, RULE_OBJECT_LIST_OVERFLOW, FINDING_ERROR, pass->lists_full_site, 0))
        report_lists(checker, &usage);
}
