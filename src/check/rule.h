/* The rules, from the one table that also makes `pvrsim explain` and docs/checks.md. */
#ifndef CHECK_RULE_H
#define CHECK_RULE_H

#include "trace/finding.h"

#include <stdbool.h>

enum rule_id {
#define RULE(identifier, ...) RULE_##identifier,
#include "check/rules.inc"
#undef RULE
    RULE_COUNT
};

/* Whose fault a finding is. */
enum rule_blame {
    RULE_BLAME_PROGRAM,
    RULE_BLAME_KOS,
    RULE_BLAME_MODEL,  /* pvrsim cannot promise the console's result */
    RULE_BLAME_PVRSIM, /* pvrsim itself failed */
};

enum rule_topic {
    RULE_TOPIC_MEMORY,
    RULE_TOPIC_UPLOADS,
    RULE_TOPIC_TEXTURES,
    RULE_TOPIC_TARGETS,
    RULE_TOPIC_GEOMETRY,
    RULE_TOPIC_REGISTERS,
    RULE_TOPIC_LIMITS,
    RULE_TOPIC_COUNT,
};

struct rule {
    const char *name; /* fixed for good: users' scripts hold it */
    enum rule_topic topic;
    enum rule_blame blame;
    uint32_t severities; /* a bit for each finding_severity that it can have */
    const char *summary;
    const char *trigger, *console, *fix;
};

const struct rule *rule_get(enum rule_id id);

/* NULL if no rule has the name. */
const struct rule *rule_find(const char *name);

/* The rule that a misspelt name was probably meant to be, or NULL. */
const struct rule *rule_nearest(const char *name);

const char *rule_topic_name(enum rule_topic topic);

#endif
