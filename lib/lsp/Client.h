// The editor, as the server sees it: JSON-RPC on standard input and output, and
// what it said that it can do.

#pragma once

#include "lib/source/Columns.h"

#include "llvm/Support/JSON.h"

namespace seamscan::lsp {

namespace json = llvm::json;

enum class ErrorCode : int32_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  NotInitialized = -32002,
  Cancelled = -32800,
};

/// What lies under Keys, one inside the other; null if anything is amiss.
const json::Value &at(const json::Value &From,
                      std::initializer_list<llvm::StringRef> Keys);
/// None if List is no array.
llvm::ArrayRef<json::Value> itemsOf(const json::Value &List);
/// A JSON string, whether or not Text is valid UTF-8.
json::Value jsonText(std::string Text);
std::string serialized(const json::Value &Value);

class Client {
public:
  /// Reads once from standard input, and returns the messages that are now
  /// whole. Answers a malformed one itself, and skips what is no message.
  std::vector<json::Value> receive();
  bool hasLeft() const { return Left; }

  void reply(const json::Value &Id, json::Value Result);
  void refuse(const json::Value &Id, ErrorCode Code, std::string Message);
  void notify(llvm::StringRef Method, json::Value Params);
  /// Params is JSON already, and Method needs no escapes.
  void notifySerialized(llvm::StringRef Method, const std::string &Params);
  /// The answer is of no interest.
  void request(llvm::StringRef Method, json::Value Params);

  /// What its columns count.
  source::Unit Counts = source::Unit::Utf16;
  bool ShowsProgress = false;

private:
  std::optional<std::string> takeBody();
  void send(json::Object Message);
  void sendBody(const std::string &Body);

  std::string Unread;
  int64_t Requests = 0;
  bool Left = false;
};

} // namespace seamscan::lsp
