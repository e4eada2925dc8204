#include "trainer/cli/model_file.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/agent/search.hpp"
#include "core/model/inference.hpp"
#include "trainer/cli/onnx_graph.hpp"
#include "trainer/cli/onnx_runtime.hpp"

namespace afterstate {
namespace {

std::string extension_of(const Path& path) {
  std::string extension = path.extension().string();
  for (char& character : extension)
    character = static_cast<char>(std::tolower(static_cast<unsigned char>(character)));
  return extension;
}

Path find_model(const std::string& name) {
  Path path = name;
  Path shipped = shipped_folder("models") / (name + ".json");
  const bool bare = !path.has_parent_path() && !path.has_extension();
  if (std::filesystem::is_directory(path)) {
    const Path best = path / "model.json";
    return !std::filesystem::exists(best) && bare && std::filesystem::exists(shipped) ? shipped : best;
  }
  if (!bare || std::filesystem::exists(path)) return path;
  if (std::filesystem::exists(shipped)) return shipped;

  std::vector<std::string> names;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(shipped.parent_path(), no_folder)) {
    if (entry.path().extension() == ".json") names.push_back(entry.path().stem().string());
  }
  std::ranges::sort(names);
  const std::vector<std::string_view> views(names.begin(), names.end());
  throw Error(fmt::format("there is no file or shipped model named {}; {}", name, suggestion(name, views)));
}

}  // namespace

ModelFile open_model(const std::string& name, std::string_view encoder_name) {
  ModelFile file{.path = find_model(name)};
  std::string bytes = read_file(file.path, max_model_bytes);
  const bool is_onnx = extension_of(file.path) == ".onnx";
  file.model =
      naming(file.path, [&] { return is_onnx ? from_onnx(bytes, encoder_name) : parse_model(bytes); });
  if (is_onnx) file.onnx = std::move(bytes);
  if (!encoder_name.empty() && file.model.encoder->name != encoder_name) {
    throw Error(fmt::format("{} is for the encoder {}; leave out --encoder", name, file.model.encoder->name));
  }
  if (file.model.name.empty()) file.model.name = file.path.stem().string();
  return file;
}

Evaluator evaluator_for(const ModelFile& file) {
  if (!file.onnx) return make_evaluator(file.model.network.value_or(Network{}));
  return naming(file.path, [&] { return onnx_evaluator(*file.onnx); });
}

int batch_rows_for(const ModelFile& file) { return file.onnx ? 1024 : SearchLimits{}.batch_rows; }

void save_model(const Path& path, const Model& model) {
  const std::string extension = extension_of(path);
  if (extension != ".json" && extension != ".onnx") {
    throw Error(fmt::format("cannot tell which format {} should have; end its name in .json or .onnx",
                            path.string()));
  }
  write_file(path, extension == ".onnx" ? to_onnx(model) : pretty(to_json(model)));
}

}  // namespace afterstate
