import cupy


def make(step):
    return cupy.full(1000, float(step))


def shift(values):
    return values + 1.0
