/* What each file of the checker offers the others. A `judge` that returns true found a mistake. */
#ifndef CHECK_PARTS_H
#define CHECK_PARTS_H

#include "check/describe.h"
#include "check/pointer.h"
#include "check/report.h"

/* checker.c. NULL if memory runs out. */
struct site_record *site_record(struct checker *checker, uint32_t site);

/* blocks.c: who owns each byte. */
void blocks_alloc(struct checker *checker, const struct event *event);
void blocks_free(struct checker *checker, const struct event *event);
void blocks_sub_alloc(struct checker *checker, const struct event *event);
void blocks_sub_free(struct checker *checker, const struct event *event);
void blocks_label(struct checker *checker, const struct event *event);
void blocks_reset(struct checker *checker);

/* The sub-block that holds a byte, or else the block; it may be a freed one. */
struct block *blocks_at(const struct checker *checker, uint32_t offset);
struct block *blocks_live_at(const struct checker *checker, uint32_t offset);

/* Whether the byte is the heap's to give out. A program may manage the rest itself. */
bool blocks_in_heap(const struct checker *checker, uint32_t offset);

/* A bare offset serves KOS as well as a pointer, and may look like the address of a global. */
bool blocks_is_main_memory(const struct checker *checker, uintptr_t pointer);
void blocks_note_life(struct checker *checker, const struct block *block);

/* exhaustion.c: allocations that fail, and blocks that leak. */
void exhaustion_failed(struct checker *checker, const struct event *event, bool expected);
void exhaustion_allocated(struct checker *checker, const struct block *block);
void exhaustion_freed(struct checker *checker, const struct block *block);
void exhaustion_judge_growth(struct checker *checker);
void exhaustion_judge_shutdown(struct checker *checker);

/* `role` is such as "the texture's address". False if no allocation has failed. */
bool exhaustion_judge_null(struct checker *checker, uint32_t site, const char *role);

/* writes.c: what has been written, by whom, and whether it was theirs to write. */
void writes_begin_upload(struct checker *checker, const struct event_upload *upload, uint32_t site,
                         const char *call, bool judge);
void writes_judge_dma(struct checker *checker, const struct event_upload *upload, uint32_t site);
void writes_record(struct checker *checker, const struct writer *writer);
void writes_reset(struct checker *checker);

/* NULL if nobody is known to have written the byte since its block was allocated. */
struct writer *writes_writer_at(const struct checker *checker, uint32_t offset);

/* uploads.c: the arguments of a transfer. */
bool uploads_judge(struct checker *checker, const struct event_upload *upload, uint32_t site);

/* dma.c */
void dma_started(struct checker *checker, const struct event_upload *upload);
void dma_ended(struct checker *checker);
void dma_refused(struct checker *checker);
void dma_block_freed(struct checker *checker, const struct block *block);
bool dma_judge_sample(struct checker *checker, const struct sample *sample);

/* headers.c: what a header shows by itself. */
void headers_compiled(struct checker *checker, const struct event *event);
void headers_bank_refused(struct checker *checker, uint32_t bank, uint32_t bits);
struct compiled headers_look_up(struct checker *checker, uint32_t tsp, uint32_t tcw);
void headers_note(struct checker *checker, const struct texture_use *use, uint32_t draw_site);
void headers_judge_draw(struct checker *checker, uint32_t index, const struct sim_draw *draw);

/* registers.c: the palette and the stride. */
uint32_t registers_stride(const struct checker *checker);
uint32_t registers_palette_format(const struct checker *checker);
void registers_write(struct checker *checker, uint32_t offset, uint32_t value);
void registers_event(struct checker *checker, const struct event *event);

/* stream.c: lists, packets and vertices. */
void stream_event(struct checker *checker, const struct event *event);
void stream_odd_vertex(void *user, uint32_t index, uint32_t origin,
                       const struct sim_corner *vertex);

/* True if the list is not the one that the program began. */
bool stream_judge_opened_list(struct checker *checker, uint32_t list, uint32_t site);

/* faults.c: what the device reports. */
void faults_judge(void *user, const struct sim_fault *fault);
void faults_settle(struct checker *checker);

/* buffers.c: the vertex buffer and the object lists. */
void buffers_judge(struct checker *checker);

/* pass.c: the draws of a scene. */
uint32_t pass_draw(void *user, uint32_t index, const struct sim_draw *draw);
void pass_buffered_header(struct checker *checker, const struct event *event);
void pass_forget_buffered(struct checker *checker);
void pass_finish(struct checker *checker, uint32_t scene);
void pass_begin(struct checker *checker);

/* watch.c: what textures held when their polygons were sent. */
void watch_texture(struct checker *checker, uint32_t tsp, uint32_t tcw, bool copy_now);
void watch_catch_up(struct checker *checker);
void watch_before_write(struct checker *checker, uint32_t offset, uint32_t size);
void watch_unseen_change(struct checker *checker, const struct sim_change *change);
void watch_finish(struct checker *checker);
void watch_forget_before(struct checker *checker, uint64_t tick);

/* changes.c: the verdict on those snapshots. */
bool changes_judge_texture(struct checker *checker, struct sample *sample);
bool changes_judge_palette(struct checker *checker, struct sample *sample);

/* flight.c: scenes that the program has not waited for. */
struct flight *flight_begin(struct checker *checker);
void flight_add(struct checker *checker, struct flight *flight, const struct sample *sample);
void flight_over(struct checker *checker, uint32_t scene);
void flight_vram_changed(struct checker *checker, const struct sim_change *change);
void flight_palette_changes(struct checker *checker, uint32_t first_entry, uint32_t count);
void flight_block_freed(struct checker *checker, const struct block *block);

/* These three also word the findings of a scene that renders late. */
void flight_report_texture(struct checker *checker, uint32_t offset, uint32_t draw_site,
                           uint32_t tsp, uint32_t tcw);
void flight_report_palette(struct checker *checker, uint32_t site, uint32_t entry,
                           uint32_t draw_site);
void flight_report_free(struct checker *checker, const struct block *block, uint32_t draw_site);

/* footprint.c: the cells behind a fetch set. False if memory runs out. */
bool footprint_build(const struct checker *checker, struct sample *sample);
const uint64_t *footprint_values(const struct checker *checker, struct sample *sample);
bool footprint_fetched(const struct sample *sample, uint32_t texel);
uint32_t footprint_cell_of(const struct sample *sample, uint32_t texel);
uint32_t footprint_first_texel_in(const struct sample *sample, uint32_t cell);

/* reach.c */
struct reach reach_of(const struct checker *checker, const struct sample *sample,
                      uint32_t primitive);
bool reach_holds(const struct sample *sample, const struct reach *reach, uint32_t texel);

/* render.c calls these for each fetch set or draw. */
bool memory_judge_address(struct checker *checker, const struct sample *sample);
bool memory_judge_freed_since(struct checker *checker, const struct sample *sample);
bool memory_judge_stale(struct checker *checker, const struct sample *sample);
bool memory_judge(struct checker *checker, const struct sample *sample);
bool layout_judge(struct checker *checker, const struct sample *sample);
void layout_judge_wrapping(struct checker *checker, const struct sample *sample);
bool color_judge_palette(struct checker *checker, struct sample *sample);
void color_judge_texel_alpha(struct checker *checker, struct sample *sample);
void color_judge_vertex_alpha(struct checker *checker, uint32_t index);
bool color_is_transparent(const struct checker *checker, const struct sim_draw *draw);
void visibility_judge(struct checker *checker, uint32_t index);
void visibility_judge_run(struct checker *checker);

/* target.c: rendering to a texture. */
void target_judge(struct checker *checker, const struct event *event);
void target_rendered(struct checker *checker);

/* Textures that one line draws are told apart by the line that allocated them. */
static inline uint32_t subject_of(const struct block *block)
{
    return block ? block->site : 0;
}

#define REPORT_SAMPLE(checker, rule, severity, sample, ...)                          \
    (REPORT_ON(checker, rule, severity, (sample)->site, subject_of((sample)->block), \
               __VA_ARGS__) &&                                                       \
     (report_about(checker, (sample)->set->first_draw, (sample)->base), true))

#endif
