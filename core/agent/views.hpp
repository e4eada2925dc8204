// Games and decisions as JSON, for whatever draws them or passes them between workers.
#pragma once

#include "core/agent/search.hpp"
#include "core/game/game.hpp"
#include "core/model/fields.hpp"

namespace afterstate {

/// The rows that a view of the modern game holds: the visible ones, and those in which pieces spawn and turn.
inline constexpr int drawn_height = 23;

/// `piece`, `rotation`, `x`, `y`, `spin`, and the four `cells` as [x, y].
Json to_json(Placement placement);
Placement read_placement(Fields fields);

/// `board` (rows of `.` and `#`, top row first), `queue`, `hold` and `bag` (letters, possibly none),
/// `hold_used`, `combo`, `quad_run`, `back_to_back` and `pending`.
Json to_json(const Position& position);
/// Only `queue` is required.
Position read_position(Fields fields);

/// `pieces`, `lines`, `score`, `attack` and `quads`.
Json to_json(const Totals& totals);

/// `rows` (painted, lowest first), `position`, `totals`, `level` and `lost`.
Json to_json(const Game& game);

/// A finished search's choices, best first: `placement`, `hold`, `value`, `fatal`, `lines`, `clear` (its
/// name), and `plan`, the later placements, whose `cells` are where they would appear on the present board.
Json choices_view(const Search& search, const Position& position);

}  // namespace afterstate
