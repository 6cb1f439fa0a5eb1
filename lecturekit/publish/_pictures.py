"""In a kernel of the build: shows explorers and figures as the site has them."""

from io import BytesIO
from typing import Any

from lecturekit.scene.engine import Plot, panel_json, plot_on

PANELS = "application/vnd.lecturekit.panels+json"
# Well inside the figure, so that the labels and a legend outside the axes are compared too.
INSET = (0.35, 0.35, 0.3, 0.3)


def install(shell: Any) -> None:
    """By name, so that a page with no picture loads neither library."""
    formatter = shell.display_formatter

    def show(figure: Any) -> None:
        if not (plots := as_plots(figure)):
            raise NotImplementedError  # IPython's sign to show it in the usual way
        shell.display_pub.publish({PANELS: {"panels": list(map(panel_json, plots))}})

    formatter.ipython_display_formatter.for_type_by_name("matplotlib.figure", "Figure", show)
    formatter.mimebundle_formatter.for_type_by_name(
        "lecturekit.explore._explorer", "Explorer", lambda explorer: explorer._site_bundle()
    )


def as_plots(figure: Any) -> list[Plot]:
    """Its scenes, if they are all that it shows. If raw matplotlib has touched it, none.

    Matplotlib has too many ways in to watch them, so the scenes are drawn again and compared.
    """
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    from lecturekit.scene import desktop

    plots = list(map(plot_on, figure.axes))
    if not plots or not all(plot.n_charts for plot in plots):
        return []
    twin = Figure(figure.get_size_inches(), facecolor=desktop.PALETTE["paper"])
    FigureCanvasAgg(twin)
    for ax, plot, copy in zip(figure.axes, plots, desktop.add_axes(twin, len(plots)), strict=True):
        _read_back(ax, plot)
        desktop.draw(copy, plot.data)
    return plots if _pixels(figure) == _pixels(twin) else []


def _read_back(ax: Any, plot: Plot) -> None:
    """What the page's axes can do as well."""
    from lecturekit.scene.desktop import literal

    for name, known in [
        ("title", plot.data.get("title", "")),
        ("xlabel", plot.data["x"].label),
        ("ylabel", plot.data["y"].label),
    ]:
        if (text := getattr(ax, f"get_{name}")()) != literal(known):
            plot.set(**{name: text})
    for name in "xy":
        if not getattr(ax, f"get_autoscale{name}_on")():
            plot.set(**{f"{name}lim": getattr(ax, f"get_{name}lim")()})


def _pixels(figure: Any) -> bytes:
    """Small, and with no layout, which would take longer than the drawing."""
    engine, dpi = figure.get_layout_engine(), figure.dpi
    before = [(ax, ax.get_position(original=True), ax.get_in_layout()) for ax in figure.axes]
    figure.set(layout_engine="none", dpi=40)
    for k, ax in enumerate(figure.axes):
        left, bottom, width, height = INSET
        ax.set_position(((k + left) / len(before), bottom, width / len(before), height))
    pixels = BytesIO()
    figure.canvas.print_raw(pixels)
    figure.set(layout_engine=engine or "none", dpi=dpi)
    for ax, position, in_layout in before:
        ax.set(position=position, in_layout=in_layout)
    return pixels.getvalue()
