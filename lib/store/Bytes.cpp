#include "lib/store/Bytes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace seamscan::store {

std::string Digest::hex() const {
  return llvm::utohexstr(High, /*LowerCase=*/true, 16) +
         llvm::utohexstr(Low, /*LowerCase=*/true, 16);
}

Digest digestOf(std::string_view Bytes) {
  llvm::XXH128_hash_t Hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Bytes));
  return {Hash.low64, Hash.high64};
}

uint64_t Reader::longNumber() {
  uint64_t Value = 0;
  for (unsigned Shift = 0; Shift < 64 && At != End; Shift += 7) {
    auto Byte = static_cast<uint8_t>(*At++);
    Value |= static_cast<uint64_t>(Byte & 0x7F) << Shift;
    if (Byte < 0x80)
      return Value;
  }
  return fail();
}

std::vector<std::string> Reader::texts() {
  std::vector<std::string> All(count());
  for (std::string &Text : All)
    Text = text();
  return All;
}

std::string seal(Format F, std::string_view Payload) {
  std::string Sealed = "seamscan " + std::string(F.Name) + " " +
                       std::to_string(F.Version) + "\n" +
                       digestOf(Payload).hex() + "\n";
  return Sealed += Payload;
}

llvm::Expected<std::string_view> unseal(Format F, std::string_view Sealed) {
  std::string Name(F.Name);
  llvm::StringRef Rest = Sealed;
  if (!Rest.consume_front("seamscan " + Name + " "))
    return llvm::createStringError("not a seamscan " + Name);
  auto [Version, Body] = Rest.split('\n');
  auto [Checksum, Payload] = Body.split('\n');
  if (!Body.empty() && Version != std::to_string(F.Version))
    return llvm::createStringError("written by another version of seamscan");
  if (Checksum != digestOf(Payload).hex())
    return llvm::createStringError("truncated or damaged");
  return std::string_view(Payload);
}

} // namespace seamscan::store
