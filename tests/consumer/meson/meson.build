project('consumer', 'c')

# As Lime takes it: in a helper library, inside an archive that must stand alone.
if get_option('classifier_only')
  lime_simd = subproject('lime-simd')
  helper = static_library('helper', lime_simd.get_variable('lime_simd_classifier'))
  executable('swapped', '../classify.c',
    include_directories : lime_simd.get_variable('lime_simd_include'),
    link_with : static_library('host', link_with : helper, install : true),
  )
  subdir_done()
endif

executable('by_dependency', '../main.c', dependencies : dependency('lime_simd', fallback : 'lime-simd'))

# The same with the whole library and the adapter.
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
