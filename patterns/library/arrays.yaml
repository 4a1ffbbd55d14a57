# The array libraries. Most share NumPy's names, as functions and as methods.
version: 1
library:
  # What is not named below still takes and gives that library's arrays.
  - under: {numpy.: numpy, jax.numpy.: jax, cupy.: cupy, torch.: torch}
    roles:
      rearrange: "*"

  - under:
      numpy.: numpy
      jax.numpy.: jax
      jax.lax.: jax
      cupy.: cupy
      torch.: torch
      tensorflow.: tensorflow
      tensorflow.math.: tensorflow
      tensorflow.compat.v1.: tensorflow
      tensorflow.compat.v1.math.: tensorflow
      "torch::": torch
      "at::": torch
      .: none
    roles:
      math: >-
        sin cos tan asin acos atan atan2 arcsin arccos arctan arctan2 sinh cosh tanh exp exp2 expm1 log2 log10 log1p
        sqrt sqrt_ rsqrt cbrt erf erfc sigmoid lgamma sinc exp_ logaddexp
      elementwise: >-
        abs abs_ absolute fabs sign neg negative reciprocal remainder fmod mod deg2rad rad2deg radians nan_to_num lerp
        conj addcmul addcdiv relu copysign bitwise_and bitwise_or bitwise_xor floor_divide masked_fill masked_fill_
      round: floor ceil round rint trunc floor_ around
      compare: >-
        isnan isinf isfinite isclose logical_and logical_or logical_not logical_xor less less_equal greater
        greater_equal not_equal lt le gt ge eq ne isin
      select: where
      clamp: clip clamp clamp_ clamp_min clamp_max clamp_min_ clamp_max_ minimum maximum fmin fmax
      add: add add_
      subtract: sub sub_ subtract
      multiply: mul mul_ multiply
      divide: div div_ divide true_divide
      power: pow pow_ power
      square: square
      cross: cross
      reduction: sum mean prod std var any all nansum nanmean logsumexp count_nonzero average trace std_mean var_mean nanstd nanvar
      extremum: min max amin amax nanmin nanmax ptp
      search: argmin argmax topk top_k kthvalue median nanmedian quantile percentile searchsorted bucketize digitize argpartition argKmin Kmin Kmin_argKmin
      sort: sort argsort lexsort
      scan: cumsum cumprod cummax cummin
      norm: norm norm2 sqnorm2
      dot: dot inner vdot
      dense: matmul mm bmm addmm baddbmm mv einsum tensordot kron inverse svd cholesky softmax log_softmax cov corrcoef
      create: zeros ones empty full eye identity new_zeros new_ones new_empty new_full
      create-like: zeros_like ones_like empty_like full_like
      sequence: arange linspace logspace
      copy: clone astype type_as
      rearrange: ravel flatten squeeze permute moveaxis movedim diagonal tril triu flip unflatten view_as expand_as
      reshape: reshape view
      unsqueeze: unsqueeze unsqueeze_ expand_dims
      transpose: transpose swapaxes t
      expand: expand broadcast_to
      repeat: repeat repeat_interleave tile
      outer: outer
      window: unfold as_strided
      shift: roll
      split: split chunk unbind tensor_split array_split
      gather: gather take take_along_axis take_along_dim index_select
      scatter: >-
        scatter scatter_ scatter_add scatter_add_ scatter_reduce scatter_reduce_ index_add index_add_ index_put
        index_put_ index_copy_ index_reduce_ put_along_axis
      count: bincount histc histogram histogram2d histogramdd
      compact: nonzero flatnonzero argwhere unique unique_consecutive masked_select

  - under: {numpy.: numpy, jax.numpy.: jax, cupy.: cupy, torch.: torch, "torch::": torch, "at::": torch}
    dtypes:
      float16: float16 half kHalf
      bfloat16: bfloat16
      float32: float32 single kFloat kFloat32
      float64: float64 double kDouble kFloat64
      complex64: complex64
      complex128: complex128
      int8: int8
      int16: int16
      int32: int32 kInt kInt32
      int64: int64 long intp int_ kLong kInt64
      uint8: uint8
      uint16: uint16
      uint32: uint32
      uint64: uint64
      bool: bool bool_
    roles:
      array: ndarray Tensor FloatTensor LongTensor BoolTensor DoubleTensor IntTensor TensorAccessor typing.NDArray typing.ArrayLike
      convert: array asarray asanyarray ascontiguousarray tensor as_tensor from_numpy from_blob fromiter
      math: log
      elementwise: interp angle real imag isposinf isneginf
      difference: diff gradient
      select: select
      norm: hypot linalg.norm linalg.vector_norm
      cross: linalg.cross
      copy: copy pad
      join: concatenate concat cat stack vstack hstack dstack column_stack append block
      pairing: meshgrid ix_ triu_indices tril_indices
      slice: s_ index_exp
      outer: add.outer subtract.outer multiply.outer
      scatter: add.at subtract.at maximum.at minimum.at
      reduction: add.reduce add.reduceat
      window: lib.stride_tricks.*
      dense: linalg.* fft.* cholesky_solve triangular_solve
      solve: linalg.solve* linalg.lstsq linalg.pinv linalg.svd linalg.eig* linalg.qr linalg.cholesky polyfit roots
      convolution: convolve correlate conv1d conv2d conv3d
      pair-distance: cdist pdist
      extent: shape size numel ndim
      boolean: allclose array_equal equal isscalar is_tensor issubdtype is_floating_point
      grid: ndindex
      cells: ndenumerate
      random: random.* rand randn randint randperm rand_like randn_like multinomial normal bernoulli
      io: load save savez savez_compressed loadtxt savetxt genfromtxt fromfile memmap
      inert: testing.* errstate dtype finfo iinfo pi inf nan e result_type device
      none: newaxis

  - under: {numpy.: numpy}
    roles:
      vectorize: vectorize
      for-each: apply_along_axis

  - under: {.: none}
    dtypes: {float32: float, float64: double, float16: half, int64: long, int32: int, bool: bool}
    roles:
      extent: "@shape @ndim @size size dim numel nelement"
      transpose: "@T"
      rearrange: "@mT"
      alias: "@flat contiguous detach requires_grad_ accessor packed_accessor32 packed_accessor64"
      begin: data_ptr const_data_ptr mutable_data_ptr
      copy: copy
      fill: fill fill_ zero_ copy_
      scalar: item
      download: tolist
      move: to
      wait: synchronize block_until_ready
      inert: register_buffer is_contiguous
      none: "@newaxis"

  - under: {.: jax}
    roles:
      alias: "@at"

  # These are members of much else too. Of `x.at[i]`, `set` is an update.
  - under: {.: none}
    needs-array: true
    roles:
      alias: "@data @values @real @imag"
      scatter: set
      copy: type
      math: log
