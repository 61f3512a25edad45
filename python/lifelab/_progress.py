"""The bar of `progress=True`. It is imported on first use, since tqdm loads slowly."""

import warnings

with warnings.catch_warnings():
    # In a notebook without ipywidgets tqdm draws its bar as text, which needs no warning.
    warnings.filterwarnings("ignore", "IProgress not found")
    from tqdm.auto import tqdm


class Bar:
    def __init__(self, unit: str) -> None:
        self._bar = tqdm(unit=f" {unit}", unit_scale=True)

    def __call__(self, done: int, total: int) -> None:
        # A huge count fits neither the line nor tqdm's floats, so only the percentage is shown.
        excess = max(0, total.bit_length() - 50)
        if excess:
            self._bar.bar_format = "{l_bar}{bar}| [{elapsed}<{remaining}]"
        self._bar.total = total >> excess
        self._bar.update((done >> excess) - self._bar.n)

    def close(self) -> None:
        self._bar.close()
