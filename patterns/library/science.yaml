# Scientific libraries that compute on the CPU.
version: 1
library:
  - under: {scipy.: numpy}
    roles:
      host-routine: "*"
      inert: constants.* fft.next_fast_len sparse.is*
      io: io.*
      copy: sparse.csr_* sparse.csc_* sparse.coo_* sparse.lil_*
      math: special.*
      dense: linalg.* fft.* fftpack.* sparse.linalg.*
      solve: linalg.solve* linalg.lstsq linalg.pinv linalg.svd linalg.eig* linalg.qr linalg.cho* linalg.lu* linalg.expm
      fit: optimize.* integrate.* interpolate.* stats.linregress spatial.ConvexHull spatial.Delaunay
      norm: linalg.norm
      reduction: integrate.trapz integrate.trapezoid integrate.simps integrate.simpson
      scan: integrate.cumtrapz integrate.cumulative_*
      convolution: >-
        signal.convolve* signal.correlate* signal.fftconvolve ndimage.convolve* ndimage.correlate* ndimage.gaussian_filter*
      regions: ndimage.find_objects ndimage.measurements.find_objects
      window-filter: ndimage.generic_filter ndimage.filters.generic_filter ndimage.vectorized_filter
      spatial-index: spatial.KDTree spatial.cKDTree spatial.kdtree.KDTree
      pair-distance: spatial.distance.cdist spatial.distance.pdist spatial.distance_matrix
      distance: spatial.distance.euclidean spatial.distance.sqeuclidean
      graph-routine: >-
        sparse.csgraph.connected_components sparse.csgraph.breadth_first_* sparse.csgraph.dijkstra
        sparse.csgraph.shortest_path ndimage.label ndimage.measurements.label ndimage.binary_fill_holes
        ndimage.binary_propagation

  - under: {"": numpy}
    roles:
      host-routine: >-
        sklearn.* skimage.* cv2.* networkx.* shapely.* open3d.* igl.* ase.* trimesh.* pymetis.* spglib.* mcubes.* ot.* lap.*
        matplotlib.path.* pywt.*
      io: >-
        cv2.imread cv2.imwrite cv2.imshow cv2.Video* cv2.waitKey cv2.draw* cv2.line cv2.arrowedLine cv2.polylines
        cv2.putText skimage.io.* open3d.io.* open3d.visualization.* ase.io.* trimesh.load* pyrender.* polyscope.*
        torchvision.utils.*
      spatial-index: >-
        sklearn.neighbors.KDTree sklearn.neighbors.BallTree sklearn.neighbors.NearestNeighbors pykdtree.kdtree.KDTree
        rtree.index.Index open3d.geometry.KDTreeFlann shapely.STRtree shapely.strtree.STRtree pynndescent.NNDescent
        annoy.AnnoyIndex hnswlib.Index vesin.NeighborList ase.neighborlist.NeighborList freud.locality.*
        open3d.core.nns.*
      spatial-query: >-
        sklearn.neighbors.radius_neighbors_graph sklearn.neighbors.kneighbors_graph ase.neighborlist.neighbor_list
        ase.neighborlist.primitive_neighbor_list matscipy.neighbours.neighbour_list sklearn.cluster.DBSCAN
        sklearn.cluster.dbscan MDAnalysis.lib.distances.capped_distance MDAnalysis.lib.distances.self_capped_distance
        mdtraj.compute_neighbors mdtraj.compute_neighborlist
      isosurface: skimage.measure.marching_cubes* mcubes.marching_cubes* igl.marching_cubes
      inert: sklearn.model_selection.*
      dense: sklearn.metrics.pairwise*
      pair-distance: sklearn.metrics.pairwise.euclidean_distances sklearn.metrics.pairwise_distances
      mesh-index: open3d.t.geometry.RaycastingScene trimesh.proximity.ProximityQuery embreex.* pyembree.* pysdf.SDF
      mesh-query: >-
        trimesh.proximity.closest_point trimesh.proximity.signed_distance igl.signed_distance igl.winding_number
        igl.point_mesh_squared_distance igl.fast_winding_number* mesh_to_sdf.mesh_to_* mesh_to_sdf.sample_sdf*
        mesh2sdf.compute mesh2sdf.core.compute point_cloud_utils.signed_distance_to_mesh
      graph-routine: >-
        skimage.morphology.remove_small_* skimage.measure.label skimage.segmentation.flood* skimage.segmentation.watershed cv2.connectedComponents*
        cv2.floodFill cc3d.connected_components igl.connected_components networkx.connected_components

  - under: {.: none}
    roles:
      spatial-query: >-
        <spatial-query> query_ball_point query_ball_tree query_pairs query_radius kneighbors radius_neighbors
        sparse_distance_matrix search_knn_vector_3d search_radius_vector_3d knnSearch radiusSearch nearestKSearch
        findNeighbors knn_search FindClosestPoint FindClosestNPoints FindPointsWithinRadius
        compute_point_cloud_distance cluster_dbscan estimate_normals remove_statistical_outlier remove_radius_outlier
      mesh-query: >-
        <mesh-query> intersects_location intersects_first intersects_any cast_rays on_surface IntersectWithLine
        find_simplex
      graph-routine: cluster_connected_triangles
      native-module: <native-object>
      # Also of a copy that a project builds for itself.
      spatial-index: KDTree cKDTree BallTree

  - under: {"": none}
    roles:
      spatial-index: >-
        nanoflann::KDTree* flann::Index pcl::KdTreeFLANN pcl::search::KdTree boost::geometry::index::rtree
      mesh-index: CGAL::AABB_tree
      mesh-query: rtcIntersect* rtcOccluded* rtcPointQuery*
