command_sources += files('demo.c')
