"""Counts that only defaults, constructors and callers give."""

import torch

SMOOTHINGS = 3


def few_by_default(x: torch.Tensor, w: torch.Tensor, rounds=3):
    for _ in range(rounds):
        x = torch.tanh(x * w) + 0.5 * x - w
    return x


def many_by_default(x: torch.Tensor, w: torch.Tensor, rounds=300):
    for _ in range(rounds):  # expect: launch-loop
        x = torch.tanh(x * w) + 0.5 * x - w
    return x


def raised_by_a_caller(x: torch.Tensor, w: torch.Tensor, rounds=3):
    for _ in range(rounds):  # expect: launch-loop
        x = torch.tanh(x * w) + 0.5 * x - w
    return x


def few_from_every_caller(x: torch.Tensor, w: torch.Tensor, rounds):
    for _ in range(rounds):
        x = torch.tanh(x * w) + 0.5 * x - w
    return x


def open_for_one_caller(x: torch.Tensor, w: torch.Tensor, rounds):
    for _ in range(rounds):  # expect: launch-loop
        x = torch.tanh(x * w) + 0.5 * x - w
    return x


def callers(x, w, asked):
    raised_by_a_caller(x, w, rounds=500)
    few_from_every_caller(x, w, 2)
    few_from_every_caller(x, w, SMOOTHINGS)
    open_for_one_caller(x, w, 2)
    open_for_one_caller(x, w, asked)


def one_of_two(x: torch.Tensor, w: torch.Tensor, fine):
    for _ in range(6 if fine else 3):
        x = torch.tanh(x * w) + 0.5 * x - w
    return x


class Smoother:
    def __init__(self, hops=2, steps=2):
        self.hops = hops
        self.steps = steps

    def hop(self, x: torch.Tensor, w: torch.Tensor):
        for _ in range(self.hops + 1):
            x = torch.tanh(x * w) + 0.5 * x - w
        return x

    def step(self, x: torch.Tensor, w: torch.Tensor):
        for _ in range(self.steps):  # expect: launch-loop
            x = torch.tanh(x * w) + 0.5 * x - w
        return x


def make():
    return Smoother(steps=1000)


def hands_itself_on(x: torch.Tensor, w: torch.Tensor, rounds):
    for _ in range(rounds):  # expect: launch-loop
        x = torch.tanh(x * w) + 0.5 * x - w
    return hands_it_back(x, w, rounds)


def hands_it_back(x, w, rounds):
    return hands_itself_on(x, w, rounds)


def once_by_default(x: torch.Tensor, w: torch.Tensor, steps=1):
    for _ in range(steps):  # expect: launch-loop
        x = torch.tanh(x * w) + 0.5 * x - w
    return x


ROUNDS = 2


def configure(rounds):
    global ROUNDS
    ROUNDS = rounds


def as_configured(x: torch.Tensor, w: torch.Tensor):
    for _ in range(ROUNDS):  # expect: launch-loop
        x = torch.tanh(x * w) + 0.5 * x - w
    return x
