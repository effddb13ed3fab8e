# What makes each compiler call the store hooks. These go after the user's own flags, because a later
# -O turns clang's vectorisers on again, and they widen byte stores before the hooks see them.
store_hook_flags = ['-include', 'pvrsim/store_hooks.h', '-U_FORTIFY_SOURCE', '-fno-builtin-memcpy',
                    '-fno-builtin-memmove', '-fno-builtin-memset', '-fno-optimize-sibling-calls']
# As built-ins, these could turn into calls that no hook sees.
foreach name : ['bcopy', 'bzero', 'mempcpy', 'strcpy', 'strncpy', 'strcat', 'strncat', 'memcmp']
  store_hook_flags += '-fno-builtin-' + name
endforeach
store_hook_compiler_flags = {
  'gcc': ['-fsanitize=kernel-address', '-U__SANITIZE_ADDRESS__', '--param=asan-stack=0',
          '--param=asan-globals=0', '--param=asan-instrument-reads=0',
          '-Wp,-fsanitize=alignment', # past the driver, which would link the sanitizer's library
          '--param=asan-instrumentation-with-call-threshold=0'],
  'gcc-asan': ['--param=asan-instrumentation-with-call-threshold=0'],
  'clang': ['-Xclang', '-fsanitize-coverage-type=1', '-Xclang', '-fsanitize-coverage-trace-stores',
            '-Xclang', '-fsanitize=alignment', '-Xclang', '-fsanitize-recover=alignment',
            '-fno-vectorize', '-fno-slp-vectorize'],
}

# The sanitizers' own libraries define the hooks too, so theirs are wrapped.
store_hook_link_flags = {
  'gcc': [],
  'gcc-asan': ['-Wl,--wrap=__asan_store1,--wrap=__asan_store2,--wrap=__asan_store4',
               '-Wl,--wrap=__asan_store8,--wrap=__asan_store16,--wrap=__asan_storeN'],
  'clang': ['-Wl,--wrap=__sanitizer_cov_store1,--wrap=__sanitizer_cov_store2',
            '-Wl,--wrap=__sanitizer_cov_store4,--wrap=__sanitizer_cov_store8',
            '-Wl,--wrap=__sanitizer_cov_store16'],
}

store_hook_kind = cc.get_id()
if store_hook_kind == 'gcc' and get_option('b_sanitize').contains('address')
  store_hook_kind = 'gcc-asan'
endif

# For the KOS programs that this project builds itself.
store_hooks_dep = declare_dependency(
  include_directories: public_include,
  compile_args: store_hook_flags + store_hook_compiler_flags[store_hook_kind],
  link_args: store_hook_link_flags[store_hook_kind])

install_headers('../../include/pvrsim/annotate.h', '../../include/pvrsim/store_hooks.h',
                subdir: 'pvrsim')

native_sources = files('address_map.c', 'annotate.c', 'call.c', 'checks.c', 'crash.c',
                       'debug_info.c', 'debug_object.c', 'debug_type.c', 'debug_variables.c',
                       'ending.c', 'host_branch.c', 'host_layout.c', 'idle.c', 'library_hooks.c',
                       'load_watch.c', 'native.c', 'processor.c', 'queue_window.c',
                       'register_window.c', 'segv.c', 'settings.c', 'site.c', 'spin.c', 'stack.c',
                       'store_hooks.c', 'stream.c', 'test.c', 'thread.c')

native_deps = [capture_dep, machine_dep, run_dep, dw_dep, threads_dep, cc.find_library('rt', required: false)]
native_lib = static_library('native', native_sources,
                            dependencies: native_deps,
                            gnu_symbol_visibility: 'hidden')
native_dep = declare_dependency(link_with: native_lib, dependencies: native_deps)
