import digest


def cull(points, radius):
    kept = []
    for i in range(len(points)):
        for j in range(len(points)):
            dx = points[i][0] - points[j][0]
            dy = points[i][1] - points[j][1]
            if dx * dx + dy * dy < radius * radius:
                kept.append((i, j))
    return kept


def link(points, radius):
    links = []
    for i in range(len(points)):
        for j in range(len(points)):
            dx = points[i][0] - points[j][0]
            dy = points[i][1] - points[j][1]
            if dx * dx + dy * dy < radius * radius:
                links.append((i, j))
    return links


def decode(count):
    state = 1
    for _ in range(count):
        state = (state * 1103515245 + 12345) % 2147483648
    return state


def frame(points):
    decode(400_000)
    cull(points[:70], 0.1)
    link(points, 0.1)
    digest.checksum(300_000)
