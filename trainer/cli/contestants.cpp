#include "trainer/cli/contestants.hpp"

#include <ctime>
#include <thread>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/protocol/messages.hpp"
#include "trainer/cli/child_process.hpp"

namespace afterstate {
namespace {

double thread_cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

class ModelContestant final : public TimedContestant {
 public:
  ModelContestant(Thinker thinker, int previews) : thinker_(std::move(thinker)), previews_(previews) {}

  std::vector<Placement> suggest(const Game& game) override {
    const Placement best = thinker_.think(game.position(previews_)).choice(0).placement;
    seconds_ += thinker_.seconds();
    return {best};
  }

  double finish() override { return seconds_; }

 private:
  Thinker thinker_;
  int previews_;
  double seconds_ = 0;
};

ChildProcess::Deadline in_seconds(double seconds) {
  return ChildProcess::Deadline::clock::now() +
         std::chrono::microseconds(static_cast<std::int64_t>(seconds * 1e6));
}

/// The front end's side of the protocol. The protocol has no message for garbage, so a bot is started again
/// when rows rise, and told the pending rows in the extra field `incoming` of `suggest`.
class BotContestant final : public TimedContestant {
 public:
  BotContestant(const std::string& command, BotSettings settings) : process_(command), settings_(settings) {}

  void greet() {
    await("info");
    send({{"type", "rules"}, {"randomizer", "seven_bag"}});
    await("ready");
    greeted_ = true;
  }

  std::vector<Placement> suggest(const Game& game) override {
    if (!greeted_) greet();
    // News is held back until now, so that a bot that thinks in the background does so only on its own turn.
    for (const Json& message : std::exchange(news_, {})) send(message);
    if (!std::exchange(started_, true)) send(write_start(game));
    hold_was_empty_ = !game.position().hold;
    std::this_thread::sleep_until(in_seconds(settings_.think_ms / 1000));
    send({{"type", "suggest"}, {"incoming", game.position().pending}});

    const Json reply = await("suggestion");
    std::vector<Placement> moves;
    std::string complaint;
    for (const Fields& move : Fields(reply).objects("moves", 10000)) {
      try {
        moves.push_back(read_move(move));
      } catch (const Error& error) {
        complaint = error.what();
      }
    }
    if (moves.empty() && !complaint.empty()) throw Error("suggested an illegal move: " + complaint);
    return moves;
  }

  void played(const Game& game, Placement placement, const Outcome& outcome) override {
    if (outcome.risen > 0) {
      send({{"type", "stop"}});
      started_ = false;
      return;
    }
    news_.push_back({{"type", "play"}, {"move", write_move(placement)}});
    const Position position = game.position();
    for (const Piece piece : std::span(position.queue).last(hold_was_empty_ && position.hold ? 2 : 1)) {
      news_.push_back({{"type", "new_piece"}, {"piece", write_piece(piece)}});
    }
  }

  double finish() override {
    try {
      process_.write_line(compact({{"type", "quit"}}), in_seconds(0.1));
    } catch (const Error&) {
      return process_.stop({});
    }
    return process_.stop(in_seconds(std::min(settings_.timeout_seconds, 1.0)));
  }

 private:
  void send(const Json& message) {
    process_.write_line(compact(message), in_seconds(settings_.timeout_seconds));
  }

  /// Passes over messages of other types, as the protocol asks.
  Json await(std::string_view type) {
    for (const auto deadline = in_seconds(settings_.timeout_seconds);;) {
      const std::string line = process_.read_line(deadline);
      if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
      Json message = Json::accept(line) ? parse_json(line) : Json();
      if (!message.is_object()) throw Error("wrote something that is not a message: " + line.substr(0, 60));
      if (message["type"] == type) return message;
      if (message["type"] == "error")
        throw Error("reported an error: " + compact(message["reason"]).substr(0, 60));
    }
  }

  ChildProcess process_;
  BotSettings settings_;
  bool greeted_ = false;
  bool started_ = false;
  bool hold_was_empty_ = true;
  std::vector<Json> news_;
};

}  // namespace

Thinker thinker_for(const Player& player, double milliseconds) {
  const Budget budget{{.width = player.options.width, .batch_rows = batch_rows_for(player.file)},
                      milliseconds / 1000};
  return naming(player.file.path,
                [&] { return Thinker(player.file.model, player.evaluator, budget, thread_cpu_seconds); });
}

Entrant model_entrant(const Player& player, double milliseconds) {
  return [thinker = thinker_for(player, milliseconds), previews = player.options.previews] {
    return std::make_unique<ModelContestant>(thinker, previews);
  };
}

Entrant bot_entrant(const std::string& command, BotSettings settings) {
  return [command, settings] { return std::make_unique<BotContestant>(command, settings); };
}

}  // namespace afterstate
