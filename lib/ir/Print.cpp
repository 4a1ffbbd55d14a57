#include "lib/ir/Print.h"

#include <initializer_list>

namespace seamscan::ir {
namespace {

void printFlags(Node N, std::string &Out) {
  auto Print = [&](std::initializer_list<std::string_view> Names) {
    unsigned Bit = 1;
    for (std::string_view Name : Names) {
      if (N.has(Bit))
        Out.append(" :").append(Name);
      Bit <<= 1;
    }
  };
  if (N.is(Kind::Function))
    Print({"kernel", "device", "host", "method", "fallback", "damaged", "macro",
           "inactive", "static"});
  else if (N.is(Kind::Declare) || N.is(Kind::Star))
    Print(
        {"variadic", "keyword", "shared", "extern", "", "", "", "", "static"});
  else if (N.is(Kind::Type))
    Print({"pointer", "reference", "const", "array"});
  else if (isLoop(N.kind()))
    Print({"parallel", "tests-last"});
  else if (N.is(Kind::Assign))
    Print({"postfix"});
}

void printQuoted(std::string_view Text, std::string &Out) {
  Out += '"';
  for (char C : Text)
    Out += static_cast<unsigned char>(C) < ' ' || C == '\x7f' ? ' ' : C;
  Out += '"';
}

void printNode(Node N, unsigned Indent, std::string &Out) {
  if (!N) {
    Out += '_';
    return;
  }
  if (N.size() == 1 &&
      (N.is(Kind::Name) || N.is(Kind::Number) || N.is(Kind::Constant))) {
    Out += N.name();
    return;
  }
  if (N.size() == 1 && N.is(Kind::String))
    return printQuoted(N.name(), Out);
  Out += '(';
  if (N.is(Kind::Binary) || N.is(Kind::Unary))
    Out += spelling(N.op());
  else if (N.is(Kind::Assign))
    Out.append(spelling(N.op())).append("=");
  else
    Out += spelling(N.kind());
  if (N.is(Kind::String))
    printQuoted(N.name(), Out += ' ');
  else if (!N.name().empty())
    Out.append(" ").append(N.name());
  if (N.is(Kind::Function) || isLoop(N.kind()))
    Out += " @" + std::to_string(N.position().Line);
  printFlags(N, Out);
  bool Breaks = N.is(Kind::Block);
  for (Node Child : N.children()) {
    if (Breaks)
      Out.append("\n").append(Indent + 2, ' ');
    else
      Out += ' ';
    printNode(Child, Breaks ? Indent + 2 : Indent, Out);
  }
  Out += ')';
}

constexpr size_t LongestExpression = 48;

void printSource(Node N, std::string &Out);

void printList(std::string_view Open, NodeRange<false> Items,
               std::string_view Close, std::string &Out) {
  Out += Open;
  std::string_view Separator;
  for (Node Item : Items) {
    Out += Separator;
    printSource(Item, Out);
    Separator = ", ";
  }
  Out += Close;
}

int precedence(Node N) {
  if (!N.is(Kind::Binary))
    return 4;
  if (N.op() == Op::Add || N.op() == Op::Sub)
    return 1;
  if (N.op() == Op::Pow)
    return 3;
  return N.op() >= Op::Mul && N.op() <= Op::MatMul ? 2 : 0;
}

void printOperand(Node N, int Least, std::string &Out) {
  bool Encloses = precedence(N) < Least;
  Out += Encloses ? "(" : "";
  printSource(N, Out);
  Out += Encloses ? ")" : "";
}

void printSource(Node N, std::string &Out) {
  if (!N || Out.size() > LongestExpression)
    return;
  switch (N.kind()) {
  case Kind::Name:
  case Kind::Number:
  case Kind::Declare:
    Out += N.name();
    return;
  case Kind::Constant:
    Out += N.name() == "none" ? "None" : N.name();
    return;
  case Kind::Attribute:
    if (!N[0].is(Kind::Name) || N[0].name() != "this") {
      printOperand(N[0], 4, Out);
      Out += '.';
    }
    Out += N.name();
    return;
  case Kind::Index:
    printOperand(N[0], 4, Out);
    return printList("[", N.children().drop(1), "]", Out);
  case Kind::Call:
    printSource(N[0], Out);
    return printList("(", N.children().drop(1), ")", Out);
  case Kind::Slice:
    printSource(N[0], Out);
    printSource(N[1], Out += ':');
    return printSource(N[2], Out += N[2] ? ":" : "");
  case Kind::Keyword:
    return printSource(N[0], Out.append(N.name()).append("="));
  case Kind::Unary:
    Out.append(spelling(N.op())).append(N.op() == Op::Not ? " " : "");
    return printOperand(N[0], 3, Out);
  case Kind::Binary:
    printOperand(N[0], precedence(N), Out);
    Out.append(" ").append(spelling(N.op())).append(" ");
    return printOperand(N[1], precedence(N) + 1, Out);
  case Kind::Cast:
    return printOperand(N[1], 4, Out);
  case Kind::Launch:
    return printSource(N[0], Out);
  case Kind::Tuple:
    return printList("(", N.children(), ")", Out);
  case Kind::List:
    return printList("[", N.children(), "]", Out);
  default:
    Out += "…";
  }
}

} // namespace

std::string printTree(Node N) {
  std::string Out;
  printNode(N, 0, Out);
  return Out + '\n';
}

std::string printExpression(Node N) {
  std::string Out;
  printSource(N, Out);
  if (Out.size() <= LongestExpression)
    return Out;
  size_t End = LongestExpression;
  while ((static_cast<unsigned char>(Out[End]) & 0xC0) == 0x80)
    --End; // Not inside a UTF-8 sequence.
  return Out.substr(0, End) + "…";
}

} // namespace seamscan::ir
