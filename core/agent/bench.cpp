#include "core/agent/bench.hpp"

#include <memory>

#include "core/agent/episode.hpp"
#include "core/agent/search.hpp"
#include "core/error.hpp"
#include "core/game/game.hpp"
#include "core/model/inference.hpp"

namespace afterstate {
namespace {

/// Plays a fixed stretch of the model's game, and returns the afterstates or states that were valued.
using Stretch = std::function<std::int64_t(const Evaluator& evaluator)>;

Evaluator evaluator_of(const Model& model) {
  if (!model.network) throw Error("bench needs a model whose network Afterstate wrote");
  return make_evaluator(*model.network);
}

/// Under garbage, so that boards are as ragged as real ones.
Stretch searching(const Model& model, int batch_rows) {
  const auto search = std::make_shared<Search>(*model.encoder, model.output);
  return [search, play = model.play, batch_rows](const Evaluator& evaluator) {
    constexpr int pieces = 100;
    std::int64_t nodes = 0;
    Game game(1);
    for (int piece = 0; piece < pieces; ++piece) {
      if (game.lost()) game = Game(piece);
      if (piece % 8 == 7) game.receive(2);
      search->start(game.position(play.previews), {.width = play.width, .batch_rows = batch_rows});
      search->finish(evaluator);
      nodes += search->nodes();
      game.play(search->choice(0).placement);
    }
    return nodes;
  };
}

Stretch playing(const Model& model) {
  return [model = std::make_shared<const Model>(model)](const Evaluator& evaluator) {
    PlayOptions options = model->play;
    options.max_pieces = 1000;
    Tally sum;
    for (Seed seed = 1; sum.totals.pieces < options.max_pieces && seed < 1000; ++seed) {
      const Tally tally = play_out(*start_episode({*model, options, seed}), evaluator);
      sum.totals.pieces += tally.totals.pieces;
      sum.nodes += tally.nodes;
    }
    return sum.nodes;
  };
}

bool searches(const Model& model) { return model.encoder->game == "modern"; }

Stretch stretch_of(const Model& model, int batch_rows) {
  return searches(model) ? searching(model, batch_rows) : playing(model);
}

}  // namespace

std::vector<Inputs> bench_questions(const Model& model, int batch_rows) {
  constexpr std::int64_t wanted_numbers = 2'000'000;
  const Evaluator evaluator = evaluator_of(model);
  const Stretch stretch = stretch_of(model, batch_rows);
  const std::int64_t one_in = stretch(evaluator) * model.encoder->inputs / wanted_numbers + 1;
  std::vector<Inputs> questions;
  std::int64_t asked = 0;
  stretch([&](const Inputs& inputs, std::vector<float>& outputs) {
    if (asked++ % one_in == 0) questions.push_back(inputs);
    evaluator(inputs, outputs);
  });
  return questions;
}

std::vector<BenchJob> bench_jobs(const Model& model) {
  const int batch_rows = SearchLimits{}.batch_rows;
  const Evaluator evaluator = evaluator_of(model);
  const auto count_sequences = [] {
    return static_cast<std::int64_t>(perft(Board{}, parse_pieces("IOLJSZ")));
  };
  const auto infer = [evaluator, questions = bench_questions(model, batch_rows)] {
    std::int64_t rows = 0;
    std::vector<float> outputs;
    for (const Inputs& inputs : questions) {
      evaluator(inputs, outputs);
      rows += inputs.rows();
    }
    return rows;
  };
  const auto play = [evaluator, stretch = stretch_of(model, batch_rows)] { return stretch(evaluator); };
  return {{"perft", "leaves", count_sequences},
          {"inference", "afterstates", infer},
          {searches(model) ? "search" : "play", "nodes", play}};
}

std::uint64_t rules_signature() {
  std::uint64_t signature = perft(Board{}, parse_pieces("TISZ"));
  const auto add = [&](std::uint64_t value) { signature = derive(signature, value); };
  Placements placements;
  for (Seed seed = 1; seed <= 200; ++seed) {
    Random random{seed};
    for (Game game(seed, seed % 2 == 0 ? Scoring::plain : Scoring::guideline); !game.lost();) {
      if (random.below(4) == 0) game.hold();
      if (random.below(12) == 0) game.receive(1 + random.below(4));
      find_placements(game.board(), game.current(), placements);
      if (placements.size() == 0) break;
      // Low placements, more or less, so that lines do clear.
      const auto rank = [&](Placement at) {
        return 2 * at.y + shape(at).top + shape(at).bottom + random.below(3);
      };
      std::pair<int, Placement> lowest{board_height * 4, {}};
      for (const Placement placement : placements) {
        lowest = std::min(lowest, {rank(placement), placement});
        add(placement.x +
            16 * (placement.y + 32 * (ordinal(placement.rotation) + 4 * ordinal(placement.spin))));
      }
      add(game.play(lowest.second).sent);
      add(game.totals().score);
      add(game.board().hash());
    }
  }
  return signature;
}

}  // namespace afterstate
