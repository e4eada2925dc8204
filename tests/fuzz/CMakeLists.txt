find_package(fmt REQUIRED)
find_package(Protobuf CONFIG REQUIRED)
find_package(ONNX REQUIRED)

add_library(fuzz_mutator OBJECT mutator.cpp)
target_link_libraries(fuzz_mutator PUBLIC afterstate_learn)
target_link_options(fuzz_mutator INTERFACE -fsanitize=fuzzer)

file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  string(REPLACE "_fuzz" "" parser "${name}")
  add_executable(fuzz_${parser} "${source}")
  target_link_libraries(fuzz_${parser} PRIVATE fuzz_mutator)
endforeach()

target_sources(fuzz_onnx PRIVATE "${PROJECT_SOURCE_DIR}/trainer/cli/onnx_graph.cpp")
target_link_libraries(fuzz_onnx PRIVATE fmt::fmt ONNX::onnx ONNX::onnx_proto protobuf::libprotobuf)
