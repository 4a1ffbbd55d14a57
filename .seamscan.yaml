# seamscan's configuration. Nothing below holds until its `#` is removed.
version: 1

# exclude: ["third_party/**"]
# rules: [tools/seam-rules]
# context: [docs/deployment.md]  # documents whose statements are binding
# profiles: [{path: prof/prod.pstats, representative: true}]

# A statement covers everything, unless it has `paths` or `functions`.
statements:
  # # Perhaps: "E, obligations: A stated policy forbids compiled dependencies, run-time compilation or a writable kernel cache; A project that happens to be pure Python; rules that discourage dependencies"
  # - forbids: [runtime-compilation]
  #   source: "docs/gates.md:22"
  # # Perhaps: "Production is CPU-only.: Gate A"
  # - deployment: cpu-only
  #   source: "docs/gates.md:94"
  # # Perhaps: "An optional CUDA backend is acceptable.: Intent is settled"
  # - deployment: nvidia-optional
  #   source: "docs/gates.md:96"

# Other things that can be stated:
#
#   deployment: cpu-only | vendor-parity | non-nvidia | nvidia-optional | nvidia
#   forbids: [runtime-compilation, compiled-dependencies, writable-cache]
#   boundary: {crosses-every-call: true, calls: small, can-widen: false}
#   incumbent: {runs-on: cuda, maintained: true, meets-contract: true,
#               fraction-of-limit: 0.87}
#   objective: {metric: latency, target: 50ms, memory-budget: 8GiB}
#   goal: {non-performance: autodiff, regression-budget: 10%}
#   contract: {dtype: float32, size: "N = 2e6"}
