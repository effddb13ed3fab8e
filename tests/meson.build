cmocka_dep = dependency('cmocka')

subdir('support')

subdir('texel')
subdir('pvr_sim')
subdir('bench')

if not get_option('model_only')
  subdir('txfile')
  subdir('capture')
  subdir('inspect')
  subdir('check')
  subdir('host')
  subdir('kos')
  subdir('texture')
  subdir('cli')
  subdir('inspector')
  subdir('fuzz')
endif
