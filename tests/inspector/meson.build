if not window_built
  subdir_done()
endif

transcript_lib = static_library('transcript', 'transcript.c', dependencies: harness_dep)

foreach name, parts : { 'view': [[], support_dep],
                        'events': [[], window_dep],
                        'window': ['desktop.c', support_dep] }
  test('inspector_' + name,
       executable('test_' + name, 'test_' + name + '.c', parts[0],
                  link_with: transcript_lib,
                  dependencies: [harness_dep, parts[1]]),
       depends: [pvrsim_exe, window_module],
       suite: 'inspector',
       timeout: 240)
endforeach

benchmark('window',
          executable('bench_window', 'bench_window.c', dependencies: [harness_dep, window_dep]),
          depends: [pvrsim_exe],
          timeout: 300)
