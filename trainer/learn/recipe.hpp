// A recipe is a JSON object that says what to train and how. docs/training.md lists its keys.
#pragma once

#include <span>
#include <string_view>

#include "core/model/json.hpp"

namespace afterstate {

struct BuiltInRecipe {
  std::string_view name;
  std::string_view text;
};

/// The files of trainer/recipes.
std::span<const BuiltInRecipe> built_in_recipes();

/// Throws an `Error` that suggests the nearest name.
Json built_in_recipe(std::string_view name);

/// Applies `KEY=VALUE`. KEY may be a path such as `rewards.death`; VALUE is JSON, or else text.
void override_setting(Json& recipe, std::string_view assignment);

}  // namespace afterstate
