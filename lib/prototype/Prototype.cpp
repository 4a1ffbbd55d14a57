#include "lib/prototype/Prototype.h"

#include "lib/files/Paths.h"
#include "lib/ir/Embedded.h"
#include "lib/patch/Patch.h"
#include "lib/prototype/Fit.h"
#include "lib/prototype/Layout.h"
#include "lib/prototype/host/Host.h"
#include "lib/source/Source.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace seamscan::prototype {

/// The Python files that every variant has a copy of.
std::span<const EmbeddedFile> supportFiles();

namespace {

constexpr std::string_view HookText = R"(def {hook}(host, arrays):
    """Returns the decorator that turns on the Warp variant in `{package}/`."""
    import importlib.util
    import os
    import sys
    import warnings

    device = os.environ.get("{switch}", "0")
    if device in ("", "0"):
        return lambda present: present
    folder = os.path.join(os.path.dirname(os.path.abspath(__file__)), "{package}")
    name = folder.replace(".", "_")
    try:
        if name not in sys.modules:
            spec = importlib.util.spec_from_file_location(name, os.path.join(folder, "__init__.py"))
            sys.modules[name] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(sys.modules[name])
    except (ImportError, OSError) as error:
        del sys.modules[name]
        warnings.warn(f"the Warp variant is off: {{error}}", stacklevel=2)
        return lambda present: present
    return sys.modules[name].variant(host, arrays, "cuda:0" if device == "1" else device)


)";

constexpr std::string_view KernelsText = R"("""The kernels of `{function}`.

Each function here builds its kernel for the dtypes of one call: `T.x` is the type of the
argument `x`, and `T.common` promotes as {rules} does. `py` has Python's arithmetic.
"""

import warp as wp
)";

/// Letters, digits and single underscores.
std::string identifierFrom(std::string_view Text) {
  std::string Name;
  for (char C : Text)
    if (llvm::isAlnum(C) || (!Name.empty() && Name.back() != '_'))
      Name += llvm::isAlnum(C) ? C : '_';
  return llvm::StringRef(Name).rtrim('_').str();
}

bool hasLoop(Node Statement) {
  return anyNode(Statement, [](Node N) { return ir::isLoop(N.kind()); });
}

bool needsGradients(const Seam &S) {
  const Claim &Stated = S.Terms[Field::Gradients];
  std::string Value = llvm::StringRef(Stated.Value).lower();
  return Stated.Known >= Label::Observed &&
         !llvm::StringRef(Value).starts_with("no") && Value != "false" &&
         !llvm::StringRef(Value).contains("not ");
}

DependenceOf classesIn(const Engine &Linked, const ir::Module &M) {
  std::map<std::pair<uint32_t, uint32_t>, Dependence> Classes;
  for (const FunctionReport &Function : Linked.report(M))
    for (const LoopReport &Loop : Function.Loops)
      for (Dependence D : {Dependence::Independent, Dependence::Reduction,
                           Dependence::Scatter, Dependence::Carried})
        if (spelling(D) == Loop.Dependence)
          Classes.try_emplace({Loop.Where.Line, Loop.Where.Column}, D);
  return [Classes](Node Loop) {
    auto Found = Classes.find({Loop.position().Line, Loop.position().Column});
    return Found == Classes.end() ? Dependence::Unknown : Found->second;
  };
}

/// Why no variant can stand in for the function, whatever its loops are like.
std::optional<Evidence> whyNoVariant(const Located &Region, const Seam &S,
                                     const source::Source &File) {
  const analysis::Function &Fn = *Region.In.Fn;
  if (!File.CellStarts.empty())
    return Evidence{
        S.Where,
        "a notebook cannot be patched; move the function into a module"};
  if (Fn.isTopLevel())
    return Evidence{
        S.Where,
        "the seam is in no function that a variant could stand in for"};
  if (Fn.has(ir::flag::Damaged))
    return at(Fn.Def, "the function has a syntax error");
  if (Node Decorator = Region.In.foreignDecorator())
    return at(
        Decorator,
        quoted(Decorator) +
            " may give the function's source another meaning than Python's");
  for (const analysis::Function *Outer = Fn.Outer; !Outer->isTopLevel();
       Outer = Outer->Outer)
    if (Scope{Region.In.P, Outer}.isCompiled())
      return at(Outer->Def, "numba compiles the enclosing function, so nothing "
                            "inside it can launch a kernel");
  if (anyNode(Fn.Def.module().root(),
              [&](Node N) {
                return N.is(Kind::Function) && N.name() == Host::nameFor(Fn);
              }) ||
      Fn.shortName().ends_with("_with_warp"))
    return at(Fn.Def,
              "the file already has a Warp variant of a function of this name");
  if (llvm::none_of(Region.Statements, hasLoop) && !S.Patterns.empty() &&
      !llvm::is_contained(S.Patterns, Pattern::GridStencil) &&
      !llvm::is_contained(S.Patterns, Pattern::WindowReuse))
    return Evidence{S.Where, "the seam is an expression on whole arrays, and "
                             "only loops and stencils are translated"};
  return std::nullopt;
}

std::string kernelsFile(const Variant &V, const Seam &S, bool Compiled) {
  std::string Body;
  for (const Variant::Factory &K : V.Kernels) {
    std::vector<std::string> Lines;
    for (uint32_t Line : std::set(K.Lines.begin(), K.Lines.end()))
      Lines.push_back(std::to_string(Line));
    Body += fmt::format("\n\ndef {}(T):\n    \"\"\"From line{} {}, as numbered "
                        "before the patch.\"\"\"\n{}",
                        K.Name, Lines.size() > 1 ? "s" : "",
                        llvm::join(Lines, ", "), K.Text);
  }
  return fmt::format(KernelsText, fmt::arg("function", S.Function.Name),
                     fmt::arg("rules", Compiled ? "numba" : "NumPy")) +
         (llvm::StringRef(Body).contains("py.")
              ? "\nfrom . import arithmetic as py\n"
              : "") +
         Body;
}

std::string preface(const Seam &S, const Prototype &Made, bool Gradients) {
  std::string Text =
      commented(fmt::format("A Warp variant of `{}` (seam {}), written by "
                            "`seamscan prototype`. It is one naive "
                            "formulation, and does not bound what Warp can do.",
                            S.Function.Name, S.Id));
  Text += commented(
      fmt::format("Apply it with `git apply` in the project's root. It is off "
                  "until {}={} is set, and then runs on cuda:0.",
                  SwitchVariable, SwitchOn));
  if (Gradients)
    Text += commented("The contract has gradients, so the kernels keep their "
                      "backward code. Nothing connects it to the "
                      "framework's: a call with a tensor that requires "
                      "gradients goes to the present code.");
  for (const Evidence &Transfer : Made.Transfers)
    Text += commented(
        fmt::format("Line {}: {}.", Transfer.Where.Line, Transfer.Text));
  return Text + "\n";
}

/// Where the patch adds to the seam's own file.
class Insertions {
public:
  explicit Insertions(std::string_view Text) : Lines(source::lines(Text)) {}

  void before(uint32_t Line, const std::string &Text) { All[Line] += Text; }

  /// The line of the `@` that Decorator follows.
  uint32_t lineOf(Node Decorator) const {
    uint32_t Line = Decorator.position().Line;
    while (Line > 1 &&
           !llvm::StringRef(Lines[Line - 1]).ltrim().starts_with("@"))
      --Line;
    return Line;
  }

  /// The first line of a statement, with its decorators and the comment above
  /// it.
  uint32_t startOf(Node N) const {
    Node Decorator = N.is(Kind::Function) ? N[2][0]
                     : N.is(Kind::Class)  ? N[1][0]
                                          : Node();
    uint32_t Line = Decorator ? lineOf(Decorator) : N.position().Line,
             First = Line;
    while (First > 1 &&
           llvm::StringRef(Lines[First - 2]).ltrim().starts_with("#"))
      --First;
    // At the top of the file it may name the interpreter or the coding.
    return First == 1 ? Line : First;
  }

  std::string indentOf(Node N) const {
    return std::string(
        Lines[N.position().Line - 1].substr(0, N.position().Column - 1));
  }

  std::map<uint32_t, std::string> All;

private:
  std::vector<std::string_view> Lines;
};

} // namespace

llvm::Expected<Prototype> generate(const Engine &Linked,
                                   const std::string &Root,
                                   std::span<const Seam> Seams) {
  const Seam &S = Seams.front();
  std::optional<Located> Region = locate(Linked.program(), S);
  if (!Region)
    return Prototype{.Blockers = {{S.Where, "only Python is translated"}}};
  for (const Seam &Other : Seams.subspan(1))
    llvm::append_range(Region->Statements,
                       locate(Linked.program(), Other)->Statements);
  // In a function that is a seam only because it was named, the loops are the
  // work.
  if (S.Patterns.empty() && llvm::any_of(Region->Statements, hasLoop))
    llvm::erase_if(Region->Statements, std::not_fn(hasLoop));
  const analysis::Function &Fn = *Region->In.Fn;
  const ir::Module &M = Fn.Def.module();

  std::string Bytes;
  source::Source File;
  llvm::Error Unread =
      files::readFile(files::join(Root, M.Path), source::MaxFileBytes)
          .moveInto(Bytes);
  if (!Unread)
    Unread = source::decode(Bytes, source::formatOf(M.Path)).moveInto(File);
  if (Unread)
    return llvm::createStringError("cannot read " + M.Path + ": " +
                                   llvm::toString(std::move(Unread)));
  if (File.Text.size() < Fn.Def.range().End ||
      static_cast<size_t>(llvm::count(File.Text, '\n')) + 1 <
          M.LineStarts.size())
    return llvm::createStringError(M.Path +
                                   " changed while it was being scanned");

  Variant V;
  bool Gradients = needsGradients(S);
  DependenceOf ClassOf = classesIn(Linked, M);
  std::string HostText;
  std::vector<std::string> Arrays;
  if (std::optional<Evidence> Why = whyNoVariant(*Region, S, File)) {
    V.Blockers = fitOf(*Region, S).Blockers;
    V.Blockers.push_back(*Why);
  } else {
    Host Side({Region->In, Region->In.isCompiled(), Gradients}, File.Text,
              Region->Statements, ClassOf);
    HostText = Side.rewrite(V);
    for (const std::string &Name : Side.arrays())
      Arrays.push_back('"' + Name + '"');
    if (V.Blockers.empty() && V.Launches == 0) {
      V.Blockers = fitOf(*Region, S).Blockers;
      V.Blockers.push_back({S.Where, "there is no `for` statement or NumPy "
                                     "expression here that could be a kernel"});
    }
  }

  std::string Stem = identifierFrom(Fn.name());
  std::string Package =
      "_" +
      identifierFrom(
          llvm::StringRef(files::baseName(M.Path)).rsplit('.').first.str() +
          "_" + Stem) +
      "_warp";
  std::string Folder = files::join(files::folderOf(M.Path), Package),
              Hook = "_warp_variant_of_" + Stem;
  Insertions Added(File.Text);
  if (V.Blockers.empty()) {
    Node Outermost;
    anyNode(M.root(), [&](Node N) {
      return (Outermost = N) != M.root() && N.contains(Fn.Def);
    });
    Added.before(Added.startOf(Outermost),
                 fmt::format(HookText, fmt::arg("hook", Hook),
                             fmt::arg("package", Package),
                             fmt::arg("switch", SwitchVariable)));
    for (auto &[Name, Text] : V.Helpers)
      Added.before(Added.startOf(Outermost), Text + "\n\n\n");
    std::string Indent = Added.indentOf(Fn.Def);
    Added.before(Added.startOf(Fn.Def),
                 Indent + HostText + (Indent.empty() ? "\n\n\n" : "\n\n"));
    // Above numba's decorator, which needs the function itself, and below all
    // others.
    Node Compiler = Region->In.compiler();
    Added.before(Compiler ? Added.lineOf(Compiler) : Fn.Def.position().Line,
                 fmt::format("{}@{}({}, arrays=[{}])\n", Indent, Hook,
                             Host::nameFor(Fn), llvm::join(Arrays, ", ")));
    bool IsAscii = llvm::all_of(Added.All, [](const auto &Entry) {
      return llvm::isASCII(Entry.second);
    });
    if ((File.Converted && !IsAscii) ||
        llvm::count(Bytes, '\n') != llvm::count(File.Text, '\n') ||
        (File.MarkBytes && Added.All.contains(1)))
      V.Blockers.push_back(
          at(Fn.Def, "the file's coding or line ends do not allow a patch; "
                     "convert it to plain UTF-8"));
    if (files::exists(files::join(Root, Folder)))
      V.Blockers.push_back(
          at(Fn.Def, "`" + Package + "` already exists beside the file"));
  }
  tidy(V.Blockers);
  tidy(V.Transfers);
  if (!V.Blockers.empty())
    return Prototype{.Blockers = std::move(V.Blockers)};

  patch::Splice Changed(Bytes);
  for (const auto &[Line, Text] : Added.All)
    Changed.addLines(Changed.offset(Line), Text);
  Prototype Made{.Transfers = V.Transfers, .Kernels = V.Kernels.size()};
  Made.Patch = preface(S, Made, Gradients) + Changed.diff(M.Path) +
               patch::creation(Folder + "/kernels.py",
                               kernelsFile(V, S, Region->In.isCompiled()));
  for (const EmbeddedFile &Support : supportFiles())
    Made.Patch +=
        patch::creation(files::join(Folder, Support.Name), Support.Text);
  return Made;
}

} // namespace seamscan::prototype
