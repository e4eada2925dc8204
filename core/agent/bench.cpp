#include "core/agent/bench.hpp"

#include <memory>

#include "core/agent/search.hpp"
#include "core/error.hpp"
#include "core/game/game.hpp"
#include "core/model/inference.hpp"

namespace afterstate {
namespace {

/// Work taken from the model's own play under garbage, so that boards are as ragged as real ones.
struct Workload {
  std::vector<Position> positions;
  std::vector<Inputs> questions;
};

Workload play_for_work(Search& search, const Evaluator& evaluator) {
  constexpr std::size_t position_count = 100;
  Workload work;
  const Evaluator recording = [&](const Inputs& inputs, std::vector<float>& outputs) {
    work.questions.push_back(inputs);
    evaluator(inputs, outputs);
  };
  for (Seed seed = 1; work.positions.size() < position_count; ++seed) {
    for (Game game(seed); !game.lost() && work.positions.size() < position_count;) {
      if (work.positions.size() % 8 == 7) game.receive(2);
      work.positions.push_back(game.position());
      search.start(game.position(), {.width = 4});
      search.finish(recording);
      game.play(search.choice(0).placement);
    }
  }
  return work;
}

}  // namespace

std::vector<BenchJob> bench_jobs(const Model& model) {
  if (!model.network) throw Error("bench needs a model whose network Afterstate wrote");
  const Evaluator evaluator = make_evaluator(*model.network);
  const auto search = std::make_shared<Search>(*model.encoder, model.output);
  const auto work = std::make_shared<const Workload>(play_for_work(*search, evaluator));

  const auto count_sequences = [] {
    return static_cast<std::int64_t>(perft(Board{}, parse_pieces("IOLJSZ")));
  };
  const auto infer = [=] {
    std::int64_t rows = 0;
    std::vector<float> outputs;
    for (const Inputs& inputs : work->questions) {
      evaluator(inputs, outputs);
      rows += inputs.rows();
    }
    return rows;
  };
  const auto search_all = [=] {
    std::int64_t nodes = 0;
    for (const Position& position : work->positions) {
      search->start(position, {.width = 64});
      search->finish(evaluator);
      nodes += search->nodes();
    }
    return nodes;
  };
  return {{"perft", "leaves", count_sequences},
          {"inference", "afterstates", infer},
          {"search", "nodes", search_all}};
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
