// Functions of libraries that are loaded at run time.

#pragma once

#include <dlfcn.h>

namespace seamscan::measure {

/// Sets Function to the library's symbol Name, and returns whether it has one.
template <typename F> bool bind(void *Library, const char *Name, F *&Function) {
  Function = Library ? reinterpret_cast<F *>(dlsym(Library, Name)) : nullptr;
  return Function != nullptr;
}

} // namespace seamscan::measure
