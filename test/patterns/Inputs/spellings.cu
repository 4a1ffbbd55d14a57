// The same few kinds of work, as different people write them.

#include <vector>
#include <cmath>
#include <algorithm>
#include <thrust/device_vector.h>
#include <thrust/transform.h>
#include <torch/extension.h>

struct V3 {
  double x, y, z;

  V3 operator-(const V3 &o) const { return {x - o.x, y - o.y, z - o.z}; }

  double norm2() const { return x * x + y * y + z * z; }
};

inline V3 operator+(V3 a, V3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }

inline V3 cross(V3 a, V3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

inline double dot(V3 a, V3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

void triangle(const std::vector<V3> &p, double r, std::vector<std::pair<int, int>> &o) {
  for (size_t i = 0; i < p.size(); ++i) // expect: spatial-neighbors
    for (size_t j = i + 1; j < p.size(); ++j)
      if ((p[i] - p[j]).norm2() < r * r)
        o.emplace_back(i, j);
}

int ranged(const std::vector<V3> &p, double r) {
  int n = 0;
  for (auto &a : p) // expect: spatial-neighbors
    for (auto &b : p) {
      V3 d = a - b;
      if (std::sqrt(dot(d, d)) < r)
        ++n;
    }
  return n;
}

void rays(const std::vector<V3> &o, const std::vector<V3> &d, const V3 *v, const int *f, int nf, double *t) {
  for (size_t i = 0; i < o.size(); ++i) // expect: mesh-query
    for (int k = 0; k < nf; ++k) {
      V3 e1 = v[f[3 * k + 1]] - v[f[3 * k]], e2 = v[f[3 * k + 2]] - v[f[3 * k]];
      V3 h = cross(d[i], e2);
      double a = dot(e1, h);
      if (a > 0)
        t[i] = std::min(t[i], dot(e2, cross(o[i] - v[f[3 * k]], e1)) / a);
    }
}

void byThrust(thrust::device_vector<float> &x, int n) {
  for (int i = 0; i < n; ++i) { // expect: launch-loop
    thrust::transform(x.begin(), x.end(), x.begin(), thrust::negate<float>());
    float s = thrust::reduce(x.begin(), x.end());
    if (s < 1e-3f)
      break;
  }
}

at::Tensor byAten(at::Tensor x, int n) {
  for (int i = 0; i < n; ++i) { // expect: launch-loop
    x = (x * 0.5).sin() + 1;
    if (x.abs().max().item<float>() < 1e-3)
      break;
  }
  return x;
}

at::Tensor product(at::Tensor a, at::Tensor b) { return at::matmul(a, b); } // expect: screened

at::Tensor onHost(at::Tensor a) {
  auto c = a.cpu();
  auto r = c.accessor<float, 1>();
  for (int i = 1; i < c.size(0); ++i) // expect: host-fallback
    r[i] = r[i] * r[i - 1] + std::sin(r[i]);
  return c.to(a.device());
}

struct UF {
  std::vector<int> p;

  int find(int x) { return p[x] == x ? x : p[x] = find(p[x]); }

  void join(int a, int b) { p[find(a)] = find(b); }
};

void joined(UF &u, const std::vector<std::pair<int, int>> &es) {
  for (auto &e : es) // expect: graph-labeling
    u.join(e.first, e.second);
}

void each(std::vector<V3> &p, double dt) {
  std::for_each(p.begin(), p.end(), [&](V3 &a) { // expect: element-loop
    double r = std::sqrt(a.norm2());
    if (r > 1) {
      a.x -= dt * a.x / r;
      a.y -= dt * a.y / r;
      a.z -= dt * a.z / r;
    }
  });
}

void flatTable(const float *a, const float *b, int n, int m, float *out) {
  std::vector<float> t(n * m);
  for (int i = 0; i < n; ++i) // expect: big-intermediate
    for (int j = 0; j < m; ++j)
      t[i * m + j] = std::exp(a[i] * b[j]);
  for (int i = 0; i < n; ++i)
    out[i] = *std::max_element(t.begin() + i * m, t.begin() + (i + 1) * m);
}

void nestedTable(const float *a, const float *b, int n, int m, float *out) {
  std::vector<std::vector<float>> t(n, std::vector<float>(m));
  for (int i = 0; i < n; ++i) // expect: big-intermediate
    for (int j = 0; j < m; ++j)
      t[i][j] = std::exp(a[i] * b[j]);
  for (int i = 0; i < n; ++i) {
    float s = 0;
    for (int j = 0; j < m; ++j)
      s += t[i][j];
    out[i] = s;
  }
}

__global__ void k(float *x) { x[0]++; }

void synchronised(float *x, int n) {
  for (int i = 0; i < n; ++i) { // expect: launch-loop
    k<<<1, 1>>>(x);
    cudaDeviceSynchronize();
  }
}

void repeated(float *x) {
  for (int i = 0; i < 1000; ++i) // expect: launch-loop
    k<<<1, 1>>>(x);
}

struct Image {
  int w, h;
  float *data;
};

static float get(Image m, int x, int y, int c) { return m.data[c * m.h * m.w + y * m.w + x]; }

static void set(Image m, int x, int y, int c, float v) { m.data[c * m.h * m.w + y * m.w + x] = v; }

void byValue(Image m) {
  for (int y = 0; y < m.h; ++y) // expect: element-loop
    for (int x = 0; x < m.w; ++x) {
      float r = get(m, x, y, 0), g = get(m, x, y, 1);
      set(m, x, y, 0, std::sqrt(r * r + g * g));
      set(m, x, y, 1, std::atan2(g, r));
    }
}
