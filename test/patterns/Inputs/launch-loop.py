import time

import jax
import numpy as np
import torch
import warp as wp


@wp.kernel
def advance(x: wp.array(dtype=float)):
    x[wp.tid()] += 1.0


def converge(x: torch.Tensor, b, d):
    while True:  # expect: launch-loop
        new = (b - x * d) / (d + 1)
        if (new - x).abs().max() < 1e-6:
            return new
        x = new


def step(x):
    wp.launch(advance, dim=len(x), inputs=[x])  # expect: cuda-incumbent


def through_wrapper(x, steps):
    for _ in range(steps):  # expect: launch-loop
        step(x)


def captured(x, steps):
    with wp.ScopedCapture():
        for _ in range(steps):
            step(x)


def few(x):
    for _ in range(3):
        step(x)


def timed(x, repeats):
    start = time.perf_counter()
    for _ in range(repeats):
        step(x)
    return time.perf_counter() - start


def train(model, optimiser, batches):
    for x, y in batches:
        loss = torch.abs(model(x) - y) * 2 + 1
        loss.backward()
        optimiser.step()
        print(loss.item())


def each_instance(heat: torch.Tensor, sizes: torch.Tensor):
    peaks = torch.zeros(heat.shape[0])
    for i in range(heat.shape[0]):  # expect: launch-loop
        side = int(sizes[i])
        shifted = heat[i].reshape(side, -1) - heat[i].max()
        scores = shifted.exp() / shifted.exp().sum()
        peaks[i] = scores.argmax() * 0.5 + sizes[i]
    return peaks


def each_batch_of_a_loader(loader, model, device):
    total = 0.0
    for images, wanted in loader:
        error = (model(images.to(device)) - wanted.to(device)).abs()
        error = (error * error).sum(1).sqrt()
        total += error[error > 0].mean().item()
    return total


def roll_out(dynamics, state: torch.Tensor, controls: torch.Tensor):
    for t in range(controls.shape[1]):  # expect: launch-loop
        state = dynamics(state, controls[:, t] * 0.5)
    return state


def over_coordinates(cells: torch.Tensor, key: torch.Tensor):
    for d in range(cells.shape[1]):
        key = key * 31 + cells[:, d]
    return key


def score_each(vectors: torch.Tensor, values: torch.Tensor, edges):
    scores = []
    for u, v in edges:  # expect: launch-loop
        changed = values + 2 * vectors[u] * vectors[v] - values * vectors[u].square()
        scores.append(changed.abs().max().item())
    return scores


class Planner(torch.nn.Module):
    def advance(self, state, push):
        return state + 0.1 * torch.tanh(push - state)

    def roll(self, pushes: torch.Tensor, horizon):
        states = torch.zeros(pushes.shape[0], horizon + 1, 3, device=pushes.device)
        for t in range(horizon):  # expect: launch-loop
            states[:, t + 1, :] = self.advance(states[:, t, :], pushes)
        return states


def over_times(x: torch.Tensor, v: torch.Tensor, end):
    for t in torch.linspace(0, end, 500):  # expect: launch-loop
        v = v - 0.1 * torch.sin(x + t)
        x = x + 0.1 * v
    return x


def advect(points: torch.Tensor, field: torch.Tensor, steps):
    for t in range(steps):  # expect: launch-loop
        move = torch.nn.functional.grid_sample(field, points) / (1 + t)
        points[..., 0] = torch.clamp(points[..., 0] + move[:, 0], -1, 1)


def picks_with_numpy(cover: torch.Tensor, seen: torch.Tensor, n):
    for _ in range(n):
        gain = (cover * (1 - seen)).sum(-1)
        seen = torch.clamp(seen + cover[np.argmax(gain)], max=1)
        if seen.min() > 0:
            break
    return seen


def scaled(x: torch.Tensor, how):
    if how == "by-count":
        count = int(x.nonzero().shape[0])
        x = x[:count] / count
    return x * 0.5


def waits_on_one_path(x: torch.Tensor, operator, how, steps):
    for _ in range(steps):
        x = scaled(x - 0.1 * operator(x), how) + torch.tanh(x) * x
    return x


class Stages:
    def __init__(self):
        self.stages = []

    def run(self, x: torch.Tensor, chosen):
        for k in chosen:
            self.stages[k](x.cuda())


@jax.jit
def traced(x: jax.Array, w: jax.Array, orders):
    for k in range(orders):
        x = jax.numpy.tanh(x * w) + 0.5 * x - w * float(x[k] * w[k] + jax.numpy.sum(x))
    return x


def distinct_draws(count, tries, device):
    drawn = torch.empty(0, device=device)
    for _ in range(tries):
        fresh = torch.randint(10 * count, (count,), device=device)
        drawn = torch.unique(torch.cat((drawn, fresh)) * 2 + 1) // 2
        if drawn.sum() >= count:
            return drawn
    raise RuntimeError("too few")


def check_places(places: torch.Tensor, sizes):
    for axis, size in enumerate(sizes):
        column = places[:, axis]
        column = column[column != -1] * 2 + 1
        if column.min() < 0 or column.max() >= size:
            raise ValueError("outside")


def copy_chosen(labels, targets, out):
    chosen = torch.nonzero(labels > 0).view(-1)
    for i in range(chosen.numel()):  # expect: launch-loop
        out[chosen[i], :] = targets[chosen[i], :]


class Planner(torch.nn.Module):
    def forward(self, states: torch.Tensor, actions: torch.Tensor):
        for t in range(actions.shape[1]):  # expect: launch-loop
            states[:, t + 1, :] = self.dynamics(states[:, t, :], actions[:, t, :])
        return states


def by_a_configured_function(series, settings):
    change = settings.get_function(settings.transform)
    for values in series:
        change(values, 2)
