subdir('system')
