#include "trainer/cli/onnx_runtime.hpp"

#include <memory>
#include <vector>

#include <onnxruntime_cxx_api.h>

#include "core/error.hpp"

namespace afterstate {
namespace {

Ort::Session open_session(const std::string& bytes) {
  static const Ort::Env environment(ORT_LOGGING_LEVEL_FATAL, "afterstate");
  Ort::SessionOptions options;
  // Games are what runs in parallel.
  options.SetIntraOpNumThreads(1);
  return {environment, bytes.data(), bytes.size(), options};
}

class Graph {
 public:
  explicit Graph(const std::string& bytes)
      : session_(open_session(bytes)),
        input_name_(session_.GetInputNames().at(0)),
        output_name_(session_.GetOutputNames().at(0)) {
    const Ort::TypeInfo input = session_.GetInputTypeInfo(0);
    type_ = input.GetTensorTypeAndShapeInfo().GetElementType();
    shape_ = input.GetTensorTypeAndShapeInfo().GetShape();
  }

  void evaluate(const Inputs& inputs, std::vector<float>& outputs) {
    if (type_ == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT) return run<float>(inputs.values(), inputs, outputs);
    if (type_ == ONNX_TENSOR_ELEMENT_DATA_TYPE_INT32)
      return run<std::int32_t>(inputs.padded_indices(), inputs, outputs);
    run<std::int64_t>(inputs.padded_indices(), inputs, outputs);
  }

 private:
  /// Exporters fix the batch size unless told not to; such a graph is run on that many rows at a time.
  template <class T>
  void run(const auto& numbers, const Inputs& inputs, std::vector<float>& outputs) {
    std::vector<std::int64_t> shape = shape_;
    if (shape.at(0) <= 0) shape[0] = inputs.rows();
    if (shape.at(1) < 0) shape[1] = inputs.width();
    const std::int64_t runs = (inputs.rows() + shape[0] - 1) / shape[0];
    const std::size_t run_size = shape[0] * inputs.width();
    std::vector<T> tensor(numbers.begin(), numbers.end());
    tensor.resize(runs * run_size);

    const Ort::MemoryInfo memory = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
    const char* input_name = input_name_.c_str();
    const char* output_name = output_name_.c_str();
    outputs.clear();
    for (std::size_t first = 0; first < tensor.size(); first += run_size) {
      const Ort::Value input =
          Ort::Value::CreateTensor<T>(memory, &tensor[first], run_size, shape.data(), shape.size());
      const auto results = session_.Run(Ort::RunOptions{nullptr}, &input_name, &input, 1, &output_name, 1);
      const auto* values = results[0].GetTensorData<float>();
      outputs.insert(outputs.end(), values,
                     values + results[0].GetTensorTypeAndShapeInfo().GetElementCount());
    }
    outputs.resize(outputs.size() / (runs * shape[0]) * inputs.rows());
  }

  Ort::Session session_;
  std::string input_name_;
  std::string output_name_;
  ONNXTensorElementDataType type_;
  /// Negative where the graph takes any size.
  std::vector<std::int64_t> shape_;
};

}  // namespace

Evaluator onnx_evaluator(const std::string& bytes) {
  try {
    return [graph = std::make_shared<Graph>(bytes)](const Inputs& inputs, std::vector<float>& outputs) {
      graph->evaluate(inputs, outputs);
    };
  } catch (const Ort::Exception& error) {
    throw Error(std::string("ONNX Runtime cannot load the graph: ") + error.what());
  }
}

}  // namespace afterstate
