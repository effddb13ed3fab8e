subdir('pvr')
subdir('system')
subdir('thread')
