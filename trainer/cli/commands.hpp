// The program's commands, each in the file of its name, and what the command line gives them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace afterstate {

/// Which model, and the user's changes to the way it plays.
struct PlayerArguments {
  std::string model;
  std::string encoder;
  std::optional<std::int64_t> max_lines;
  std::optional<std::int64_t> max_pieces;
  std::optional<int> height;
  std::optional<std::string> scoring;
  std::optional<int> previews;
  std::optional<int> width;
};

struct TrainArguments {
  std::string recipe;
  std::string out;
  std::optional<std::string> seed;
  std::optional<std::string> steps;
  std::vector<std::string> settings;
  std::string from;
  bool resume = false;
  int threads = 0;
  bool json = false;
};
/// Returns false if it was interrupted.
bool train(TrainArguments arguments);

struct EvalArguments {
  PlayerArguments player;
  std::optional<int> games;
  std::int64_t seed = 1;
  int threads = 0;
  bool json = false;
};
void eval(const EvalArguments& arguments);

struct MatchArguments {
  std::array<std::string, 2> players;
  int games = 100;
  std::int64_t seed = 1;
  std::int64_t max_pieces = 2000;
  /// One value for both sides, or one each.
  std::vector<int> widths;
  std::vector<double> milliseconds;
  double timeout = 10;
  std::vector<double> sprt;
  int threads = 0;
  bool json = false;
};
void match(const MatchArguments& arguments);

struct TbpArguments {
  PlayerArguments player;
  double milliseconds = 0;
};
void tbp(const TbpArguments& arguments);

struct ConvertArguments {
  std::string in;
  std::string out;
  bool json = false;
};
void convert(const ConvertArguments& arguments);

struct InspectArguments {
  PlayerArguments player;
  bool q = false;
  std::int64_t seed = 1;
  int moves = 0;
  bool json = false;
};
void inspect(const InspectArguments& arguments);

struct VerifyArguments {
  std::string replay;
  bool json = false;
};
void verify(const VerifyArguments& arguments);

struct PerftArguments {
  std::string queue;
  std::string board;
  int threads = 0;
  bool json = false;
};
void perft(const PerftArguments& arguments);

struct WatchArguments {
  std::string path;
  std::string encoder;
  int port = 0;
  bool json = false;
};
void watch(const WatchArguments& arguments);

struct BenchArguments {
  std::string model = "versus";
  double seconds = 1;
  bool json = false;
};
void bench(const BenchArguments& arguments);

}  // namespace afterstate
