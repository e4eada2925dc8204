#include "core/game/piece.hpp"

#include <cctype>
#include <string>

#include "core/error.hpp"

namespace afterstate {

std::vector<Piece> parse_pieces(std::string_view letters) {
  std::vector<Piece> pieces;
  for (const char character : letters) {
    const auto upper = static_cast<char>(std::toupper(static_cast<unsigned char>(character)));
    const std::size_t found = piece_letters.find(upper);
    if (found == std::string_view::npos) {
      throw Error("letter " + std::to_string(pieces.size() + 1) + " of \"" + std::string(letters) +
                  "\" is not a piece; use I, O, T, L, J, S and Z");
    }
    pieces.push_back(static_cast<Piece>(found));
  }
  return pieces;
}

}  // namespace afterstate
