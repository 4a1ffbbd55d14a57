import numpy as np
import trimesh


def side(p, a, b, c):
    return np.dot(np.cross(b - a, p - a), c - a)


def crossings(points, triangles):
    counts = np.zeros(len(points))
    for i, p in enumerate(points):  # expect: mesh-query
        for a, b, c in triangles:
            if side(p, a, b, c) > 0:
                counts[i] += 1
    return counts


def by_library(mesh, points):
    return trimesh.proximity.closest_point(mesh, points)  # expect: mesh-query


def one_point(p, triangles):
    for a, b, c in triangles:
        if side(p, a, b, c) > 0:
            return True
    return False


def one_ray(mesh, origin, direction):
    return mesh.ray.intersects_location([origin], [direction])


def inside(shapes, name, count):
    return shapes[name].contains(np.random.rand(count, 3) * 2 - np.ones(3))  # expect: mesh-query


def mentions(column, word):
    return column.str.contains(word)


def bend(a, b):
    c = (a - b) * (a + b) / (1 + a * a) + (a * b - 2 * a) / (3 + b * b)
    return (c * c - a) * (c + b) / (c - a * b) + (c * a - b * b) * (c + 1)


def refine_candidates(tree, points: np.ndarray, table: np.ndarray):
    _, near = tree.query(points, k=4)
    return unseen(bend(table[np.asarray(near)], points))  # expect: mesh-query


def refine_one(tree, x, y, table: np.ndarray):
    _, near = tree.query([x, y], k=4)
    return unseen(bend(table[np.asarray(near)], x))


def induced_by_segments(points, starts, ends, velocity):
    for s in range(len(starts)):  # expect: element-loop
        a, b = starts[s], ends[s]
        for k in range(len(points)):
            p = points[k]
            ax, ay, az = a[0] - p[0], a[1] - p[1], a[2] - p[2]
            bx, by, bz = b[0] - p[0], b[1] - p[1], b[2] - p[2]
            velocity[k, 0] += ay * bz - az * by
            velocity[k, 1] += az * bx - ax * bz
            velocity[k, 2] += ax * by - ay * bx


def area(points: np.ndarray, faces: np.ndarray):
    sides = points[faces] - points[faces][:, 0][:, None]
    return np.linalg.norm(np.cross(sides[:, 1], sides[:, 2]), axis=1).sum() / 2


def inside_a_mesh_made_here(vertices, faces, points: np.ndarray):
    mesh = trimesh.Trimesh(vertices, faces)
    return mesh.contains(points)  # expect: mesh-query


def writhe(places: np.ndarray, tangents: np.ndarray):
    total = 0.0
    for i in range(len(places)):  # expect: spatial-neighbors
        for j in range(i):
            apart = places[i] - places[j]
            total += np.dot(np.cross(tangents[i], tangents[j]), apart) / np.linalg.norm(apart) ** 3
    return total
