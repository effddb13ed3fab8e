# A plain `cc` cannot link a sanitized library.
foreach page : ['tutorial', 'troubleshooting'] + (get_option('b_sanitize') == 'none' ? ['device'] : [])
  test(page, find_program('follow'),
       args: [meson.project_build_root(), files('../../docs' / page + '.md')],
       depends: [pvrsim_exe, libpvrsim, libpvrsim_kos, libdctex],
       suite: 'manual',
       timeout: 120)
endforeach
