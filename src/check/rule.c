#include "check/rule.h"

#include <string.h>

#define NOTE (1U << FINDING_NOTE)
#define WARNING (1U << FINDING_WARNING)
#define ERROR (1U << FINDING_ERROR)

#define LONGEST_NAME 40U

static const struct rule rules[RULE_COUNT] = {
#define RULE(identifier, name, topic, blame, ...) \
    { name, RULE_TOPIC_##topic, RULE_BLAME_##blame, __VA_ARGS__ },
#include "check/rules.inc"
#undef RULE
};

const struct rule *rule_get(enum rule_id id)
{
    return &rules[id];
}

const struct rule *rule_find(const char *name)
{
    for (uint32_t i = 0; i < RULE_COUNT; i++) {
        if (strcmp(rules[i].name, name) == 0)
            return &rules[i];
    }
    return NULL;
}

/* Levenshtein's; `b` is at most LONGEST_NAME long. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t length = strlen(b), row[LONGEST_NAME + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replace = diagonal + (*a != b[j - 1]);
            size_t insert = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replace < insert ? replace : insert;
        }
    }
    return row[length];
}

const struct rule *rule_nearest(const char *name)
{
    size_t length = strlen(name);
    if (length < 3 || length > LONGEST_NAME)
        return NULL;

    const struct rule *nearest = NULL;
    size_t best = length / 3 + 1;
    for (uint32_t i = 0; i < RULE_COUNT; i++) {
        size_t distance = edit_distance(rules[i].name, name);
        if (distance < best) {
            best = distance;
            nearest = &rules[i];
        }
    }
    for (uint32_t i = 0; !nearest && i < RULE_COUNT; i++) {
        if (strstr(rules[i].name, name))
            nearest = &rules[i];
    }
    return nearest;
}

const char *rule_topic_name(enum rule_topic topic)
{
    static const char *const names[RULE_TOPIC_COUNT] = {
        [RULE_TOPIC_MEMORY] = "Video memory",
        [RULE_TOPIC_UPLOADS] = "Uploads",
        [RULE_TOPIC_TEXTURES] = "Textures and palettes",
        [RULE_TOPIC_TARGETS] = "Render targets",
        [RULE_TOPIC_GEOMETRY] = "Lists and geometry",
        [RULE_TOPIC_REGISTERS] = "Registers",
        [RULE_TOPIC_LIMITS] = "Limits of KallistiOS and pvrsim",
    };
    return names[topic];
}
