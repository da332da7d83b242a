# For FetchContent and add_subdirectory. To build or install the library itself, use make.
cmake_minimum_required(VERSION 3.14)
file(STRINGS Cargo.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(lime_simd VERSION ${version} LANGUAGES C)

set(LIME_SIMD_RUST_TARGET "" CACHE STRING "The Rust target triple, when cross-compiling")
if(CMAKE_CROSSCOMPILING AND NOT LIME_SIMD_RUST_TARGET)
  message(FATAL_ERROR "lime-simd: set LIME_SIMD_RUST_TARGET to the Rust target triple")
endif()
find_program(LIME_SIMD_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin")
get_filename_component(beside_cargo "${LIME_SIMD_CARGO}" DIRECTORY)
find_program(LIME_SIMD_RUSTC rustc HINTS "${beside_cargo}")
if(NOT LIME_SIMD_RUSTC)
  message(FATAL_ERROR "lime-simd: building needs Rust; see https://rustup.rs")
endif()
file(GLOB_RECURSE rust_sources CONFIGURE_DEPENDS src/*.rs packaging/freestanding.args)

# Lime's classifier alone. It needs only rustc, and its object goes into the target that links it.
set(classifier "${PROJECT_BINARY_DIR}/lime_simd_classifier${CMAKE_C_OUTPUT_EXTENSION}")
set(for_target)
if(LIME_SIMD_RUST_TARGET)
  set(for_target --target "${LIME_SIMD_RUST_TARGET}")
endif()
add_custom_command(
  OUTPUT "${classifier}"
  COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS
    "${LIME_SIMD_RUSTC}" "@${PROJECT_SOURCE_DIR}/packaging/freestanding.args" ${for_target}
    --cfg "feature=\"c-classifier\"" --emit obj -o "${classifier}" "${PROJECT_SOURCE_DIR}/src/lib.rs"
  DEPENDS ${rust_sources}
  COMMENT "Building lime-simd's classifier"
  VERBATIM)
add_custom_target(lime_simd_classifier_build DEPENDS "${classifier}")
add_library(lime_simd::classifier OBJECT IMPORTED GLOBAL)
set_target_properties(lime_simd::classifier PROPERTIES
  IMPORTED_OBJECTS "${classifier}" INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/include")
add_dependencies(lime_simd::classifier lime_simd_classifier_build)

# The rest is built only if a target uses it, and takes a POSIX shell and cargo.
if(WIN32)
  set(shared lime_simd.dll)
  set(import_library "${PROJECT_BINARY_DIR}/liblime_simd.dll.a")
elseif(APPLE)
  set(shared liblime_simd.${PROJECT_VERSION}.dylib)
  set(soname liblime_simd.${PROJECT_VERSION_MAJOR}.dylib)
else()
  set(shared liblime_simd.so.${PROJECT_VERSION})
  set(soname liblime_simd.so.${PROJECT_VERSION_MAJOR})
endif()

# CMake keeps these apart from the compiler's name, and the library's links need them too.
string(STRIP "${CMAKE_C_COMPILER} ${CMAKE_C_COMPILER_ARG1}" compiler)
if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILE_OPTIONS_TARGET)
  string(APPEND compiler " ${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET}")
endif()
if(CMAKE_C_COMPILER_EXTERNAL_TOOLCHAIN AND CMAKE_C_COMPILE_OPTIONS_EXTERNAL_TOOLCHAIN)
  string(APPEND compiler " ${CMAKE_C_COMPILE_OPTIONS_EXTERNAL_TOOLCHAIN}${CMAKE_C_COMPILER_EXTERNAL_TOOLCHAIN}")
endif()
if(CMAKE_SYSROOT AND CMAKE_C_COMPILE_OPTIONS_SYSROOT)
  string(APPEND compiler " ${CMAKE_C_COMPILE_OPTIONS_SYSROOT}${CMAKE_SYSROOT}")
endif()

add_custom_command(
  OUTPUT "${PROJECT_BINARY_DIR}/liblime_simd.a" "${PROJECT_BINARY_DIR}/${shared}" ${import_library}
  COMMAND "${CMAKE_COMMAND}" -E env "CC=${compiler}" "CARGO=${LIME_SIMD_CARGO}"
    "TARGET=${LIME_SIMD_RUST_TARGET}"
    sh "${PROJECT_SOURCE_DIR}/packaging/build-libs.sh" "${PROJECT_BINARY_DIR}"
  DEPENDS ${rust_sources} Cargo.toml Cargo.lock build.rs packaging/build-libs.sh packaging/build-part.sh
  COMMENT "Building lime-simd"
  VERBATIM)
add_custom_target(lime_simd_build DEPENDS "${PROJECT_BINARY_DIR}/liblime_simd.a")

include(packaging/lime_simd-targets.cmake)
lime_simd_add_targets("${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}" ${shared} "${soname}" GLOBAL)
add_dependencies(lime_simd::static lime_simd_build)
add_dependencies(lime_simd::shared lime_simd_build)
