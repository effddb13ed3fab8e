command_sources = files('main.c')
command_deps = [support_dep]

subdir('compile')
subdir('check')
subdir('demo')
subdir('files')
subdir('run')
subdir('view')

# While the subcommands are being written, one that is missing links as a null pointer.
pvrsim_exe = executable('pvrsim', command_sources,
                        dependencies: command_deps,
                        link_args: '-Wl,--unresolved-symbols=ignore-in-object-files',
                        install: true)
