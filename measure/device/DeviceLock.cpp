#include "measure/device/DeviceLock.h"

#include "measure/base/Process.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace seamscan::measure {

Result<DeviceLock> DeviceLock::acquire(const std::string &Uuid,
                                       const Supervisor &Signals) {
  // Not TMPDIR, which differs between users.
  std::string Path = "/tmp/seamscan-" + Uuid + ".lock";
  constexpr int Flags = O_RDONLY | O_CLOEXEC | O_NOFOLLOW;
  for (bool Said = false;; Said = true) {
    // Linux refuses O_CREAT on another user's file in /tmp.
    int File = open(Path.c_str(), Flags);
    if (File < 0)
      File = open(Path.c_str(), Flags | O_CREAT, 0444);
    if (File < 0)
      return Error{concat("cannot open ", Path, ": ", std::strerror(errno))};
    // The last holder removes the file, and a lock on a removed file is none.
    struct stat Info{};
    if (flock(File, LOCK_EX | LOCK_NB) == 0 && fstat(File, &Info) == 0 &&
        Info.st_nlink > 0)
      return DeviceLock(Path, File);
    close(File);
    if (!Said)
      std::fprintf(stderr, "waiting for another measurement to release %s\n",
                   Path.c_str());
    if (Signals.pause(0.2))
      return Error{"interrupted while waiting for the device"};
  }
}

DeviceLock::~DeviceLock() {
  if (File < 0)
    return;
  unlink(Path.c_str());
  close(File);
}

} // namespace seamscan::measure
