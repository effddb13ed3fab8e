command_sources = files('main.c')
command_deps = [support_dep]

subdir('compile')
subdir('check')
subdir('demo')
subdir('files')
subdir('run')
subdir('view')

pvrsim_exe = executable('pvrsim', command_sources,
                        dependencies: command_deps,
                        install: true)
