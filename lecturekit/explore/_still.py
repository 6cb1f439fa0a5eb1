"""The first view as one plain picture, which any notebook viewer can show."""

from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

from lecturekit.explore._scene import encode
from lecturekit.plots._style import INK, PAPER

FONT_PIXELS, LINE_PIXELS, MARGIN = 19, 28, 16


def still_picture(pictures: list[Image.Image], lines: list[str]) -> bytes:
    """The panels, two to a row, with the settings and the key numbers written underneath."""
    width, height = pictures[0].size
    n_columns = min(len(pictures), 2)
    top_of_text = height * -(-len(pictures) // n_columns)
    n_lines = -(-len(lines) // n_columns)
    size = (width * n_columns, top_of_text + n_lines * LINE_PIXELS + MARGIN)
    sheet = Image.new("RGB", size, PAPER)
    for k, picture in enumerate(pictures):
        sheet.paste(picture, (k % n_columns * width, k // n_columns * height))
    font = ImageFont.truetype(str(font_manager.findfont("DejaVu Sans")), FONT_PIXELS)
    for k, line in enumerate(lines):
        place = (MARGIN + k // n_lines * width, top_of_text + k % n_lines * LINE_PIXELS)
        ImageDraw.Draw(sheet).text(place, line, INK, font)
    return encode(sheet, "png")
