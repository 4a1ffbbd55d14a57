import numpy as np


def close_pairs(points, cutoff):
    pairs = []
    for i in range(len(points)):
        for j in range(len(points)):
            dx = points[i, 0] - points[j, 0]
            dy = points[i, 1] - points[j, 1]
            dz = points[i, 2] - points[j, 2]
            if np.sqrt(dx * dx + dy * dy + dz * dz) < cutoff:
                pairs.append((i, j))
    return pairs
