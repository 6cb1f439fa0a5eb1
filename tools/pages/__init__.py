"""From book/source/ to the notebooks of both editions. See docs/writing-a-page.md."""
