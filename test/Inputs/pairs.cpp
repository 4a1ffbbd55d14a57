struct Point {
  float x, y, z;
};

void countClose(const Point *points, int n, float cutoff, int *counts) {
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j) {
      float dx = points[i].x - points[j].x;
      float dy = points[i].y - points[j].y;
      float dz = points[i].z - points[j].z;
      if (dx * dx + dy * dy + dz * dz < cutoff * cutoff)
        ++counts[i];
    }
}
