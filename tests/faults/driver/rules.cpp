#include "rules.h"

#include "system.h"

#include <cstdlib>
#include <sstream>

namespace faults {
namespace {

std::string variable(const char *name) {
  const char *value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Removes the separator and what follows it from `text`, and returns what followed.
std::optional<std::string> cut_tail(std::string &text, char separator) {
  const std::size_t at = text.find(separator);
  if (at == std::string::npos) {
    return std::nullopt;
  }
  std::string tail = text.substr(at + 1);
  text.erase(at);
  return tail;
}

Rule parse_rule(std::string text) {
  Rule rule;
  if (std::optional<std::string> calls = cut_tail(text, '@')) {
    const std::string last = cut_tail(*calls, '-').value_or(*calls);
    rule.first = std::stoll(*calls);
    rule.last = last.empty() ? rule.last : std::stoll(last);
  }
  rule.value = cut_tail(text, '=').value_or("");
  rule.action = cut_tail(text, ':').value_or("");
  rule.place = text;
  return rule;
}

const std::vector<Rule> &all_rules() {
  static const std::vector<Rule> rules = [] {
    std::vector<Rule> parsed;
    std::istringstream list(variable("TANDEM_FAULTS"));
    for (std::string text; std::getline(list, text, ',');) {
      parsed.push_back(parse_rule(text));
    }
    return parsed;
  }();
  return rules;
}

std::int64_t append(const std::string &file, const std::string &text) {
  const std::string folder = variable("TANDEM_FAULT_STATE");
  return folder.empty() ? 1 : append_atomically(folder + "/" + file, text);
}

} // namespace

std::vector<Rule> hits_at(const std::string &place) {
  std::vector<Rule> hits;
  std::int64_t call = 0;
  for (const Rule &rule : all_rules()) {
    if (rule.place != place) {
      continue;
    }
    call = call > 0 ? call : append("calls-" + place, ".");
    if (call >= rule.first && call <= rule.last) {
      log_line("fired", place + ":" + rule.action + " " + std::to_string(process_id()));
      hits.push_back(rule);
    }
  }
  return hits;
}

std::optional<std::string> device_trait(const std::string &name) {
  for (const Rule &rule : all_rules()) {
    if (rule.place == "device" && rule.action == name) {
      return rule.value;
    }
  }
  return std::nullopt;
}

void log_line(const std::string &file, const std::string &line) {
  append(file, line + '\n');
}

} // namespace faults
