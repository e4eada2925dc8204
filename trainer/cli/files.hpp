// Whole files in and out. Every failure is an `Error` that names the file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace afterstate {

using Path = std::filesystem::path;

std::string read_file(const Path& path, std::size_t max_bytes);

/// Replaces the file in one step: whatever happens, it holds either all of the old contents or all of the
/// new.
void write_file(const Path& path, std::string_view contents);

/// A folder that comes with the program: "models" or "site".
Path shipped_folder(std::string_view name);

/// Runs `work`, and puts the file's name before any `Error` from it.
template <class Work>
auto naming(const Path& path, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(path.string() + ": " + error.what());
  }
}

}  // namespace afterstate
