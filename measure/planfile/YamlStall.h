// A guard for every reader of YAML, the scanner's included.

#pragma once

#include <sstream>
#include <utility>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

namespace seamscan::measure {

/// At a stray comma yaml-cpp starts empty documents without end. check()
/// throws there, as the parser does at any other fault.
class YamlStall : YAML::EventHandler {
public:
  void check(std::string_view Text) {
    std::istringstream Stream{std::string(Text)};
    for (YAML::Parser Parser(Stream); Parser.HandleNextDocument(*this);) {
    }
  }

private:
  using Mark = const YAML::Mark &;
  using Name = const std::string &;
  using Anchor = YAML::anchor_t;
  using Style = YAML::EmitterStyle::value;

  void OnDocumentStart(Mark At) override {
    if (std::exchange(Start, At.pos) == At.pos)
      throw YAML::ParserException(At, "unexpected character");
  }
  void OnDocumentEnd() override {}
  void OnNull(Mark, Anchor) override {}
  void OnAlias(Mark, Anchor) override {}
  void OnScalar(Mark, Name, Anchor, Name) override {}
  void OnSequenceStart(Mark, Name, Anchor, Style) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(Mark, Name, Anchor, Style) override {}
  void OnMapEnd() override {}

  int Start = -1;
};

} // namespace seamscan::measure
