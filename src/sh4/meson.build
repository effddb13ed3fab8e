# The translator, for `pvrsim cc`.
sh4_deps = [support_dep, dependency('libelf')]
sh4_lib = static_library('sh4', 'binding.c', 'emit.c', 'flow.c', 'instructions.c', 'lexer.c',
                         'module.c', 'object.c', 'source.c', 'statement.c', 'syntax.c',
                         'translate_assembly.c', 'translate_source.c',
                         dependencies: sh4_deps)
sh4_dep = declare_dependency(link_with: sh4_lib, dependencies: sh4_deps)

# What translated code needs as it runs. It is part of libpvrsim-kos.
sh4_runtime_deps = [math_dep, threads_dep, dw_dep, dependency('libffi')]
sh4_runtime_lib = static_library('sh4_runtime', 'runtime/arithmetic.c', 'runtime/call.c',
                                 'runtime/declarations.c', 'runtime/prototype.c',
                                 'runtime/registers.c',
                                 include_directories: internal_include,
                                 dependencies: sh4_runtime_deps,
                                 gnu_symbol_visibility: 'hidden')
