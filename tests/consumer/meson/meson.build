project('consumer', 'c')

executable('by_dependency', '../main.c', dependencies : dependency('lime_simd', fallback : 'lime-simd'))

# As Lime takes it: the objects, in a helper library, inside an archive that must stand alone.
lime_simd = subproject('lime-simd')
helper = static_library('helper', lime_simd.get_variable('lime_simd_object'))
host = static_library('host', lime_simd.get_variable('lime_simd_adapter'),
  include_directories : [lime_simd.get_variable('lime_simd_include'), 'lime'],
  link_with : helper,
  install : true,
)
executable('classify', '../classify.c',
  include_directories : lime_simd.get_variable('lime_simd_include'),
  link_with : host,
)

# A program may also list the objects itself.
executable('by_sources', '../main.c', lime_simd.get_variable('lime_simd_object'),
  include_directories : lime_simd.get_variable('lime_simd_include'),
  dependencies : dependency('threads'),
)
