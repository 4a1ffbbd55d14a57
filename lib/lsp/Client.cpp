#include "lib/lsp/Client.h"

#include "lib/lsp/Task.h"
#include "lib/source/JsonText.h"

#include <unistd.h>

namespace seamscan::lsp {
namespace {

constexpr llvm::StringRef LengthHeader = "content-length:";
/// Past these, a header is taken for noise and not waited for.
constexpr size_t LongestHeaders = 4096;
constexpr size_t LongestMessage = size_t{256} << 20;

} // namespace

const json::Value &at(const json::Value &From,
                      std::initializer_list<llvm::StringRef> Keys) {
  static const json::Value Null(nullptr);
  const json::Value *Found = &From;
  for (llvm::StringRef Key : Keys) {
    Found = Found->getAsObject() ? Found->getAsObject()->get(Key) : nullptr;
    if (!Found)
      return Null;
  }
  return *Found;
}

llvm::ArrayRef<json::Value> itemsOf(const json::Value &List) {
  const json::Array *Items = List.getAsArray();
  return Items ? llvm::ArrayRef(Items->data(), Items->size())
               : llvm::ArrayRef<json::Value>();
}

json::Value jsonText(std::string Text) {
  return json::isUTF8(Text) ? std::move(Text) : json::fixUTF8(Text);
}

std::string serialized(const json::Value &Value) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  // Unbuffered, it would append to the string one character at a time.
  Out.SetBufferSize(1 << 12);
  Out << Value;
  Out.flush();
  return Text;
}

std::optional<std::string> Client::takeBody() {
  while (true) {
    size_t Start = llvm::StringRef(Unread).find_insensitive(LengthHeader);
    if (Start == std::string::npos) {
      // What is kept may be the first half of a header.
      Unread.erase(0, std::max(Unread.size(), LengthHeader.size()) -
                          LengthHeader.size());
      return std::nullopt;
    }
    llvm::StringRef Rest =
        llvm::StringRef(Unread).substr(Start + LengthHeader.size());
    llvm::StringRef Headers = Rest.take_front(LongestHeaders);
    size_t Blank = std::min(Headers.find("\n\r\n"), Headers.find("\n\n"));
    if (Blank == std::string::npos && Rest.size() < LongestHeaders)
      return std::nullopt;
    size_t Length = 0;
    if (Blank == std::string::npos ||
        Headers.split('\n').first.trim().getAsInteger(10, Length) ||
        Length > LongestMessage) {
      Unread.erase(0, Start + LengthHeader.size());
      continue;
    }
    Rest = Rest.substr(Rest.find('\n', Blank + 1) + 1);
    if (Rest.size() < Length)
      return std::nullopt;
    std::string Body(Rest.take_front(Length));
    Unread.erase(0, Rest.data() - Unread.data() + Length);
    return Body;
  }
}

std::vector<json::Value> Client::receive() {
  std::array<char, 1 << 16> Chunk;
  ssize_t Count = read(STDIN_FILENO, Chunk.data(), Chunk.size());
  Left |= Count == 0 || (Count < 0 && errno != EINTR && errno != EAGAIN);
  Unread.append(Chunk.data(), std::max<ssize_t>(Count, 0));

  std::vector<json::Value> Messages;
  while (std::optional<std::string> Body = takeBody()) {
    llvm::Expected<json::Value> Message = parseJsonText(*Body);
    if (Message) {
      Messages.push_back(std::move(*Message));
      continue;
    }
    refuse(nullptr, ErrorCode::ParseError, llvm::toString(Message.takeError()));
    // A length that was too great has swallowed the start of the next message.
    Unread.insert(0, *Body);
  }
  return Messages;
}

void Client::send(json::Object Message) {
  Message["jsonrpc"] = "2.0";
  sendBody(serialized(std::move(Message)));
}

void Client::notifySerialized(llvm::StringRef Method,
                              const std::string &Params) {
  sendBody(R"({"jsonrpc":"2.0","method":")" + Method.str() + R"(","params":)" +
           Params + "}");
}

void Client::sendBody(const std::string &Body) {
  Left |= !writeAll(STDOUT_FILENO,
                    "Content-Length: " + std::to_string(Body.size()) +
                        "\r\n\r\n" + Body);
}

void Client::reply(const json::Value &Id, json::Value Result) {
  send(json::Object{{"id", Id}, {"result", std::move(Result)}});
}

void Client::refuse(const json::Value &Id, ErrorCode Code,
                    std::string Message) {
  send(json::Object{
      {"id", Id},
      {"error", json::Object{{"code", static_cast<int>(Code)},
                             {"message", jsonText(std::move(Message))}}}});
}

void Client::notify(llvm::StringRef Method, json::Value Params) {
  send(json::Object{{"method", Method}, {"params", std::move(Params)}});
}

void Client::request(llvm::StringRef Method, json::Value Params) {
  send(json::Object{{"id", "seamscan-" + std::to_string(++Requests)},
                    {"method", Method},
                    {"params", std::move(Params)}});
}

} // namespace seamscan::lsp
