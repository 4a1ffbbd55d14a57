// Reads any bytes as a stored module, as cache entries and shards hold them.

#include "lib/store/Serialize.h"
#include "test/fuzz/Fuzzer.h"

void seamscan::fuzz(std::string_view Bytes) {
  llvm::consumeError(store::unseal({"shard", 1}, Bytes).takeError());
  store::Reader In(Bytes);
  ir::Module M = store::readModule(In);
  if (In.failed())
    return;
  for (ir::Node N : M.root().subtree()) {
    require(N.name().size() <= M.Text.size() && N.position().Line > 0,
            "a node leads outside its module");
    require(!N.lastChild() || N.contains(N.lastChild()),
            "a child is outside its parent");
  }
  store::Writer Once, Twice;
  store::writeModule(Once, M);
  store::Reader Again(Once.Bytes);
  store::writeModule(Twice, store::readModule(Again));
  require(Again.done() && Once.Bytes == Twice.Bytes, "it does not read back");
}
