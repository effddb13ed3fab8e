foreach name : ['options', 'scenarios', 'script']
  test('run-' + name,
       executable('test_' + name, 'test_@0@.c'.format(name),
                  dependencies: [harness_dep, run_dep, inih_dep]),
       suite: 'run')
endforeach
