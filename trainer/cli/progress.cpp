#include "trainer/cli/progress.hpp"

#include <algorithm>
#include <iostream>

#include <fmt/format.h>
#include <indicators/progress_bar.hpp>
#include <unistd.h>

#include "trainer/cli/report.hpp"

namespace afterstate {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

/// Such as 12.3M.
std::string brief(double count) {
  if (count >= 999'500) return fmt::format("{:.4g}M", std::round(count / 1e5) / 10);
  return count >= 1e4 ? fmt::format("{:.0f}k", count / 1e3) : figure(count);
}

}  // namespace

Progress::Progress(std::int64_t total, std::string_view unit, std::int64_t done)
    : total_(total), unit_(unit), first_(done), done_(done) {
  if (isatty(STDERR_FILENO) == 0) return;
  namespace option = indicators::option;
  bar_ = std::make_unique<indicators::ProgressBar>(option::BarWidth{20}, option::Stream{std::cerr});
  show();
}

Progress::~Progress() {
  if (bar_) std::cerr << erase_line;
}

void Progress::add(std::int64_t count) {
  const std::scoped_lock lock(mutex_);
  done_ = std::min(done_ + count, total_);
  if (since_shown_.seconds() >= (bar_ ? 0.1 : 10)) show();
}

void Progress::note(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  fmt::println(stderr, "{}{}", bar_ ? erase_line : "", printable(line));
  since_shown_ = {};
  if (bar_) show();
}

void Progress::show() {
  since_shown_ = {};
  std::string text =
      fmt::format("{}/{} {}", brief(static_cast<double>(done_)), brief(static_cast<double>(total_)), unit_);
  if (done_ > first_) {
    const double rate = static_cast<double>(done_ - first_) / since_start_.seconds();
    const auto left = static_cast<std::int64_t>(static_cast<double>(total_ - done_) / rate);
    text += fmt::format(", {}/s, {}:{:02} left", brief(rate), left / 60, left % 60);
  }
  if (!bar_) return fmt::println(stderr, "{}", text);
  bar_->set_option(indicators::option::PostfixText{text});
  // A full bar would end its line and stay.
  bar_->set_progress(std::min<std::size_t>(100 * done_ / total_, 99));
}

}  // namespace afterstate
