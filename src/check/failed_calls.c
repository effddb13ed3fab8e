#include "check/failed_calls.h"

void failed_calls_add(struct failed_calls *calls, struct report *report, const char *sentence)
{
    uint32_t site = report_site(report);
    uint64_t *key = &calls->recent[++calls->total % COUNT_OF(calls->recent)];
    *key = hash_text(site, sentence);
    struct failed_call *call = TABLE_ADD(&calls->frames[0], key);
    if (!call || (!call->sentence && !(call->sentence = strdup(sentence)))) {
        report_out_of_memory(report);
        return;
    }
    call->site = site;
    call->count++;
}

static void forget(struct failed_calls *calls, size_t age)
{
    for (size_t i = 0; i < calls->frames[age].count; i++)
        free(calls->frames[age].items[i].sentence);
    TABLE_RELEASE(&calls->frames[age]);
}

void failed_calls_handle(struct failed_calls *calls, int32_t age)
{
    if (age < 0)
        failed_calls_release(calls);
    if ((uint32_t)age >= COUNT_OF(calls->recent))
        return;
    uint64_t *key = &calls->recent[(calls->total - (uint32_t)age) % COUNT_OF(calls->recent)];
    struct failed_call *call = TABLE_FIND(&calls->frames[0], key);
    if (!call || !call->count)
        call = TABLE_FIND(&calls->frames[1], key);
    if (call && call->count)
        call->count--;
    *key = 0;
}

void failed_calls_end_frame(struct failed_calls *calls, struct report *report)
{
    for (size_t i = 0; i < calls->frames[1].count; i++) {
        const struct failed_call *call = &calls->frames[1].items[i];
        for (uint32_t k = 0; k < call->count; k++)
            report_sentence(report, RULE_DCTEX_CALL_FAILED, FINDING_WARNING, call->site,
                            call->sentence);
    }
    forget(calls, 1);
    calls->frames[1] = calls->frames[0];
    memset(&calls->frames[0], 0, sizeof calls->frames[0]);
}

void failed_calls_release(struct failed_calls *calls)
{
    forget(calls, 0);
    forget(calls, 1);
}
