#include "trainer/cli/run_folder.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "trainer/cli/model_file.hpp"

namespace afterstate {
namespace {

constexpr const char* checkpoint_name = "checkpoint.cbor";
constexpr const char* log_name = "log.jsonl";
constexpr const char* json_name = "model.json";
constexpr const char* onnx_name = "model.onnx";
constexpr std::size_t max_checkpoint_bytes = std::size_t{16} << 30;

}  // namespace

RunFolder::RunFolder(Path path) : path_(std::move(path)) {
  std::error_code failure;
  std::filesystem::create_directories(path_, failure);
  if (failure) throw Error(fmt::format("cannot make the folder {}: {}", path_.string(), failure.message()));
  // The system lets go of this lock however the program ends.
  lock_ = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock_ >= 0 && flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(lock_);
    throw Error(fmt::format("another run is using {}; choose another --out", path_.string()));
  }
}

RunFolder::~RunFolder() {
  if (lock_ >= 0) close(lock_);
}

bool RunFolder::has_checkpoint(const Path& path) {
  return std::filesystem::is_regular_file(path / checkpoint_name);
}

bool RunFolder::has_run_files() const {
  return std::ranges::any_of(std::array{checkpoint_name, log_name, json_name, onnx_name},
                             [&](const char* name) { return std::filesystem::exists(path_ / name); });
}

Training RunFolder::resume() const {
  const Path path = path_ / checkpoint_name;
  const std::string bytes = read_file(path, max_checkpoint_bytes);
  return naming(path, [&] {
    return Training::resume({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  });
}

void RunFolder::save(const Training& training) const {
  // The checkpoint goes first, since the other files can be made again from it.
  const std::vector<std::uint8_t> checkpoint = training.checkpoint();
  try {
    write_file(path_ / checkpoint_name,
               {reinterpret_cast<const char*>(checkpoint.data()), checkpoint.size()});
    save_best(training);
  } catch (const Error& error) {
    if (!has_checkpoint(path_)) throw;
    throw Error(fmt::format("{}; the last checkpoint is whole, and --resume goes on from it", error.what()));
  }
}

void RunFolder::save_best(const Training& training) const {
  const Model best = training.best();
  save_model(path_ / json_name, best);
  save_model(path_ / onnx_name, best);

  std::string log;
  for (const Json& point : training.curve()) log += compact(point) + '\n';
  write_file(path_ / log_name, log);
}

}  // namespace afterstate
