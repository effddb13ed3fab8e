test('m32', executable('test_m32', 'test_m32.c',
                       c_args: '-DTEST_M32=@0@'.format(get_option('m32').to_int()),
                       dependencies: harness_dep),
     depends: [pvrsim_exe, libpvrsim, libpvrsim_kos, libdctex, get_variable('m32_runtime', [])],
     timeout: 180,
     suite: 'hosts')
