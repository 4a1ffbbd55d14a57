#include <cmath>

struct Cell {
  int x, y;
};

void byMembers(const float *in, float *out, int w, int h) {
  Cell c;
  for (c.y = 1; c.y < h - 1; ++c.y) // expect: grid-stencil
    for (c.x = 1; c.x < w - 1; ++c.x)
      out[c.y * w + c.x] = in[c.y * w + c.x - 1] + in[c.y * w + c.x + 1] +
                           in[(c.y - 1) * w + c.x] + in[(c.y + 1) * w + c.x];
}

void byMembersInPlace(float *u, int w, int h) {
  Cell c;
  for (c.y = 1; c.y < h - 1; ++c.y)
    for (c.x = 1; c.x < w - 1; ++c.x)
      u[c.y * w + c.x] = u[c.y * w + c.x - 1] + u[c.y * w + c.x + 1] +
                         u[(c.y - 1) * w + c.x] + u[(c.y + 1) * w + c.x];
}

struct Place {
  int at[2];
  int &x() { return at[0]; }
  int &y() { return at[1]; }
};

void byAccessors(float **in, float **out, int w, int h) {
  Place p;
  for (p.y() = 1; p.y() <= h - 2; ++p.y()) // expect: grid-stencil
    for (p.x() = 1; p.x() <= w - 2; ++p.x())
      out[p.y()][p.x()] = in[p.y()][p.x() - 1] + in[p.y()][p.x() + 1] +
                          in[p.y() - 1][p.x()] + in[p.y() + 1][p.x()];
}

struct Drop {
  float radius, speed;
  Drop *next;
};

void endOnTheLeft(Drop *first, float dt) {
  for (Drop *d = first; nullptr != d; d = d->next) { // expect: element-loop
    float drag = std::exp(-dt / (d->radius * d->radius));
    d->speed = d->speed * drag + std::sqrt(d->radius) * (1 - drag) * 9.81f;
  }
}

struct Field;
struct Cursor {
  Cursor(Field &Over);
  bool done() const;
  float value() const;
  float bias() const;
  float &out();
  void assign(float To);
  void operator++();
};

void Tone(Field &In, Field &Out, float Gain) {
  Cursor To(Out);
  for (Cursor From(In); !From.done(); ++From, ++To) { // expect: element-loop
    float V = From.value() * Gain + From.bias();
    To.out() = std::exp(-V * V) * std::sin(V) + std::sqrt(V + 1) / (V + 2);
  }
}

void ToneWhile(Field &In, Field &Out, float Gain) {
  Cursor From(In), To(Out);
  while (!From.done()) { // expect: element-loop
    float V = From.value() * Gain + From.bias();
    To.assign(std::exp(-V * V) * std::sin(V) + std::sqrt(V + 1) / (V + 2));
    ++From;
    ++To;
  }
}

template <class List> void Soften(List &Items, float Gain) {
  for (typename List::iterator At = Items.begin(); At != Items.end(); ++At) // expect: element-loop
    At->Out = std::exp(-At->In * Gain) * std::sin(At->In) + std::sqrt(At->In + 1);
}
