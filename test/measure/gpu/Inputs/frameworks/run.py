import lib

for step in range(3):
    lib.shift(lib.make(step))
