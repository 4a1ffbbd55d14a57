# What a declared dependency already offers for each pattern. An evaluation
# measures these before a Warp variant; listing one is no advice to use it.
# Names are normalised, and a final `*` stands for any suffix.
version: 1

python:
  - names: [numpy]
    offers:
      big-intermediate: "`numpy.einsum`, which contracts without forming the product"
      window-reuse: "`numpy.lib.stride_tricks.sliding_window_view`"
  - names: [scipy]
    offers:
      spatial-neighbors: "`scipy.spatial.KDTree`"
      graph-labeling: "`scipy.ndimage.label` and `scipy.sparse.csgraph`"
      big-intermediate: "`scipy.spatial.distance.cdist` and sparse products"
      grid-stencil: "`scipy.ndimage` filters and `distance_transform_edt`"
      window-reuse: "`scipy.ndimage` filters and `scipy.signal.fftconvolve`"
  - names: [scikit-learn]
    offers:
      spatial-neighbors: "`sklearn.neighbors.KDTree` and `BallTree`"
      big-intermediate: "`sklearn.metrics.pairwise_distances_chunked`"
  - names: [scikit-image]
    offers:
      graph-labeling: "`skimage.measure.label` and `skimage.segmentation.flood`"
      grid-stencil: "`skimage.filters` and `skimage.measure.marching_cubes`"
      window-reuse: "`skimage.filters.rank` and `skimage.feature.match_template`"
  - names: [opencv, opencv-python*, opencv-contrib-python*]
    offers:
      graph-labeling: "`cv2.connectedComponents` and `cv2.floodFill`"
      grid-stencil: "`cv2.filter2D`"
      window-reuse: "`cv2.matchTemplate` and `cv2.boxFilter`"
  - names: [numba]
    offers:
      spatial-neighbors: &numba "`numba.njit` with `prange`"
      mesh-query: *numba
      big-intermediate: *numba
      window-reuse: *numba
      ragged-batch: *numba
      element-loop: *numba
      graph-labeling: "`numba.njit`"
      grid-stencil: "`numba.stencil`"
  - names: [numexpr]
    offers:
      big-intermediate: "`numexpr.evaluate`, which works in chunks"
  - names: [torch, pytorch]
    offers:
      big-intermediate: &compile "fusion by `torch.compile`"
      grid-stencil: *compile
      window-reuse: *compile
      launch-loop: "graph capture by `torch.cuda.graph`"
      ragged-batch: "`torch.nested` and `torch.vmap`"
      element-loop: "`torch.vmap`"
  - names: [jax]
    offers:
      big-intermediate: "fusion by `jax.jit`, and batches by `jax.lax.map`"
      grid-stencil: "fusion by `jax.jit`"
      launch-loop: "`jax.lax.scan` and `jax.lax.while_loop`"
      ragged-batch: "`jax.vmap` over `jax.lax.while_loop`"
      element-loop: "`jax.vmap`"
      stateful-ffi: "`jax.ffi`"
  - names: [cupy*]
    offers:
      graph-labeling: "`cupyx.scipy.ndimage.label`"
      big-intermediate: "`cupy.fuse` and `cupy.ReductionKernel`"
      grid-stencil: &cupy "`cupyx.scipy.ndimage` filters"
      window-reuse: *cupy
      launch-loop: "graph capture by `cupy.cuda.Stream.begin_capture`"
      element-loop: "`cupy.ElementwiseKernel`"
      host-fallback: "`cupyx.scipy`, which runs many SciPy routines on the device"
  - names: [triton]
    offers:
      big-intermediate: &triton "fused kernels by `triton.jit`"
      window-reuse: *triton
  - names: [pykeops]
    offers:
      spatial-neighbors: &keops "`LazyTensor` reductions, which store no pairs"
      big-intermediate: *keops
  - names: [torch-cluster]
    offers:
      spatial-neighbors: "`torch_cluster.radius` and `knn`, with CUDA kernels"
  - names: [torch-scatter]
    offers:
      ragged-batch: "`torch_scatter.segment_csr`"
  - names: [faiss*]
    offers:
      spatial-neighbors: "exact and approximate nearest-neighbour indexes"
  - names: [cuml*]
    offers:
      spatial-neighbors: "`cuml.neighbors.NearestNeighbors`"
  - names: [cugraph*]
    offers:
      graph-labeling: "`cugraph.connected_components` and `cugraph.bfs`"
  - names: [networkx]
    offers:
      graph-labeling: "`networkx.connected_components`"
  - names: [open3d]
    offers:
      spatial-neighbors: "`open3d.core.nns.NearestNeighborSearch`"
      mesh-query: "`open3d.t.geometry.RaycastingScene`"
  - names: [trimesh]
    offers:
      mesh-query: "`trimesh.proximity` and `Trimesh.ray`"
  - names: [embreex, pyembree]
    offers:
      mesh-query: "Embree's ray queries"
  - names: [libigl]
    offers:
      mesh-query: "`igl.signed_distance` and `igl.point_mesh_squared_distance`"
  - names: [rtree]
    offers:
      spatial-neighbors: &rtree "`rtree.index.Index` over bounding boxes"
      mesh-query: *rtree
  - names: [shapely]
    offers:
      spatial-neighbors: "`shapely.STRtree`"

cmake:
  - names: [openmp]
    offers:
      spatial-neighbors: &openmp "`#pragma omp parallel for`"
      mesh-query: *openmp
      grid-stencil: *openmp
      window-reuse: *openmp
      element-loop: *openmp
      ragged-batch: "`#pragma omp parallel for schedule(dynamic)`"
  - names: [tbb]
    offers:
      spatial-neighbors: &tbb "`tbb::parallel_for`"
      mesh-query: *tbb
      grid-stencil: *tbb
      window-reuse: *tbb
      ragged-batch: *tbb
      element-loop: *tbb
  - names: [kokkos]
    offers:
      grid-stencil: "`Kokkos::parallel_for` with `MDRangePolicy`"
      element-loop: "`Kokkos::parallel_for`"
  - names: [cudatoolkit]
    offers:
      launch-loop: "graph capture by `cudaStreamBeginCapture`"
      ragged-batch: "`cub::DeviceSegmentedReduce`"
      element-loop: "`thrust::transform`"
      host-fallback: "Thrust's and CUB's algorithms on the device"
      dense-algebra: "cuBLAS and cuFFT"
  - names: [eigen, eigen3]
    offers:
      dense-algebra: "Eigen's products and decompositions"
  - names: [blas, lapack, mkl, openblas]
    offers:
      dense-algebra: "tuned dense routines"
  - names: [nanoflann, flann]
    offers:
      spatial-neighbors: "a k-d tree"
  - names: [pcl]
    offers:
      spatial-neighbors: "`pcl::KdTreeFLANN`"
  - names: [cgal]
    offers:
      spatial-neighbors: "`CGAL::Kd_tree`"
      mesh-query: "`CGAL::AABB_tree`"
  - names: [embree]
    offers:
      mesh-query: "`rtcIntersect1` and `rtcPointQuery`"
  - names: [opencv]
    offers:
      graph-labeling: "`cv::connectedComponents` and `cv::floodFill`"
      grid-stencil: "`cv::filter2D`"
      window-reuse: "`cv::matchTemplate` and `cv::boxFilter`"
