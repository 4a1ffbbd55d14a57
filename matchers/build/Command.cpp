#include "matchers/build/Command.h"

#include "matchers/fallback/Lexer.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

#include <deque>

namespace seamscan::build {
namespace {

using fallback::isOneOf;
using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

enum class Meaning : uint8_t {
  Ignored,
  Quoted,
  Angled,
  System,
  Forced,
  Define,
  Undefine,
  Standard,
  Language,
  Sysroot,
  Toolkit,
  OptionsFile,
  HostFlags,
};

/// A flag with a value, which follows it at once, after `=` or as a word.
struct ValueFlag {
  llvm::StringLiteral Name;
  Meaning Means;
};

/// A flag stands before those that are a prefix of it.
constexpr ValueFlag ValueFlags[] = {{"-include-pch", Meaning::Ignored},
                                    {"-iquote", Meaning::Quoted},
                                    {"-I", Meaning::Angled},
                                    {"--include-path", Meaning::Angled},
                                    {"--include-directory", Meaning::Angled},
                                    {"-isystem", Meaning::System},
                                    {"-idirafter", Meaning::System},
                                    {"--system-include", Meaning::System},
                                    {"-include", Meaning::Forced},
                                    {"--include", Meaning::Forced},
                                    {"--pre-include", Meaning::Forced},
                                    {"-imacros", Meaning::Forced},
                                    {"-D", Meaning::Define},
                                    {"--define-macro", Meaning::Define},
                                    {"-U", Meaning::Undefine},
                                    {"--undefine-macro", Meaning::Undefine},
                                    {"-stdlib", Meaning::Ignored},
                                    {"-std", Meaning::Standard},
                                    {"--std", Meaning::Standard},
                                    {"-x", Meaning::Language},
                                    {"--x", Meaning::Language},
                                    {"--sysroot", Meaning::Sysroot},
                                    {"--cuda-path", Meaning::Toolkit},
                                    {"--options-file", Meaning::OptionsFile},
                                    {"-optf", Meaning::OptionsFile},
                                    {"@", Meaning::OptionsFile},
                                    {"-Xcompiler", Meaning::HostFlags},
                                    {"--compiler-options", Meaning::HostFlags},
                                    {"-Wp,", Meaning::HostFlags}};

/// These take the next word, which may look like a flag or a file.
bool hasIgnoredValue(StringRef Flag) {
  return isOneOf(Flag, {"-o",        "-MF",      "-MT",
                        "-MQ",       "-arch",    "-code",
                        "-ccbin",    "-gencode", "--generate-code",
                        "-isysroot", "-target",  "-mllvm",
                        "--param",   "-Xlinker", "-Xassembler",
                        "-Xptxas",   "-Xcudafe", "-Xfatbin",
                        "-Xnvlink",  "-rdc"});
}

bool changesDialect(StringRef Flag) {
  return isOneOf(Flag, {"-fms-extensions", "-fdeclspec", "-fchar8_t",
                        "-fno-char8_t", "-funsigned-char", "-fsigned-char",
                        "-fno-operator-names", "-stdlib=libc++"});
}

bool isToolkit(const std::string &Root) {
  return fs::is_regular_file(Root + "/include/cuda_runtime.h");
}

class FlagReader {
public:
  FlagReader(llvm::ArrayRef<std::string> Words, const std::string &Folder,
             bool IsNvcc, Command &Into)
      : Pending(Words.begin(), Words.end()), Folder(Folder), IsNvcc(IsNvcc),
        Into(Into) {}

  /// What comes after a fault is still read.
  llvm::Error run() {
    llvm::Error First = llvm::Error::success();
    while (!Pending.empty()) {
      llvm::Error Next = readWord(take());
      if (First)
        llvm::consumeError(std::move(Next));
      else
        First = std::move(Next);
    }
    return First;
  }

private:
  std::string take() {
    std::string Word = std::move(Pending.front());
    Pending.pop_front();
    return Word;
  }

  llvm::Error readWord(const std::string &Word) {
    if (changesDialect(Word)) {
      Into.Switches.push_back(Word);
    } else if (isOneOf(Word, {"-fopenmp", "-qopenmp"}) ||
               Word.starts_with("-fopenmp=")) {
      // The directives are read from the text, whether they are on or not.
      Into.Switches.emplace_back("-D_OPENMP=201511");
    } else if (hasIgnoredValue(Word)) {
      if (!Pending.empty())
        take();
    } else if (const ValueFlag *Flag =
                   llvm::find_if(ValueFlags,
                                 [&](auto &F) {
                                   return StringRef(Word).starts_with(F.Name);
                                 });
               Flag != std::end(ValueFlags)) {
      return readValue(*Flag, StringRef(Word).drop_front(Flag->Name.size()));
    } else if (!Word.starts_with('-')) {
      Into.Operands.push_back(Word);
    }
    return llvm::Error::success();
  }

  llvm::Error readValue(const ValueFlag &Flag, StringRef Joined) {
    if (Joined.empty() && !Pending.empty() && Pending.front() == "-Xclang")
      take();
    Joined.consume_front("=");
    std::string Value =
        Joined.empty() && !Pending.empty() ? take() : Joined.str();
    if (Value.empty())
      return llvm::createStringError("`" + Flag.Name + "` needs a value");
    bool IsList = IsNvcc || Flag.Means == Meaning::HostFlags;
    std::vector<std::string> Items =
        IsList ? splitList(Value) : std::vector{Value};
    // These put words back in front of those that are pending.
    if (Flag.Means == Meaning::OptionsFile || Flag.Means == Meaning::HostFlags)
      std::reverse(Items.begin(), Items.end());
    for (const std::string &Item : Items)
      if (llvm::Error E = apply(Flag.Means, Item))
        return E;
    return llvm::Error::success();
  }

  /// nvcc splits a value at the commas that are neither quoted nor escaped.
  static std::vector<std::string> splitList(StringRef Value) {
    std::vector<std::string> Items(1);
    bool IsQuoted = false;
    for (; !Value.empty(); Value = Value.drop_front()) {
      IsQuoted ^= Value.front() == '"';
      if (Value.front() == ',' && !IsQuoted) {
        Items.emplace_back();
        continue;
      }
      if (Value.starts_with("\\,"))
        Value = Value.drop_front();
      Items.back() += Value.front();
    }
    std::erase(Items, "");
    return Items;
  }

  llvm::Error apply(Meaning Means, const std::string &Value) {
    auto Path = [&] { return resolvePath(Value, Folder); };
    switch (Means) {
    case Meaning::Ignored:
      break;
    case Meaning::Quoted:
      Into.Quoted.push_back(Path());
      break;
    case Meaning::Angled:
      Into.Angled.push_back(Path());
      break;
    case Meaning::System:
      Into.System.push_back(Path());
      break;
    case Meaning::Forced:
      // If it is not in the folder, it is looked for as any other header is.
      Into.Forced.push_back(fs::exists(Path()) ? Path() : Value);
      break;
    case Meaning::Define:
    case Meaning::Undefine:
      Into.Switches.push_back((Means == Meaning::Define ? "-D" : "-U") + Value);
      break;
    case Meaning::Standard:
      Into.Standard = Value;
      break;
    case Meaning::Language:
      if (isOneOf(Value, {"c", "c++", "cu", "cuda"}))
        Into.Lang = Value == "c"     ? ir::Language::C
                    : Value == "c++" ? ir::Language::Cxx
                                     : ir::Language::Cuda;
      break;
    case Meaning::Sysroot:
      if (fs::is_directory(Path()))
        Into.Switches.push_back("--sysroot=" + Path());
      break;
    case Meaning::Toolkit:
      if (!isToolkit(Path()))
        return llvm::createStringError("`--cuda-path`: there is no " + Path() +
                                       "/include/cuda_runtime.h");
      Into.Toolkit = Path();
      break;
    case Meaning::OptionsFile:
      return expandFile(Path());
    case Meaning::HostFlags:
      putBack(splitWords(Value));
      break;
    }
    return llvm::Error::success();
  }

  llvm::Error expandFile(const std::string &Path) {
    constexpr unsigned MostFiles = 64;
    if (++FilesExpanded > MostFiles)
      return llvm::createStringError("the options file " + Path +
                                     " includes itself");
    if (fs::is_regular_file(Path))
      if (auto File = llvm::MemoryBuffer::getFile(Path)) {
        StringRef Text = (*File)->getBuffer();
        Text.consume_front("\xef\xbb\xbf");
        putBack(splitWords(Text));
        return llvm::Error::success();
      }
    return llvm::createStringError("cannot read the options file " + Path);
  }

  void putBack(const std::vector<std::string> &Words) {
    Pending.insert(Pending.begin(), Words.begin(), Words.end());
  }

  std::deque<std::string> Pending;
  const std::string &Folder;
  bool IsNvcc;
  Command &Into;
  unsigned FilesExpanded = 0;
};

/// The toolkit whose `bin` holds Compiler, or nothing.
std::string toolkitOf(std::string Compiler, const std::string &Folder) {
  if (!path::has_parent_path(Compiler))
    if (auto Found = llvm::sys::findProgramByName(Compiler))
      Compiler = *Found;
  std::string Root =
      path::parent_path(path::parent_path(resolvePath(Compiler, Folder))).str();
  // Conda keeps the headers below `targets` alone.
  for (const char *Below : {"", "/targets/x86_64-linux", "/targets/sbsa-linux"})
    if (isToolkit(Root + Below))
      return Root + Below;
  return "";
}

} // namespace

llvm::Error readCommand(llvm::ArrayRef<std::string> Words,
                        const std::string &Folder, Command &Into) {
  Words = Words.drop_while([](const std::string &Word) {
    return isOneOf(path::stem(Word), {"ccache", "sccache", "distcc", "icecc",
                                      "buildcache", "env"}) ||
           (Word.find('=') < Word.find('/'));
  });
  if (Words.empty())
    return llvm::createStringError("it names no compiler");
  bool IsNvcc = path::stem(Words[0]) == "nvcc";
  if (IsNvcc)
    Into.Toolkit = toolkitOf(Words[0], Folder);
  return FlagReader(Words.drop_front(), Folder, IsNvcc, Into).run();
}

llvm::Error readFlags(llvm::ArrayRef<std::string> Words,
                      const std::string &Folder, Command &Into) {
  return FlagReader(Words, Folder, /*IsNvcc=*/false, Into).run();
}

std::vector<std::string> splitWords(StringRef Line) {
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver(Arena);
  llvm::SmallVector<const char *, 64> Words;
  llvm::cl::TokenizeGNUCommandLine(Line, Saver, Words);
  return {Words.begin(), Words.end()};
}

std::string resolvePath(StringRef Path, const std::string &Folder) {
  llvm::SmallString<256> Whole(Path), Real;
  path::make_absolute(Folder, Whole);
  if (!fs::real_path(Whole, Real))
    return std::string(Real);
  path::remove_dots(Whole, /*remove_dot_dot=*/true);
  return std::string(Whole);
}

} // namespace seamscan::build
