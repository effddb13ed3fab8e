subdir('pvr')
subdir('system')
