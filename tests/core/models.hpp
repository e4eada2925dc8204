// The shipped models, for tests that need an agent that can play.
#pragma once

#include <fstream>
#include <map>
#include <sstream>
#include <string>

#include "core/model/model.hpp"

namespace afterstate {

/// `path` is relative to the top of the repository.
inline std::string contents_of(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(AFTERSTATE_SOURCE_DIR "/" + path, std::ios::binary).rdbuf();
  return text.str();
}

inline const Model& shipped(std::string_view model_name) {
  const std::string name(model_name);
  static std::map<std::string, Model> models;
  if (!models.contains(name)) models[name] = parse_model(contents_of("models/" + name + ".json"));
  return models[name];
}

}  // namespace afterstate
