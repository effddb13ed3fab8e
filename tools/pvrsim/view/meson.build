command_sources += files('view.c')
command_deps += inspector_dep
