import torch


def make(step):
    return torch.full((1000,), float(step), device="cuda")


def shift(values):
    return values + 1.0
