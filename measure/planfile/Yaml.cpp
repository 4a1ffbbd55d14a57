#include "measure/planfile/Yaml.h"

#include "measure/planfile/YamlStall.h"

#include <cmath>
#include <yaml-cpp/yaml.h>

namespace seamscan::measure {
namespace {

struct Document {
  std::string File;
  Failure Problem;
};

std::string lowered(std::string Text) {
  for (char &Letter : Text)
    Letter =
        static_cast<char>(std::tolower(static_cast<unsigned char>(Letter)));
  return Text;
}

Error located(const std::string &File, const YAML::Mark &Where,
              const std::string &Why) {
  return {concat(File, ":", std::max(Where.line, 0) + 1, ": ", Why)};
}

} // namespace

struct YamlValue::Node {
  YAML::Node Value;
  /// The key that leads here, and the place to blame.
  std::string Key;
  YAML::Mark Where;
  std::shared_ptr<Document> In;

  YamlValue child(const YAML::Node &Child, const std::string &Name,
                  const YAML::Mark &At) const {
    return YamlValue(std::make_shared<Node>(Node{Child, Name, At, In}));
  }
};

Result<YamlValue> YamlValue::parse(const std::string &Text,
                                   const std::string &File) {
  try {
    YamlStall().check(Text);
    std::vector<YAML::Node> Roots = YAML::LoadAll(Text);
    std::erase_if(Roots, [](const YAML::Node &Root) { return Root.IsNull(); });
    if (Roots.size() > 1)
      return located(File, Roots[1].Mark(), "a second document begins here");
    Node Top{{}, "", {}, std::make_shared<Document>(Document{File, {}})};
    return Top.child(Roots.empty() ? YAML::Node() : Roots[0], "the plan", {});
  } catch (const YAML::Exception &Thrown) {
    return located(File, Thrown.mark, "this is not valid YAML: " + Thrown.msg);
  }
}

YamlValue::operator bool() const { return !Held->Value.IsNull(); }
Failure YamlValue::problem() const { return Held->In->Problem; }
size_t YamlValue::offset() const { return Held->Value.Mark().pos; }
bool YamlValue::isList() const { return Held->Value.IsSequence(); }

void YamlValue::reject(const std::string &Why) const {
  if (!Held->In->Problem)
    Held->In->Problem = located(Held->In->File, Held->Where, Why);
}

const YamlValue &YamlValue::allow(const Strings &Keys) const {
  if (!Held->Value.IsMap()) {
    if (*this)
      reject(concat(Held->Key, " must be a mapping, with the keys ",
                    join(Keys, ", ")));
    return *this;
  }
  Strings Seen;
  for (const auto &Entry : Held->Value) {
    const std::string &Key = Entry.first.Scalar();
    YamlValue At = Held->child(Entry.first, Key, Entry.first.Mark());
    if (!contains(Keys, Key))
      At.reject(concat("unknown key `", Key, "`; the nearest is `",
                       nearest(lowered(Key), Keys), "`"));
    if (contains(Seen, Key))
      At.reject(concat("`", Key, "` is given twice"));
    Seen.push_back(Key);
  }
  return *this;
}

YamlValue YamlValue::operator[](const std::string &Key) const {
  if (Held->Value.IsMap())
    for (const auto &Entry : Held->Value)
      if (Entry.first.Scalar() == Key)
        return Held->child(Entry.second, "`" + Key + "`", Entry.first.Mark());
  return Held->child({}, "`" + Key + "`", Held->Where);
}

YamlValue YamlValue::require(const std::string &Key) const {
  YamlValue Child = (*this)[Key];
  if (!Child)
    Child.reject(concat(Held->Key, " needs `", Key, "`"));
  return Child;
}

std::vector<YamlValue> YamlValue::items() const {
  if (!isList())
    return *this ? std::vector{*this} : std::vector<YamlValue>{};
  std::vector<YamlValue> Items;
  for (const YAML::Node &Item : Held->Value)
    if (!Item.IsNull())
      Items.push_back(
          Held->child(Item, "an entry of " + Held->Key, Item.Mark()));
  return Items;
}

std::string YamlValue::text(const std::string &Default) const {
  if (Held->Value.IsScalar())
    return Held->Value.Scalar();
  if (*this)
    reject(Held->Key + " must be one value; quote it if it starts with [ or {");
  return Default;
}

bool YamlValue::flag(bool Default) const {
  std::string Word = word({"true", "false", "yes", "no"});
  return Word.empty() ? Default : Word == "true" || Word == "yes";
}

double YamlValue::number(double Default) const {
  return quantity({{"", 1}}, "a number that is not negative", Default);
}

uint64_t YamlValue::integer(uint64_t Least, uint64_t Most,
                            uint64_t Default) const {
  std::optional<double> Value = parseNumber(text());
  if (Value && *Value == std::floor(*Value) &&
      *Value >= static_cast<double>(Least) &&
      *Value <= static_cast<double>(Most))
    return static_cast<uint64_t>(*Value);
  if (*this)
    reject(concat(Held->Key, " must be a whole number from ", Least, " to ",
                  Most, ", not `", text(), "`"));
  return Default;
}

double YamlValue::seconds(double Default) const {
  return quantity({{"ns", 1e-9},
                   {"us", 1e-6},
                   {"µs", 1e-6},
                   {"ms", 1e-3},
                   {"s", 1},
                   {"min", 60},
                   {"h", 3600}},
                  "a time such as 50ms, 2s or 10min", Default);
}

double YamlValue::bytes(double Default) const {
  return quantity({{"b", 1},
                   {"kb", 1e3},
                   {"mb", 1e6},
                   {"gb", 1e9},
                   {"tb", 1e12},
                   {"kib", 0x1p10},
                   {"mib", 0x1p20},
                   {"gib", 0x1p30},
                   {"tib", 0x1p40}},
                  "a size such as 512MiB or 8GiB", Default);
}

double YamlValue::quantity(const std::map<std::string, double> &Units,
                           const std::string &Example, double Default) const {
  if (!*this)
    return Default;
  std::string Text = lowered(text());
  for (const auto &[Unit, Scale] : Units) {
    if (!Text.ends_with(Unit))
      continue;
    Strings Words = split(Text.substr(0, Text.size() - Unit.size()), " ");
    std::optional<double> Value =
        Words.size() == 1 ? parseNumber(Words[0]) : std::nullopt;
    if (Value && std::isfinite(*Value * Scale) && *Value >= 0)
      return *Value * Scale;
  }
  reject(concat(Held->Key, " must be ", Example, ", not `", text(), "`"));
  return Default;
}

std::string YamlValue::word(const Strings &Words) const {
  std::string Word = lowered(text());
  if (contains(Words, Word))
    return Word;
  if (*this)
    reject(concat(Held->Key, " cannot be `", text(), "`; the nearest of ",
                  join(Words, ", "), " is `", nearest(Word, Words), "`"));
  return "";
}

Strings YamlValue::texts() const {
  Strings Texts;
  for (const YamlValue &Item : items())
    Texts.push_back(Item.text());
  return Texts;
}

std::map<std::string, std::string> YamlValue::textMap() const {
  Strings Keys;
  if (Held->Value.IsMap())
    for (const auto &Entry : Held->Value)
      Keys.push_back(Entry.first.Scalar());
  else if (*this)
    reject(Held->Key + " must be a mapping of names to values");
  allow(Keys);
  std::map<std::string, std::string> Texts;
  for (const std::string &Key : Keys)
    Texts[Key] = (*this)[Key].text();
  return Texts;
}

} // namespace seamscan::measure
