if not window_built
  subdir_done()
endif

window_test_needs = [pvrsim_exe, window_module, probe_program, waste_program]
foreach name : ['thousand', 'two_bugs']
  window_test_needs += executable(name, 'programs' / name + '.c',
                                  dependencies: kos_dep)
endforeach

transcript_lib = static_library('transcript', 'transcript.c', dependencies: harness_dep)
own_events_dep = declare_dependency(link_args: '-Wl,--wrap=SDL_PollEvent')

foreach name, parts : { 'view': [[], support_dep],
                        'events': [[], [window_dep, own_events_dep]],
                        'window': ['desktop.c', support_dep] }
  test('inspector_' + name,
       executable('test_' + name, 'test_' + name + '.c', parts[0],
                  link_with: transcript_lib,
                  dependencies: [harness_dep, parts[1]]),
       depends: window_test_needs,
       suite: 'inspector',
       timeout: 240)
endforeach

benchmark('window',
          executable('bench_window', 'bench_window.c', dependencies: [harness_dep, window_dep]),
          depends: window_test_needs,
          timeout: 300)
