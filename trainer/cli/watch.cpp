#include <cstdio>

#include <fmt/format.h>
#include <httplib.h>
#include <nlohmann/json.hpp>

#include "trainer/cli/commands.hpp"
#include "trainer/cli/model_file.hpp"
#include "trainer/cli/report.hpp"

namespace afterstate {
namespace {

constexpr const char* loopback = "127.0.0.1";

/// Reads the file for each request, since training replaces it as it goes.
void serve_file(httplib::Server& server, const std::string& name, const Path& path) {
  server.Get("/local/" + name, [path](const httplib::Request&, httplib::Response& response) {
    try {
      response.set_content(read_file(path, max_model_bytes), "application/octet-stream");
    } catch (const Error&) {
      response.status = httplib::StatusCode::NotFound_404;
    }
  });
}

/// A web page elsewhere could reach this server by pointing its own host name at 127.0.0.1.
httplib::Server::HandlerResponse refuse_other_hosts(const httplib::Request& request,
                                                    httplib::Response& response) {
  const std::string host = request.get_header_value("Host");
  const std::string name = host.substr(0, host.find(':'));
  if (name == loopback || name == "localhost") return httplib::Server::HandlerResponse::Unhandled;
  response.status = httplib::StatusCode::Forbidden_403;
  return httplib::Server::HandlerResponse::Handled;
}

int bind_port(httplib::Server& server, int port) {
  // The library's default would share a port that is in use with whoever has it.
  server.set_socket_options([](socket_t socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  const int bound = port == 0                             ? server.bind_to_any_port(loopback)
                    : server.bind_to_port(loopback, port) ? port
                                                          : -1;
  if (bound < 0) throw Error(fmt::format("cannot listen on port {}; choose another --port", port));
  return bound;
}

}  // namespace

void watch(const WatchArguments& arguments) {
  const ModelFile file = open_model(arguments.path, arguments.encoder);
  httplib::Server server;
  if (!server.set_mount_point("/", shipped_folder("site").string())) {
    throw Error("the page has not been built; run npm run build");
  }
  server.set_pre_routing_handler(refuse_other_hosts);
  server.set_default_headers({{"Cache-Control", "no-cache"}});

  const std::string name = file.onnx ? "model.onnx" : "model.json";
  std::string query = "model=local/" + name;
  serve_file(server, name, file.path);
  if (!arguments.encoder.empty()) query += "&encoder=" + arguments.encoder;
  if (file.path == Path(arguments.path) / name) {
    serve_file(server, "log.jsonl", Path(arguments.path) / "log.jsonl");
    query += "&run=local/";
  }

  const std::string address =
      fmt::format("http://{}:{}/?{}", loopback, bind_port(server, arguments.port), query);
  fmt::println("{}", arguments.json ? compact({{"address", address}}) : address);
  static_cast<void>(std::fflush(stdout));
  fmt::println(stderr, "Open that address to watch {}. Ctrl-C stops the server.", printable(file.model.name));
  server.listen_after_bind();
}

}  // namespace afterstate
