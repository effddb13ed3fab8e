command_sources += files('explain.c')
command_deps += check_dep
