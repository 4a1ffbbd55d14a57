#include "measure/report/Markdown.h"

namespace seamscan::measure::markdown {
namespace {

std::string ratio(double Base, double Other, const char *Lower,
                  const char *Higher) {
  double Ratio = std::max(Base, Other) / std::min(Base, Other);
  if (!(Ratio >= LeastRatio))
    return "same";
  return figure(Ratio) + "× " + (Other < Base ? Lower : Higher);
}

} // namespace

std::string text(std::string_view Raw) {
  std::string Line = printable(Raw), Safe;
  auto IsWord = [&](size_t I) {
    return I < Line.size() && std::isalnum(static_cast<unsigned char>(Line[I]));
  };
  for (size_t I = 0; I < Line.size(); ++I) {
    char Letter = Line[I], Last = I ? Line[I - 1] : ' ';
    // Entities and not backslashes, which the schema's own readers ignore. They
    // also take a row that holds three dashes for a table's rule.
    bool Special =
        std::string_view("&<>|`*\\~$").find(Letter) != std::string::npos ||
        (Letter == '_' && !(IsWord(I - 1) && IsWord(I + 1))) ||
        (Letter == '(' && Last == ']') ||
        (Letter == '-' && Safe.ends_with("--"));
    Safe += Special ? concat("&#", static_cast<int>(Letter), ";")
                    : std::string(1, Letter);
  }
  return Safe;
}

std::string code(std::string_view Raw) {
  std::string Line = printable(Raw);
  for (const char *Unsafe : {"`", "|", "<", "-->", "---", "**"})
    if (contains(Line, Unsafe))
      return text(Line);
  // Between backquotes these would be taken for the report's own files.
  for (const char *Folder : {"results/", "solutions/", "benchmarks/"})
    if (Line.starts_with(Folder))
      return text(Line);
  return Line.empty() ? "" : fileLink(Line);
}

std::string message(std::string_view Raw) {
  size_t Open = Raw.find('`'), Close = Raw.find('`', Open + 1);
  if (Open == std::string::npos || Close == std::string::npos)
    return text(Raw);
  return text(Raw.substr(0, Open)) +
         code(Raw.substr(Open + 1, Close - Open - 1)) +
         message(Raw.substr(Close + 1));
}

std::string fileLink(const std::string &Path) { return "`" + Path + "`"; }

std::string table(const std::vector<Strings> &Rows) {
  std::string Text;
  for (const Strings &Row : Rows) {
    Text += "| " + join(Row, " | ") + " |\n";
    if (&Row == &Rows.front())
      Text += "|" + join(Strings(Row.size(), "---"), "|") + "|\n";
  }
  return Text + "\n";
}

std::string paragraph(std::string_view Title, const std::string &Body) {
  return concat("**", Title, ":** ", Body, "\n\n");
}

std::string item(std::string_view Title, const std::string &Body) {
  return concat("- **", Title, ":** ", Body, "\n");
}

std::string listed(const Strings &Parts, const std::string &Otherwise) {
  return Parts.empty() ? Otherwise : join(Parts, "; ");
}

std::string median(const Samples &Times, const char *Otherwise) {
  return Times.empty() ? Otherwise : formatSeconds(Times.median());
}

std::string spread(const Samples &Times) {
  if (Times.size() < 2)
    return counted(Times.size(), "run");
  return concat(formatSeconds(Times.least()), " to ",
                formatSeconds(Times.most()), " over ", Times.size(), " runs");
}

std::string timeRatio(const Samples &Base, const Samples &Other) {
  if (Base.empty() || Other.empty())
    return NotMeasured;
  return ratio(Base.median(), Other.median(), "faster", "slower");
}

std::string bytes(uint64_t Count) {
  return formatBytes(static_cast<double>(Count));
}

uint64_t beyondContext(const Figures &F, const Evaluation &Whole) {
  return F.DevicePeak -
         std::min(F.DevicePeak, Whole.Costs ? Whole.Costs->ContextBytes : 0);
}

std::string memory(const Figures &F, const Evaluation &Whole) {
  if (F.PerCall.empty())
    return NotMeasured;
  if (!F.HostPeak && !F.DevicePeak)
    return NotAvailable;
  std::string Text =
      F.HostPeak ? bytes(F.HostPeak) + " host" : "host not available";
  if (F.DevicePeak)
    return Text + " / " + bytes(beyondContext(F, Whole)) +
           (Whole.Costs && Whole.Costs->ContextBytes
                ? " device"
                : " device with its context");
  return F.UsedDevice ? Text + " / device not available" : Text;
}

std::string memoryRatio(const Figures &Base, const Figures &Other,
                        const Evaluation &Whole) {
  if (Base.PerCall.empty() || Other.PerCall.empty())
    return NotMeasured;
  for (const Figures *F : {&Base, &Other})
    if (!F->HostPeak || (F->UsedDevice && !F->DevicePeak))
      return NotAvailable;
  auto Sum = [&](const Figures &F) {
    return static_cast<double>(F.HostPeak + beyondContext(F, Whole));
  };
  return ratio(Sum(Base), Sum(Other), "less", "more");
}

} // namespace seamscan::measure::markdown
