#include "core/agent/views.hpp"

#include <numeric>
#include <string>

#include <nlohmann/json.hpp>

namespace afterstate {
namespace {

template <class Pieces>
std::string letters(const Pieces& pieces) {
  std::string text;
  for (const Piece piece : pieces) text += letter(piece);
  return text;
}

std::string bag_letters(Bag bag) {
  std::string text;
  for (int piece = 0; piece < piece_count; ++piece) {
    if ((bag >> piece & 1) != 0) text += piece_letters[piece];
  }
  return text;
}

/// Later placements are made on boards that earlier clears have lowered, so their rows are traced back.
Json plan_view(Board board, const std::vector<Placement>& plan) {
  std::vector<int> present_row(board_height + 4 * plan.size());
  std::iota(present_row.begin(), present_row.end(), 0);
  Json steps = Json::array();
  for (const Placement placement : plan) {
    Json step = to_json(placement);
    for (Json& cell : step["cells"]) cell[1] = present_row[cell[1].get<std::size_t>()];
    steps.push_back(std::move(step));
    for (Column cleared = board.lock(placement); cleared != 0; cleared ^= std::bit_floor(cleared)) {
      present_row.erase(present_row.begin() + height(cleared) - 1);
      present_row.push_back(present_row.back() + 1);
    }
  }
  steps.erase(0);
  return steps;
}

}  // namespace

Json to_json(Placement placement) {
  Json view{{"piece", std::string(1, letter(placement.piece))},
            {"rotation", rotation_names[ordinal(placement.rotation)]},
            {"x", placement.x},
            {"y", placement.y},
            {"spin", spin_names[ordinal(placement.spin)]}};
  for (const Cell cell : cells(placement)) view["cells"].push_back({cell.x, cell.y});
  return view;
}

Placement read_placement(Fields fields) {
  const std::vector<Piece> piece = parse_pieces(fields.text("piece"));
  if (piece.size() != 1) fields.refuse("piece", "must be one letter");
  return placed(piece[0], fields.choice<Rotation>("rotation", rotation_names),
                fields.small_integer("x", {0, board_width - 1}),
                fields.small_integer("y", {0, board_height - 1}),
                fields.choice<Spin>("spin", spin_names, Spin::none));
}

Json to_json(const Position& position) {
  return {{"board", to_string(position.board)},
          {"queue", letters(position.queue)},
          {"hold", position.hold ? std::string(1, letter(*position.hold)) : ""},
          {"hold_used", position.hold_used},
          {"bag", bag_letters(position.bag)},
          {"combo", position.streak.combo},
          {"quad_run", position.streak.quads},
          {"back_to_back", position.streak.back_to_back},
          {"pending", position.pending}};
}

Position read_position(Fields fields) {
  Position position{.board = parse_board(fields.text("board", "")),
                    .queue = parse_pieces(fields.text("queue")),
                    .hold_used = fields.flag("hold_used", false),
                    .streak = {.combo = static_cast<std::uint8_t>(fields.small_integer("combo", {0, 255}, 0)),
                               .quads = fields.flag("quad_run", false),
                               .back_to_back = fields.flag("back_to_back", false)},
                    .pending = fields.small_integer("pending", {0, 1000000}, 0)};
  const std::vector<Piece> hold = parse_pieces(fields.text("hold", ""));
  if (hold.size() > 1) fields.refuse("hold", "must be one letter or none");
  if (!hold.empty()) position.hold = hold[0];
  for (const Piece piece : parse_pieces(fields.text("bag", ""))) position.bag |= 1U << ordinal(piece);
  fields.finish();
  return position;
}

Json to_json(const Totals& totals) {
  return {{"pieces", totals.pieces},
          {"lines", totals.lines},
          {"score", totals.score},
          {"attack", totals.attack},
          {"quads", totals.quads}};
}

Json to_json(const Game& game) {
  return {{"rows", game.paint().rows(drawn_height)},
          {"position", to_json(game.position())},
          {"totals", to_json(game.totals())},
          {"level", level(game.totals().lines)},
          {"lost", game.lost()}};
}

Json choices_view(const Search& search, const Position& position) {
  Json views = Json::array();
  for (const Choice& choice : search.choices()) {
    const Clear clear = search.afterstate(choice.placement).clear;
    views.push_back({{"placement", to_json(choice.placement)},
                     {"hold", choice.placement.piece != position.queue.front()},
                     {"value", shortest(choice.value)},
                     {"fatal", choice.fatal},
                     {"lines", clear.lines},
                     {"clear", name(clear)},
                     {"plan", plan_view(position.board, search.plan(choice))}});
  }
  return views;
}

}  // namespace afterstate
