import cupy
import native
import triton
import warp as wp
from numba import cuda

raw = cupy.RawKernel('extern "C" __global__ void twice(float *x) { *x *= 2; }', "twice")


@cuda.jit
def by_numba(x):
    x[cuda.grid(1)] *= 2


@triton.jit
def by_triton(x):
    pass


@wp.kernel
def by_warp(x: wp.array(dtype=float)):
    x[wp.tid()] = 0.0


def numba_entry(x):
    by_numba[32, 256](x)  # expect: cuda-incumbent


def triton_entry(x):
    by_triton[(32,)](x)  # expect: cuda-incumbent


def warp_entry(x):
    wp.launch(by_warp, dim=len(x), inputs=[x])  # expect: cuda-incumbent


def cupy_entry(x):
    raw((32,), (256,), (x,))  # expect: cuda-incumbent


def bound_entry(x):
    return native.scale(x)  # expect: cuda-incumbent


def wrapper(x):
    return bound_entry(x)


def bound_to_cpu(x):
    return native.first(x)


def through_a_factory(make, values):
    on_device = cuda.to_device(values)
    make()[64, 128](on_device)  # expect: cuda-incumbent


def own_compiler(function):
    return registry.wrap(function)


@own_compiler
def push(x, v):
    pass


def advance_all(x, v, blocks):
    push[blocks, 256](x, v)  # expect: cuda-incumbent


class Mode:
    def advance(self):
        push[1, 256](self.x, self.v)  # expect: cuda-incumbent


def advance_modes(modes, count):
    for m in range(count):
        grid = modes[m]
        push[grid.blocks, 256](grid.x, grid.v)  # expect: cuda-incumbent


def build_kernel(width, height):
    source = "y = x * %d + %d" % (width, height)
    source = source.replace("*", " * ").replace("+", " + ").strip()
    source = source.replace("=", " = ").replace("-", " - ").strip()
    kernel = cupy.ElementwiseKernel("T x", "T y", source, "scale")
    return kernel


class Scaler:
    def compile(self):
        self.scale = build_kernel(2, 3)

    def run(self, x, y):
        self.scale(x, y)  # expect: cuda-incumbent


def handed_in(kernel, n):
    out = cupy.zeros(n)
    kernel((n // 128,), (128,), (out, n))  # expect: cuda-incumbent
    return out


def three_tuples(line, x, y):
    line((0, 0), (x, y), (255, 0, 0))


def by_keywords(module, name, image):
    module.lookup(name)(grid=(4, 1), block=(128, 1, 1), args=(image,))  # expect: cuda-incumbent


def prepared(function, stream, image):
    function.prepared_async_call((4, 1), (128, 1, 1), stream, image.ptr)  # expect: cuda-incumbent


from_a_file = cupy.RawModule(code=open("kernels.cu").read())


def from_a_module(x, grid, block):
    kernel = from_a_file.get_function("scale")
    kernel(grid, block, (x,))  # expect: cuda-incumbent


def compile_once(what=None):
    return registry.build(what)


compiled = compile_once("native")


def from_an_own_loader(x):
    return compiled.scale(x)  # expect: cuda-incumbent


def loaded_at_each_call(x):
    return compile_once().scale_all(x)  # expect: cuda-incumbent


def short_name_of_anything(x):
    return compile_once().scale(x)


def doubled(values):
    return cupy.ElementwiseKernel("T x", "T y", "y = 2 * x", "twice")(values)  # expect: cuda-incumbent


def halve(values, run):
    source = 'extern "C" __global__ void halve(float *x) { x[threadIdx.x] /= 2; }'
    run(source, (1,), (64,), values)  # expect: cuda-incumbent


def made_a_kernel_later(first, sources, weights, values, out):
    import warp

    row = warp.tid()
    for k in range(64):
        for i in range(first[row], first[row + 1]):
            w = weights[i, k]
            out[row, k] += w * w * values[sources[i], k] / (1 + w * w) - 0.5 * values[row, k] * w


def by_thrust_at_run_time(body, count, values):
    body.launch_n(count, [values])  # expect: cuda-incumbent
