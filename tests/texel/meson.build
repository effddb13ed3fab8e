foreach name : ['addressing', 'color']
  test(name, executable('test_' + name, 'test_' + name + '.c',
                        dependencies: [texel_dep, harness_dep]),
       suite: 'texel')
endforeach
