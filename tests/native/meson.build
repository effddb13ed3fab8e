# Its crashes are the tests' subject, so UBSan must let them happen. It keeps its frames, as whatever
# `pvrsim cc` builds does.
native_subject = executable('subject', 'subject.c',
                            c_args: ['-fno-sanitize=undefined', '-fno-optimize-sibling-calls'],
                            dependencies: kos_dep)

foreach name : ['host_layout', 'run', 'sites']
  test(name, executable('test_' + name, 'test_' + name + '.c',
                        c_args: '-DTEST_SANITIZERS="@0@"'.format(get_option('b_sanitize')),
                        dependencies: live_dep),
       depends: [native_subject, pvrsim_exe, libdctex, libpvrsim],
       timeout: 120,
       suite: 'native')
endforeach
