"""The mathematics and the data. Nothing here draws or knows about the page."""
