#include "trainer/learn/recipe.hpp"

#include <array>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/model/fields.hpp"

namespace afterstate {

std::span<const BuiltInRecipe> built_in_recipes() {
  static constexpr std::array table{
#include "recipe_table.inc"
  };
  return table;
}

Json built_in_recipe(std::string_view name) {
  std::vector<std::string_view> names;
  for (const BuiltInRecipe& recipe : built_in_recipes()) names.push_back(recipe.name);
  return parse_json(built_in_recipes()[choose("recipe", name, names)].text);
}

void override_setting(Json& recipe, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == 0 || equals == std::string_view::npos) {
    throw Error("\"" + std::string(assignment) + "\" is not KEY=VALUE, such as learning_rate=0.001");
  }
  const std::string_view text = assignment.substr(equals + 1);
  Json* setting = &recipe;
  for (std::size_t start = 0; start <= equals;) {
    const std::size_t end = std::min(assignment.find('.', start), equals);
    if (!setting->is_object() && !setting->is_null()) {
      throw Error("cannot set " + std::string(assignment.substr(0, equals)) +
                  " inside a value that has no keys");
    }
    setting = &(*setting)[std::string(assignment.substr(start, end - start))];
    start = end + 1;
  }
  *setting = Json::accept(text) && !setting->is_string() ? parse_json(text) : Json(text);
}

}  // namespace afterstate
