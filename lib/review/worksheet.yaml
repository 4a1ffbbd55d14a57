# A CMP-D worksheet: does this operator merit a hand-written kernel?
# The framework is an unvalidated heuristic, as its authors say.
# Fill it in, then run `seamscan review --input FILE`.
version: 1
operator:
# compute | metadata | view | control-flow | light-elementwise
kind: compute
# For light-elementwise work, the layer that limits it: c | m | p | none
bottleneck:

# The three times weigh the layers; give them in one unit. A reference is the
# deviation at which a layer scores 1/e on your platform. It has no default.

# C, the data path.
#   How many bytes move, against the roofline minimum?
#   Does the tiling keep reused data on the chip?
#   Do registers spill?
c:
  deviation:
  reference:
  time:
  # Of the registers that a thread may have. Above 80%, C is unreliable.
  register-use:

# M, synchronisation.
#   Where does the host or the device wait, and for how long?
#   Which stream dependencies serialise work that could overlap?
#   Where does the pipeline have bubbles?
m:
  deviation:
  reference:
  time:

# P, numerics.
#   How far do results drift, against the threshold of this precision?
#   In training only: does the gradient keep its direction?
p:
  # From 0 to 1.
  convergence:
  time:

# Where each kind of evidence is. Without all three there is no score.
evidence:
  architecture:
  profile:
  precision:

# Answer each with true or false. Dynamic shapes have no score, unless you name
# the fixed subset that the figures are for.
dynamic-shapes:
fixed-subset:
# The vetoes, which override any score. Is the number of iterations unbounded,
# and if so, what bounds the accumulated error?
unbounded-iteration:
error-guarantee:
# Would the kernel parallelise across a true dependence?
true-dependence:
# Is there an aliasing or lifetime risk?
aliasing:

risks: []
owner:
next-step:
