#include "core/protocol/bot.hpp"

#include <utility>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/protocol/messages.hpp"

namespace afterstate {
namespace {

/// Enough for a front end whose rules forbid the first few.
constexpr std::size_t moves_suggested = 12;

}  // namespace

Json ProtocolBot::info(const Model& model, std::string_view version) {
  return {{"type", "info"},
          {"name", "Afterstate"},
          {"version", std::string(version) + " " + model.name},
          {"author", "The Afterstate contributors"},
          {"features", Json::array({"randomizer", "move_info"})}};
}

Json ProtocolBot::receive(const Json& message) {
  if (!message.is_object() || !message.contains("type") || !message["type"].is_string()) return nullptr;
  try {
    return dispatch(Fields(message));
  } catch (const Error&) {
    position_.reset();
    if (message["type"] == "suggest") return suggest(0);
    throw;
  }
}

Json ProtocolBot::dispatch(Fields message) {
  const std::string type = message.text("type");
  if (type == "rules") return {{"type", "ready"}};
  if (type == "suggest") {
    const bool told = message.has("incoming") && message.value("incoming").is_number();
    return suggest(told ? static_cast<int>(std::clamp(message.value("incoming").get<double>(), 0.0, 200.0))
                        : 0);
  }
  if (type == "start") {
    position_ = read_start(message);
    piece_owed_ = false;
  }
  if (type == "stop") position_.reset();
  if (type == "play" && position_) play(read_move(message.object("move")));
  if (type == "new_piece" && position_) add_piece(read_piece(message.value("piece")));
  return nullptr;
}

void ProtocolBot::play(Placement placement) {
  Position& position = *position_;
  std::vector<Piece>& queue = position.queue;
  if (queue.empty() || !position.board.fits(placement)) throw Error("the move that was played does not fit");
  const Piece current = queue.front();
  queue.erase(queue.begin());
  if (placement.piece != current) {
    std::optional<Piece> brought = std::exchange(position.hold, current);
    if (!brought && !queue.empty()) {
      brought = queue.front();
      queue.erase(queue.begin());
    }
    piece_owed_ = !brought;
    if (brought && brought != placement.piece) throw Error("the piece that was played was not available");
  }
  lock(position.board, position.streak, placement);
}

void ProtocolBot::add_piece(Piece piece) {
  Bag& bag = position_->bag;
  bag = (bag >> ordinal(piece) & 1) != 0 ? without(bag, piece) : unknown_bag;
  if (!std::exchange(piece_owed_, false)) position_->queue.push_back(piece);
}

Json ProtocolBot::suggest(int incoming) {
  Json reply{{"type", "suggestion"}, {"moves", Json::array()}};
  if (!position_ || position_->queue.empty()) return reply;
  position_->pending = incoming;
  const Search& search = thinker_.think(*position_);
  const std::vector<Choice> choices = search.choices();
  if (choices.empty()) return reply;

  for (const Choice& choice : std::span(choices).first(std::min(choices.size(), moves_suggested))) {
    reply["moves"].push_back(write_move(choice.placement));
  }
  reply["move_info"] = {{"nodes", search.nodes()},
                        {"nps", static_cast<double>(search.nodes()) / std::max(thinker_.seconds(), 1e-5)},
                        {"depth", choices[0].depth},
                        {"extra", "value " + compact(shortest(choices[0].value))}};
  return reply;
}

}  // namespace afterstate
