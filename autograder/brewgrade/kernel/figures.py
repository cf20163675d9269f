"""A Matplotlib backend that closes figures once shown, as Jupyter does, and can keep them."""

import base64
import io
import sys

BACKEND = f"module://{__name__}"
MOST_FIGURES = 8
kept: list[str] | None = None  # PNGs in base64, while a cell runs whose figures a marker will see.


def __getattr__(name: str) -> object:
    """Matplotlib is imported only once it asks for this backend's canvas."""
    if name != "FigureCanvas":
        raise AttributeError(name)
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    return globals().setdefault(name, FigureCanvasAgg)


def show(*args: object, **options: object) -> None:
    pyplot = sys.modules.get("matplotlib.pyplot")
    if not (pyplot and pyplot.get_fignums()):
        return
    try:
        for number in pyplot.get_fignums():
            if kept is not None and len(kept) < MOST_FIGURES and pyplot.figure(number).axes:
                pyplot.figure(number).savefig(png := io.BytesIO(), dpi=80, bbox_inches="tight")
                kept.append(base64.b64encode(png.getvalue()).decode())
    finally:
        pyplot.close("all")
