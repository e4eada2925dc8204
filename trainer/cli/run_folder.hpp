// The folder of one training run: model.json and model.onnx (the best so far), log.jsonl and checkpoint.cbor.
#pragma once

#include "trainer/cli/files.hpp"
#include "trainer/learn/training.hpp"

namespace afterstate {

class RunFolder {
 public:
  /// Makes the folder if need be, and keeps other runs out of it for as long as this lives.
  explicit RunFolder(Path path);
  ~RunFolder();
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;

  static bool has_checkpoint(const Path& path);
  /// Whether saving would replace any file.
  [[nodiscard]] bool has_run_files() const;

  [[nodiscard]] Training resume() const;
  void save(const Training& training) const;
  /// Saves the models and the log, and leaves the checkpoint as it is.
  void save_best(const Training& training) const;

 private:
  Path path_;
  int lock_ = -1;
};

}  // namespace afterstate
