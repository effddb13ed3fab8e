program_deps = [kos_dep, store_hooks_dep, check_dep, harness_dep, zlib_dep]
programs = {
  'rules': files('mistakes_contents.c', 'mistakes_geometry.c', 'mistakes_limits.c',
                 'mistakes_memory.c', 'mistakes_registers.c',
                 'mistakes_targets.c', 'mistakes_textures.c', 'mistakes_timing.c',
                 'mistakes_uploads.c'),
  'tricks': [],
  'findings': [],
  'random_scenes': [],
}
foreach name, sources : programs
  test(name, executable('test_' + name, 'test_' + name + '.c', 'stage.c', sources,
                        dependencies: program_deps),
       suite: 'check', timeout: 300)
endforeach

test('command',
     executable('test_command', 'test_command.c', dependencies: [check_dep, harness_dep]),
     depends: [pvrsim_exe, libpvrsim_kos, libdctex, libpvrsim, demos],
     suite: 'check', timeout: 300)
