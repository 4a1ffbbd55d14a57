import numpy as np
import torch
from scipy.optimize import linear_sum_assignment


def assign(cost):
    rows, columns = linear_sum_assignment(cost.detach().cpu().numpy())  # expect: host-fallback
    return torch.as_tensor(columns, device=cost.device)


def saved(x, path):
    np.save(path, x.cpu().numpy())


def stays_on_host(cost):
    return linear_sum_assignment(cost.cpu().numpy())


def only_moved(x, device):
    return x.cpu().to(device)
