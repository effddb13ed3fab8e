compile_settings = configuration_data()

# Programs for a sanitized library need the compiler that built it, for its run-time support.
if get_option('b_sanitize') == 'none'
  compile_settings.set_quoted('BUILD_SANITIZERS', '')
  compile_settings.set_quoted('BUILD_C_COMPILER', 'cc')
  compile_settings.set_quoted('BUILD_CXX_COMPILER', 'c++')
else
  compile_settings.set_quoted('BUILD_SANITIZERS', '-fsanitize=' + get_option('b_sanitize'))
  compile_settings.set_quoted('BUILD_C_COMPILER', ' '.join(cc.cmd_array()))
  compile_settings.set_quoted('BUILD_CXX_COMPILER', cc.get_id() == 'clang' ? 'clang++' : 'g++')
endif

compile_settings.set_quoted('KOS_LINK_OPTIONS', ' '.join(kos_link_args))
compile_settings.set_quoted('STORE_CHECKS', ' '.join(store_hook_flags))
foreach kind, flags : store_hook_compiler_flags
  name = kind.underscorify().to_upper() + '_STORE_CHECKS'
  compile_settings.set_quoted(name, ' '.join(flags))
  compile_settings.set_quoted(name + '_LINK', ' '.join(store_hook_link_flags[kind]))
endforeach
configure_file(output: 'settings.h', configuration: compile_settings)

compile_lib = static_library('compile', 'argument.c', 'assembly.c', 'cc.c', 'compiler.c',
                             'console.c', 'diagnosis.c', 'includes.c', 'lacks.c',
                             'process.c', 'words.c',
                             dependencies: [run_dep, sh4_dep])
command_deps += declare_dependency(link_with: compile_lib)

install_subdir('../../../data', install_dir: get_option('datadir') / 'pvrsim', strip_directory: true)
