// The pieces that every JSON document is made of.

#pragma once

#include "lib/seam/Seam.h"

#include "llvm/Support/JSON.h"

#include <span>

namespace seamscan::output {

class JsonWriter : public llvm::json::OStream {
public:
  explicit JsonWriter(llvm::raw_ostream &Out)
      : OStream(Out, /*IndentSize=*/2) {}

  /// Invalid UTF-8, as a path may hold, becomes U+FFFD.
  void text(std::string_view Text);
  void text(llvm::StringRef Key, std::string_view Text);
  /// Empty text becomes null.
  void textOrNull(llvm::StringRef Key, std::string_view Text);
  /// In the fewest digits that read back as Value.
  void real(llvm::StringRef Key, double Value);

  /// Calls Write, inside an object of its own, for each of Items.
  void objects(llvm::StringRef Key, const auto &Items, auto Write) {
    attributeArray(Key, [&] {
      for (const auto &Item : Items)
        object([&] { Write(Item); });
    });
  }
  void texts(llvm::StringRef Key, std::span<const std::string> Texts);

  /// Adds `path`, `line` and the rest to the open object; none that is 0.
  void place(const Place &Where);
  void evidence(llvm::StringRef Key, std::span<const Evidence> All);
};

/// One object, whose members Write adds, and a line break.
void writeJsonDocument(llvm::raw_ostream &To,
                       llvm::function_ref<void(JsonWriter &)> Write);
std::string jsonDocument(llvm::function_ref<void(JsonWriter &)> Write);

/// Adds the seam's members to the open object.
void writeSeam(JsonWriter &Out, const Seam &S);

} // namespace seamscan::output
