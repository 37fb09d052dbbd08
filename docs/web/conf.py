"""Sphinx's settings for the web edition. tools/site.py gathers the sources beside this file."""

project = html_title = "Least squares, hands on"
author = "the lsq-helpers authors"
extensions = ["myst_nb"]
nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
mathjax_path = "mathjax/es5/tex-chtml.js"
mathjax3_config = {"options": {"enableMenu": False}}

html_theme = "sphinx_book_theme"
html_theme_options = {"use_download_button": False, "navbar_persistent": []}
html_static_path = ["_static"]
html_css_files = ["figure.css", "web.css"]
html_js_files = ["picture.js", "web.js"]
html_show_search_summary = False  # it would fetch every page found, which a folder cannot serve
html_copy_source = html_show_copyright = False
