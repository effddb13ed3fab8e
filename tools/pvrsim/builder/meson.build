# Not called make: a folder of that name beside the built command, on PATH, stops GNU make 4.3.
command_sources += files('actors.c', 'areas.c', 'arguments.c', 'beneath.c', 'build.c', 'calls.c',
                         'command.c', 'genromfs.c', 'guard.c', 'history.c', 'kit.c', 'mirror.c',
                         'objects.c', 'overseer.c', 'publish.c', 'tasks.c', 'times.c', 'tree.c')
command_deps += [dependency('libseccomp', version: '>=2.5'), threads_dep]
