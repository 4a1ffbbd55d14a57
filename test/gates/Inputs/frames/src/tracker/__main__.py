from tracker.stages import frame

points = [(i * 0.37 % 1, i * 0.61 % 1) for i in range(500)]
for _ in range(15):
    frame(points)
