#include "native/register_window.h"

#include "machine/bus.h"
#include "native/address_map.h"
#include "native/inside.h"
#include "native/processor.h"

#include <sys/mman.h>
#include <unistd.h>

#define PAGE_WORDS 1024U
#define MAX_INSTRUCTION_BYTES 15U

/* The open page. */
static struct {
    uintptr_t pointer; /* of the word that was asked for; 0 while all are closed */
    bool writable;
    uint32_t before[PAGE_WORDS];
} opened;

/*
 * The instruction runs as a copy that ends at a closed page, so the next fault comes straight after
 * it. Its length needs no decoder: a copy that is too short faults without moving on.
 */
static struct {
    uint8_t *end;
    uintptr_t instruction; /* 0 while none is running */
    uint8_t length;
    struct native_call call;
    struct known_length {
        uintptr_t instruction;
        uint8_t length;
    } known[64];
} step;

static uint32_t *page_of(uintptr_t pointer)
{
    return (uint32_t *)(pointer - pointer % sizeof opened.before);
}

static void protect(int protection)
{
    mprotect((void *)(opened.pointer - opened.pointer % REGISTER_WINDOW_BYTES),
             REGISTER_WINDOW_BYTES, protection);
}

static void open_page(uintptr_t pointer, bool writable)
{
    uint32_t *page = page_of(pointer);
    opened.pointer = pointer - pointer % 4;
    opened.writable = writable;
    for (uint32_t i = 0; i < PAGE_WORDS; i++)
        opened.before[i] = machine_read_register(native_machine(), (uintptr_t)&page[i]);
    protect(PROT_READ | PROT_WRITE);
    memcpy(page, opened.before, sizeof opened.before);
    if (!writable)
        protect(PROT_READ);
}

/* The word that was asked for counts even if it keeps its value, as when it acknowledges a bit. */
static __attribute__((noinline)) void close_page(uintptr_t pointer)
{
    uint32_t *page = page_of(pointer), before[PAGE_WORDS], after[PAGE_WORDS];
    bool written = opened.writable;
    memcpy(before, opened.before, sizeof before);
    memcpy(after, page, sizeof after);
    protect(PROT_NONE);
    opened.pointer = 0;

    for (uint32_t i = 0; written && i < PAGE_WORDS; i++)
        if (after[i] != before[i] || (uintptr_t)&page[i] == pointer)
            machine_write_register(native_machine(), (uintptr_t)&page[i], after[i]);
    if (!written)
        native_driver()->polled(pointer);
}

/* Every call of the program's comes here, so it is kept clear of that one's large frame. */
bool register_window_close(void)
{
    if (!opened.pointer || step.instruction)
        return false;
    close_page(opened.pointer);
    return true;
}

/*
 * A debugger stops at every fault. Libraries store to these registers for each list, and nothing
 * can be read that would show when the store took effect, so they are spared one.
 */
void register_window_store(uintptr_t pointer)
{
    uint32_t address = pointer & BUS_ADDRESS_MASK;
    register_window_close();
    if (address_map_has_console() && (address == BUS_LMMODE0 || address == BUS_LMMODE1 ||
                                      address == BUS_QACR0 || address == BUS_QACR1))
        open_page(pointer, true);
}

static struct known_length *known_length(void)
{
    return &step.known[step.instruction % COUNT_OF(step.known)];
}

static void try_length(void *context, uint8_t length)
{
    step.length = length;
    memcpy(step.end - length, (const void *)step.instruction, length);
    __builtin___clear_cache((char *)step.end - length, (char *)step.end);
    processor_jump(context, (uintptr_t)step.end - length);
}

static bool map_step_page(void)
{
    size_t size = (size_t)getpagesize();
    uint8_t *pages = mmap(NULL, 2 * size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages != MAP_FAILED && !mprotect(pages, size, PROT_READ | PROT_WRITE | PROT_EXEC))
        step.end = pages + size;
    return step.end;
}

static bool begin_step(void *context, uintptr_t instruction, uintptr_t pointer)
{
    if (!register_window_holds(pointer) || !address_map_has_console() ||
        (!step.end && !map_step_page()))
        return false;
    step.call = native_call_enter("", (const char *)instruction + 1);
    step.instruction = instruction;
    open_page(pointer, false);
    try_length(context, known_length()->instruction == instruction ? known_length()->length
                                                                   : PROCESSOR_INSTRUCTION_UNIT);
    return true;
}

static void end_step(void *context, uint8_t done)
{
    struct native_call call = step.call;
    *known_length() = (struct known_length){ step.instruction, step.length };
    processor_jump(context, step.instruction + done);
    step.instruction = 0;
    if (done)
        register_window_close();
    else
        opened.pointer = 0;
    native_call_leave(&call);
}

/* False if the fault is the program's own. */
static bool go_on_stepping(void *context, uintptr_t instruction, uintptr_t pointer)
{
    bool at_end = pointer - (uintptr_t)step.end <= MAX_INSTRUCTION_BYTES;
    if (instruction == (uintptr_t)step.end) {
        end_step(context, step.length);
    } else if (at_end && step.length < MAX_INSTRUCTION_BYTES) {
        try_length(context, step.length + 1);
    } else if (register_window_holds(pointer) && !opened.writable) {
        opened.writable = true;
        protect(PROT_READ | PROT_WRITE);
    } else {
        end_step(context, 0);
        return false;
    }
    return true;
}

bool register_window_take_fault(void *context, uintptr_t instruction, uintptr_t pointer)
{
    return step.instruction ? go_on_stepping(context, instruction, pointer)
                            : begin_step(context, instruction, pointer);
}
