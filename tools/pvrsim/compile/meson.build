paths_args = ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
              '-DBUILD_ROOT="@0@"'.format(meson.project_build_root())]
foreach folder : ['includedir', 'libdir', 'datadir', 'libexecdir']
  relative = run_command('realpath', '--canonicalize-missing', '--no-symlinks', '--relative-to',
                         get_option('prefix') / get_option('bindir'),
                         get_option('prefix') / get_option(folder), check: true)
  paths_args += '-DBIN_TO_@0@="@1@"'.format(folder.to_upper(), relative.stdout().strip())
endforeach

compile_lib = static_library('compile', 'paths.c',
                             c_args: paths_args,
                             dependencies: support_dep)
command_deps += declare_dependency(link_with: compile_lib)
