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
if(NOT LIME_SIMD_CARGO)
  message(FATAL_ERROR "lime-simd: building needs Rust's cargo; see https://rustup.rs")
endif()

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

file(GLOB_RECURSE rust_sources CONFIGURE_DEPENDS src/*.rs)
add_custom_command(
  OUTPUT "${PROJECT_BINARY_DIR}/liblime_simd.a" "${PROJECT_BINARY_DIR}/${shared}" ${import_library}
  COMMAND "${CMAKE_COMMAND}" -E env "CC=${compiler}" "CARGO=${LIME_SIMD_CARGO}"
    "TARGET=${LIME_SIMD_RUST_TARGET}"
    sh "${PROJECT_SOURCE_DIR}/packaging/build-libs.sh" "${PROJECT_BINARY_DIR}"
  DEPENDS ${rust_sources} Cargo.toml Cargo.lock build.rs packaging/build-libs.sh
  COMMENT "Building lime-simd"
  VERBATIM)
add_custom_target(lime_simd_build DEPENDS "${PROJECT_BINARY_DIR}/liblime_simd.a")

include(packaging/lime_simd-targets.cmake)
lime_simd_add_targets("${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}" ${shared} "${soname}" GLOBAL)
add_dependencies(lime_simd::static lime_simd_build)
add_dependencies(lime_simd::shared lime_simd_build)
