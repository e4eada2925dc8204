#include <string>

#include "tests/fuzz/target.hpp"
#include "trainer/cli/onnx_graph.hpp"

void consume(std::string_view bytes) { afterstate::from_onnx(std::string(bytes), {}); }
