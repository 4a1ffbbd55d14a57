// cProfile's output, which is Python's `marshal` of
//   {(file, line, name): (calls, calls, self, cumulative, {caller: (...)})}
// with times in seconds. Reading it needs no Python and runs nothing.

#include "gates/profile/Profile.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/DataExtractor.h"

#include <cmath>
#include <map>

namespace seamscan::gates {
namespace {

struct Object {
  enum Form : uint8_t { Number, Text, Tuple, Dict, End };

  Form Is = End;
  double Value = 0;
  llvm::StringRef Bytes;
  /// Indices of objects. A dictionary's keys and values alternate.
  std::vector<uint32_t> Items;
};

class Unmarshaller {
public:
  explicit Unmarshaller(llvm::StringRef Bytes)
      : Data(Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/0) {}

  /// The first object is the root.
  llvm::Expected<std::vector<Object>> run() {
    read(0);
    if (llvm::Error Short = At.takeError()) {
      consumeError(std::move(Short));
      return llvm::createStringError(
          "it is truncated: cProfile's data stops short at byte " +
          std::to_string(Data.size()));
    }
    if (Damaged)
      return llvm::createStringError(
          "it is damaged near byte " + std::to_string(At.tell()) +
          ", as when a binary file is copied as text");
    return std::move(Objects);
  }

private:
  static constexpr unsigned MaxDepth = 8;
  static constexpr uint8_t Referable = 0x80;

  bool good() { return At && !Damaged; }

  uint32_t read(unsigned Depth) {
    uint8_t Code = Data.getU8(At);
    if (Code == 'r') {
      uint32_t Index = Data.getU32(At);
      Damaged |= Index >= References.size();
      return Damaged ? 0 : References[Index];
    }
    auto Index = static_cast<uint32_t>(Objects.size());
    Objects.emplace_back();
    if (Code & Referable)
      References.push_back(Index);
    Damaged |= Depth > MaxDepth;
    if (good()) {
      Object Read = body(static_cast<char>(Code & ~Referable), Depth);
      Objects[Index] = std::move(Read);
    }
    return Index;
  }

  Object body(char Code, unsigned Depth) {
    switch (Code) {
    case '0':
      return {Object::End};
    case 'i':
      return {Object::Number,
              static_cast<double>(static_cast<int32_t>(Data.getU32(At)))};
    case 'l': {
      // Only counts of calls grow this large, and they are not used.
      int64_t Digits = static_cast<int32_t>(Data.getU32(At));
      Data.skip(At, 2 * std::abs(Digits));
      return {Object::Number};
    }
    case 'g':
      return {Object::Number, std::bit_cast<double>(Data.getU64(At))};
    case 'z':
    case 'Z':
      return {Object::Text, 0, Data.getBytes(At, Data.getU8(At))};
    case 'a':
    case 'A':
    case 's':
    case 't':
    case 'u':
      return {Object::Text, 0, Data.getBytes(At, Data.getU32(At))};
    case '(':
    case ')': {
      Object Tuple{Object::Tuple};
      uint32_t Count = Code == '(' ? Data.getU32(At) : Data.getU8(At);
      while (Tuple.Items.size() < Count && good())
        Tuple.Items.push_back(read(Depth + 1));
      return Tuple;
    }
    case '{': {
      Object Dict{Object::Dict};
      for (uint32_t Key = read(Depth + 1);
           good() && Objects[Key].Is != Object::End; Key = read(Depth + 1)) {
        Dict.Items.push_back(Key);
        Dict.Items.push_back(read(Depth + 1));
      }
      return Dict;
    }
    default:
      Damaged = true;
      return {};
    }
  }

  llvm::DataExtractor Data;
  llvm::DataExtractor::Cursor At{0};
  std::vector<Object> Objects;
  std::vector<uint32_t> References;
  bool Damaged = false;
};

class Reader {
public:
  explicit Reader(const std::vector<Object> &Objects) : Objects(Objects) {}

  llvm::Expected<Profile> run() {
    const std::vector<uint32_t> &Entries = Objects[0].Items;
    for (size_t I = 0; I < Entries.size(); I += 2) {
      uint32_t Callee = frame(Objects[Entries[I]]);
      const Object &Row = Objects[Entries[I + 1]];
      Read.Frames[Callee].Self = milliseconds(Row, 2);
      Read.Frames[Callee].Weight = milliseconds(Row, 3);
      Read.Total += Read.Frames[Callee].Self;

      const std::vector<uint32_t> &Callers = item(Row, 4, Object::Dict).Items;
      for (size_t J = 0; J < Callers.size(); J += 2)
        // The older `profile` module gives a caller a count and no times.
        if (const Object &Call = Objects[Callers[J + 1]];
            Call.Is == Object::Tuple)
          Read.Calls.push_back(
              {frame(Objects[Callers[J]]), Callee, milliseconds(Call, 3)});
    }
    if (Misshapen)
      return llvm::createStringError(
          "it holds Python data, but not cProfile's statistics");
    return std::move(Read);
  }

private:
  const Object &item(const Object &Tuple, size_t Index, Object::Form Wanted) {
    if (Tuple.Is == Object::Tuple && Index < Tuple.Items.size() &&
        Objects[Tuple.Items[Index]].Is == Wanted)
      return Objects[Tuple.Items[Index]];
    Misshapen = true;
    return Nothing;
  }

  double milliseconds(const Object &Tuple, size_t Index) {
    double Seconds = item(Tuple, Index, Object::Number).Value;
    Misshapen |= !std::isfinite(Seconds);
    return std::max(Seconds, 0.0) * 1e3;
  }

  uint32_t frame(const Object &Key) {
    llvm::StringRef File = item(Key, 0, Object::Text).Bytes;
    auto Line = static_cast<uint32_t>(
        std::fmin(std::fmax(item(Key, 1, Object::Number).Value, 0), 1e9));
    llvm::StringRef Name = item(Key, 2, Object::Text).Bytes;
    auto [At, IsNew] =
        Indices.try_emplace({File, Line, Name}, Read.Frames.size());
    // A built-in function's file is `~`.
    if (IsNew)
      Read.Frames.push_back({Name.str(), File == "~" ? "" : File.str(), Line});
    return At->second;
  }

  const std::vector<Object> &Objects;
  const Object Nothing;
  Profile Read{.Format = ProfileFormat::Pstats, .Timed = true};
  std::map<std::tuple<llvm::StringRef, uint32_t, llvm::StringRef>, uint32_t>
      Indices;
  bool Misshapen = false;
};

} // namespace

llvm::Expected<Profile> parsePstats(std::string_view Bytes) {
  llvm::Expected<std::vector<Object>> Objects = Unmarshaller(Bytes).run();
  if (!Objects)
    return Objects.takeError();
  return Reader(*Objects).run();
}

} // namespace seamscan::gates
