/* Control between routines, and calls in both directions between them and C. */
#include "native/native.h"
#include "sh4/runtime/prototype.h"

#include <pvrsim/sh4_code.h>
#include <pvrsim/sh4_entry.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STACK_BYTES (256U * 1024U)
#define STACK_HEADROOM (4U * PROTOTYPE_MAX_WORDS) /* where guessed arguments are read */
#define RETURN_TO_C 2U                            /* an address that holds no code */
#define FIRST_KEPT_R 8U
#define FIRST_KEPT_FR 12U

struct binding {
    const struct pvrsim_sh4_function *function;
    const struct prototype *prototype;
};

static struct pvrsim_sh4_file *files;
static pthread_key_t stack_key;

/* Like a jump into nothing, it is a crash of the program, which the run reports at its line. */
__attribute__((noreturn)) static void crash(const char *what, const char *name)
{
    fprintf(stderr, "pvrsim: SH-4 assembly: %s%s\n", what, name);
    abort();
}

void pvrsim_sh4_illegal(void)
{
    crash("the program reached something that is not an instruction it can run", "");
}

__attribute__((constructor(101))) static void make_stack_key(void)
{
    pthread_key_create(&stack_key, free);
}

void pvrsim_sh4_open_stack(void)
{
    if (pvrsim_sh4.r[15])
        return;
    char *stack = pthread_getspecific(stack_key);
    if (!stack &&
        (!(stack = aligned_alloc(32, STACK_BYTES)) || pthread_setspecific(stack_key, stack)))
        crash("there is no memory for a stack", "");
    memset(stack + STACK_BYTES - STACK_HEADROOM, 0, STACK_HEADROOM);
    pvrsim_sh4.r[15] = (uintptr_t)stack + STACK_BYTES - STACK_HEADROOM;
}

static uintptr_t read_word(const struct value *value, uint32_t index)
{
    uint32_t place = value->first + index;
    if (value->home == VALUE_IN_R)
        return pvrsim_sh4.r[place];
    if (value->home == VALUE_IN_FR)
        return pvrsim_sh4.fr[place ^ (value->first || value->words == 2)].bits;
    uintptr_t at = pvrsim_sh4.r[15] + 4 * (uintptr_t)place;
    return pvrsim_sh4_recall(true, at, *(const uint32_t *)at);
}

/* Floats come in fr5, fr4, fr7, fr6 and so on, which is also the order of a double's halves. */
static void write_word(const struct value *value, uint32_t index, uintptr_t word)
{
    uint32_t place = value->first + index;
    uintptr_t at = pvrsim_sh4.r[15] + 4 * (uintptr_t)place;
    if (value->home == VALUE_IN_R)
        pvrsim_sh4.r[place] = word;
    else if (value->home == VALUE_IN_FR)
        pvrsim_sh4.fr[place ^ (value->first || value->words == 2)].bits = (uint32_t)word;
    else
        *(uint32_t *)at = pvrsim_sh4_keep(true, at, word);
}

static bool is_narrow_integer(const struct value *value)
{
    return value->home != VALUE_IN_FR && value->host->type != FFI_TYPE_STRUCT &&
           value->host->type != FFI_TYPE_FLOAT && value->host->size <= 4;
}

static uint32_t extend(const struct value *value, uint32_t word)
{
    if (value->host->size == 1)
        return value->is_signed ? (uint32_t)(int8_t)word : (uint8_t)word;
    if (value->host->size == 2)
        return value->is_signed ? (uint32_t)(int16_t)word : (uint16_t)word;
    return word;
}

/* A guessed argument may lie beyond those that the caller has. */
__attribute__((no_sanitize_address)) static void to_sh4(const struct value *value, const void *host)
{
    if (value->is_wider_here) {
        write_word(value, 0, pvrsim_sh4_to_register(*(const uintptr_t *)host));
        return;
    }
    const volatile uint8_t *bytes = host;
    for (uint32_t i = 0; i < value->words; i++) {
        uint32_t word = 0;
        for (uint32_t k = 0; k < 4 && 4 * i + k < value->host->size; k++)
            word |= (uint32_t)bytes[4 * i + k] << 8 * k;
        write_word(value, i, is_narrow_integer(value) ? extend(value, word) : word);
    }
}

/* An integer fills an ffi_arg, as libffi wants of a result. */
static void to_host(const struct value *value, void *host)
{
    if (value->is_wider_here || is_narrow_integer(value)) {
        uintptr_t word = read_word(value, 0);
        word = value->is_wider_here ? word : extend(value, (uint32_t)word);
        *(ffi_arg *)host = (ffi_arg)pvrsim_sh4_from_register(word, value->is_signed);
        return;
    }
    for (size_t done = 0; done < value->host->size; done += 4) {
        uint32_t word = (uint32_t)read_word(value, (uint32_t)done / 4);
        memcpy((char *)host + done, &word,
               value->host->size - done < 4 ? value->host->size - done : 4);
    }
}

static void result_to_sh4(const struct prototype *prototype, const void *host, uintptr_t r2)
{
    if (prototype->is_guess) {
        const struct either_result *either = host;
        pvrsim_sh4.r[0] = pvrsim_sh4_to_register(either->integer);
#ifdef __x86_64__
        pvrsim_sh4.fr[0].value = either->real;
#endif
    } else if (prototype->result.home == VALUE_AT_R2) {
        pvrsim_sh4.r[0] = (uintptr_t)memcpy((void *)r2, host, prototype->result.host->size);
    } else {
        to_sh4(&prototype->result, host);
    }
}

static void result_to_host(const struct prototype *prototype, void *host)
{
    if (prototype->is_guess) {
        struct either_result *either = host;
        either->integer = pvrsim_sh4.r[0];
#ifdef __x86_64__
        either->real = pvrsim_sh4.fr[0].value;
#endif
    } else if (prototype->result.words && prototype->result.home != VALUE_AT_R2) {
        to_host(&prototype->result, host);
    }
}

/* The function may have assembly of its own, whose compiler would have saved what it must. */
static void call_c(uintptr_t address)
{
    const struct prototype *prototype = prototype_at(address);
    if (!prototype)
        crash("the C function that is called takes or returns a type that cannot be passed", "");
    uint64_t values[PROTOTYPE_MAX_WORDS], result[PROTOTYPE_MAX_WORDS / 2], *next = values;
    void *arguments[PROTOTYPE_MAX_VALUES];
    for (uint32_t i = 0; i < prototype->count; next += prototype->arguments[i++].words)
        to_host(&prototype->arguments[i], arguments[i] = next);

    struct pvrsim_sh4 *sh4 = &pvrsim_sh4;
    const struct pvrsim_sh4 before = *sh4;
    ffi_call((ffi_cif *)&prototype->host, FFI_FN(address), result, arguments);
    memcpy(&sh4->r[FIRST_KEPT_R], &before.r[FIRST_KEPT_R], (16 - FIRST_KEPT_R) * sizeof *sh4->r);
    memcpy(&sh4->fr[FIRST_KEPT_FR], &before.fr[FIRST_KEPT_FR],
           (16 - FIRST_KEPT_FR) * sizeof *sh4->fr);
    memcpy(sh4->pushed, before.pushed, sizeof sh4->pushed);
    sh4->pr = before.pr;
    result_to_sh4(prototype, result, before.r[2]);
}

static void know(struct pvrsim_sh4_file *file)
{
    if (!file->known) {
        file->known = true;
        file->next = files;
        files = file;
    }
}

static const struct pvrsim_sh4_routine *routine_at(uintptr_t pc)
{
    for (const struct pvrsim_sh4_file *file = files; file; file = file->next)
        for (const struct pvrsim_sh4_routine *routine = file->routines; routine->run; routine++)
            if (pc >= (uintptr_t)routine->begin && pc < (uintptr_t)routine->end)
                return routine;
    return NULL;
}

static const struct pvrsim_sh4_function *function_at(uintptr_t entry)
{
    struct {
        char mark[sizeof PVRSIM_SH4_ENTRY_MARK - 1];
        int32_t distance;
    } before;
    memcpy(&before, (const char *)entry - sizeof before, sizeof before);
    if (memcmp(before.mark, PVRSIM_SH4_ENTRY_MARK, sizeof before.mark) != 0)
        return NULL;
    return (const void *)(entry - sizeof before.distance + (uintptr_t)(intptr_t)before.distance);
}

uintptr_t pvrsim_sh4_run(uintptr_t pc)
{
    if (pc == RETURN_TO_C)
        crash("an asm statement cannot return from its function", "");
    const struct pvrsim_sh4_routine *routine = routine_at(pc);
    if (routine)
        return routine->run(pc);
    const struct pvrsim_sh4_function *function = function_at(pc);
    if (function) {
        know(function->file);
        return pvrsim_sh4_run((uintptr_t)function->code);
    }
    call_c(pc);
    return pvrsim_sh4.pr;
}

static void enter(ffi_cif *host, void *result, void **arguments, void *user)
{
    (void)host;
    const struct binding *binding = user;
    const struct prototype *prototype = binding->prototype;
    pvrsim_sh4_open_stack();
    uintptr_t stack = pvrsim_sh4.r[15];
    pvrsim_sh4.r[15] -= 4 * (uintptr_t)prototype->stack_words;
    for (uint32_t i = 0; i < prototype->count; i++)
        to_sh4(&prototype->arguments[i], arguments[i]);
    if (prototype->result.home == VALUE_AT_R2)
        pvrsim_sh4.r[2] = (uintptr_t)result;

    pvrsim_sh4.pr = RETURN_TO_C;
    for (uintptr_t pc = (uintptr_t)binding->function->code; pc != RETURN_TO_C;)
        pc = pvrsim_sh4_run(pc);
    pvrsim_sh4.r[15] = stack;
    result_to_host(prototype, result);
}

void pvrsim_sh4_bind(struct pvrsim_sh4_function *function)
{
    NATIVE_CALL();
    const struct prototype *prototype = prototype_named(function->name);
    if (!prototype)
        crash("a type cannot be passed to or from ", function->name);
    void *code;
    struct {
        ffi_closure closure;
        struct binding binding;
    } *entry = ffi_closure_alloc(sizeof *entry, &code);
    if (!entry || ffi_prep_closure_loc(&entry->closure, (ffi_cif *)&prototype->host, enter,
                                       &entry->binding, code) != FFI_OK)
        crash("there is no memory to call ", function->name);
    entry->binding = (struct binding){ function, prototype };
    know(function->file);
    function->host = code;
}
