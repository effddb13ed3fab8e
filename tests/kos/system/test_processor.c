/* The SH-4's own counters and DMA channels. */
#include "harness.h"

#include <arch/dmac.h>
#include <dc/perf_monitor.h>
#include <kos.h>
#include <pvrsim/test.h>

#include <errno.h>

TEST(a_counter_counts_cycles_of_virtual_time_while_it_runs)
{
    pvrsim_test_reset();
    assert_true(perf_cntr_timer_enabled());
    uint64_t before = perf_cntr_timer_ns();
    perf_cntr_start(PRFC1, PMCR_ELAPSED_TIME_MODE, PMCR_COUNT_CPU_CYCLES);
    thd_sleep(10);
    perf_cntr_stop(PRFC1);
    thd_sleep(50);
    perf_cntr_resume(PRFC1);
    thd_sleep(10);
    assert_int_equal(perf_cntr_count(PRFC1) / 200000, 20); /* 200 MHz */
    assert_int_equal((perf_cntr_timer_ns() - before) / 1000000, 70);

    perf_cntr_start(PRFC1, PMCR_OPERAND_CACHE_READ_MISS_MODE, PMCR_COUNT_CPU_CYCLES);
    thd_sleep(10);
    assert_int_equal(perf_cntr_count(PRFC1), 0);
}

static void measured(int depth)
{
    perf_monitor();
    thd_sleep(1000);
    if (perf_monitor_if(depth))
        measured(depth - 1);
}

TEST(monitors_count_calls_time_and_branches)
{
    pvrsim_test_reset();
    perf_monitor_init(PMCR_INSTRUCTION_CACHE_MISS_MODE, PMCR_OPERAND_CACHE_READ_MISS_MODE);
    measured(2);
    perf_monitor_exit();

    char text[512] = "";
    FILE *stream = fmemopen(text, sizeof text - 1, "w");
    REQUIRE(stream);
    perf_monitor_print(stream);
    fclose(stream);
    assert_non_null(strstr(text, "3 calls, 0 ns, events 1 and 2\n"));
    assert_non_null(strstr(text, "3 calls, 6000")); /* 3 + 2 + 1 seconds */
}

static void count_interrupt(void *count)
{
    *(int *)count += irq_inside_int();
}

TEST(a_dma_channel_copies_and_fills)
{
    static _Alignas(32) uint32_t words[16] = { 1, 2, 3, [15] = 16 };
    pvrsim_test_reset();
    pvr_init_defaults();
    uint32_t *texture = pvr_mem_malloc(sizeof words);
    dma_addr_t to = hw_to_dma_addr((uintptr_t)texture), from = dma_map_src(words, sizeof words);
    dma_config_t config = { DMA_CHANNEL_3,          DMA_REQUEST_AUTO_MEM_TO_MEM,
                            DMA_UNITSIZE_32BYTE,    DMA_ADDRMODE_INCREMENT,
                            DMA_ADDRMODE_INCREMENT, DMA_TRANSMITMODE_BURST,
                            count_interrupt };
    int done = 0;
    irq_mask_t mask = irq_disable();
    assert_int_equal(dma_transfer(&config, to, from, sizeof words, &done), 0);
    assert_int_equal(done, 0);
    irq_restore(mask);
    assert_int_equal(done, 1);
    assert_memory_equal(texture, words, sizeof words);
    assert_true(dma_transfer(&config, to, from + 4, 32, &done) < 0 && errno == EFAULT);

    config.unit_size = DMA_UNITSIZE_32BIT;
    config.src_mode = DMA_ADDRMODE_FIXED;
    config.dst_mode = DMA_ADDRMODE_DECREMENT;
    assert_int_equal(dma_transfer(&config, to + 8, from + 60, 8, &done), 0);
    assert_memory_equal(texture, ((uint32_t[]){ 1, 16, 16, 0 }), 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_counter_counts_cycles_of_virtual_time_while_it_runs),
        cmocka_unit_test(monitors_count_calls_time_and_branches),
        cmocka_unit_test(a_dma_channel_copies_and_fills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
