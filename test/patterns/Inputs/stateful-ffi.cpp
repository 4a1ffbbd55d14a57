#include <pybind11/pybind11.h>

struct Table {
  int Find(int Key) { return Count += Key; }
  int Count = 0;
};

PYBIND11_MODULE(tables, M) {
  pybind11::class_<Table>(M, "HashTable").def("insert_and_find", &Table::Find);
}
