import jax


def make(step):
    return jax.numpy.full(1000, float(step))


@jax.jit
def shift(values):
    return values + 1.0
