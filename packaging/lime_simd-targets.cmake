# Defines lime_simd::static and lime_simd::shared, for an installed copy and for a fetched one.
function(lime_simd_add_targets include_dir lib_dir shared_file soname)
  add_library(lime_simd::static STATIC IMPORTED ${ARGN})
  add_library(lime_simd::shared SHARED IMPORTED ${ARGN})
  set_target_properties(lime_simd::static lime_simd::shared PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${include_dir}")
  set_target_properties(lime_simd::static PROPERTIES IMPORTED_LOCATION "${lib_dir}/liblime_simd.a")
  set_target_properties(lime_simd::shared PROPERTIES IMPORTED_LOCATION "${lib_dir}/${shared_file}")

  if(WIN32)
    target_link_libraries(lime_simd::static INTERFACE kernel32 ntdll userenv ws2_32 dbghelp)
    set_target_properties(lime_simd::shared PROPERTIES
      IMPORTED_IMPLIB "${lib_dir}/liblime_simd.dll.a" INTERFACE_COMPILE_DEFINITIONS LSIMD_DLL)
  elseif(APPLE)
    set_target_properties(lime_simd::shared PROPERTIES IMPORTED_SONAME "@rpath/${soname}")
  else()
    target_link_libraries(lime_simd::static INTERFACE pthread ${CMAKE_DL_LIBS})
    set_target_properties(lime_simd::shared PROPERTIES IMPORTED_SONAME "${soname}")
  endif()
endfunction()
