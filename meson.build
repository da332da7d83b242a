# For use as a subproject. To build or install the library itself, use make.
project('lime-simd', 'c',
  version : run_command('sed', '-n', 's/^version = "\\(.*\\)"/\\1/p', 'Cargo.toml', check : true).stdout().strip(),
  license : 'Unlicense OR MIT',
  meson_version : '>= 1.0.0',
)

cc = meson.get_compiler('c')
if meson.is_cross_build() and get_option('cargo_target') == ''
  error('set -Dlime-simd:cargo_target to the Rust target triple')
endif

is_windows = host_machine.system() == 'windows'
objects = []
foreach part : is_windows ? [] : ['scan', 'match', 'sql', 'bench']
  objects += 'lime_simd_@0@.o'.format(part)
endforeach
rust_sources = run_command('find', 'src', '-name', '*.rs', check : true).stdout().split()
built = custom_target('lime_simd',
  output : ['liblime_simd.a'] + objects,
  command : [find_program('sh'), files('packaging/build-libs.sh'), '@OUTDIR@'],
  depend_files : rust_sources + ['Cargo.toml', 'Cargo.lock', 'build.rs'],
  env : {
    'CARGO' : find_program('cargo').full_path(),
    'CC' : ' '.join(cc.cmd_array()),
    'TARGET' : get_option('cargo_target'),
  },
)

system_libraries = [dependency('threads')]
foreach name : is_windows ? ['ntdll', 'userenv', 'ws2_32', 'dbghelp'] : ['dl']
  system_libraries += cc.find_library(name, required : false)
endforeach

lime_simd_include = include_directories('include')
lime_simd_adapter = files('adapter/lime_tokenize.c')
lime_simd_dep = declare_dependency(
  link_with : built[0],
  include_directories : lime_simd_include,
  dependencies : system_libraries,
)
meson.override_dependency('lime_simd', lime_simd_dep)

# To list among a static library's sources. A program takes from that only the parts that it calls.
if not is_windows
  lime_simd_object = [built[1], built[2], built[3], built[4]]
endif
