project('game', 'c')

game = executable('game', 'game.c', dependencies: dependency('dctex'))
test('game', find_program('pvrsim'), args: ['run', '--headless', game])

test('device', executable('device', 'device.c', dependencies: dependency('pvrsim')))
