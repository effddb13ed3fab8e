txfile_test_deps = [txfile_encode_dep, harness_dep, zlib_dep]
txfile_fixtures = static_library('txfile_fixtures', 'fixtures.c', dependencies: txfile_test_deps)

foreach name : ['damage', 'encode', 'filter', 'samples']
  test('txfile-' + name, executable('test_' + name, 'test_' + name + '.c',
                                    link_with: txfile_fixtures,
                                    dependencies: txfile_test_deps),
       suite: 'txfile')
endforeach

foreach variant, flags : { 'codebook': [], 'codebook_plain': ['-DCODEBOOK_PLAIN'] }
  test('txfile-' + variant, executable('test_' + variant, 'test_codebook.c',
                                       '../../src/txfile/encode/codebook.c',
                                       c_args: flags,
                                       dependencies: harness_dep),
       suite: 'txfile')
endforeach

foreach name : ['commands', 'pictures', 'programs', 'sprites', 'wrappers']
  test('txfile-' + name, executable('test_' + name, 'test_' + name + '.c',
                                    link_with: txfile_fixtures,
                                    dependencies: [txfile_test_deps, jansson_dep, png_dep, jpeg_dep]),
       depends: [pvrsim_exe, magick_module, libpvrsim_kos, libdctex, demos],
       suite: 'txfile')
endforeach
