cli_subject = executable('subject', 'subject.c', dependencies: [kos_dep, threads_dep])

cli_lib = static_library('cli', 'cli.c', dependencies: [harness_dep, jansson_dep])
cli_dep = declare_dependency(link_with: cli_lib, dependencies: [harness_dep, support_dep])

cli_suites = {
  'run': [],
  'verdict': [],
  'outputs': [],
  'scenarios': [],
  'golden': [],
  'reports': [],
  'replay': [capture_dep],
  'dumps': [],
  'first_release': [jansson_dep],
  'input': [],
  'signals': [cc.find_library('util', required: false)],
  'docs': [],
}
foreach name, extra_deps : cli_suites
  test('cli-' + name,
       executable('test_' + name, 'test_@0@.c'.format(name), dependencies: [cli_dep, extra_deps]),
       depends: [pvrsim_exe, cli_subject, libpvrsim, libdctex, demos],
       suite: 'cli', timeout: 180)
endforeach

test('cli-api', executable('test_api', 'test_api.c', dependencies: [harness_dep, kos_dep]),
     depends: pvrsim_exe, suite: 'cli', timeout: 180)

# Our own examples, tested as docs/ci.md tells users to test theirs. To accept new pictures:
#   meson test --suite golden --test-args=--update
foreach name : ['showcase', 'palettes', 'video', 'readback']
  test('golden-' + name, pvrsim_exe,
       args: ['demo', name, '--headless', '--strict', '--timeout', '0', '--frames', '20',
              '--golden', meson.current_source_dir() / 'golden' / name, '--targets',
              '--out', meson.current_build_dir() / 'pvrsim-out' / name],
       depends: demos, suite: 'golden', timeout: 180)
endforeach
