import numpy as np
import torch.nn.functional as F


def looped(image, out, weights, h, w, r):
    for y in range(r, h - r):  # expect: window-reuse
        for x in range(r, w - r):
            for dy in range(-r, r + 1):
                for dx in range(-r, r + 1):
                    out[y, x] += weights[dy, dx] * image[y + dy, x + dx]


def sliced(image, out, h, w, k):
    for y in range(h):  # expect: window-reuse
        for x in range(w):
            out[y, x] = np.median(image[y : y + k, x : x + k])


def unfolded(image, k):
    return image.unfold(2, k, 1).unfold(3, k, 1).amax((-1, -2))  # expect: window-reuse


def tiles(image):
    return image.unfold(-1, 2, 2).mean(-1)


def convolved(image, kernel):
    return F.conv2d(image, kernel)  # expect: screened
