#include <nlohmann/json.hpp>

#include "trainer/cli/commands.hpp"
#include "trainer/cli/model_file.hpp"
#include "trainer/cli/report.hpp"

namespace afterstate {

void convert(const ConvertArguments& arguments) {
  save_model(arguments.out, open_model(arguments.in).model);
  print_report({{"wrote", arguments.out}, {"bytes", std::filesystem::file_size(arguments.out)}},
               arguments.json);
}

}  // namespace afterstate
