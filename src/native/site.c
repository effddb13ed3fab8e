#include "native/site.h"

#include "native/debug_info.h"
#include "native/native.h"
#include "support/table.h"

#include <unistd.h>
#include <unwind.h>

#define MAX_FRAMES 256U /* of a stack, counting the libraries'; the outer ones are left off */
#define MAX_KNOWN_FRAMES (1U << 18)
#define MAX_RECENT_FRAMES 64U
#define NO_SITE UINT32_MAX

struct line {
    uint64_t key;
    struct site place; /* it owns the file's name */
};

/* An instruction is part of several lines if calls were inlined there. */
struct instruction {
    uintptr_t key;
    uint32_t first, count; /* in `instruction_lines`, innermost first */
};

struct numbered_site {
    struct site_key {
        uint32_t line, caller;
    } key;
};

/*
 * Unwinding costs as much as drawing a small polygon, so each stack that was unwound is kept as the
 * words that held its return addresses. While those hold the same values, it is the same stack.
 */
struct known_frame {
    struct frame_key {
        uintptr_t inner; /* the number of the frame that it called, from 1; 0 for a stack's start */
        uintptr_t word, return_address;
    } key;
    uintptr_t outer_words[4]; /* more than one if the function realigns the stack */
    uint32_t site;            /* of the whole stack, in its outermost frame; otherwise NO_SITE */
};

struct walk {
    uintptr_t first_return; /* 0 to start where a signal arrived */
    uintptr_t inner_stack;  /* where the frame visited last begins */
    uint32_t count;
    struct {
        uintptr_t address; /* inside the call */
        uintptr_t word;    /* 0 if the return address was not found on the stack */
    } frames[MAX_FRAMES];
};

/* A known stack laid out flat, so that a loop of stores pays one comparison for each frame. */
struct recent_stack {
    uintptr_t start_word, return_address;
    uint32_t site, count;
    struct {
        uintptr_t word, return_address;
    } frames[MAX_RECENT_FRAMES]; /* outermost first */
};

static TABLE(struct line) lines;
static TABLE(struct instruction) instructions;
static ARRAY(uint32_t) instruction_lines;
static TABLE(struct numbered_site) sites;
static TABLE(struct known_frame) known_frames;
static struct recent_stack recent_stacks[64];
static char working_folder[PATH_MAX];

void site_reset(void)
{
    TABLE_CLEAR(&sites);
    TABLE_CLEAR(&known_frames);
    memset(recent_stacks, 0, sizeof recent_stacks);
    if (!*working_folder && !getcwd(working_folder, sizeof working_folder))
        *working_folder = '\0';
}

static const char *relative_to_working_folder(const char *path)
{
    size_t length = strlen(working_folder);
    bool under = length && strncmp(path, working_folder, length) == 0 && path[length] == '/';
    return under ? path + length + 1 : path;
}

/* One line has one number, however many calls the compiler made of it. */
static void add_line(void *user, const struct debug_place *place)
{
    struct instruction *instruction = user;
    uint64_t key = hash_text(hash_text(place->line, place->file), place->function);
    struct line *line = TABLE_ADD(&lines, &key);
    if (line && !line->place.file)
        line->place = (struct site){ .file = strdup(relative_to_working_folder(place->file)),
                                     .function = place->function,
                                     .line = place->line };
    if (line && ARRAY_PUSH(&instruction_lines, (uint32_t)(line - lines.items)))
        instruction->count++;
}

/* NULL unless the user wrote it. */
static struct instruction *instruction_at(uintptr_t address)
{
    size_t known = instructions.count;
    struct instruction *instruction = TABLE_ADD(&instructions, &address);
    if (!instruction)
        return NULL;
    if (instructions.count > known) {
        instruction->first = (uint32_t)instruction_lines.count;
        debug_info_user_places(address, add_line, instruction);
    }
    return instruction->count ? instruction : NULL;
}

static uint32_t number_site(uint32_t line, uint32_t caller)
{
    struct site_key key = { line, caller };
    size_t known = sites.count;
    struct numbered_site *site =
        known < RECORD_MAX_SITES ? TABLE_ADD(&sites, &key) : TABLE_FIND(&sites, &key);
    if (!site)
        return SITE_UNKNOWN;
    uint32_t number = (uint32_t)(site - sites.items) + 1;
    if (sites.count > known) {
        struct site place = lines.items[line].place;
        place.caller = caller;
        machine_record(native_machine(),
                       &(struct record){ .type = RECORD_SITE, .site = { number, place } });
    }
    return number;
}

/* A line that calls itself is listed once, or a tree's walk would have a site for each leaf. */
static uint32_t add_call(uint32_t line, uint32_t caller)
{
    for (uint32_t site = caller; site != SITE_UNKNOWN; site = sites.items[site - 1].key.caller)
        if (sites.items[site - 1].key.line == line)
            return site;
    return number_site(line, caller);
}

/* `caller` with the user's lines at this instruction, if it has any. */
static uint32_t add_frame(uintptr_t address, uint32_t caller)
{
    const struct instruction *instruction = instruction_at(address);
    for (uint32_t i = instruction ? instruction->count : 0; i--;)
        caller = add_call(instruction_lines.items[instruction->first + i], caller);
    return caller;
}

__attribute__((no_sanitize_address)) static uintptr_t stack_word(uintptr_t word)
{
    return *(const volatile uintptr_t *)word;
}

/* A return address lies in the frame that was called: at its top on x86, lower elsewhere. */
static uintptr_t find_word(uintptr_t value, uintptr_t low, uintptr_t high)
{
    for (uintptr_t word = high - sizeof value; low && word >= low; word -= sizeof value)
        if (stack_word(word) == value)
            return word;
    return 0;
}

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *context, void *user)
{
    struct walk *walk = user;
    int interrupted;
    uintptr_t address = _Unwind_GetIPInfo(context, &interrupted), stack = _Unwind_GetCFA(context);
    bool started = walk->count ||
                   (walk->first_return ? address + interrupted == walk->first_return : interrupted);
    if (started && address) {
        walk->frames[walk->count].address = address - !interrupted;
        walk->frames[walk->count++].word =
            interrupted ? 0 : find_word(address, walk->inner_stack, stack);
    }
    walk->inner_stack = stack;
    return walk->count == MAX_FRAMES ? _URC_END_OF_STACK : _URC_NO_REASON;
}

static uint32_t unwind(struct walk *walk)
{
    _Unwind_Backtrace(visit_frame, walk);
    uint32_t site = SITE_UNKNOWN, starter = walk->count;
    for (uint32_t frame = walk->count; frame--;) {
        site = add_frame(walk->frames[frame].address, site);
        starter = site == SITE_UNKNOWN ? frame : starter;
    }
    /* Of the frames that started the program or its thread, one is enough to know the stack by. */
    if (site != SITE_UNKNOWN && starter < walk->count)
        walk->count = starter + 1;
    return site;
}

static uintptr_t number_of(const struct known_frame *frame)
{
    return (uintptr_t)(frame - known_frames.items) + 1;
}

/* The outermost frame of the stack that is running, if that is known. */
static const struct known_frame *recall(const struct frame_key *key)
{
    const struct known_frame *frame = TABLE_FIND(&known_frames, key), *outermost = NULL;
    if (!frame || frame->site != NO_SITE)
        return frame;
    for (size_t i = 0; !outermost && i < COUNT_OF(frame->outer_words); i++) {
        uintptr_t word = frame->outer_words[i];
        if (word)
            outermost = recall(&(struct frame_key){ number_of(frame), word, stack_word(word) });
    }
    return outermost;
}

static void make_recent(struct recent_stack *recent, const struct known_frame *frame)
{
    recent->site = frame->site;
    recent->return_address = recent->count = 0;
    for (; frame->key.inner; frame = &known_frames.items[frame->key.inner - 1]) {
        if (recent->count == MAX_RECENT_FRAMES)
            return;
        recent->frames[recent->count].word = frame->key.word;
        recent->frames[recent->count++].return_address = frame->key.return_address;
    }
    recent->start_word = frame->key.word;
    recent->return_address = frame->key.return_address;
}

static void link_outer_word(struct known_frame *frame, uintptr_t word)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(frame->outer_words) && frame->outer_words[i] &&
           frame->outer_words[i] != word)
        i++;
    frame->outer_words[i] = word;
}

static void remember(struct frame_key key, const struct walk *walk, uint32_t site)
{
    if (known_frames.count > MAX_KNOWN_FRAMES)
        TABLE_CLEAR(&known_frames);
    for (uint32_t i = 0; walk->count; i++) {
        struct known_frame *frame = TABLE_ADD(&known_frames, &key);
        if (!frame)
            return;
        frame->site = i == walk->count ? site : NO_SITE;
        if (i == walk->count || !walk->frames[i].word)
            return;
        link_outer_word(frame, walk->frames[i].word);
        key = (struct frame_key){ number_of(frame), walk->frames[i].word,
                                  walk->frames[i].address + 1 };
    }
}

__attribute__((noinline)) static uint32_t
follow_stack(uintptr_t start_word, uintptr_t return_address, struct recent_stack *recent)
{
    struct frame_key start = { 0, start_word, return_address };
    const struct known_frame *outermost = recall(&start);
    if (outermost) {
        make_recent(recent, outermost);
        return outermost->site;
    }

    struct walk walk = { .first_return = start.return_address };
    uint32_t site = unwind(&walk);
    /* Code without unwinding tables still has its own line. */
    if (!walk.count)
        site = add_frame(start.return_address - 1, SITE_UNKNOWN);
    remember(start, &walk, site);
    return site;
}

uint32_t site_on_stack(uintptr_t return_address)
{
    uintptr_t start_word = (uintptr_t)__builtin_frame_address(0);
    struct recent_stack *recent = &recent_stacks[return_address / 4 % COUNT_OF(recent_stacks)];
    if (recent->return_address != return_address || recent->start_word != start_word)
        return follow_stack(start_word, return_address, recent);
    uintptr_t differences = 0;
    for (uint32_t i = 0; i < recent->count; i++)
        differences |= stack_word(recent->frames[i].word) ^ recent->frames[i].return_address;
    return differences ? follow_stack(start_word, return_address, recent) : recent->site;
}

uint32_t site_interrupted(void)
{
    return unwind(&(struct walk){ 0 });
}
