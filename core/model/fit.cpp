#include "core/model/fit.hpp"

#include <algorithm>
#include <iterator>
#include <string>

#include "core/error.hpp"

namespace afterstate {
namespace {

bool fits(const Encoder& encoder, Signature signature) {
  return is_sparse(encoder) == signature.sparse && encoder.outputs == signature.outputs &&
         (signature.inputs == any_width || signature.inputs == encoder.inputs);
}

std::string to_string(Signature signature) {
  return (signature.inputs == any_width ? "any count of" : std::to_string(signature.inputs)) +
         (signature.sparse ? " indices in, " : " numbers in, ") + std::to_string(signature.outputs) + " out";
}

std::string to_string(const Encoder& encoder) {
  return std::string(encoder.name) + " (" + to_string({is_sparse(encoder), encoder.inputs, encoder.outputs}) +
         ")";
}

}  // namespace

std::vector<const Encoder*> fitting_encoders(Signature signature) {
  std::vector<const Encoder*> fitting;
  std::ranges::copy_if(encoders(), std::back_inserter(fitting),
                       [&](const Encoder* encoder) { return fits(*encoder, signature); });
  return fitting;
}

const Encoder& only_fit(Signature signature) {
  const std::vector<const Encoder*> fitting = fitting_encoders(signature);
  if (fitting.size() == 1) return *fitting.front();
  std::string list;
  for (const Encoder* encoder : fitting.empty() ? encoders() : fitting) {
    list += (list.empty() ? "" : ", ") + to_string(*encoder);
  }
  throw Error("the graph (" + to_string(signature) + ") fits " +
              (fitting.empty() ? "no encoder; there are " : "several encoders; give --encoder and one of ") +
              list);
}

void check_fit(const Encoder& encoder, Signature signature) {
  if (fits(encoder, signature)) return;
  throw Error("the graph (" + to_string(signature) + ") does not fit the encoder " + to_string(encoder));
}

}  // namespace afterstate
