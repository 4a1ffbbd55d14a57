// The keys of each record. One list serves both writing and reading: Key is
// called with each key and the member that it stands for.

#pragma once

#include "measure/records/Figures.h"

namespace seamscan::measure {

inline Strings namesOf(Mode) { return modeNames(); }
inline Strings namesOf(CompareBy) { return compareByNames(); }
inline Strings namesOf(VariantKind) { return variantKindNames(); }
inline Strings namesOf(OutputSource) { return {"output", "file", "printed"}; }
inline Strings namesOf(GateStatus) { return gateStatusNames(); }
inline Strings namesOf(Attribution) {
  return {"none", "by-id", "only-new-process"};
}
inline Strings namesOf(CounterState) {
  return {"unused", "counting", "no-library", "taken"};
}
inline Strings namesOf(Standing) {
  return {"not-run", "failed",   "discarded",       "wrong",
          "correct", "measured", "missed-threshold"};
}

void fields(auto &Key, Activity &V) {
  Key("launches", V.Launches)("graph_launches", V.GraphLaunches);
  Key("waits", V.Waits)("copies", V.Copies);
  Key("bytes_to_device", V.BytesToDevice)("bytes_to_host", V.BytesToHost);
  Key("bytes_on_device", V.BytesOnDevice);
  Key("copy_ns", V.CopyNanoseconds)("wait_ns", V.WaitNanoseconds);
}

void fields(auto &Key, Score &V) {
  Key("calls", V.Calls)("distinct_inputs", V.DistinctInputs);
  Key("unmatched", V.Unmatched)("values", V.Values);
  Key("mismatches", V.Mismatches)("largest_difference", V.LargestDifference);
  Key("examples", V.Examples)("outputs", V.Outputs)("opaque", V.Opaque);
  Key("caught", V.Caught)("uncaught", V.Uncaught);
}

void fields(auto &Key, SeamRun &V) {
  Key("id", V.Id)("calls", V.Calls)("total_ns", V.Nanoseconds);
  Key("call_ns", V.CallNanoseconds)("first_entry_seconds", V.FirstEntry);
  Key("captured_calls", V.Captured)("overlapped", V.Overlapped);
  Key("device_work", V.Work)("host_peak_bytes", V.HostPeak);
  Key("device_peak_bytes", V.DevicePeak)("signatures", V.Signatures);
  Key("boundary_bytes", V.BoundaryBytes)("obstacle", V.Obstacle);
  Key("other_copy", V.OtherCopy)("compiled_under", V.CompiledUnder);
  Key("registered", V.Registered)("changes_arguments", V.ChangesArguments);
  Key("null_ratio", V.NullRatio)("score", V.Scored);
}

void fields(auto &Key, ProcessRun &V) {
  Key("pid", V.Id)("used_device", V.UsedDevice)("cuda_error", V.DeviceError);
  Key("counters", V.Counters)("nvml_attribution", V.DeviceMemory);
  Key("host_peak_bytes", V.HostPeak)("device_peak_bytes", V.DevicePeak);
  Key("versions", V.Versions)("warp_import_seconds", V.WarpImport);
  Key("warp_init_seconds", V.WarpInit)("warp_load_seconds", V.WarpLoad);
  Key("warp_devices", V.WarpDevices)("allocator_peak_bytes", V.AllocatorPeaks);
  Key("seams", V.Seams);
}

void fields(auto &Key, Run &V) {
  Key("mode", V.Kind)("wall_seconds", V.Seconds)("failure", V.Failure);
  Key("other_device_processes", V.Others)("processes", V.Processes);
}

void fields(auto &Key, Case &V) {
  Key("seam", V.Seam)("case", V.Name)("size", V.Size)("runs", V.Runs);
}

void fields(auto &Key, Function &V) { Key("path", V.Path)("function", V.Name); }

void fields(auto &Key, Excuse &V) { Key("waived", V.Waived)("words", V.Words); }

void fields(auto &Key, Threshold &V) {
  Key("speedup", V.Speedup)("of_application", V.OfApplication);
  Key("max_seconds", V.MaxSeconds)("max_host_bytes", V.MaxHostBytes);
  Key("max_device_bytes", V.MaxDeviceBytes);
}

void fields(auto &Key, Comparison &V) {
  Key("source", V.Source)("name", V.Name)("by", V.By)("dtype", V.Dtype);
  Key("relative", V.Relative)("absolute", V.Absolute);
  Key("predicate_file", V.PredicateFile);
  Key("predicate_function", V.PredicateFunction);
}

void fields(auto &Key, Variant &V) {
  Key("name", V.Name)("kind", V.Kind)("patch", V.Patch)("timer", V.TimerPatch);
  Key("route", V.Route)("variables", V.Variables)("gpu", V.Gpu);
  Key("generated", V.Generated);
}

void fields(auto &Key, PlannedSeam &V) {
  Key("id", V.Id)("where", V.Where)("line", V.Line)("python", V.IsPython);
  Key("patterns", V.Patterns)("finding", V.Finding)("contract", V.Contract);
  Key("gpu", V.Gpu)("boundary", V.Boundary)("timer", V.TimerPatch);
  Key("hypothesis", V.Hypothesis)("threshold", V.Accept);
  Key("compare", V.Comparisons)("contractual", V.Contractual);
  Key("oracle", V.Oracle)("routes", V.Routes)("variants", V.Variants);
}

void fields(auto &Key, Attempt &V) {
  Key("standing", V.Outcome)("why", V.Why)("score", V.Scored);
}

void fields(auto &Key, SeamOutcome &V) {
  Key("plan", V.Planned)("terms_fixed", V.TermsFixed)("abort", V.Abort);
  Key("missing", V.Missing)("no_ceiling", V.NoCeiling)("gate_f", V.GateF);
  Key("gate_f_reason", V.GateFReason)("notes", V.Notes);
  Key("attempts", V.Attempts);
}

void fields(auto &Key, Device &V) {
  Key("ordinal", V.Ordinal)("name", V.Name)("uuid", V.Uuid);
  Key("sm", V.Architecture)("memory_bytes", V.MemoryBytes);
  Key("driver_cuda", V.DriverCuda);
}

void fields(auto &Key, DeviceState &V) {
  Key("driver", V.Driver)("used_bytes", V.UsedBytes);
  Key("busy_percent", V.BusyPercent)("sm_clock_mhz", V.ClockMegahertz);
  Key("celsius", V.Celsius)("processes", V.Processes);
}

void fields(auto &Key, Host &V) {
  Key("seamscan", V.Backend)("system", V.System)("processor", V.Processor);
  Key("cores", V.Cores)("memory_bytes", V.MemoryBytes)("device", V.Gpu);
  Key("no_device", V.NoGpu)("device_before", V.Before)("device_after", V.After);
}

void fields(auto &Key, Probe &V) {
  Key("context_seconds", V.Context)("context_bytes", V.ContextBytes);
  Key("launch_and_wait_seconds", V.LaunchAndWait);
  Key("queued_launch_seconds", V.QueuedLaunch);
  Key("round_trip_seconds", V.RoundTrip);
  Key("pageable_to_device_bytes_per_second", V.PageableToDevice);
  Key("pinned_to_device_bytes_per_second", V.PinnedToDevice);
  Key("pageable_to_host_bytes_per_second", V.PageableToHost);
  Key("pinned_to_host_bytes_per_second", V.PinnedToHost);
  Key("device_copy_bytes_per_second", V.DeviceCopy);
}

void fields(auto &Key, Objective &V) {
  Key("target_seconds", V.TargetSeconds);
  Key("memory_budget_bytes", V.MemoryBudgetBytes);
  Key("capacity_limited", V.CapacityLimited);
  Key("material_factor", V.MaterialFactor);
}

void fields(auto &Key, Evaluation &V) {
  Key("stamp", V.Stamp)("project", V.Project)("tree_sha256", V.TreeDigest);
  Key("intent", V.Intent)("authorization", V.Authorization);
  Key("scope_sha256", V.ScopeDigest)("scope", V.Scope)("command", V.Command);
  Key("representative", V.Representative)("size", V.Size)("sweep", V.Sweep);
  Key("objective", V.Goal)("env", V.Env)("probe", V.Costs)("seams", V.Seams);
  Key("no_probe", V.NoProbe);
  Key("unfinished", V.Unfinished)("earlier", V.Earlier)("files", V.Files);
}

} // namespace seamscan::measure
