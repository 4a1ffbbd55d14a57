from lib import scale, tiny

values = [1.0, 2.0, 3.0]
for step in range(3):
    values = scale(values, tiny(step + 1))
print("values", *values)
