import numpy as np
import skimage
import torch
from scipy.optimize import linear_sum_assignment
from scipy.spatial import cKDTree


def assign(cost):
    rows, columns = linear_sum_assignment(cost.detach().cpu().numpy())  # expect: host-fallback
    return torch.as_tensor(columns, device=cost.device)


def saved(x, path):
    np.save(path, x.cpu().numpy())


def stays_on_host(cost):
    return linear_sum_assignment(cost.cpu().numpy())


def only_moved(x, device):
    return x.cpu().to(device)


def factored_on_the_host(a, b):
    left, _, right = torch.svd((a.transpose(1, 2) @ b).cpu())  # expect: host-fallback
    return right.cuda() @ left.transpose(1, 2).cuda()


def called_back(search, shape, positions):
    import jax

    return jax.pure_callback(search, shape, positions)  # expect: host-fallback


def only_logged(write, step):
    import jax

    jax.experimental.io_callback(write, None, step)


def never_on_the_device(cost):
    rows, columns = linear_sum_assignment(cost.numpy())
    return torch.from_numpy(columns)


def only_picked(x, keep: np.ndarray):
    return torch.from_numpy(x.cpu().numpy()[keep > 0]).cuda()


def asked_and_restored(x: torch.Tensor):
    x = x.cpu()
    where = x.get_device()
    return x.to(where).cuda()


def only_when_on_the_host(x: torch.Tensor):
    if x.is_cuda:
        return torch.unique(x)
    else:
        return torch.tensor(np.unique(x.cpu().numpy()), device=x.device)


def look_from(poses: torch.Tensor, rays: torch.Tensor):
    pose = np.linalg.inv(poses[0].cpu().numpy())  # expect: screened
    return rays * torch.from_numpy(pose[:3, 3]).cuda()


def match_each(costs):
    found = []
    for cost in costs:  # expect: spatial-neighbors
        found.append(cKDTree(cost).query(cost)[1])
    return found


def matches(clouds: torch.Tensor):
    found = match_each(clouds.cpu().numpy())  # expect: host-fallback
    return clouds[torch.LongTensor(found).to(clouds.device)]


def unwrapped(phase, xp):
    return xp.asarray(skimage.restoration.unwrap_phase(xp.asnumpy(phase)))  # expect: host-fallback


def ranks(scores: torch.Tensor):
    out = scores.new_zeros(len(scores))
    host = scores.cpu().numpy()
    for k in range(len(host)):
        out[k] = skimage.filters.threshold_otsu(host[k])  # expect: host-fallback
    return out


def eroded(layer: torch.Tensor):
    smaller = skimage.morphology.erosion(layer.cpu().numpy())  # expect: host-fallback
    return torch.from_numpy(smaller.reshape(-1).astype("float32")).cuda()


def _totals(costs):
    table = np.zeros(costs.shape)
    for i in range(1, costs.shape[0]):
        table[i] = costs[i] + min(table[i - 1], costs[i - 1])
    return table


def through_a_small_helper(costs):
    on_host = costs.detach().cpu().numpy()
    totals = _totals(on_host)  # expect: host-fallback
    return torch.Tensor(totals).to(costs.device) * costs
