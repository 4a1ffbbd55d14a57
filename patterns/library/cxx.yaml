# C, C++ and their libraries for arrays and for parallel loops.
version: 1
library:
  - under: {"": none, "std::": none}
    dtypes:
      float32: float
      float64: [double, long double]
      int8: [char, signed char, int8_t]
      uint8: [unsigned char, uint8_t]
      int16: [short, int16_t]
      uint16: [unsigned short, uint16_t]
      int32: [int, int32_t]
      uint32: [unsigned, unsigned int, uint, uint32_t]
      int64: [long, long long, long int, int64_t, ptrdiff_t, ssize_t]
      uint64: [unsigned long, unsigned long long, uint64_t, size_t]
      bool: bool _Bool
    roles:
      math: >-
        sin cos tan asin acos atan atan2 sinh cosh tanh exp exp2 log log2 log10 log1p sqrt cbrt erf erfc
        sinf cosf tanf asinf acosf atanf atan2f sinhf coshf tanhf expf exp2f logf log2f log10f sqrtf rsqrtf cbrtf erff
      elementwise: abs fabs fabsf fmod fmodf copysign copysignf fma fmaf
      round: floor floorf ceil ceilf round roundf lround rint rintf trunc
      compare: isnan isinf isfinite
      power: pow powf
      norm: hypot hypotf
      extremum: min max fmin fmax fminf fmaxf
      create: malloc calloc aligned_alloc
      fill: memset memcpy memmove
      sort: qsort
      text: >-
        sprintf snprintf sscanf strcmp strncmp strlen strcpy strncpy strcat strchr strstr strtok strtol strtod atoi atof
        memcmp
      io: fopen fclose fread fwrite fscanf scanf fgets fgetc getc getchar fputc fputs fseek fflush getline popen system usleep sleep
      log: printf fprintf puts putchar perror
      clock: clock gettimeofday clock_gettime omp_get_wtime
      random: rand rand_r drand48
      exit: exit abort
      inert: free assert omp_get_thread_num omp_get_num_threads omp_get_max_threads

  - under: {"std::": none}
    roles:
      list: vector array deque list queue stack priority_queue span valarray tuple pair make_tuple make_pair
      map: map set unordered_map unordered_set multimap
      text: string basic_string string_view to_string stoi stof stod stringstream ostringstream istringstream basic_stringstream
      alias: unique_ptr shared_ptr move forward ref cref get
      clamp: clamp
      reduction: accumulate reduce
      extremum: min_element max_element
      search: lower_bound upper_bound nth_element
      sort: sort stable_sort partial_sort
      scan: partial_sum inclusive_scan exclusive_scan
      fill: fill fill_n iota
      swap: swap
      begin: begin end
      for-each: for_each transform transform_reduce count_if any_of all_of none_of
      io: ifstream ofstream fstream istream ostream basic_ifstream basic_ofstream basic_istream basic_ostream filesystem::*
      log: cout cerr clog
      clock: chrono::*
      random: mt19937* mersenne_twister_engine default_random_engine random_device uniform_* normal_distribution shuffle
      inert: numeric_limits*

  - under: {.: none}
    roles:
      extent: empty length
      element: at
      begin: begin end cbegin cend data
      append: push_back emplace_back push_front push emplace
      pop: pop_back pop_front erase
      peek: front back top
      fill: assign resize Set SetCenterPixel
      inert: reserve
      atomic: fetch_add fetch_sub

  - under: {"Eigen::": eigen}
    roles:
      array: >-
        Matrix Array MatrixBase DenseBase PlainObjectBase ArrayBase Map Ref SparseMatrix MatrixX* VectorX* RowVectorX* ArrayX*
      small-vector: Vector2* Vector3* Vector4* RowVector2* RowVector3* RowVector4* Matrix2* Matrix3* Matrix4* Quaternion* AlignedBox*
      dense: >-
        JacobiSVD BDCSVD LLT LDLT FullPivLU PartialPivLU HouseholderQR ColPivHouseholderQR SelfAdjointEigenSolver EigenSolver
        Simplicial* SparseLU SparseQR ConjugateGradient BiCGSTAB
      inert: Dynamic Triplet

  - under: {.: none}
    roles:
      extent: rows cols outerSize nonZeros
      element: row col coeff coeffRef ptr
      block: block segment head tail
      alias: array matrix derived eval cast noalias rowwise colwise
      norm: squaredNorm stableNorm sqrnorm lengthSquared squaredLength length2 length_squared squared_length magnitude
      math: normalized normalize
      elementwise: cwiseAbs cwiseProduct cwiseQuotient
      clamp: cwiseMin cwiseMax
      extremum: minCoeff maxCoeff
      repeat: replicate
      transpose: adjoint
      cross: determinant
      dense: llt ldlt lu fullPivLu partialPivLu householderQr colPivHouseholderQr jacobiSvd bdcSvd
      fill: setZero setOnes setConstant setIdentity

  - under: {"": none}
    roles:
      parallel-for: >-
        tbb::parallel_for tbb::parallel_reduce oneapi::tbb::parallel_for Kokkos::parallel_reduce
        at::parallel_for torch::parallel_for Kokkos::parallel_for RAJA::forall cv::parallel_for_
      dense: cblas_* LAPACKE_* dgemm_ sgemm_ dgemv_ sgemv_ dgesv_ sgesv_ dsyev_ dgesvd_ fftw_execute* fftwf_execute*
      io: >-
        MPI_* glBegin glVertex* glColor* glNormal* glDraw* cv::imread cv::imwrite cv::imshow cv::waitKey ImGui::*
        ros::ok ros::spin* rclcpp::ok rclcpp::spin*
      small-vector: glm::vec* glm::dvec* glm::mat* glm::dmat*
      cross: glm::cross
      dot: glm::dot
      norm: glm::length glm::length2
      distance: glm::distance
      math: glm::normalize
      clock: MPI_Wtime
      inert: TORCH_CHECK AT_ASSERT* C10_CUDA_*
      exit: AT_ERROR MPI_Abort
