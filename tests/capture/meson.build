live_dep = declare_dependency(
  link_with: static_library('live', 'live.c', 'recording.c',
                            dependencies: [capture_dep, harness_dep, zlib_dep]),
  include_directories: include_directories('.'),
  dependencies: [capture_dep, harness_dep])

capture_scenes = executable('scenes', 'scenes.c', dependencies: kos_dep)

foreach name : ['record', 'world', 'seek', 'file', 'versions']
  test(name, executable('test_' + name, 'test_' + name + '.c', dependencies: live_dep),
       depends: [capture_scenes, pvrsim_exe],
       timeout: 120,
       suite: 'capture')
endforeach

test('frame_dump',
     executable('test_frame_dump', 'test_frame_dump.c', dependencies: [live_dep, rig_dep]),
     timeout: 120,
     suite: 'capture')

test('out_of_memory',
     executable('test_out_of_memory', 'test_out_of_memory.c',
                link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc',
                dependencies: live_dep),
     timeout: 120,
     suite: 'capture')

executable('measure_seek', 'measure_seek.c', dependencies: capture_dep)
