#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/protocol/bot.hpp"
#include "trainer/cli/contestants.hpp"
#include "trainer/cli/report.hpp"

namespace afterstate {

void tbp(const TbpArguments& arguments) {
  const Player player(arguments.player);
  ProtocolBot bot(thinker_for(player, arguments.milliseconds));
  const auto send = [](const Json& message) { std::cout << compact(message) << '\n' << std::flush; };

  send(ProtocolBot::info(player.file.model, AFTERSTATE_VERSION));
  for (std::string line; std::getline(std::cin, line);) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    try {
      const Json message = parse_json(line);
      if (message.is_object() && message.value("type", Json()) == "quit") return;
      if (const Json reply = bot.receive(message); !reply.is_null()) send(reply);
    } catch (const Error& error) {
      fmt::println(stderr, "afterstate: a message was ignored: {}", printable(error.what()));
    }
  }
}

}  // namespace afterstate
