import warp as wp


@wp.func_native("""
    unsigned long long start, now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
    do asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    while (now - start < 50000000);
""")
def wait(): ...


@wp.kernel(enable_backward=False)
def spin():
    wait()


def make(step):
    wp.launch(spin, 1, device="cuda:0")
    return step


def shift(value):
    return value + 1.0
