command_sources += files('answers.c', 'audit.c', 'cost.c', 'query.c')
command_deps += [inspect_dep, jansson_dep]
