#include "core/protocol/messages.hpp"

#include <string>

#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace afterstate {
namespace {

constexpr std::size_t protocol_height = 40;

const Json& list_in(Fields& fields, std::string_view key) {
  if (!fields.value(key).is_array()) fields.refuse(key, "must be a list");
  return fields.value(key);
}

Bag read_bag(Fields randomizer) {
  const std::string type = randomizer.text("type", "unknown");
  Bag bag = unknown_bag;
  if (type == "seven_bag") {
    for (const Json& piece : list_in(randomizer, "bag_state")) bag |= 1U << ordinal(read_piece(piece));
  } else if (type == "general_bag") {
    Fields filled = randomizer.object("filled_bag");
    Fields current = randomizer.object("current_bag");
    for (int piece = 0; piece < piece_count; ++piece) {
      const std::string_view name = piece_letters.substr(piece, 1);
      const std::int64_t left = current.integer(name, {0, max_seed}, 0);
      if (filled.integer(name, {0, max_seed}, 0) != 1 || left > 1) return unknown_bag;
      bag |= left << piece;
    }
  }
  return bag;
}

}  // namespace

Json write_piece(Piece piece) { return std::string(1, letter(piece)); }

Piece read_piece(const Json& piece) {
  const std::vector<Piece> pieces =
      parse_pieces(piece.is_string() ? piece.get<std::string>().substr(0, 2) : "");
  if (pieces.size() != 1) throw Error("a piece must be one letter");
  return pieces[0];
}

Json write_move(Placement placement) {
  return {{"location",
           {{"type", write_piece(placement.piece)},
            {"orientation", rotation_names[ordinal(placement.rotation)]},
            {"x", placement.x},
            {"y", placement.y}}},
          {"spin", spin_names[ordinal(placement.spin)]}};
}

Placement read_move(Fields move) {
  Fields location = move.object("location");
  return placed(read_piece(location.value("type")), location.choice<Rotation>("orientation", rotation_names),
                location.small_integer("x", {0, board_width - 1}),
                location.small_integer("y", {0, board_height - 1}),
                move.choice<Spin>("spin", spin_names, Spin::none));
}

Json write_start(const Game& game) {
  const Position position = game.position();
  Json message{{"type", "start"},
               {"hold", position.hold ? write_piece(*position.hold) : Json()},
               {"combo", position.streak.combo},
               {"back_to_back", position.streak.back_to_back},
               {"randomizer", {{"type", "seven_bag"}}}};
  for (const Piece piece : position.queue) message["queue"].push_back(write_piece(piece));
  for (const Piece piece : parse_pieces(piece_letters)) {
    if ((position.bag >> ordinal(piece) & 1) != 0)
      message["randomizer"]["bag_state"].push_back(write_piece(piece));
  }
  std::vector<std::string> rows = game.paint().rows(board_height);
  rows.resize(protocol_height, std::string(board_width, '.'));
  for (const std::string& row : rows) {
    Json& cells = message["board"].emplace_back();
    for (const char cell : row) cells.push_back(cell == '.' ? Json() : Json(std::string(1, cell)));
  }
  return message;
}

Position read_start(Fields message) {
  const auto given = [&](std::string_view key) { return message.has(key) && !message.value(key).is_null(); };
  const std::int64_t combo = std::min<std::int64_t>(message.integer("combo", {0, max_seed}, 0), 255);
  Position position{.bag = given("randomizer") ? read_bag(message.object("randomizer")) : unknown_bag,
                    .streak = {.combo = static_cast<std::uint8_t>(combo),
                               .back_to_back = message.flag("back_to_back", false)}};
  if (given("hold")) position.hold = read_piece(message.value("hold"));
  for (const Json& piece : list_in(message, "queue")) position.queue.push_back(read_piece(piece));

  const Json& rows = list_in(message, "board");
  for (int y = 0; y < std::min<std::ptrdiff_t>(std::ssize(rows), board_height); ++y) {
    if (!rows[y].is_array() || rows[y].size() != board_width)
      message.refuse("board", "must have rows of ten cells");
    for (int x = 0; x < board_width; ++x) {
      if (!rows[y][x].is_null()) position.board.fill(x, y);
    }
  }
  return position;
}

}  // namespace afterstate
