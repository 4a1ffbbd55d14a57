version: 1
project: example
intent: optional
tree:
  root: tree
  pins: files/plan.sha256
workload:
  command: "python3 -m particles --count {size} --steps 10"
  size: 2000
  sweep: [20, 200]
  representative: true
  python-path: [.]
objective:
  material-factor: 1.05
budget: {runs: 5, time-per-case: 10s}
seams:
  - id: "1772a7fd"
    path: particles/forces.py
    function: attraction
    line: 10
    patterns: [big-intermediate, spatial-neighbors]
    finding: "`attraction` forms an array over every pair of `points`, then reduces it"
    contract:
      device: host
      dtype: float64
      frequency: "every step of `Simulation.run`"
      lifetime: "many calls in one process"
      gradients: "no gradients"
      packaging: "pure-Python package"
    gpu: false
    hypothesis: A kernel that never forms the N×N×3 array is at least twice as fast as chunked NumPy, transfers included.
    threshold: {speedup: 2, of: call}
    compare:
      - {output: result, by: tolerance, relative: 1e-9, absolute: 1e-12}
    routes:
      algorithm: {waived: "A tree code would approximate the force, and the example wants it exact."}
      compiler: {absent: "pyproject.toml lists only NumPy, which has no compiler."}
      dependency: {absent: NumPy has no routine for pairwise forces.}
    variants:
      - {name: chunks, kind: in-project, route: layout, patch: files/chunks.patch}
      - {name: all-pairs, kind: warp, patch: files/all-pairs.patch}
