#include "lib/config/TextFile.h"

#include "lib/files/Paths.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"

namespace seamscan {
namespace {

bool isUtf8(std::string_view Bytes) {
  const auto *At = reinterpret_cast<const llvm::UTF8 *>(Bytes.data());
  return llvm::isLegalUTF8String(&At, At + Bytes.size());
}

std::string fromWindows1252(std::string_view Bytes) {
  // Only 0x80 to 0x9F differ from Latin-1.
  constexpr std::u16string_view Upper = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
  std::string Text;
  for (unsigned char Byte : Bytes) {
    char Encoded[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
    char *End = Encoded;
    llvm::ConvertCodePointToUTF8(
        Byte >= 0x80 && Byte < 0xA0 ? Upper[Byte - 0x80] : Byte, End);
    Text.append(Encoded, End);
  }
  return Text;
}

} // namespace

llvm::Expected<std::string> readBytes(const std::string &Path) {
  auto Buffer = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return llvm::errorCodeToError(Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

llvm::Expected<std::string> decodeText(std::string_view Bytes) {
  std::string Decoded;
  llvm::ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  if (llvm::hasUTF16ByteOrderMark(Raw)) {
    if (Raw.size() % 2 != 0 || !llvm::convertUTF16ToUTF8String(Raw, Decoded))
      return llvm::createStringError("its UTF-16 is damaged or cut short");
  } else {
    if (Bytes.starts_with("\xEF\xBB\xBF"))
      Bytes.remove_prefix(3);
    Decoded = isUtf8(Bytes) ? std::string(Bytes) : fromWindows1252(Bytes);
  }
  if (Decoded.find('\0') != std::string::npos)
    return llvm::createStringError(
        "it is not text, or is UTF-16 with no byte-order mark");

  std::string Text;
  Text.reserve(Decoded.size());
  for (size_t I = 0; I < Decoded.size(); ++I)
    if (Decoded[I] != '\r')
      Text += Decoded[I];
    else if (Decoded[I + 1] != '\n')
      Text += '\n';
  return Text;
}

llvm::Expected<std::string> readText(const std::string &Path) {
  llvm::Expected<std::string> Bytes = readBytes(Path);
  if (!Bytes)
    return Bytes.takeError();
  return decodeText(*Bytes);
}

std::string citedPath(const std::string &Root, const std::string &Path) {
  auto RealRoot = llvm::expectedToOptional(files::realPath(Root));
  auto Real = llvm::expectedToOptional(files::realPath(Path));
  if (!RealRoot || !Real || Real == RealRoot)
    return Path;
  return files::relativeTo(*Real, *RealRoot).value_or(Path);
}

} // namespace seamscan
