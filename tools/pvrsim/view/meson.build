command_sources += files('view.c', 'window_loader.c')
command_deps += [inspector_dep, cc.find_library('dl', required: false)]
