#include "measure/cli/Doctor.h"

#include "measure/device/Device.h"
#include "measure/device/Nvml.h"
#include "measure/run/Scratch.h"

#include <cstdio>
#include <unistd.h>

namespace seamscan::measure {
namespace {

class Checklist {
public:
  void pass(const char *Check, const std::string &Finding) {
    say("ok", Check, Finding);
  }
  /// Skipped are the later checks that need this one.
  void fail(const char *Check, const std::string &Finding,
            const std::string &Remedy,
            std::initializer_list<const char *> Skipped = {}) {
    say("FAILED", Check, Finding);
    say("", "", Remedy);
    for (const char *Later : Skipped)
      say("skipped", Later, concat("needs ", Check));
    Healthy = false;
  }

  bool Healthy = true;

private:
  static void say(const char *Mark, const char *Check,
                  const std::string &Finding) {
    std::printf("%-8s %-8s %s\n", Mark, Check, printable(Finding).c_str());
    std::fflush(stdout);
  }
};

void checkCuda(Checklist &List, const Supervisor &Children, unsigned Ordinal) {
  constexpr unsigned OldestArchitecture = 75;
  // WSL has a device file of its own.
  std::string File = exists("/dev/dxg") ? "/dev/dxg" : "/dev/nvidiactl";
  if (!exists(File))
    return List.fail(
        "driver", "there is no NVIDIA driver: " + File + " does not exist",
        "Install the NVIDIA driver, or start the container with `--gpus all`. "
        "`seamscan plan --bundle` packs the work for another host.",
        {"device", "runtime", "launch"});
  if (access(File.c_str(), R_OK | W_OK) != 0)
    return List.fail("driver", "this user may not open " + File,
                     "Join the group that owns it, and log in again.",
                     {"device", "runtime", "launch"});
  std::string Version = Nvml("").state().Driver;
  List.pass("driver",
            Version.empty()
                ? File +
                      "; NVML is absent, so device memory will not be available"
                : "version " + Version);

  Result<Device> Gpu = findDevice(Children, Ordinal);
  if (!Gpu)
    return List.fail("device", Gpu.error().Message,
                     "Check CUDA_VISIBLE_DEVICES and --device, and that "
                     "`nvidia-smi` lists the GPU; "
                     "after a driver upgrade, restart the host.",
                     {"runtime", "launch"});
  std::string Finding = concat(
      Gpu->Name, ", sm_", Gpu->Architecture, ", ",
      formatBytes(static_cast<double>(Gpu->MemoryBytes)), ", device ", Ordinal);
  if (Gpu->Architecture < OldestArchitecture)
    return List.fail(
        "device", Finding,
        concat("Use a GPU of sm_", OldestArchitecture, " or later."),
        {"runtime", "launch"});
  List.pass("device", Finding);

  std::string Versions =
      concat("the driver supports CUDA ", cudaVersionName(Gpu->DriverCuda),
             ", and this program has ", cudaVersionName(runtimeCuda()));
  // Within one major version, an older driver runs a newer runtime.
  if (Gpu->DriverCuda / 1000 < runtimeCuda() / 1000)
    return List.fail("runtime", Versions,
                     concat("Upgrade to a driver for CUDA ",
                            runtimeCuda() / 1000,
                            ", or install NVIDIA's cuda-compat package."),
                     {"launch"});
  List.pass("runtime", Versions);

  if (Failure Failed = tryKernel(Children, *Gpu))
    return List.fail("launch", Failed->Message,
                     "See with `nvidia-smi` whether the device is full, in "
                     "exclusive mode or faulty.");
  List.pass("launch", "a kernel ran and wrote the right values");
}

void checkPython(Checklist &List, const Scratch &Space,
                 const std::string &Python) {
  Failure Crashed =
      Space.runTool(Python, {{Python, Space.runtime() + "/warp_doctor.py"}});
  std::map<std::string, std::string> Said;
  Result<std::string> Log = readFile(Space.path("tool.log"));
  for (const std::string &Line : split(Log ? *Log : "", "\n"))
    if (size_t Gap = Line.find(' ');
        Line.starts_with("seamscan:") && Gap != std::string::npos)
      Said[Line.substr(0, Gap).substr(Line.find(':') + 1)] =
          Line.substr(Gap + 1);
  auto Why = [&](const char *Key) {
    return Said.contains(Key)
               ? Said[Key]
               : Crashed.value_or(Error{Python + " gave no answer"}).Message;
  };
  if (!Said.contains("python"))
    return List.fail("python",
                     Said.contains("old") ? Python + " is Python " + Said["old"]
                                          : Why("python"),
                     "Name the project's interpreter, of Python 3.10 or later, "
                     "with --python.",
                     {"warp", "cache"});
  List.pass("python", Python + " is Python " + Said["python"]);

  if (!Said.contains("warp"))
    return List.fail(
        "warp", Why("import-error"),
        "Run `" + shellQuoted(Python) +
            " -m pip install warp-lang`. Only Warp variants need it.",
        {"cache"});
  std::string Warp = "Warp " + Said["warp"];
  if (Said.contains("cuda"))
    List.pass("warp", Warp + " resolves to " + Said["cuda"]);
  else if (Said.contains("cpu"))
    List.fail("warp",
              Warp + " resolves to the CPU, where its runs are discarded",
              "Mend the checks above; if they pass, install a Warp build for "
              "this driver's CUDA.");
  else if (Said.contains("cache-error"))
    List.fail("warp", Warp + " does not start without its kernel cache",
              "Mend the next check.");
  else
    return List.fail("warp", Warp + " does not start: " + Why("init-error"),
                     "Reinstall warp-lang.", {"cache"});

  if (!Said.contains("cache"))
    return List.fail("cache", Why("cache-error"),
                     "Set WARP_CACHE_PATH to a writable folder.");
  List.pass("cache", Said["cache"] + " is writable");
}

} // namespace

ExitStatus doctor(unsigned Ordinal, const std::string &Python) {
  Supervisor Children;
  Checklist List;
  checkCuda(List, Children, Ordinal);
  if (Result<Scratch> Space = Scratch::create(Children))
    checkPython(List, *Space, Python);
  else
    List.fail("python", Space.error().Message,
              "Set TMPDIR to a writable folder.", {"warp", "cache"});
  return List.Healthy ? Ran : CheckFailed;
}

} // namespace seamscan::measure
