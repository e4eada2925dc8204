#include "core/model/model.hpp"

#include <filesystem>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "tests/core/models.hpp"

using namespace afterstate;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("every shipped model is written back exactly as it was read") {
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(AFTERSTATE_SOURCE_DIR "/models")) {
    if (file.path().extension() != ".json") continue;
    const std::string name = file.path().stem().string();
    CAPTURE(name);
    CHECK(shipped(name).name == name);
    CHECK((pretty(to_json(shipped(name))) == contents_of("models/" + name + ".json")));
    ++count;
  }
  CHECK(count >= 2);
}

TEST_CASE("a model reads the same with a byte-order mark and CRLF") {
  std::string resaved = "\xEF\xBB\xBF";
  for (const char character : contents_of("models/marathon.json")) {
    if (character == '\n') resaved += '\r';
    resaved += character;
  }
  CHECK((parse_model(resaved).network == shipped("marathon").network));
}

TEST_CASE("what is not a model is refused by its cause") {
  CHECK_THROWS_WITH(parse_model(""), ContainsSubstring("empty"));
  CHECK_THROWS_WITH(parse_model("\n<!DOCTYPE html>"), ContainsSubstring("web page"));
  CHECK_THROWS_WITH(parse_model("version https://git-lfs.github.com/spec/v1"), ContainsSubstring("Git LFS"));
  CHECK_THROWS_WITH(parse_model(contents_of("models/marathon.json").substr(0, 5000)),
                    ContainsSubstring("cut off"));
  CHECK_THROWS_WITH(parse_model("{\"a\": nope}"), ContainsSubstring("line 1"));
  CHECK_THROWS_WITH(parse_model("{\"a\": 1e999}"), ContainsSubstring("overflow"));
  CHECK_THROWS_WITH(parse_model("[1, NaN]"), ContainsSubstring("numbers must be finite"));
  CHECK_THROWS_WITH(parse_model("[1, -Infinity]"), ContainsSubstring("numbers must be finite"));
  CHECK_THROWS_WITH(parse_model("// mine\n{}"), ContainsSubstring("no comments"));
  CHECK_THROWS_WITH(parse_model("{\"a\": 1,\n}"), ContainsSubstring("remove the comma"));
  CHECK_THROWS_WITH(parse_model(std::string(100'000, '[')), ContainsSubstring("nested"));
  CHECK_THROWS_WITH(parse_model("{\"name\": \"package\"}"), ContainsSubstring("not an afterstate-model"));
}

TEST_CASE("a mistake in a model is named by its path") {
  Json document = to_json(shipped("marathon"));
  const auto check = [&](const char* path, const Json& value, const std::string& message) {
    Json& place = document[Json::json_pointer(path)];
    Json before = std::exchange(place, value);
    CHECK_THROWS_WITH(read_model(document), ContainsSubstring(message));
    place = std::move(before);
  };
  check("/version", 2, "update Afterstate");
  check("/encoder", "modern-spars", "did you mean \"modern-sparse\"?");
  check("/game", "mini", "game must be modern");
  check("/output", {{"meaning", "q"}}, "output.meaning must be value");
  check("/play/width", 0, "play.width must be a whole number from 1");
  check("/network/layers/1/inputs", 3, "network.layers[1].inputs is 3");
  check("/network/layers/0/biases/0", 1e39, "network.layers[0].biases must be a list of");
  check("/network/embedding/weights/9/0", 30000, "can add up to more than 32767");
  check("/network/embedding/weights/0/0", 1, "row of zeros");
  check("/play/widht", 1, "did you mean \"width\"?");
}

TEST_CASE("a graph with no metadata gets the encoder that fits it") {
  const Encoder& encoder = find_encoder("modern-sparse");
  CHECK(model_for_graph({true, encoder.inputs, 1}, std::nullopt).encoder == &encoder);
  CHECK_THROWS_WITH(model_for_graph({false, 3, 3}, std::nullopt), ContainsSubstring("fits no encoder"));
  CHECK_THROWS_WITH(model_for_graph({false, 3, 3}, compact(describe(shipped("marathon")))),
                    ContainsSubstring("does not fit the encoder modern-sparse"));
}
