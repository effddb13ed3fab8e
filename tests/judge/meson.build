test('judge', executable('test_judge', 'test_judge.c', 'palettes.c', 'patterns.c', 'plant.c',
                         dependencies: [judge_dep, harness_dep]),
     suite: 'judge',
     timeout: 120)

executable('score_judge', 'score_judge.c', 'palettes.c', 'plant.c', dependencies: judge_dep)
