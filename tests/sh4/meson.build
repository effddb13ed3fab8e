sh4_tools = [pvrsim_exe, libpvrsim, libpvrsim_kos, libdctex]

foreach name : ['driver', 'programs', 'vectors']
  test('sh4_' + name, executable('test_sh4_' + name, 'test_' + name + '.c',
                                 dependencies: [sh4_dep, harness_dep]),
       depends: sh4_tools,
       timeout: 300,
       suite: 'sh4')
endforeach

benchmark('assembly', executable('bench_assembly', 'bench_assembly.c', dependencies: harness_dep),
          depends: sh4_tools,
          timeout: 600)
