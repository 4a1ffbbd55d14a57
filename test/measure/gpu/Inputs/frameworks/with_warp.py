import warp as wp


@wp.kernel(enable_backward=False)
def add(values: wp.array(dtype=float)):
    values[wp.tid()] = values[wp.tid()] + 1.0


def make(step):
    return wp.full(1000, float(step), device="cuda:0")


def shift(values):
    wp.launch(add, 1000, [values], device="cuda:0")
