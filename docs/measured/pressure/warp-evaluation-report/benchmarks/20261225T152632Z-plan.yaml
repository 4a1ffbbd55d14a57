version: 1
project: example
intent: optional
tree:
  root: tree
  pins: files/plan.sha256
workload:
  command: "pressure/solve 64 10"
  representative: true
  build: "make -C pressure"
objective:
  material-factor: 1.05
budget: {runs: 5, time-per-case: 5s}
seams:
  - id: "3e9952a5"
    path: pressure/solver.cu
    function: relax
    line: 46
    patterns: [launch-loop, cuda-incumbent]
    finding: "`relax` launches `jacobiStep` and waits for the device on every step"
    contract:
      device: device
      dtype: float32
      size: "MaxSteps steps"
      frequency: "every step of `main`"
      lifetime: "many calls in one process"
    gpu: true
    timer: files/plan.3e9952a5.timer.patch
    hypothesis: Reading the residuals once in 64 steps makes a solve at least 1.5 times as fast.
    threshold: {speedup: 1.5, of: call}
    compare:
      - {printed: frame, by: exact}
    variants:
      - {name: batches, kind: in-project, route: layout, patch: files/batches.patch}
      - {name: no-steps, kind: stub, patch: files/no-steps.patch}
