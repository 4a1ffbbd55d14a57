# What each Python framework has beside NumPy's names.
version: 1
library:
  - under: {.: torch}
    roles:
      download: cpu numpy
      upload: cuda
      add: add_
      subtract: sub_
      multiply: mul_
      divide: div_
      unsqueeze: unsqueeze unsqueeze_
      train: backward zero_grad

  - under: {torch.: torch, "torch::": torch}
    roles:
      layer: nn.*
      dense: nn.functional.* sparse.* autograd.grad
      math: special.*
      gather: nn.functional.grid_sample
      alias: autograd.Variable
      random: distributions.*
      convolution: nn.functional.conv*
      pool: nn.functional.max_pool*
      rearrange: nn.utils.rnn.*
      window: nn.functional.unfold
      copy: nn.functional.pad nn.Parameter
      elementwise: nn.functional.relu nn.functional.normalize nn.functional.one_hot nn.functional.softplus
      list: nn.ParameterList Size
      train: optim.* autograd.backward nn.utils.clip_grad* amp.GradScaler cuda.amp.GradScaler
      callback: autograd.Function autograd.function.Function library.custom_op
      no-gradients: no_grad inference_mode
      wrap: compile jit.script jit.trace jit.export jit.ignore jit.unused
      vectorize: vmap func.vmap
      wait: cuda.synchronize
      clock: cuda.Event profiler.* utils.benchmark.*
      select-device: cuda.set_device cuda.device_count
      capture: cuda.graph cuda.CUDAGraph cuda.make_graphed_callables
      native-module: ops.* classes.* utils.cpp_extension.load*
      io: utils.data.* utils.tensorboard.* hub.* distributed.*
      inert: >-
        nn.init.* cuda.* backends.* utils.* jit.* onnx.* fx.* amp.* autograd.* compiler.* library.* export.* mps.* _* is_*
        get_* set_* manual_seed autocast enable_grad Generator

  - under: {jax.: jax}
    roles:
      array: Array
      wrap: jit checkpoint remat grad value_and_grad custom_vjp custom_jvp named_call
      vectorize: vmap pmap numpy.vectorize
      fold: lax.fori_loop lax.scan lax.while_loop
      for-each: lax.map
      branch: lax.cond
      dense: nn.* lax.dot* lax.linalg.* scipy.linalg.*
      convolution: lax.conv* scipy.signal.*
      pool: lax.reduce_window
      window: lax.conv_general_dilated_patches
      scatter: ops.segment_*
      math: scipy.special.*
      alias: lax.stop_gradient
      callback: ffi.ffi_call
      host-callback: pure_callback experimental.io_callback experimental.host_callback.*
      kernel: experimental.pallas.pallas_call
      thread-index: experimental.pallas.program_id
      download: device_get
      upload: device_put
      wait: block_until_ready
      # Its generators take their state as an argument.
      create-like: random.*
      log: debug.*

  - under: {"": jax}
    roles:
      layer: flax.linen.* flax.nnx.* haiku.* equinox.nn.*
      train: optax.*
      alias: jaxtyping.*

  - under:
      tensorflow.: tensorflow
      tensorflow.math.: tensorflow
      tensorflow.compat.v1.: tensorflow
      tensorflow.compat.v1.math.: tensorflow
    roles:
      array: Tensor
      math: log
      reduction: reduce_sum reduce_mean reduce_prod reduce_any reduce_all reduce_logsumexp
      extremum: reduce_min reduce_max
      clamp: clip_by_value
      convert: constant convert_to_tensor
      copy: cast identity pad stop_gradient
      sequence: range
      join: concat stack
      split: unstack
      repeat: keras.backend.repeat_elements
      rearrange: meshgrid
      extent: shape
      gather: gather_nd batch_gather
      scatter: scatter_nd tensor_scatter_nd_* unsorted_segment_* segment_*
      compact: boolean_mask
      search: nn.top_k
      window: image.extract_patches
      dense: linalg.* nn.* signal.*
      norm: linalg.norm
      cross: linalg.cross
      convolution: nn.conv*
      layer: keras.layers.* layers.*
      train: GradientTape train.* keras.optimizers.*
      wrap: function
      native-module: load_op_library
      io: data.* io.* summary.* Session

  - under: {cupy.: cupy}
    roles:
      download: asnumpy
      kernel: RawKernel RawModule ElementwiseKernel ReductionKernel
      wrap: fuse
      wait: cuda.runtime.deviceSynchronize cuda.Stream.null.synchronize
      inert: cuda.*

  - under: {.: cupy}
    needs-array: true
    roles:
      download: get

  - under: {"": cupy}
    roles:
      kernel: cupyx.jit.rawkernel chainer.cuda.elementwise chainer.backends.cuda.elementwise chainer.backends.cuda.raw
      scatter: cupyx.scatter_*
      dense: cupyx.scipy.*

  - under: {numba.: none}
    roles:
      jit: jit njit cfunc extending.register_jitable
      ufunc: vectorize guvectorize
      stencil: stencil
      parallel-range: prange
      list: typed.List
      map: typed.Dict

  - under: {numba.cuda.: cuda, pycuda.: cuda}
    roles:
      kernel: jit compiler.SourceModule elementwise.ElementwiseKernel
      thread-index: grid
      upload: to_device gpuarray.to_gpu driver.memcpy_htod
      download: driver.memcpy_dtoh
      create: device_array gpuarray.zeros gpuarray.empty
      create-like: device_array_like
      wait: synchronize
      atomic: atomic.*

  - under: {.: cuda}
    roles:
      download: copy_to_host
      kernel: get_function
      launch: prepared_call prepared_async_call launch_n

  - under: {warp.: warp}
    roles:
      array: array1d array2d array3d array4d
      convert: array from_numpy from_torch from_jax
      create: zeros ones empty full
      create-like: zeros_like ones_like empty_like
      kernel: kernel
      thread-index: tid
      device-function: func func_native
      launch: launch launch_tiled
      device-call: copy utils.*
      wait: synchronize*
      capture: capture_* ScopedCapture
      clock: ScopedTimer
      train: Tape
      callback: jax_experimental.*

  - under: {"": cuda}
    roles:
      kernel: triton.jit taichi.kernel
      thread-index: triton.language.program_id
      device-function: taichi.func

  - under: {"": torch}
    roles:
      scatter: torch_scatter.*
      device-search: >-
        pytorch3d.ops.knn_points pytorch3d.ops.knn.knn_points pytorch3d.ops.ball_query frnn.frnn_grid_points
        torch_cluster.knn torch_cluster.knn_graph torch_cluster.radius torch_cluster.radius_graph torch_cluster.nearest
        torch_points_kernels.ball_query torch_points_kernels.knn kaolin.metrics.pointcloud.sided_distance
        kaolin.metrics.pointcloud.chamfer_distance pytorch3d.loss.chamfer_distance
        torch_geometric.nn.knn torch_geometric.nn.knn_graph torch_geometric.nn.radius torch_geometric.nn.radius_graph
      symbolic: pykeops.torch.LazyTensor
      rearrange: einops.rearrange
      repeat: einops.repeat
      reduction: einops.reduce
      dense: einops.einsum opt_einsum.contract
      layer: einops.layers.* torch_geometric.nn.* torchvision.models.* transformers.* timm.*
