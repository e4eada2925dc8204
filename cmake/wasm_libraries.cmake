# The header-only libraries, for Emscripten. The toolchain's include folder also holds the host's system
# headers, which must not reach this build, so only these three are linked into a folder of their own.
add_compile_options(-msimd128 -fwasm-exceptions -Wno-version-check)
add_link_options(-msimd128 -fwasm-exceptions -Wno-version-check)

set(library_headers "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${library_headers}")
foreach(folder eigen3/Eigen nlohmann xsimd)
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK "${AFTERSTATE_TOOLCHAIN}/include/${folder}" "${library_headers}/${name}" SYMBOLIC)
endforeach()

foreach(library Eigen3::Eigen nlohmann_json::nlohmann_json xsimd)
  add_library(${library} INTERFACE IMPORTED)
  target_include_directories(${library} INTERFACE "${library_headers}")
endforeach()

# Eigen has no SIMD128 path; Emscripten translates its SSE one.
target_compile_options(Eigen3::Eigen INTERFACE -msse4.2)
