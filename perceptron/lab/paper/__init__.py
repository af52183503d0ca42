"""Pages to print, as `markup` nodes. static/print.js puts them in front of the printer."""
