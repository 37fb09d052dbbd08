"""Sphinx's settings for the web edition. tools/site gathers the sources beside this file."""

extensions = ["myst_nb", "tools.site.theme"]
exclude_patterns = ["_build", "_static"]
nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3

html_theme = "theme"
html_theme_path = ["."]
html_static_path = ["_static"]
html_additional_pages = {"search": "search.html"}
html_permalinks_icon = "#"
html_copy_source = html_use_index = False
