#include "check/speed.h"

#include "check/describe.h"
#include "cost/cost.h"

/* A cliff costs a clock or more for each pixel, and a layer 52 or more, so each is 2 ms. */
#define COSTLY_PIXELS 200000U
#define COSTLY_LAYERS 4000U
#define DEEP_SORT 32U
#define STALLED_FRAMES 60U

/* Of the draws that have this cliff, the one that shaded the most. */
static uint32_t largest_draw(const pvrsim_device *device, const struct sim_observation *observation,
                             enum cost_cliff cliff)
{
    uint32_t largest = 0, most = 0;
    for (uint32_t i = 0; i < observation->draw_count; i++) {
        if (observation->draws[i].shaded > most && cost_rate_of(device, i).cliff == cliff) {
            largest = i;
            most = observation->draws[i].shaded;
        }
    }
    return largest;
}

static void report_cliff(const struct draws *draws, enum cost_cliff cliff, uint32_t largest,
                         uint64_t pixels)
{
    static const char *const helps[COST_CLIFF_COUNT] = {
        [COST_WIDE_PALETTE] = "use a 16-bit palette format",
        [COST_FILTERED_YUV] = "use PVR_FILTER_NEAREST, or convert it to RGB565",
        [COST_FILTERED_LINEAR] = "twiddle it, or use PVR_FILTER_NEAREST",
        [COST_MINIFIED] = "give it mipmaps, or use a smaller texture",
    };
    const struct memory *memory = draws->memory;
    const struct sim_draw *draw = sim_scene_draw(sim_device_scene(memory->device), largest);
    struct subject subject =
        subject_of_texture(memory, draws->facts.items[largest].textures[0].block, draw->tcw[0]);
    subject.id = cliff;
    if (!REPORT_ON(
            memory->report, RULE_SLOW_PATH, FINDING_NOTE, draw->origin, subject,
            "%s takes at least twice as long to draw, because %s; the scene has %llu such pixels",
            describe_texture(subject.name, draw->tsp[0], draw->tcw[0]).text, cost_cliff_name(cliff),
            (unsigned long long)pixels))
        return;
    report_about(memory->report, largest, TCW_ADDRESS(draw->tcw[0]) % PVRSIM_VRAM_SIZE);
    note_place_in_pool(memory, draw->tsp[0], draw->tcw[0]);
    report_help(memory->report, "%s", helps[cliff]);
}

void speed_judge_render(const struct draws *draws, const struct sim_observation *observation)
{
    const struct memory *memory = draws->memory;
    struct report *report = memory->report;
    struct cost cost = cost_of_render(memory->device, observation, NULL);
    memory->host->record(memory->host->user,
                         &(struct record){ .type = RECORD_COST, .clocks = cost.clocks });
    for (enum cost_cliff cliff = COST_NO_CLIFF + 1; cliff < COST_CLIFF_COUNT; cliff++)
        if (cost.cliff_pixels[cliff] >= COSTLY_PIXELS)
            report_cliff(draws, cliff, largest_draw(memory->device, observation, cliff),
                         cost.cliff_pixels[cliff]);
    if (cost.deepest_sort >= DEEP_SORT && cost.sorted_layers >= COSTLY_LAYERS &&
        REPORT(report, SLOW_PATH, NOTE, draws->finish.begin_site,
               "this scene has the chip sort up to %u translucent layers in a tile",
               cost.deepest_sort))
        report_help(report, "sort them yourself and set autosort_disabled, or draw cut-outs in the "
                            "punch-through list");
}

void speed_judge_wait(struct stalls *stalls, struct report *report, uint32_t scene)
{
    uint32_t frame = report_frame(report);
    if (scene != stalls->finished_scene || frame == stalls->last_frame)
        return;
    stalls->run = frame == stalls->last_frame + 1 ? stalls->run + 1 : 1;
    stalls->last_frame = frame;
    if (stalls->run >= STALLED_FRAMES &&
        REPORT(report, SLOW_PATH, NOTE, report_site(report),
               "every frame waits here for its own render, so the CPU and the chip take turns"))
        report_help(report, "alternate between two textures or palette banks, and drop the wait");
}
