// Everything that gates rest on besides the seams, as read from files.

#pragma once

#include "gates/Screen.h"
#include "gates/profile/Profile.h"
#include "gates/prose/Prose.h"
#include "lib/manifest/Manifest.h"

namespace seamscan::gates {

struct Grounds {
  /// The project's root as an absolute path, for matching a profile's frames.
  std::string Root;
  /// Sorted.
  std::vector<std::string> Files;
  Config Settings;
  std::optional<Intent> Answer;
  /// The documents that the user declared binding, and what they state.
  std::vector<std::string> Context;
  std::vector<prose::Reading> Binding;
  /// The documents that were merely found, and their likely statements.
  std::vector<std::string> Found;
  std::vector<prose::Reading> Leads;
  std::vector<Profile> Profiles;
  std::vector<manifest::Manifest> Manifests;
  std::vector<Evidence> Warnings;
};

/// Reads the documents among Known.Files into Known.Found and Known.Leads,
/// plainest statement first. Those in Known.Context are left out.
void findLeads(Grounds &Known);

} // namespace seamscan::gates
