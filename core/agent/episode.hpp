// One game of any kind, played by a model. Every agent answers the same question: in this position, what are
// the actions, and what is each worth? `eval`, training and the page know nothing else about it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/model/model.hpp"

namespace afterstate {

/// How a game has gone so far. What a game does not count stays zero.
struct Tally {
  Totals totals;
  /// Network inputs valued.
  std::int64_t nodes = 0;
  std::int64_t illegal_moves = 0;
  bool died = false;
  bool won = false;
  /// Named histograms, such as how often each key was pressed.
  std::map<std::string, std::map<std::string, std::int64_t>> distributions;

  bool operator==(const Tally&) const = default;
};

/// Until it is `over`: `answer` each `question` until there is none, which ranks the actions; then `play`
/// one.
class Episode {
 public:
  virtual ~Episode() = default;

  /// A copy that plays on independently. It may ask this turn's questions again.
  [[nodiscard]] virtual std::unique_ptr<Episode> clone() const = 0;

  [[nodiscard]] virtual bool over() const = 0;

  /// The inputs to run through the network next, or null once this position's actions are ranked.
  virtual const Inputs* question() = 0;
  /// The network's outputs for each row of the question.
  virtual void answer(std::span<const float> outputs) = 0;

  /// Takes the action at this place in the ranking; 0 is the agent's own choice.
  virtual void play(std::size_t rank) = 0;

  [[nodiscard]] virtual Tally tally() const = 0;

  /// All that is needed to draw the game. Once the actions are ranked it lists them, best first, as
  /// `choices`, each with its `value`.
  [[nodiscard]] virtual Json view() const = 0;

  /// What the network was given for the action of this rank, to show why it was chosen.
  [[nodiscard]] virtual Inputs inputs_for(std::size_t rank) const = 0;
};

struct EpisodeSetup {
  const Model& model;
  PlayOptions options;
  Seed seed = 0;
  /// How many rows a question should aim for, where there is a choice.
  int batch_rows = 128;
};

/// A game that models can play.
struct GameKind {
  std::string_view name;
  std::unique_ptr<Episode> (*start)(const EpisodeSetup& setup);
  /// The keys that `summarise` gives for this game alone.
  std::span<const std::string_view> figures;
  /// How many games an evaluation plays unless told otherwise.
  int usual_games;
};

const GameKind& game_of(const Model& model);

inline std::unique_ptr<Episode> start_episode(const EpisodeSetup& setup) {
  return game_of(setup.model).start(setup);
}

/// Answers questions until the position's actions are ranked. `outputs` is scratch space.
void think(Episode& episode, const Evaluator& evaluator, std::vector<float>& outputs);

/// Plays the agent's choices to the end.
Tally play_out(Episode& episode, const Evaluator& evaluator);

/// Whether a game has lasted as long as the options allow.
constexpr bool at_limit(const Totals& totals, const PlayOptions& options) {
  return (options.max_lines > 0 && totals.lines >= options.max_lines) ||
         (options.max_pieces > 0 && totals.pieces >= options.max_pieces);
}

}  // namespace afterstate
