// Beam search over the hold and the previews of the modern game.
//
// A line of play is worth its discounted rewards plus the discounted value of its last afterstate. Each ply
// tries every placement from every line that was kept, and keeps the best `width` distinct results.
//
// The search runs no network itself. It hands out inputs and takes values back, so that they can come from
// the engine or, at their own pace, from ONNX Runtime:
//
//   search.start(position, {.width = 64});
//   while (const Inputs* inputs = search.question()) search.answer(values_of(*inputs));
//   search.choices();
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/encode/encoder.hpp"
#include "core/game/movegen.hpp"
#include "core/game/position.hpp"

namespace afterstate {

/// The most pieces that a search looks ahead, however long the queue.
inline constexpr int max_plies = 24;

struct SearchLimits {
  int width = 1;
  int plies = max_plies;
  /// A question is handed out once it has this many rows. Few suit the engine's cache; many suit ONNX
  /// Runtime.
  int batch_rows = 128;
};

/// One placement of the current or the held piece.
struct Choice {
  Placement placement{};
  /// The Q-value: the worth of the best line that starts here. A choice whose lines left the beam early is
  /// put as far below the best choice as it was when they did.
  float value = 0;
  /// The length of that line.
  int depth = 0;
  /// It loses the game, now or on every line that was tried.
  bool fatal = false;
  /// Its place in the order of generation.
  int number = 0;
};

class Search {
 public:
  /// Throws an `Error` if the encoder is for another game.
  Search(const Encoder& encoder, const Output& output);

  void start(const Position& position, SearchLimits limits);

  /// The inputs whose values are needed next, or null when the search is over.
  const Inputs* question();
  /// One value for each row of the question. Throws an `Error` unless they are all finite.
  void answer(std::span<const float> values);

  /// Asks and answers to the end.
  void finish(const Evaluator& evaluator);

  /// Once the search is over: every first placement, best first. Empty only if the piece cannot spawn.
  [[nodiscard]] std::vector<Choice> choices() const;
  /// One of them, without sorting the rest. Throws an `Error` if there are too few.
  [[nodiscard]] Choice choice(std::size_t rank) const;
  /// The line of play behind a choice, starting with its placement.
  [[nodiscard]] std::vector<Placement> plan(const Choice& choice) const;
  /// What a first placement leads to, as the encoder sees it.
  [[nodiscard]] Afterstate afterstate(Placement placement) const;

  /// The afterstates valued since `start`.
  [[nodiscard]] std::int64_t nodes() const { return nodes_; }

 private:
  /// The last placement of a line of play, with what the line is worth. Lines are played out only if kept.
  struct Line {
    float worth;
    /// Its place in the beam of the ply before, and the first placement's place among the roots.
    std::uint32_t parent;
    std::uint16_t root;
    Placement placement;
  };

  /// The end of a line that was kept.
  struct Node {
    Afterstate state;
    Line line{};
    /// The discounted rewards on the way here.
    float gained = 0;
    /// Of `state.pending`, the rows that have risen. Their holes are unknown, so they stay off the board.
    int lift = 0;
    bool hold_empty = false;
  };

  /// A first placement and its best line at the last ply that reached it.
  struct Root {
    Choice choice;
    Line best{};
    float deficit = 0;
  };

  /// The parent, with the pieces as they will be once this one is played.
  [[nodiscard]] Afterstate about_to_play(const Node& parent, Piece piece, int ply) const;
  [[nodiscard]] bool is_fatal(const Node& parent, const Afterstate& child) const;
  /// The discounted rewards on the way to a child in this ply.
  [[nodiscard]] float gained(const Node& parent, const Afterstate& child) const;
  [[nodiscard]] Node grow(const Line& line) const;
  void expand(std::uint32_t parent_index, Piece piece);
  void expand(std::uint32_t parent_index);
  void keep_best_candidates(std::size_t count);
  void fill_beam();
  void end_ply();
  void settle_values();

  const Encoder* encoder_;
  Output output_;
  SearchLimits limits_;

  /// The piece that each ply can play instead of its spare, and the bag after it.
  std::vector<std::optional<Piece>> pieces_;
  std::vector<Bag> bags_;
  bool spare_barred_ = false;

  int ply_ = 0;
  bool over_ = true;
  /// The discount to the power of the ply.
  float weight_ = 1;
  /// The beam before each ply.
  std::vector<std::vector<Node>> beams_;
  std::uint32_t next_parent_ = 0;

  Placements placements_;
  std::vector<Afterstate> children_;
  Inputs inputs_;
  /// The lines in the current question, worth only their rewards so far.
  std::vector<Line> asked_;
  std::size_t asked_count_ = 0;
  std::vector<float> values_;
  /// This ply's lines that may yet be kept: those worth more than `bar_`.
  std::vector<Line> candidates_;
  float bar_ = 0;
  std::vector<std::uint64_t> seen_;

  std::vector<Root> roots_;
  /// The most that a line is worth in this ply so far, and in the last whole ply.
  float ply_best_ = 0;
  float best_worth_ = 0;
  std::int64_t nodes_ = 0;
};

}  // namespace afterstate
