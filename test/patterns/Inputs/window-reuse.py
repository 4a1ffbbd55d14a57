import numpy as np
import torch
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


def one_roll_for_each_offset(image, radius, tolerance):
    alike = np.zeros(image.shape)
    for dy in range(-radius, radius + 1):  # expect: window-reuse
        for dx in range(-radius, radius + 1):
            alike += abs(image - np.roll(np.roll(image, dy, 0), dx, 1)) < tolerance
    return alike


def one_view_for_each_offset(padded, taps, h, w):
    out = np.zeros((h, w))
    for i in range(3):  # expect: window-reuse
        for j in range(3):
            out += taps[i, j] * padded[i : i + h, j : j + w]
    return out


def disparities(left, right, volume, most):
    for d in range(1, most):  # expect: window-reuse
        volume[d, :, d:] = left[:, d:] - right[:, :-d]


def patch_at_each_corner(image, corners, r):
    spreads = []
    for y, x in corners:  # expect: window-reuse
        patch = image[y - r : y + r + 1, x - r : x + r + 1]
        spreads.append(np.sqrt(((patch - patch.mean()) ** 2).sum()))
    return spreads


def every_rotation_of_a_row(row):
    return [np.roll(row, k) for k in range(len(row))]


def filtered(image, rank):
    from scipy import ndimage

    return ndimage.generic_filter(image, rank, size=5)  # expect: window-reuse


def polynomial_product(a: np.ndarray, b: np.ndarray, c: np.ndarray):
    for i in range(len(a)):
        for j in range(len(b)):
            c[i + j] += a[i] * b[j]


def rotations(n, out):
    ids = np.arange(n)
    for i in range(n):
        out.append([np.roll(ids, -(i + 1))[j] for j in range(n)])


def around_each(image, centres: torch.Tensor, r):
    side = torch.linspace(-r, r, 2 * r + 1)
    offsets = torch.stack(torch.meshgrid(side, side), -1)
    places = centres[:, None, None] + offsets  # expect: window-reuse
    return torch.nn.functional.grid_sample(image, places)


def warped(image, flow: torch.Tensor, h, w):
    grid = torch.stack(torch.meshgrid(torch.arange(h), torch.arange(w)), -1)
    return torch.nn.functional.grid_sample(image, flow + grid)


def cost_volume(left: torch.Tensor, right: torch.Tensor, volume, depth):
    for d in range(1, depth):  # expect: window-reuse
        volume[:, :, d, :, d:] = right[:, :, :, :-d]


def census(image: torch.Tensor, k):
    weights = torch.eye(k * k).view(k * k, 1, k, k)
    patches = F.conv2d(image, weights, padding=k // 2)  # expect: window-reuse
    return patches - image


def along_rays(height: np.ndarray, dy, dx):
    total = np.zeros_like(height)
    for k in range(len(dy)):  # expect: window-reuse
        moved = np.roll(np.roll(height, dy[k], axis=0), dx[k], axis=1)
        total += np.maximum(height - moved, 0)
    return total


def hankel(x: torch.Tensor, n):
    return x.unfold(-1, n, 1)


def solved_from_windows(x: torch.Tensor, b: torch.Tensor, n):
    return torch.linalg.solve(hankel(x, n), b)


def frame_energies(signal: np.ndarray, width, hop):
    energies = []
    for start in range(0, len(signal) - width, hop):  # expect: window-reuse
        frame = signal[start : start + width]
        energies.append(np.log(np.sum(frame * frame)))
    return energies


def frame_spreads(signal: np.ndarray, width, hop, out):
    start = 0
    while start + width < len(signal):  # expect: window-reuse
        frame = signal[start : start + width]
        out.append(np.sqrt(frame * frame).max())
        start += hop


def chunk_energies(signal: np.ndarray, size, out):
    size = min(size, len(signal))
    for start in range(0, len(signal), size):
        chunk = signal[start : start + size]
        out.append(np.sqrt(chunk * chunk))
