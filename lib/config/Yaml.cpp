#include "lib/config/Yaml.h"

#include "measure/planfile/YamlStall.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <yaml-cpp/yaml.h>

using llvm::StringRef;

namespace seamscan::yaml {
namespace {

/// Aliases can make a short file a huge or endless tree.
constexpr size_t MaxValues = 200'000;
constexpr unsigned MaxDepth = 64;

Place placeOf(const YAML::Mark &At, const std::string &Path) {
  return {Path, static_cast<uint32_t>(At.line + 1),
          static_cast<uint32_t>(At.column + 1)};
}

class Copier {
public:
  Copier(const std::string &Path, Checker &Check) : Path(Path), Check(Check) {}

  /// An item of a list takes the list's key, so that messages can name it.
  void copy(const YAML::Node &From, Value &To, unsigned Depth) {
    // The parser places an empty value on the line after its key.
    To.Where = From.IsNull() && To.KeyPlace.Line != 0
                   ? To.KeyPlace
                   : placeOf(From.Mark(), Path);
    if (Depth > MaxDepth || ++Count > MaxValues) {
      Count = MaxValues;
      Check.fail(To.Where, "the file is nested too deeply or is too large");
    } else if (From.IsScalar()) {
      To.Is = Value::Scalar;
      To.Text = From.Scalar();
    } else if (From.IsSequence()) {
      To.Is = Value::List;
      for (const YAML::Node &Item : From)
        copy(Item, To.Items.emplace_back(Value{.Key = To.Key}), Depth + 1);
    } else if (From.IsMap()) {
      To.Is = Value::Map;
      llvm::StringSet<> Seen;
      for (const auto &Pair : From) {
        Value &Entry = To.Items.emplace_back(
            Value{.Key = Pair.first.Scalar(),
                  .KeyPlace = placeOf(Pair.first.Mark(), Path)});
        if (!Seen.insert(StringRef(Entry.Key).lower()).second)
          Check.fail(Entry.KeyPlace, "`" + Entry.Key + "` is given twice");
        copy(Pair.second, Entry, Depth + 1);
      }
    }
  }

private:
  const std::string &Path;
  Checker &Check;
  size_t Count = 0;
};

/// What pasting leaves behind: a code fence, or what YAML does not take for a
/// space. The parser would read such a line as something else, or blame
/// another.
void checkPasting(StringRef Text, const std::string &Path, Checker &Check) {
  uint32_t Number = 0;
  for (StringRef Line : llvm::split(Text, '\n')) {
    ++Number;
    StringRef Rest = Line.ltrim(' ');
    if (Rest.trim().empty() || Rest.trim().starts_with('#'))
      continue;
    if (Line.starts_with("```"))
      Check.fail({Path, Number, 1},
                 "this Markdown fence is not YAML; remove it");
    if (size_t At = Line.find(':'); Line.substr(At).starts_with(":\u00A0"))
      Check.fail({Path, Number, static_cast<uint32_t>(At + 2)},
                 "a key's colon needs a space, and this is a no-break space");
    if (Rest.starts_with('\t') || Rest.starts_with("\u00A0"))
      Check.fail(
          {Path, Number, static_cast<uint32_t>(Line.size() - Rest.size() + 1)},
          std::string("YAML is indented with spaces, and this is a ") +
              (Rest.starts_with('\t') ? "tab" : "no-break space"));
  }
}

std::string listed(Names Choices) {
  return llvm::join(Choices.begin(), Choices.end(), ", ");
}

std::string suggestion(StringRef Word, Names Choices) {
  std::string Lower = Word.lower();
  auto Distance = [&](StringRef Choice) {
    // `cpu` is nearer to `cpu-only` than its edit distance says.
    bool Part = Lower.size() >= 3 && Choice.contains(Lower);
    return Part ? 1U : StringRef(Lower).edit_distance(Choice);
  };
  std::string_view Nearest = *llvm::min_element(
      Choices, [&](auto A, auto B) { return Distance(A) < Distance(B); });
  return "; did you mean `" + std::string(Nearest) +
         "`? (valid: " + listed(Choices) + ")";
}

std::optional<size_t> indexOf(StringRef Word, Names Choices) {
  for (size_t I = 0; I < Choices.size(); ++I)
    if (Word.trim().equals_insensitive(Choices[I]))
      return I;
  return std::nullopt;
}

/// Such a text is one document, so it is spared the parse of YamlStall.
bool isOneBlockMap(StringRef Text) {
  while (Text.starts_with('#') || Text.starts_with('\n'))
    Text = Text.split('\n').second;
  StringRef Rest = Text.drop_while(llvm::isLower);
  return Rest.size() < Text.size() &&
         (Rest.starts_with(": ") || Rest.starts_with(":\n")) &&
         !Text.contains("\n---") && !Text.contains("\n...") &&
         !Text.contains("\n%");
}

} // namespace

const Value *Value::find(std::string_view Name) const {
  if (Is == Map)
    for (const Value &Entry : Items)
      if (StringRef(Entry.Key).equals_insensitive(Name))
        return &Entry;
  return nullptr;
}

llvm::Expected<Value> parse(std::string_view Text, const std::string &Path) {
  Checker Check;
  Value Root{.Where = {Path, 1, 1}};
  // JSON is YAML too, and there indentation means nothing.
  if (!StringRef(Text).ltrim().starts_with('{'))
    checkPasting(Text, Path, Check);
  try {
    if (!isOneBlockMap(Text))
      measure::YamlStall().check(Text);
    for (const YAML::Node &Document : YAML::LoadAll(std::string(Text))) {
      if (Document.IsNull())
        continue;
      if (Root.Is != Value::Null)
        Check.fail(placeOf(Document.Mark(), Path),
                   "a second YAML document starts here; remove the `---`");
      else
        Copier(Path, Check).copy(Document, Root, 0);
    }
  } catch (const YAML::Exception &Fault) {
    StringRef Cause = Fault.msg;
    bool Star = Cause.contains("anchor") || Cause.contains("alias");
    Check.fail(placeOf(Fault.mark, Path),
               "invalid YAML: " + Fault.msg +
                   (Star ? "; a glob that starts with `*` needs quotes" : ""));
  }
  if (llvm::Error Fault = Check.finish())
    return Fault;
  return Root;
}

void Checker::fail(const Place &Where, const std::string &Message) {
  if (Fault.empty())
    Fault = citation(Where) +
            (Where.Column ? ":" + std::to_string(Where.Column) : "") + ": " +
            Message;
}

void Checker::reject(const Value &V, std::string_view Wanted) {
  std::string Found = V.Is == Value::List  ? "not a list"
                      : V.Is == Value::Map ? "not a map"
                      : V.Text.empty()     ? "and is empty"
                                           : "not `" + V.Text + "`";
  fail(V.Where, (V.Key.empty() ? "the file" : "`" + V.Key + "`") + " takes " +
                    std::string(Wanted) + ", " + Found);
}

void Checker::keys(const Value &V, Names Known) {
  if (V.Is == Value::Scalar || V.Is == Value::List)
    return reject(V, "`key: value` pairs (" + listed(Known) + ")");
  for (const Value &Entry : V.Items)
    if (!indexOf(Entry.Key, Known))
      fail(Entry.KeyPlace,
           "unknown key `" + Entry.Key + "`" + suggestion(Entry.Key, Known));
}

std::string Checker::text(const Value &V) {
  StringRef Text = StringRef(V.Text).trim();
  if (Text.empty())
    reject(V, "text");
  // Pasted from a word processor, they would silently become part of a glob.
  if (Text.starts_with("“") || Text.starts_with("‘"))
    fail(V.Where,
         "`" + V.Text + "` has curly quotes; YAML needs straight ones");
  return Text.str();
}

bool Checker::flag(const Value &V) {
  if (indexOf(V.Text, {"yes", "on"}))
    return true;
  return !indexOf(V.Text, {"no", "off"}) && choice(V, {"true", "false"}) == 0;
}

size_t Checker::choice(const Value &V, Names Choices) {
  if (std::optional<size_t> Index = indexOf(V.Text, Choices))
    return *Index;
  if (V.Text.empty())
    reject(V, "one of " + listed(Choices));
  else
    fail(V.Where, "unknown value `" + V.Text + "` for `" + V.Key + "`" +
                      suggestion(V.Text, Choices));
  return 0;
}

llvm::ArrayRef<Value> Checker::items(const Value &V) {
  if (V.Is == Value::List || V.Is == Value::Null)
    return V.Items;
  return V;
}

double Checker::quantity(const Value &V,
                         std::optional<double> (*Parse)(std::string_view),
                         std::string_view Wanted) {
  std::optional<double> Read = Parse(V.Text);
  if (!Read)
    reject(V, Wanted);
  return Read.value_or(0);
}

llvm::Error Checker::finish() const {
  return Fault.empty() ? llvm::Error::success()
                       : llvm::createStringError(Fault);
}

std::string quote(std::string_view Text) {
  YAML::Emitter Out;
  Out << YAML::DoubleQuoted << std::string(Text);
  return Out.c_str();
}

} // namespace seamscan::yaml
