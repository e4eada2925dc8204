#include "trainer/cli/files.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace afterstate {
namespace {

struct Close {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Close>;

std::string failure(std::string_view verb, const Path& path) {
  return fmt::format("cannot {} {}: {}", verb, path.string(), std::generic_category().message(errno));
}

Path program_path() {
#ifdef __APPLE__
  std::array<char, 4096> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.data());
#else
  return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

}  // namespace

std::string read_file(const Path& path, std::size_t max_bytes) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) throw Error(failure("read", path));
  // A pipe has no size until it has been read.
  const std::size_t known_size =
      std::filesystem::is_regular_file(path) ? std::filesystem::file_size(path) : 0;
  std::string contents;
  std::array<char, 1 << 16> block{};
  while (std::max(known_size, contents.size()) <= max_bytes) {
    contents.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) throw Error(failure("read", path));
    if (std::feof(file.get()) != 0) return contents;
  }
  throw Error(fmt::format("{} is over the limit of {} MB", path.string(), max_bytes >> 20));
}

void write_file(const Path& path, std::string_view contents) {
  const Path draft = path.string() + ".part";
  const File file(std::fopen(draft.c_str(), "wb"));
  const bool whole = file &&
                     std::fwrite(contents.data(), 1, contents.size(), file.get()) == contents.size() &&
                     std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0;
  if (whole && std::rename(draft.c_str(), path.c_str()) == 0) return;
  const std::string message = failure("write", path);
  if (file) unlink(draft.c_str());
  throw Error(message);
}

Path shipped_folder(std::string_view name) {
  return program_path().parent_path().parent_path() / "share" / "afterstate" / name;
}

}  // namespace afterstate
