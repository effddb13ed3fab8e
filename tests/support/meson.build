harness_args = ['-DTEST_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
                '-DTEST_BUILD_ROOT="@0@"'.format(meson.project_build_root())]
harness_lib = static_library('harness', 'csv.c', 'harness.c', 'shell.c',
                             c_args: harness_args,
                             include_directories: internal_include,
                             dependencies: cmocka_dep)
harness_dep = declare_dependency(link_with: harness_lib,
                                 compile_args: harness_args,
                                 include_directories: [internal_include, include_directories('.')],
                                 dependencies: [cmocka_dep, math_dep])

if not get_option('model_only')
  foreach name : ['file', 'number', 'table']
    test('support-' + name, executable('test_' + name, 'test_' + name + '.c',
                                       dependencies: [support_dep, harness_dep]),
         suite: 'support')
  endforeach
endif
