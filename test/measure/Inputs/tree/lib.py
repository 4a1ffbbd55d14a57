import time


def scale(values, factor):
    time.sleep(0.05)
    return [value * factor for value in values]


def tiny(value):
    return value + 1


def unused():
    return None
