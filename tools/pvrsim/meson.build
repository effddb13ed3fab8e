folders = configuration_data()
folders.set_quoted('SOURCE_ROOT', meson.project_source_root())
folders.set_quoted('BUILD_ROOT', meson.project_build_root())
foreach folder : ['includedir', 'libdir', 'datadir', 'libexecdir']
  relative = run_command('realpath', '--canonicalize-missing', '--no-symlinks', '--relative-to',
                         get_option('prefix') / get_option('bindir'),
                         get_option('prefix') / get_option(folder), check: true)
  folders.set_quoted('BIN_TO_' + folder.to_upper(), relative.stdout().strip())
endforeach
configure_file(output: 'folders.h', configuration: folders)

command_sources = files('commands.c', 'main/main.c', 'options.c', 'paths.c')
command_deps = [support_dep]

subdir('compile')
subdir('check')
subdir('demo')
subdir('files')
subdir('builder')
subdir('query')
subdir('run')
subdir('view')

pvrsim_exe = executable('pvrsim', command_sources,
                        dependencies: command_deps,
                        install: true)
