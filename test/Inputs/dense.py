import numpy as np


def project(a, b):
    gram = np.matmul(a.T, a)
    return np.linalg.solve(gram, np.matmul(a.T, b))
