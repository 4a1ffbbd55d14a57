import torch
from . import tables


class Lookup(torch.autograd.Function):
    @staticmethod
    def forward(ctx, table, keys):
        return table.insert_and_find(keys)  # expect: stateful-ffi


class Passing(torch.autograd.Function):
    @staticmethod
    def forward(ctx, keys):
        return tables.HashTable().insert_and_find(keys)


def outside_any_callback(table, keys):
    return table.insert_and_find(keys)
