find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(indicators REQUIRED)
find_package(Protobuf CONFIG REQUIRED)
find_package(ONNX REQUIRED)
find_package(onnxruntime REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
# Only the header: the package's target would add TLS and compression, which a loopback server has no use for.
find_path(httplib_include httplib.h REQUIRED)
find_path(onnxruntime_include onnxruntime_cxx_api.h PATH_SUFFIXES onnxruntime onnxruntime/core/session REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(afterstate ${sources})
target_compile_definitions(afterstate PRIVATE AFTERSTATE_VERSION="${PROJECT_VERSION}")
target_include_directories(afterstate SYSTEM PRIVATE "${httplib_include}" "${onnxruntime_include}")
target_link_libraries(afterstate PRIVATE afterstate_learn CLI11::CLI11 fmt::fmt indicators::indicators ONNX::onnx
                      ONNX::onnx_proto protobuf::libprotobuf onnxruntime::onnxruntime TBB::tbb Threads::Threads ${CMAKE_DL_LIBS})
# Nothing here is hot, and these libraries' headers take far longer to compile at higher levels.
target_compile_options(afterstate PRIVATE -O1)

# The program finds the shipped models and the page in ../share/afterstate.
if(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
  set(share "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/../share/afterstate")
  cmake_path(NORMAL_PATH share)
  file(MAKE_DIRECTORY "${share}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/models" "${share}/models" SYMBOLIC)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/dist" "${share}/site" SYMBOLIC)
endif()
