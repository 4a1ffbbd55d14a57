// A unified diff that only adds lines and files.

#pragma once

#include <map>
#include <string>
#include <string_view>

namespace seamscan::prototype {

/// The part of a patch that inserts each text before the line of its number,
/// from 1. Bytes is the file as it is on disk, and the texts take its line
/// ends.
std::string insertionPatch(std::string_view Path, std::string_view Bytes,
                           const std::map<uint32_t, std::string> &Insertions);

/// The part of a patch that makes a file. Text ends in a line break.
std::string creationPatch(std::string_view Path, std::string_view Text);

} // namespace seamscan::prototype
