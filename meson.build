# For use as a subproject. To build or install the library itself, use make.
project('lime-simd', 'c',
  version : '1.2.0',
  license : 'Unlicense OR MIT',
  meson_version : '>= 1.0.0',
)

cc = meson.get_compiler('c')
is_windows = host_machine.system() == 'windows'
has_msvc_abi = cc.get_argument_syntax() == 'msvc'
rust_target = get_option('cargo_target')
if meson.is_cross_build() and rust_target == ''
  error('set -Dlime-simd:cargo_target to the Rust target triple')
endif

lime_simd_include = include_directories('include')
lime_simd_adapter = files('adapter/lime_tokenize.c')

# Lime's classifier alone, to list among any target's sources. It needs only rustc.
lime_simd_classifier = custom_target('lime_simd_classifier',
  input : 'src/lib.rs',
  output : 'lime_simd_classifier.' + (has_msvc_abi ? 'obj' : 'o'),
  command : [
    find_program('rustc'), '@' + meson.current_source_dir() / 'packaging/freestanding.args',
    '--cfg', 'feature="c-classifier"', rust_target == '' ? [] : ['--target', rust_target],
    '--emit', 'obj=@OUTPUT@', '--emit', 'dep-info=@DEPFILE@', '@INPUT@',
  ],
  depfile : 'lime_simd_classifier.d',
  depend_files : 'packaging/freestanding.args',
)

# The rest is built only if a target uses it, and takes a POSIX shell and cargo.
shell = find_program('sh', required : false)
if has_msvc_abi or not shell.found()
  subdir_done()
endif

objects = []
foreach part : is_windows ? [] : ['state', 'lime', 'scan', 'match', 'sql', 'digest', 'bench']
  objects += 'lime_simd_@0@.o'.format(part)
endforeach
cargo = find_program('cargo', required : false)
sources = run_command(shell, '-c', 'find src packaging -type f', check : true).stdout().split()
built = custom_target('lime_simd',
  output : ['liblime_simd.a'] + objects,
  command : [shell, files('packaging/build-libs.sh'), '@OUTDIR@'],
  depend_files : sources + ['Cargo.toml', 'Cargo.lock', 'build.rs'],
  env : {
    'CARGO' : cargo.found() ? cargo.full_path() : 'cargo',
    'CC' : ' '.join(cc.cmd_array()),
    'TARGET' : rust_target,
  },
)

system_libraries = [dependency('threads')]
foreach name : is_windows ? ['ntdll', 'userenv', 'ws2_32', 'dbghelp'] : ['dl']
  system_libraries += cc.find_library(name, required : false)
endforeach

lime_simd_dep = declare_dependency(
  link_with : built[0],
  include_directories : lime_simd_include,
  dependencies : system_libraries,
)
meson.override_dependency('lime_simd', lime_simd_dep)

# To list among a static library's sources. A program takes from that only the parts that it calls.
if not is_windows
  lime_simd_object = []
  foreach index : range(objects.length())
    lime_simd_object += built[index + 1]
  endforeach
endif
