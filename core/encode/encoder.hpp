// An encoder turns positions of one game into a network's input. Its name is part of the model format: once a
// model has been saved with it, what it writes may never change. docs/encoders.md describes each one.
#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "core/encode/afterstate.hpp"
#include "core/model/inputs.hpp"
#include "core/model/output.hpp"
#include "core/model/play_options.hpp"

namespace afterstate {

class MiniGame;
class KeysGame;

/// Adds a row for each afterstate.
using EncodeAfterstates = void (*)(Parent parent, std::span<const Afterstate> children, Inputs& inputs);

/// Writes every number of one dense row.
template <class Game>
using EncodeState = void (*)(const Game& game, std::span<float> row);

/// A run of a sparse encoder's indices. Tables follow one another from index 1.
struct Table {
  int size;
  /// The most indices that one row takes from it.
  int picks;
};

struct Encoder {
  std::string_view name;
  std::string_view game;
  /// The numbers in a dense row, or the most indices in a sparse one.
  int inputs;
  int outputs;
  Meaning meaning;
  /// How its models play unless they say otherwise.
  PlayOptions play;
  std::variant<EncodeAfterstates, EncodeState<MiniGame>, EncodeState<KeysGame>> encode;
  /// Only a sparse encoder has them.
  std::span<const Table> tables;
  /// A name for each input, where they are few enough to show.
  std::span<const std::string_view> features;
};

constexpr bool is_sparse(const Encoder& encoder) { return !encoder.tables.empty(); }

/// The first index of table number `table`.
constexpr int first_index(std::span<const Table> tables, std::size_t table) {
  int index = 1;
  for (const Table& earlier : tables.first(table)) index += earlier.size;
  return index;
}

constexpr int total_picks(std::span<const Table> tables) {
  int picks = 0;
  for (const Table& table : tables) picks += table.picks;
  return picks;
}

/// The rows of an embedding for this encoder.
constexpr int index_count(const Encoder& encoder) {
  return first_index(encoder.tables, encoder.tables.size());
}

std::span<const Encoder* const> encoders();

/// Throws an `Error` that suggests the nearest name.
const Encoder& find_encoder(std::string_view name);

}  // namespace afterstate
